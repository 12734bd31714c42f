// What the header promises of single calls: answers, and a status and a message for each bad one.
#include <gridplay.h>
#include <string.h>

#include "check.h"

static gridplay_error error;

static void refused(gridplay_status got, gridplay_status want, size_t index, const char *words,
                    int line) {
    int holds = got == want && error.index == index && strstr(error.message, words);
    check(holds, __FILE__, line, words);
    if (!holds) printf("  got status %d, index %zu: %s\n", got, error.index, error.message);
}

#define REFUSED(call, status, index, words) refused(call, GRIDPLAY_##status, index, words, __LINE__)
#define INVALID(call, index, words) REFUSED(call, INVALID_ARGUMENT, index, words)
#define TOO_LARGE(call) REFUSED(call, LIMIT_EXCEEDED, SIZE_MAX, "limit")
#define MISSING(call, name) REFUSED(call, NULL_POINTER, SIZE_MAX, name " is NULL")
#define OK(call) CHECK((call) == GRIDPLAY_OK && error.index == SIZE_MAX && !error.message[0])

static const int32_t heights[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1};
static const char door[] = "...?..E.#####........";
static const gridplay_jump jumps[] = {{1, 3, GRIDPLAY_JUMP_OPTIONAL}};
// A coin moves one square or two. From 0, a game takes two turns by either route.
static const gridplay_board coin = {sizeof coin, jumps, 1, NULL, 2, 4, GRIDPLAY_OVERSHOOT_WIN,
                                    0,           0};

static double numbers[64], number;
static int32_t moves[21];
static uint8_t bytes[64];
static char setting[21];
static size_t size;

static void texts_are_never_null(void) {
    char version[32];
    sprintf(version, "%d.%d.%d", GRIDPLAY_VERSION_MAJOR, GRIDPLAY_VERSION_MINOR,
            GRIDPLAY_VERSION_PATCH);
    CHECK(strcmp(version, GRIDPLAY_VERSION) == 0 && strcmp(version, gridplay_version()) == 0);
    for (int a = -1; a <= GRIDPLAY_INACCURATE; a++)
        for (int b = -1; b < a; b++)
            CHECK(strcmp(gridplay_status_text(a), gridplay_status_text(b)) != 0);
}

static void ladders_are_answered(void) {
    OK(gridplay_ladders_solve(heights, 1, 1, &number, &error));
    CHECK(number == 0);
    OK(gridplay_ladders_solve(heights, 1, 8, &number, &error));
    CHECK_CLOSE(number, 7.0);
    OK(gridplay_ladders_solve(heights, 3, 4, &number, &error));
    OK(gridplay_ladders_strategy(heights, 3, 4, numbers, bytes, &error));
    CHECK(numbers[8] == number && numbers[3] == 0 && bytes[9] == 1 && bytes[8] == 0);
    OK(gridplay_ladders_solve_batch(NULL, 3, 4, 0, NULL, NULL, &error));
    gridplay_jump found[2];
    OK(gridplay_ladders_to_jumps(heights, 3, 4, found, 2, &size, &error));
    CHECK(size == 2 && found[0].source == 1 && found[0].target == 9 && found[1].target == 4);
    INVALID(gridplay_ladders_to_jumps(heights, 3, 4, found, 1, &size, &error), SIZE_MAX,
            "capacity");
}

static void bad_sizes_are_refused_before_anything_is_read(void) {
    const size_t sizes[][2] = {
        {GRIDPLAY_MAX_CELLS + 1, 1}, {SIZE_MAX / 2 + 1, 2}, {SIZE_MAX, SIZE_MAX}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        size_t rows = sizes[i][0], cols = sizes[i][1];
        TOO_LARGE(gridplay_ladders_solve(heights, rows, cols, &number, &error));
        TOO_LARGE(gridplay_ladders_solve_batch(heights, rows, cols, 1, NULL, numbers, &error));
        TOO_LARGE(gridplay_ladders_strategy(heights, rows, cols, numbers, bytes, &error));
        TOO_LARGE(gridplay_ladders_to_jumps(heights, rows, cols, NULL, 0, &size, &error));
        TOO_LARGE(gridplay_maze_solve(door, rows, cols, NULL, NULL, moves, &error));
        TOO_LARGE(gridplay_maze_steps(door, rows, cols, NULL, NULL, bytes, &error));
        TOO_LARGE(
            gridplay_maze_best_move(door, rows, cols, NULL, moves, 0, &size, setting, &error));
    }
    INVALID(gridplay_ladders_solve(heights, 0, 4, &number, &error), SIZE_MAX, "0 x 4");
    INVALID(gridplay_maze_solve(door, 3, 0, NULL, NULL, moves, &error), SIZE_MAX, "3 x 0");
    TOO_LARGE(gridplay_ladders_solve_batch(heights, 3, 4, SIZE_MAX / 4, NULL, numbers, &error));
    TOO_LARGE(gridplay_board_distribution(&coin, 0, SIZE_MAX, NULL, numbers, NULL, &error));
    TOO_LARGE(gridplay_board_quantiles(&coin, 0, &number, SIZE_MAX, NULL, numbers, &error));
    TOO_LARGE(gridplay_board_win_chances(&coin, &coin.chain, SIZE_MAX, NULL, numbers, &error));
    gridplay_board boards[] = {coin, coin, coin};
    boards[0].goal = GRIDPLAY_MAX_CELLS;
    boards[1].jump_count = SIZE_MAX;
    boards[2].faces = GRIDPLAY_MAX_FACES + 1;
    for (size_t i = 0; i < 3; i++)
        TOO_LARGE(gridplay_board_solve(&boards[i], NULL, numbers, NULL, &error));
}

static void null_pointers_are_named(void) {
    gridplay_summary summary = {.struct_size = sizeof summary};
    gridplay_board no_jumps = coin;
    no_jumps.jumps = NULL;
    CHECK(gridplay_ladders_solve(NULL, 3, 4, &number, NULL) == GRIDPLAY_NULL_POINTER);
    MISSING(gridplay_ladders_solve(NULL, 3, 4, &number, &error), "heights");
    MISSING(gridplay_ladders_solve(heights, 3, 4, NULL, &error), "turns");
    MISSING(gridplay_ladders_solve_batch(NULL, 3, 4, 1, NULL, numbers, &error), "heights");
    MISSING(gridplay_ladders_solve_batch(heights, 3, 4, 1, NULL, NULL, &error), "turns");
    MISSING(gridplay_ladders_strategy(heights, 3, 4, NULL, bytes, &error), "turns");
    MISSING(gridplay_ladders_strategy(heights, 3, 4, numbers, NULL, &error), "climb");
    MISSING(gridplay_ladders_to_jumps(heights, 3, 4, NULL, 2, &size, &error), "jumps");
    MISSING(gridplay_ladders_to_jumps(heights, 1, 4, NULL, 0, NULL, &error), "jump_count");
    MISSING(gridplay_maze_solve(NULL, 3, 7, NULL, NULL, moves, &error), "grid");
    MISSING(gridplay_maze_solve(door, 3, 7, NULL, NULL, NULL, &error), "moves");
    MISSING(gridplay_maze_steps(door, 3, 7, NULL, NULL, NULL, &error), "steps");
    OK(gridplay_maze_solve(door, 3, 7, NULL, NULL, moves, &error));
    MISSING(gridplay_maze_best_move(door, 3, 7, NULL, NULL, 0, &size, setting, &error), "moves");
    MISSING(gridplay_maze_best_move(door, 3, 7, NULL, moves, 0, NULL, setting, &error),
            "next_cell");
    MISSING(gridplay_maze_best_move(door, 3, 7, NULL, moves, 0, &size, NULL, &error), "setting");
    MISSING(gridplay_board_solve(NULL, NULL, numbers, NULL, &error), "board");
    MISSING(gridplay_board_solve(&coin, NULL, NULL, bytes, &error), "turns");
    MISSING(gridplay_board_summary(&no_jumps, 0, NULL, &summary, &error), "jumps");
    MISSING(gridplay_board_summary(&coin, 0, NULL, NULL, &error), "summary");
    MISSING(gridplay_board_distribution(&coin, 0, 3, NULL, NULL, &number, &error), "chances");
    MISSING(gridplay_board_quantiles(&coin, 0, NULL, 1, NULL, numbers, &error), "levels");
    MISSING(gridplay_board_mode(&coin, 0, NULL, NULL, &error), "turn");
    MISSING(gridplay_board_visits(&coin, 0, NULL, NULL, &error), "visits");
    MISSING(gridplay_board_win_chances(&coin, NULL, 2, NULL, numbers, &error), "positions");
}

static void bad_heights_are_placed(void) {
    int32_t boards[40][12] = {{0}};
    boards[0][5] = -1;
    INVALID(gridplay_ladders_solve(boards[0], 3, 4, &number, &error), 5, "row 1, column 1");
    boards[0][5] = 2;
    INVALID(gridplay_ladders_strategy(boards[0], 3, 4, numbers, bytes, &error), 5, "off the top");
    boards[0][5] = 0;
    boards[37][8] = 1;
    INVALID(gridplay_ladders_solve(boards[37], 3, 4, &number, &error), 8, "upside down");
    INVALID(gridplay_ladders_solve_batch((int32_t *)boards, 3, 4, 40, NULL, numbers, &error),
            37 * 12 + 8, "board 37");
}

static void mazes_are_answered(void) {
    gridplay_maze_rules rules = {.struct_size = sizeof rules};
    OK(gridplay_maze_solve(".?E#.", 1, 5, &rules, NULL, moves, &error));
    CHECK(
        !memcmp(moves, (int32_t[]){2, 1, 0, GRIDPLAY_WALL, GRIDPLAY_NO_ROUTE}, 5 * sizeof *moves));
    rules.cut_off = GRIDPLAY_CUT_OFF_ALLOWED;
    OK(gridplay_maze_solve(".?E#.", 1, 5, &rules, NULL, moves, &error));
    OK(gridplay_maze_best_move(".?E#.", 1, 5, &rules, moves, 0, &size, setting, &error));
    CHECK(moves[0] == GRIDPLAY_FOREVER && size == 0 && !memcmp(setting, ".#E#.", 5));

    OK(gridplay_maze_steps("E.E", 1, 3, NULL, NULL, bytes, &error));
    CHECK(bytes[0] == 0 && bytes[1] == GRIDPLAY_LEFT);
    memcpy(rules.step_order, (uint8_t[]){GRIDPLAY_RIGHT, GRIDPLAY_UP, GRIDPLAY_DOWN, GRIDPLAY_LEFT},
           4);
    OK(gridplay_maze_steps("E.E", 1, 3, &rules, NULL, bytes, &error));
    CHECK(bytes[1] == GRIDPLAY_RIGHT);
}

static void bad_mazes_are_refused(void) {
    INVALID(gridplay_maze_solve("E..x", 2, 2, NULL, NULL, moves, &error), 3, "row 1, column 1");
    INVALID(gridplay_maze_solve("E.\n..", 2, 2, NULL, NULL, moves, &error), 2, "'\\n'");
    INVALID(gridplay_maze_steps("....", 2, 2, NULL, NULL, bytes, &error), SIZE_MAX, "no exit");
    gridplay_maze_rules order = {sizeof order, {1, 2, 4, 4}, 0}, cut = {sizeof cut, {0}, 2};
    CHECK(gridplay_maze_solve(door, 3, 7, &order, NULL, moves, &error) ==
          GRIDPLAY_INVALID_ARGUMENT);
    CHECK(strstr(error.message, "step_order"));
    INVALID(gridplay_maze_solve(door, 3, 7, &cut, NULL, moves, &error), SIZE_MAX, "cut_off is 2");

    OK(gridplay_maze_solve(door, 3, 7, NULL, NULL, moves, &error));
    INVALID(gridplay_maze_best_move(door, 3, 7, NULL, moves, 8, &size, setting, &error), 8, "wall");
    CHECK(gridplay_maze_best_move(door, 3, 7, NULL, moves, 21, &size, setting, &error) ==
          GRIDPLAY_INVALID_ARGUMENT);
    moves[20] = INT32_MAX;
    INVALID(gridplay_maze_best_move(door, 3, 7, NULL, moves, 0, &size, setting, &error), 20,
            "moves");
}

static void boards_are_answered(void) {
    OK(gridplay_board_solve(&coin, NULL, numbers, bytes, &error));
    CHECK(numbers[0] == 2.25 && numbers[2] == 1.5 && numbers[4] == 0 && bytes[0] == 1);
    gridplay_summary summary = {.struct_size = sizeof summary};
    OK(gridplay_board_summary(&coin, 0, NULL, &summary, &error));
    CHECK(summary.mean == 2.25 && summary.fewest_turns == 2 && summary.finish_chance == 1);
    CHECK_CLOSE(summary.variance, 0.1875);
    OK(gridplay_board_distribution(&coin, 0, 3, NULL, numbers, &number, &error));
    CHECK(numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0.75 && number == 0.25);
    OK(gridplay_board_quantiles(&coin, 0, (double[]){0.8, 0.75}, 2, NULL, numbers, &error));
    CHECK(numbers[0] == 3 && numbers[1] == 2);
    OK(gridplay_board_mode(&coin, 0, NULL, &number, &error));
    CHECK(number == 2);
    OK(gridplay_board_visits(&coin, 0, NULL, numbers, &error));
    CHECK(numbers[0] == 1 && numbers[1] == 0 && numbers[2] == 0.5 && numbers[3] == 0.75 &&
          numbers[4] == 1);
    OK(gridplay_board_win_chances(&coin, (uint32_t[]){0, 0}, 2, NULL, numbers, &error));
    CHECK(numbers[0] == 0.8125 && numbers[1] == 0.1875);
}

static gridplay_status solve_with(gridplay_jump second, uint32_t chain) {
    gridplay_jump both[] = {{1, 3, GRIDPLAY_JUMP_FORCED}, second};
    gridplay_board board = {sizeof board, both, 2, NULL, 0, 9, 0, chain, 0};
    return gridplay_board_solve(&board, NULL, numbers, bytes, &error);
}

static gridplay_status solve_weighted(double first, double second) {
    gridplay_board board = coin;
    board.face_weights = (double[]){first, second};
    return gridplay_board_solve(&board, NULL, numbers, bytes, &error);
}

static void bad_boards_are_refused(void) {
    INVALID(solve_with((gridplay_jump){1, 5, 0}, 0), 1, "already has a jump");
    INVALID(solve_with((gridplay_jump){9, 5, 0}, 0), 1, "starts on the goal");
    INVALID(solve_with((gridplay_jump){2, 10, 0}, 0), 1, "past the goal");
    INVALID(solve_with((gridplay_jump){2, 5, 2}, 0), 1, "kind is 2");
    INVALID(solve_with((gridplay_jump){3, 1, 0}, 1), 0, "endless chain");
    INVALID(solve_with((gridplay_jump){3, 1, 0}, 2), SIZE_MAX, "chain is 2");
    OK(solve_with((gridplay_jump){3, 1, 0}, 0));
    INVALID(solve_weighted(1, -1), 1, "weight");
    INVALID(solve_weighted(NAN, 1), 0, "weight");
    INVALID(solve_weighted(1, INFINITY), 1, "weight");
    INVALID(solve_weighted(0, 0), SIZE_MAX, "weight zero");

    gridplay_board board = coin;
    board.overshoot = 3;
    INVALID(gridplay_board_solve(&board, NULL, numbers, NULL, &error), SIZE_MAX, "overshoot is 3");
    board.overshoot = GRIDPLAY_OVERSHOOT_BOUNCE;
    board.faces = 6;
    INVALID(gridplay_board_solve(&board, NULL, numbers, NULL, &error), SIZE_MAX, "past square 0");
    board = coin;
    board.extra_roll_face = 3;
    INVALID(gridplay_board_solve(&board, NULL, numbers, NULL, &error), SIZE_MAX, "extra_roll_face");
    INVALID(gridplay_board_mode(&coin, 5, NULL, &number, &error), SIZE_MAX, "square 5");
    INVALID(gridplay_board_quantiles(&coin, 0, (double[]){0.5, 1}, 2, NULL, numbers, &error), 1,
            "level 1");
    INVALID(gridplay_board_win_chances(&coin, (uint32_t[]){0, 5}, 2, NULL, numbers, &error), 1,
            "player 1");
}

int main(void) {
    RUN(texts_are_never_null);
    RUN(ladders_are_answered);
    RUN(bad_sizes_are_refused_before_anything_is_read);
    RUN(null_pointers_are_named);
    RUN(bad_heights_are_placed);
    RUN(mazes_are_answered);
    RUN(bad_mazes_are_refused);
    RUN(boards_are_answered);
    RUN(bad_boards_are_refused);
    return report();
}
