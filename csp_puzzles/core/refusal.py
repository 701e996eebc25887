"""This module makes our refusals stand, even where a user's function catches the exception and goes on."""

import threading
from typing import NoReturn

from csp_puzzles.core.errors import InputError


class _Pending(threading.local):
    refusal: InputError | None = None


_pending = _Pending()


def refuse(cause: str) -> NoReturn:
    """Raise an `InputError` into a user's function, and keep it for whoever called that function."""
    _pending.refusal = InputError(cause)
    raise _pending.refusal


def take_refusal() -> InputError | None:
    """Return this thread's last refusal, if there is one that was not taken yet."""
    refusal = _pending.refusal
    _pending.refusal = None
    return refusal
