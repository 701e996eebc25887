"""Errors that are raised inside a user's function, and are reported even if that function catches them."""

import threading
from typing import NoReturn

from csp_puzzles.core.errors import InputError


class _Pending(threading.local):
    refusal: InputError | None = None


_pending = _Pending()


def refuse(cause: str) -> NoReturn:
    """Raise an `InputError` inside a user's function, and record it for the caller of that function."""
    _pending.refusal = InputError(cause)
    raise _pending.refusal


def take_refusal() -> InputError | None:
    """Return and clear the last error that `refuse` recorded in this thread, if there is one."""
    refusal = _pending.refusal
    _pending.refusal = None
    return refusal
