// Whether a player who switches doors can keep an enemy walking for ever, and which are at fault.
#include <gridplay.h>
#include <stdio.h>

enum { ROWS = 4, COLS = 9, CELLS = ROWS * COLS };

static int fail(const gridplay_error *error) {
    fprintf(stderr, "error: %s\n", error->message);
    return 1;
}

int main(void) {
    // '.' is floor, '#' a wall, '?' a door, and 'E' the exit that the enemy heads for.
    const char level[] =
        "..?...#.."
        "..?...?.E"
        ".####.#.."
        "......#..";
    const size_t spawn = 0;  // row * COLS + column
    const gridplay_maze_rules rules = {
        .struct_size = sizeof rules,
        .join_lifts = GRIDPLAY_LIFTS_JOINED,  // Door cells that touch move as one.
        .ties = GRIDPLAY_TIES_ANY,            // The enemy may take any cheapest route.
    };
    gridplay_error error;

    gridplay_maze_verdict verdict = {.struct_size = sizeof verdict};
    if (gridplay_maze_check(level, ROWS, COLS, &rules, &spawn, 1, NULL, NULL, &verdict, &error))
        return fail(&error);
    if (verdict.kind != GRIDPLAY_VERDICT_EXPLOITABLE) {
        puts(verdict.kind == GRIDPLAY_VERDICT_SAFE ? "The level is safe." : "A route is missing.");
        return 0;
    }
    puts("The enemy can be kept walking for ever. Hold open the doors that this map leaves out:");

    char fixed[CELLS];
    if (gridplay_maze_fix(level, ROWS, COLS, &rules, &spawn, 1, NULL, fixed, &error))
        return fail(&error);
    for (int row = 0; row < ROWS; row++) printf("%.*s\n", COLS, &fixed[row * COLS]);
    return 0;
}
