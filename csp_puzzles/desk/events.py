"""Publication of the desk's state, in named parts, to every page that subscribes."""

import asyncio
from collections.abc import AsyncIterator

from csp_puzzles.desk.analysis import Data


class Events:
    def __init__(self) -> None:
        self.parts: dict[str, Data] = {}
        self._fresh, self._is_over = asyncio.Event(), False

    def publish(self, **parts: Data) -> None:
        self.parts = self.parts | parts
        self._fresh.set()
        self._fresh = asyncio.Event()

    def add_to(self, name: str, more: Data) -> None:
        self.publish(**{name: self.parts[name] | more})

    def close(self) -> None:
        self._is_over = True
        self._fresh.set()

    async def updates(self) -> AsyncIterator[dict[str, Data]]:
        """Yield all the parts, and from then on those that have changed. A slow reader skips to the latest."""
        sent: dict[str, Data] = {}
        while not self._is_over:
            fresh, before, sent = self._fresh, sent, self.parts
            yield {name: part for name, part in sent.items() if part is not before.get(name)}
            await fresh.wait()
