"""Export a collection into a folder: a formula for each puzzle, and a manifest that lists them.

The folder may hold an earlier export. Its manifest has a checksum for each formula, which tells
those that we wrote, and may replace, from those that somebody has edited or put there. That
manifest is hidden while the formulas change, so that no manifest is ever wrong about a file, even
if the run is cut short. At the end, an earlier formula that was not written again, such as
gone.cnf, becomes gone.cnf.stale. It is not lost, and a loop over *.cnf does not meet it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from kakuro_sat.batch.collection import Entry
from kakuro_sat.batch.formulas import MANIFEST, Exported, Row, checksum, checksums_in, manifest_text
from kakuro_sat.cli import console, feeds
from kakuro_sat.cli.console import Exit
from kakuro_sat.cli.tally import Tally
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import printable
from kakuro_sat.formats.reading import Reading
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import locked, make_folder, write_whole

_CNF = ".cnf"
_STALE = ".stale"
_EARLIER_MANIFEST = ".earlier-manifest.csv"
_ELSEWHERE = "Choose another folder, or add --force to replace it."


def is_output(folder: str, file: Path) -> bool:
    """Whether a file is of the kind that an export leaves in this folder."""
    is_named_as_ours = file.name == MANIFEST or file.suffix in (_CNF, _STALE)
    return is_named_as_ours and file.parent.resolve() == Path(folder).resolve()


def write_formulas(
    make: Callable[..., Exported],
    puzzles: Iterable[Entry],
    reading: Reading,
    options: Options,
    jobs: int,
    scheduler: str | None,
    output: str,
) -> NoReturn:
    take_stem = partial(feeds.Stems().take, endings=[_CNF])
    # A puzzle that fails takes its stem too, so that its namesakes keep theirs.
    tally: Tally[Exported] = Tally(as_json=False, on_failure=take_stem)
    with locked(make_folder(output)):
        folder = _Folder(Path(output), click.get_current_context().params["force"])
        for source, (content, row) in tally.results(
            make, puzzles, reading, options, jobs, scheduler
        ):
            row = row._replace(file=take_stem(source) + _CNF, source=source)
            try:
                folder.write(row, content)
            except InputError as error:
                tally.report_error(source, error)
            else:
                tally.report({"source": source}, row.expected, Exit.DONE, f"({row.file})")
        folder.finish()
    tally.summarize(["SAT", "UNSAT"])
    console.finish(tally.code)


class _Folder:
    def __init__(self, path: Path, force: bool) -> None:
        self._path = path
        self._force = force
        self._rows: list[Row] = []
        self._manifest = path / MANIFEST
        self._hidden = path / _EARLIER_MANIFEST
        listed = checksums_in(self._manifest)
        if listed is None and os.path.lexists(self._manifest) and not force:
            cause = "this file is in the way, and is not a manifest as `export` writes it"
            raise InputError(cause, source=str(self._manifest), advice=_ELSEWHERE)
        self._earlier = listed or checksums_in(self._hidden) or {}

    def write(self, row: Row, content: bytes) -> None:
        path = self._path / row.file
        if os.path.lexists(path) and not self._force:
            is_the_same = path.is_file() and path.read_bytes() == content
            if not is_the_same and not self._is_as_we_left_it(path):
                cause = "this file is in the way, and is not as an earlier export left it"
                raise InputError(cause, source=str(path), advice=_ELSEWHERE)
        if self._manifest.is_file():
            self._manifest.replace(self._hidden)
        write_whole(path, content)
        self._rows.append(row)

    def finish(self) -> None:
        """A run that wrote nothing, as after a slip in the collection's name, changes nothing."""
        if not self._rows:
            console.note(f"Nothing was written, so {printable(str(self._path))} is as it was.")
            return
        written = {row.file.lower(): self._path / row.file for row in self._rows}
        for path in sorted(self._path.glob(f"*{_CNF}")):
            # On some file systems, a.cnf and A.cnf are one file.
            namesake = written.get(path.name.lower())
            if not path.is_file() or (namesake and path.samefile(namesake)):
                continue
            if self._is_as_we_left_it(path):
                stale = path.rename(_stale_name(path))
                console.warn([f"{path} is from an earlier run, and was renamed {stale.name}"])
            else:
                console.warn([f"{path} is not from this run, and the manifest does not list it"])
        write_whole(self._manifest, manifest_text(self._rows))
        self._hidden.unlink(missing_ok=True)

    def _is_as_we_left_it(self, path: Path) -> bool:
        if path.name not in self._earlier or not path.is_file():
            return False
        return checksum(path.read_bytes()) == self._earlier[path.name]


def _stale_name(path: Path) -> Path:
    """The first of a.cnf.stale, a.cnf.2.stale... that is free."""
    stale = path.with_name(path.name + _STALE)
    copy = 1
    while os.path.lexists(stale):
        copy += 1
        stale = path.with_name(f"{path.name}.{copy}{_STALE}")
    return stale
