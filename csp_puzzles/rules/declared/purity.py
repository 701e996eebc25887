"""The record of impure callbacks in a user's genre, so that no later result depends on one.

A function that keeps a cache can be detected only while that cache fills. Afterwards it looks pure.
"""

from csp_puzzles.core.errors import FalseClaimError, ImpureCallbackError

Origin = tuple[str, int]
"""The file and line where something was declared."""


class PurityGuard:
    """The record of whether one genre's callbacks proved impure. A variant's guard also consults that of its `base`."""

    def __init__(self, genre: str, base: "PurityGuard | None" = None) -> None:
        self._genre = genre
        self._chain: list[PurityGuard] = [self, *base._chain] if base else [self]
        self._fault: ImpureCallbackError | None = None
        self._false_claim: ImpureCallbackError | None = None

    def record_impure(self, cause: str, origin: Origin) -> ImpureCallbackError:
        """Record that a callback is impure, and return the error to raise."""
        self._fault = ImpureCallbackError(cause, origin[1], origin[0], self._genre)
        return self._fault

    def record_false_claim(self, cause: str, origin: Origin) -> ImpureCallbackError:
        """Record that a `monotone=True` is false, and return the error to raise. Verdicts do not rest on claims."""
        self._false_claim = FalseClaimError(cause, origin[1], origin[0], self._genre)
        return self._false_claim

    def adopt(self, error: ImpureCallbackError) -> None:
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
