# Compares the built library's ABI with gridplay.xml, allowing additions only.
# With --record, it then brings the additions into that description.
source "$(dirname "$0")/../check.sh"
description=tests/abi/gridplay.xml
library=target/release/libgridplay.so

# libabigail finds no functions in Rust's debug information. So it reads a C stand-in: the header,
# and a pointer of the header's type for each symbol that the library exports.
stand_in() {
    cat include/gridplay.h
    for symbol in $(nm -D --defined-only -j $library); do echo "__typeof__($symbol) *abi_$symbol;"; done
}

compile() {
    local soname=$(objdump -p $library | sed -n 's/ *SONAME *//p')
    (cd "$scratch" && cc -g -shared -fPIC -Wl,-soname,"$soname" -x c - -o abi.so)
}

# A struct that begins with struct_size may grow at its end. libabigail's rule for that also hides
# a field that widens, so the new fields are cut off instead.
without_new_fields() {
    local script=
    for type in gridplay_{options,maze_rules,maze_verdict,maze_exploit_info,board,summary,length}; do
        last=$(sed -n "/<class-decl name='$type'/,/<\/class-decl/s/.*var-decl name='\(\w*\).*/\1/p" \
            $description | tail -n 1)
        script+="/^typedef struct $type /,/^}/ { /\<$last;/,/^}/ { /\<$last;\|^}/!d } };"
    done
    sed "$script"
}

# Usage: compare [SED SCRIPT]
compare() {
    stand_in | sed "${1-}" | without_new_fields | compile &&
        abidiff --no-added-syms --no-architecture $description "$scratch/abi.so"
}

catches() {
    local status=0
    compare "$1" || status=$?
    # This bit means that the ABI changed, as against that the tool failed.
    ((status & 4))
}

run compare
run compare 's/^} gridplay_options;/size_t later;\n&/'
run catches 's/size_t threads;/size_t earlier; &/'
run catches 's/uint32_t goal;/uint64_t goal;/'
run catches 's/^} gridplay_jump;/uint32_t later;\n&/'
run catches 's/uint32_t start,/size_t start,/'
run catches '/abi_gridplay_board_mode/d'
report || exit

if [ "${1-}" = --record ]; then
    stand_in | compile && abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed \
        --no-architecture --type-id-style hash "$scratch/abi.so" > $description
fi
