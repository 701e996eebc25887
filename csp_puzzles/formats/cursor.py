"""Walks through a text line by line, without holding a second copy of it."""


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.line = text, 0, 1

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
