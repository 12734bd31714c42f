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

// Prints the keeper's move with the runner on `cell`, and returns where the runner steps.
static size_t show_move(const Maze *maze, size_t number, size_t cell, char *setting) {
    size_t next, closed = 0;
    gridplay_error error;
    check(gridplay_maze_best_move(maze->grid, maze->rows, maze->cols, &maze->rules, maze->moves,
                                  cell, &next, setting, &error),
          &error);
    printf("  Move %zu: close", number);
    for (size_t lift = 0; lift < maze->rows * maze->cols; lift++)
        if (maze->grid[lift] == '?' && setting[lift] == '#') print_place(maze, lift), closed++;
    printf("%s; the runner %s", closed ? "" : " nothing",
           next == cell ? "is sealed in at" : "steps to");
    print_place(maze, next);
    putchar('\n');
    return next;
}

static void show_play(const Maze *maze, size_t start) {
    size_t cells = maze->rows * maze->cols, length = 0, cell = start, *route = NULL;
    char *setting = resize(NULL, cells, 1),
         *marks = memcpy(resize(NULL, cells, 1), maze->grid, cells);
    print_grid(maze, "Maze (each lift is open unless the move closes it)", maze->grid);
    printf("  Start at");
    print_place(maze, start);
    putchar('\n');

    for (; marks[cell] != '*' && marks[cell] != 'E'; length++) {
        if (maze->moves[cell] == GRIDPLAY_NO_ROUTE) break;
        route = grow(route, length, sizeof *route);
        route[length] = cell;
        marks[cell] = '*';
        cell = show_move(maze, length + 1, cell, setting);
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
}

#endif
