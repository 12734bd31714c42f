// How long a board of optional ladders takes to finish, and which ladders are worth climbing.
#include <gridplay.h>
#include <stdio.h>

enum { ROWS = 6, COLS = 6 };

static int fail(const gridplay_error *error) {
    fprintf(stderr, "error: %s\n", error->message);
    return 1;
}

int main(void) {
    // The path starts bottom left, turns back on each row, and so ends top left.
    // Each number is the rows that a ladder climbs from that square, or 0 for no ladder.
    const int32_t heights[ROWS * COLS] = {0, 0, 0, 0, 0, 0,  //
                                          0, 0, 0, 0, 0, 0,  //
                                          0, 0, 0, 0, 0, 0,  //
                                          0, 0, 0, 0, 0, 0,  //
                                          0, 0, 0, 0, 0, 0,  //
                                          0, 1, 0, 5, 4, 0};
    gridplay_error error;

    double mean;
    if (gridplay_ladders_solve(heights, ROWS, COLS, &mean, &error)) return fail(&error);
    printf("With the best play, a game takes %.4f turns on average.\n", mean);

    double turns[ROWS * COLS];
    uint8_t climb[ROWS * COLS];
    if (gridplay_ladders_strategy(heights, ROWS, COLS, turns, climb, &error)) return fail(&error);
    for (int cell = 0; cell < ROWS * COLS; cell++) {
        if (heights[cell] == 0) continue;
        int top = cell - heights[cell] * COLS;
        printf("%s the ladder at row %d, column %d: %.4f turns from its top, %.4f from its foot.\n",
               climb[cell] ? "Climb" : "Pass", cell / COLS, cell % COLS, turns[top], turns[cell]);
    }
    return 0;
}
