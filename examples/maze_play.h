// Shows the keeper's best play from one cell. Places are (row,column), counted from 1.
#ifndef MAZE_PLAY_H
#define MAZE_PLAY_H

#include "program.h"

typedef struct {
    char *grid;
    size_t rows, cols;
    gridplay_maze_rules rules;
    int32_t *moves;
} Maze;

static void print_place(const Maze *maze, size_t cell) {
    printf(" (%zu,%zu)", cell / maze->cols + 1, cell % maze->cols + 1);
}

static void print_grid(const Maze *maze, const char *title, const char *cells) {
    printf("  %s:\n", title);
    for (size_t row = 0; row < maze->rows; row++)
        printf("    %.*s\n", (int)maze->cols, cells + row * maze->cols);
}

// The direction that the runner takes from each cell while every lift is open.
static uint8_t *find_open_steps(const Maze *maze, char *setting) {
    size_t cells = maze->rows * maze->cols;
    for (size_t i = 0; i < cells; i++) setting[i] = maze->grid[i] == '?' ? '.' : maze->grid[i];
    uint8_t *steps = resize(NULL, cells, 1);
    gridplay_error error;
    check(gridplay_maze_steps(setting, maze->rows, maze->cols, &maze->rules, NULL, steps, &error),
          &error);
    return steps;
}

// Prints the lifts to close with the runner on `cell`, and returns where he then steps.
static size_t show_closing(const Maze *maze, size_t cell, uint8_t open_step, char *setting) {
    size_t stride = open_step & (GRIDPLAY_UP | GRIDPLAY_DOWN) ? maze->cols : 1, closed = 0;
    size_t next = open_step & (GRIDPLAY_UP | GRIDPLAY_LEFT) ? cell - stride : cell + stride;
    int32_t now = maze->moves[cell], then = maze->moves[next];
    // Asking costs a solve, and on most of a long route closing nothing is plainly best.
    if (now == GRIDPLAY_FOREVER ? then != now || maze->rules.cut_off : then != now - 1) {
        gridplay_error error;
        check(gridplay_maze_best_move(maze->grid, maze->rows, maze->cols, &maze->rules, maze->moves,
                                      cell, &next, setting, &error),
              &error);
        for (size_t lift = 0; lift < maze->rows * maze->cols; lift++)
            if (maze->grid[lift] == '?' && setting[lift] == '#') print_place(maze, lift), closed++;
    }
    if (!closed) printf(" nothing");
    return next;
}

static void show_play(const Maze *maze, size_t start) {
    size_t cells = maze->rows * maze->cols, length = 0, cell = start, *route = NULL;
    char *setting = resize(NULL, cells, 1);
    char *marks = memcpy(resize(NULL, cells, 1), maze->grid, cells);
    uint8_t *open_steps = find_open_steps(maze, setting);
    print_grid(maze, "Maze (each lift is open unless the move closes it)", maze->grid);
    printf("  Start at");
    print_place(maze, start);
    putchar('\n');

    while (open_steps[cell] && marks[cell] != '*') {
        route = grow(route, length, sizeof *route);
        route[length++] = cell;
        marks[cell] = '*';
        printf("  Move %zu: close", length);
        size_t next = show_closing(maze, cell, open_steps[cell], setting);
        printf("; the runner %s", next == cell ? "is sealed in at" : "steps to");
        print_place(maze, cell = next);
        putchar('\n');
    }

    if (maze->moves[cell] == GRIDPLAY_NO_ROUTE) {
        puts("  There is no route to an exit, even with every lift open.");
    } else if (marks[cell] == 'E') {
        printf("  The runner is out after %zu move%s.\n", length, length == 1 ? "" : "s");
    } else if (route[length - 1] == cell) {
        puts("  The runner stays sealed in for ever.");
    } else {
        size_t first = 0;
        while (route[first] != cell) first++;
        printf("  Loop: moves %zu to %zu repeat for ever, through", first + 1, length);
        for (size_t i = first; i < length; i++) print_place(maze, route[i]), marks[route[i]] = 'o';
        putchar('\n');
    }
    if (length > 0) print_grid(maze, "Route (* passed once, o in the loop)", marks);
    free(route);
    free(setting);
    free(marks);
    free(open_steps);
}

#endif
