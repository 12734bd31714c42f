# The example programs, as people use them. The argument is the folder that holds them.
PATH=$(realpath "$1"):$PATH
source "$(dirname "$0")/check.sh"
samples=examples/samples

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
    spreadsheet+=('s/[0-9]\+/&.0/g' 's/[0-9]\+/&.000000000000000000e+00/g')
    same_however_saved ladders tests/cases/ladders/sample3.in "${spreadsheet[@]}" \
        '1i# heights' 's/$/ # a row/' '1ic0,c1,c2,c3,c4,c5,c6,c7,c8,c9' 's/.*/[&],/'
    same_however_saved board $samples/classic.txt "${spreadsheet[@]}"
    same_however_saved maze tests/cases/maze/basic.in 's/ /,/g' 's/E/e/'
    same_however_saved maze $samples/wide-doors.txt 's/./& /g' 's/./&,/g' 's/.*/"&"/' 's/E/e/'
}

jumps_are_read_as_typed() {
    printf '4 14\n16 6\n' | board > "$scratch/clean"
    for text in '4 -> 14\n16->6' '4:14\n16: 6' '4-14\n16 - 6' '(4, 14),\n[16, 6]' '4 => 14\n16 to 6' \
        '0.4e1 140e-1\n16 6' 'From,To\n4,14\n16,6' 'end;start\n14;4\n6;16' 'L,4,14\nS,16,6' \
        'ladder 4 14\nSnake from 16 to 6' 'from,to,kind\n4,14,Ladder\n16,6,chute' \
        'Ladders:\n--------\n4 14\nSnakes:\n16 6' '#No 1\n4 14 #OK\n#5 9\n16 6'; do
        printf "$text" | board 2>&1 | diff - "$scratch/clean"
    done
}

a_report_first_says_what_was_read() {
    board $samples/classic.txt | sed -n 1,2p | holds 'start 0, goal 100, 9 ladders, 10 snakes' \
        'a fair die of 1 to 6, overshoot: stay, jumps do not chain'
    printf '10 10 optional\n3 7' |
        board --goal 20 --start 1 --weights 1,2 --overshoot win --chain --extra-roll 2 | sed -n 1,2p |
        holds 'start 1, goal 20, 1 ladder, 0 snakes, 1 going nowhere, 1 of them optional' \
            'a weighted die of 1 to 2, overshoot: win, jumps chain, 2 rolls again'
}

# Usage: warns JUMPS WORDS FLAGS...
warns() {
    printf "$1" | board "${@:3}" 2>&1 > "$scratch/report" | holds "warning: $2"
    holds 'Mean turns' < "$scratch/report"
}

likely_slips_get_a_warning() {
    warns '10 10\n4 14' "line 1: the jump 10 to 10 goes nowhere; if that is the board's size"
    warns '4 14\n0 38' 'line 2: the jump from the start, square 0,'
    warns '1 38' 'line 1: the jump from the start, square 1,' --start 1
    warns '4,14,snake' 'line 1: the snake 4 to 14 goes up'
    warns 'Ladders\n4 14\n16 6' 'line 3: the ladder 16 to 6 goes down'
    warns 'top,bottom\n16,6' 'line 1: skipped as a heading'
}

every_program_has_manners() {
    for program in ladders maze board; do
        $program --help | holds "Usage: $program"
        refuses '' 'line 1: the input is empty' $program
        refuses 'Game 7\n' "line 1: " $program
        refuses '\xFF\xFE1\0' UTF-16 $program
        refuses '' 'cannot open missing' $program missing
        refuses '' 'cannot read' $program tests
        refuses '' 'see --help' $program --unknown
        refuses '' 'at most one file' $program one two
    done
    refuses '1 2\033[2J\n' "not '2?'" board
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
    refuses '0 0\n0 0x1\n' "line 2: a height must be a whole number, not '0x1'" "${small[@]}"
    refuses '0 0\nnan nan\n' "line 2: a height must be a whole number, not 'nan'" "${small[@]}"
    refuses '0 0\n#REF!,0\n0 0\n' "line 2: '#REF!' is a spreadsheet's error" "${small[@]}"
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

the_judges_play_keeps_its_form() {
    maze --play $samples/door.txt | diff - tests/cases/maze/door.play
}

a_bare_level_goes_from_exploit_to_fix() {
    local level=$samples/wide-doors.txt
    maze $level | holds 'Level: 8 x 15, with 4 lifts and 1 exit' 'move apart' 'from 43 cells'
    maze --join-lifts --start 3,2 --start '(3, 7)' --play --fix $level |
        holds 'move as one' '#!!!!?....?.E.#' 'Exploit: from 19 cells' 'From (3,2): for ever' \
            'Then, for ever:' 'close the gate at' 'From (3,7): at most 7 moves' 'out after 7 moves' \
            $'Fix: hold open (3,6) (4,6)\n'
    maze --join-lifts --fix $level | tail -n 8 | maze --join-lifts --fix | holds Safe 'Fix: none'
    maze --join-lifts --start 3,7 --fix $level | holds 'Fix: none'
    maze --play $level | holds 'Start at (2,2)'
    echo '..?E' | maze --play | holds 'Start at (1,1)' 'the runner steps to (1,2) (1,3) (1,4)'
    # This play has more events than the level has cells.
    echo 'E?...?E' | maze --play | tail -n 2 | holds 'steps to (1,4) (1,3)' 'open the gate at (1,6)'
    echo '.?E' | maze --play --allow-cut-off | holds 'close the gate at (1,2)' 'sealed in'
}

a_level_with_no_route_is_not_called_safe() {
    echo '.?#E' | maze --start 1,1 > "$scratch/report"
    holds 'No route: from 2 cells' 'From (1,1): no route' < "$scratch/report"
    [ "$(grep -c Safe "$scratch/report")" = 0 ]
}

the_judges_text_takes_the_new_flags() {
    maze --fix $samples/door.txt | holds $'Case 1:\n-1\nFix: hold open (1,4)\n......E'
    maze --join-lifts --play $samples/door.txt | holds 'open the gate at (1,4)'
}

# Usage: from_is ANSWER LEVEL START FLAGS...
from_is() {
    printf "$2" | maze --start "$3" "${@:4}" | holds "From ($3): $1"
}

each_maze_flag_is_heeded() {
    from_is 'at most 2' 'E#\n..' 2,2 --diagonals both-clear
    from_is 'at most 1' 'E#\n..' 2,2 --diagonals Either-Clear
    from_is 'no route' 'E#\n#.' 2,2 --diagonals either-clear
    from_is 'at most 1' 'E#\n#.' 2,2 --diagonals always
    from_is 'at most 2' 'E.\n..' 2,2 --diagonals always --diagonal-cost 3
    from_is 'at most 1' 'E.\n..' 2,2 --diagonals always --diagonal-cost 3 --straight-cost 2
    from_is 'at most 2' 'E~...E' 1,3 --cost '~=2'
    from_is 'at most 3' 'E~...E' 1,3 --cost '~=2' --step-order right,left,up,down
    from_is 'at most 3' 'E3...E' 1,3 --cost 3=3
    from_is 'for ever' 'EA..BE' 1,3 --gates AB
    from_is 'at most 2' 'EA..AE' 1,3 --gates AB
    from_is 'for ever' 'E??...E' 1,3 --allow-cut-off
    from_is 'at most 2' 'E??...E' 1,3 --allow-cut-off --join-lifts
    from_is 'at most 2' 'E?.' 1,3 --allow-cut-off --closed-cost 1
    echo 'EA~' | maze --gates A --cost '~=2' --straight-cost 3 --diagonal-cost 4 --closed-cost 5 2>&1 |
        holds 'gates' 'cells with costs' 'straight step costs 3' 'diagonal step costs 4' \
            'costs 5 more' 'warning: --diagonal-cost does nothing'
}

bad_levels_and_rules_are_placed() {
    refuses 'E..\n..\n' 'line 2: expected 3 cells but found 2' maze
    refuses '..E .#.\n' 'line 1: only some cells have a gap' maze
    refuses '\n..\n' 'line 2: the maze that starts here has no exit' maze
    refuses 'E~' "line 1: column 2: '~' is none of . # ? E; see --cost" maze
    refuses 'E#' 'the start 1 2 is on a wall' maze --start 1,2
    refuses 'E.' "the start's row must be from 1 to 1" maze --start 0,1
    refuses 'E.' "the start's column is missing" maze --start 1
    refuses '0' '--start is for a bare level' maze --start 1,1
    refuses 'E.' '--diagonals must be never' maze --diagonals yes
    refuses 'E.' '--cost must be from 1 to 65535' maze --cost '~=0'
    refuses 'E.' '--cost must look like' maze --cost water=3
    refuses 'E.' "--cost cannot take the character '#'" maze --cost '#=3'
    refuses 'E.' "--gates cannot take the character 'e'" maze --gates abcde
    refuses 'E.' '--straight-cost must be from 1 to 65535' maze --straight-cost 65536
    refuses 'E.' "--diagonal-cost must be a whole number, not '1.4'" maze --diagonal-cost 1.4
    refuses 'E.' 'once each' maze --step-order up,up,left,right
    refuses 'E.' 'once each' maze --step-order up,down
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
    mean_is 3 none --goal 1 --weights '1/3, 2/3'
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
        board --goal 144 | tr -s ' ' | holds 'Mean turns 5.686' 'e+18' 'Median 3.94'
}

a_game_that_ends_half_the_time_has_no_median() {
    echo none | board --goal 3 --weights 0,1,1,1 | tr -s ' ' | holds 'Median infinite'
}

bad_boards_are_placed() {
    refuses '1 5\n7\n' "line 2: a jump needs two squares" board
    refuses '1,5\n#N/A,14\n' "line 2: '#N/A' is a spreadsheet's error" board
    refuses '1;5\n#NV;14\n' "line 2: '#NV' is a spreadsheet's error" board
    refuses '1,5\n#####,14\n' "line 2: '#####' is a spreadsheet's error" board
    refuses '#DIV/0!,#DIV/0!\n' "line 1: '#DIV/0!' is a spreadsheet's error" board
    refuses '1,5\nSnake #1: 16 to 6\n' "line 2: '#' starts a comment" board
    refuses '1,5\nfour,six\n' 'line 2: expected a jump' board
    refuses 'from,to\n' "line 2: the input ends; expected a jump, or 'none'" board
    refuses '16 -10\n' 'line 1: a square must be from 0' board
    refuses '4.5 14\n' "line 1: a square must be a whole number, not '4.5'" board
    refuses '14 <- 4\n' "line 1: a square must be a whole number, not '<'" board
    refuses 'to 14 from 4\n' "line 1: a square must be a whole number, not 'to'" board
    refuses '1 5 9\n' "line 1: unexpected '9' after the jump's two squares" board
    refuses '1 5\n# a comment\n1 7\n' 'line 3: counting from 0, jump 1' board
    refuses '1 500\n' 'line 1: the jump 1 to 500 is past the goal' board
    refuses '100 5\n' 'starts on the goal' board
    refuses '1 5\n5 1\n' 'endless chain' board --chain
    refuses none 'weight 2 is not a number' board --weights 1,x
    refuses none 'weight 1 is not a number' board --weights 1/,1
    refuses none 'weight' board --weights 1/0,1
    refuses none '--extra-roll is given twice' board --extra-roll 1 --extra-roll 6
    refuses none 'weight' board --weights 1,-1
    refuses none 'not both' board --weights 1,1 --faces 2
    refuses none 'stay, win or bounce' board --overshoot lose
    refuses none 'square 101' board --start 101
    refuses none '--goal must be from 0' board --goal 9999999999
}

the_tour_solves_each_game() {
    tour | holds 'ladders: ' 'maze: the top row ...#..E' 'with the top row ......E' 'board: 100% done'
}

for test in cases_have_their_answers saving_changes_nothing every_program_has_manners \
    jumps_are_read_as_typed a_report_first_says_what_was_read likely_slips_get_a_warning \
    ladders_take_other_sizes bad_ladders_are_placed bad_mazes_are_placed \
    play_shows_each_kind_of_ending play_is_as_long_as_the_answer the_judges_play_keeps_its_form \
    a_bare_level_goes_from_exploit_to_fix a_level_with_no_route_is_not_called_safe \
    the_judges_text_takes_the_new_flags each_maze_flag_is_heeded bad_levels_and_rules_are_placed \
    the_classic_board_has_its_published_figures each_board_flag_is_heeded \
    a_long_game_still_gets_its_report a_game_that_ends_half_the_time_has_no_median \
    bad_boards_are_placed the_tour_solves_each_game; do
    run $test
done
report
