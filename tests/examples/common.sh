# What the tests of the example programs share. Each takes the folder that holds the programs.
PATH=$(realpath "$1"):$PATH
source "$(dirname "$0")/../check.sh"
export samples=examples/samples

# Usage: refuses INPUT WORDS COMMAND...
refuses() {
    local status=0
    printf "$1" > "$scratch/input"
    # A program that fails leaves its memory to the system.
    ASAN_OPTIONS=detect_leaks=0 "${@:3}" < "$scratch/input" > /dev/null 2> "$scratch/message" || status=$?
    holds "$2" < "$scratch/message"
    # Nothing, such as a sanitizer's report, may follow the message.
    tail -n 1 "$scratch/message" | holds "error: "
    [ $status = 1 ]
}

# Usage: same_however_saved PROGRAM FILE [SED SCRIPT...]
same_however_saved() {
    "$1" "$2" > "$scratch/clean"
    for change in 's/$/\r/' '1s/^/\xEF\xBB\xBF/' 's/ /\t/g' 's/$/  /' 's/^/ /' G '1s/^/\n/' "${@:3}"; do
        sed "$change" "$2" | "$1" | diff - "$scratch/clean"
    done
    tr '\n' '\r' < "$2" | "$1" - | diff - "$scratch/clean"
    printf %s "$(cat "$2")" | "$1" | diff - "$scratch/clean"
}

# Usage: same_from_a_spreadsheet PROGRAM FILE [SED SCRIPT...]
same_from_a_spreadsheet() {
    same_however_saved "$@" 's/ /,/g' 's/ /;/g' 's/ /, /g; s/$/,,/' 's/[0-9]\+/"&"/g' \
        's/[0-9]\+/&.0/g' 's/[0-9]\+/&.000000000000000000e+00/g'
}

# Usage: has_manners PROGRAM
has_manners() {
    "$1" --help | holds "Usage: $1"
    refuses '' 'line 1: the input is empty' "$1"
    refuses 'Game 7\n' "line 1: " "$1"
    refuses '\xFF\xFE1\0' UTF-16 "$1"
    refuses '' 'cannot open missing' "$1" missing
    refuses '' 'cannot read' "$1" tests
    refuses '' 'see --help' "$1" --unknown
    refuses '' 'at most one file' "$1" one two
}
