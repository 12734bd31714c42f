#!/bin/sh
# Usage: install.sh install|uninstall
# The top Makefile runs this, and passes its variables in the environment, where no path needs quoting.
# shellcheck disable=SC2154
set -eu
umask 022
action=$1 here=$(dirname "$0")

# Usage: absolute PATH BASE
absolute() {
    case $1 in
    /* | [A-Za-z]:/*) set -- "$1" ;;
    \~/*) set -- "$HOME/${1#??}" ;;
    *) set -- "$2/$1" ;;
    esac
    printf '%s\n' "${1%/}"
}

prefix=$(absolute "${PREFIX:-/}" "$PWD")
libdir=$(absolute "$LIBDIR" "$prefix")
to_include=${DESTDIR-}$prefix/include
to_lib=${DESTDIR-}$libdir
to_cmake=$to_lib/cmake/gridplay
to_shared=$to_lib
case $format in
pe) to_shared=${DESTDIR-}$prefix/bin file=$shared ;;
mach-o) file=libgridplay.$version.dylib ;;
*) file=$shared${soname:+.$version} ;;
esac

# Usage: place PATH COMMAND...
# Installing runs the command with the path as its last argument. It makes a new file, since
# writing over a library would crash the programs that have it loaded.
place() {
    path=$1
    shift
    rm -f "$path"
    [ "$action" = uninstall ] || { mkdir -p "${path%/*}" && "$@" "$path"; }
}

# Usage: relative FOLDER TO_FOLDER
relative() {
    from=$(cd "$1" && pwd -P) to=$(cd "$2" && pwd -P) up=
    while [ "${to#"$from"/}" = "$to" ]; do from=${from%/*} up=../$up; done
    printf '%s\n' "$up${to#"$from"/}"
}

for_sed() { printf '%s\n' "$1" | sed 's/[\\&|]/\\&/g'; }

for_pkg_config() { for_sed "$(printf '%s\n' "$1" | sed "s/[\\\\ #\"']/\\\\&/g")"; }

pkg_config_file() {
    case $libdir in
    "$prefix"/*) pc_libdir=\$\{prefix\}${libdir#"$prefix"} ;;
    *) pc_libdir=$libdir ;;
    esac
    sed -e "s|@VERSION@|$version|" -e "s|@SYSTEM_LIBS@|$system_libs|" \
        -e "s|@PREFIX@|$(for_pkg_config "$prefix")|" -e "s|@LIBDIR@|$(for_pkg_config "$pc_libdir")|" \
        "$here/gridplay.pc.in" > "$1"
}

cmake_config_file() {
    loaded_as=$soname
    [ "$format" != mach-o ] || loaded_as=@rpath/$soname
    sed -e "s|@SONAME@|$loaded_as|" -e "s|@SYSTEM_LIBS@|$system_libs|" -e "s|@FORMAT@|$format|" \
        -e "s|@ARCHIVE@|libgridplay.a|" -e "s|@IMPORT_LIBRARY@|libgridplay.dll.a|" \
        -e "s|@INCLUDE@|$(for_sed "$(relative "$to_cmake" "$to_include")")|" \
        -e "s|@SHARED@|${shared:+$(for_sed "$(relative "$to_cmake" "$to_shared")")/$file}|" \
        "$here/gridplay-config.cmake.in" > "$1"
}

cmake_version_file() {
    pointer_size=$(cat "$release/pointer-size")
    sed -e "s|@VERSION@|$version|" -e "s|@POINTER_SIZE@|$pointer_size|" \
        "$here/gridplay-config-version.cmake.in" > "$1"
}

place "$to_include/gridplay.h" install -m 644 include/gridplay.h
place "$to_include/gridplay.hpp" install -m 644 include/gridplay.hpp
place "$to_lib/libgridplay.a" sh "$here/seal.sh" "$format" "$release/libgridplay.a"
[ -z "$shared" ] || place "$to_shared/$file" install -m 755 "$release/$shared"
[ "$format" != pe ] || place "$to_lib/libgridplay.dll.a" install -m 644 "$release/libgridplay.dll.a"
if [ -n "$soname" ]; then
    place "$to_lib/$soname" ln -s "$file"
    place "$to_lib/$shared" ln -s "$soname"
fi
place "$to_lib/pkgconfig/gridplay.pc" pkg_config_file
place "$to_cmake/gridplay-config.cmake" cmake_config_file
place "$to_cmake/gridplay-config-version.cmake" cmake_version_file
if [ "$action" = uninstall ] && [ -d "$to_cmake" ]; then rmdir "$to_cmake"; fi
