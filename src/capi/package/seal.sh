#!/bin/sh
# Usage: seal.sh FORMAT ARCHIVE SEALED
# Cargo's archive exposes Rust's runtime, which clashes with that of any other Rust library. This
# merges what the header's functions reach into one object, and hides every other name in it.
set -eu
format=$1 archive=$2 sealed=$3
CC=${CC:-cc}
AR=${AR:-$($CC -print-prog-name=ar)}
OBJCOPY=${OBJCOPY:-$($CC -print-prog-name=objcopy)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
object=$scratch/gridplay.o

# Usage: for_each_function PREFIX
for_each_function() {
    sed -n "s/^[A-Za-z].*\(gridplay_[a-z0-9_]*\)(.*/$1\1/p" "$(dirname "$0")/../../../include/gridplay.h"
}

# shellcheck disable=SC2046  # The flags are meant to be split.
case $format in
wasm)
    # Its linker takes the first of two definitions, and cannot merge.
    exec cp "$archive" "$sealed"
    ;;
mach-o)
    $CC -r -nostdlib $(for_each_function -Wl,-u,_) -Wl,-S,-exported_symbol,'_gridplay_*' \
        -Wl,-exported_symbol,_rust_eh_personality "$archive" -o "$object"
    # Apple's linker needs this one to stay exposed, so it takes a name of ours of the same length.
    perl -0777 -pi -e 's/_rust_eh_personality/_gridplay_eh_routine/g' "$object"
    ;;
pe)
    # GNU ld cannot merge these objects. Link-time optimisation has left all but the compiler's
    # helpers in one, and the C compiler has its own of those.
    $AR p "$archive" "$($AR t "$archive" | grep '^gridplay')" > "$object"
    # shellcheck disable=SC2016  # The dollars are part of the sections' names.
    $OBJCOPY --strip-debug --rename-section '.rdata$.refptr._tls_used=.rdata$gridplay' \
        $(for_each_function --keep-global-symbol=) "$object"
    ;;
*)
    $CC -r -nostdlib -Wl,--gc-sections $(for_each_function -Wl,-u,) "$archive" -o "$object"
    # Without its section groups, the linker cannot swap a part of ours for another library's.
    $OBJCOPY --strip-debug -R .llvmbc -R .llvmcmd -R .group \
        $(for_each_function --keep-global-symbol=) "$object"
    ;;
esac
$AR rcs "$scratch/sealed.a" "$object"
cp "$scratch/sealed.a" "$sealed"
