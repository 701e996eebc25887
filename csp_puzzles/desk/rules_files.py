"""A watcher for the files of `--rules`, so that the page can say when its verdicts rest on an older version."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from csp_puzzles.desk.events import Events

_SECONDS_BETWEEN_LOOKS = 1


class RulesFiles:
    def __init__(self, paths: Sequence[Path], events: Events) -> None:
        self._loaded = {path.resolve(): _text_of(path) for path in paths}
        self._events = events
        self._timer: asyncio.TimerHandle | None = None

    @property
    def options(self) -> list[str]:
        """The options that load these files again, from any folder."""
        return [word for path in self._loaded for word in ("--rules", str(path))]

    def watch(self) -> None:
        """Publish which files have changed since they were loaded, and go on doing so."""
        state = {"changed": [str(path) for path, text in self._loaded.items() if _text_of(path) != text]}
        if state != self._events.parts.get("rules"):
            self._events.publish(rules=state)
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, self.watch)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()


def _text_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None  # reading a pipe again would block for ever
    except OSError:
        return None
