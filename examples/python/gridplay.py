"""gridplay from Python, through ctypes and NumPy. gridplay.h documents each function.

The library is the one that GRIDPLAY_LIBRARY names, or else this checkout's, or else the system's.
"""

import ctypes
import operator
import os
import signal
import threading
from collections.abc import Callable, Sequence
from ctypes import byref, c_char_p, c_double, c_int32, c_size_t, c_uint8, c_uint32, c_void_p
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

FOREVER, NO_ROUTE, WALL = -1, -2, -3
FORCED, OPTIONAL = 0, 1
MAX_CELLS = 1 << 27

Doubles = NDArray[np.float64]
Grid = str | bytes | Sequence[str] | Sequence[bytes] | NDArray[Any]
"""Lines of text, a list of rows, or a 2-D array of characters or of their bytes."""


class Status(IntEnum):
    OK = 0
    NULL_POINTER = 1
    INVALID_ARGUMENT = 2
    LIMIT_EXCEEDED = 3
    OUT_OF_MEMORY = 4
    CANCELLED = 5
    INTERNAL = 6
    INACCURATE = 7


class Direction(IntFlag):
    UP = 1
    DOWN = 2
    LEFT = 4
    RIGHT = 8


class Overshoot(IntEnum):
    STAY = 0
    WIN = 1
    BOUNCE = 2


class Error(Exception):
    """A call that the library refused. `index` is the bad element's flat index, if there is one."""

    def __init__(self, status: int, index: int | None, message: str) -> None:
        super().__init__(status, index, message)
        self.status, self.index, self.message = status, index, message

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Options:
    threads: int = 1
    memory_limit: int = 0
    progress: Callable[[float], object] | None = None
    """Gets the fraction done. An exception from it cancels the call, and is raised again."""


@dataclass(frozen=True)
class MazeRules:
    step_order: Sequence[int] = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
    cut_off: bool = False


@dataclass(frozen=True)
class Board:
    goal: int
    jumps: ArrayLike = ()
    """Rows of (source, target), which are forced, or of (source, target, kind)."""
    die: int | ArrayLike = 6
    """The number of faces on a fair die, or a weight for each face."""
    overshoot: Overshoot = Overshoot.STAY
    chain: bool = False
    extra_roll_face: int = 0


class Summary(NamedTuple):
    mean: float
    variance: float
    fewest_turns: float
    finish_chance: float


_Progress = ctypes.CFUNCTYPE(c_int32, c_void_p, c_double)


class _Error(ctypes.Structure):
    _fields_ = (("index", c_size_t), ("message", ctypes.c_char * 248))


class _Options(ctypes.Structure):
    _fields_ = (
        *((name, c_size_t) for name in ("struct_size", "threads", "memory_limit")),
        ("progress", _Progress),
        ("context", c_void_p),
    )


class _MazeRules(ctypes.Structure):
    _fields_ = (("struct_size", c_size_t), ("step_order", c_uint8 * 4), ("cut_off", c_uint32))


class _Board(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("jumps", c_void_p),
        ("jump_count", c_size_t),
        ("face_weights", c_void_p),
        ("faces", c_size_t),
        *((name, c_uint32) for name in ("goal", "overshoot", "chain", "extra_roll_face")),
    )


class _Summary(ctypes.Structure):
    _fields_ = (("struct_size", c_size_t), *((name, c_double) for name in Summary._fields))


def _load() -> ctypes.CDLL:
    built = (Path(__file__).parent / "../../target/release/libgridplay.so").resolve()
    default = str(built) if built.exists() else "libgridplay.so.0"
    library = ctypes.CDLL(os.environ.get("GRIDPLAY_LIBRARY", default))
    for name in ("version", "vector_level", "status_text"):
        getattr(library, f"gridplay_{name}").restype = c_char_p
    return library


_library = _load()
_Integer = TypeVar("_Integer", bound=np.integer[Any])


def _whole(name: str, value: Any, bits: int = 32, least: int = 0) -> int:
    number = operator.index(value)
    if not least <= number < 1 << bits:
        raise ValueError(f"{name} is {number}; it must be from {least} to {(1 << bits) - 1}")
    return number


def _array(name: str, values: ArrayLike, kinds: str, dimensions: int) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim != dimensions:
        raise ValueError(f"{name} must have {dimensions} dimensions, not the shape {array.shape}")
    if array.size and array.dtype.kind not in kinds:
        wanted = "numbers" if "f" in kinds else "integers"
        raise TypeError(f"{name} must hold {wanted} of at most 64 bits, not {array.dtype}")
    return array


def _integers(
    name: str, values: ArrayLike, dtype: type[_Integer], dimensions: int
) -> NDArray[_Integer]:
    array, limits = _array(name, values, "iu", dimensions), np.iinfo(dtype)
    if array.size and not np.can_cast(array.dtype, dtype):
        for value in (int(array.min()), int(array.max())):
            if not limits.min <= value <= limits.max:
                raise ValueError(f"{name} holds {value}, which does not fit {limits.dtype}")
    return np.require(array, dtype, ["C", "A"])


def _doubles(name: str, values: ArrayLike) -> Doubles:
    return np.require(_array(name, values, "iuf", 1), np.float64, ["C", "A"])


def _grid(grid: Grid) -> NDArray[np.uint8]:
    if isinstance(grid, np.ndarray) and grid.dtype.kind != "U" and grid.ndim != 1:
        return _integers("grid", grid.view(np.uint8) if grid.dtype == "S1" else grid, np.uint8, 2)
    lines = grid.split() if isinstance(grid, str | bytes) else grid
    rows = [(row.decode() if isinstance(row, bytes) else "".join(row)).strip() for row in lines]
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
        if not row.isascii():
            raise ValueError(f"row {number} has a character that is none of . # ? E")
    cells = np.frombuffer("".join(rows).encode(), np.uint8)
    return cells.reshape(len(rows), len(rows[0]) if rows else 0)


def _rules(rules: MazeRules | None) -> Any:
    if rules is None:
        return None
    if len(rules.step_order) != 4:
        raise ValueError(f"step_order must have 4 directions, not {len(rules.step_order)}")
    order = (c_uint8 * 4)(*(_whole("a direction", step, 8) for step in rules.step_order))
    return byref(_MazeRules(ctypes.sizeof(_MazeRules), order, _whole("cut_off", rules.cut_off)))


def _board(board: Board) -> _Board:
    jumps = _integers(
        "jumps", board.jumps if np.size(board.jumps) else np.empty((0, 3)), np.uint32, 2
    )
    if jumps.shape[1] == 2:
        jumps = np.ascontiguousarray(np.pad(jumps, ((0, 0), (0, 1)), constant_values=FORCED))
    elif jumps.shape[1] != 3:
        raise ValueError(f"a jump must have 2 or 3 numbers, not {jumps.shape[1]}")
    weights = _doubles("die", board.die) if np.ndim(board.die) else None
    native = _Board(
        ctypes.sizeof(_Board),
        jumps.ctypes.data,
        len(jumps),
        None if weights is None else weights.ctypes.data,
        _whole("the number of faces", board.die if weights is None else len(weights), least=1),
        _whole("goal", board.goal, MAX_CELLS.bit_length() - 1),
        _whole("overshoot", board.overshoot),
        _whole("chain", board.chain),
        _whole("extra_roll_face", board.extra_roll_face),
    )
    native.keep_alive = jumps, weights
    return native


def _call(name: str, *arguments: Any) -> None:
    """Passes each array as a pointer and each int as a size_t, and adds the error at the end."""

    def native(argument: Any) -> Any:
        if isinstance(argument, np.ndarray):
            return c_void_p(argument.ctypes.data)
        return c_size_t(argument) if isinstance(argument, int) else argument

    error = _Error()
    status = getattr(_library, f"gridplay_{name}")(*map(native, arguments), byref(error))
    if status != Status.OK:
        index = None if error.index == c_size_t(-1).value else error.index
        raise Error(status, index, error.message.decode())


def _call_with(name: str, inputs: Sequence[Any], options: Options | None, *outputs: Any) -> None:
    """`_call` for a function that takes options, which lets Ctrl-C stop it."""
    settings = options or Options()
    raised: list[BaseException] = []

    # An exception cannot pass through C, so it waits here while the call is cancelled.
    def holding(function: Callable[..., object], *arguments: object) -> None:
        try:
            function(*arguments)
        except BaseException as exception:  # noqa: BLE001
            raised.append(exception)

    def progress(_context: int | None, fraction: float) -> int:
        if settings.progress is not None and not raised:
            holding(settings.progress, fraction)
        return len(raised)

    native = _Options(
        ctypes.sizeof(_Options),
        _whole("threads", settings.threads),
        _whole("memory_limit", settings.memory_limit, 8 * ctypes.sizeof(c_size_t)),
        _Progress(progress),
    )
    on_main_thread = threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGINT) if on_main_thread else None

    def interrupt(number: int, frame: FrameType | None) -> None:
        assert callable(handler)
        holding(handler, number, frame)

    if callable(handler):
        signal.signal(signal.SIGINT, interrupt)
    try:
        _call(name, *inputs, byref(native), *outputs)
    except Error:
        if not raised:
            raise
    finally:
        if callable(handler):
            signal.signal(signal.SIGINT, handler)
    if raised:
        raise raised[0]


def version() -> str:
    return str(_library.gridplay_version(), "ascii")


def vector_level() -> str:
    return str(_library.gridplay_vector_level(), "ascii")


def status_text(status: int) -> str:
    return str(_library.gridplay_status_text(c_int32(_whole("status", status, 31))), "ascii")


def ladders_solve(heights: ArrayLike) -> float:
    grid, turns = _integers("heights", heights, np.int32, 2), c_double()
    _call("ladders_solve", grid, *grid.shape, byref(turns))
    return turns.value


def ladders_solve_batch(heights: ArrayLike, options: Options | None = None) -> Doubles:
    """`heights` is indexed by board, row and column."""
    grids = _integers("heights", heights, np.int32, 3)
    count, rows, cols = grids.shape
    turns = np.empty(count)
    _call_with("ladders_solve_batch", (grids, rows, cols, count), options, turns)
    return turns


def ladders_strategy(heights: ArrayLike) -> tuple[Doubles, NDArray[np.bool_]]:
    """By cell, the expected turns and whether to climb."""
    grid = _integers("heights", heights, np.int32, 2)
    turns, climb = np.empty(grid.shape), np.empty(grid.shape, np.bool_)
    _call("ladders_strategy", grid, *grid.shape, turns, climb)
    return turns, climb


def ladders_to_jumps(heights: ArrayLike) -> NDArray[np.uint32]:
    grid = _integers("heights", heights, np.int32, 2)
    jumps = np.empty((np.count_nonzero(grid), 3), np.uint32)
    _call("ladders_to_jumps", grid, *grid.shape, jumps, len(jumps), byref(c_size_t()))
    return jumps


def _by_cell(
    name: str, dtype: type[_Integer], grid: Grid, rules: MazeRules | None, options: Options | None
) -> NDArray[_Integer]:
    cells = _grid(grid)
    answers = np.empty(cells.shape, dtype)
    _call_with(name, (cells, *cells.shape, _rules(rules)), options, answers)
    return answers


def maze_solve(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> NDArray[np.int32]:
    return _by_cell("maze_solve", np.int32, grid, rules, options)


def maze_steps(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> NDArray[np.uint8]:
    return _by_cell("maze_steps", np.uint8, grid, rules, options)


def maze_best_move(
    grid: Grid, moves: ArrayLike, cell: tuple[int, int], rules: MazeRules | None = None
) -> tuple[tuple[int, int], list[str]]:
    """The runner's next (row, column), and the rows with each lift set to '.' or '#'."""
    cells, answers = _grid(grid), _integers("moves", moves, np.int32, 2)
    rows, cols = cells.shape
    row, col = map(operator.index, cell)
    if answers.shape != cells.shape:
        raise ValueError(f"moves has the shape {answers.shape}, but the grid has {cells.shape}")
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(f"the cell {cell} is off the {rows} x {cols} grid")
    following, setting = c_size_t(), np.empty(cells.shape, np.uint8)
    inputs = cells, rows, cols, _rules(rules), answers, row * cols + col
    _call("maze_best_move", *inputs, byref(following), setting)
    return divmod(following.value, cols), [line.tobytes().decode() for line in setting]


def board_solve(board: Board, options: Options | None = None) -> tuple[Doubles, NDArray[np.bool_]]:
    """The expected turns by square, and whether to take each jump."""
    native = _board(board)
    turns, take = np.empty(native.goal + 1), np.empty(native.jump_count, np.bool_)
    _call_with("board_solve", (byref(native),), options, turns, take)
    return turns, take


def _from(board: Board, start: int) -> tuple[Any, c_uint32]:
    return byref(_board(board)), c_uint32(_whole("start", start))


def board_summary(board: Board, start: int = 0, options: Options | None = None) -> Summary:
    summary = _Summary(ctypes.sizeof(_Summary))
    _call_with("board_summary", _from(board, start), options, byref(summary))
    return Summary(*(getattr(summary, name) for name in Summary._fields))


def board_distribution(
    board: Board, count: int, start: int = 0, options: Options | None = None
) -> tuple[Doubles, float]:
    """The chance of finishing on each turn from 0 to count - 1, and the chance that is left."""
    chances, left = np.empty(_whole("count", count)), c_double()
    inputs = *_from(board, start), len(chances)
    _call_with("board_distribution", inputs, options, chances, byref(left))
    return chances, left.value


def board_quantiles(
    board: Board, levels: ArrayLike, start: int = 0, options: Options | None = None
) -> Doubles:
    chances = _doubles("levels", levels)
    turns = np.empty(len(chances))
    _call_with("board_quantiles", (*_from(board, start), chances, len(chances)), options, turns)
    return turns


def board_mode(board: Board, start: int = 0, options: Options | None = None) -> float:
    turn = c_double()
    _call_with("board_mode", _from(board, start), options, byref(turn))
    return turn.value


def board_visits(board: Board, start: int = 0, options: Options | None = None) -> Doubles:
    inputs = _from(board, start)
    visits = np.empty(operator.index(board.goal) + 1)
    _call_with("board_visits", inputs, options, visits)
    return visits


def board_win_chances(
    board: Board, positions: ArrayLike, options: Options | None = None
) -> Doubles:
    squares = _integers("positions", positions, np.uint32, 1)
    chances = np.empty(len(squares))
    _call_with("board_win_chances", (byref(_board(board)), squares, len(squares)), options, chances)
    return chances
