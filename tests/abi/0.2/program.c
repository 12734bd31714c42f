// A program written against release 0.2, which uses all that it added. Never update it.
#include <gridplay.h>
#include <string.h>

#include "../../c/check.h"

static gridplay_error error;
#define OK(call) CHECK((call) == GRIDPLAY_OK && error.index == SIZE_MAX)

// Each struct is followed by bytes that a later library must take for none of its own fields.
#define FOLLOWED_BY_JUNK(type, name, ...)   \
    struct {                                \
        type value;                         \
        unsigned char junk[64];             \
    } name = {{sizeof(type), __VA_ARGS__}}; \
    memset(name.junk, 0xA5, sizeof name.junk)

static void a_maze_has_costs_and_diagonals(void) {
    const uint16_t costs[] = {3, 1, 1, 1};
    uint8_t steps[6];
    FOLLOWED_BY_JUNK(gridplay_maze_rules, costly, {0}, GRIDPLAY_CUT_OFF_FORBIDDEN, costs, NULL,
                     GRIDPLAY_LIFTS_APART, GRIDPLAY_DIAGONALS_NEVER, 0, 0, 0);
    OK(gridplay_maze_steps("E..E", 1, 4, &costly.value, NULL, steps, &error));
    CHECK(steps[1] == GRIDPLAY_RIGHT);

    FOLLOWED_BY_JUNK(gridplay_maze_rules, king, {0}, 0, NULL, NULL, 0,
                     GRIDPLAY_DIAGONALS_EITHER_CLEAR, 2, 3, 0);
    OK(gridplay_maze_steps("E#..", 2, 2, &king.value, NULL, steps, &error));
    CHECK(steps[3] == GRIDPLAY_UP_LEFT);
    king.value.diagonals = GRIDPLAY_DIAGONALS_BOTH_CLEAR;
    OK(gridplay_maze_steps("...E..", 3, 2, &king.value, NULL, steps, &error));
    CHECK(steps[0] == GRIDPLAY_DOWN_RIGHT && steps[4] == GRIDPLAY_UP_RIGHT);
    king.value.diagonals = GRIDPLAY_DIAGONALS_ALWAYS;
    OK(gridplay_maze_steps("#.E#", 2, 2, &king.value, NULL, steps, &error));
    CHECK(steps[1] == GRIDPLAY_DOWN_LEFT && GRIDPLAY_MAX_SEARCHES >= 10000);
}

static void a_maze_has_gates(void) {
    const uint32_t gates[] = {0, 7, 7, 0, 7, 0};
    uint8_t steps[6];
    FOLLOWED_BY_JUNK(gridplay_maze_rules, levers, {0}, 0, NULL, gates, GRIDPLAY_LIFTS_JOINED, 0, 0,
                     0, 0);
    OK(gridplay_maze_steps("E??.?E", 1, 6, &levers.value, NULL, steps, &error));
    CHECK(steps[3] == GRIDPLAY_RIGHT);
    FOLLOWED_BY_JUNK(gridplay_maze_rules, passable, {0}, 0, NULL, NULL, 0, 0, 0, 0, 1);
    OK(gridplay_maze_steps("E?...E", 1, 6, &passable.value, NULL, steps, &error));
    CHECK(steps[2] == GRIDPLAY_LEFT);
}

static void an_exploit_is_played_and_fixed(void) {
    gridplay_maze_event events[8];
    size_t count, loop_start;
    OK(gridplay_maze_play("E?..?E", 1, 6, NULL, 2, NULL, events, 8, &count, &loop_start, &error));
    CHECK(count == loop_start + 6 && events[0].kind == GRIDPLAY_EVENT_CLOSE && events[0].cell == 1);
    CHECK(events[1].kind == GRIDPLAY_EVENT_STEP && events[2].kind == GRIDPLAY_EVENT_OPEN);
    OK(gridplay_maze_play(".?E", 1, 3, NULL, 0, NULL, NULL, 0, &count, &loop_start, &error));
    CHECK(count == 2 && loop_start == GRIDPLAY_NO_LOOP);

    const char door[] = "...?..E.#####........";
    const size_t starts[] = {0, 8};
    char fixed[21];
    OK(gridplay_maze_fix(door, 3, 7, NULL, starts, 1, NULL, fixed, &error));
    CHECK(memcmp(fixed, "......E.#####........", 21) == 0);
    CHECK(gridplay_maze_fix(door, 3, 7, NULL, starts, 2, NULL, fixed, &error) ==
          GRIDPLAY_INVALID_ARGUMENT);
    CHECK(strcmp(gridplay_error_array(&error), "starts") == 0 && error.index == 1);
}

static void a_table_of_moves_is_answered(void) {
    const gridplay_move moves[] = {{0, 0, 2, 3, 1}, {0, 1, 0, 1, 1}, {0, 1, 2, 1, 1}};
    FOLLOWED_BY_JUNK(gridplay_board, table, NULL, 0, NULL, 0, 2, 0, 0, 0, moves, 3);
    double numbers[3];
    uint8_t take[3];
    OK(gridplay_board_solve(&table.value, NULL, numbers, take, &error));
    CHECK(numbers[0] == 2 && take[0] == 0 && take[1] == 1);
    OK(gridplay_board_uses(&table.value, 0, NULL, numbers, &error));
    CHECK(numbers[0] == 0 && numbers[2] == 1);
    uint64_t residues[3];
    OK(gridplay_board_solve_modulo(&table.value, 7, NULL, residues, &error));
    CHECK(residues[0] == 2 && residues[1] == GRIDPLAY_NO_RESIDUE);
}

int main(void) {
    RUN(a_maze_has_costs_and_diagonals);
    RUN(a_maze_has_gates);
    RUN(an_exploit_is_played_and_fixed);
    RUN(a_table_of_moves_is_answered);
    return report();
}
