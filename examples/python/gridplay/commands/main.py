"""The `gridplay` command. It imports nothing until it is ready for Ctrl-C."""

INTERRUPTED = 130


def main(words: list[str] | None = None) -> int:
    try:
        from .start_up import loading_modules

        with loading_modules():
            from .dispatch import dispatch
        return dispatch(words)
    except KeyboardInterrupt:
        return INTERRUPTED
