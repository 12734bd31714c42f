"""Puts the compiled library into the wheel, and its source into the sdist.

The wheel takes the file that GRIDPLAY_WHEEL_LIBRARY names, or else one that Cargo builds.
"""

import json
import os
import re
import struct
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
# Rust's standard library supports nothing before glibc 2.17.
OLDEST_GLIBC = 17
# Where LC_VERSION_MIN_MACOSX and LC_BUILD_VERSION, two of Mach-O's load commands, hold the version.
MAC_VERSION_OFFSETS = {0x24: 8, 0x32: 12}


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
        if Path(file).suffix in TAGS
    )


def linux_tag(library: bytes) -> str | None:
    """The oldest manylinux that has every version of glibc's functions that the library names."""
    (machine,) = struct.unpack_from("<H", library, 18)
    processor = {3: "i686", 62: "x86_64", 183: "aarch64"}.get(machine)
    minors = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", library)]
    return f"manylinux_2_{max(OLDEST_GLIBC, *minors)}_{processor}" if minors and processor else None


def mac_tag(library: bytes) -> str | None:
    """The processor and the oldest macOS in the library's header, whatever Python was built for."""
    machine, command_count = struct.unpack_from("<I8xI", library, 4)
    processor = {0x01000007: "x86_64", 0x0100000C: "arm64"}[machine]
    offset = 32
    for _ in range(command_count):
        command, size = struct.unpack_from("<II", library, offset)
        if command in MAC_VERSION_OFFSETS:
            minor, major = struct.unpack_from(
                "<xBH", library, offset + MAC_VERSION_OFFSETS[command]
            )
            # From macOS 11 on, pip knows only whole versions.
            if major > 10 and minor:
                major, minor = major + 1, 0
            return f"macosx_{major}_{minor}_{processor}"
        offset += size
    return None


def windows_tag(library: bytes) -> str | None:
    (header,) = struct.unpack_from("<I", library, 60)
    (machine,) = struct.unpack_from("<H", library, header + 4)
    return {0x014C: "win32", 0x8664: "win_amd64", 0xAA64: "win_arm64"}.get(machine)


TAGS = {".so": linux_tag, ".dylib": mac_tag, ".dll": windows_tag}


def platform_tag(library: Path) -> str:
    """What the library needs in order to run, or else the name of the system that built it."""
    tag = TAGS[library.suffix](library.read_bytes())
    return tag or re.sub(r"[-.]", "_", sysconfig.get_platform())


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
        library = Path(os.environ.get("GRIDPLAY_WHEEL_LIBRARY") or build_library())
        # An editable install loads the checkout's library, so that it follows `make`.
        if version != "editable":
            build_data["force_include"][str(library)] = f"gridplay/{library.name}"
            build_data.update(pure_python=False, tag=f"py3-none-{platform_tag(library)}")
