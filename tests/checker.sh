# What the short level checkers, in C# and JavaScript, must say.

# Usage: says LEVEL WORDS STATUS COMMAND...
says() {
    printf '%b' "$1" > "$scratch/level"
    ("${@:4}" "$scratch/level" 2>&1 && echo "status 0" || echo "status $?") | holds "$2" "status $3"
}

# Usage: checks_levels COMMAND...
checks_levels() {
    says '...?..E\n.#####.\n.......\n' $'for ever: 5\nHold open the door at 3,0\nstatus' 1 "$@"
    says '\xEF\xBB\xBF...?..E \r\n.#####.\r\n.......\r\n\r\n' 'for ever: 5' 1 "$@"
    # Its two cells are one door, which is half open only under the wrong rules.
    says '.?.\n.?E\n' $'for ever: 0\nstatus' 0 "$@"
    says '.#E\n' 'no route to an exit: 1' 1 "$@"
    says '..E\n..\n' 'error: row 1 is not as long' 2 "$@"
    says '.\xC3\xA9E\n' 'column 1' 2 "$@"
    says '...\n' 'no exit' 2 "$@"
    says '' 'no rows' 2 "$@"
    says '..?\n.#.\n..E\n' 'Hold open the door at 2,0' 1 "$@"
    says '..?\n.#.\n..E\n' 'for ever: 0' 0 "$@" --step-order up,down,left,right
    says '..?\n.#.\n..E\n' 'error' 2 "$@" --step-order up,down,left,north
}
