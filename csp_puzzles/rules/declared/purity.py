"""The record of impure callbacks and false claims in a user's genre, so that no later result depends on one.

A function that keeps a cache can be detected only while that cache fills. Afterwards it looks pure.
"""

from csp_puzzles.core.errors import GenreError

Origin = tuple[str, int]
"""The file and line where something was declared."""


class FalseClaimError(GenreError):
    """A `monotone=True` that proved false. Levels and hints depend on such claims, but verdicts do not."""


class PurityGuard:
    """The record of what one genre's callbacks have shown. A variant's guard also consults that of its `base`."""

    def __init__(self, genre: str, base: "PurityGuard | None" = None) -> None:
        self._genre = genre
        self._chain: list[PurityGuard] = [self, *base._chain] if base else [self]
        self._fault: GenreError | None = None
        self._false_claim: GenreError | None = None
        self._claims: set[Origin] = set()

    def record_impure(self, cause: str, origin: Origin) -> GenreError:
        """Record that a callback is impure, and return the error to raise."""
        self._fault = GenreError(cause, origin[1], origin[0], self._genre)
        return self._fault

    def record_claim(self, origin: Origin) -> None:
        """Record a `monotone=True`, which reasoning will rely on."""
        self._claims.add(origin)

    def record_false_claim(self, cause: str, origin: Origin) -> GenreError:
        """Record that a `monotone=True` is false, and return the error to raise. Verdicts do not rest on claims."""
        self._false_claim = FalseClaimError(cause, origin[1], origin[0], self._genre)
        return self._false_claim

    @property
    def has_claims(self) -> bool:
        return any(guard._claims for guard in self._chain)

    def blame_claims(self, contradiction: str) -> GenreError:
        """Record that one of the claims must be false, since reasoning has met this contradiction."""
        guard_at = {origin: guard for guard in self._chain for origin in guard._claims}
        first, *rest = sorted(guard_at)
        others = "".join(f" or on line {line}" for _, line in rest)
        return guard_at[first].record_false_claim(f"monotone=True cannot be right here{others}: {contradiction}", first)

    def adopt(self, error: GenreError) -> None:
        """Record what another process has detected."""
        for guard in self._chain:
            if guard._genre != error.genre:
                continue
            if isinstance(error, FalseClaimError):
                guard._false_claim = error
            else:
                guard._fault = error

    def check(self) -> None:
        for guard in self._chain:
            if guard._fault:
                raise guard._fault.with_traceback(None)

    def check_claims(self) -> None:
        if self._false_claim:
            raise self._false_claim.with_traceback(None)
