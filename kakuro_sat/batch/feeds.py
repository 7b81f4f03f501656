"""Write a collection into a folder, with one or more files for each puzzle."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from kakuro_sat.batch.names import Stems
from kakuro_sat.core.errors import InputError
from kakuro_sat.ownership.rule import Kind, Output, check_not_a_source, check_replaceable
from kakuro_sat.ownership.seals import PICTURE
from kakuro_sat.system.files import make_folder, write_together

Files = dict[str, tuple[Kind, bytes]]  # a puzzle's files, by the ending of each one's name


class Feed:
    """A folder that is being filled from `sources`.

    `refused` is told of each puzzle whose files may not be written, and `written` of each file.
    """

    def __init__(
        self,
        folder: str,
        sources: Sequence[str],
        force: bool,
        refused: Callable[[str, InputError], None],
        written: Callable[[Path], None],
    ) -> None:
        self.folder, self.force = Path(folder), force
        self.stems = Stems(sources)
        self._sources, self._refused, self._written = sources, refused, written

    def outputs_for(self, source: str, files: Files) -> list[Output]:
        """A puzzle's files with their paths, or none of them if one may not be written."""
        stem = self.stems.take(source, files)
        outputs = [Output(self.folder / (stem + ending), *file) for ending, file in files.items()]
        try:
            for output in outputs:
                if not self.force and not _is_on_disk(output):
                    check_replaceable(output.path, output.kind)
                    if output.kind is PICTURE:
                        check_not_a_source(output.path, self._sources)
        except InputError as error:
            self._refused(source, error)
            return []
        return outputs

    def write(self, outputs: Sequence[Output]) -> None:
        """Write the files that would change. The others keep their dates, so none is uploaded."""
        make_folder(self.folder)
        write_together([(one.path, one.data) for one in outputs if not _is_on_disk(one)])
        for output in outputs:
            self._written(Path(output.path))


def write_files(feed: Feed, puzzles: Iterable[tuple[str, Files]]) -> None:
    for source, files in puzzles:
        if outputs := feed.outputs_for(source, files):
            feed.write(outputs)


def _is_on_disk(output: Output) -> bool:
    return os.path.isfile(output.path) and Path(output.path).read_bytes() == output.data
