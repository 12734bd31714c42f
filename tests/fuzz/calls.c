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
static void *blocks[32];
static size_t block_count;
#define NEW(type, name, count) type *name = blocks[block_count++] = malloc((count) * sizeof(type))

static int32_t cancel_long_work(void *context, double fraction) {
    assert(context == &options && 0 <= fraction && fraction <= 1);
    return --polls_left < 0;
}

static int ok(gridplay_status status) {
    assert(status != GRIDPLAY_INTERNAL && (status == GRIDPLAY_OK) == !error.message[0]);
    assert(memchr(error.message, 0, sizeof error.message));
    assert(!*gridplay_error_array(&error) == (error.index == SIZE_MAX));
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
    gridplay_board board = {
        .struct_size = sizeof board, .jumps = jumps, .jump_count = found, .goal = cells - 1};
    assert(ok(gridplay_board_solve(&board, NULL, turns, NULL, &error)) && agree(single, turns[0]));
}

// For a call on a maze already solved, which only the race's limit may refuse.
static int answered(gridplay_status status) {
    assert(ok(status) || status == GRIDPLAY_LIMIT_EXCEEDED);
    return status == GRIDPLAY_OK;
}

typedef struct {
    const char *grid;
    size_t rows, cols, cells;
    gridplay_maze_rules rules;
    int32_t *moves;
} Maze;

#define ON(maze, grid) grid, (maze)->rows, (maze)->cols, &(maze)->rules

// Usually small, so that routes tie, and otherwise as large as the field allows.
static uint32_t cost(void) {
    unsigned byte = below(32);
    return byte == 31 ? UINT32_MAX : byte % 5;
}

static void choose_movement(gridplay_maze_rules *rules, size_t cells) {
    NEW(uint16_t, costs, cells);
    NEW(uint32_t, gates, cells);
    rules->join_lifts = mostly_below(2);
    rules->diagonals = mostly_below(4);
    rules->straight_cost = (uint16_t)cost();
    rules->diagonal_cost = (uint16_t)cost();
    rules->closed_cost = below(2) ? cost() : 0;
    rules->costs = below(2) ? costs : NULL;
    rules->gates = below(2) ? gates : NULL;
    for (size_t i = 0; rules->costs && i < cells; i++)
        costs[i] = below(32) == 31 ? UINT16_MAX : (uint16_t)(1 + mostly_below(3));
    for (size_t i = 0; rules->gates && i < cells; i++) gates[i] = mostly_below(4);
}

static void best_move(const Maze *maze, size_t cell) {
    NEW(char, setting, maze->cells);
    NEW(int32_t, distances, maze->cells);
    int32_t *moves = maze->moves;
    size_t next;
    if (ok(gridplay_maze_best_move(ON(maze, maze->grid), moves, cell, &next, setting, &error)) &&
        next != cell) {
        assert(moves[next] ==
               (moves[cell] == GRIDPLAY_FOREVER ? GRIDPLAY_FOREVER : moves[cell] - 1));
        // A setting shows a closed lift as a wall, which with a closed cost it is not.
        if (!maze->rules.closed_cost) {
            assert(ok(gridplay_maze_solve(ON(maze, setting), NULL, distances, &error)));
            assert(distances[next] >= 0 && distances[cell] == distances[next] + 1);
        }
    }
    moves[below(maze->cells)] ^= 1u << below(32);
    assert(!ok(gridplay_maze_best_move(ON(maze, maze->grid), moves, cell, &next, setting, &error)));
}

static void play(const Maze *maze, size_t cell) {
    size_t capacity = 4 * below(256), count, loop_start;
    NEW(gridplay_maze_event, events, capacity);
    if (!ok(gridplay_maze_play(ON(maze, maze->grid), cell, &options, events, capacity, &count,
                               &loop_start, &error)))
        return;
    int32_t left = maze->moves[cell];
    assert(left == GRIDPLAY_FOREVER ? loop_start <= count : loop_start == GRIDPLAY_NO_LOOP);
    size_t looped_from = cell;
    for (size_t i = 0; i < count && i < capacity; i++) {
        if (i == loop_start) looped_from = cell;
        assert(events[i].kind <= GRIDPLAY_EVENT_OPEN && events[i].cell < maze->cells);
        if (events[i].kind != GRIDPLAY_EVENT_STEP) {
            assert(maze->grid[events[i].cell] == '?');
            continue;
        }
        cell = events[i].cell;
        assert(maze->moves[cell] == (left > 0 ? --left : GRIDPLAY_FOREVER));
    }
    if (count <= capacity) assert(left <= 0 && (loop_start >= count || cell == looped_from));
}

static void fix(const Maze *maze) {
    size_t count = below(3);
    NEW(size_t, starts, count);
    NEW(char, fixed, maze->cells);
    NEW(int32_t, moves, maze->cells);
    for (size_t i = 0; i < count; i++) starts[i] = mostly_below(maze->cells);
    if (!ok(gridplay_maze_fix(ON(maze, maze->grid), starts, count, &options, fixed, &error)))
        return;
    for (size_t i = 0; i < maze->cells; i++)
        assert(fixed[i] == maze->grid[i] || (maze->grid[i] == '?' && fixed[i] == '.'));
    if (!answered(gridplay_maze_solve(ON(maze, fixed), NULL, moves, &error))) return;
    for (size_t i = 0; i < (count ? count : maze->cells); i++)
        assert(moves[count ? starts[i] : i] != GRIDPLAY_FOREVER);
}

static void maze(void) {
    static const uint8_t orders[][4] = {
        {0}, {8, 4, 2, 1}, {2, 8, 1, 4}, {4, 1, 8, 2}, {1, 1, 0, 9}};
    size_t rows = below(24), cols = below(24), cells = rows * cols, cell = mostly_below(cells + 1);
    NEW(char, grid, cells);
    NEW(int32_t, moves, cells);
    NEW(uint8_t, steps, cells);
    Maze maze = {grid, rows, cols, cells, {.struct_size = sizeof maze.rules}, moves};
    maze.rules.cut_off = mostly_below(2);
    memcpy(maze.rules.step_order, orders[below(5)], 4);
    for (size_t i = 0; i < cells; i++) {
        uint32_t kind = mostly_below(16);
        grid[i] = kind < 16 ? "........####???E"[kind] : (char)kind;
    }
    if (below(4)) choose_movement(&maze.rules, cells);
    if (!ok(gridplay_maze_solve(ON(&maze, grid), &options, moves, &error))) return;
    if (answered(gridplay_maze_steps(ON(&maze, grid), NULL, steps, &error)))
        for (size_t i = 0; i < cells; i++)
            assert(!steps[i] == (moves[i] == 0 || moves[i] < GRIDPLAY_FOREVER));
    play(&maze, cell);
    fix(&maze);
    // This spoils `moves`, so it comes last.
    best_move(&maze, cell);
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
        int a_visit_is_a_turn = !board->extra_roll_face && !board->moves;
        assert(sum >= 0 &&
               (!a_visit_is_a_turn || isinf(summary->mean) || agree(sum, summary->mean)));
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

static void uses(const gridplay_board *board, uint32_t start, const uint8_t *take, double mean) {
    size_t count = board->jump_count + board->move_count;
    NEW(double, uses, count);
    if (!ok(gridplay_board_uses(board, start, &options, uses, &error))) return;
    for (size_t i = 0; i < count; i++) assert(take[i] ? uses[i] >= 0 : uses[i] == 0);
    if (!board->moves || isinf(mean)) return;
    double turns = 0;
    for (size_t i = 0; i < count; i++) turns += uses[i] * board->moves[i].turns;
    assert(agree(turns, mean) || mean < 1e-290);
}

static void residues(const gridplay_board *board, const double *turns) {
    static const uint64_t moduli[] = {998244353, (UINT64_C(1) << 61) - 1, INT64_MAX, 2, 7, 36, 1, 0,
                                      UINT64_MAX};
    uint64_t modulus = moduli[below(9)];
    NEW(uint64_t, residues, board->goal + 1);
    if (!ok(gridplay_board_solve_modulo(board, modulus, &options, residues, &error))) return;
    for (size_t i = 0; i <= board->goal; i++)
        assert(isinf(turns[i]) ? residues[i] == GRIDPLAY_NO_RESIDUE : residues[i] < modulus);
}

static void ask_everything(const gridplay_board *board, uint32_t start) {
    NEW(uint8_t, take, board->jump_count + board->move_count);
    NEW(double, turns, board->goal + 1);
    if (!ok(gridplay_board_solve(board, &options, turns, take, &error))) return;
    for (size_t i = 0; i < board->goal; i++) assert(turns[i] >= (board->moves ? 0 : 1 - 1e-9));
    residues(board, turns);
    gridplay_summary summary = {.struct_size = sizeof summary};
    if (!ok(gridplay_board_summary(board, start, &options, &summary, &error))) return;
    assert(agree(summary.mean, turns[start]) && summary.variance >= 0 &&
           is_chance(summary.finish_chance));
    assert(summary.fewest_turns <= summary.mean * (1 + 1e-9));
    uses(board, start, take, summary.mean);
    odds(board, start, &summary);
}

// The first four are whole, the next four extreme, and the rest refused.
static const double some_weights[] = {1, 0, 2, 1e300, 0.3, 1e-9, 1e-150, 5e-324, -1, NAN, INFINITY};

static void dice(void) {
    gridplay_board board = {.struct_size = sizeof board, .goal = below(200), .faces = below(14)};
    board.overshoot = mostly_below(3);
    board.chain = mostly_below(2);
    board.extra_roll_face = below(8);
    uint32_t start = mostly_below(board.goal + 1), source = 0;
    NEW(double, weights, board.faces ? board.faces : 6);
    for (size_t i = 0; i < (board.faces ? board.faces : 6); i++)
        weights[i] = some_weights[below(11)];
    board.face_weights = below(2) ? weights : NULL;
    board.jump_count = below(board.goal + 1);
    NEW(gridplay_jump, jumps, board.jump_count);
    for (size_t i = 0; i < board.jump_count; i++) {
        jumps[i].source = source += (i > 0) + mostly_below(4);
        jumps[i].target = mostly_below(board.goal + 1);
        jumps[i].kind = mostly_below(2);
    }
    board.jumps = jumps;
    ask_everything(&board, start);
}

static void table(void) {
    gridplay_board board = {
        .struct_size = sizeof board, .goal = 1 + below(24), .move_count = below(80)};
    uint32_t start = mostly_below(board.goal + 1), kinds_of_weight = 1 + below(11);
    NEW(gridplay_move, moves, board.move_count);
    for (size_t i = 0; i < board.move_count; i++) {
        moves[i].source = mostly_below(board.goal);
        moves[i].choice = mostly_below(3);
        moves[i].target = mostly_below(board.goal + 1);
        moves[i].turns = mostly_below(3);
        moves[i].weight = some_weights[below(kinds_of_weight)];
    }
    board.moves = moves;
    ask_everything(&board, start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes = data, end = data + size, polls_left = 4;
    options = (gridplay_options){sizeof options, below(3), 0, cancel_long_work, &options};
    if (below(8) == 7) options.memory_limit = 100 * below(256);
    (void (*[])(void)){ladders, maze, maze, dice, table}[below(5)]();
    while (block_count) free(blocks[--block_count]);
    return 0;
}
