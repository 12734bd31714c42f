#!/bin/sh
# Usage: pack.sh FOLDER
# Puts an archive of the C library and the Python wheel in the folder. `make packages` runs this, and
# passes its variables in the environment.
# shellcheck disable=SC2154
set -eu
folder=$1 name=gridplay-$version-$system
mkdir -p "$folder"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tree=$scratch/$name

"$MAKE" install PREFIX="$tree" LIBDIR=lib DESTDIR=
# The archive may be unpacked anywhere.
pc=$tree/lib/pkgconfig/gridplay.pc
# shellcheck disable=SC2016  # The variable is pkg-config's.
sed 's|^prefix=.*|prefix=${pcfiledir}/../..|' "$pc" > "$scratch/pc"
cp "$scratch/pc" "$pc"

library=$tree/lib/$shared
[ "$format" != pe ] || library=$tree/bin/$shared
case $system in
*-linux-gnu)
    # The system's linker asks for the builder's own glibc. Zig can ask for the oldest that Rust
    # supports, so it links the shared library again, from the archive.
    processor=$(echo "${system%%-*}" | sed 's/^i.86$/x86/')
    ${ZIG:-python3 -m ziglang} cc -target "$processor-linux-gnu.2.17" -shared -s -o "$library.$version" \
        -Wl,-soname,"$shared.0",-z,defs,--whole-archive "$tree/lib/libgridplay.a" -Wl,--no-whole-archive -lunwind
    ;;
esac

tar -czf "$folder/$name.tar.gz" -C "$scratch" "$name"
[ -z "$shared" ] || GRIDPLAY_WHEEL_LIBRARY=$library python3 -m build --wheel --outdir "$folder" examples/python
