// What the header promises of the library itself, of any grid's size, and of ladders.
#include "contract.h"

static const int32_t heights[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1};
static const char door[] = "...?..E.#####........";

static double numbers[64], number;
static int32_t moves[21];
static uint8_t bytes[64];
static char setting[21];
static size_t size, loop;

static void texts_are_never_null(void) {
    char version[32];
    sprintf(version, "%d.%d.%d", GRIDPLAY_VERSION_MAJOR, GRIDPLAY_VERSION_MINOR,
            GRIDPLAY_VERSION_PATCH);
    CHECK(strcmp(version, GRIDPLAY_VERSION) == 0 && strcmp(version, gridplay_version()) == 0);
    CHECK(*gridplay_vector_level() && strcmp(gridplay_error_array(NULL), "") == 0);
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
    INVALID(gridplay_ladders_to_jumps(heights, 3, 4, found, 1, &size, &error), "capacity");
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
        TOO_LARGE(
            gridplay_maze_play(door, rows, cols, NULL, 0, NULL, NULL, 0, &size, &loop, &error));
        TOO_LARGE(gridplay_maze_fix(door, rows, cols, NULL, NULL, 0, NULL, setting, &error));
        TOO_LARGE(
            gridplay_maze_audit(door, rows, cols, NULL, NULL, 0, NULL, NULL, 0, &size, &error));
        TOO_LARGE(gridplay_maze_check(door, rows, cols, NULL, NULL, 0, NULL, moves, NULL, &error));
        TOO_LARGE(gridplay_maze_exploit(door, rows, cols, NULL, NULL, 0, 3, NULL, NULL, 0, bytes,
                                        NULL, &error));
        TOO_LARGE(gridplay_maze_chase(door, rows, cols, NULL, NULL, NULL, 0, &size, &error));
        TOO_LARGE(gridplay_maze_gates(door, rows, cols, NULL, NULL, (uint32_t[21]){0}, &error));
    }
    INVALID(gridplay_ladders_solve(heights, 0, 4, &number, &error), "0 x 4");
    INVALID(gridplay_maze_solve(door, 3, 0, NULL, NULL, moves, &error), "3 x 0");
    TOO_LARGE(gridplay_ladders_solve_batch(heights, 3, 4, SIZE_MAX / 4, NULL, numbers, &error));
}

static void null_pointers_are_named(void) {
    CHECK(gridplay_ladders_solve(NULL, 3, 4, &number, NULL) == GRIDPLAY_NULL_POINTER);
    MISSING(gridplay_ladders_solve(NULL, 3, 4, &number, &error), "heights");
    MISSING(gridplay_ladders_solve(heights, 3, 4, NULL, &error), "turns");
    MISSING(gridplay_ladders_solve_batch(NULL, 3, 4, 1, NULL, numbers, &error), "heights");
    MISSING(gridplay_ladders_solve_batch(heights, 3, 4, 1, NULL, NULL, &error), "turns");
    MISSING(gridplay_ladders_strategy(heights, 3, 4, NULL, bytes, &error), "turns");
    MISSING(gridplay_ladders_strategy(heights, 3, 4, numbers, NULL, &error), "climb");
    MISSING(gridplay_ladders_to_jumps(heights, 3, 4, NULL, 2, &size, &error), "jumps");
    MISSING(gridplay_ladders_to_jumps(heights, 1, 4, NULL, 0, NULL, &error), "jump_count");
}

static void bad_heights_are_placed(void) {
    int32_t boards[40][12] = {{0}};
    boards[0][5] = -1;
    INVALID_AT(gridplay_ladders_solve(boards[0], 3, 4, &number, &error), "heights", 5,
               "row 1, column 1");
    boards[0][5] = 2;
    INVALID_AT(gridplay_ladders_strategy(boards[0], 3, 4, numbers, bytes, &error), "heights", 5,
               "off the top");
    boards[0][5] = 0;
    boards[37][8] = 1;
    INVALID_AT(gridplay_ladders_solve(boards[37], 3, 4, &number, &error), "heights", 8,
               "upside down");
    INVALID_AT(gridplay_ladders_solve_batch((int32_t *)boards, 3, 4, 40, NULL, numbers, &error),
               "heights", 37 * 12 + 8, "board 37");
}

int main(void) {
    RUN(texts_are_never_null);
    RUN(ladders_are_answered);
    RUN(bad_sizes_are_refused_before_anything_is_read);
    RUN(null_pointers_are_named);
    RUN(bad_heights_are_placed);
    return report();
}
