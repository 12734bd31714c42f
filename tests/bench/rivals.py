"""Times gridplay beside SciPy and Storm.

Usage: rivals.py [SIZE] [boards|tables]. SIZE is the squares of each board and the rows of each
table, a million by default.
"""

import sys

import rivals_boards
import rivals_tables

PARTS = {"boards": rivals_boards.compare, "tables": rivals_tables.compare}


def main() -> None:
    sizes = [int(word) for word in sys.argv[1:] if word not in PARTS]
    for part in [word for word in sys.argv[1:] if word in PARTS] or PARTS:
        PARTS[part](sizes[0] if sizes else 1_000_000)


if __name__ == "__main__":
    main()
