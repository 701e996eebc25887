"""Batch processing: the same work for every puzzle, with the results in the order of the input."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from csp_puzzles.cli.output import Output
from csp_puzzles.cli.progress import progress_bar
from csp_puzzles.cli.status import BAD_INPUT, OK, Result, Run, status_of, tell
from csp_puzzles.core.errors import GenreError, InputError, PuzzleError, as_puzzle_error
from csp_puzzles.core.phrases import counted
from csp_puzzles.formats.entry import BadPuzzleError
from csp_puzzles.formats.sources import Found, read_source
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.parallel.workers import Workers

R = TypeVar("R")

_IN_THIS_PROCESS = Workers(jobs=1)


@dataclass
class Input:
    """The puzzles of a command's sources, read lazily."""

    sources: Sequence[str]
    genre: str | None
    format: str | None

    def __post_init__(self) -> None:
        items = self._read()
        self._first = list(islice(items, 2))
        self.items: Iterator[Found | InputError] = chain(self._first, items)

    @property
    def alone(self) -> bool:
        return len(self._first) == 1

    def only(self, what: str) -> Found:
        """Return the only puzzle. The error for several says that `what` takes one."""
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

    def results(
        self,
        run: Run,
        work: Callable[[Found], R],
        workers: Workers = _IN_THIS_PROCESS,
        instead: Callable[["FailedEntry"], R] | None = None,
    ) -> Generator[R, None, None]:
        """Yield the result of `work` for each puzzle. An error is reported, and the other puzzles are still done.

        `instead` gives the result of a puzzle that failed, for a command whose output must leave none out.
        """
        with progress_bar() as advance, closing(workers.map(partial(_result_or_failure, work), self.items)) as results:
            written = run.records
            for done, (result, share, subject) in enumerate(results, 1):
                if subject:
                    result = _unless_genre_is_faulty(result, subject)
                if isinstance(result, FailedEntry):
                    tell(f"error: {result.message}")
                    run.record(result.status)
                    run.is_cut_short |= run.records > written  # the work had written a part of its results
                    yield from [instead(result)] if instead else []
                else:
                    yield result
                written = run.records
                run.progress = f", after {counted(done, 'puzzle')}"
                if share is not None:
                    advance(share, counted(done, "puzzle"))
        run.progress = ""


@dataclass
class FailedEntry:
    """An entry that got no result, as it could not be read or its work raised an error."""

    message: str
    status: int
    cause: str
    place: str | None
    id: str | int | None = None
    genre: str | None = None
    was_read: bool = False
    genre_error: GenreError | None = None


class _Subject(NamedTuple):
    """The names of the puzzle that a result is about. They are far smaller than the puzzle, for a worker to send."""

    label: str
    place: str
    id: str | int | None
    genre: str

    def failure(self, error: PuzzleError) -> FailedEntry:
        message, genre_error = f"{self.label}: {error.for_command}", error if isinstance(error, GenreError) else None
        return FailedEntry(
            message, status_of(error), error.for_command, self.place, self.id, self.genre, True, genre_error
        )


def _result_or_failure(
    work: Callable[[Found], R], item: Found | InputError
) -> tuple[R | FailedEntry, float | None, _Subject | None]:
    if isinstance(item, InputError):
        failure = FailedEntry(item.for_command, BAD_INPUT, item.command_cause, item.place)
        if isinstance(item, BadPuzzleError):
            place = f"{item.place}: record {item.record}" if item.record else item.place
            failure = replace(failure, place=place, id=item.id, genre=item.genre)
        return failure, None, None
    subject = _Subject(item.label, item.place, item.puzzle.id, item.puzzle.genre)
    try:
        return work(item), item.share, subject
    except OSError:  # the output has failed, so no later result could be written either
        raise
    except Exception as error:
        return subject.failure(as_puzzle_error(error)), item.share, subject


def _unless_genre_is_faulty(result: R | FailedEntry, subject: _Subject) -> R | FailedEntry:
    """Return a worker's result, unless any worker has by now found a fault in its genre."""
    genre = GENRES[subject.genre]
    if isinstance(result, FailedEntry) and result.genre_error:
        genre.record_fault(result.genre_error)
    try:
        genre.raise_if_faulty()
    except GenreError as error:
        return subject.failure(error)
    return result


def report_each(
    run: Run,
    puzzles: Input,
    work: Callable[[Found], Result],
    path: Path | None,
    format: str | None,
    workers: Workers = _IN_THIS_PROCESS,
    instead: Callable[[FailedEntry], Result] | None = None,
) -> None:
    labels = Counter[str]()
    with (
        Output(run, path, format) as output,
        closing(puzzles.results(run, work, workers, instead)) as outcomes,
    ):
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
