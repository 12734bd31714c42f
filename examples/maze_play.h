// Shows the keeper's best play from one cell, as a script of steps and switches.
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

static void show_play(const Maze *maze, size_t start) {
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

#endif
