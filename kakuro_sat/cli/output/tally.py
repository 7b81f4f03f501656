"""Run a command over a collection: progress, one result a puzzle, a tally and an exit code."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Generic, TypeVar

from kakuro_sat.batch.collection import Entry
from kakuro_sat.batch.outcomes import Outcome, with_entries
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF, Exit
from kakuro_sat.core.errors import KakuroError
from kakuro_sat.core.results import verdict_of
from kakuro_sat.core.words import counted, printable
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Context, Options

T = TypeVar("T")


class Tally(Generic[T]):
    """A command loops over `results`, calls `report` on each, and ends with `summarize`.

    `counts` has the number of puzzles for each word reported, such as "unique" or "error", and
    `code` the highest exit code so far.
    """

    def __init__(
        self,
        as_json: bool,
        keys: Sequence[str] = (),
        on_failure: Callable[[str], object] | None = None,
    ) -> None:
        """`keys` are null in the JSON of a puzzle with no result. `on_failure` gets its name."""
        self._on_failure = on_failure
        self._keys = keys
        self.as_json = as_json
        self.counts: Counter[str] = Counter()
        self.code = Exit.DONE
        self.entry = Entry("", "")  # that of the latest result
        self.has_pages = False
        self._warned = 0
        self._progress = console.progress()

    def results(
        self,
        function: Callable[..., T],
        sources: Iterable[str | Entry],
        reading: Reading,
        options: Options,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> Iterator[tuple[str, T]]:
        """Each puzzle's name and result. Those that gave an error are reported here instead."""
        Context(**options)  # this checks them, so that a wrong one is not reported for each puzzle
        # Only work in this process can write to the progress line.
        in_this_process = jobs == 1 and not scheduler
        progress = self._show if in_this_process and self._progress else None
        work = partial(function, **(options | Options(progress=progress)))
        with closing(with_entries(work, sources, reading, jobs, scheduler, self._show)) as found:
            for entry, outcome in found:
                self.entry = entry
                self._warn(outcome)
                # A PDF that could not be read was not scanned, so only its name tells.
                if (entry.scanned and entry.scanned.page) or entry.path.lower().endswith(".pdf"):
                    self.has_pages = True
                if outcome.result is None:
                    self.report_error(outcome.source, outcome.error)
                    if self._on_failure:
                        self._on_failure(outcome.source)
                else:
                    yield outcome.source, outcome.result
                self._show()

    def _warn(self, outcome: Outcome[T]) -> None:
        """Print a puzzle's warnings. Those on the rest of its file go under the file's name."""
        of_file = list(map(str, self.entry.scanned.passed_over)) if self.entry.scanned else []
        console.warn(of_file, self.entry.file)
        if own := [text for text in outcome.warnings if text not in of_file]:
            console.warn(own, outcome.source)
            self._warned += 1

    def _show(self, detail: str = "") -> None:
        if self._progress:
            done = self.counts.total()
            self._progress(", ".join(filter(None, [f"{done:,} done" if done else "", detail])))

    def report_error(self, source: str, error: KakuroError | None) -> None:
        data = {"source": source, **dict.fromkeys(self._keys)}
        if error and (verdict := verdict_of(error)):
            data |= {"verdict": verdict, "reason": str(error)}
            self.report(data, verdict, EXIT_OF[verdict], f"({error})")
        else:
            data |= {"verdict": "error", "error": str(error)}
            self.report(data, "error", Exit.BAD_INPUT)
            console.note(f"error: {error}")

    def add(self, word: str, code: Exit) -> None:
        """Count a puzzle whose result the command has printed itself."""
        self.counts[word] += 1
        self.code = max(self.code, code)

    def report(self, data: dict[str, Any], word: str, code: Exit, detail: str = "") -> None:
        """Count a puzzle, and print `data` as JSON or a line such as "a.txt: unique"."""
        self.add(word, code)
        if self.as_json:
            console.emit_json(data)
        else:
            line = f"{printable(data['source'])}: {console.verdict_word(word)} {printable(detail)}"
            console.say(line.rstrip())

    def summarize(self, words: Iterable[str], ending: str = "") -> None:
        """Print the tally. One puzzle gets none, unless it is all that a file's pages had."""
        total = self.counts.total()
        if total <= 1 and not self.has_pages:
            return
        if self._warned:
            console.note(
                f"Check the warnings above, which concern {counted(self._warned, 'puzzle')}."
            )
        parts = [f"{self.counts[word]} {word}" for word in dict.fromkeys([*words, *self.counts])]
        puzzles = "1 puzzle" if total == 1 else f"{total} puzzles"
        console.note(f"{puzzles}: {', '.join(parts)}{ending}")
