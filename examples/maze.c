// How long a keeper who switches lifts can delay a shortest-path runner, and how to stop him.
#include "maze_report.h"

static const char help[] =
    "Usage: maze [FLAGS] [FILE]\n"
    "Finds how long a keeper who switches lifts can delay a shortest-path runner.\n"
    "\n"
    "FILE, or standard input, is a bare level: rows of '.' floor, '#' wall, '?' lift and\n"
    "'E' exit. It is printed with a '!' wherever the runner need never get out.\n"
    "\n"
    "Or it is the text of Codeforces Gym 102821K: the number of cases, then for each a line\n"
    "'ROWS COLUMNS QUERIES', the rows, and a line 'ROW COLUMN' for each query, counted from 1.\n"
    "A query's answer is the most moves that the keeper can force, or -1 for no end.\n"
    "\n"
    "  --start ROW,COLUMN    judge a bare level only from this cell; it may be repeated\n"
    "  --play                show the keeper's play from each start or query\n"
    "  --audit               list the gates that are an exploit by themselves, worst first\n"
    "  --fix                 show which lifts to hold open, so that the runner gets out\n"
    "  --allow-cut-off       let the keeper leave the runner without a route\n"
    "  --join-lifts          lifts that share a side move as one\n"
    "  --gates CHARACTERS    each is a lift too, and lifts written alike move as one\n"
    "  --diagonals MODE      never (default), both-clear, either-clear or always\n"
    "  --straight-cost N     a straight step costs N times its cell's cost (default 1)\n"
    "  --diagonal-cost N     the same for a diagonal step (default: as a straight one)\n"
    "  --cost CHARACTER=N    such cells cost N to enter (default 1); a new character is floor\n"
    "  --closed-cost N       a closed lift is no wall, but costs N more to enter\n"
    "  --any-ties            the runner may take any cheapest step (a bare level's default)\n"
    "  --step-order A,B,C,D  he breaks ties in this order (the judge's: up,down,left,right)\n"
    "  --help                this text\n";

static const struct option flags[] = {{"start", required_argument, NULL, 's'},
                                      {"play", no_argument, NULL, 'p'},
                                      {"audit", no_argument, NULL, 'A'},
                                      {"fix", no_argument, NULL, 'f'},
                                      {"allow-cut-off", no_argument, NULL, 'a'},
                                      {"join-lifts", no_argument, NULL, 'j'},
                                      {"gates", required_argument, NULL, 'g'},
                                      {"diagonals", required_argument, NULL, 'd'},
                                      {"straight-cost", required_argument, NULL, 'S'},
                                      {"diagonal-cost", required_argument, NULL, 'D'},
                                      {"cost", required_argument, NULL, 'c'},
                                      {"closed-cost", required_argument, NULL, 'C'},
                                      {"any-ties", no_argument, NULL, 't'},
                                      {"step-order", required_argument, NULL, 'o'},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

typedef struct {
    gridplay_maze_rules rules;
    gridplay_options options;
    Tile legend[TILES];
    bool play, audit, fix, has_diagonals_flag;
    // Each --start as typed, since it is checked against the level.
    char **starts;
    size_t start_count;
} Request;

// The tile of a character that a flag names. The reports keep '!' and '*' for their marks.
static Tile *flag_tile(Tile *legend, const char *flag, char character, const char *reserved) {
    if (!isgraph((unsigned char)character) || strchr(SEPARATORS "!*", character) ||
        strchr(reserved, character))
        fail(0, "%s cannot take the character '%c'", flag, character);
    return &legend[symbol(character)];
}

static void set_gates(const char *characters, Tile *legend) {
    for (; *characters; characters++) {
        Tile *tile = flag_tile(legend, "--gates", *characters, ".#Ee");
        tile->cell = '?';
        tile->gate = (unsigned char)*characters;
    }
}

static void set_cost(const char *text, Tile *legend) {
    if (!text[0] || text[1] != '=') fail(0, "--cost must look like '~=3', not '%s'", text);
    Tile *tile = flag_tile(legend, "--cost", text[0], "#");
    tile->cost = (uint16_t)to_number(text + 2, 0, "--cost", 1, UINT16_MAX);
    if (!tile->cell) tile->cell = '.';
}

static uint32_t to_diagonals(const char *word) {
    int mode = find_name(word, diagonal_names);
    if (mode < 0)
        fail(0, "--diagonals must be never, both-clear, either-clear or always, not '%s'", word);
    return (uint32_t)mode;
}

static void set_step_order(char *list, uint8_t order[4]) {
    Reader words = {.separators = SEPARATORS, .rest = list};
    for (size_t i = 0; i < 4; i++) {
        const char *word = next_word(&words);
        int direction = word ? find_name(word, direction_names) : -1;
        if (direction < 0 || memchr(order, 1 << direction, i))
            fail(0, "--step-order must have up, down, left and right, once each");
        order[i] = (uint8_t)(1 << direction);
    }
    end_line(&words, "the four directions of --step-order");
}

static void read_flag(int flag, Request *request) {
    gridplay_maze_rules *rules = &request->rules;
    switch (flag) {
        case 's':
            request->starts = grow(request->starts, request->start_count, sizeof *request->starts);
            request->starts[request->start_count++] = optarg;
            break;
        case 'p': request->play = true; break;
        case 'A': request->audit = true; break;
        case 'f': request->fix = true; break;
        case 'a': rules->cut_off = GRIDPLAY_CUT_OFF_ALLOWED; break;
        case 'j': rules->join_lifts = GRIDPLAY_LIFTS_JOINED; break;
        case 'g': set_gates(optarg, request->legend); break;
        case 'd':
            rules->diagonals = to_diagonals(optarg);
            request->has_diagonals_flag = true;
            break;
        case 'S': rules->straight_cost = flag_number("--straight-cost", 1, UINT16_MAX); break;
        case 'D': rules->diagonal_cost = flag_number("--diagonal-cost", 1, UINT16_MAX); break;
        case 'c': set_cost(optarg, request->legend); break;
        case 'C': rules->closed_cost = flag_number("--closed-cost", 0, UINT32_MAX); break;
        case 't': rules->ties = GRIDPLAY_TIES_ANY; break;
        case 'o': set_step_order(optarg, rules->step_order); break;
    }
}

static void solve(Maze *maze) {
    gridplay_error error;
    maze->moves = resize(NULL, maze->rows * maze->cols, sizeof *maze->moves);
    maze->verdict.struct_size = sizeof maze->verdict;
    check(gridplay_maze_check(maze->grid, maze->rows, maze->cols, &maze->rules, maze->starts,
                              maze->start_count, &maze->options, maze->moves, &maze->verdict,
                              &error),
          &error);
}

static void answer_case(Reader *reader, size_t number, const Request *request) {
    Maze maze = {.legend = request->legend, .rules = request->rules, .options = request->options};
    read_case(reader, &maze);
    solve(&maze);
    printf("Case %zu:\n", number);
    for (size_t i = 0; i < maze.start_count; i++) {
        int32_t moves = maze.moves[maze.starts[i]];
        printf("%d\n", moves == GRIDPLAY_FOREVER || moves == GRIDPLAY_NO_ROUTE ? -1 : (int)moves);
        if (request->play) show_play(&maze, maze.starts[i]);
    }
    if (request->audit) show_audit(&maze);
    if (request->fix) show_fix(&maze);
    free_maze(&maze);
}

static void answer_cases(Reader *reader, const Request *request) {
    if (request->start_count) fail(0, "--start is for a bare level; the judge's text has queries");
    size_t cases = next_number(reader, "the number of cases", 0, INT32_MAX);
    end_line(reader, "the number of cases, which has a line to itself");
    for (size_t number = 1; number <= cases; number++) answer_case(reader, number, request);
    if (next_line(reader)) fail(reader->line, "more text follows the last case, number %zu", cases);
}

static void answer_level(Reader *reader, const Request *request) {
    Maze maze = {.legend = request->legend, .rules = request->rules, .options = request->options};
    // A real game's pathfinder keeps to no order, and "Safe" must hold for it.
    if (!maze.rules.step_order[0]) maze.rules.ties = GRIDPLAY_TIES_ANY;
    read_level(reader, &maze);
    for (size_t i = 0; i < request->start_count; i++)
        read_start(&(Reader){.separators = SEPARATORS, .rest = request->starts[i]}, "start", &maze);
    solve(&maze);
    print_what_was_read(&maze);
    print_endless_cells(&maze);
    print_verdict(&maze);
    for (size_t i = 0; i < maze.start_count; i++) {
        print_start(&maze, maze.starts[i]);
        if (request->play) show_play(&maze, maze.starts[i]);
    }
    if (request->play && !maze.start_count) show_worst_play(&maze);
    if (request->audit) show_audit(&maze);
    if (request->fix) show_fix(&maze);
    if (request->fix && maze.verdict.is_exploitable) print_cures();
    free_maze(&maze);
}

int main(int argc, char **argv) {
    Progress progress;
    Request request = {.rules.struct_size = sizeof request.rules,
                       .options = progress_options(&progress)};
    for (const char *cell = ".#?E"; *cell; cell++) request.legend[symbol(*cell)].cell = *cell;
    for (int flag; (flag = next_flag(argc, argv, flags, help));) read_flag(flag, &request);
    if (request.rules.diagonal_cost && !request.has_diagonals_flag)
        fail(0, "--diagonal-cost needs --diagonals, to say when a diagonal step is allowed");
    if (request.rules.ties == GRIDPLAY_TIES_ANY && request.rules.step_order[0])
        fail(0, "give --any-ties or --step-order, not both");

    Reader reader = open_reader(argv[optind], SEPARATORS, false);
    expect_line(&reader, "a level, or the number of cases");
    char first = peek(&reader);
    bool counts_cases = strchr("+-0123456789", first) && !request.legend[symbol(first)].cell;
    (counts_cases ? answer_cases : answer_level)(&reader, &request);
    close_reader(&reader);
    free(request.starts);
    return finish();
}
