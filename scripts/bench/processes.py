"""Whole commands: start-up, long files, books, and more than one core."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench.measure import ALL_CORES, COMMAND, ENGINES, LAST_RELEASE, SCRATCH, Row, expect, released, run
from csp_puzzles import dumps, generate


def start_up() -> Iterator[Row]:
    link = dumps(generate("kuromasu", 10, difficulty="hard", code="start"), "url")
    for engine in ENGINES:
        commands = (command := [*COMMAND, "verify", link, "--engine", engine]), released(command)
        seconds, before = map(median, zip(*[[run(each).cpu for each in commands] for _ in range(21)]))
        yield Row(f"`verify` one 10×10 link, whole process, `{engine}`", seconds, LAST_RELEASE, before, within=1.2)


def _two_cores(work: str, command: list[object]) -> tuple[Row, str]:
    """Return the median of three pairs of runs, since wall clocks are noisy, and the output."""
    pairs = [[run([*command, "--jobs", jobs], ALL_CORES) for jobs in (1, 2)] for _ in range(3)]
    expect(len({each.output for pair in pairs for each in pair}) == 1, "the same output for any number of jobs")
    one, two = (median(each.wall for each in runs) for runs in zip(*pairs))
    return Row(f"{work}, `--jobs 2`, wall clock", two, "`--jobs 1`", one, 1.7), pairs[0][0].output


def bulk() -> Iterator[Row]:
    make = [*COMMAND, "generate", "usowan", "--size=10", "--code=bulk", "--format=json"]
    row, made = _two_cores("generate 1,000 Usowan 10×10", [*make, "--count=1000"])
    yield row
    with tempfile.TemporaryDirectory() as folder:
        lines, files = made.splitlines(keepends=True) * 10, {}
        for count in 200, 1000, 2000, 10000:
            files[count] = Path(folder, f"{count}.jsonl")
            files[count].write_text("".join(lines[:count]))

        few, many = (run([*COMMAND, "verify", files[count], "--jobs=1"]) for count in (1000, 10000))
        expect("10000 unique" in many.output, "all are unique")
        size = files[10000].stat().st_size / 2**20
        note = f"{many.megabytes:.0f} MB against {few.megabytes:.0f} MB; the file is {size:.0f} MB"
        yield Row("verify 10,000 of them", many.cpu, "1,000", few.cpu, within=11, note=note)

        for command, count in ("verify", 10000), ("grade", 1000):
            yield _two_cores(f"{command} {count:,}", [*COMMAND, command, files[count]])[0]

        few, many = (run([*COMMAND, "print", files[count], "-o", Path(folder, "book.pdf")]) for count in (200, 2000))
        yield Row("print 2,000", many.cpu, "200", few.cpu, within=11)
        first = run(released([*COMMAND, "print", files[2000], "-o", Path(folder, "book.pdf")]))
        yield Row("print 2,000", many.cpu, LAST_RELEASE, first.cpu)


def book() -> Iterator[Row]:
    puzzles, pdf = Path(SCRATCH.name, "book.jsonl"), Path(SCRATCH.name, "book.pdf")
    steps: list[list[object]] = [
        [
            "generate",
            "kuromasu",
            "--size=10",
            "--level=1-4",
            "--count=60",
            "--themed",
            "--code=book",
            "--jobs=1",
            "-o",
            puzzles,
        ],
        ["print", puzzles, "--book", "--paper=6x9in", "-o", pdf],
    ]
    yield Row("generate and print a book of 60, both processes", sum(run([*COMMAND, *step]).cpu for step in steps))
