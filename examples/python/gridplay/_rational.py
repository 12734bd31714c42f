"""Rebuilds fractions from their residues modulo many primes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

_SMALL_FACTORS = math.factorial(100)


def large_primes() -> Iterator[int]:
    """Downwards from 2**63. One that only passes for a prime serves as well as a modulus."""
    for number in range((1 << 63) - 1, 1 << 62, -2):
        if math.gcd(number, _SMALL_FACTORS) == 1 and pow(3, number - 1, number) == 1:
            yield number


class Remainders:
    """The Chinese remainder theorem on a tree of products, so that few factors are long."""

    def __init__(self, primes: Sequence[int]) -> None:
        self._primes = primes
        self._levels = [list(primes)]
        while len(level := self._levels[-1]) > 1:
            level += [1] * (len(level) % 2)
            self._levels.append([a * b for a, b in zip(level[::2], level[1::2], strict=True)])
        self.modulus = self._levels.pop()[0]
        self._inverses = [pow(self.modulus % prime**2 // prime, -1, prime) for prime in primes]

    def join(self, residues: Sequence[int]) -> int:
        terms = [
            residue * inverse % prime
            for residue, inverse, prime in zip(residues, self._inverses, self._primes, strict=True)
        ]
        for level in self._levels:
            terms += [0] * (len(terms) % 2)
            terms = [
                terms[left] * level[left + 1] + terms[left + 1] * level[left]
                for left in range(0, len(terms), 2)
            ]
        return terms[0] % self.modulus


def _small_ratio(residue: int, modulus: int, bound: int) -> tuple[int, int]:
    """Euclid's algorithm, stopped at the first numerator within `bound` (Wang's method)."""
    previous, numerator, previous_factor, factor = modulus, residue, 0, 1
    while numerator > bound:
        quotient, remainder = divmod(previous, numerator)
        previous, numerator = numerator, remainder
        previous_factor, factor = factor, previous_factor - quotient * factor
    return numerator, factor


def rebuild(primes: Sequence[int], rows: Iterable[Sequence[int]]) -> list[Fraction] | None:
    """A fraction for each row of residues, or None if there are too few primes to tell.

    The last prime takes no part in the rebuilding, and confirms each result.
    """
    remainders, witness = Remainders(primes[:-1]), primes[-1]
    modulus, bound = remainders.modulus, math.isqrt(remainders.modulus // 2)
    # The means of one board share most of a denominator, so only the first needs a long search.
    denominator, ratios = 1, []
    for *residues, expected in rows:
        scaled = remainders.join(residues) * denominator % modulus
        numerator, factor = _small_ratio(scaled, modulus, bound)
        denominator *= factor
        if not 0 < factor <= bound or (numerator - expected * denominator) % witness:
            return None
        ratios.append((numerator, denominator))
    return [Fraction(*ratio) for ratio in ratios]
