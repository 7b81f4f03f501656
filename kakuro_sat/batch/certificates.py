"""A folder of certificates, one for each puzzle of a collection.

Such a folder has no index, so certificates can be added to it and taken from it by hand. When
`certify` fills it again from a collection, it first puts a mark beside each certificate that is
there: easy.stale beside easy/. The mark goes when that certificate is renewed. So the certificate
of a puzzle that has been edited, broken or dropped is kept, but does not pass the folder's audit,
however the run ends.
"""

import os
from collections.abc import Callable
from pathlib import Path

from kakuro_sat.core.errors import KakuroError
from kakuro_sat.core.results import Verdict
from kakuro_sat.proofs.audit import Audit
from kakuro_sat.proofs.folder import EVERY_FILE, manifest_in
from kakuro_sat.system.files import file_error, write_whole

STALE = ".stale"
_MARK = b"The latest run of `kakuro-sat certify` did not renew the certificate of this name.\n"


def _mark_of(certificate: Path) -> Path:
    return certificate.with_name(certificate.name + STALE)


def is_stale(certificate: Path) -> bool:
    mark = _mark_of(certificate)
    return os.path.isfile(mark) and mark.read_bytes() == _MARK


def is_output(folder: Path, file: Path) -> bool:
    """Whether a file is of the kind that `certify` leaves in this folder."""
    place = file.parent.resolve()
    if file.suffix == STALE:
        return place == folder.resolve()
    if file.name not in EVERY_FILE or place.parent != folder.resolve():
        return False
    return manifest_in(place) is not None


def written_in(folder: Path) -> list[Path]:
    """The certificates that `certify` has put in subfolders."""
    return [path for path in certificates_in(folder) if manifest_in(path)]


def mark_all_stale(folder: Path) -> None:
    """Put a mark beside each certificate. Somebody's own file of a mark's name stays."""
    for certificate in written_in(folder):
        if not os.path.lexists(_mark_of(certificate)):
            write_whole(_mark_of(certificate), _MARK)


def mark_fresh(certificate: Path) -> None:
    if is_stale(certificate):
        _mark_of(certificate).unlink()


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _may_be_certificate(path: Path) -> bool:
    return _is_zip(path) or any(os.path.exists(path / name) for name in EVERY_FILE)


def certificates_in(folder: Path) -> list[Path]:
    """What looks like a certificate in a folder, whether or not it is whole."""
    if not folder.is_dir():
        return []
    return [path for path in sorted(folder.iterdir()) if _may_be_certificate(path)]


def contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """What must be a valid certificate, and what is passed over. Marks are in neither list."""
    if _may_be_certificate(folder):  # itself, as well as holding some
        return [folder, *certificates_in(folder)], []
    to_audit, passed_over = [], []
    for path in sorted(folder.iterdir()):
        is_broken_link = not path.exists()
        is_plain_folder = path.is_dir() and not path.name.startswith(".")
        if _may_be_certificate(path) or is_plain_folder or is_broken_link:
            to_audit.append(path)
        elif path.suffix != STALE:
            passed_over.append(path)
    return to_audit, passed_over


def audit_one(audit: Callable[[Path], Audit], path: Path) -> Audit | KakuroError:
    """Audit one of a folder's certificates. An error is returned, so that the rest go on."""
    if not _may_be_certificate(path):
        return Audit(False, Verdict.UNKNOWN, (), "there is no certificate here")
    if is_stale(path):
        fault = (
            "the latest `certify` did not renew it; "
            f"remove it, or delete {_mark_of(path).name} if you still want it"
        )
        return Audit(False, Verdict.UNKNOWN, (), fault)
    try:
        return audit(path)
    except KakuroError as error:
        return error
    except OSError as error:
        return file_error("read", path, error)
