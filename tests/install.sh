# Installs from the last commit and from the crate's archive, and uses each from outside.
source "$(dirname "$0")/check.sh"
checkout=$PWD
cat > "$scratch/user.c" <<'END'
#include <gridplay.h>
#include <stdio.h>

int main(void) {
    int32_t moves[3];
    if (gridplay_maze_solve(".?E", 1, 3, NULL, NULL, moves, NULL) != GRIDPLAY_OK) return 1;
    printf("%s: %d moves\n", gridplay_version(), moves[0]);
}
END
version=$(sed -n 's/^#define GRIDPLAY_VERSION "\(.*\)"/\1/p' include/gridplay.h)
answer="$version: 2 moves"

git_clone_installs_and_stays_clean() {
    git clone --quiet "file://$checkout" "$scratch/clone"
    make -C "$scratch/clone" install PREFIX="$scratch/from-git"
    git -C "$scratch/clone" status --porcelain | diff - /dev/null
}

crate_archive_installs_and_stays_clean() {
    cargo package --locked --allow-dirty --no-verify --target-dir "$scratch"
    local archive=$scratch/package/gridplay-$version.crate
    mkdir "$scratch/untouched"
    tar -xf "$archive" -C "$scratch/untouched"
    tar -xf "$archive" -C "$scratch"
    make -C "$scratch/gridplay-$version" install PREFIX="$scratch/from-crate"
    diff -r -x target "$scratch"/{,untouched/}"gridplay-$version"
}

pkg_config_links_both_ways() {
    cd "$scratch"
    export PKG_CONFIG_PATH=$scratch/$1/lib/pkgconfig
    pkg-config --exact-version="$version" gridplay
    cc -Wall -Werror user.c $(pkg-config --cflags --libs gridplay) -o shared
    LD_LIBRARY_PATH=$1/lib ./shared | holds "$answer"
    objdump -p shared | holds libgridplay.so.0
    # Without the compiler's own libraries, the flags must be complete.
    cc -Wall -Werror -nodefaultlibs user.c "$1/lib/libgridplay.a" -Wl,--as-needed \
        $(pkg-config --static --cflags --libs gridplay) -o static
    ./static | holds "$answer"
}

cmake_finds_the_package() {
    local project=$scratch/project-$1
    mkdir "$project"
    cat > "$project/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.16)
project(user C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(gridplay $version REQUIRED)
add_executable(tour "$checkout/examples/cpp/tour.cpp")
target_link_libraries(tour gridplay::gridplay)
add_executable(static ../user.c)
target_link_libraries(static gridplay::static)
END
    cmake -S "$project" -B "$project/build" -DCMAKE_PREFIX_PATH="$scratch/$1"
    cmake --build "$project/build"
    "$project/build/tour" | holds 'board: 100% done'
    "$project/build/static" | holds "$answer"
}

the_library_is_small_and_exports_only_its_header() {
    local library=$scratch/from-git/lib/libgridplay.so
    nm -D --defined-only -j "$library" | sort |
        diff - <(grep -o '^[a-z_ ]*[ *]gridplay_[a-z_]*(' include/gridplay.h | grep -o '[a-z_]*(' | tr -d '(' | sort)
    strip "$library" -o "$scratch/stripped"
    [ "$(stat -c %s "$scratch/stripped")" -lt 1000000 ]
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

run git_clone_installs_and_stays_clean
run crate_archive_installs_and_stays_clean
for prefix in from-git from-crate; do
    run pkg_config_links_both_ways $prefix
    run cmake_finds_the_package $prefix
done
run the_library_is_small_and_exports_only_its_header
run staging_is_undone lib64
run staging_is_undone /opt/games/lib64
report
