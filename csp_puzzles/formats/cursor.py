"""A cursor that walks through a text line by line, without holding a second copy of it."""

import json
from typing import Any

_DECODER = json.JSONDecoder()
_FIRST_WINDOW = 2**12


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.line = text, 0, 1
        self._window, self._window_start = "", 0

    @property
    def ended(self) -> bool:
        return self.at >= len(self.text)

    def peek(self) -> str:
        end = self.text.find("\n", self.at)
        return self.text[self.at : end if end >= 0 else None]

    def take(self) -> str:
        line = self.peek()
        self.move_to(self.at + len(line) + 1)
        return line

    def move_to(self, at: int) -> None:
        self.line += self.text.count("\n", self.at, at)
        self.at = at

    def take_json(self) -> Any:
        """Return the value that starts here. A `JSONDecodeError` has its `pos` in the whole text, and the cursor stays.

        Such an error counts the lines before it, so the decoder sees only a window of whole lines.
        """
        size = _FIRST_WINDOW
        while True:
            start = self._window_start
            try:
                value, end = _DECODER.raw_decode(self._window, self.at - start)
            except json.JSONDecodeError as error:
                if error.pos < len(self._window) or start + len(self._window) == len(self.text):
                    error.pos += start
                    raise
            else:
                self.move_to(start + end)
                return value
            size = max(size, 2 * (start + len(self._window) - self.at))
            self._window_start = self.at
            self._window = self.text[self.at : self.text.find("\n", self.at + size) + 1 or None]
