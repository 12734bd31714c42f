# The example programs, as people use them. The argument is the folder that holds them.
PATH=$(realpath "$1"):$PATH
source "$(dirname "$0")/check.sh"
samples=examples/samples

# Usage: refuses INPUT WORDS COMMAND...
refuses() {
    local status=0
    printf "$1" > "$scratch/input"
    "${@:3}" < "$scratch/input" > /dev/null 2> "$scratch/message" || status=$?
    holds "$2" < "$scratch/message"
    # Nothing, such as a sanitizer's report, may follow the message.
    tail -n 1 "$scratch/message" | holds "error: "
    [ $status = 1 ]
}

cases_have_their_answers() {
    for level in avx512 avx2 baseline; do
        for input in tests/cases/ladders/*.in; do
            GRIDPLAY_VECTOR_LEVEL=$level ladders "$input" | diff - "${input%.in}.out"
        done
    done
    for input in tests/cases/maze/*.in; do
        maze < "$input" | diff - "${input%.in}.out"
        maze --allow-cut-off "$input" | diff - "${input%.in}.cut-off.out"
    done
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

saving_changes_nothing() {
    local spreadsheet=('s/ /,/g' 's/ /;/g' 's/ /, /g; s/$/,,/' 's/[0-9]\+/"&"/g')
    same_however_saved ladders tests/cases/ladders/sample3.in "${spreadsheet[@]}"
    same_however_saved board $samples/classic.txt "${spreadsheet[@]}"
    same_however_saved maze tests/cases/maze/basic.in
}

every_program_has_manners() {
    for program in ladders maze board; do
        $program --help | holds "Usage: $program"
        refuses '' 'line 1: the input is empty' $program
        refuses 'My game\n' "line 1: " $program
        refuses '\xFF\xFE1\0' UTF-16 $program
        refuses '' 'cannot open missing' $program missing
        refuses '' 'cannot read' $program tests
        refuses '' 'see --help' $program --unknown
        refuses '' 'at most one file' $program one two
    done
    refuses '' 'cannot write' sh -c "ladders $samples/ladders.txt > /dev/full"
}

ladders_take_other_sizes() {
    echo 0 0 0 0 0 0 0 0 | ladders --size 1x8 | holds 7.0000000000
    refuses '0 0\n0 0\n' 'line 1: expected 10 heights but found 2' ladders
    refuses '' 'must look like' ladders --size 10
    refuses '' 'number of rows must be from 1' ladders --size 0x5
    refuses '' 'past the limit' ladders --size 100000x100000
}

bad_ladders_are_placed() {
    local small=(ladders --size 2x2)
    refuses '0 0\n' 'line 2: the input ends after 1 of 2 rows' "${small[@]}"
    refuses '0 0\n\n0 0 0\n' 'line 3: expected 2 heights but found 3' "${small[@]}"
    refuses '0,\n0,0\n' 'line 1: expected 2 heights but found 1' "${small[@]}"
    refuses '0 0\n0 0\n0 0\n' 'line 3: there are more than 2 rows' "${small[@]}"
    refuses '0 0\n0 1.5\n' "line 2: a height must be a whole number, not '1.5'" "${small[@]}"
    refuses '0 0\n0 -1\n' 'line 2: a height must be from 0' "${small[@]}"
    refuses '0 0\n0 99999999999999999999\n' 'line 2: a height must be from 0' "${small[@]}"
    refuses '\n0 0\n0 2\n' 'line 3: counting from 0, row 1, column 1' "${small[@]}"
    refuses '0 0\n1 0\n' 'upside down' "${small[@]}"
}

bad_mazes_are_placed() {
    refuses '1\n2 2 0\nE.\n' 'line 4: the input ends; expected another row' maze
    refuses '1\n2 2 1\nE.\n1 1\n' 'is a row missing?' maze
    refuses '1\n2 2 0\nE.\n...\n' 'line 4: expected 2 cells but found 3' maze
    refuses '1\n1 2 0\nEx\n' "line 3: column 2: 'x' is none of" maze
    refuses '1\n1 2 0\nE\xC2\xB7\n' 'line 3: column 2: byte 0xC2' maze
    refuses '1\n1 2 0\n..\n' 'line 2: the maze that starts here has no exit' maze
    refuses '1\n1 2 1\nE.\n1 3\n' "line 4: the query's column must be from 1 to 2" maze
    refuses '1\n1 2 1\nE#\n1 2\n' 'line 4: the query 1 2 is on a wall' maze
    refuses '1\n1 2 2\nE.\n1 2\n' "line 5: the input ends; expected a query" maze
    refuses '1\n1 2 0\nE.\n1 2\n' 'line 4: more text follows' maze
    refuses '1\n100000 100000 0\n' 'line 2: the maze is past the limit' maze
}

play_shows_each_kind_of_ending() {
    maze --play $samples/door.txt | holds 'close (1,4); the runner steps to' 'Loop: moves'
    printf '1 \n 1 5 3 \n .?E#. \n 1 1 \n 1 5 \n 1 3' > "$scratch/corridor"
    maze --play "$scratch/corridor" | holds 'out after 2 moves' 'no route' 'out after 0 moves' '**E#.'
    maze --play --allow-cut-off "$scratch/corridor" | holds 'close (1,2); the runner is sealed in at (1,1)'
}

play_is_as_long_as_the_answer() {
    maze --play tests/cases/maze/mixed-settings.in |
        sed -n 's/^Case.*/&/p; s/.*out after \([0-9]*\).*/\1/p; s/.*\(Loop\|no route\).*/-1/p' |
        diff - tests/cases/maze/mixed-settings.out
}

the_classic_board_has_its_published_figures() {
    board $samples/classic.txt | tr -s ' ' | holds 'Mean turns 39.22512231' 'Fewest turns 7' 'Mode 22' \
        'Median 32' 'Ever finishes 100%' '####'
}

# Usage: mean_is MEAN JUMPS FLAGS...
mean_is() {
    printf "$2" | board "${@:3}" | tr -s ' \n' ' ' | holds "Mean turns $1 "
}

each_board_flag_is_heeded() {
    mean_is 6 none --goal 1
    mean_is 1 none --goal 1 --overshoot win
    mean_is 2 none --goal 1 --faces 2 --overshoot bounce
    mean_is 4 none --goal 1 --weights 1,3
    mean_is 2 none --goal 5 --start 3 --faces 1
    mean_is 1 none --goal 5 --faces 1 --extra-roll 1
    mean_is 2 '1 2\n2 3' --goal 3 --faces 1
    mean_is 1 '1 2\n2 3' --goal 3 --faces 1 --chain
    mean_is infinite '2 0' --goal 3 --faces 1
    mean_is infinite '2 0 forced' --goal 3 --faces 1 --optional
    mean_is 3 '2 0' --goal 3 --faces 1 --optional
    echo '2 0 Optional # a snake' | board --goal 3 | holds '2 to 0, 1 of the 1 optional jumps'
    echo none | board --goal 1 --faces 1 --players 3 | holds '100.0000%, 0.0000%, 0.0000%'
}

a_long_game_still_gets_its_report() {
    for square in $(seq 144); do [ $((square % 6)) = 0 ] || echo "$square 0"; done |
        board --goal 144 | tr -s ' ' | holds 'Mean turns 5.686' 'e+18' 'Median unknown'
}

bad_boards_are_placed() {
    refuses '1 5\n7\n' "line 2: the jump's target is missing" board
    refuses '1 5 9\n' "line 1: expected 'optional', 'forced' or a new line" board
    refuses '1 5\n# a comment\n1 7\n' 'line 3: counting from 0, jump 1' board
    refuses '1 500\n' 'line 1: the jump 1 to 500 is past the goal' board
    refuses '100 5\n' 'starts on the goal' board
    refuses '1 5\n5 1\n' 'endless chain' board --chain
    refuses none 'weight 2 is not a number' board --weights 1,x
    refuses none 'weight' board --weights 1,-1
    refuses none 'not both' board --weights 1,1 --faces 2
    refuses none 'stay, win or bounce' board --overshoot lose
    refuses none 'square 101' board --start 101
    refuses none '--goal must be from 0' board --goal 9999999999
}

the_tour_solves_each_game() {
    tour | holds 'ladders: ' 'maze: the top row ...#..E' 'board: 100% done'
}

for test in cases_have_their_answers saving_changes_nothing every_program_has_manners \
    ladders_take_other_sizes bad_ladders_are_placed bad_mazes_are_placed \
    play_shows_each_kind_of_ending play_is_as_long_as_the_answer \
    the_classic_board_has_its_published_figures each_board_flag_is_heeded \
    a_long_game_still_gets_its_report bad_boards_are_placed the_tour_solves_each_game; do
    run $test
done
report
