// A program written against release 0.3, which uses all that it added. Never update it.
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

static const char door[] = "...?..E.#####........";

static void a_maze_has_links(void) {
    const gridplay_link links[] = {{0, 3, 9}, {0, 2, 1}, {2, 3, 1}};
    FOLLOWED_BY_JUNK(gridplay_maze_rules, linked, {0}, 0, NULL, NULL, 0, 0, 0, 0, 0, links, 3,
                     GRIDPLAY_LINKS_BESIDE_GRID, GRIDPLAY_TIES_IN_ORDER);
    int32_t moves[4];
    OK(gridplay_maze_solve("...E", 1, 4, &linked.value, NULL, moves, &error));
    CHECK(moves[0] == 2 && moves[1] == 2);

    uint8_t steps[4 + 3];
    linked.value.links_only = GRIDPLAY_LINKS_ONLY;
    OK(gridplay_maze_steps("...E", 1, 4, &linked.value, NULL, steps, &error));
    CHECK(memcmp(steps, "\0\0\0\0\0\1\1", sizeof steps) == 0);
    CHECK(gridplay_maze_solve(".E#.", 1, 4, &linked.value, NULL, moves, &error) ==
          GRIDPLAY_INVALID_ARGUMENT);
    CHECK(strcmp(gridplay_error_array(&error), "links") == 0 && error.index == 1);
    CHECK(GRIDPLAY_MAX_LINKS >= 134217728);
}

static void ties_may_fall_any_way(void) {
    FOLLOWED_BY_JUNK(gridplay_maze_rules, tied, {0}, 0, NULL, NULL, 0, 0, 0, 0, 0, NULL, 0, 0,
                     GRIDPLAY_TIES_ANY);
    int32_t moves[9];
    OK(gridplay_maze_solve("..?.#...E", 3, 3, &tied.value, NULL, moves, &error));
    CHECK(moves[0] == GRIDPLAY_FOREVER);
    tied.value.ties = GRIDPLAY_TIES_IN_ORDER;
    OK(gridplay_maze_solve("..?.#...E", 3, 3, &tied.value, NULL, moves, &error));
    CHECK(moves[0] == 4);
}

static void gates_are_numbered_audited_and_chased(void) {
    uint32_t gates[4];
    OK(gridplay_maze_gates("?.??", 1, 4, NULL, NULL, gates, &error));
    CHECK(gates[0] == 1 && gates[1] == 0 && gates[2] == 2 && gates[3] == 3);

    // The second finding must stay as it is, so a finding can never grow.
    gridplay_maze_finding found[2] = {{0}, {1, 2, 3, 4, 5}};
    const size_t start = 1;
    size_t count;
    OK(gridplay_maze_audit(door, 3, 7, NULL, &start, 1, NULL, found, 1, &count, &error));
    CHECK(count == 1 && found[0].gate == 3 && found[0].start == 1 && !found[0].seals);
    CHECK(found[0].target == GRIDPLAY_NO_TARGET && found[0].detour == 8);
    OK(gridplay_maze_chase(door, 3, 7, NULL, NULL, found, 1, &count, &error));
    CHECK(count == 1 && found[0].gate == 3 && (found[0].target == 2 || found[0].target == 4));
    CHECK(found[1].gate == 1 && found[1].start == 2 && found[1].detour == 5);
    OK(gridplay_maze_chase("..?..", 1, 5, NULL, NULL, NULL, 0, &count, &error));
    CHECK(count == 0);
}

static void a_game_among_players_has_a_length(void) {
    const gridplay_jump ladder = {1, 3, GRIDPLAY_JUMP_OPTIONAL};
    FOLLOWED_BY_JUNK(gridplay_board, coin, &ladder, 1, NULL, 2, 4, GRIDPLAY_OVERSHOOT_WIN);
    FOLLOWED_BY_JUNK(gridplay_length, length, 0, 0, 0, 0);
    const uint32_t positions[] = {0, 0};
    const double level = 0.9;
    double turns;
    OK(gridplay_board_length(&coin.value, positions, 2, &level, 1, NULL, &length.value, &turns,
                             &error));
    CHECK_CLOSE(length.value.mean_turns, 53.0 / 16);
    CHECK_CLOSE(length.value.variance_turns, 87.0 / 256);
    CHECK_CLOSE(length.value.mean_rounds, 33.0 / 16);
    CHECK_CLOSE(length.value.variance_rounds, 15.0 / 256);
    CHECK(turns == 4 && length.junk[0] == 0xA5);
}

int main(void) {
    RUN(a_maze_has_links);
    RUN(ties_may_fall_any_way);
    RUN(gates_are_numbered_audited_and_chased);
    RUN(a_game_among_players_has_a_length);
    return report();
}
