# The short examples, which take no input.
source "$(dirname "$0")/common.sh"

the_tour_solves_each_game() {
    tour | holds 'ladders: ' 'maze: the top row ...#..E' 'with the top row ......E' 'board: 100% done'
}

run the_tour_solves_each_game
report
