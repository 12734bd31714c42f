// Prints what was read of a level, its verdict, its audit and its fix.
#ifndef MAZE_REPORT_H
#define MAZE_REPORT_H

#include "maze_play.h"

#include <inttypes.h>

// In the order of the GRIDPLAY_DIAGONALS_ values, and of the directions' bits.
static const char *const diagonal_names[] = {"never", "both-clear", "either-clear", "always", NULL};
static const char *const direction_names[] = {"up", "down", "left", "right", NULL};

static void print_grid(const Maze *maze, const char *cells) {
    for (size_t row = 0; row < maze->rows; row++)
        printf("%.*s\n", (int)maze->cols, cells + row * maze->cols);
}

static char *copy_text(const Maze *maze) {
    return memcpy(resize(NULL, maze->rows, maze->cols), maze->text, maze->rows * maze->cols);
}

static size_t count_cells(const Maze *maze, char cell) {
    size_t count = 0;
    for (size_t i = 0; i < maze->rows * maze->cols; i++) count += maze->grid[i] == cell;
    return count;
}

static size_t count_moves(const Maze *maze, int32_t moves) {
    size_t count = 0;
    for (size_t i = 0; i < maze->rows * maze->cols; i++) count += maze->moves[i] == moves;
    return count;
}

static void print_what_was_read(const Maze *maze) {
    const gridplay_maze_rules *rules = &maze->rules;
    size_t lifts = count_cells(maze, '?'), exits = count_cells(maze, 'E');
    printf("Level: %zu x %zu, with %zu lift%s and %zu exit%s\n", maze->rows, maze->cols, lifts,
           plural(lifts), exits, plural(exits));
    printf("Rules: lifts that touch move %s, diagonals %s, cut-offs %s, %s",
           rules->join_lifts ? "as one" : "apart", diagonal_names[rules->diagonals],
           rules->cut_off ? "allowed" : "forbidden",
           rules->ties == GRIDPLAY_TIES_ANY ? "any ties" : "ties in order");
    if (rules->gates) printf(", named gates");
    if (rules->costs) printf(", cells with costs");
    if (rules->straight_cost) printf(", a straight step costs %d", rules->straight_cost);
    if (rules->diagonal_cost) printf(", a diagonal step costs %d", rules->diagonal_cost);
    if (rules->closed_cost) printf(", a closed lift costs %u more", (unsigned)rules->closed_cost);
    putchar('\n');
}

static void print_endless_cells(const Maze *maze) {
    char *marks = copy_text(maze);
    for (size_t i = 0; i < maze->rows * maze->cols; i++)
        if (maze->moves[i] == GRIDPLAY_FOREVER && maze->grid[i] == '.') marks[i] = '!';
    print_grid(maze, marks);
    free(marks);
}

static void print_why_no_route(const Maze *maze) {
    if (maze->verdict.stranded_start == GRIDPLAY_NO_CELL) {
        puts("No route: no lift has a route to an exit, so nothing was checked.");
    } else {
        printf("No route: from");
        print_place(maze, maze->verdict.stranded_start);
        puts(" no exit can be reached, even with every lift open.");
    }
}

static void print_verdict(const Maze *maze) {
    size_t endless = count_moves(maze, GRIDPLAY_FOREVER);
    size_t stranded = count_moves(maze, GRIDPLAY_NO_ROUTE);
    if (maze->verdict.kind == GRIDPLAY_VERDICT_NO_ROUTE) print_why_no_route(maze);
    if (maze->verdict.kind == GRIDPLAY_VERDICT_SAFE)
        printf("Safe: %sno switching of lifts keeps the runner in for ever.\n",
               maze->start_count ? "from these starts, " : "");
    if (endless)
        printf("%s: from %zu cell%s (!) the runner need never get out.\n",
               maze->verdict.is_exploitable ? "Exploit" : "Elsewhere", endless, plural(endless));
    if (stranded) printf("Cells with no route to an exit: %zu\n", stranded);
}

static void print_start(const Maze *maze, size_t start) {
    int32_t moves = maze->moves[start];
    printf("From");
    print_place(maze, start);
    if (moves < 0)
        puts(moves == GRIDPLAY_FOREVER ? ": for ever" : ": no route");
    else
        printf(": at most %d move%s\n", (int)moves, plural((size_t)moves));
}

static void print_finding(const Maze *maze, const gridplay_maze_finding *finding) {
    printf("  the gate at");
    print_place(maze, finding->gate);
    if (finding->seals) printf(" can seal the runner in%s", finding->detour ? ", and" : "");
    if (finding->detour || !finding->seals) printf(" forces a detour of %" PRIu64, finding->detour);
    printf("; start at");
    print_place(maze, finding->start);
    putchar('\n');
}

static void show_audit(const Maze *maze) {
    // No gate is listed twice, so room for every lift is always enough.
    size_t lifts = count_cells(maze, '?'), count;
    gridplay_maze_finding *findings = resize(NULL, lifts, sizeof *findings);
    gridplay_error error;
    check(gridplay_maze_audit(maze->grid, maze->rows, maze->cols, &maze->rules, maze->starts,
                              maze->start_count, &maze->options, findings, lifts, &count, &error),
          &error);
    if (count == 0)
        puts("Audit: no gate is an exploit by itself.");
    else if (count == 1)
        puts("Audit: 1 gate is an exploit by itself:");
    else
        printf("Audit: %zu gates are exploits by themselves, worst first:\n", count);
    for (size_t i = 0; i < count; i++) print_finding(maze, &findings[i]);
    free(findings);
}

static void show_fix(const Maze *maze) {
    char *fixed = resize(NULL, maze->rows, maze->cols), *marks = copy_text(maze);
    gridplay_error error;
    check(gridplay_maze_fix(maze->grid, maze->rows, maze->cols, &maze->rules, maze->starts,
                            maze->start_count, &maze->options, fixed, &error),
          &error);
    if (memcmp(fixed, maze->grid, maze->rows * maze->cols) == 0) {
        puts("Fix: none is needed.");
    } else {
        printf("Fix: hold open");
        for (size_t i = 0; i < maze->rows * maze->cols; i++) {
            if (fixed[i] == maze->grid[i]) continue;
            print_place(maze, i);
            marks[i] = fixed[i];
        }
        putchar('\n');
        print_grid(maze, marks);
    }
    free(fixed);
    free(marks);
}

static void print_cures(void) {
    puts("Or keep the gates: let the runner open them and plan as though all were open, or let");
    puts("them only close while he walks, leaving him a route. See docs/curing.md.");
}

#endif
