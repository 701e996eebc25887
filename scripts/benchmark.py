"""Benchmarks of csp-puzzles beside its peers and its last release, as Markdown tables: about an hour, on Linux.

Install the `peers` dependency group first, and Debian's sgt-puzzles.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import (
    analysing,
    crosschecking,
    desk,
    drafts,
    generating,
    groups,
    levels,
    listing,
    looks,
    peers,
    processes,
    verifying,
)
from bench.measure import ALL_CORES, Row
from bench.plot import plot

PARTS: dict[str, list[Callable[[], Iterator[Row | str]]]] = {
    "verify": [verifying.baseline, verifying.both_engines, verifying.sparse],
    "rooms": [verifying.full_rooms],
    "groups": [
        groups.verdicts,
        groups.large_akichiwake,
        groups.sparse_oases,
        groups.diagnosing_oases,
        groups.declared_sight,
        levels.with_groups,
    ],
    "listing": [listing.listing],
    "generate": [generating.difficulties, generating.shares, generating.tatham],
    "levels": [levels.everyday, levels.hardest],
    "techniques": [generating.techniques],
    "themed": [looks.themed],
    "large": [levels.largest],
    "drafts": [drafts.diagnosing, drafts.conflicts, drafts.repairing],
    "grade": [analysing.grading],
    "desk": [desk.changing, desk.oasis_conflicts],
    "fill": [analysing.filling, analysing.filling_one_room],
    "commands": [processes.start_up, processes.book, processes.bulk],
    "crosscheck": [crosschecking.planted_mistakes],
    "limits": [generating.limits],
    "peers": [peers.peers],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--plot", type=Path, help="draw the headline figures into this file")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    os.sched_setaffinity(0, {max(ALL_CORES)})
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # commands run from bytecode, as they do once installed
    rows = []
    for name in options.parts or PARTS:
        print(f"\n### {name}\n\n| work | time | beside | ratio | target |\n|---|---|---|---|---|")
        for measure in PARTS[name]:
            for row in measure():
                print(row, flush=True)
                rows += [row] if isinstance(row, Row) else []
    if options.plot:
        plot(rows, options.plot)


if __name__ == "__main__":
    main()
