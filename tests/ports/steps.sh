# The steps that the ports in run.sh share.

host_tests=(tests/hosts/{float_mode,vector_level}.c)
exe=

missing() {
    echo "missing: $1. \`bash tests/ports/tools.sh\` installs every tool on Debian."
    return 1
}

needs() {
    local tool status=0
    for tool in cargo "$@"; do command -v "$tool" > /dev/null || missing "the program $tool" || status=1; done
    return $status
}

# Usage: find_std TARGET
# Sets `std_flags` to what Cargo needs if Rust's standard library must be built from its source.
find_std() {
    local source libdir
    source=$(rustc --print sysroot)/lib/rustlib/src/rust/library
    libdir=$(rustc --print target-libdir --target "$1")
    std_flags=()
    compgen -G "$libdir/libstd-*" > /dev/null && return
    [ -d "$source" ] || missing "Rust's standard library for $1, or its source (rustup target add $1)"
    std_flags=(-Zbuild-std)
}

# Usage: check TARGET
# Clippy, so that the Rust which only this target compiles is linted too.
check() {
    needs cargo-clippy
    find_std "$1"
    cargo-clippy clippy --locked --release --target "$1" --target-dir target/ports "${std_flags[@]}"
}

# Usage: install_for TARGET
# Sets `prefix`, `built`, which is for programs, and the flags to link with: `shared` and `static`.
install_for() {
    needs pkg-config "${cc[0]}" "${runner[@]:0:1}"
    find_std "$1"
    prefix=$scratch/$1 built=$scratch/$1/programs
    make install RUST_TARGET="$1" CC="${cc[*]}" CARGO_FLAGS="${std_flags[*]}" PREFIX="$prefix"
    mkdir "$built"
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
    read -ra shared <<< "$(pkg-config --libs gridplay) -Wl,-rpath,$prefix/lib"
    read -ra static <<< "$(pkg-config --static --libs-only-l gridplay | sed "s|-lgridplay|$prefix/lib/libgridplay.a|")"
}

# Usage: unoptimised COMMAND...
# This saves minutes on a port that is not packaged, and whose vector code, if any, another tries.
# It does not suit MinGW, whose linker keeps what an unoptimised build leaves unused.
unoptimised() { CARGO_PROFILE_RELEASE_OPT_LEVEL=0 TARGET_DIR=target/unoptimised "$@"; }

# Usage: build SOURCE FLAGS...
build() {
    "${cc[@]}" -std=c11 -O1 -Wall -Wextra -Wpedantic -Werror -D__USE_MINGW_ANSI_STDIO -I"$prefix/include" \
        -Itests/c "$@" -lm -o "$built/$(basename "$1" .c)$exe"
}

c_tests() { printf '%s\n' tests/c/contract*.c tests/c/compatibility.c "${host_tests[@]}"; }

# Usage: build_programs FLAGS...
build_programs() {
    for source in $(c_tests) examples/{ladders,maze,board}.c; do build "$source" "$@"; done
}

# Usage: program NAME ARGUMENTS...
program() { "${runner[@]}" "$built/$1$exe" "${@:2}" | tr -d '\r'; }

run_programs() {
    for source in $(c_tests); do program "$(basename "$source" .c)"; done
    for input in tests/cases/ladders/*.in; do program ladders < "$input" | diff - "${input%.in}.out"; done
    for input in tests/cases/maze/*.in; do
        program maze < "$input" | diff - "${input%.in}.out"
        program maze --allow-cut-off < "$input" | diff - "${input%.in}.cut-off.out"
    done
    program board < examples/samples/classic.txt | holds 39.22512231
}

# Usage: try_programs FLAGS...
try_programs() {
    build_programs "$@"
    run_programs
}

# Wine's server and its helpers would otherwise start anew for each program, and hold its pipes open.
start_wine() {
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    mkdir "$WINEPREFIX"
    wineserver --persistent=600
    trap 'wineserver --kill' EXIT
    wine wineboot
}

# Usage: exposes_only_the_header NM...
exposes_only_the_header() {
    "$@" --extern-only --defined-only "$prefix/lib/libgridplay.a" | sed -n 's/^[0-9a-f]* . _\?//p' | sort |
        grep -vx gridplay_eh_routine | diff - <(header_functions)
}

# Usage: wheel_is_tagged LIBRARY TAG
wheel_is_tagged() {
    needs python3
    GRIDPLAY_WHEEL_LIBRARY=$1 python3 -m pip wheel --quiet --no-deps --wheel-dir "$built" ./examples/python
    ls "$built"/*.whl | holds "-py3-none-$2.whl"
}

# Usage: cmake_builds_both_ways FLAGS...
cmake_builds_both_ways() {
    needs cmake
    cat > "$built/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.16)
project(user C)
find_package(gridplay REQUIRED)
foreach(link gridplay static)
  add_executable(maze_\${link} "$PWD/examples/maze.c")
  target_link_libraries(maze_\${link} gridplay::\${link} m)
endforeach()
END
    cmake -S "$built" -B "$built" -DCMAKE_PREFIX_PATH="$prefix" "$@"
    cmake --build "$built"
    for link in gridplay static; do program "maze_$link" < tests/cases/maze/basic.in | diff - tests/cases/maze/basic.out; done
}
