"""Times gridplay beside SciPy and Storm.

Usage: compare.py [SIZE] [RACE...]. With no RACE, it runs them all. SIZE is the squares of each dice
board and the rows of Pig and of the three dice, a million by default.
"""

import sys

import boards
import tables

RACES = boards.RACES | tables.RACES


def main() -> None:
    sizes = [int(word) for word in sys.argv[1:] if word.isdigit()]
    names = [word for word in sys.argv[1:] if not word.isdigit()]
    if unknown := [name for name in names if name not in RACES]:
        sys.exit(f"there is no race {unknown[0]}; the races are {', '.join(RACES)}")
    for name in names or RACES:
        print(f"{name}:", end=" ", flush=True)
        RACES[name](sizes[0] if sizes else 1_000_000)


if __name__ == "__main__":
    main()
