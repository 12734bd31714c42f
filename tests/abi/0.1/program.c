// A program written against release 0.1, which calls each of its functions. Never update it.
#include <gridplay.h>
#include <string.h>

#include "../../c/check.h"

static gridplay_error error;
#define OK(call) CHECK((call) == GRIDPLAY_OK && error.index == SIZE_MAX)

// Each struct is followed by bytes that a later library must take for none of its own fields.
#define FOLLOWED_BY_JUNK(type, name, ...)   \
    struct {                                \
        type value;                         \
        unsigned char junk[64];             \
    } name = {{sizeof(type), __VA_ARGS__}}; \
    memset(name.junk, 0xA5, sizeof name.junk)

static int32_t keep_fraction(void *context, double fraction) {
    *(double *)context = fraction;
    return 0;
}

static void the_library_describes_itself(void) {
    CHECK(strcmp(gridplay_version(), "0.1.0") > 0 && *gridplay_vector_level());
    CHECK(strcmp(gridplay_status_text(GRIDPLAY_OK), gridplay_status_text(GRIDPLAY_CANCELLED)));
}

static void ladders_are_answered(void) {
    const int32_t heights[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1};
    double fraction = 0, turns[12];
    FOLLOWED_BY_JUNK(gridplay_options, options, 2, 0, keep_fraction, &fraction);
    OK(gridplay_ladders_solve(heights, 3, 4, &turns[0], &error));
    OK(gridplay_ladders_solve_batch(heights, 3, 4, 1, &options.value, &turns[1], &error));
    CHECK_CLOSE(turns[0], 68.0 / 9);
    CHECK(turns[1] == turns[0] && fraction == 1);
    uint8_t climb[12];
    OK(gridplay_ladders_strategy(heights, 3, 4, turns, climb, &error));
    CHECK(turns[3] == 0 && climb[9] == 1);
    gridplay_jump jumps[2];
    size_t count;
    OK(gridplay_ladders_to_jumps(heights, 3, 4, jumps, 2, &count, &error));
    CHECK(count == 2 && jumps[1].target == 4 && jumps[1].kind == GRIDPLAY_JUMP_OPTIONAL);
}

static void mazes_are_answered(void) {
    FOLLOWED_BY_JUNK(gridplay_maze_rules, rules,
                     {GRIDPLAY_RIGHT, GRIDPLAY_LEFT, GRIDPLAY_UP, GRIDPLAY_DOWN},
                     GRIDPLAY_CUT_OFF_ALLOWED);
    int32_t moves[5];
    OK(gridplay_maze_solve(".?E#.", 1, 5, &rules.value, NULL, moves, &error));
    CHECK(moves[0] == GRIDPLAY_FOREVER && moves[1] == 1 && moves[3] == GRIDPLAY_WALL &&
          moves[4] == GRIDPLAY_NO_ROUTE);
    size_t next;
    char setting[5];
    OK(gridplay_maze_best_move(".?E#.", 1, 5, &rules.value, moves, 0, &next, setting, &error));
    CHECK(next == 0 && memcmp(setting, ".#E#.", 5) == 0);
    uint8_t steps[3];
    OK(gridplay_maze_steps("E.E", 1, 3, &rules.value, NULL, steps, &error));
    CHECK(steps[1] == GRIDPLAY_RIGHT);
    CHECK(gridplay_maze_solve("E.x", 1, 3, NULL, NULL, moves, &error) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(error.index == 2 && memchr(error.message, 0, sizeof error.message));
}

static void boards_are_answered(void) {
    const gridplay_jump jumps[] = {{1, 3, GRIDPLAY_JUMP_OPTIONAL}};
    const double weights[] = {1, 1}, level = 0.8;
    const uint32_t positions[] = {0, 0};
    FOLLOWED_BY_JUNK(gridplay_board, coin, jumps, 1, weights, 2, 4, GRIDPLAY_OVERSHOOT_WIN,
                     GRIDPLAY_CHAIN_ON, 0);
    double numbers[5], number;
    uint8_t take;
    OK(gridplay_board_solve(&coin.value, NULL, numbers, &take, &error));
    CHECK(numbers[0] == 2.25 && take == 1);
    FOLLOWED_BY_JUNK(gridplay_summary, summary, 0, 0, 0, 0);
    OK(gridplay_board_summary(&coin.value, 0, NULL, &summary.value, &error));
    CHECK(summary.value.fewest_turns == 2 && summary.value.finish_chance == 1);
    CHECK(summary.junk[0] == 0xA5);
    OK(gridplay_board_distribution(&coin.value, 0, 3, NULL, numbers, &number, &error));
    CHECK(numbers[2] == 0.75 && number == 0.25);
    OK(gridplay_board_quantiles(&coin.value, 0, &level, 1, NULL, &number, &error));
    CHECK(number == 3);
    OK(gridplay_board_mode(&coin.value, 0, NULL, &number, &error));
    CHECK(number == 2);
    OK(gridplay_board_visits(&coin.value, 0, NULL, numbers, &error));
    CHECK_CLOSE(numbers[3], 0.75);
    OK(gridplay_board_win_chances(&coin.value, positions, 2, NULL, numbers, &error));
    CHECK_CLOSE(numbers[0], 0.8125);
}

int main(void) {
    RUN(the_library_describes_itself);
    RUN(ladders_are_answered);
    RUN(mazes_are_answered);
    RUN(boards_are_answered);
    return report();
}
