# Compares the built library's ABI with gridplay.xml, allowing additions only.
# With --record, it then brings the additions into that description.
source "$(dirname "$0")/../check.sh"
description=tests/abi/gridplay.xml

# libabigail finds no functions in Rust's debug information. So it reads a C stand-in that has a
# pointer for each symbol that the library exports, typed by the header as edited by this script.
build_stand_in() {
    sed "$1" include/gridplay.h > "$scratch/abi.c"
    for symbol in $(nm -D --defined-only -j target/release/libgridplay.so); do
        echo "__typeof__($symbol) *abi_$symbol;"
    done | sed "$1" >> "$scratch/abi.c"
    soname=$(objdump -p target/release/libgridplay.so | sed -n 's/ *SONAME *//p')
    (cd "$scratch" && cc -g -shared -fPIC -Wl,-soname,"$soname" abi.c -o abi.so)
}

compare() {
    abidiff --no-added-syms --suppressions tests/abi/additions.suppr $description "$scratch/abi.so"
}

allowed() {
    build_stand_in "$1"
    compare
}

caught() {
    local status=0
    build_stand_in "$1"
    compare || status=$?
    # This bit means that the ABI changed, as against that the tool failed.
    ((status & 4))
}

run allowed ''
run allowed 's/^} gridplay_options;/size_t later; &/'
run caught 's/^    size_t threads;/size_t earlier; &/'
run caught 's/uint32_t goal;/uint64_t goal;/'
run caught 's/^} gridplay_jump;/uint32_t later; &/'
run caught 's/uint32_t start,/size_t start,/'
run caught '/abi_gridplay_board_mode/d'
report || exit

if [ "${1-}" = --record ]; then
    build_stand_in ''
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-architecture \
        --type-id-style hash "$scratch/abi.so" > $description
fi
