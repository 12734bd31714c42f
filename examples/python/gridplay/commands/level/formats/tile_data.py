"""Decodes a layer's numbers, one for each tile, without going past the size that it declares."""

import base64
import re
import zlib

import numpy as np
import zstandard

from ...wording import quoted
from ..geometry.tiles import Numbers
from ..limits import Budget, check_size
from .record import Record

BYTES_PER_TILE = 4
MAX_NUMBER = (1 << 32) - 1
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_NOT_CSV = re.compile(r"[^0-9,\s]|(?:^|,)\s*,|[0-9]\s+[0-9]|[0-9]{11}", re.ASCII)
_KINDS_OF_CHARACTER = bytes.maketrans(b"123456789\t\n\r", b"000000000   ")


def _check_count(holder: Record, found: int, count: int) -> None:
    if found != count:
        raise holder.error(f"it has {found:,} tiles, but its size calls for {count:,}")


def _out_of_range(holder: Record) -> Exception:
    return holder.error(f"each tile must be a whole number from 0 to {MAX_NUMBER}")


def _from_list(holder: Record, items: list[object], count: int) -> Numbers:
    _check_count(holder, len(items), count)
    if not all(type(item) is int and 0 <= item <= MAX_NUMBER for item in items):
        raise _out_of_range(holder)
    return np.array(items, np.uint32)


def _is_csv(text: str) -> bool:
    """It finds what `_NOT_CSV` does, many times faster, but not where."""
    kinds = text.encode("ascii", "replace").translate(_KINDS_OF_CHARACTER)
    tight = b"," + kinds.translate(None, b" ")
    numbers = (b"," + kinds).count(b",0") + kinds.count(b" 0")
    is_flawed = tight.translate(None, b"0,") or b",," in tight or b"0" * 11 in tight
    return numbers == tight.count(b",0") and not is_flawed


def _from_csv(holder: Record, text: str, count: int) -> Numbers:
    if not _is_csv(text) and (fault := _NOT_CSV.search(text)):
        tile = text.count(",", 0, fault.end()) + (not fault[0].endswith(","))
        raise holder.error(f"tile {tile} of its CSV is not a tile's number: {quoted(fault[0])}")
    text = text.strip().removesuffix(",")
    _check_count(holder, text.count(",") + 1 if text else 0, count)
    numbers = np.fromstring(text, np.uint64, sep=",")
    if numbers.max(initial=0) > MAX_NUMBER:
        raise _out_of_range(holder)
    return numbers.astype(np.uint32)


def _inflate(holder: Record, data: bytes, compression: str, most: int) -> bytes:
    try:
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(data).read(most)
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, most)
    except (zlib.error, zstandard.ZstdError) as error:
        raise holder.error(f"its {compression} data is damaged: {error}") from None
    raise holder.error(f"the compression {quoted(compression)} is none of zlib, gzip and zstd")


def _from_base64(holder: Record, text: str, compression: str, count: int) -> Numbers:
    try:
        data = base64.b64decode(text.encode("ascii").translate(None, b" \t\r\n"), validate=True)
    except ValueError:
        raise holder.error("its data is not valid base64") from None
    size = count * BYTES_PER_TILE
    if compression:
        data = _inflate(holder, data, compression, size + 1)
        if len(data) > size:
            raise holder.error(f"its data inflates past the {count:,} tiles of its size")
    if len(data) != size:
        raise holder.error(f"it has {len(data):,} bytes of tiles, but its size calls for {size:,}")
    return np.frombuffer(data, "<u4")


def decode(
    holder: Record,
    key: str,
    size: tuple[int, int],
    budget: Budget,
    encoding: str = "csv",
    compression: str = "",
) -> Numbers:
    """The numbers in `holder`'s field `key`, by row and column. `size` is the width and height."""
    width, height = size
    check_size(holder.path, holder.place, width, height)
    budget.spend(width * height, holder.place)
    data = holder.get(key)
    if isinstance(data, list):
        numbers = _from_list(holder, data, width * height)
    elif not isinstance(data, str):
        raise holder.error(f'"{key}" must be a list of numbers, or text')
    elif encoding == "csv":
        numbers = _from_csv(holder, data, width * height)
    elif encoding == "base64":
        numbers = _from_base64(holder, data, compression, width * height)
    else:
        raise holder.error(f"the encoding {quoted(encoding)} is neither csv nor base64")
    return numbers.reshape(height, width)
