// What the header promises of a maze's verdict, of a chase, and of the exploit that is told.
#include "contract.h"

static const char door[] = "...?..E.#####........";
static const char two_doors[] = "...#......E?.?.";

static gridplay_maze_verdict verdict = {.struct_size = sizeof verdict};
static gridplay_maze_exploit_info info = {.struct_size = sizeof info};
static gridplay_maze_event events[64];
static gridplay_maze_finding findings[4];
static int32_t moves[32];
static uint8_t cues[32];
static char fixed[32];
static size_t size, loop;

#define ON(grid, cols) grid, strlen(grid) / (cols), cols
#define STARTS(...) (size_t[]){__VA_ARGS__}, COUNT(((size_t[]){__VA_ARGS__}))
#define EVERYWHERE NULL, 0
#define CHASE(...) RULES(.chase = GRIDPLAY_CHASE_PLAYER, .ties = GRIDPLAY_TIES_ANY, __VA_ARGS__)

static gridplay_status judge(const char *grid, size_t cols, const gridplay_maze_rules *rules,
                             const size_t *starts, size_t count) {
    return gridplay_maze_check(ON(grid, cols), rules, starts, count, NULL, NULL, &verdict, &error);
}

static gridplay_status tell(const char *grid, size_t cols, const gridplay_maze_rules *rules,
                            const size_t *starts, size_t count, size_t gate) {
    return gridplay_maze_exploit(ON(grid, cols), rules, starts, count, gate, NULL, events,
                                 COUNT(events), cues, &info, &error);
}

static size_t count_cues(uint8_t cue, size_t cells) {
    size_t count = 0;
    for (size_t cell = 0; cell < cells; cell++) count += cues[cell] == cue;
    return count;
}

static void a_verdict_minds_only_its_starts(void) {
    OK(judge(door, 7, NULL, STARTS(4, 20)));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_SAFE && !verdict.is_exploitable);
    CHECK(verdict.most_steps == 2 && verdict.gates_in_play == 1 && verdict.gate_count == 1);
    CHECK(verdict.start == GRIDPLAY_NO_CELL && verdict.stranded_start == GRIDPLAY_NO_CELL);
    OK(gridplay_maze_check(ON(door, 7), NULL, STARTS(4, 1), NULL, moves, &verdict, &error));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_EXPLOITABLE && verdict.is_exploitable == 1);
    CHECK(verdict.start == 1 && verdict.target == GRIDPLAY_NO_TARGET && verdict.most_steps == 0);
    CHECK(moves[0] == GRIDPLAY_FOREVER && moves[4] == 2 && moves[8] == GRIDPLAY_WALL);
}

static void no_route_says_why_and_hides_no_exploit(void) {
    OK(judge("E?..?E#.", 8, NULL, STARTS(2, 7)));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_NO_ROUTE && verdict.stranded_start == 7);
    CHECK(verdict.is_exploitable && verdict.start == 2);
    OK(judge("..E#?", 5, NULL, STARTS(0)));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_NO_ROUTE && verdict.stranded_start == GRIDPLAY_NO_CELL);
    CHECK(verdict.gates_in_play == 0 && verdict.gate_count == 1 && verdict.most_steps == 2);
    OK(judge("..#?#", 5, CHASE(), EVERYWHERE));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_NO_ROUTE && verdict.gates_in_play == 0);
}

static void a_chase_has_every_door_in_play(void) {
    const gridplay_maze_rules *rules = CHASE(.closed_cost = 1);
    OK(gridplay_maze_chase(ON(two_doors, 5), rules, NULL, NULL, 0, &size, &error));
    CHECK(size == 0);
    OK(judge(two_doors, 5, rules, STARTS(0)));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_EXPLOITABLE && verdict.target < 15);
    OK(tell(two_doors, 5, rules, EVERYWHERE, GRIDPLAY_ANY_GATE));
    CHECK(info.gate == GRIDPLAY_NO_CELL && info.target == verdict.target && info.needs_luck);
    CHECK(info.loop_start < info.event_count && count_cues(0, 15) == 15);
    OK(gridplay_maze_fix(ON(two_doors, 5), rules, EVERYWHERE, NULL, fixed, &error));
    CHECK(fixed[10] == 'E' && (fixed[11] == '?') != (fixed[13] == '?'));
    OK(gridplay_maze_check(fixed, 3, 5, rules, EVERYWHERE, NULL, NULL, &verdict, &error));
    CHECK(verdict.kind == GRIDPLAY_VERDICT_SAFE && verdict.target == GRIDPLAY_NO_TARGET);
    OK(gridplay_maze_audit(ON(door, 7), CHASE(), EVERYWHERE, NULL, findings, 4, &size, &error));
    CHECK(size == 1 && findings[0].gate == 3 && door[findings[0].target] == '.');
}

static void a_call_that_needs_an_exit_refuses_a_chase(void) {
    INVALID(gridplay_maze_solve(ON(door, 7), CHASE(), NULL, moves, &error), "chase");
    INVALID(gridplay_maze_steps(ON(door, 7), CHASE(), NULL, cues, &error), "chase");
    INVALID(gridplay_maze_play(ON(door, 7), CHASE(), 0, NULL, NULL, 0, &size, &loop, &error),
            "chase");
    INVALID(gridplay_maze_best_move(ON(door, 7), CHASE(), moves, 0, &size, fixed, &error), "chase");
    INVALID(gridplay_maze_check(ON(door, 7), CHASE(), EVERYWHERE, NULL, moves, &verdict, &error),
            "moves");
}

static int32_t stop_at_half(void *reached, double fraction) {
    *(double *)reached = fraction;
    return fraction >= 0.5;
}

// The doors stand in the open, where only trying each cell shows them to be harmless.
static void a_long_chase_tells_how_far_it_got(void) {
    enum { SIDE = 32 };
    char grid[SIDE * SIDE];
    memset(grid, '.', sizeof grid);
    grid[1] = grid[SIDE * SIDE - 2] = '?';
    for (size_t threads = 1; threads <= 2; threads++) {
        double reached = 0;
        gridplay_options options = {sizeof options, threads, 0, stop_at_half, &reached};
        CHECK(gridplay_maze_check(
                  grid, SIDE, SIDE, RULES(.chase = GRIDPLAY_CHASE_PLAYER, .closed_cost = 1),
                  EVERYWHERE, &options, NULL, &verdict, NULL) == GRIDPLAY_CANCELLED);
        CHECK(reached >= 0.5 && (reached < 1 || threads > 1));
    }
}

static void an_exploit_with_one_door_has_cues(void) {
    OK(tell(door, 7, NULL, STARTS(20, 0), GRIDPLAY_ANY_GATE));
    CHECK(info.start == 0 && info.gate == 3 && info.target == GRIDPLAY_NO_TARGET &&
          !info.needs_luck);
    CHECK(info.loop_start < info.event_count && cues[2] == GRIDPLAY_CUE_CLOSE);
    CHECK(count_cues(GRIDPLAY_CUE_CLOSE, 21) == 1 && count_cues(GRIDPLAY_CUE_OPEN, 21) == 1);
    size_t whole = info.event_count;
    events[2].cell = 99;
    OK(gridplay_maze_exploit(ON(door, 7), NULL, STARTS(0), 3, NULL, events, 2, NULL, &info,
                             &error));
    CHECK(info.event_count == whole && events[1].cell == 2 && events[2].cell == 99);

    OK(tell(".?E", 3, RULES(.cut_off = GRIDPLAY_CUT_OFF_ALLOWED), EVERYWHERE, GRIDPLAY_ANY_GATE));
    CHECK(info.event_count == 1 && info.loop_start == 1 && cues[0] == GRIDPLAY_CUE_CLOSE);
}

static void an_exploit_may_need_luck_or_be_missing(void) {
    OK(tell("..?.#...E", 3, RULES(.ties = GRIDPLAY_TIES_ANY), EVERYWHERE, 2));
    CHECK(info.gate == 2 && info.needs_luck == 1 && count_cues(0, 9) == 9);
    OK(tell(door, 7, NULL, STARTS(20), GRIDPLAY_ANY_GATE));
    CHECK(info.start == GRIDPLAY_NO_CELL && info.gate == GRIDPLAY_NO_CELL && !info.needs_luck);
    CHECK(info.event_count == 0 && info.loop_start == GRIDPLAY_NO_LOOP && count_cues(0, 21) == 21);
}

static void bad_arguments_are_named(void) {
    INVALID(judge(".?.", 3, NULL, EVERYWHERE), "no exit");
    INVALID_AT(judge(door, 7, NULL, STARTS(0, 8)), "starts", 1, "wall");
    INVALID_AT(judge(door, 7, CHASE(), STARTS(21)), "starts", 0, "21");
    INVALID_AT(tell(door, 7, NULL, STARTS(0, 8), 3), "starts", 1, "wall");
    INVALID_AT(tell(door, 7, CHASE(), STARTS(21), GRIDPLAY_ANY_GATE), "starts", 0, "21");
    INVALID_AT(gridplay_maze_fix(ON(door, 7), CHASE(), STARTS(8), NULL, fixed, &error), "starts", 0,
               "wall");
    INVALID_AT(tell(door, 7, NULL, EVERYWHERE, 9), "grid", 9, "row 1, column 2: gate is 9");
    INVALID(tell(door, 7, NULL, EVERYWHERE, 21), "gate is 21");
    MISSING(judge(door, 7, NULL, NULL, 1), "starts");
    MISSING(tell(door, 7, NULL, NULL, 1, 3), "starts");
    MISSING(gridplay_maze_check(ON(door, 7), NULL, EVERYWHERE, NULL, NULL, NULL, &error),
            "verdict");
    MISSING(
        gridplay_maze_exploit(ON(door, 7), NULL, EVERYWHERE, 3, NULL, NULL, 0, NULL, NULL, &error),
        "info");
    MISSING(
        gridplay_maze_exploit(ON(door, 7), NULL, EVERYWHERE, 3, NULL, NULL, 1, NULL, &info, &error),
        "events");
}

int main(void) {
    RUN(a_verdict_minds_only_its_starts);
    RUN(no_route_says_why_and_hides_no_exploit);
    RUN(a_chase_has_every_door_in_play);
    RUN(a_call_that_needs_an_exit_refuses_a_chase);
    RUN(a_long_chase_tells_how_far_it_got);
    RUN(an_exploit_with_one_door_has_cues);
    RUN(an_exploit_may_need_luck_or_be_missing);
    RUN(bad_arguments_are_named);
    return report();
}
