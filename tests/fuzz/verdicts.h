// How a maze's verdict and exploit must fit its other answers, and one whole case of a maze.
#ifndef VERDICTS_H
#define VERDICTS_H

#include "mazes.h"

// The script keeps to endless cells, and with cues its switches are on them.
static void exploit(const Maze *maze, const gridplay_maze_rules *rules, Starts starts,
                    int is_exploitable) {
    size_t capacity = below(64), gate = below(2) ? GRIDPLAY_ANY_GATE : mostly_below(maze->cells);
    NEW(gridplay_maze_event, events, capacity);
    NEW(uint8_t, cues, maze->cells);
    NEW(int32_t, moves, maze->cells);
    gridplay_maze_exploit_info info = {.struct_size = sizeof info};
    if (!ok(gridplay_maze_exploit(maze->grid, maze->rows, maze->cols, rules, FROM(starts), gate,
                                  &options, events, capacity, cues, &info, &error)))
        return;
    int is_told = info.start != GRIDPLAY_NO_CELL;
    assert(gate == GRIDPLAY_ANY_GATE ? is_told == is_exploitable : is_told <= is_exploitable);
    if (!is_told || !solve_alone(maze, info.gate, info.target, moves)) return;
    int has_cues = info.gate != GRIDPLAY_NO_CELL && !info.needs_luck;
    assert(info.loop_start <= info.event_count && info.needs_luck <= rules->ties);
    for (size_t i = 0, cell = info.start; i < info.event_count && i < capacity; i++) {
        uint8_t cue =
            events[i].kind == GRIDPLAY_EVENT_OPEN ? GRIDPLAY_CUE_OPEN : GRIDPLAY_CUE_CLOSE;
        if (events[i].kind == GRIDPLAY_EVENT_STEP)
            cell = events[i].cell;
        else
            assert(maze->grid[events[i].cell] == '?' && cues[cell] == (has_cues ? cue : 0));
        assert(moves[cell] == GRIDPLAY_FOREVER);
    }
}

static void verdict(const Maze *maze) {
    Starts starts = choose_starts(maze);
    gridplay_maze_verdict found = {.struct_size = sizeof found};
    if (!ok(gridplay_maze_check(ON(maze, maze->grid), FROM(starts), &options, NULL, &found,
                                &error)))
        return;
    assert((int)found.is_exploitable == has_endless(maze, maze->moves, starts));
    assert(!found.is_exploitable || maze->moves[found.start] == GRIDPLAY_FOREVER);
    assert(found.kind == GRIDPLAY_VERDICT_NO_ROUTE || found.kind == found.is_exploitable);
    for (size_t i = 0; i < starts.count && found.kind == GRIDPLAY_VERDICT_SAFE; i++)
        assert((uint32_t)maze->moves[starts.cells[i]] <= found.most_steps);
    exploit(maze, &maze->rules, starts, (int)found.is_exploitable);
}

// A whole chase can take a solve for each cell.
enum { MOST_CELLS_CHASED = 64 };

// The trap is real, or else one target that is picked is safe. The fix leaves no trap.
static void whole_chase(const Maze *maze) {
    Maze hunted = *maze;
    hunted.rules.chase = GRIDPLAY_CHASE_PLAYER;
    NEW(int32_t, moves, maze->cells);
    NEW(char, fixed, maze->cells);
    gridplay_maze_verdict found = {.struct_size = sizeof found};
    if (!ok(gridplay_maze_check(ON(&hunted, maze->grid), NULL, 0, &options, NULL, &found, &error)))
        return;
    uint32_t target = found.is_exploitable ? found.target : below(maze->cells);
    int is_floor = maze->grid[target] == '.' || maze->grid[target] == 'E';
    assert(is_floor || !found.is_exploitable);
    if (is_floor && solve_alone(maze, GRIDPLAY_NO_CELL, target, moves))
        assert(has_endless(maze, moves, (Starts){0}) == (int)found.is_exploitable);
    exploit(maze, &hunted.rules, (Starts){0}, (int)found.is_exploitable);
    if (ok(gridplay_maze_fix(ON(&hunted, maze->grid), NULL, 0, &options, fixed, &error)) &&
        ok(gridplay_maze_check(ON(&hunted, fixed), NULL, 0, &options, NULL, &found, &error)))
        assert(!found.is_exploitable);
}

static void maze(void) {
    static const uint8_t orders[][4] = {
        {0}, {8, 4, 2, 1}, {2, 8, 1, 4}, {4, 1, 8, 2}, {1, 1, 0, 9}};
    size_t rows = below(24), cols = below(24), cells = rows * cols, cell = mostly_below(cells + 1);
    NEW(char, grid, cells);
    NEW(int32_t, moves, cells);
    NEW(uint32_t, gates, cells);
    Maze maze = {grid, rows, cols, cells, {.struct_size = sizeof maze.rules}, moves, gates};
    maze.rules.ties = mostly_below(2);
    maze.rules.cut_off = mostly_below(2);
    memcpy(maze.rules.step_order, orders[below(5)], 4);
    for (size_t i = 0; i < cells; i++) {
        uint32_t kind = mostly_below(16);
        grid[i] = kind < 16 ? "........####???E"[kind] : (char)kind;
    }
    if (below(4)) choose_movement(&maze.rules, cells);
    if (below(2)) choose_links(&maze.rules, grid, cells);
    int has_gates = number_gates(&maze);
    if (has_gates) chase(&maze);
    if (has_gates && cells <= MOST_CELLS_CHASED) whole_chase(&maze);
    if (!ok(gridplay_maze_solve(ON(&maze, grid), &options, moves, &error))) return;
    steps(&maze);
    if (maze.rules.ties) ties(&maze);
    play(&maze, cell);
    if (has_gates) fix_and_audit(&maze);
    if (has_gates) verdict(&maze);
    // This spoils `moves`, so it comes last.
    best_move(&maze, cell);
}

#endif
