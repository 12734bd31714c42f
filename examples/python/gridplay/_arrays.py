"""Turns Python values into the C interface's numbers and arrays, and casts nothing in silence."""

import operator
from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Doubles = NDArray[np.float64]
Weight = float | Fraction
Integer = TypeVar("Integer", bound=np.integer[Any])


def whole(name: str, value: Any, bits: int = 32, least: int = 0) -> int:
    number = operator.index(value)
    if not least <= number < 1 << bits:
        raise ValueError(f"{name} is {number}; it must be from {least} to {(1 << bits) - 1}")
    return number


def member(name: str, value: int | str, kinds: type[IntEnum]) -> int:
    """A number, or the name of one of `kinds` in any letter case."""
    if not isinstance(value, str):
        return whole(name, value)
    try:
        return kinds[value.upper().replace("-", "_")]
    except KeyError:
        names = ", ".join(kind.name.lower() for kind in kinds)
        raise ValueError(f"{name} is {value!r}; it must be one of {names}") from None


def _array(name: str, values: ArrayLike, kinds: str, dimensions: int) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim != dimensions:
        raise ValueError(f"{name} must have {dimensions} dimensions, not the shape {array.shape}")
    if array.size and array.dtype.kind not in kinds:
        wanted = "numbers" if "f" in kinds else "integers"
        raise TypeError(f"{name} must hold {wanted} of at most 64 bits, not {array.dtype}")
    return array


def integers(
    name: str, values: ArrayLike, dtype: type[Integer], dimensions: int
) -> NDArray[Integer]:
    array, limits = _array(name, values, "iu", dimensions), np.iinfo(dtype)
    if array.size and not np.can_cast(array.dtype, dtype):
        for value in (int(array.min()), int(array.max())):
            if not limits.min <= value <= limits.max:
                raise ValueError(f"{name} holds {value}, which does not fit {limits.dtype}")
    return np.require(array, dtype, ["C", "A"])


def doubles(name: str, values: ArrayLike | Sequence[Weight]) -> Doubles:
    array = np.asarray(values)
    if array.dtype == object and all(isinstance(value, Real) for value in array.flat):
        array = array.astype(np.float64)
    return np.require(_array(name, array, "iuf", 1), np.float64, ["C", "A"])
