# The `board` program, as people use it.
source "$(dirname "$0")/common.sh"

saving_changes_nothing() {
    same_from_a_spreadsheet board $samples/classic.txt
}

quoted_input_cannot_steer_the_terminal() {
    refuses '1 2\033[2J\n' "not '2?'" board
}

jumps_are_read_as_typed() {
    printf '4 14\n16 6\n' | board --goal 36 > "$scratch/clean"
    for text in '4 -> 14\n16->6' '4:14\n16: 6' '4-14\n16 - 6' '(4, 14),\n[16, 6]' '4 => 14\n16 to 6' \
        '0.4e1 140e-1\n16 6' 'From,To\n4,14\n16,6' 'end;start\n14;4\n6;16' 'L,4,14\nS,16,6' \
        'ladder 4 14\nSnake from 16 to 6' 'from,to,kind\n4,14,Ladder\n16,6,chute' \
        'Ladders:\n--------\n4 14\nSnakes:\n16 6' '# No 1\n4 14 #OK\n# 5 9\n16 6' \
        'My board\nfrom,to\n4,14\n16,6' 'square,destination\n3,3\n4,14\n16,6\n36,36'; do
        printf "$text" | board --goal 36 2>&1 | diff - "$scratch/clean"
    done
}

a_report_first_says_what_was_read() {
    board $samples/classic.txt | sed -n 1,2p | holds 'start 0, goal 100, 9 ladders, 10 snakes' \
        'a fair die of 1 to 6, overshoot: stay, jumps do not chain'
    printf '10 10\n3 7 optional' |
        board --goal 20 --start 1 --weights 1,2 --overshoot win --chain --extra-roll 2 | sed -n 1,2p |
        holds 'start 1, goal 20, 1 ladder, 0 snakes, 1 of them optional' \
            'a weighted die of 1 to 2, overshoot: win, jumps chain, 2 rolls again'
}

what_has_two_readings_is_refused() {
    refuses '10 10\n4 94' 'line 1: 10 goes nowhere, and may tell the size; give --goal' board
    refuses '4 94\n0 38' 'line 2: only landing on a square takes its jump; give --start 38' board
    refuses '4,94,snake' 'line 1: the snake 4 to 94 goes up' board
    refuses 'Ladders\n4 94\n16 6' 'line 3: the ladder 16 to 6 goes down' board
    refuses '4;14\n900;1.000' "line 2: '1.000' may mean 1 or 1000" board --goal 1000
    refuses '#1,4,14\n96,6' "line 1: '#1,4,14' may be data" board
    refuses '4 17\n81 5' 'the goal may not be 100; give --goal' board
    for header in top,bottom 'nach von' from,length,to 'Back to the start' end,start,start,end; do
        refuses "$header\n96,6" 'line 1: this header is not understood' board
    done
    mean_is 3 '0 2' --goal 3 --faces 1 --start 0
}

# Each file is refused, or gives the mean that the index has for it.
no_file_is_misread() {
    local count=0 file goal mean
    while read -r file goal mean; do
        count=$((count + 1))
        if ASAN_OPTIONS=detect_leaks=0 board "tests/cases/misread-boards/$file" --goal "$goal" \
            > "$scratch/report" 2> "$scratch/message"; then
            holds "Mean turns      ${mean:-none}" < "$scratch/report"
        else
            tail -n 1 "$scratch/message" | holds 'error: line '
        fi
    done < <(sed -En 's/.*"file": "([^"]*csv)".*"--goal", "([0-9]+)"\](, "mean": ([0-9.]{8}))?.*/\1 \2 \4/p' \
        tests/cases/misread-boards/index.json)
    [ $count = 12 ]
}

the_classic_board_has_its_published_figures() {
    board $samples/classic.txt | tr -s ' ' | holds 'Mean turns 39.22512231' 'Fewest turns 7' 'Mode 22' \
        'Median 32' 'Ever finishes 100%' '####'
    board $samples/classic.txt --players 4 | sed -n '/^For a table of 4 players/,$p' |
        holds 'mean 75.534638' '90%: 116' 'Rounds          mean 19.266974'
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
    refuses '1,5\n#N/A,14\n' "line 2: '#N/A,14' may be data or a spreadsheet's error" board
    refuses '1;5\n#NV;14\n' "line 2: '#NV;14' may be data" board
    refuses '1,5\n#####,14\n' "line 2: '#####,14' may be data" board
    refuses '#DIV/0!,#DIV/0!\n' "line 1: '#DIV/0!,#DIV/0!' may be data" board
    refuses '1,5\nSnake # 1: 16 to 6\n' "line 2: '#' starts a comment" board
    refuses '1,5\nfour,six\n' 'line 2: expected a jump' board
    refuses 'from,to\n' "line 2: the input ends; expected a jump, or 'none'" board
    refuses '16 -10\n' 'line 1: a square must be from 0' board
    refuses '4.5 14\n' "line 1: a square must be a whole number, not '4.5'" board
    refuses '14 <- 4\n' "line 1: a square must be a whole number, not '<'" board
    refuses 'to 14 from 4\n' "line 1: a square must be a whole number, not 'to'" board
    refuses '1 5 9\n' "line 1: unexpected '9' after the jump's two squares" board
    refuses '1 5\n# a comment\n1 7\n' 'line 3: counting from 0, jump 1' board --goal 9
    refuses '1 500\n' 'line 1: the jump 1 to 500 is past the goal' board
    refuses '100 5\n' 'starts on the goal' board
    refuses '1 5\n5 1\n' 'endless chain' board --chain --goal 9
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

run has_manners board
run saving_changes_nothing
run quoted_input_cannot_steer_the_terminal
run jumps_are_read_as_typed
run a_report_first_says_what_was_read
run what_has_two_readings_is_refused
run the_classic_board_has_its_published_figures
run each_board_flag_is_heeded
run a_long_game_still_gets_its_report
run a_game_that_ends_half_the_time_has_no_median
run bad_boards_are_placed
run no_file_is_misread
report
