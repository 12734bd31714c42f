// Turns the fuzzer's bytes into calls, good and bad, and checks that the answers fit each other.
#include <assert.h>
#include <gridplay.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t *bytes, *end;
static gridplay_error error;
static gridplay_options options;
static int polls_left;

static unsigned below(unsigned bound) { return bytes < end ? *bytes++ % bound : 0; }

// Usually below the bound, and otherwise just past it or huge.
static uint32_t mostly_below(unsigned bound) {
    unsigned byte = below(256);
    return byte == 255 ? UINT32_MAX : byte == 254 ? bound : byte % bound;
}

// Each buffer is a block of its own, so that the sanitizer guards its ends.
static void *blocks[16];
static size_t block_count;
#define NEW(type, name, count) type *name = blocks[block_count++] = malloc((count) * sizeof(type))

static int32_t cancel_long_work(void *context, double fraction) {
    assert(context == &options && 0 <= fraction && fraction <= 1);
    return --polls_left < 0;
}

static int ok(gridplay_status status) {
    assert(status != GRIDPLAY_INTERNAL && (status == GRIDPLAY_OK) == !error.message[0]);
    assert(memchr(error.message, 0, sizeof error.message));
    polls_left = 4;
    return status == GRIDPLAY_OK;
}

static int agree(double a, double b) { return a == b || fabs(a - b) <= 1e-8 * fmin(a, b); }

static int is_chance(double value) { return 0 <= value && value <= 1; }

static void ladders(void) {
    size_t rows = below(20), cols = below(20), count = 1 + below(40), cells = rows * cols, found;
    NEW(int32_t, heights, count * cells);
    NEW(double, batch, count);
    NEW(double, turns, cells);
    NEW(uint8_t, climb, cells);
    NEW(gridplay_jump, jumps, cells);
    for (size_t i = 0; i < count * cells; i++) heights[i] = mostly_below(i % cells / cols + 1);
    int all = ok(gridplay_ladders_solve_batch(heights, rows, cols, count, &options, batch, &error));
    double single;
    for (size_t i = 0; all && i < count; i++)
        assert(ok(gridplay_ladders_solve(heights + i * cells, rows, cols, &single, &error)) &&
               single == batch[i]);
    int valid = ok(gridplay_ladders_solve(heights, rows, cols, &single, &error));
    assert(valid == ok(gridplay_ladders_strategy(heights, rows, cols, turns, climb, &error)));
    assert(valid ==
           ok(gridplay_ladders_to_jumps(heights, rows, cols, jumps, cells, &found, &error)));
    if (!valid) return;
    assert(agree(single, turns[cells - cols]));
    gridplay_board board = {sizeof board, jumps, found, NULL, 0, cells - 1, 0, 0, 0};
    assert(ok(gridplay_board_solve(&board, NULL, turns, NULL, &error)) && agree(single, turns[0]));
}

static void maze(void) {
    static const uint8_t orders[][4] = {
        {0}, {8, 4, 2, 1}, {2, 8, 1, 4}, {4, 1, 8, 2}, {1, 1, 0, 9}};
    size_t rows = below(24), cols = below(24), cells = rows * cols, cell = mostly_below(cells + 1),
           next;
    gridplay_maze_rules rules = {.struct_size = sizeof rules, .cut_off = mostly_below(2)};
    memcpy(rules.step_order, orders[below(5)], 4);
    NEW(char, grid, cells);
    NEW(char, setting, cells);
    NEW(int32_t, moves, cells);
    NEW(int32_t, distances, cells);
    NEW(uint8_t, steps, cells);
    for (size_t i = 0; i < cells; i++) {
        uint32_t kind = mostly_below(16);
        grid[i] = kind < 16 ? "........####???E"[kind] : (char)kind;
    }
    if (!ok(gridplay_maze_solve(grid, rows, cols, &rules, &options, moves, &error))) return;
    assert(ok(gridplay_maze_steps(grid, rows, cols, &rules, NULL, steps, &error)));
    for (size_t i = 0; i < cells; i++)
        assert(!steps[i] == (moves[i] == 0 || moves[i] < GRIDPLAY_FOREVER));
    if (ok(gridplay_maze_best_move(grid, rows, cols, &rules, moves, cell, &next, setting,
                                   &error)) &&
        next != cell) {
        assert(moves[next] ==
               (moves[cell] == GRIDPLAY_FOREVER ? GRIDPLAY_FOREVER : moves[cell] - 1));
        assert(ok(gridplay_maze_solve(setting, rows, cols, &rules, NULL, distances, &error)));
        assert(distances[next] >= 0 && distances[cell] == distances[next] + 1);
    }
    moves[below(cells)] ^= 1u << below(32);
    assert(!ok(
        gridplay_maze_best_move(grid, rows, cols, &rules, moves, cell, &next, setting, &error)));
}

static void odds(const gridplay_board *board, uint32_t start, const gridplay_summary *summary) {
    size_t count = below(40), players = below(4);
    NEW(double, visits, board->goal + 1);
    NEW(double, chances, count);
    NEW(uint32_t, positions, players);
    NEW(double, wins, players);
    double sum, level = below(256) / 255.0, turn;
    if (ok(gridplay_board_visits(board, start, &options, visits, &error))) {
        sum = 0;
        for (size_t i = 0; i < board->goal; i++) sum += visits[i];
        assert(agree(visits[board->goal], summary->finish_chance) ||
               summary->finish_chance < 1e-290);
        assert(sum >= 0 &&
               (board->extra_roll_face || isinf(summary->mean) || agree(sum, summary->mean)));
    }
    if (ok(gridplay_board_distribution(board, start, count, &options, chances, &sum, &error))) {
        for (size_t i = 0; i < count; i++) {
            assert(is_chance(chances[i]) && (chances[i] == 0 || i >= summary->fewest_turns));
            sum += chances[i];
        }
        assert(agree(sum, 1));
    }
    if (ok(gridplay_board_quantiles(board, start, &level, 1, &options, &turn, &error)))
        assert(turn >= summary->fewest_turns);
    if (ok(gridplay_board_mode(board, start, &options, &turn, &error)))
        assert(turn >= summary->fewest_turns);
    for (size_t i = 0; i < players; i++) positions[i] = mostly_below(board->goal + 1);
    if (ok(gridplay_board_win_chances(board, positions, players, &options, wins, &error)))
        for (size_t i = 0; i < players; i++) assert(is_chance(wins[i]));
}

static void board(void) {
    static const double some[] = {1, 0, 2, 0.3, 1e-9, 1e-150, 1e300, 5e-324, -1, NAN, INFINITY};
    gridplay_board board = {.struct_size = sizeof board, .goal = below(200), .faces = below(14)};
    board.overshoot = mostly_below(3);
    board.chain = mostly_below(2);
    board.extra_roll_face = below(8);
    uint32_t start = mostly_below(board.goal + 1), source = 0;
    NEW(double, weights, board.faces ? board.faces : 6);
    for (size_t i = 0; i < (board.faces ? board.faces : 6); i++) weights[i] = some[below(11)];
    board.face_weights = below(2) ? weights : NULL;
    board.jump_count = below(board.goal + 1);
    NEW(gridplay_jump, jumps, board.jump_count);
    NEW(uint8_t, take, board.jump_count);
    NEW(double, turns, board.goal + 1);
    for (size_t i = 0; i < board.jump_count; i++) {
        jumps[i].source = source += (i > 0) + mostly_below(4);
        jumps[i].target = mostly_below(board.goal + 1);
        jumps[i].kind = mostly_below(2);
    }
    board.jumps = jumps;
    if (!ok(gridplay_board_solve(&board, &options, turns, take, &error))) return;
    for (size_t i = 0; i < board.goal; i++) assert(turns[i] >= 1 - 1e-9);
    gridplay_summary summary = {.struct_size = sizeof summary};
    if (!ok(gridplay_board_summary(&board, start, &options, &summary, &error))) return;
    assert(agree(summary.mean, turns[start]) && summary.variance >= 0 &&
           is_chance(summary.finish_chance));
    assert(summary.fewest_turns <= summary.mean * (1 + 1e-9));
    odds(&board, start, &summary);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes = data, end = data + size, polls_left = 4;
    options = (gridplay_options){sizeof options, below(3), 0, cancel_long_work, &options};
    if (below(8) == 7) options.memory_limit = 100 * below(256);
    (void (*[])(void)){ladders, maze, board, board}[below(4)]();
    while (block_count) free(blocks[--block_count]);
    return 0;
}
