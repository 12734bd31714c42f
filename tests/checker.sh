# What the example checkers must say.

# Usage: gives_the_tables_verdicts FLAGS CHECKER...
# Tries each row of the table that has no flag but those in FLAGS, a pattern such as 'chase|spawn'.
# The checker is given the row's flags and a file. It prints the verdict at the start of a line,
# and no other, and exits with 0 if that is "Safe", and otherwise with $unsafe_status or 1.
gives_the_tables_verdicts() {
    local verdict level flags words status tried=0
    while read -r -u 3 verdict level flags; do
        read -r -a words <<< "$flags"
        printf '%s\n' "${words[@]}" | grep '^--' | grep -qvxE -e "--($1)" && continue
        echo "$verdict $level $flags"
        tr / '\n' <<< "$level" > "$scratch/level"
        status=0
        "${@:2}" "${words[@]}" "$scratch/level" > "$scratch/report" || status=$?
        grep -oE '^(Safe|Exploit|No route)' "$scratch/report" | tr 'A-Z ' 'a-z-' | paste -sd+ - |
            diff - <(echo "${verdict%able}")
        if [ "$verdict" = safe ]; then [ $status = 0 ]; else [ $status = "${unsafe_status:-1}" ]; fi
        tried=$((tried + 1))
    done 3< <(grep '^[a-z]' "$checkout/tests/cases/verdicts.txt")
    [ $tried != 0 ]
}

# Usage: says LEVEL WORDS STATUS COMMAND...
says() {
    printf '%b' "$1" > "$scratch/level"
    ("${@:4}" "$scratch/level" 2>&1 && echo "status 0" || echo "status $?") | holds "$2" "status $3"
}

# Usage: with_doors_joined COMMAND...
# For a checker that always joins doors, and has no flag for it.
with_doors_joined() {
    local word words=()
    for word; do [ "$word" = --join-doors ] || words+=("$word"); done
    "${words[@]}"
}

# Usage: checks_levels COMMAND...
# The short checkers in C# and JavaScript.
checks_levels() {
    gives_the_tables_verdicts 'step-order|join-doors' with_doors_joined "$@"
    says '...?..E\n.#####.\n.......\n' $'for ever: 5\nHold open the door at 3,0\nstatus' 1 "$@"
    says '\xEF\xBB\xBF...?..E \r\n.#####.\r\n.......\r\n\r\n' 'for ever: 5' 1 "$@"
    says '.#E\n' 'no route to an exit: 1' 1 "$@"
    says '..E\n..\n' 'error: row 1 is not as long' 2 "$@"
    says '.\xC3\xA9E\n' 'column 1' 2 "$@"
    says '...\n' 'no exit' 2 "$@"
    says '' 'no rows' 2 "$@"
    says '..?\n.#.\n..E\n' 'error' 2 "$@" --step-order up,down,left,north
}
