# The `maze` program, as people use it.
source "$(dirname "$0")/common.sh"
source tests/checker.sh

cases_have_their_answers() {
    for input in tests/cases/maze/*.in; do
        maze < "$input" | diff - "${input%.in}.out"
        maze --allow-cut-off "$input" | diff - "${input%.in}.cut-off.out"
    done
}

saving_changes_nothing() {
    same_however_saved maze tests/cases/maze/basic.in 's/ /,/g' 's/E/e/'
    same_however_saved maze $samples/wide-doors.txt 's/./& /g' 's/./&,/g' 's/.*/"&"/' 's/E/e/'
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
    maze --play $samples/door.txt | holds $'Case 1:\n-1\n  Start at (1,1)' \
        $'Then, for ever:\n    the runner steps to (1,2) (1,3)\n    close the gate at (1,4)'
    printf '1 \n 1 5 3 \n .?E#. \n 1 1 \n 1 5 \n 1 3' > "$scratch/corridor"
    maze --play "$scratch/corridor" | holds 'out after 2 moves' 'no route' 'out after 0 moves'
    maze --play --allow-cut-off "$scratch/corridor" | holds $'close the gate at (1,2)\n  The runner stays sealed'
}

play_is_as_long_as_the_answer() {
    maze --play tests/cases/maze/mixed-settings.in |
        sed -n 's/^Case.*/&/p; s/.*out after \([0-9]*\).*/\1/p; s/.*\(Then, for ever\|no route\).*/-1/p' |
        diff - tests/cases/maze/mixed-settings.out
}

a_bare_level_goes_from_exploit_to_fix() {
    local level=$samples/wide-doors.txt
    maze $level | holds 'Level: 8 x 15, with 4 lifts and 1 exit' 'move apart' 'from 43 cells'
    maze --join-lifts --start 3,2 --start '(3, 7)' --play --fix $level |
        holds 'move as one' '#!!!!?....?.E.#' 'Exploit: from 19 cells' 'From (3,2): for ever' \
            'Then, for ever:' 'close the gate at' 'From (3,7): at most 7 moves' 'out after 7 moves' \
            $'Fix: hold open (3,6) (4,6)\n' 'Or keep the gates'
    maze --join-lifts --fix $level | tail -n 10 | head -n 8 | maze --join-lifts --fix | holds Safe 'Fix: none'
    maze --join-lifts --start 3,7 --fix $level | holds 'Fix: none'
    maze --play $level | holds 'Then, for ever:'
    echo '..?E' | maze --play | holds 'Start at (1,1)' 'the runner steps to (1,2) (1,3) (1,4)'
    # This play has more events than the level has cells.
    echo 'E??..??E' | maze --play --start 1,4 --straight-cost 2 --closed-cost 1 |
        holds $'steps to (1,4)\n    open the gate at'
    echo '.?E' | maze --play --allow-cut-off | holds 'close the gate at (1,2)' 'sealed in'
}

# Runs maze with the flags of `gridplay level`.
maze_as_the_command() {
    local words=() word previous=
    for word; do
        case $previous,$word in
            --spawn,*) words+=("$((${word#*,} + 1)),$((${word%,*} + 1))") ;;
            *,--spawn) words+=(--start) ;;
            *,--gate) words+=(--gates) ;;
            *,--join-doors) words+=(--join-lifts) ;;
            *,--separate-doors) ;;
            *) words+=("$word") ;;
        esac
        previous=$word
    done
    maze "${words[@]}"
}

the_verdicts_are_the_tables() {
    local flags='spawn|gate|(join|separate)-doors|step-order|allow-cut-off|diagonals|(.*-)?cost'
    unsafe_status=0 gives_the_tables_verdicts "$flags" maze_as_the_command
}

a_verdict_says_what_it_leaves_out() {
    echo '.?#E' | maze --start 1,1 | holds 'from (1,1) no exit' 'to an exit: 2' 'From (1,1): no route'
    echo '.E#?' | maze | holds 'no lift has a route'
    echo 'E?....E.' | maze --start 1,8 | holds 'from these starts' 'Elsewhere: from 2 cells (!)'
}

an_exploit_has_cues_or_needs_luck() {
    echo 'E?.....E' | maze --play | holds $'However he breaks ties:\n    close the gate when he is on (1,3)\n'
    printf '..?\n.#.\n..E\n' | maze --play | holds 'may need luck'
    [ "$(maze --play $samples/door.txt | grep -c ties)" = 0 ]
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
    from_is 'at most 2' 'E~...E' 1,3 --cost '~=2' --step-order left,right,up,down
    from_is 'at most 3' 'E~...E' 1,3 --cost '~=2' --step-order right,left,up,down
    from_is 'at most 3' 'E3...E' 1,3 --cost 3=3
    from_is 'for ever' 'EA..BE' 1,3 --gates AB
    from_is 'at most 2' 'EA..AE' 1,3 --gates AB
    from_is 'for ever' 'E??...E' 1,3 --allow-cut-off
    from_is 'at most 2' 'E??...E' 1,3 --allow-cut-off --join-lifts
    from_is 'at most 2' 'E?.' 1,3 --allow-cut-off --closed-cost 1
    echo 'EA~' | maze --gates A --cost '~=2' --straight-cost 3 --diagonal-cost 4 --closed-cost 5 \
        --diagonals never |
        holds 'gates' 'cells with costs' 'straight step costs 3' 'diagonal step costs 4' 'costs 5 more'
}

only_a_bare_level_takes_any_ties_unasked() {
    local level='..?\n.#.\n..E\n'
    printf "$level" | maze | holds 'any ties' Exploit
    printf "$level" | maze --any-ties | holds 'any ties' Exploit
    printf "$level" | maze --step-order up,down,left,right | holds 'ties in order' Safe
    printf "1\n3 3 1\n${level}1 1" | maze | holds $'Case 1:\n4'
    printf "1\n3 3 1\n${level}1 1" | maze --any-ties | holds $'Case 1:\n-1'
}

an_audit_lists_gates_worst_first() {
    local level='E?.....E#E?.......E'
    echo "$level" | maze --audit --start 1,3 --start 1,12 | tail -n 3 | diff - <(
        echo 'Audit: 2 gates are exploits by themselves, worst first:'
        echo '  the gate at (1,11) forces a detour of 5; start at (1,12)'
        echo '  the gate at (1,2) forces a detour of 3; start at (1,3)'
    )
    echo "$level" | maze --audit --start 1,7 | holds 'Audit: no gate'
    echo '.?E' | maze --audit --allow-cut-off | holds '(1,2) can seal the runner in; start at (1,1)'
    maze --audit $samples/door.txt | holds $'-1\nAudit: 1 gate' '(1,4) forces a detour of 8'
}

bad_levels_and_rules_are_placed() {
    refuses 'E..\n..\n' 'line 2: expected 3 cells but found 2' maze
    refuses 'E,?,,.\n.,,#,.\n' 'line 1: a cell is blank' maze
    refuses 'E\t?\t\t.\n.\t\t#\t.\n' 'line 1: a cell is blank' maze
    refuses ',?,E\n.,#,\n' 'line 2: a cell is blank' maze
    printf ',E,\t?,,\n,.,\t.,,\n' | maze | holds 'Level: 2 x 2'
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
    refuses 'E.' 'not both' maze --any-ties --step-order up,down,left,right
    refuses 'E.' '--diagonal-cost needs --diagonals' maze --diagonal-cost 2
}

run has_manners maze
run cases_have_their_answers
run saving_changes_nothing
run bad_mazes_are_placed
run play_shows_each_kind_of_ending
run play_is_as_long_as_the_answer
run a_bare_level_goes_from_exploit_to_fix
run the_verdicts_are_the_tables
run a_verdict_says_what_it_leaves_out
run an_exploit_has_cues_or_needs_luck
run the_judges_text_takes_the_new_flags
run each_maze_flag_is_heeded
run only_a_bare_level_takes_any_ties_unasked
run an_audit_lists_gates_worst_first
run bad_levels_and_rules_are_placed
report
