"""Find the file of the recognition model, and make sure that it is the one we know.

The model is a file in the rapidocr package. That package is never imported, since it would
download a model that it found missing.

The file is chosen by its hash, and not by its name. What counts as a clear sum was set by this
model's chances, so another model could be sure of a misreading, and no doubt would be raised.
"""

from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from kakuro_sat.core.errors import MissingExtraError

# The model is PP-OCRv6_rec_small.onnx, as this release carries it. setup.cfg asks for the same.
REQUIREMENT = "rapidocr==3.10.0"
SHA256 = "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884"


def model_file() -> Path:
    package = find_spec("rapidocr")
    if package is None or not package.submodule_search_locations:
        raise MissingExtraError.of("Reading pictures", "scan")
    folder = Path(package.submodule_search_locations[0], "models")
    # Hashing takes time, so the files that are named as recognition models go first.
    for path in sorted(folder.glob("*.onnx"), key=lambda path: "rec" not in path.name):
        if sha256(path.read_bytes()).hexdigest() == SHA256:
            return path
    raise MissingExtraError(
        f"Reading pictures needs the recognition model of {REQUIREMENT}, and no file in {folder} "
        f"has its SHA-256. Run pip install --force-reinstall --no-deps {REQUIREMENT}"
    )
