# Programs written against an earlier release run on today's library, whether they were built with
# that release's headers, which are frozen beside them, or are built again with today's.
source "$(dirname "$0")/../check.sh"
release=$PWD/target/release

# Usage: works PROGRAM HEADERS
works() {
    local compile=(${CC:-cc} -std=c99 -Wno-missing-field-initializers)
    [[ $1 == *.c ]] || compile=(${CXX:-c++} -std=c++17)
    "${compile[@]}" -Wall -Wextra -Wpedantic -Werror -I"$2" "$1" -o "$scratch/program" \
        -L"$release" -lgridplay -lm -Wl,-rpath,"$release"
    "$scratch/program"
}

for program in tests/abi/*/program.{c,cpp}; do
    run works "$program" "$(dirname "$program")"
    run works "$program" include
done
report
