"""The README's picture: each headline time beside the peer's."""

from collections.abc import Sequence
from pathlib import Path

from bench.measure import Row, duration


def plot(rows: Sequence[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    shown = [row for row in rows if row.faster and row.beside.startswith(("clingo", "sgt-"))]
    figure = Figure(figsize=(8.5, 0.9 + 0.6 * len(shown)), layout="constrained")
    axes = figure.subplots()
    for place, row in enumerate(shown):
        slower = max(row.ours, row.other)
        ours = axes.barh(place - 0.19, row.ours / slower, 0.36, color="#1a5fc4")
        axes.bar_label(ours, [f"csp-puzzles, {duration(row.ours)}"], padding=4, fontsize=9)
        theirs = axes.barh(place + 0.19, row.other / slower, 0.36, color="#c4c6cc")
        axes.bar_label(theirs, [f"{row.beside.split()[0]}, {duration(row.other)}"], padding=4, fontsize=9)
    axes.set_yticks(range(len(shown)), [row.work.replace("`", "") for row in shown])
    axes.set(xlim=(0, 1.45), xticks=[], xlabel="CPU time on one core, as a share of the slower (shorter is better)")
    axes.invert_yaxis()
    axes.tick_params(left=False)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, dpi=110, metadata={"Software": None})
