"""Seeded random numbers that are the same on every machine and Python version."""

import hashlib
import random
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


def digest(*parts: object) -> int:
    text = "\0".join(map(str, parts))
    return int.from_bytes(hashlib.sha256(text.encode(errors="surrogatepass")).digest())


class Rng:
    """A generator built on `Random.random` alone, the only method whose results Python promises to keep stable."""

    def __init__(self, *seed: object) -> None:
        self.fraction = random.Random(digest(*seed)).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def around(self, middle: int, spread: int) -> int:
        """Return a whole number from a roughly normal distribution whose standard deviation is `spread`."""
        return middle + (sum(self.between(-10 * spread, 10 * spread) for _ in range(3)) + 5) // 10

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def geometric(self, mean: int) -> int:
        """Return a whole number from 0 up, from the geometric distribution with this mean."""
        count = 0
        while self.between(0, mean):
            count += 1
        return count

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def weighted(self, weights: Sequence[int]) -> int:
        """Return a random index into `weights`, with a probability proportional to its weight."""
        sums = list(accumulate(weights))
        return bisect(sums, int(self.fraction() * sums[-1]))

    def by_weight(self, weights: Mapping[T, int]) -> Iterator[T]:
        """Yield the keys in a random order, drawing each by its weight from those that are left."""
        keys, left = list(weights), list(weights.values())
        while any(left):
            place = self.weighted(left)
            yield keys[place]
            left[place] = 0

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
