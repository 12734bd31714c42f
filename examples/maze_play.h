// Shows an exploit, or else the keeper's longest play, as a script of steps and switches.
#ifndef MAZE_PLAY_H
#define MAZE_PLAY_H

#include "maze_reader.h"

static void print_place(const Maze *maze, size_t cell) {
    printf(" (%zu,%zu)", cell / maze->cols + 1, cell % maze->cols + 1);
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

static void print_lead(const Maze *maze, size_t start, const gridplay_maze_event *events,
                       size_t count) {
    printf("  Start at");
    print_place(maze, start);
    puts(", with every gate open:");
    print_events(maze, events, count);
}

static void print_cue(const Maze *maze, const uint8_t *cues, uint8_t cue, const char *verb) {
    if (!memchr(cues, cue, maze->rows * maze->cols)) return;
    printf("    %s the gate when he is on", verb);
    for (size_t i = 0; i < maze->rows * maze->cols; i++)
        if (cues[i] == cue) print_place(maze, i);
    putchar('\n');
}

// A script follows just one of the runner's cheapest routes.
static void print_other_ties(const Maze *maze, bool needs_luck, const uint8_t *cues) {
    if (needs_luck) {
        puts("  This may need luck with how he breaks ties.");
    } else {
        puts("  However he breaks ties:");
        print_cue(maze, cues, GRIDPLAY_CUE_CLOSE, "close");
        print_cue(maze, cues, GRIDPLAY_CUE_OPEN, "open");
    }
}

// Some start must be endless. Few scripts have more events than the maze has cells, so a second
// call is rare.
static void show_exploit(const Maze *maze, const size_t *starts, size_t start_count) {
    size_t cells = maze->rows * maze->cols;
    gridplay_maze_exploit_info info = {.struct_size = sizeof info, .event_count = cells};
    gridplay_maze_event *events = NULL;
    uint8_t *cues = resize(NULL, cells, 1);
    gridplay_error error;
    for (size_t capacity = 0; capacity < info.event_count;) {
        events = resize(events, capacity = info.event_count, sizeof *events);
        check(gridplay_maze_exploit(maze->grid, maze->rows, maze->cols, &maze->rules, starts,
                                    start_count, GRIDPLAY_ANY_GATE, &maze->options, events,
                                    capacity, cues, &info, &error),
              &error);
    }
    print_lead(maze, info.start, events, info.loop_start);
    bool loops = info.loop_start < info.event_count;
    puts(loops ? "  Then, for ever:" : "  The runner stays sealed in for ever.");
    print_events(maze, events + info.loop_start, info.event_count - info.loop_start);
    if (maze->rules.ties == GRIDPLAY_TIES_ANY) print_other_ties(maze, info.needs_luck, cues);
    free(events);
    free(cues);
}

// The start must not be endless.
static void show_longest_play(const Maze *maze, size_t start) {
    size_t count = maze->rows * maze->cols, loop_start;
    gridplay_maze_event *events = NULL;
    gridplay_error error;
    for (size_t capacity = 0; capacity < count;) {
        events = resize(events, capacity = count, sizeof *events);
        check(gridplay_maze_play(maze->grid, maze->rows, maze->cols, &maze->rules, start,
                                 &maze->options, events, capacity, &count, &loop_start, &error),
              &error);
    }
    print_lead(maze, start, events, count);
    int32_t moves = maze->moves[start];
    if (moves == GRIDPLAY_NO_ROUTE)
        puts("  There is no route to an exit, even with every lift open.");
    else
        printf("  The runner is out after %d move%s.\n", (int)moves, plural((size_t)moves));
    free(events);
}

static void show_play(const Maze *maze, size_t start) {
    if (maze->moves[start] == GRIDPLAY_FOREVER)
        show_exploit(maze, &start, 1);
    else
        show_longest_play(maze, start);
}

// For a level that was given no start.
static void show_worst_play(const Maze *maze) {
    if (maze->verdict.is_exploitable) {
        show_exploit(maze, NULL, 0);
    } else {
        size_t farthest = 0;
        while (maze->moves[farthest] != (int32_t)maze->verdict.most_steps) farthest++;
        show_longest_play(maze, farthest);
    }
}

#endif
