"""The `verify` and `solve` commands: a puzzle's verdict, and its answers."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter, stored_words
from csp_puzzles.cli.status import FAILED, OK, UNDECIDED, Result, running
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.formats.sources import Found, Original
from csp_puzzles.parallel.workers import Workers
from csp_puzzles.render.terminal import View


def verify(
    inputs: options.Inputs,
    marks: options.Marks = False,
    failures: Annotated[bool, typer.Option("--failures", help="Show only the puzzles that fail.")] = False,
    distinct: Annotated[
        bool,
        typer.Option("--distinct", help="Also fail a duplicate of an earlier puzzle, even a rotated or mirrored one."),
    ] = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = None,
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Prove whether each puzzle has exactly one answer."""
    from csp_puzzles.solving.uniqueness import Verification

    with running() as run:
        puzzles = Input(inputs, genre, input_format)
        if distinct:
            puzzles.items = _with_repeats(puzzles.items)
        reporter = Reporter(format, screen_for(output), marks)
        work = partial(_verify, reporter, engine, timeout, puzzles.alone, failures, distinct)
        instead = partial(reporter.error_result, [*Verification.json_keys(), *["repeats"] * distinct])
        report_each(run, puzzles, work, output, format, Workers(jobs, scheduler), instead)


def _with_repeats(items: Iterable[Found | InputError]) -> Iterator[Found | InputError]:
    from csp_puzzles.core.symmetry import fingerprint

    originals: dict[int, Original] = {}
    for item in items:
        if isinstance(item, InputError):
            yield item
            continue
        key = fingerprint(item.puzzle)
        yield item._replace(repeats=originals.get(key))
        originals.setdefault(key, Original(item.puzzle.id, item.place))


def _verify(
    reporter: Reporter,
    engine: str,
    timeout: float | None,
    alone: bool,
    only_failures: bool,
    distinct: bool,
    found: Found,
) -> Result:
    puzzle, result = (
        found.puzzle,
        csp_puzzles.verify(found.puzzle, marks=reporter.marks, engine=engine, timeout=timeout),
    )
    status = OK if result else UNDECIDED if result.verdict == "undecided" else FAILED
    label = result.verdict + (f" (stored answer {result.stored})" if result.stored else "")
    if found.repeats:
        status, label = FAILED, f"{label} but repeated"
    if only_failures and status == OK:
        return Result("", label="" if reporter.as_json else label)
    if reporter.as_json:
        keys = result.to_dict()
        if distinct:
            first = found.repeats
            keys["repeats"] = first and (first.place if first.id is None else first.id)
        return reporter.record(found, status, keys)
    shadings = [answer.shading for answer in result.answers] if alone or status == FAILED else []
    pointed = shadings[0] ^ shadings[-1] or set(map(puzzle.board.index, result.wrong)) if shadings else ()
    boards = reporter.screen.draw(puzzle, *[View(each, pointed, finished=True) for each in shadings])
    where = stored_words(result.stored, result.wrong) if result.wrong else ""
    headline = label + (f": {result.reason}" if result.reason else "")
    if engine == "both" and result.proofs and "reasoning" not in result.proofs:
        headline += f"; proved by {joined(result.proofs)}, but the proof by reasoning did not finish"
    return reporter.words(found, status, label, headline, _repeat_words(found), where, boards)


def _repeat_words(found: Found) -> str:
    if found.repeats is None:
        return ""
    name = "" if found.repeats.id is None else f" ({one_line(found.repeats.id)})"
    return f"{found.place} repeats {found.repeats.place}{name}"


def solve(
    inputs: options.Inputs,
    limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="The maximum number of answers to show; 0 shows all.")
    ] = 1,
    marks: options.Marks = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = None,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Solve each puzzle, and show its answers."""
    from csp_puzzles.solving.uniqueness import Solutions

    with running() as run:
        reporter = Reporter(format, screen_for(output), marks)
        work = partial(_solve, reporter, engine, timeout, limit)
        instead = partial(reporter.error_result, Solutions.json_keys())
        report_each(run, Input(inputs, genre, input_format), work, output, format, instead=instead)


def _solve(reporter: Reporter, engine: str, timeout: float | None, limit: int, found: Found) -> Result:
    from csp_puzzles.solving.uniqueness import solve_and_show

    puzzle, drawn = found.puzzle, dict[Shading, list[str]]()

    def draw(shaded: Shading) -> None:
        if not reporter.as_json:
            drawn[shaded] = reporter.screen.lines(puzzle, View(shaded, finished=True))

    result = solve_and_show(puzzle, limit, reporter.marks, engine, timeout, draw)
    status = OK if result else UNDECIDED if result.timed_out else FAILED
    if reporter.as_json:
        return reporter.record(found, status, result.to_dict())
    if status == FAILED:
        return reporter.words(found, status, "with no answer", "no answer")
    label, rest = (
        "undecided" if result.timed_out else "solved",
        "in all" if result.complete else "before the time limit",
    )
    if result.more:
        rest = "before the limit on answers held" if result.timed_out else "of several (see --limit)"
    boards = reporter.screen.arranged(puzzle, [drawn[answer.shading] for answer in result.answers])
    return reporter.words(found, status, label, f"{counted(len(result.answers), 'answer')} {rest}", boards)
