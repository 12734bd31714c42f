"""A race game's exact means: modulo a prime, or as fractions."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from ctypes import byref, c_uint64
from dataclasses import replace
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Doubles, doubles, integers, whole
from ._board import (
    NO_RESIDUE,
    Board,
    BoardWithKnownStart,
    NativeBoard,
    jump_table,
    move_columns,
    move_table,
    native_board,
)
from ._native import Error, Options, Status, call_with
from ._rational import large_primes, rebuild
from .board import board_solve

_LARGEST_WHOLE_DOUBLE = 1 << 53
_MOST_UNLUCKY_PRIMES = 3
_SQUARES_PER_PRIME = 20


def _in_lowest_terms(weights: Iterable[Any]) -> list[int]:
    """Whole numbers in the same ratios. A float counts as the decimal that it prints as."""
    exact = [
        Fraction(weight if isinstance(weight, Rational) else str(weight)) for weight in weights
    ]
    scale = math.lcm(*(weight.denominator for weight in exact))
    scaled = [int(weight.numerator) * (scale // int(weight.denominator)) for weight in exact]
    common = math.gcd(*scaled) or 1
    if max(scaled) // common > _LARGEST_WHOLE_DOUBLE:
        raise ValueError(
            "exact means need weights whose ratios are those of whole numbers up to 2**53; "
            "give a rounded weight such as 1/6 as a fraction"
        )
    return [weight // common for weight in scaled]


def _needs_scaling(weights: Doubles, given: Iterable[Any]) -> bool:
    """Not if they are whole already, nor if they are for the library to refuse."""
    if not (np.isfinite(weights).all() and (weights >= 0).all()):
        return False
    pairs = zip(given, weights.tolist(), strict=True)
    return not all(weight == int(weight) and int(weight) == double for weight, double in pairs)


def _with_whole_weights(board: Board) -> Board:
    if board.moves is None:
        die = np.asarray(board.die)
        if die.ndim and _needs_scaling(doubles("die", die), die):
            return replace(board, die=_in_lowest_terms(die))
        return board
    table = move_table(board.moves).copy()
    sources, choices, _, _, weights = move_columns(board.moves)
    if _needs_scaling(table["weight"], weights):
        draws = defaultdict(list)
        for row, draw in enumerate(zip(sources, choices, strict=True)):
            draws[draw].append(row)
        for rows in draws.values():
            table["weight"][rows] = _in_lowest_terms(weights[row] for row in rows)
    return replace(board, moves=table)


def _without_choices(board: Board, options: Options) -> Board:
    """Only the jumps or moves of a play that is the best to nine digits."""
    _, take = board_solve(board, options)
    if board.moves is None:
        return replace(BoardWithKnownStart(**vars(board)), jumps=jump_table(board.jumps)[take, :2])
    return replace(board, moves=move_table(board.moves)[take])


def _residues(native: NativeBoard, modulus: int, options: Options | None) -> NDArray[np.uint64]:
    residues = np.empty(native.goal + 1, np.uint64)
    inputs = byref(native), c_uint64(whole("modulus", modulus, 64))
    call_with("board_solve_modulo", inputs, options, residues)
    return residues


def board_solve_modulo(
    board: Board, modulus: int, options: Options | None = None
) -> NDArray[np.uint64]:
    """Each square's exact mean modulo a prime below 2**63, or NO_RESIDUE where it is infinite."""
    return _residues(native_board(_with_whole_weights(board)), modulus, options)


def _solutions(native: NativeBoard, options: Options) -> Iterator[tuple[int, NDArray[np.uint64]]]:
    """Prime after prime, with every square's residue."""
    unlucky = 0
    typical_count = 1 + native.goal / _SQUARES_PER_PRIME
    for count, prime in enumerate(large_primes()):

        def progress(fraction: float, count: int = count) -> None:
            # Nothing tells how many primes it will take, so this only approaches 1.
            if options.progress is not None:
                options.progress(1 - typical_count / (typical_count + count + fraction))

        try:
            yield prime, _residues(native, prime, replace(options, progress=progress))
        except Error as error:
            unlucky += 1
            if error.status != Status.INACCURATE or unlucky == _MOST_UNLUCKY_PRIMES:
                raise


def _quickest_form(board: Board, options: Options) -> NativeBoard:
    """Without choices, to save making them for each prime, if that leaves the means as they are."""
    quiet = replace(options, progress=None)
    given, settled = native_board(board), native_board(_without_choices(board, quiet))
    prime, best = next(_solutions(given, quiet))
    other_prime, residues = next(_solutions(settled, quiet))
    return settled if prime == other_prime and np.array_equal(best, residues) else given


def board_exact_means(
    board: Board, squares: ArrayLike | None = None, options: Options | None = None
) -> list[Fraction | float]:
    """The mean from each of `squares`, or from every square: a Fraction, or else math.inf."""
    settings = options or Options()
    native = _quickest_form(_with_whole_weights(board), settings)
    wanted = integers("squares", range(native.goal + 1) if squares is None else squares, np.intp, 1)
    if len(off_board := wanted[(wanted < 0) | (wanted > native.goal)]):
        raise ValueError(f"the square {off_board[0]} is not from 0 to the goal, {native.goal}")
    solutions = _solutions(native, settings)
    primes: list[int] = []
    columns = []
    fractions = None
    while fractions is None:
        # A failed attempt costs as much as a good one, so each has a fifth more primes.
        for _ in range(2 + len(primes) // 5):
            prime, residues = next(solutions)
            primes.append(prime)
            columns.append(residues[wanted])
        finite = columns[0] != np.uint64(NO_RESIDUE)
        fractions = rebuild(primes, (row.tolist() for row in np.transpose(columns)[finite]))
    if settings.progress is not None:
        settings.progress(1.0)
    found = iter(fractions)
    return [next(found) if is_finite else math.inf for is_finite in finite]


def board_exact_mean(
    board: Board, start: int = 0, options: Options | None = None
) -> Fraction | float:
    """The mean from `start`: a Fraction, or else math.inf."""
    return board_exact_means(board, [start], options)[0]
