// Asks the library each question about a board, and prints the answers.
#ifndef BOARD_REPORT_H
#define BOARD_REPORT_H

#include "program.h"

enum {
    MAX_PLAYERS = 1000,
    BARS = 20,
    BAR_WIDTH = 50,
    MOST_TURNS_DRAWN = 1000000,
    MOST_LISTED = 10
};

// In the order of the GRIDPLAY_OVERSHOOT_ values.
static const char *const overshoot_names[] = {"stay", "win", "bounce", NULL};

typedef struct {
    const gridplay_board *board;
    uint32_t start;
    gridplay_options options;
} Question;

// Starts a line of the report, and returns whether there is an answer to finish it with.
static bool answered(const char *label, gridplay_status status, const gridplay_error *error) {
    bool too_hard = status == GRIDPLAY_LIMIT_EXCEEDED || status == GRIDPLAY_INACCURATE;
    if (!too_hard) check(status, error);
    printf("%-16s", label);
    if (too_hard) printf("unknown: %s\n", error->message);
    return !too_hard;
}

static void print_turns(const char *before, double turns, const char *after) {
    if (turns == INFINITY)
        printf("%sinfinite%s", before, after);
    else
        printf("%s%.10g%s", before, turns, after);
}

static size_t faces_of(const gridplay_board *board) {
    return board->faces ? board->faces : GRIDPLAY_DEFAULT_FACES;
}

static size_t count_optional(const gridplay_board *board) {
    size_t optional = 0;
    for (size_t i = 0; i < board->jump_count; i++)
        optional += board->jumps[i].kind == GRIDPLAY_JUMP_OPTIONAL;
    return optional;
}

static void print_board(const gridplay_board *board, uint32_t start) {
    size_t ladders = 0;
    for (size_t i = 0; i < board->jump_count; i++)
        ladders += board->jumps[i].target > board->jumps[i].source;
    size_t snakes = board->jump_count - ladders;
    printf("Board           start %u, goal %u, %zu ladder%s, %zu snake%s", start, board->goal,
           ladders, plural(ladders), snakes, plural(snakes));
    if (count_optional(board)) printf(", %zu of them optional", count_optional(board));
    putchar('\n');
}

static void print_rules(const gridplay_board *board) {
    printf("Rules           a %s die of 1 to %zu, overshoot: %s, %s",
           board->face_weights ? "weighted" : "fair", faces_of(board),
           overshoot_names[board->overshoot], board->chain ? "jumps chain" : "jumps do not chain");
    if (board->extra_roll_face) printf(", %u rolls again", board->extra_roll_face);
    putchar('\n');
}

static void print_choices(const Question *q) {
    const gridplay_board *board = q->board;
    size_t optional = count_optional(board), declined = 0;
    if (!optional) return;
    double *turns = resize(NULL, board->goal + 1, sizeof *turns);
    uint8_t *take = resize(NULL, board->jump_count, 1);
    gridplay_error error;
    if (answered("Decline", gridplay_board_solve(board, &q->options, turns, take, &error),
                 &error)) {
        for (size_t i = 0; i < board->jump_count; i++)
            if (!take[i] && declined++ < MOST_LISTED)
                printf("%u to %u, ", board->jumps[i].source, board->jumps[i].target);
        printf("%s%zu of the %zu optional jumps\n", declined > MOST_LISTED ? "and more: " : "",
               declined, optional);
    }
    free(turns);
    free(take);
}

static void print_busiest(const Question *q) {
    double *visits = resize(NULL, q->board->goal + 1, sizeof *visits);
    gridplay_error error;
    gridplay_status status = gridplay_board_visits(q->board, q->start, &q->options, visits, &error);
    if (answered("Busiest square", status, &error)) {
        uint32_t busiest = q->start;
        for (uint32_t square = 0; square < q->board->goal; square++)
            if (visits[square] > visits[busiest]) busiest = square;
        printf("%u, with ", busiest);
        print_turns("", visits[busiest], " visits a game\n");
    }
    free(visits);
}

static void print_table(const Question *q, size_t players) {
    printf("\nFor a table of %zu player%s, until the first one finishes\n", players,
           plural(players));
    uint32_t positions[MAX_PLAYERS] = {0};
    for (size_t i = 0; i < players; i++) positions[i] = q->start;
    gridplay_error error;
    gridplay_length length = {.struct_size = sizeof length};
    double levels[2] = {0.5, 0.9}, turns[2];
    gridplay_status status = gridplay_board_length(q->board, positions, players, levels, 2,
                                                   &q->options, &length, turns, &error);
    if (answered("Turns in all", status, &error)) {
        print_turns("mean ", length.mean_turns, ", ");
        print_turns("50%: ", turns[0], ", ");
        print_turns("90%: ", turns[1], "\n");
        print_turns("Rounds          mean ", length.mean_rounds, "\n");
    }
    double chances[MAX_PLAYERS];
    status = gridplay_board_win_chances(q->board, positions, players, &q->options, chances, &error);
    if (!answered("Win chances", status, &error)) return;
    for (size_t i = 0; i < players; i++) printf("%.4f%%, ", 100 * chances[i]);
    puts("in order of play");
}

// A histogram needs the chance of every turn, which costs memory and a walk over the board.
static bool can_draw(const gridplay_board *board, double turns) {
    return turns <= MOST_TURNS_DRAWN && turns * board->goal * faces_of(board) <= GRIDPLAY_MAX_WALK;
}

static void print_histogram(const Question *q, size_t first, size_t last) {
    size_t span = (last - first) / BARS + 1, bars = (last - first) / span + 1;
    size_t count = first + bars * span;
    double *chances = resize(NULL, count, sizeof *chances), sums[BARS] = {0}, tallest = 0, later;
    gridplay_error error;
    gridplay_status status = gridplay_board_distribution(q->board, q->start, count, &q->options,
                                                         chances, &later, &error);
    if (answered("\nFinishing turn", status, &error)) {
        puts("  Chance");
        for (size_t turn = first; turn < count; turn++)
            tallest = fmax(tallest, sums[(turn - first) / span] += chances[turn]);
        for (size_t bar = 0; bar < bars; bar++) {
            printf("%6zu to %-6zu %5.2f%% ", first + bar * span, first + (bar + 1) * span - 1,
                   100 * sums[bar]);
            for (int mark = 0; mark + 0.5 < BAR_WIDTH * sums[bar] / tallest; mark++) putchar('#');
            putchar('\n');
        }
        printf("%-16s %5.2f%%\n", "later or never", 100 * later);
    }
    free(chances);
}

static void print_one_player(const Question *q, const gridplay_summary *summary) {
    puts("\nFor one player alone");
    print_turns("Mean turns      ", summary->mean, "\n");
    print_turns("Variance        ", summary->variance, "\n");
    print_turns("Fewest turns    ", summary->fewest_turns, "\n");
    printf("Ever finishes   %.10g%%\n", 100 * summary->finish_chance);
    if (summary->fewest_turns == INFINITY) return;
    print_choices(q);
    print_busiest(q);

    gridplay_error error;
    double mode, turns[7];
    if (answered("Mode", gridplay_board_mode(q->board, q->start, &q->options, &mode, &error),
                 &error))
        print_turns("", mode, "\n");
    // The last two levels frame the histogram, around the games that do finish.
    double finishing = fmax(summary->finish_chance, 1e-290);
    double levels[7] = {0.5, 0.05, 0.25, 0.75, 0.95, 1e-5 * finishing, 0.99 * finishing};
    gridplay_status status =
        gridplay_board_quantiles(q->board, q->start, levels, 7, &q->options, turns, &error);
    if (!answered("Median", status, &error)) return;
    print_turns("", turns[0], "\n");
    print_turns("Quantiles       5%: ", turns[1], ", ");
    print_turns("25%: ", turns[2], ", ");
    print_turns("75%: ", turns[3], ", ");
    print_turns("95%: ", turns[4], "\n");
    if (can_draw(q->board, turns[6])) print_histogram(q, (size_t)turns[5], (size_t)turns[6]);
}

static void print_report(const Question *q, const gridplay_summary *summary, size_t players) {
    print_board(q->board, q->start);
    print_rules(q->board);
    print_one_player(q, summary);
    if (summary->fewest_turns != INFINITY) print_table(q, players);
}

#endif
