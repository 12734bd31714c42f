"""Python's copy of each struct, against what a C compiler makes of the header."""

import ctypes
import re
import subprocess
from pathlib import Path

import numpy as np
from gridplay import _board, _native, board, maze, verdict

INCLUDE = Path(__file__).parents[3] / "include"
STRUCTS = {
    "error": _native._Error,
    "options": _native._Options,
    "maze_rules": maze._MazeRules,
    "maze_finding": maze._FINDING,
    "maze_verdict": verdict._Verdict,
    "maze_exploit_info": verdict._ExploitInfo,
    "move": _board.MOVE_DTYPE,
    "board": _board.NativeBoard,
    "summary": board._Summary,
    "length": board._Length,
}
# These go as arrays of uint32, with a column for each field.
ROWS = {
    "link": ["source", "target", "cost"],
    "maze_event": ["kind", "cell"],
    "jump": ["source", "target", "kind"],
}


def layout(struct):
    """Its size, and each field's offset, size and whether it is a double."""
    if isinstance(struct, np.dtype):
        fields = struct.fields.items()
        return struct.itemsize, {name: (at, t.itemsize, t.kind == "f") for name, (t, at) in fields}
    return ctypes.sizeof(struct), {
        name: (getattr(struct, name).offset, ctypes.sizeof(kind), kind is ctypes.c_double)
        for name, kind in struct._fields_
    }


def assertions(name, struct):
    size, fields = layout(struct)
    yield f"sizeof(gridplay_{name}) == {size}"
    for field, (offset, width, is_double) in fields.items():
        member = f"((gridplay_{name} *)0)->{field}"
        yield f"offsetof(gridplay_{name}, {field}) == {offset}"
        yield f"sizeof({member}) == {width}"
        yield f"_Generic({member}, double: 1, default: 0) == {is_double:d}"


def test_every_struct_is_laid_out_as_in_the_header():
    rows = {name: np.dtype([(field, np.uint32) for field in ROWS[name]]) for name in ROWS}
    structs = STRUCTS | rows
    header = (INCLUDE / "gridplay.h").read_text()
    assert set(structs) == set(re.findall(r"typedef struct gridplay_(\w+) \{", header))
    source = "#include <gridplay.h>\n#include <stddef.h>\n" + "".join(
        f'_Static_assert({claim}, "{claim}");\n'
        for name, struct in structs.items()
        for claim in assertions(name, struct)
    )
    compiler = ["cc", "-std=c11", "-fsyntax-only", f"-I{INCLUDE}", "-xc", "-"]
    done = subprocess.run(compiler, input=source, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
