"""Does one job for every puzzle of the input, and writes the outcomes in order."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from csp_puzzles.cli.output import Output
from csp_puzzles.cli.progress import progress_bar
from csp_puzzles.cli.status import BAD_INPUT, OK, Outcome, Run, status_of, tell
from csp_puzzles.core.errors import InputError, PuzzleError
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.words import counted
from csp_puzzles.formats.sources import Found, read_source

R = TypeVar("R")

_HERE = Workers(jobs=1)


@dataclass
class Input:
    sources: Sequence[str]
    genre: str | None
    format: str | None

    def __post_init__(self) -> None:
        items = self._read()
        self._first = list(islice(items, 2))
        self.items = chain(self._first, items)

    @property
    def alone(self) -> bool:
        return len(self._first) == 1

    def only(self, what: str) -> Found:
        for item in self._first:
            if isinstance(item, InputError):
                raise item
            if self.alone:
                return item
        raise InputError(f"{what} takes one puzzle, and the input holds several")

    def _read(self) -> Iterator[Found | InputError]:
        for place, source in enumerate(self.sources):
            for item in read_source(source, self.genre, self.format):
                yield (
                    item
                    if isinstance(item, InputError)
                    else item._replace(share=(place + item.share) / len(self.sources))
                )

    def results(self, run: Run, work: Callable[[Found], R], workers: Workers = _HERE) -> Generator[R, None, None]:
        """Errors are reported and recorded on the way, and the other puzzles are still done."""
        with progress_bar() as advance, closing(workers.map(partial(_guarded, work), self.items)) as results:
            for done, (result, share) in enumerate(results, 1):
                if isinstance(result, _Failure):
                    tell(f"error: {result.message}")
                    run.record(result.status)
                else:
                    yield result
                run.progress = f", after {counted(done, 'puzzle')}"
                if share is not None:
                    advance(share, counted(done, "puzzle"))
        run.progress = ""


@dataclass
class _Failure:
    message: str
    status: int


def _guarded(work: Callable[[Found], R], item: Found | InputError) -> tuple[R | _Failure, float | None]:
    if isinstance(item, InputError):
        return _Failure(str(item), BAD_INPUT), None
    try:
        return work(item), item.share
    except PuzzleError as error:
        name = item.place if item.name == item.place else f"{item.place}: {item.name}"
        return _Failure(f"{name}: {error}", status_of(error)), item.share


def report_each(
    run: Run, puzzles: Input, work: Callable[[Found], Outcome], path: Path | None, workers: Workers = _HERE
) -> None:
    labels = Counter[str]()
    with Output(run, path, puzzles.sources) as output, closing(puzzles.results(run, work, workers)) as outcomes:
        for text, status, label, note in outcomes:
            if text:
                output.write(text, spaced="\n" in text)
            if note:
                tell(note)
            run.record(status)
            labels.update([label] if label else [])
        output.may_be_empty = run.status == OK
        if labels.total() > 1:
            tally = ", ".join(f"{count} {label}" for label, count in labels.most_common())
            output.write(f"{labels.total()} puzzles: {tally}", spaced=True)
