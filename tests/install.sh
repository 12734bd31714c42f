# Installs from the checkout, from its last commit and from the crate's archive, and uses each from outside.
source "$(dirname "$0")/check.sh"
cat > "$scratch/user.c" <<'END'
// A shared library's own code often has this in force.
#include <stdint.h>
#pragma GCC visibility push(hidden)
#include <gridplay.h>
#pragma GCC visibility pop
#include <stdio.h>

int main(void) {
    int32_t moves[3];
    if (gridplay_maze_solve(".?E", 1, 3, NULL, NULL, moves, NULL) != GRIDPLAY_OK) return 1;
    printf("%s: %d moves\n", gridplay_version(), moves[0]);
}
END
version=$(header_version)
answer="$version: 2 moves"
odd_prefix="R&D's #1 games"

checkout_installs() { make install PREFIX="$scratch/by-make"; }

git_clone_installs_and_stays_clean() {
    build_quickly
    git clone --quiet "file://$checkout" "$scratch/clone"
    make -C "$scratch/clone" install PREFIX="$scratch/from-git"
    git -C "$scratch/clone" status --porcelain | diff - /dev/null
}

crate_archive_installs_and_stays_clean() {
    build_quickly
    cargo package --locked --allow-dirty --no-verify --target-dir "$scratch"
    local archive=$scratch/package/gridplay-$version.crate
    mkdir "$scratch/untouched"
    tar -xf "$archive" -C "$scratch/untouched"
    tar -xf "$archive" -C "$scratch"
    make -C "$scratch/gridplay-$version" install PREFIX="$scratch/$odd_prefix"
    diff -r -x target "$scratch"/{,untouched/}"gridplay-$version"
}

pkg_config_links_both_ways() {
    cd "$scratch"
    export PKG_CONFIG_PATH=$scratch/$1/lib/pkgconfig
    pkg-config --exact-version="$version" gridplay
    # pkg-config escapes its words for a shell, and `read` undoes that.
    # shellcheck disable=SC2162
    read -a shared < <(pkg-config --cflags --libs gridplay)
    # shellcheck disable=SC2162
    read -a static < <(pkg-config --static --cflags --libs gridplay)
    cc -Wall -Werror user.c "${shared[@]}" -o shared
    LD_LIBRARY_PATH=$1/lib ./shared | holds "$answer"
    objdump -p shared | holds libgridplay.so.0
    cc -Wall -Werror -static user.c "${static[@]}" -o static
    ./static | holds "$answer"
}

# Usage: cmake_links_both_ways FOLDER HOW_TO_GET_GRIDPLAY FLAGS...
cmake_links_both_ways() {
    cat > "$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.16)
project(user C CXX)
set(CMAKE_CXX_STANDARD 17)
$2
add_executable(tour "$checkout/examples/cpp/tour.cpp")
target_link_libraries(tour gridplay::gridplay)
add_executable(static ../user.c)
target_link_libraries(static gridplay::static)
END
    cmake -S "$1" -B "$1/build" "${@:3}"
    cmake --build "$1/build"
    "$1/build/tour" | holds 'board: 100% done'
    "$1/build/static" | holds "$answer"
}

cmake_finds_the_package() {
    cmake_links_both_ways "$(mktemp -d "$scratch/XXXX")" "find_package(gridplay $version REQUIRED)" \
        -DCMAKE_PREFIX_PATH="$scratch/$1"
}

cmake_builds_a_checkout() {
    local project="$scratch/a game"
    mkdir "$project"
    build_quickly
    cmake_links_both_ways "$project" "include(FetchContent)
FetchContent_Declare(gridplay GIT_REPOSITORY \"file://$scratch/clone\" GIT_TAG $(git rev-parse HEAD))
FetchContent_MakeAvailable(gridplay)"
    # The same folders again, which spares a second build.
    local fetched=$project/build/_deps/gridplay
    rm "$project"/build/{tour,static}
    cmake_links_both_ways "$project" "add_subdirectory(\"$fetched-src\" \"$fetched-build\")"
    git -C "$fetched-src" status --porcelain --ignored | diff - /dev/null
    nm -g --defined-only -j "$fetched-build/libgridplay.a" | sort | diff - <(header_functions)
    # A game's own install takes none of our files unless it asks.
    cmake --install "$project/build" --prefix "$project/installed"
    [ ! -e "$project/installed" ]
}

# This is CMake on its own, as users of MSVC have it. The installed tree is then moved. The source
# is the checkout's, so Cargo can hand over what it built for `make`.
cmake_installs_what_make_does() {
    export CARGO_BUILD_BUILD_DIR=$checkout/target
    cmake -B "$scratch/alone" -DCMAKE_INSTALL_LIBDIR=lib
    cmake --build "$scratch/alone"
    cmake --install "$scratch/alone" --prefix "$scratch/moved"
    mv "$scratch/moved" "$scratch/by-cmake"
    diff <(cd "$scratch/by-make" && find . -printf '%p %m %l\n' | sort) \
        <(cd "$scratch/by-cmake" && find . -printf '%p %m %l\n' | sort)
}

# Usage: cmake_accepts REQUEST
cmake_accepts() {
    local project
    project=$(mktemp -d "$scratch/XXXX")
    printf 'cmake_minimum_required(VERSION 3.19)\nproject(user NONE)\nfind_package(gridplay %s REQUIRED)\n' "$1" \
        > "$project/CMakeLists.txt"
    cmake -S "$project" -B "$project/build" -DCMAKE_PREFIX_PATH="$scratch/by-make" >&2 && echo yes || echo no
}

cmake_heeds_versions() {
    for good in '' 0.1 "$version EXACT" "0.1...$version" "$version...<99"; do cmake_accepts "$good" | holds yes; done
    for bad in 99 '0.1 EXACT' 0.1...0.1.9 "0.1...<$version" 98...99; do cmake_accepts "$bad" | holds no; done
}

cmake_heeds_components() {
    for good in 'COMPONENTS gridplay static' 'OPTIONAL_COMPONENTS chess'; do cmake_accepts "$good" | holds yes; done
    cmake_accepts 'COMPONENTS static chess' 2>&1 | holds 'No component is called chess'
    cmake_accepts 'COMPONENTS static chess' | holds no
}

the_archive_links_beside_other_rust() {
    local ours=$scratch/by-make/lib/libgridplay.a other=$scratch/other.a
    nm -g --defined-only -j "$ours" | sort | diff - <(header_functions)
    rustc --edition 2024 --crate-type staticlib tests/hosts/other.rs -o "$other"
    cat > "$scratch/both.c" <<'END'
#include <gridplay.h>

_Bool other_catches_a_panic(void);

int main(void) {
    int32_t moves[3];
    return gridplay_maze_solve(".?E", 1, 3, NULL, NULL, moves, NULL) || !other_catches_a_panic();
}
END
    for archives in "$ours $other" "$other $ours"; do
        # shellcheck disable=SC2086
        cc -Iinclude "$scratch/both.c" $archives -lm -o "$scratch/both"
        # Our call has silenced our own panics, and no one else's.
        "$scratch/both" 2>&1 | holds "the other library's panic"
    done
}

# No input makes gridplay panic, so a library that does takes one of its names, and is sealed instead.
a_sealed_archive_still_unwinds() {
    sed 's/other_catches_a_panic/gridplay_version/' tests/hosts/other.rs |
        rustc --edition 2024 --crate-type staticlib -O -Clto - -o "$scratch/raw.a"
    sh src/capi/package/seal.sh elf "$scratch/raw.a" "$scratch/sealed.a"
    echo '_Bool gridplay_version(void), other_catches_a_panic(void);
        int main(void) { return !gridplay_version() || !other_catches_a_panic(); }' |
        cc -x c - -x none "$scratch/other.a" "$scratch/sealed.a" -lm -o "$scratch/both"
    "$scratch/both"
}

the_library_exports_only_its_header() {
    nm -D --defined-only -j "$scratch/by-make/lib/libgridplay.so" | sort | diff - <(header_functions)
}

the_library_is_small() {
    local most_bytes=2600000 bytes
    strip "$scratch/by-make/lib/libgridplay.so" -o "$scratch/stripped"
    bytes=$(stat -c %s "$scratch/stripped")
    echo "Stripped, it has $bytes bytes, and must have fewer than $most_bytes."
    ((bytes < most_bytes))
}

# Usage: staging_is_undone LIBDIR
staging_is_undone() {
    local stage="$scratch/a stage" places=(PREFIX=/opt/games LIBDIR="$1")
    make -C "$scratch/clone" install DESTDIR="$stage" "${places[@]}"
    (cd "$stage/opt/games" && find . ! -type d | LC_ALL=C sort) | diff - <(printf './%s\n' \
        include/gridplay.{h,hpp} lib64/cmake/gridplay/gridplay-config{-version,}.cmake \
        lib64/libgridplay.{a,so,so.0,so."$version"} lib64/pkgconfig/gridplay.pc)
    [ -f "$stage/opt/games/lib64/libgridplay.so" ]
    PKG_CONFIG_PATH=$stage/opt/games/lib64/pkgconfig pkg-config --cflags --libs gridplay |
        holds -I/opt/games/include -L/opt/games/lib64
    make -C "$scratch/clone" uninstall DESTDIR="$stage" "${places[@]}"
    find "$stage" ! -type d -o -name gridplay | diff - /dev/null
}

run checkout_installs
run git_clone_installs_and_stays_clean
run crate_archive_installs_and_stays_clean
run cmake_installs_what_make_does
for prefix in by-make by-cmake "$odd_prefix"; do
    run pkg_config_links_both_ways "$prefix"
    run cmake_finds_the_package "$prefix"
done
run cmake_heeds_versions
run cmake_heeds_components
run cmake_builds_a_checkout
run the_archive_links_beside_other_rust
run a_sealed_archive_still_unwinds
run the_library_exports_only_its_header
run the_library_is_small
run staging_is_undone lib64
run staging_is_undone /opt/games/lib64
report
