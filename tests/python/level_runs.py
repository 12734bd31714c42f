"""Runs the level command in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

from gridplay.commands.main import main
from level_files import write


def level(*words):
    """The exit status, standard output and standard error."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main(["level", *map(str, words)])
    return status, out.getvalue(), err.getvalue()


def answer(path, flags=""):
    status, out, err = level(path, "--json", *flags.split())
    assert not err
    result = json.loads(out)
    assert status == (result["verdict"] != "safe")
    return result


def saved(folder, content):
    """`content` is an editor's JSON, or rows of text parted by spaces."""
    return write(folder, content if isinstance(content, dict) else "\n".join(content.split()))


def check(folder, content, flags=""):
    return answer(saved(folder, content), flags)


def refusal(*words):
    status, out, err = level(*words)
    assert (status, out, err.count("\n")) == (2, "", 1), out + err
    return err
