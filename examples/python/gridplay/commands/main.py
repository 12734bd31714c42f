"""The `gridplay` command. This imports next to nothing, so that Ctrl-C is handled from the start."""

from collections.abc import Sequence

from .interrupts import INTERRUPTED, quitting_at_interrupt


def main(words: Sequence[str] | None = None) -> int:
    try:
        with quitting_at_interrupt():
            from .dispatch import dispatch
        return dispatch(words)
    except KeyboardInterrupt:
        return INTERRUPTED
