// How long a game of snakes and ladders takes, and how much it helps to go first.
#include <gridplay.h>
#include <stdio.h>

static int fail(const gridplay_error *error) {
    fprintf(stderr, "error: %s\n", error->message);
    return 1;
}

int main(void) {
    // The player may decline the ladder from 3 to 22, but must take the snake from 27 to 1.
    const gridplay_jump jumps[] = {{3, 22, GRIDPLAY_JUMP_OPTIONAL}, {27, 1, GRIDPLAY_JUMP_FORCED}};
    // The fields left at zero give a fair six-sided die, and an exact roll to finish.
    const gridplay_board board = {
        .struct_size = sizeof board,
        .jumps = jumps,
        .jump_count = sizeof jumps / sizeof *jumps,
        .goal = 30,
    };
    const uint32_t start = 0;
    gridplay_error error;

    gridplay_summary summary = {.struct_size = sizeof summary};
    if (gridplay_board_summary(&board, start, NULL, &summary, &error)) return fail(&error);
    printf("One player takes %.4f turns on average, and at least %.0f.\n", summary.mean,
           summary.fewest_turns);

    const double share = 0.9;
    double turns;
    if (gridplay_board_quantiles(&board, start, &share, 1, NULL, &turns, &error))
        return fail(&error);
    printf("%.0f%% of such games are over within %.0f turns.\n", 100 * share, turns);

    const uint32_t players[2] = {start, start};
    double wins[2];
    if (gridplay_board_win_chances(&board, players, 2, NULL, wins, &error)) return fail(&error);
    printf("The first of two players wins %.1f%% of games.\n", 100 * wins[0]);
    return 0;
}
