// A report on any game of snakes and ladders.
#include "board_reader.h"
#include "board_report.h"

static const char help[] =
    "Usage: board [FLAGS] [FILE]\n"
    "Prints how long a game of snakes and ladders takes under the best play.\n"
    "\n"
    "FILE, or standard input, has a line 'SOURCE TARGET' for each snake or ladder, followed\n"
    "by 'optional' if the player may decline it. A board with no jumps is the word 'none'.\n"
    "'4,14', '4 -> 14', '4:14', '4-14' and 'ladder 4 to 14' will do too. A header row may\n"
    "come first, and '# ' starts a comment.\n"
    "\n"
    "  --goal N           the squares are 0 to N (default 100, if a jump is past 81)\n"
    "  --start N          the square to start on (default 0)\n"
    "  --faces N          a fair die that shows 1 to N (default 6)\n"
    "  --weights A,B,...  a weight, as 2 or 1/6, for each face; two dice are\n"
    "                     0,1,2,3,4,5,6,5,4,3,2,1\n"
    "  --overshoot RULE   for a roll past the goal: stay (default), win or bounce\n"
    "  --chain            a jump that ends on another jump's source goes on\n"
    "  --extra-roll FACE  this face gives another roll in the same turn\n"
    "  --optional         jumps are optional unless followed by 'forced'\n"
    "  --players N        how many race each other (default 2)\n"
    "  --help             this text\n";

static const struct option flags[] = {{"goal", required_argument, NULL, 'g'},
                                      {"start", required_argument, NULL, 's'},
                                      {"faces", required_argument, NULL, 'f'},
                                      {"weights", required_argument, NULL, 'w'},
                                      {"overshoot", required_argument, NULL, 'v'},
                                      {"chain", no_argument, NULL, 'c'},
                                      {"extra-roll", required_argument, NULL, 'x'},
                                      {"optional", no_argument, NULL, 'o'},
                                      {"players", required_argument, NULL, 'p'},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

static uint32_t to_overshoot(const char *word) {
    int rule = find_name(word, overshoot_names);
    if (rule < 0) fail(0, "--overshoot must be stay, win or bounce, not '%s'", word);
    return (uint32_t)rule;
}

static void set_extra_roll(gridplay_board *board) {
    uint32_t face = flag_number("--extra-roll", 0, GRIDPLAY_MAX_FACES);
    if (board->extra_roll_face && board->extra_roll_face != face)
        fail(0, "--extra-roll is given twice, but only one face can give another roll");
    board->extra_roll_face = face;
}

static double *to_weights(const char *list, size_t *count) {
    double *weights = NULL;
    for (*count = 0;;) {
        char *end;
        double weight = strtod(list, &end);
        if (end != list && *end == '/') {
            list = end + 1;
            weight /= strtod(list, &end);
        }
        weights = grow(weights, *count, sizeof *weights);
        weights[(*count)++] = weight;
        if (end == list || (*end && *end != ','))
            fail(0, "--weights: weight %zu is not a number; write them as 1,0.5,1/3", *count);
        if (!*end) return weights;
        list = end + 1;
    }
}

int main(int argc, char **argv) {
    gridplay_board board = {.struct_size = sizeof board, .goal = USUAL_GOAL};
    JumpList list = {.usual_kind = GRIDPLAY_JUMP_FORCED};
    uint32_t start = 0, players = 2;
    const char *weight_list = NULL;
    for (int flag; (flag = next_flag(argc, argv, flags, help));) {
        list.goal_is_given |= flag == 'g';
        list.start_is_given |= flag == 's';
        switch (flag) {
            case 'g': board.goal = flag_number("--goal", 0, GRIDPLAY_MAX_CELLS - 1); break;
            case 's': start = flag_number("--start", 0, GRIDPLAY_MAX_CELLS - 1); break;
            case 'f': board.faces = flag_number("--faces", 1, GRIDPLAY_MAX_FACES); break;
            case 'w': weight_list = optarg; break;
            case 'v': board.overshoot = to_overshoot(optarg); break;
            case 'c': board.chain = GRIDPLAY_CHAIN_ON; break;
            case 'x': set_extra_roll(&board); break;
            case 'o': list.usual_kind = GRIDPLAY_JUMP_OPTIONAL; break;
            case 'p': players = flag_number("--players", 1, MAX_PLAYERS); break;
        }
    }
    if (weight_list && board.faces) fail(0, "give --faces or --weights, not both");
    double *weights = weight_list ? to_weights(weight_list, &board.faces) : NULL;
    board.face_weights = weights;
    list.goal = board.goal;
    read_jumps(argv[optind], &list);
    board.jumps = list.jumps;
    board.jump_count = list.count;

    Progress progress;
    Question question = {&board, start, progress_options(&progress)};
    gridplay_summary summary = {.struct_size = sizeof summary};
    gridplay_error error;
    gridplay_status status =
        gridplay_board_summary(&board, start, &question.options, &summary, &error);
    if (status != GRIDPLAY_OK && strcmp(gridplay_error_array(&error), "jumps") == 0)
        fail(list.lines[error.index], "counting from 0, %s", error.message);
    check(status, &error);
    print_report(&question, &summary, players);
    free(list.jumps);
    free(list.lines);
    free(weights);
    return finish();
}
