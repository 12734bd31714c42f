// Random mazes and graphs, and how the answers of the maze functions must fit each other.
#ifndef MAZES_H
#define MAZES_H

#include "choices.h"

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
    // From gridplay_maze_gates.
    uint32_t *gates;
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

// Mostly a valid link, for which a wall makes way.
static gridplay_link choose_link(char *grid, size_t cells) {
    uint32_t source = (256 * below(3) + below(256)) % cells;
    gridplay_link link = {source, (source + 1 + below(255) % (cells - 1)) % cells, cost()};
    if (below(256) == 255) return (gridplay_link){mostly_below(cells), mostly_below(cells), cost()};
    if (grid[link.source] == '#') grid[link.source] = '.';
    if (grid[link.target] == '#') grid[link.target] = '.';
    link.cost += link.cost == 0;
    return link;
}

static void choose_links(gridplay_maze_rules *rules, char *grid, size_t cells) {
    rules->links_only = mostly_below(2);
    if (rules->links_only && below(16) < 15) {
        memset(rules->step_order, 0, sizeof rules->step_order);
        rules->diagonals = rules->straight_cost = rules->diagonal_cost = 0;
        rules->costs = NULL;
    }
    rules->link_count = cells < 2 ? 0 : below(rules->links_only ? 200 : 12);
    NEW(gridplay_link, links, rules->link_count);
    for (size_t i = 0; i < rules->link_count; i++) links[i] = choose_link(grid, cells);
    rules->links = links;
}

// Whether `moves` is at least as good for the keeper as `other`.
static int is_no_shorter(int32_t moves, int32_t other) {
    return moves == GRIDPLAY_FOREVER || (other != GRIDPLAY_FOREVER && moves >= other);
}

static void offer_step(int32_t *longest, int32_t moves_after) {
    assert(moves_after >= GRIDPLAY_FOREVER);
    int32_t moves = moves_after == GRIDPLAY_FOREVER ? GRIDPLAY_FOREVER : moves_after + 1;
    if (is_no_shorter(moves, *longest)) *longest = moves;
}

// Each cell's answer is one more than the best after a step that can be forced from it.
static void steps(const Maze *maze) {
    static const int down[] = {-1, 1, 0, 0, -1, -1, 1, 1}, right[] = {0, 0, -1, 1, -1, 1, -1, 1};
    NEW(uint8_t, steps, maze->cells + maze->rules.link_count);
    NEW(int32_t, longest, maze->cells);
    if (!answered(gridplay_maze_steps(ON(maze, maze->grid), NULL, steps, &error))) return;
    for (size_t cell = 0; cell < maze->cells; cell++) {
        longest[cell] = 0;
        assert(!maze->rules.links_only || !steps[cell]);
        for (int bit = 0; bit < 8; bit++)
            if (steps[cell] >> bit & 1)
                offer_step(&longest[cell],
                           maze->moves[(long)cell + down[bit] * (long)maze->cols + right[bit]]);
    }
    for (size_t i = 0; i < maze->rules.link_count; i++) {
        gridplay_link link = maze->rules.links[i];
        assert(steps[maze->cells + i] <= 1);
        if (steps[maze->cells + i]) offer_step(&longest[link.source], maze->moves[link.target]);
    }
    for (size_t cell = 0; cell < maze->cells; cell++) {
        int32_t moves = maze->moves[cell];
        int may_be_sealed = maze->rules.cut_off && moves == GRIDPLAY_FOREVER && longest[cell];
        assert(may_be_sealed || longest[cell] == (moves < GRIDPLAY_FOREVER ? 0 : moves));
    }
}

// Any ties give the keeper all that an order does.
static void ties(const Maze *maze) {
    NEW(int32_t, in_order, maze->cells);
    Maze ordered = *maze;
    ordered.rules.ties = GRIDPLAY_TIES_IN_ORDER;
    if (!answered(gridplay_maze_solve(ON(&ordered, maze->grid), NULL, in_order, &error))) return;
    for (size_t i = 0; i < maze->cells; i++)
        assert(in_order[i] < GRIDPLAY_FOREVER ? maze->moves[i] == in_order[i]
                                              : is_no_shorter(maze->moves[i], in_order[i]));
}

// With no lifts left, the step must still be one that the runner may take.
static void check_setting(const Maze *maze, const char *setting, size_t cell, size_t next) {
    NEW(gridplay_link, links, maze->rules.link_count);
    NEW(int32_t, moves, maze->cells);
    Maze set = *maze;
    set.rules.links = links;
    set.rules.link_count = 0;
    for (size_t i = 0; i < maze->rules.link_count; i++) {
        gridplay_link link = maze->rules.links[i];
        if (setting[link.source] != '#' && setting[link.target] != '#')
            links[set.rules.link_count++] = link;
    }
    assert(ok(gridplay_maze_solve(ON(&set, setting), NULL, moves, &error)) && moves[next] >= 0);
    assert(set.rules.ties ? moves[cell] > moves[next] : moves[cell] == moves[next] + 1);
}

static void best_move(const Maze *maze, size_t cell) {
    NEW(char, setting, maze->cells);
    int32_t *moves = maze->moves;
    size_t next;
    if (ok(gridplay_maze_best_move(ON(maze, maze->grid), moves, cell, &next, setting, &error)) &&
        next != cell) {
        assert(moves[next] ==
               (moves[cell] == GRIDPLAY_FOREVER ? GRIDPLAY_FOREVER : moves[cell] - 1));
        // A setting shows a closed lift as a wall, which with a closed cost it is not.
        if (!maze->rules.closed_cost) check_setting(maze, setting, cell, next);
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

static int number_gates(const Maze *maze) {
    if (!ok(gridplay_maze_gates(ON(maze, maze->grid), &options, maze->gates, &error))) return 0;
    const uint32_t *gates = maze->gates, *levers = maze->rules.gates;
    uint32_t count = 0;
    for (size_t i = 0; i < maze->cells; i++) {
        assert(!gates[i] == (maze->grid[i] != '?') && gates[i] <= count + 1);
        if (!gates[i]) continue;
        int is_joined = 0;
        for (size_t other = 0; other < maze->cells; other++) {
            size_t low = other < i ? other : i, high = other + i - low;
            int touches = high - low == maze->cols || (high - low == 1 && high % maze->cols);
            int moves_with = (maze->rules.join_lifts && touches) ||
                             (levers && levers[i] && levers[i] == levers[other]);
            if (other == i || !gates[other] || !moves_with) continue;
            assert(gates[other] == gates[i]);
            is_joined = 1;
        }
        assert(is_joined || gates[i] == count + 1);
        count += gates[i] > count;
    }
    return 1;
}

typedef struct {
    size_t *cells, count;
} Starts;

#define FROM(starts) (starts).cells, (starts).count

static Starts choose_starts(const Maze *maze) {
    size_t count = below(3);
    NEW(size_t, cells, count);
    for (size_t i = 0; i < count; i++) cells[i] = mostly_below(maze->cells);
    return (Starts){cells, count};
}

static int has_endless(const Maze *maze, const int32_t *moves, Starts starts) {
    for (size_t i = 0; i < (starts.count ? starts.count : maze->cells); i++)
        if (moves[starts.count ? starts.cells[i] : i] == GRIDPLAY_FOREVER) return 1;
    return 0;
}

// Solves with only the gate of `lift` in play, and with `target` as the only exit. Either may be
// none.
static int solve_alone(const Maze *maze, size_t lift, uint32_t target, int32_t *moves) {
    char grid[maze->cells];
    for (size_t i = 0; i < maze->cells; i++) {
        int is_held =
            lift != GRIDPLAY_NO_CELL && maze->gates[i] && maze->gates[i] != maze->gates[lift];
        int is_old_exit = maze->grid[i] == 'E' && target != GRIDPLAY_NO_TARGET;
        grid[i] = i == target ? 'E' : is_held || is_old_exit ? '.' : maze->grid[i];
    }
    return answered(gridplay_maze_solve(ON(maze, grid), NULL, moves, &error));
}

static void check_findings(const Maze *maze, const gridplay_maze_finding *findings, size_t count) {
    NEW(int32_t, moves, maze->cells);
    for (size_t i = 0; i < count; i++) {
        gridplay_maze_finding found = findings[i], last = findings[i - (i > 0)];
        assert(i == 0 || last.detour > found.detour ||
               (last.detour == found.detour && last.gate < found.gate));
        assert(maze->gates[found.gate] && found.seals <= maze->rules.cut_off);
        for (size_t cell = 0; cell < found.gate; cell++)
            assert(maze->gates[cell] != maze->gates[found.gate]);
        if (solve_alone(maze, found.gate, found.target, moves))
            assert(moves[found.start] == GRIDPLAY_FOREVER);
    }
}

static void chase(const Maze *maze) {
    size_t capacity = below(12), count;
    NEW(gridplay_maze_finding, findings, capacity);
    if (!ok(gridplay_maze_chase(ON(maze, maze->grid), &options, findings, capacity, &count,
                                &error)))
        return;
    if (count > capacity) count = capacity;
    for (size_t i = 0; i < count; i++)
        assert(maze->gates[findings[i].target] != maze->gates[findings[i].gate]);
    check_findings(maze, findings, count);
}

// Every finding is real and is in the fix, and one gate that is picked is not overlooked.
static void audit(const Maze *maze, Starts starts, const char *fixed) {
    size_t count, picked = (256 * below(3) + below(256)) % maze->cells;
    NEW(gridplay_maze_finding, findings, maze->cells);
    NEW(int32_t, moves, maze->cells);
    if (!ok(gridplay_maze_audit(ON(maze, maze->grid), FROM(starts), &options, findings, maze->cells,
                                &count, &error)))
        return;
    check_findings(maze, findings, count < 8 ? count : 8);
    while (picked > 0 && !maze->gates[picked]) picked--;
    int is_listed = 0;
    for (size_t i = 0; i < count; i++) {
        int is_start = starts.count == 0;
        for (size_t j = 0; j < starts.count; j++) is_start |= starts.cells[j] == findings[i].start;
        assert(is_start && findings[i].target == GRIDPLAY_NO_TARGET);
        assert(fixed[findings[i].gate] == '.');
        is_listed |= maze->gates[findings[i].gate] == maze->gates[picked];
    }
    if (solve_alone(maze, picked, GRIDPLAY_NO_TARGET, moves))
        assert(is_listed == has_endless(maze, moves, starts));
}

// The fix is safe, and its first gate is not spare.
static void check_fix(const Maze *maze, Starts starts, const char *fixed) {
    NEW(char, one_back, maze->cells);
    NEW(int32_t, moves, maze->cells);
    uint32_t first = 0;
    for (size_t i = 0; i < maze->cells; i++) {
        assert(fixed[i] == maze->grid[i] || (maze->grid[i] == '?' && fixed[i] == '.'));
        if (!first && fixed[i] != maze->grid[i]) first = maze->gates[i];
        one_back[i] = first && maze->gates[i] == first ? '?' : fixed[i];
    }
    if (answered(gridplay_maze_solve(ON(maze, fixed), NULL, moves, &error)))
        assert(!has_endless(maze, moves, starts));
    if (first && answered(gridplay_maze_solve(ON(maze, one_back), NULL, moves, &error)))
        assert(has_endless(maze, moves, starts));
}

static void fix_and_audit(const Maze *maze) {
    Starts starts = choose_starts(maze);
    NEW(char, fixed, maze->cells);
    if (!ok(gridplay_maze_fix(ON(maze, maze->grid), FROM(starts), &options, fixed, &error))) {
        size_t found;
        ok(gridplay_maze_audit(ON(maze, maze->grid), FROM(starts), &options, NULL, 0, &found,
                               &error));
        return;
    }
    check_fix(maze, starts, fixed);
    audit(maze, starts, fixed);
}

#endif
