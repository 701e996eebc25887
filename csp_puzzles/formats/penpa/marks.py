"""The shading and dots of a link, each as a set of points."""

import json
from collections.abc import Mapping, Sequence

from csp_puzzles.formats.penpa import syntax

_BLACK_SQUARE = [2, "square_LL"]
_DOTS = [[8, f"ox_{colour}"] for colour in "BEG"]

Marks = tuple[set[str], set[str]]


def marks_in(values: Mapping[str, str], lines: Sequence[str], has_alternatives: bool) -> Marks:
    """A link to solve has its answer check. Any other has what is drawn, though a solver's copy has the check too."""
    if values.get("m") != "solve":
        return _drawn(lines[4] or "{}")
    return _checked(syntax.inflate(values["a"])) if "a" in values and not has_alternatives else set(), set()


def _drawn(line: str) -> Marks:
    """Whatever else is in the answer's layer is a solver's note."""
    layer = json.loads(line)
    colours, symbols = layer.get("surface", {}).items(), layer.get("symbol", {}).items()
    shaded = {point for point, colour in colours if colour in syntax.SHADED_COLOURS}
    shaded |= {point for point, symbol in symbols if symbol[:2] == _BLACK_SQUARE}
    dotted = {point for point, colour in colours if colour == syntax.UNSHADED_COLOUR}
    dotted |= {point for point, symbol in symbols if symbol[:2] in _DOTS}
    return shaded, dotted - shaded


def _checked(check: str) -> set[str]:
    """A check on exact colours lists each point with its colour."""
    listed = [each if isinstance(each, list) else [each, syntax.SHADED_COLOURS[0]] for each in json.loads(check)[0]]
    return {str(point) for point, colour, *_ in listed if colour in syntax.SHADED_COLOURS}
