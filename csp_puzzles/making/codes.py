"""The codes that name puzzles."""

import secrets

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(8))


def code_at(code: str, place: int) -> str:
    """The code at this place, from 1, of a run."""
    return code if place == 1 else f"{code}-{place}"
