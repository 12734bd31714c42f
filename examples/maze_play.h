// Shows the keeper's best play from one cell, as a script or move by move.
#ifndef MAZE_PLAY_H
#define MAZE_PLAY_H

#include "maze_reader.h"

typedef struct {
    gridplay_maze_event *events;
    size_t count, loop_start;
} Play;

static void print_place(const Maze *maze, size_t cell) {
    printf(" (%zu,%zu)", cell / maze->cols + 1, cell % maze->cols + 1);
}

static void print_grid(const Maze *maze, const char *indent, const char *cells) {
    for (size_t row = 0; row < maze->rows; row++)
        printf("%s%.*s\n", indent, (int)maze->cols, cells + row * maze->cols);
}

static char *copy_text(const Maze *maze) {
    return memcpy(resize(NULL, maze->rows, maze->cols), maze->text, maze->rows * maze->cols);
}

// Few plays have more events than the maze has cells, so a second call is rare.
static Play find_play(const Maze *maze, size_t start) {
    Play play = {.count = maze->rows * maze->cols};
    for (size_t capacity = 0; capacity < play.count;) {
        play.events = resize(play.events, capacity = play.count, sizeof *play.events);
        gridplay_error error;
        check(gridplay_maze_play(maze->grid, maze->rows, maze->cols, &maze->rules, start,
                                 &maze->options, play.events, capacity, &play.count,
                                 &play.loop_start, &error),
              &error);
    }
    return play;
}

// For a play that has no loop.
static void print_ending(const Maze *maze, size_t start) {
    int32_t moves = maze->moves[start];
    if (moves == GRIDPLAY_NO_ROUTE)
        puts("  There is no route to an exit, even with every lift open.");
    else if (moves == GRIDPLAY_FOREVER)
        puts("  The runner stays sealed in for ever.");
    else
        printf("  The runner is out after %d move%s.\n", (int)moves, plural((size_t)moves));
}

static void print_events(const Maze *maze, const gridplay_maze_event *events, size_t count) {
    static const char *const verbs[] = {[GRIDPLAY_EVENT_STEP] = "the runner steps to",
                                        [GRIDPLAY_EVENT_CLOSE] = "close the gate at",
                                        [GRIDPLAY_EVENT_OPEN] = "open the gate at"};
    for (size_t i = 0; i < count;) {
        uint32_t kind = events[i].kind;
        printf("    %s", verbs[kind]);
        for (; i < count && events[i].kind == kind; i++) print_place(maze, events[i].cell);
        putchar('\n');
    }
}

static void show_script(const Maze *maze, size_t start) {
    Play play = find_play(maze, start);
    bool loops = play.loop_start < play.count;
    printf("  Start at");
    print_place(maze, start);
    puts(", with every gate open:");
    print_events(maze, play.events, loops ? play.loop_start : play.count);
    if (loops) {
        puts("  Then, for ever:");
        print_events(maze, play.events + play.loop_start, play.count - play.loop_start);
    } else {
        print_ending(maze, start);
    }
    free(play.events);
}

typedef struct {
    size_t *cells, count;
} Cells;

static void append(Cells *list, size_t cell) {
    list->cells = grow(list->cells, list->count, sizeof *list->cells);
    list->cells[list->count++] = cell;
}

static size_t place_in(const Cells *list, size_t cell) {
    size_t place = 0;
    while (list->cells[place] != cell) place++;
    return place;
}

// Makes the switches up to the runner's next step, and returns its cell, or `cell` if he has none.
static size_t next_step(const Play *play, size_t *done, Cells *closed, size_t cell) {
    while (*done < play->count) {
        gridplay_maze_event event = play->events[(*done)++];
        if (event.kind == GRIDPLAY_EVENT_STEP) return event.cell;
        if (event.kind == GRIDPLAY_EVENT_CLOSE) {
            append(closed, event.cell);
        } else {
            size_t place = place_in(closed, event.cell);
            closed->cells[place] = closed->cells[--closed->count];
        }
    }
    return cell;
}

// The judge's view, where each lift moves alone and the keeper sets them all before each move.
static void show_moves(const Maze *maze, size_t start) {
    Play play = find_play(maze, start);
    Cells route = {0}, closed = {0};
    char *marks = copy_text(maze);
    puts("  Maze (each lift is open unless the move closes it):");
    print_grid(maze, "    ", maze->text);
    printf("  Start at");
    print_place(maze, start);
    putchar('\n');

    size_t cell = start, done = 0;
    while (maze->moves[cell] != GRIDPLAY_NO_ROUTE && marks[cell] != 'E' && marks[cell] != '*') {
        append(&route, cell);
        marks[cell] = '*';
        size_t next = next_step(&play, &done, &closed, cell);
        printf("  Move %zu: close%s", route.count, closed.count ? "" : " nothing");
        for (size_t i = 0; i < closed.count; i++) print_place(maze, closed.cells[i]);
        printf("; the runner %s", next == cell ? "is sealed in at" : "steps to");
        print_place(maze, cell = next);
        putchar('\n');
    }

    if (marks[cell] == '*' && route.cells[route.count - 1] != cell) {
        size_t first = place_in(&route, cell);
        printf("  Loop: moves %zu to %zu repeat for ever, through", first + 1, route.count);
        for (size_t i = first; i < route.count; i++) {
            print_place(maze, route.cells[i]);
            marks[route.cells[i]] = 'o';
        }
        putchar('\n');
    } else {
        print_ending(maze, start);
    }
    if (route.count > 0) {
        puts("  Route (* passed once, o in the loop):");
        print_grid(maze, "    ", marks);
    }
    free(play.events);
    free(route.cells);
    free(closed.cells);
    free(marks);
}

#endif
