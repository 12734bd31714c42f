// What the header promises of mazes.
#include "contract.h"

static const char door[] = "...?..E.#####........";

static int32_t moves[32];
static uint8_t bytes[32];
static char setting[32];
static gridplay_maze_event events[32];
static gridplay_maze_finding findings[4];
static uint32_t gate_numbers[32];
static size_t size, loop;

// The two fields of the rules for a list of {source, target, cost}.
#define LINKS(...) \
    .links = (gridplay_link[]){__VA_ARGS__}, .link_count = COUNT(((gridplay_link[]){__VA_ARGS__}))
#define HOLDS(array, type, ...) \
    CHECK(!memcmp(array, (type[]){__VA_ARGS__}, sizeof (type[]){__VA_ARGS__}))

static void mazes_are_answered(void) {
    gridplay_maze_rules rules = {.struct_size = sizeof rules};
    OK(gridplay_maze_solve(".?E#.", 1, 5, &rules, NULL, moves, &error));
    HOLDS(moves, int32_t, 2, 1, 0, GRIDPLAY_WALL, GRIDPLAY_NO_ROUTE);
    rules.cut_off = GRIDPLAY_CUT_OFF_ALLOWED;
    OK(gridplay_maze_solve(".?E#.", 1, 5, &rules, NULL, moves, &error));
    OK(gridplay_maze_best_move(".?E#.", 1, 5, &rules, moves, 0, &size, setting, &error));
    CHECK(moves[0] == GRIDPLAY_FOREVER && size == 0 && !memcmp(setting, ".#E#.", 5));

    OK(gridplay_maze_steps("E.E", 1, 3, NULL, NULL, bytes, &error));
    CHECK(bytes[0] == 0 && bytes[1] == GRIDPLAY_LEFT);
    memcpy(rules.step_order, (uint8_t[]){GRIDPLAY_RIGHT, GRIDPLAY_UP, GRIDPLAY_DOWN, GRIDPLAY_LEFT},
           4);
    OK(gridplay_maze_steps("E.E", 1, 3, &rules, NULL, bytes, &error));
    CHECK(bytes[1] == GRIDPLAY_RIGHT);
}

static void bad_mazes_are_refused(void) {
    INVALID_AT(gridplay_maze_solve("E..x", 2, 2, NULL, NULL, moves, &error), "grid", 3,
               "row 1, column 1");
    INVALID_AT(gridplay_maze_solve("E.\n..", 2, 2, NULL, NULL, moves, &error), "grid", 2, "'\\n'");
    INVALID(gridplay_maze_steps("....", 2, 2, NULL, NULL, bytes, &error), "no exit");

    OK(gridplay_maze_solve(door, 3, 7, NULL, NULL, moves, &error));
    INVALID_AT(gridplay_maze_best_move(door, 3, 7, NULL, moves, 8, &size, setting, &error), "grid",
               8, "wall");
    CHECK(gridplay_maze_best_move(door, 3, 7, NULL, moves, 21, &size, setting, &error) ==
          GRIDPLAY_INVALID_ARGUMENT);
    moves[20] = INT32_MAX;
    INVALID_AT(gridplay_maze_best_move(door, 3, 7, NULL, moves, 0, &size, setting, &error), "moves",
               20, "moves");
}

// The steps that the keeper can force from one cell of a grid.
static int steps_from(size_t cell, const char *grid, size_t cols,
                      const gridplay_maze_rules *rules) {
    OK(gridplay_maze_steps(grid, strlen(grid) / cols, cols, rules, NULL, bytes, &error));
    return bytes[cell];
}

static void each_diagonal_mode_minds_its_corners(void) {
    const char *const with_walls[] = {"E...", "E#..", "E##."};
    for (uint32_t mode = GRIDPLAY_DIAGONALS_NEVER; mode <= GRIDPLAY_DIAGONALS_ALWAYS; mode++)
        for (uint32_t walls = 0; walls < 3; walls++)
            CHECK((steps_from(3, with_walls[walls], 2, RULES(.diagonals = mode)) ==
                   GRIDPLAY_UP_LEFT) == (walls < mode));
    CHECK(steps_from(2, ".E..", 2, RULES(.diagonals = 1)) == GRIDPLAY_UP_RIGHT);
    CHECK(steps_from(1, "..E.", 2, RULES(.diagonals = 1)) == GRIDPLAY_DOWN_LEFT);
    CHECK(steps_from(0, "...E", 2, RULES(.diagonals = 1)) == GRIDPLAY_DOWN_RIGHT);
}

static void costs_steer_the_runner(void) {
    CHECK(steps_from(1, "E..E", 4, RULES(.costs = (uint16_t[]){3, 1, 1, 1})) == GRIDPLAY_RIGHT);
    CHECK(steps_from(3, "E...", 2, RULES(.diagonals = 1, .diagonal_cost = 3)) == GRIDPLAY_UP);
    CHECK(steps_from(3, "E...", 2, RULES(.diagonals = 1, .straight_cost = 2, .diagonal_cost = 3)) ==
          GRIDPLAY_UP_LEFT);
    CHECK(steps_from(2, "E?...E", 6, RULES(.closed_cost = 1)) == GRIDPLAY_LEFT);
    CHECK(steps_from(2, "E?...E", 6, RULES(.closed_cost = 2)) == (GRIDPLAY_LEFT | GRIDPLAY_RIGHT));
}

static void a_gate_moves_as_one(void) {
    const uint32_t gates[] = {0, 7, 0, 7, 0};
    CHECK(steps_from(2, "E?.?E", 5, NULL) == (GRIDPLAY_LEFT | GRIDPLAY_RIGHT));
    CHECK(steps_from(2, "E?.?E", 5, RULES(.gates = gates)) == GRIDPLAY_LEFT);
    CHECK(steps_from(2, "E??..E", 6, NULL) == (GRIDPLAY_LEFT | GRIDPLAY_RIGHT));
    CHECK(steps_from(2, "E??..E", 6, RULES(.join_lifts = GRIDPLAY_LIFTS_JOINED)) == GRIDPLAY_LEFT);
}

static void any_ties_let_the_keeper_choose_among_cheapest_steps(void) {
    const gridplay_maze_rules *any = RULES(.ties = GRIDPLAY_TIES_ANY);
    CHECK(steps_from(1, "E.E", 3, any) == (GRIDPLAY_LEFT | GRIDPLAY_RIGHT));
    CHECK(steps_from(1, "E..E", 4, any) == GRIDPLAY_LEFT);
    OK(gridplay_maze_solve("..?.#...E", 3, 3, NULL, NULL, moves, &error));
    CHECK(moves[0] == 4);
    OK(gridplay_maze_solve("..?.#...E", 3, 3, any, NULL, moves, &error));
    CHECK(moves[0] == GRIDPLAY_FOREVER);
}

static void a_link_is_one_step_one_way(void) {
    OK(gridplay_maze_solve(".#.E#.", 1, 6, RULES(LINKS({0, 2, 7}, {2, 5, 1})), NULL, moves,
                           &error));
    HOLDS(moves, int32_t, 2, GRIDPLAY_WALL, 1, 0, GRIDPLAY_WALL, GRIDPLAY_NO_ROUTE);
    // On a tie the grid's step comes first, and `costs` does not scale a link.
    CHECK(steps_from(0, "..E", 3, RULES(LINKS({0, 2, 2}))) == GRIDPLAY_RIGHT && bytes[3] == 0);
    CHECK(steps_from(0, "..E", 3, RULES(LINKS({0, 2, 5}), .costs = (uint16_t[]){1, 1, 5})) == 0);
    CHECK(bytes[3] == 1);
}

static void links_alone_make_a_graph(void) {
    gridplay_maze_rules *graph = RULES(LINKS({0, 3, 1}, {0, 3, 1}, {3, 0, 1}, {1, 0, UINT32_MAX}),
                                       .links_only = GRIDPLAY_LINKS_ONLY);
    OK(gridplay_maze_solve("...E", 1, 4, graph, NULL, moves, &error));
    HOLDS(moves, int32_t, 1, 2, GRIDPLAY_NO_ROUTE, 0);
    bytes[8] = 9;
    OK(gridplay_maze_steps("...E", 1, 4, graph, NULL, bytes, &error));
    HOLDS(bytes, uint8_t, 0, 0, 0, 0, 1, 0, 0, 1, 9);
    graph->ties = GRIDPLAY_TIES_ANY;
    OK(gridplay_maze_steps("...E", 1, 4, graph, NULL, bytes, &error));
    HOLDS(bytes, uint8_t, 0, 0, 0, 0, 1, 1, 0, 1, 9);
}

static gridplay_status play(const char *grid, size_t cols, const gridplay_maze_rules *rules,
                            size_t start, size_t capacity) {
    return gridplay_maze_play(grid, strlen(grid) / cols, cols, rules, start, NULL,
                              capacity ? events : NULL, capacity, &size, &loop, &error);
}

static int is_event(size_t index, uint32_t kind, uint32_t cell) {
    return events[index].kind == kind && events[index].cell == cell;
}

static void a_play_has_each_kind_of_ending(void) {
    OK(play(".?E#.", 5, NULL, 0, COUNT(events)));
    CHECK(size == 2 && loop == GRIDPLAY_NO_LOOP);
    CHECK(is_event(0, GRIDPLAY_EVENT_STEP, 1) && is_event(1, GRIDPLAY_EVENT_STEP, 2));
    OK(play(".?E#.", 5, NULL, 4, COUNT(events)));
    CHECK(size == 0 && loop == GRIDPLAY_NO_LOOP);
    OK(play(".?E#.", 5, RULES(.cut_off = GRIDPLAY_CUT_OFF_ALLOWED), 0, COUNT(events)));
    CHECK(size == 1 && loop == 1 && is_event(0, GRIDPLAY_EVENT_CLOSE, 1));

    OK(play("E?..?E", 6, NULL, 2, COUNT(events)));
    CHECK(size == loop + 6 && is_event(0, GRIDPLAY_EVENT_CLOSE, 1));
    CHECK(is_event(1, GRIDPLAY_EVENT_STEP, 3) && is_event(2, GRIDPLAY_EVENT_OPEN, 1));
}

static void a_play_is_cut_to_its_capacity(void) {
    OK(play("....E", 5, NULL, 0, 0));
    CHECK(size == 4);
    events[2] = (gridplay_maze_event){9, 9};
    OK(play("....E", 5, NULL, 0, 2));
    CHECK(size == 4 && is_event(1, GRIDPLAY_EVENT_STEP, 2) && is_event(2, 9, 9));
}

static gridplay_status fix(const gridplay_maze_rules *rules, const size_t *starts, size_t count) {
    return gridplay_maze_fix(door, 3, 7, rules, starts, count, NULL, setting, &error);
}

static void a_fix_minds_only_its_starts(void) {
    OK(fix(NULL, NULL, 0));
    CHECK(!memcmp(setting, "......E.#####........", 21));
    OK(fix(NULL, (size_t[]){4, 20}, 2));
    CHECK(!memcmp(setting, door, 21));
    OK(fix(NULL, (size_t[]){4, 0}, 2));
    CHECK(setting[3] == '.');
}

static gridplay_status audit(const char *grid, size_t cols, const gridplay_maze_rules *rules,
                             const size_t *starts, size_t start_count) {
    return gridplay_maze_audit(grid, strlen(grid) / cols, cols, rules, starts, start_count, NULL,
                               findings, COUNT(findings), &size, &error);
}

static gridplay_status chase(const char *grid, size_t cols, const gridplay_maze_rules *rules) {
    return gridplay_maze_chase(grid, strlen(grid) / cols, cols, rules, NULL, findings,
                               COUNT(findings), &size, &error);
}

static void an_audit_minds_only_its_starts(void) {
    OK(audit(door, 7, NULL, (size_t[]){4, 1}, 2));
    CHECK(size == 1 && findings[0].gate == 3 && findings[0].start == 1);
    CHECK(findings[0].target == GRIDPLAY_NO_TARGET && !findings[0].seals &&
          findings[0].detour == 8);
    OK(audit(door, 7, NULL, (size_t[]){4, 20}, 2));
    CHECK(size == 0);
    OK(audit(".?E", 3, RULES(.cut_off = GRIDPLAY_CUT_OFF_ALLOWED), NULL, 0));
    CHECK(size == 1 && findings[0].start == 0 && findings[0].seals == 1 && findings[0].detour == 0);
    INVALID(audit(".?.", 3, NULL, NULL, 0), "no exit");
}

static void findings_come_worst_first_and_are_cut_to_their_capacity(void) {
    const char two_doors[] = "E?.....E#E?.......E";
    OK(audit(two_doors, 19, NULL, NULL, 0));
    CHECK(size == 2 && findings[0].gate == 10 && findings[1].gate == 1);
    CHECK(findings[0].detour == 5 && findings[1].detour == 3);
    OK(gridplay_maze_audit(two_doors, 1, 19, NULL, NULL, 0, NULL, NULL, 0, &size, &error));
    CHECK(size == 2);
    findings[0].gate = findings[1].gate = 99;
    OK(gridplay_maze_audit(two_doors, 1, 19, NULL, NULL, 0, NULL, findings, 1, &size, &error));
    CHECK(size == 2 && findings[0].gate == 10 && findings[1].gate == 99);
}

static void a_chase_needs_no_exit(void) {
    const char *const rings[] = {"...?....#####........", door};
    for (size_t i = 0; i < COUNT(rings); i++) {
        OK(chase(rings[i], 7, NULL));
        CHECK(size == 1 && findings[0].gate == 3 && findings[0].detour == 12);
        CHECK(findings[0].target == 2 || findings[0].target == 4);
    }
    OK(gridplay_maze_chase(door, 3, 7, NULL, NULL, NULL, 0, &size, &error));
    CHECK(size == 1);
    OK(chase("..?..", 5, NULL));
    CHECK(size == 0);
}

static void gates_are_numbered_by_their_first_lifts(void) {
    const uint32_t levers[] = {0, 9, 5, 0, 0, 9};
    OK(gridplay_maze_gates("??.?#?", 1, 6, NULL, NULL, gate_numbers, &error));
    HOLDS(gate_numbers, uint32_t, 1, 2, 0, 3, 0, 4);
    OK(gridplay_maze_gates("??E?#?", 1, 6,
                           RULES(.gates = levers, .join_lifts = GRIDPLAY_LIFTS_JOINED), NULL,
                           gate_numbers, &error));
    HOLDS(gate_numbers, uint32_t, 1, 1, 0, 2, 0, 1);
}

static void every_call_refuses(const gridplay_maze_rules *rules, const char *array, size_t index,
                               const char *words) {
    INVALID_AT(gridplay_maze_solve(door, 3, 7, rules, NULL, moves, &error), array, index, words);
    INVALID_AT(gridplay_maze_steps(door, 3, 7, rules, NULL, bytes, &error), array, index, words);
    INVALID_AT(gridplay_maze_best_move(door, 3, 7, rules, moves, 0, &size, setting, &error), array,
               index, words);
    INVALID_AT(play(door, 7, rules, 0, 0), array, index, words);
    INVALID_AT(fix(rules, NULL, 0), array, index, words);
    INVALID_AT(audit(door, 7, rules, NULL, 0), array, index, words);
    INVALID_AT(chase(door, 7, rules), array, index, words);
    gridplay_maze_verdict verdict = {.struct_size = sizeof verdict};
    INVALID_AT(gridplay_maze_check(door, 3, 7, rules, NULL, 0, NULL, NULL, &verdict, &error), array,
               index, words);
    gridplay_maze_exploit_info info = {.struct_size = sizeof info};
    INVALID_AT(gridplay_maze_exploit(door, 3, 7, rules, NULL, 0, GRIDPLAY_ANY_GATE, NULL, NULL, 0,
                                     NULL, &info, &error),
               array, index, words);
    INVALID_AT(gridplay_maze_gates(door, 3, 7, rules, NULL, gate_numbers, &error), array, index,
               words);
}

static void bad_rules_name_the_field_and_the_cell(void) {
    every_call_refuses(RULES(.cut_off = 2), "", SIZE_MAX, "cut_off is 2");
    every_call_refuses(RULES(.step_order = {1, 2, 4, 4}), "", SIZE_MAX, "step_order");
    every_call_refuses(RULES(.diagonals = 4), "", SIZE_MAX, "diagonals is 4");
    every_call_refuses(RULES(.join_lifts = 2), "", SIZE_MAX, "join_lifts is 2");
    every_call_refuses(RULES(.links_only = 2), "", SIZE_MAX, "links_only is 2");
    every_call_refuses(RULES(.chase = 2), "", SIZE_MAX, "chase is 2");
    every_call_refuses(RULES(.ties = 2), "", SIZE_MAX, "ties is 2");
    every_call_refuses(RULES(.step_order = {1, 2, 4, GRIDPLAY_UP_LEFT}), "", SIZE_MAX,
                       "step_order");

    uint16_t costs[21];
    for (size_t i = 0; i < COUNT(costs); i++) costs[i] = door[i] != '#';
    OK(gridplay_maze_solve(door, 3, 7, RULES(.costs = costs), NULL, moves, &error));
    costs[16] = 0;
    every_call_refuses(RULES(.costs = costs), "costs", 16, "row 2, column 2");
    CHECK(strstr(error.message, "costs"));
}

static void a_bad_link_is_named(void) {
    const struct {
        gridplay_link link;
        const char *cause;
    } cases[] = {{{21, 0, 1}, "21"},  {{0, UINT32_MAX, 1}, "4294967295"}, {{8, 0, 1}, "wall"},
                 {{0, 8, 1}, "wall"}, {{5, 5, 1}, "own source"},          {{0, 5, 0}, "cost"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (uint32_t only = 0; only < 2; only++) {
            every_call_refuses(RULES(LINKS({0, 1, 1}, cases[i].link), .links_only = only), "links",
                               1, cases[i].cause);
            CHECK(strstr(error.message, "link 1"));
        }
    const gridplay_link link = {0, 1, 1};
    TOO_LARGE(fix(RULES(.links = &link, .link_count = GRIDPLAY_MAX_LINKS + 1), NULL, 0));
    MISSING(fix(RULES(.link_count = 1), NULL, 0), "links");
}

static void a_graph_refuses_the_rules_of_grid_steps(void) {
    uint16_t costs[21];
    for (size_t i = 0; i < COUNT(costs); i++) costs[i] = 1;
    const gridplay_maze_rules *const bad[] = {
        RULES(.links_only = 1, .step_order = {8, 4, 2, 1}), RULES(.links_only = 1, .costs = costs),
        RULES(.links_only = 1, .diagonals = 1), RULES(.links_only = 1, .straight_cost = 2),
        RULES(.links_only = 1, .diagonal_cost = 2)};
    for (size_t i = 0; i < COUNT(bad); i++) every_call_refuses(bad[i], "", SIZE_MAX, "links_only");
}

static void bad_starts_are_named(void) {
    INVALID_AT(play(door, 7, NULL, 8, 0), "grid", 8, "row 1, column 1");
    CHECK(strstr(error.message, "start") && strstr(error.message, "wall"));
    INVALID(play(door, 7, NULL, 21, 0), "start");
    CHECK(strstr(error.message, "21"));
    INVALID_AT(fix(NULL, (size_t[]){0, 8}, 2), "starts", 1, "row 1, column 1");
    CHECK(strstr(error.message, "start") && strstr(error.message, "wall"));
    INVALID_AT(fix(NULL, (size_t[]){0, 1, 21}, 3), "starts", 2, "21");
    ENDS(fix(NULL, &size, SIZE_MAX), LIMIT_EXCEEDED, "", SIZE_MAX, "starts");
    INVALID_AT(audit(door, 7, NULL, (size_t[]){0, 8}, 2), "starts", 1, "wall");
    INVALID_AT(audit(door, 7, NULL, (size_t[]){21}, 1), "starts", 0, "21");
    ENDS(audit(door, 7, NULL, &size, SIZE_MAX), LIMIT_EXCEEDED, "", SIZE_MAX, "starts");
}

// Two lanes share every gate, so the race must try each gate both ways.
static void a_race_past_its_limit_names_the_cell(void) {
    enum { GATES = 16, COLS = 2 * GATES + 4, CELLS = 3 * COLS };
    char grid[CELLS];
    uint32_t gates[CELLS];
    uint8_t steps[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t col = gates[cell] = cell % COLS;
        int is_divider = cell / COLS == 1 && col > 0, is_lift = col % 2 && col < 2 * GATES;
        grid[cell] = is_divider ? '#' : is_lift ? '?' : '.';
    }
    memcpy(grid + COLS - 2, "E#", 2);
    grid[CELLS - 1] = 'E';
    const gridplay_maze_rules *rules = RULES(.gates = gates, .closed_cost = 5);
    gridplay_status status = gridplay_maze_steps(grid, 3, COLS, rules, NULL, steps, &error);
    char place[48];
    sprintf(place, "row %zu, column %zu", error.index / COLS, error.index % COLS);
    ENDS(status, LIMIT_EXCEEDED, "grid", error.index % CELLS, place);
}

static void null_pointers_are_named(void) {
    MISSING(gridplay_maze_solve(NULL, 3, 7, NULL, NULL, moves, &error), "grid");
    MISSING(gridplay_maze_solve(door, 3, 7, NULL, NULL, NULL, &error), "moves");
    MISSING(gridplay_maze_steps(door, 3, 7, NULL, NULL, NULL, &error), "steps");
    OK(gridplay_maze_solve(door, 3, 7, NULL, NULL, moves, &error));
    MISSING(gridplay_maze_best_move(door, 3, 7, NULL, NULL, 0, &size, setting, &error), "moves");
    MISSING(gridplay_maze_best_move(door, 3, 7, NULL, moves, 0, NULL, setting, &error),
            "next_cell");
    MISSING(gridplay_maze_best_move(door, 3, 7, NULL, moves, 0, &size, NULL, &error), "setting");
    MISSING(gridplay_maze_play(door, 3, 7, NULL, 0, NULL, NULL, 1, &size, &loop, &error), "events");
    MISSING(gridplay_maze_play(door, 3, 7, NULL, 0, NULL, events, 1, NULL, &loop, &error), "count");
    MISSING(gridplay_maze_play(door, 3, 7, NULL, 0, NULL, events, 1, &size, NULL, &error),
            "loop_start");
    MISSING(fix(NULL, NULL, 1), "starts");
    MISSING(gridplay_maze_fix(door, 3, 7, NULL, NULL, 0, NULL, NULL, &error), "fixed");
    MISSING(audit(door, 7, NULL, NULL, 1), "starts");
    MISSING(gridplay_maze_audit(door, 3, 7, NULL, NULL, 0, NULL, NULL, 1, &size, &error),
            "findings");
    MISSING(gridplay_maze_audit(door, 3, 7, NULL, NULL, 0, NULL, findings, 1, NULL, &error),
            "count");
    MISSING(gridplay_maze_chase(door, 3, 7, NULL, NULL, NULL, 1, &size, &error), "findings");
    MISSING(gridplay_maze_chase(door, 3, 7, NULL, NULL, findings, 1, NULL, &error), "count");
    MISSING(gridplay_maze_gates(door, 3, 7, NULL, NULL, NULL, &error), "gates");
}

int main(void) {
    RUN(mazes_are_answered);
    RUN(bad_mazes_are_refused);
    RUN(each_diagonal_mode_minds_its_corners);
    RUN(costs_steer_the_runner);
    RUN(a_gate_moves_as_one);
    RUN(any_ties_let_the_keeper_choose_among_cheapest_steps);
    RUN(a_link_is_one_step_one_way);
    RUN(links_alone_make_a_graph);
    RUN(a_play_has_each_kind_of_ending);
    RUN(a_play_is_cut_to_its_capacity);
    RUN(a_fix_minds_only_its_starts);
    RUN(an_audit_minds_only_its_starts);
    RUN(findings_come_worst_first_and_are_cut_to_their_capacity);
    RUN(a_chase_needs_no_exit);
    RUN(gates_are_numbered_by_their_first_lifts);
    RUN(bad_rules_name_the_field_and_the_cell);
    RUN(a_bad_link_is_named);
    RUN(a_graph_refuses_the_rules_of_grid_steps);
    RUN(bad_starts_are_named);
    RUN(a_race_past_its_limit_names_the_cell);
    RUN(null_pointers_are_named);
    return report();
}
