# The short examples, which take no input.
source "$(dirname "$0")/common.sh"

the_ladders_example_climbs_only_where_it_pays() {
    local board='0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 1 0 5 4 0\n'
    short_ladders | holds "takes $(printf %.4f "$(printf "$board" | ladders --size 6x6)") turns" \
        'Pass the ladder at row 5, column 1' 'Climb the ladder at row 5, column 3'
}

the_maze_example_holds_one_door_open() {
    short_maze | holds 'walking for ever' $'\n......#..\n......?.E\n'
}

the_board_example_gives_its_odds() {
    short_board | holds '15.0329 turns on average, and at least 3' 'within 26 turns' 'wins 52.2%'
}

the_tour_solves_each_game() {
    tour | holds 'ladders: ' 'switch the door when the runner is on cell 2' 'with the top row ......E' 'board: 100% done'
}

run the_ladders_example_climbs_only_where_it_pays
run the_maze_example_holds_one_door_open
run the_board_example_gives_its_odds
run the_tour_solves_each_game
report
