"""The choice of a font for each character. ReportLab would silently print a missing character as a blank."""

import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby

import fontpkg_fira_sans
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from csp_puzzles.core.errors import InputError, one_line, quoted
from csp_puzzles.core.phrases import counted
from csp_puzzles.core.rng import digest

REGULAR, BOLD = "FiraSans-Regular", "FiraSans-SemiBold"

ONE_AT_A_TIME = threading.RLock()
"""A lock on the fonts. The PDF libraries keep one copy of each per process, which two threads must not read at once."""

# PDF readers bring these themselves. Each has the characters of the encoding beside it.
_READERS_FONTS = {"HeiseiKakuGo-W5": "cp932", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
# ReportLab draws each letter as it stands, from left to right. These scripts join or reorder theirs:
# those of India and Sri Lanka, Tibetan and Burmese, Khmer and Mongolian.
_SHAPED = re.compile(r"[\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")
_EVERYDAY = re.compile("[ -~×·]*")  # all that our own captions hold


class Fonts:
    """The fonts to try for a character: Fira Sans, then the user's own font, and then the PDF reader's fonts.

    Readers have fonts for Japanese, Chinese and Korean. With `embedded_only`, text that needs one is refused.
    """

    def __init__(self, own: str | os.PathLike[str] | None = None, embedded_only: bool = False) -> None:
        self._embedded_only = embedded_only
        with ONE_AT_A_TIME:
            self._own = [_register_embedded(os.fspath(own), f"Own{digest(os.fspath(own)) % 10**8}")] if own else []
            self._main = {
                name: _register_embedded(str(fontpkg_fira_sans.ROOT / "files" / f"{name}.ttf"), name)
                for name in (REGULAR, BOLD)
            }
        self._not_embedded: set[str] = set()
        self._missing: set[str] = set()
        """The characters that were asked for and that no font has. They are printed as `?`."""

    def split_by_font(self, text: str, main: str) -> list[tuple[str, str]]:
        """Split the text into runs, each after the name of its font, and remember what `notes` must tell."""
        if _EVERYDAY.fullmatch(text):
            return [(main, text)]
        chars = [(self._choose_font(char, main), char) for char in unicodedata.normalize("NFC", text)]
        for font, char in chars:
            if _needs_shaping(char) if font else self._embedded_only:
                raise InputError(f"the text {quoted(text)} has {_unprintable(char)}")
        return [
            (font or main, "".join(char if font else "?" for _, char in run))
            for font, run in groupby(chars, lambda each: each[0])
        ]

    def width(self, text: str, main: str, size: float) -> float:
        return sum(pdfmetrics.stringWidth(run, font, size) for font, run in self.split_by_font(text, main))

    def notes(self) -> Iterator[str]:
        """Yield what the user should know about the text that was written."""
        if self._missing:
            count = counted(len(self._missing), "character")
            yield f"? is printed in place of {count}, such as {_unprintable(min(self._missing))}"
        if self._not_embedded:
            first = min(self._not_embedded)
            yield f"characters like {first} are left to the reader's fonts; to embed them, give --font"

    def check(self, text: str, what: str) -> None:
        for char in unicodedata.normalize("NFC", one_line(text)):
            if _needs_shaping(char) or not self._choose_font(char, BOLD):
                raise InputError(f"{what} has {_unprintable(char)}")

    def _choose_font(self, char: str, main: str) -> str | None:
        for font in self._main[main], *self._own:
            if ord(char) in font.face.charToGlyph:
                return font.fontName
        for name, encoding in _READERS_FONTS.items():
            if char.encode(encoding, errors="ignore") and not self._embedded_only:
                self._not_embedded.add(char)
                return _register_readers_font(name)
        self._missing.add(char)
        return None


def _unprintable(char: str) -> str:
    """Return the character's name, and why it cannot be printed."""
    name = f"{char!r} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
    if _needs_shaping(char):
        return f"{name}, whose script would come out backwards or unjoined in any font: use another script"
    return f"{name}, which our font lacks: give one with --font"


def _needs_shaping(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL") or _SHAPED.match(char) is not None


@cache
def _register_embedded(path: str, name: str) -> TTFont:
    try:
        font = TTFont(name, path)
    except Exception as error:  # a damaged file can fail anywhere in the library's parser
        raise InputError(
            f"the font {one_line(path)} cannot be used, as it must be TrueType: {one_line(error)}"
        ) from None
    pdfmetrics.registerFont(font)
    return font


@cache
def _register_readers_font(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
