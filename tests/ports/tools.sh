# Installs the tools for `make ports` on x86-64 Debian or Ubuntu. Those that the system lacks go in
# target/tools: Rust 1.93 with its other targets, Apple's linker, .NET, and Zig for its C libraries.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/apt.sh

command -v micromamba > /dev/null || { echo "error: micromamba is needed, to install from conda-forge" >&2; exit 1; }
apt_install clang llvm qemu-user wine wine64 mono-mcs mono-runtime pkg-config tiled \
    gcc-{aarch64-linux-gnu,i686-linux-gnu,mingw-w64-x86-64-win32} libc6-dev-{arm64,i386}-cross
command -v node > /dev/null || apt_install nodejs npm

tools=$PWD/target/tools
cmp -s tests/ports/tools.sh "$tools/installed" && exit
rm -rf "$tools"
conda=(micromamba create --quiet --yes --override-channels --channel conda-forge --prefix)
"${conda[@]}" "$tools/rust" --no-deps {rust,rust-src}=1.93.1 \
    rust-std-{{x86_64,aarch64}-unknown-linux-gnu,aarch64-{apple-darwin,apple-ios,linux-android}}=1.93.1 \
    rust-std-{wasm32-unknown-{unknown,emscripten},x86_64-pc-windows-msvc}=1.93.1
"${conda[@]}" "$tools/ld64" ld64_osx-arm64=956.6
"${conda[@]}" "$tools/dotnet" dotnet-sdk=10.0.401
python3 -m pip install --quiet --target "$tools/zig" ziglang==0.14.1

mkdir "$tools/bin"
ln -s "$tools"/rust/bin/{cargo,cargo-clippy,clippy-driver,rustc} "$tools/zig/ziglang/zig" "$tools/bin"
ln -s "$tools"/ld64/bin/arm64-apple-darwin*-ld "$tools/bin/ld64"
ln -s "$tools/dotnet/lib/dotnet/dotnet" "$tools/bin"
cp tests/ports/tools.sh "$tools/installed"
