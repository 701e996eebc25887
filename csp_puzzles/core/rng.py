"""This module gives seeded random numbers that are the same on every machine and Python version."""

import hashlib
import random
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


def digest(*parts: object) -> int:
    text = "\0".join(map(str, parts))
    return int.from_bytes(hashlib.sha256(text.encode(errors="surrogatepass")).digest())


class Rng:
    """This generator uses `Random.random` alone, the one method whose results Python promises to keep."""

    def __init__(self, *seed: object) -> None:
        self.fraction = random.Random(digest(*seed)).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def around(self, middle: int, spread: int) -> int:
        """Return a whole number from a roughly normal distribution whose standard deviation is `spread`."""
        return middle + (sum(self.between(-10 * spread, 10 * spread) for _ in range(3)) + 5) // 10

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: Sequence[int]) -> int:
        """Return an index into `weights`, each as likely as its weight."""
        sums = list(accumulate(weights))
        return bisect(sums, self.between(0, sums[-1] - 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
