"""Puts the compiled library into the wheel, and its source into the sdist."""

import json
import os
import subprocess
import sysconfig
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

PROJECT = Path(__file__).resolve().parent
CRATE_IN_SDIST = "crate"
CRATE = PROJECT / CRATE_IN_SDIST if (PROJECT / CRATE_IN_SDIST).exists() else PROJECT.parents[1]
CRATE_FILES = ("Cargo.toml", "Cargo.lock", "build.rs", "src")
SHARED_SUFFIXES = (".so", ".dylib", ".dll")


def build_library() -> Path:
    cargo = os.environ.get("CARGO", "cargo")
    command = [cargo, "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    try:
        messages = subprocess.check_output(command, cwd=CRATE)
    except FileNotFoundError:
        raise SystemExit("error: building gridplay needs Rust, and cargo was not found") from None
    return next(
        Path(file)
        for message in map(json.loads, messages.splitlines())
        if message["reason"] == "compiler-artifact" and "cdylib" in message["target"]["kind"]
        for file in message["filenames"]
        if file.endswith(SHARED_SUFFIXES)
    )


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        manifest = tomllib.loads((CRATE / "Cargo.toml").read_text("utf-8"))
        metadata["version"] = manifest["package"]["version"]


class Library(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            for name in CRATE_FILES:
                build_data["force_include"][str(CRATE / name)] = f"{CRATE_IN_SDIST}/{name}"
            return
        library = build_library()
        # An editable install loads the checkout's library, so that it follows `make`.
        if version != "editable":
            build_data["force_include"][str(library)] = f"gridplay/{library.name}"
            platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
            build_data.update(pure_python=False, tag=f"py3-none-{platform}")
