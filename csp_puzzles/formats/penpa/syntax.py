"""The syntax of a Penpa+ link: its compression, its escapes and its numbering of points."""

import base64
import html
import re
import zlib
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote

from csp_puzzles.core.errors import InputError, one_line

_MAX_INFLATED = 16 * 2**20
_KEYS = (
    "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol Pspecial Bboard "
    "Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows Ddirection "
    "0squareframe 5polygon 4deletelineE 6killercages 7nobulbthermo ___a"
)
_LONG = {"zZ": "z", "zO": "null", **{f"z{key[0]}": f'"{key[1:]}"' for key in _KEYS.split()}}
_SHORT = {long: short for short, long in _LONG.items()}

SHADED_COLOURS, UNSHADED_COLOUR, BLACK = (1, 3, 4, 8), 2, 4
THICK_LINES = (2, 21)
PLAIN, WHITE, CIRCLED = 1, 4, 6  # the styles of a number
ARROW_MODE, ARROW_ORDER = "2", "↑←→↓"


class Grid(NamedTuple):
    """The numbering of a grid's points. Rows and columns include any margins, and two more lie beyond each side."""

    columns: int
    rows: int

    def cell(self, row: int, col: int) -> int:
        return (row + 2) * (self.columns + 4) + col + 2

    @property
    def layer(self) -> int:
        """The offset from the number of a cell's centre to the number of its lower right corner."""
        return (self.columns + 4) * (self.rows + 4)

    def edge(self, one: int, other: int) -> str:
        """Return the key of the line between two neighbouring cells."""
        corner = min(one, other) + self.layer
        return f"{corner - (self.columns + 4 if abs(one - other) == 1 else 1)},{corner}"


def inflate(value: str) -> str:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    with suppress(ValueError, zlib.error):
        data = inflater.decompress(base64.b64decode(unquote(value) + "=="), _MAX_INFLATED)
        if inflater.eof:
            return data.decode()
    raise InputError(f"the Penpa+ link is cut off or damaged, or holds more than {_MAX_INFLATED // 2**20} MB")


def deflate(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), 9, -zlib.MAX_WBITS)).decode()


def expanded(text: str) -> str:
    return re.sub("z[A-Z0-9_]", lambda short: _LONG.get(short[0], short[0]), text)


def shortened(text: str) -> str:
    return re.sub(r'z|null|"[a-yA-Z_]+"', lambda long: _SHORT.get(long[0], long[0]), text)


def to_field(text: object) -> str:
    """Escape a title or an author. Penpa+ shows it as HTML, and separates its fields by commas."""
    line = one_line(text)
    if "<" in line or html.unescape(line) != line:
        line = html.escape(line, quote=False)
    return line.replace("%2C", "&#37;2C").replace(",", "%2C")


def from_field(field: str) -> str:
    return html.unescape(field.replace("%2C", ",")).strip()


def to_source(text: object) -> str:
    """Return a web address or nothing, since Penpa+ makes this field the target of a link just as it stands."""
    address = re.sub(r'[, <>"]', lambda char: quote(char[0]), one_line(text))
    return address if address.lower().startswith(("https://", "http://")) and not is_variant(address) else ""


def is_variant(source: str) -> bool:
    """Return whether the source declares variant rules. Penpa+ imports such a link as the plain genre."""
    return any(part.startswith("v:") for part in unquote(source).lower().partition("?")[2].split("/"))


def to_rules(*lines: str) -> str:
    """Escape the rules. Penpa+ shows them as HTML too, and has its own codes for some signs."""
    escaped = html.escape("\n".join(map(one_line, lines)), quote=False).replace("%", "&#37;")
    return escaped.replace("\n", "%2D").replace(",", "%2C").replace("&", "%2E").replace("=", "%2F")
