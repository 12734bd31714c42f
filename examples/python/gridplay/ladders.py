"""Boards of optional ladders, given as a grid of heights."""

from ctypes import byref, c_double, c_size_t

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Doubles, integers
from ._native import Options, call, call_with


def ladders_solve(heights: ArrayLike) -> float:
    grid, turns = integers("heights", heights, np.int32, 2), c_double()
    call("ladders_solve", grid, *grid.shape, byref(turns))
    return turns.value


def ladders_solve_batch(heights: ArrayLike, options: Options | None = None) -> Doubles:
    """`heights` is indexed by board, row and column."""
    grids = integers("heights", heights, np.int32, 3)
    count, rows, cols = grids.shape
    turns = np.empty(count)
    call_with("ladders_solve_batch", (grids, rows, cols, count), options, turns)
    return turns


def ladders_strategy(heights: ArrayLike) -> tuple[Doubles, NDArray[np.bool_]]:
    """By cell, the expected turns and whether to climb."""
    grid = integers("heights", heights, np.int32, 2)
    turns, climb = np.empty(grid.shape), np.empty(grid.shape, np.bool_)
    call("ladders_strategy", grid, *grid.shape, turns, climb)
    return turns, climb


def ladders_to_jumps(heights: ArrayLike) -> NDArray[np.uint32]:
    grid = integers("heights", heights, np.int32, 2)
    jumps = np.empty((np.count_nonzero(grid), 3), np.uint32)
    call("ladders_to_jumps", grid, *grid.shape, jumps, len(jumps), byref(c_size_t()))
    return jumps
