// A report on any game of snakes and ladders.
#include "board_report.h"
#include "reader.h"

#include <strings.h>

static const char help[] =
    "Usage: board [FLAGS] [FILE]\n"
    "Prints how long a game of snakes and ladders takes under the best play.\n"
    "\n"
    "FILE, or standard input, has a line 'SOURCE TARGET' for each snake or ladder, followed\n"
    "by 'optional' if the player may decline it. A board with no jumps is the word 'none'.\n"
    "Spaces, commas or semicolons separate words, and '#' starts a comment.\n"
    "\n"
    "  --goal N           the squares are 0 to N (default 100)\n"
    "  --start N          the square to start on (default 0)\n"
    "  --faces N          a fair die that shows 1 to N (default 6)\n"
    "  --weights A,B,...  a weight for each face; two dice are 0,1,2,3,4,5,6,5,4,3,2,1\n"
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

static uint32_t flag_number(const char *name, size_t least, size_t most) {
    return (uint32_t)to_number(optarg, 0, name, least, most);
}

static uint32_t to_overshoot(const char *word) {
    if (strcmp(word, "stay") == 0) return GRIDPLAY_OVERSHOOT_STAY;
    if (strcmp(word, "win") == 0) return GRIDPLAY_OVERSHOOT_WIN;
    if (strcmp(word, "bounce") == 0) return GRIDPLAY_OVERSHOOT_BOUNCE;
    fail(0, "--overshoot must be stay, win or bounce, not '%s'", word);
}

static double *to_weights(const char *list, size_t *count) {
    double *weights = NULL;
    for (*count = 0;;) {
        char *end;
        weights = grow(weights, *count, sizeof *weights);
        weights[(*count)++] = strtod(list, &end);
        if (end == list || (*end && *end != ','))
            fail(0, "--weights: weight %zu is not a number; write them as 1,2,0.5", *count);
        if (!*end) return weights;
        list = end + 1;
    }
}

static gridplay_jump read_jump(Reader *reader, const char *source, uint32_t kind) {
    gridplay_jump jump = {.kind = kind};
    jump.source = (uint32_t)to_number(source, reader->line, "a jump's source", 0, UINT32_MAX);
    jump.target = (uint32_t)next_number(reader, "the jump's target", 0, UINT32_MAX);
    const char *word = next_word(reader);
    if (!word) return jump;
    if (strcasecmp(word, "optional") == 0)
        jump.kind = GRIDPLAY_JUMP_OPTIONAL;
    else if (strcasecmp(word, "forced") == 0)
        jump.kind = GRIDPLAY_JUMP_FORCED;
    else
        fail(reader->line, "expected 'optional', 'forced' or a new line, not '%.40s'", word);
    end_line(reader, "the jump");
    return jump;
}

// Fills in the board's jumps, and returns them for freeing.
static gridplay_jump *read_jumps(const char *path, uint32_t kind, gridplay_board *board,
                                 size_t **lines) {
    Reader reader = open_reader(path, SPREADSHEET, '#');
    gridplay_jump *jumps = NULL;
    expect_line(&reader, "a jump, or 'none'");
    do {
        const char *word = next_word(&reader);
        if (strcasecmp(word, "none") == 0) {
            end_line(&reader, "'none'");
            continue;
        }
        size_t index = board->jump_count++;
        gridplay_jump jump = read_jump(&reader, word, kind);
        if (jump.source > board->goal || jump.target > board->goal)
            fail(reader.line, "the jump %u to %u is past the goal at %u; see --goal", jump.source,
                 jump.target, board->goal);
        jumps = grow(jumps, index, sizeof *jumps);
        *lines = grow(*lines, index, sizeof **lines);
        jumps[index] = jump;
        (*lines)[index] = reader.line;
    } while (next_line(&reader));
    close_reader(&reader);
    board->jumps = jumps;
    return jumps;
}

int main(int argc, char **argv) {
    gridplay_board board = {.struct_size = sizeof board, .goal = 100};
    uint32_t start = 0, players = 2, kind = GRIDPLAY_JUMP_FORCED;
    const char *weight_list = NULL;
    for (int flag; (flag = next_flag(argc, argv, flags, help));) {
        switch (flag) {
            case 'g': board.goal = flag_number("--goal", 0, GRIDPLAY_MAX_CELLS - 1); break;
            case 's': start = flag_number("--start", 0, GRIDPLAY_MAX_CELLS - 1); break;
            case 'f': board.faces = flag_number("--faces", 1, GRIDPLAY_MAX_FACES); break;
            case 'w': weight_list = optarg; break;
            case 'v': board.overshoot = to_overshoot(optarg); break;
            case 'c': board.chain = GRIDPLAY_CHAIN_ON; break;
            case 'x':
                board.extra_roll_face = flag_number("--extra-roll", 0, GRIDPLAY_MAX_FACES);
                break;
            case 'o': kind = GRIDPLAY_JUMP_OPTIONAL; break;
            case 'p': players = flag_number("--players", 1, MAX_PLAYERS); break;
        }
    }
    if (weight_list && board.faces) fail(0, "give --faces or --weights, not both");
    double *weights = weight_list ? to_weights(weight_list, &board.faces) : NULL;
    board.face_weights = weights;
    size_t *lines = NULL;
    gridplay_jump *jumps = read_jumps(argv[optind], kind, &board, &lines);

    Progress progress;
    Question question = {&board, start, progress_options(&progress)};
    gridplay_summary summary = {.struct_size = sizeof summary};
    gridplay_error error;
    gridplay_status status =
        gridplay_board_summary(&board, start, &question.options, &summary, &error);
    if (status != GRIDPLAY_OK && strcmp(gridplay_error_array(&error), "jumps") == 0)
        fail(lines[error.index], "counting from 0, %s", error.message);
    check(status, &error);
    print_report(&question, &summary, players);
    free(jumps);
    free(lines);
    free(weights);
    return finish();
}
