"""The publisher's own picture, cut to fill the front."""

import io
import math
import os
from collections.abc import Callable

from PIL import Image, ImageCms, ImageOps
from reportlab.lib.utils import ImageReader

from kakuro_sat.books.cover.palette import Colour, as_hex
from kakuro_sat.books.cover.wraparound import Box
from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.lengths import INCH, PRINT_DPI
from kakuro_sat.system.files import PathName, file_error

_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")
_FINEST_DPI = 2 * PRINT_DPI  # more would only swell the file
_JPEG_QUALITY = 95


def front_picture(
    path: PathName, box: Box, ground: Colour, warn: Callable[[str], None]
) -> ImageReader:
    """Cut out the largest middle part that has the box's shape. `ground` fills any clear parts."""
    picture = _read(path)
    inches = box.width / INCH, box.height / INCH
    dpi = min(pixels / side for pixels, side in zip(picture.size, inches, strict=True))
    if round(dpi) < PRINT_DPI:
        width, height = (math.ceil(side * PRINT_DPI) for side in inches)
        warn(
            f"{os.fspath(path)} has {dpi:.0f} dpi on the cover, and may print blurred: "
            f"{PRINT_DPI} dpi takes {width} by {height} pixels"
        )
    width, height = (math.ceil(side * min(dpi, _FINEST_DPI)) for side in inches)
    picture = ImageOps.fit(picture, (width, height))
    flat = Image.new("RGB", picture.size, as_hex(ground))
    flat.paste(picture, mask=picture)
    jpeg = io.BytesIO()
    flat.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
    return ImageReader(io.BytesIO(jpeg.getvalue()))


def _read(path: PathName) -> Image.Image:
    """Read a picture as sRGB with transparency, turned as the camera's note in the file says."""
    try:
        with Image.open(path, formats=_FORMATS) as file:
            picture = ImageOps.exif_transpose(file)
        profile = picture.info.get("icc_profile")
        if picture.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to 8
            picture = picture.convert("I").point(lambda level: level / 256)
        return _in_srgb(picture, profile) if profile else picture.convert("RGBA")
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise file_error("read", path, error) from None
    except Image.DecompressionBombError:
        cause, advice = "this picture is too large", f"Save it at {PRINT_DPI} dpi."
    except (OSError, ValueError, SyntaxError, ImageCms.PyCMSError):
        cause = "this picture is damaged, or of a kind not known"
        advice = "Save it again as PNG or JPEG."
    raise InputError(cause, source=os.fspath(path), advice=advice)


def _in_srgb(picture: Image.Image, profile: bytes) -> Image.Image:
    """Convert from the picture's own profile, without which a phone's photo would be dull."""
    own, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
    mode = {"GRAY": "L", "CMYK": "CMYK"}.get(own.profile.xcolor_space, "RGB")
    converted = ImageCms.buildTransform(own, srgb, mode, "RGB").apply(picture.convert(mode))
    converted.putalpha(picture.convert("RGBA").getchannel("A"))
    return converted
