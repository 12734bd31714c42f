# `make ports`: installs the library for each target as a user would, builds the C contract tests and
# the judges' programs against that, and runs them. The arguments pick some of the ports.
source "$(dirname "$0")/../check.sh"
source tests/ports/steps.sh
host=(env -u RUSTC_BOOTSTRAP -u CARGO_BUILD_BUILD_DIR PATH="$PATH" RUSTFLAGS=)
PATH=$PWD/target/tools/bin:$PATH
# Building the standard library needs RUSTC_BOOTSTRAP. Were it not always set, each change of it
# would rebuild the build script's dependencies.
export RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Dwarnings
# All the ports share those dependencies, in a folder that the host's own builds do not lock.
export CARGO_BUILD_BUILD_DIR=$PWD/target/ports

qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)

# Each port sets `cc`, which compiles for it, and `runner`, which runs what that makes.

aarch64() {
    local cc=(aarch64-linux-gnu-gcc) runner=("${qemu[@]}")
    install_for aarch64-unknown-linux-gnu
    build_programs "${shared[@]}"
    for level in neon baseline; do GRIDPLAY_VECTOR_LEVEL=$level run_programs; done
}

# Emulation is slow, so this tries fewer cases, and no large ones but those of the vector kernels.
aarch64_properties() {
    needs aarch64-linux-gnu-gcc qemu-aarch64
    find_std aarch64-unknown-linux-gnu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${qemu[*]}
    local test=(cargo test --locked --lib --target aarch64-unknown-linux-gnu --target-dir target/ports "${std_flags[@]}")
    "${test[@]}" -- ladders::
    GRIDPLAY_TEST_SCALE=0.05 "${test[@]}" -- --skip ladders:: --skip large
}

i686() {
    local cc=(i686-linux-gnu-gcc) libc=/usr/i686-linux-gnu/lib
    local runner=("$libc/ld-linux.so.2" --library-path "$libc")
    unoptimised install_for i686-unknown-linux-gnu
    try_programs "${shared[@]}"
    try_programs "${static[@]}"
    cmake_builds_both_ways -DCMAKE_C_COMPILER="${cc[0]}"
    rm "$built/CMakeCache.txt"
    (cmake -S "$built" -B "$built/64-bit" -DCMAKE_PREFIX_PATH="$prefix" 2>&1 || echo refused) |
        holds '4-byte pointers' refused
}

musl() {
    local cc=(cc) runner=()
    needs zig
    unoptimised install_for x86_64-unknown-linux-musl
    cc=(zig cc -target x86_64-linux-musl)
    try_programs -static "${static[@]}" -lunwind
}

windows() {
    local cc=(x86_64-w64-mingw32-gcc) runner=(wine) exe=.exe
    needs wineserver
    install_for x86_64-pc-windows-gnu
    start_wine
    try_programs "${static[@]}"
    # The DLL arrives only now, so the programs above did without it.
    cp "$prefix/bin/gridplay.dll" "$built"
    try_programs -DGRIDPLAY_DLL "${shared[@]}"
    build tests/hosts/vector_level.c "${shared[@]}"
    x86_64-w64-mingw32-objdump -p "$built/vector_level.exe" | holds gridplay.dll
    GRIDPLAY_VECTOR_LEVEL=baseline wine "$built/vector_level.exe"
    exposes_only_the_header x86_64-w64-mingw32-nm
    wheel_is_tagged "$prefix/bin/gridplay.dll" win_amd64
    cmake_builds_both_ways -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="${cc[0]}"
}

wasm() {
    local cc=(zig cc -target wasm32-wasi) runner=(node --no-warnings tests/ports/wasi.mjs) host_tests=()
    install_for wasm32-unknown-unknown
    try_programs "${static[@]}"
}

# Linked only: by Apple's own linker, against the headers and the stub of the C library in Zig.
macos() {
    local cc=("$scratch/macos-cc") runner=() libc
    needs clang ld64 llvm-ar llvm-nm llvm-objdump zig
    libc=$(dirname "$(readlink -f "$(command -v zig)")")/lib/libc
    mkdir -p "$scratch/sdk/usr/lib"
    ln -s "$libc/include/any-macos-any" "$scratch/sdk/usr/include"
    for name in System c m iconv; do ln -s "$libc/darwin/libSystem.tbd" "$scratch/sdk/usr/lib/lib$name.tbd"; done
    printf '#!/bin/sh\nexec clang -target arm64-apple-macos11 -Qunused-arguments -mlinker-version=956 --ld-path="%s" -isysroot "%s" "$@"\n' \
        "$(command -v ld64)" "$scratch/sdk" > "${cc[0]}"
    chmod +x "${cc[0]}"
    SDKROOT=$scratch/sdk AR=llvm-ar unoptimised install_for aarch64-apple-darwin
    build_programs "${static[@]}"
    build_programs "${shared[@]}"
    llvm-objdump --macho --dylibs-used "$built/maze" | holds @rpath/libgridplay.0.dylib
    exposes_only_the_header llvm-nm --no-llvm-bc
    wheel_is_tagged "$prefix/lib/libgridplay.dylib" macosx_11_0_arm64
}

msvc() { check x86_64-pc-windows-msvc; }

ios() { check aarch64-apple-ios; }

android() { check aarch64-linux-android; }

emscripten() { check wasm32-unknown-emscripten; }

prepare_csharp() {
    needs dotnet mcs mono
    "${host[@]}" make library
}

csharp() {
    prepare_csharp
    bash tests/csharp/run.sh
}

docs() {
    needs aarch64-linux-gnu-gcc
    prepare_csharp
    bash tests/docs.sh ported csharp
}

# WebAssembly is first, since other tests that run beside these can then use its build.
ports=(wasm aarch64 aarch64_properties i686 musl windows macos msvc ios android emscripten csharp docs)
[ $# != 0 ] || set -- "${ports[@]}"
check_names port "${ports[*]}" "$@"
for port; do run "$port"; done
report
