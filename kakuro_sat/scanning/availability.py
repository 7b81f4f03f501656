"""Why pictures cannot be read here: the extra is not installed, or this Python cannot have it."""

import platform
import sys

from kakuro_sat.core.errors import MissingExtraError


def newest_python(system: str, machine: str) -> tuple[int, int]:
    """The newest Python that onnxruntime has a wheel for. The markers in setup.cfg say the same."""
    if system == "darwin" and machine == "x86_64":
        return 3, 13
    return 3, 14


def missing_packages_error() -> MissingExtraError:
    ours = sys.version_info[:2]
    newest = newest_python(sys.platform, platform.machine())
    if ours <= newest:
        return MissingExtraError.of("Reading pictures and PDFs", "scan")
    older = f"{newest[0]}.{newest[1]}"
    return MissingExtraError(
        "Reading pictures and PDFs needs onnxruntime, which is not made for Python "
        f"{ours[0]}.{ours[1]} on this kind of computer. Use Python {older}: in the project's "
        f"folder, run pipx install --force --python python{older} '.[scan]'."
    )
