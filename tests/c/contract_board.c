// What the header promises of boards, given by dice and jumps or as a table of moves.
#include "contract.h"

static const gridplay_jump jumps[] = {{1, 3, GRIDPLAY_JUMP_OPTIONAL}};
// A coin moves one square or two. From 0, a game takes two turns by either route.
static const gridplay_board coin = {.struct_size = sizeof coin,
                                    .jumps = jumps,
                                    .jump_count = 1,
                                    .faces = 2,
                                    .goal = 4,
                                    .overshoot = GRIDPLAY_OVERSHOOT_WIN};

// From 0, pay three turns to finish, or go to 1 for nothing and toss for it. Square 2 is a dead
// end.
static const gridplay_move rows[] = {
    {0, 0, 3, 3, 1}, {0, 1, 1, 0, 1}, {1, 0, 1, 1, 1}, {1, 0, 3, 1, 1}};
static const gridplay_board table = {
    .struct_size = sizeof table, .goal = 3, .moves = rows, .move_count = COUNT(rows)};

static double numbers[16], number;
static uint8_t bytes[16];
static uint64_t residues[16];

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
    gridplay_board board = {
        .struct_size = sizeof board, .jumps = both, .jump_count = 2, .goal = 9, .chain = chain};
    return gridplay_board_solve(&board, NULL, numbers, bytes, &error);
}

static gridplay_status solve_weighted(double first, double second) {
    gridplay_board board = coin;
    board.face_weights = (double[]){first, second};
    return gridplay_board_solve(&board, NULL, numbers, bytes, &error);
}

static void bad_boards_are_refused(void) {
    INVALID_AT(solve_with((gridplay_jump){1, 5, 0}, 0), "jumps", 1, "already has a jump");
    INVALID_AT(solve_with((gridplay_jump){9, 5, 0}, 0), "jumps", 1, "starts on the goal");
    INVALID_AT(solve_with((gridplay_jump){2, 10, 0}, 0), "jumps", 1, "past the goal");
    INVALID_AT(solve_with((gridplay_jump){2, 5, 2}, 0), "jumps", 1, "kind is 2");
    INVALID_AT(solve_with((gridplay_jump){3, 1, 0}, 1), "jumps", 0, "endless chain");
    INVALID(solve_with((gridplay_jump){3, 1, 0}, 2), "chain is 2");
    OK(solve_with((gridplay_jump){3, 1, 0}, 0));
    INVALID_AT(solve_weighted(1, -1), "face_weights", 1, "weight");
    INVALID_AT(solve_weighted(NAN, 1), "face_weights", 0, "weight");
    INVALID_AT(solve_weighted(1, INFINITY), "face_weights", 1, "weight");
    INVALID(solve_weighted(0, 0), "weight zero");

    gridplay_board board = coin;
    board.overshoot = 3;
    INVALID(gridplay_board_solve(&board, NULL, numbers, NULL, &error), "overshoot is 3");
    board.overshoot = GRIDPLAY_OVERSHOOT_BOUNCE;
    board.faces = 6;
    INVALID(gridplay_board_solve(&board, NULL, numbers, NULL, &error), "past square 0");
    board = coin;
    board.extra_roll_face = 3;
    INVALID(gridplay_board_solve(&board, NULL, numbers, NULL, &error), "extra_roll_face");
    INVALID(gridplay_board_mode(&coin, 5, NULL, &number, &error), "square 5");
    INVALID_AT(gridplay_board_quantiles(&coin, 0, (double[]){0.5, 1}, 2, NULL, numbers, &error),
               "levels", 1, "level 1");
    INVALID_AT(gridplay_board_win_chances(&coin, (uint32_t[]){0, 5}, 2, NULL, numbers, &error),
               "positions", 1, "player 1");
}

static void a_table_answers_every_question(void) {
    OK(gridplay_board_solve(&table, NULL, numbers, bytes, &error));
    CHECK(numbers[0] == 2 && numbers[1] == 2 && numbers[2] == INFINITY && numbers[3] == 0);
    CHECK(!memcmp(bytes, (uint8_t[]){0, 1, 1, 1}, 4));
    gridplay_summary summary = {.struct_size = sizeof summary};
    OK(gridplay_board_summary(&table, 0, NULL, &summary, &error));
    CHECK(summary.mean == 2 && summary.fewest_turns == 1 && summary.finish_chance == 1);
    CHECK_CLOSE(summary.variance, 2.0);
    OK(gridplay_board_distribution(&table, 0, 3, NULL, numbers, &number, &error));
    CHECK(numbers[0] == 0 && numbers[1] == 0.5 && numbers[2] == 0.25 && number == 0.25);
    OK(gridplay_board_quantiles(&table, 0, (double[]){0.8}, 1, NULL, &number, &error));
    CHECK(number == 3);
    OK(gridplay_board_mode(&table, 0, NULL, &number, &error));
    CHECK(number == 1);
    OK(gridplay_board_visits(&table, 0, NULL, numbers, &error));
    CHECK(numbers[0] == 1 && numbers[1] == 2 && numbers[2] == 0 && numbers[3] == 1);
    OK(gridplay_board_win_chances(&table, (uint32_t[]){0, 0}, 2, NULL, numbers, &error));
    CHECK_CLOSE(numbers[0], 2.0 / 3);
}

static void uses_count_jumps_or_rows(void) {
    OK(gridplay_board_uses(&coin, 0, NULL, numbers, &error));
    CHECK(numbers[0] == 0.5);
    OK(gridplay_board_uses(&table, 0, NULL, numbers, &error));
    CHECK(numbers[0] == 0 && numbers[1] == 1 && numbers[2] == 1 && numbers[3] == 1);
    INVALID(gridplay_board_uses(&coin, 5, NULL, numbers, &error), "square 5");
}

static void a_length_counts_everybodys_turns(void) {
    // The game ends on turn 3, 4 or 5, with chances of 12, 3 and 1 in 16.
    const uint32_t two[] = {0, 0};
    gridplay_length length = {.struct_size = sizeof length};
    OK(gridplay_board_length(&coin, two, 2, (double[]){0.9, 0.75}, 2, NULL, &length, numbers,
                             &error));
    CHECK(numbers[0] == 4 && numbers[1] == 3);
    CHECK_CLOSE(length.mean_turns, 53.0 / 16);
    CHECK_CLOSE(length.variance_turns, 87.0 / 256);
    CHECK_CLOSE(length.mean_rounds, 33.0 / 16);
    CHECK_CLOSE(length.variance_rounds, 15.0 / 256);
    OK(gridplay_board_length(&coin, (uint32_t[]){0, 4}, 2, NULL, 0, NULL, &length, NULL, &error));
    CHECK(length.mean_turns == 0 && length.variance_rounds == 0);
    OK(gridplay_board_length(&table, (uint32_t[]){2}, 1, (double[]){0.5}, 1, NULL, &length, numbers,
                             &error));
    CHECK(length.mean_turns == INFINITY && numbers[0] == INFINITY);

    INVALID(gridplay_board_length(&coin, two, 0, NULL, 0, NULL, &length, NULL, &error), "players");
    INVALID_AT(
        gridplay_board_length(&coin, (uint32_t[]){0, 5}, 2, NULL, 0, NULL, &length, NULL, &error),
        "positions", 1, "player 1");
    INVALID_AT(
        gridplay_board_length(&coin, two, 2, (double[]){0.5, 0}, 2, NULL, &length, numbers, &error),
        "levels", 1, "level 1");
    TOO_LARGE(gridplay_board_length(&coin, two, SIZE_MAX, NULL, 0, NULL, &length, NULL, &error));
    TOO_LARGE(
        gridplay_board_length(&coin, two, 2, &number, SIZE_MAX, NULL, &length, numbers, &error));
    MISSING(gridplay_board_length(&coin, two, 2, NULL, 0, NULL, NULL, NULL, &error), "length");
    MISSING(gridplay_board_length(&coin, two, 2, (double[]){0.5}, 1, NULL, &length, NULL, &error),
            "turns");
    length.struct_size = 0;
    INVALID(gridplay_board_length(&coin, two, 2, NULL, 0, NULL, &length, NULL, &error),
            "struct_size");
}

static void residues_are_the_exact_means(void) {
    const uint64_t primes[] = {7, 998244353, (UINT64_C(1) << 61) - 1};
    for (size_t i = 0; i < COUNT(primes); i++) {
        OK(gridplay_board_solve_modulo(&coin, primes[i], NULL, residues, &error));
        CHECK(residues[0] * 4 % primes[i] == 9 % primes[i] && residues[4] == 0);
    }
    OK(gridplay_board_solve_modulo(&table, 7, NULL, residues, &error));
    CHECK(residues[0] == 2 && residues[2] == GRIDPLAY_NO_RESIDUE);

    ENDS(gridplay_board_solve_modulo(&coin, 2, NULL, residues, &error), INACCURATE, "", SIZE_MAX,
         "prime");
    INVALID(gridplay_board_solve_modulo(&coin, 0, NULL, residues, &error), "modulus");
    INVALID(gridplay_board_solve_modulo(&coin, UINT64_C(1) << 63, NULL, residues, &error),
            "modulus");
    gridplay_board board = coin;
    board.face_weights = (double[]){1, 0.5};
    INVALID_AT(gridplay_board_solve_modulo(&board, 7, NULL, residues, &error), "face_weights", 1,
               "whole");
}

static gridplay_status solve_table_with(gridplay_move second) {
    gridplay_move both[] = {{0, 0, 3, 1, 1}, second};
    gridplay_board board = table;
    board.moves = both;
    board.move_count = 2;
    return gridplay_board_solve(&board, NULL, numbers, bytes, &error);
}

static void bad_tables_are_refused(void) {
    INVALID_AT(solve_table_with((gridplay_move){3, 0, 0, 1, 1}), "moves", 1, "goal");
    INVALID_AT(solve_table_with((gridplay_move){4, 0, 0, 1, 1}), "moves", 1, "past the goal");
    INVALID_AT(solve_table_with((gridplay_move){0, 0, 4, 1, 1}), "moves", 1, "past the goal");
    INVALID_AT(solve_table_with((gridplay_move){0, 0, 1, 1, -1}), "moves", 1, "weight");
    INVALID_AT(solve_table_with((gridplay_move){0, 0, 1, 1, NAN}), "moves", 1, "weight");
    INVALID_AT(solve_table_with((gridplay_move){0, 0, 1, 1, INFINITY}), "moves", 1, "weight");
    INVALID_AT(solve_table_with((gridplay_move){0, 1, 1, 1, 0}), "moves", 1, "zero");
    OK(solve_table_with((gridplay_move){0, 0, 1, 1, 0}));
}

static void a_table_is_the_whole_game(void) {
    gridplay_board boards[] = {table, table, table, table, table, table};
    const char *const fields[] = {"jump",      "face_weights", "faces",
                                  "overshoot", "chain",        "extra_roll_face"};
    boards[0].jumps = jumps;
    boards[0].jump_count = 1;
    boards[1].face_weights = (double[]){1, 1, 1, 1, 1, 1};
    boards[2].faces = boards[3].overshoot = boards[4].chain = boards[5].extra_roll_face = 1;
    for (size_t i = 0; i < COUNT(boards); i++)
        INVALID(gridplay_board_solve(&boards[i], NULL, numbers, NULL, &error), fields[i]);
}

static void bad_sizes_are_refused_before_anything_is_read(void) {
    TOO_LARGE(gridplay_board_distribution(&coin, 0, SIZE_MAX, NULL, numbers, NULL, &error));
    TOO_LARGE(gridplay_board_quantiles(&coin, 0, &number, SIZE_MAX, NULL, numbers, &error));
    TOO_LARGE(gridplay_board_win_chances(&coin, &coin.chain, SIZE_MAX, NULL, numbers, &error));
    gridplay_board boards[] = {coin, coin, coin, table};
    boards[0].goal = GRIDPLAY_MAX_CELLS;
    boards[1].jump_count = SIZE_MAX;
    boards[2].faces = GRIDPLAY_MAX_FACES + 1;
    boards[3].move_count = SIZE_MAX;
    for (size_t i = 0; i < COUNT(boards); i++) {
        TOO_LARGE(gridplay_board_solve(&boards[i], NULL, numbers, NULL, &error));
        TOO_LARGE(gridplay_board_uses(&boards[i], 0, NULL, numbers, &error));
        TOO_LARGE(gridplay_board_solve_modulo(&boards[i], 7, NULL, residues, &error));
    }
}

static void null_pointers_are_named(void) {
    gridplay_summary summary = {.struct_size = sizeof summary};
    gridplay_board no_jumps = coin, no_moves = table;
    no_moves.moves = NULL;
    no_jumps.jumps = NULL;
    MISSING(gridplay_board_solve(NULL, NULL, numbers, NULL, &error), "board");
    MISSING(gridplay_board_solve(&coin, NULL, NULL, bytes, &error), "turns");
    MISSING(gridplay_board_summary(&no_jumps, 0, NULL, &summary, &error), "jumps");
    MISSING(gridplay_board_summary(&coin, 0, NULL, NULL, &error), "summary");
    MISSING(gridplay_board_distribution(&coin, 0, 3, NULL, NULL, &number, &error), "chances");
    MISSING(gridplay_board_quantiles(&coin, 0, NULL, 1, NULL, numbers, &error), "levels");
    MISSING(gridplay_board_mode(&coin, 0, NULL, NULL, &error), "turn");
    MISSING(gridplay_board_visits(&coin, 0, NULL, NULL, &error), "visits");
    MISSING(gridplay_board_win_chances(&coin, NULL, 2, NULL, numbers, &error), "positions");
    MISSING(gridplay_board_solve(&no_moves, NULL, numbers, NULL, &error), "moves");
    MISSING(gridplay_board_uses(&coin, 0, NULL, NULL, &error), "uses");
    MISSING(gridplay_board_solve_modulo(&coin, 7, NULL, NULL, &error), "residues");
}

int main(void) {
    RUN(boards_are_answered);
    RUN(bad_boards_are_refused);
    RUN(a_table_answers_every_question);
    RUN(uses_count_jumps_or_rows);
    RUN(a_length_counts_everybodys_turns);
    RUN(residues_are_the_exact_means);
    RUN(bad_tables_are_refused);
    RUN(a_table_is_the_whole_game);
    RUN(bad_sizes_are_refused_before_anything_is_read);
    RUN(null_pointers_are_named);
    return report();
}
