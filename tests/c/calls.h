// One valid call of each function that takes memory, on inputs that reach its main methods.
#ifndef CALLS_H
#define CALLS_H

#include <gridplay.h>
#include <string.h>

enum {
    BOARDS = 12000,
    SIDE = 72,
    CELLS = SIDE * SIDE,
    GOAL = 3000,
    JUMPS = GOAL / 10 - 1,
    GAUNTLET = 120
};

// The calls from FIRST_WITH_OPTIONS on heed their options.
typedef enum {
    LADDERS,
    BEST_MOVE,
    BATCH,
    TALL_BATCH,
    MAZE,
    STEPS,
    BOARD,
    LONG_JUMPS,
    HUGE_MEAN,
    SUMMARY,
    DISTRIBUTION,
    QUANTILES,
    MODE,
    VISITS,
    WIN_CHANCES,
    CALLS,
    FIRST_WITH_OPTIONS = BATCH
} Call;

typedef union {
    double numbers[BOARDS];
    int32_t moves[CELLS];
    uint8_t steps[CELLS];
    gridplay_summary summary;
    struct {
        size_t cell;
        char setting[CELLS];
    } move;
} Answer;

static int32_t heights[BOARDS * 100], solved_moves[CELLS];
static char grid[CELLS];
static gridplay_jump short_jumps[JUMPS], long_jumps[JUMPS], gauntlet[GAUNTLET];

static inline uint32_t below(uint32_t bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static inline gridplay_status call(Call which, const gridplay_options *options, Answer *answer,
                                   gridplay_error *error) {
    gridplay_board small = {sizeof small,
                            short_jumps,
                            9,
                            NULL,
                            0,
                            120,
                            GRIDPLAY_OVERSHOOT_BOUNCE,
                            GRIDPLAY_CHAIN_ON,
                            6};
    gridplay_board near = {sizeof near, short_jumps, JUMPS, NULL, 0, GOAL, 0, 0, 0};
    gridplay_board far = {sizeof far, long_jumps, JUMPS, NULL, 0, GOAL, 0, 0, 0};
    gridplay_board huge = {sizeof huge, gauntlet, GAUNTLET, NULL, 0, GAUNTLET / 5 * 6, 0, 0, 0};
    double *numbers = answer->numbers;
    memset(answer, 0, sizeof *answer);
    switch (which) {
        case LADDERS: return gridplay_ladders_solve(heights, 50, 10, numbers, error);
        case BEST_MOVE:
            return gridplay_maze_best_move(grid, SIDE, SIDE, NULL, solved_moves, CELLS - 1,
                                           &answer->move.cell, answer->move.setting, error);
        case BATCH:
            return gridplay_ladders_solve_batch(heights, 10, 10, BOARDS, options, numbers, error);
        case TALL_BATCH:
            return gridplay_ladders_solve_batch(heights, 30, 10, BOARDS / 3, options, numbers,
                                                error);
        case MAZE:
            return gridplay_maze_solve(grid, SIDE, SIDE, NULL, options, answer->moves, error);
        case STEPS:
            return gridplay_maze_steps(grid, SIDE, SIDE, NULL, options, answer->steps, error);
        case BOARD: return gridplay_board_solve(&near, options, numbers, NULL, error);
        case LONG_JUMPS: return gridplay_board_solve(&far, options, numbers, NULL, error);
        case HUGE_MEAN: return gridplay_board_solve(&huge, options, numbers, NULL, error);
        case SUMMARY:
            answer->summary.struct_size = sizeof answer->summary;
            return gridplay_board_summary(&small, 0, options, &answer->summary, error);
        case DISTRIBUTION:
            return gridplay_board_distribution(&small, 0, 1000, options, numbers, NULL, error);
        case QUANTILES:
            return gridplay_board_quantiles(&small, 0, (double[]){0.5, 0.9}, 2, options, numbers,
                                            error);
        case MODE: return gridplay_board_mode(&small, 0, options, numbers, error);
        case VISITS: return gridplay_board_visits(&far, 0, options, numbers, error);
        default:
            return gridplay_board_win_chances(&small, (uint32_t[]){0, 7}, 2, options, numbers,
                                              error);
    }
}

static Answer expected[CALLS];

static inline int is_expected(Call which, const Answer *answer) {
    return memcmp(answer, &expected[which], sizeof *answer) == 0;
}

// Makes the inputs, and answers each call with no options. Returns whether all succeeded.
static inline int prepare_calls(void) {
    for (uint32_t cell = 0; cell < BOARDS * 100; cell++)
        heights[cell] = cell % 10 && below(5) == 0 ? (int32_t)below(cell % 100 / 10 + 1) : 0;
    // The exit is behind a wall whose only openings are lifts.
    for (int cell = 0; cell < CELLS; cell++)
        grid[cell] =
            cell / SIDE == 9 ? "?#######"[cell % 8] : "?###...................."[below(24)];
    grid[0] = 'E';
    grid[1] = grid[SIDE] = grid[CELLS - 1] = '.';
    for (uint32_t i = 0; i < JUMPS; i++) {
        short_jumps[i] = (gridplay_jump){10 * i + 15, 10 * i + 2 * below(11), below(2)};
        long_jumps[i] = (gridplay_jump){10 * i + 15, below(GOAL), below(8) == 0};
    }
    for (uint32_t i = 0; i < GAUNTLET; i++)
        gauntlet[i] = (gridplay_jump){i / 5 * 6 + i % 5 + 1, 0, i == 0};
    int ok = gridplay_maze_solve(grid, SIDE, SIDE, NULL, NULL, solved_moves, NULL) == GRIDPLAY_OK;
    for (Call which = 0; which < CALLS; which++)
        ok &= call(which, NULL, &expected[which], NULL) == GRIDPLAY_OK;
    return ok && solved_moves[CELLS - 1] != GRIDPLAY_NO_ROUTE;
}

#endif
