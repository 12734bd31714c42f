// What programs already compiled rely on: layouts, constants, and structs of other lengths.
#include <gridplay.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#define AT(type, field, offset) CHECK(offsetof(gridplay_##type, field) == (offset))

static void layouts_are_fixed(void) {
    const size_t word = sizeof(size_t);
    AT(error, message, word);
    CHECK(sizeof(gridplay_error) == word + 248 && sizeof(gridplay_status) == 4);
    AT(options, threads, word), AT(options, memory_limit, 2 * word);
    AT(options, progress, 3 * word), AT(options, context, 4 * word);
    AT(maze_rules, step_order, word), AT(maze_rules, cut_off, word + 4);
    AT(maze_rules, costs, word + 8), AT(maze_rules, gates, 2 * word + 8);
    AT(maze_rules, join_lifts, 3 * word + 8), AT(maze_rules, diagonals, 3 * word + 12);
    AT(maze_rules, straight_cost, 3 * word + 16), AT(maze_rules, diagonal_cost, 3 * word + 18);
    AT(maze_rules, closed_cost, 3 * word + 20);
    AT(maze_rules, links, 3 * word + 24), AT(maze_rules, link_count, 4 * word + 24);
    AT(maze_rules, links_only, 5 * word + 24), AT(maze_rules, ties, 5 * word + 28);
    AT(maze_rules, chase, 5 * word + 32);
    AT(maze_verdict, kind, word), AT(maze_verdict, is_exploitable, word + 4);
    AT(maze_verdict, start, word + 8), AT(maze_verdict, target, word + 12);
    AT(maze_verdict, most_steps, word + 16), AT(maze_verdict, gates_in_play, word + 20);
    AT(maze_verdict, gate_count, word + 24), AT(maze_verdict, stranded_start, word + 28);
    AT(maze_exploit_info, event_count, word), AT(maze_exploit_info, loop_start, 2 * word);
    AT(maze_exploit_info, start, 3 * word), AT(maze_exploit_info, target, 3 * word + 4);
    AT(maze_exploit_info, gate, 3 * word + 8), AT(maze_exploit_info, needs_luck, 3 * word + 12);
    AT(link, source, 0), AT(link, target, 4), AT(link, cost, 8);
    CHECK(sizeof(gridplay_link) == 12);
    AT(maze_finding, gate, 0), AT(maze_finding, start, 4), AT(maze_finding, target, 8);
    AT(maze_finding, seals, 12), AT(maze_finding, detour, 16);
    CHECK(sizeof(gridplay_maze_finding) == 24);
    AT(maze_event, kind, 0), AT(maze_event, cell, 4);
    CHECK(sizeof(gridplay_maze_event) == 8);
    AT(jump, source, 0), AT(jump, target, 4), AT(jump, kind, 8);
    CHECK(sizeof(gridplay_jump) == 12);
    AT(board, jumps, word), AT(board, jump_count, 2 * word), AT(board, face_weights, 3 * word);
    AT(board, faces, 4 * word), AT(board, goal, 5 * word), AT(board, overshoot, 5 * word + 4);
    AT(board, chain, 5 * word + 8), AT(board, extra_roll_face, 5 * word + 12);
    AT(board, moves, 5 * word + 16), AT(board, move_count, 6 * word + 16);
    AT(move, source, 0), AT(move, choice, 4), AT(move, target, 8), AT(move, turns, 12);
    AT(move, weight, 16);
    CHECK(sizeof(gridplay_move) == 24);
    AT(summary, variance, offsetof(gridplay_summary, mean) + 8);
    AT(summary, fewest_turns, offsetof(gridplay_summary, mean) + 16);
    AT(summary, finish_chance, offsetof(gridplay_summary, mean) + 24);
    AT(length, mean_turns, offsetof(gridplay_summary, mean));
    AT(length, variance_turns, offsetof(gridplay_length, mean_turns) + 8);
    AT(length, mean_rounds, offsetof(gridplay_length, mean_turns) + 16);
    AT(length, variance_rounds, offsetof(gridplay_length, mean_turns) + 24);
}

#define ENDS_WITH(type, field)                                                     \
    CHECK(offsetof(gridplay_##type, field) + sizeof((gridplay_##type){0}.field) == \
          sizeof(gridplay_##type))

// A later release would take an old program's padding for a field.
static void no_growing_struct_ends_in_padding(void) {
    ENDS_WITH(options, context);
    ENDS_WITH(maze_rules, chase);
    ENDS_WITH(maze_verdict, stranded_start);
    ENDS_WITH(maze_exploit_info, needs_luck);
    ENDS_WITH(board, move_count);
    ENDS_WITH(summary, finish_chance);
    ENDS_WITH(length, variance_rounds);
}

static void constants_are_fixed(void) {
    const int statuses[] = {GRIDPLAY_OK,
                            GRIDPLAY_NULL_POINTER,
                            GRIDPLAY_INVALID_ARGUMENT,
                            GRIDPLAY_LIMIT_EXCEEDED,
                            GRIDPLAY_OUT_OF_MEMORY,
                            GRIDPLAY_CANCELLED,
                            GRIDPLAY_INTERNAL,
                            GRIDPLAY_INACCURATE};
    for (int i = 0; i < (int)COUNT(statuses); i++) CHECK(statuses[i] == i);
    CHECK(GRIDPLAY_UP == 1 && GRIDPLAY_DOWN == 2 && GRIDPLAY_LEFT == 4 && GRIDPLAY_RIGHT == 8);
    CHECK(GRIDPLAY_UP_LEFT == 16 && GRIDPLAY_UP_RIGHT == 32);
    CHECK(GRIDPLAY_DOWN_LEFT == 64 && GRIDPLAY_DOWN_RIGHT == 128);
    CHECK(GRIDPLAY_DIAGONALS_NEVER == 0 && GRIDPLAY_DIAGONALS_BOTH_CLEAR == 1);
    CHECK(GRIDPLAY_DIAGONALS_EITHER_CLEAR == 2 && GRIDPLAY_DIAGONALS_ALWAYS == 3);
    CHECK(GRIDPLAY_LIFTS_APART == 0 && GRIDPLAY_LIFTS_JOINED == 1);
    CHECK(GRIDPLAY_LINKS_BESIDE_GRID == 0 && GRIDPLAY_LINKS_ONLY == 1);
    CHECK(GRIDPLAY_TIES_IN_ORDER == 0 && GRIDPLAY_TIES_ANY == 1);
    CHECK(GRIDPLAY_CHASE_NONE == 0 && GRIDPLAY_CHASE_PLAYER == 1);
    CHECK(GRIDPLAY_VERDICT_SAFE == 0 && GRIDPLAY_VERDICT_EXPLOITABLE == 1);
    CHECK(GRIDPLAY_VERDICT_NO_ROUTE == 2 && GRIDPLAY_NO_CELL == UINT32_MAX);
    CHECK(GRIDPLAY_CUE_CLOSE == 1 && GRIDPLAY_CUE_OPEN == 2 && GRIDPLAY_ANY_GATE == SIZE_MAX);
    CHECK(GRIDPLAY_NO_TARGET == UINT32_MAX && GRIDPLAY_MAX_LINKS >= 1 << 27);
    CHECK(GRIDPLAY_EVENT_STEP == 0 && GRIDPLAY_EVENT_CLOSE == 1 && GRIDPLAY_EVENT_OPEN == 2);
    CHECK(GRIDPLAY_NO_LOOP == SIZE_MAX && GRIDPLAY_NO_RESIDUE == UINT64_MAX);
    CHECK(GRIDPLAY_FOREVER == -1 && GRIDPLAY_NO_ROUTE == -2 && GRIDPLAY_WALL == -3);
    CHECK(GRIDPLAY_CUT_OFF_FORBIDDEN == 0 && GRIDPLAY_CUT_OFF_ALLOWED == 1);
    CHECK(GRIDPLAY_JUMP_FORCED == 0 && GRIDPLAY_JUMP_OPTIONAL == 1);
    CHECK(GRIDPLAY_OVERSHOOT_STAY == 0 && GRIDPLAY_OVERSHOOT_WIN == 1 &&
          GRIDPLAY_OVERSHOOT_BOUNCE == 2);
    CHECK(GRIDPLAY_CHAIN_OFF == 0 && GRIDPLAY_CHAIN_ON == 1 && GRIDPLAY_DEFAULT_FACES == 6);
    CHECK(GRIDPLAY_MAX_CELLS >= 1 << 27 && GRIDPLAY_MAX_BATCH >= 1000000000);
    CHECK(GRIDPLAY_MAX_SEARCHES >= 10000);
    CHECK(GRIDPLAY_MAX_FACES >= 65536 && GRIDPLAY_MAX_WALK >= 20000000000);
}

// A copy in a block of exactly `size` bytes, so that a memory checker sees any access past it.
static void *resized(const void *whole, size_t whole_size, size_t size) {
    size_t *copy = calloc(1, size < sizeof size ? sizeof size : size);
    memcpy(copy, whole, size < whole_size ? size : whole_size);
    *copy = size;
    return copy;
}

static int32_t cancel(void *context, double fraction) { return (void)context, (void)fraction, 1; }

static gridplay_status with_options(void *options) {
    int32_t moves[1];
    return gridplay_maze_solve("E", 1, 1, NULL, options, moves, NULL);
}

static int32_t first_moves;

static gridplay_status with_rules(void *rules) {
    int32_t moves[3] = {0};
    gridplay_status status = gridplay_maze_solve(".?E", 1, 3, rules, NULL, moves, NULL);
    first_moves = moves[0];
    return status;
}

static gridplay_status with_verdict(void *verdict) {
    return gridplay_maze_check(".#E", 1, 3, NULL, NULL, 0, NULL, NULL, verdict, NULL);
}

static gridplay_status with_info(void *info) {
    return gridplay_maze_exploit(".?E", 1, 3, NULL, NULL, 0, 1, NULL, NULL, 0, NULL, info, NULL);
}

static const gridplay_board one_step = {
    .struct_size = sizeof one_step, .goal = 1, .overshoot = GRIDPLAY_OVERSHOOT_WIN};
static double turns[2];

static gridplay_status with_board(void *board) {
    return gridplay_board_solve(board, NULL, turns, NULL, NULL);
}

static gridplay_status with_summary(void *summary) {
    return gridplay_board_summary(&one_step, 0, NULL, summary, NULL);
}

static gridplay_status with_length(void *length) {
    return gridplay_board_length(&one_step, (uint32_t[]){0}, 1, NULL, 0, NULL, length, NULL, NULL);
}

static gridplay_status try_size(gridplay_status (*call)(void *), const void *whole, size_t size,
                                char last) {
    size_t whole_size = *(const size_t *)whole;
    char *copy = resized(whole, whole_size, size);
    if (last) copy[size - 1] = last;
    gridplay_status status = call(copy);
    free(copy);
    return status;
}

static const gridplay_options options = {.struct_size = sizeof options, .progress = cancel};
static const gridplay_maze_rules rules = {.struct_size = sizeof rules,
                                          .cut_off = GRIDPLAY_CUT_OFF_ALLOWED};
static const gridplay_maze_verdict verdict = {.struct_size = sizeof verdict};
static const gridplay_maze_exploit_info info = {.struct_size = sizeof info};
static const gridplay_summary summary = {.struct_size = sizeof summary};
static const gridplay_length length = {.struct_size = sizeof length};

static void a_shorter_struct_has_defaults_for_the_rest(void) {
    CHECK(try_size(with_options, &options, offsetof(gridplay_options, progress), 0) == GRIDPLAY_OK);
    CHECK(try_size(with_options, &options, offsetof(gridplay_options, context), 0) ==
          GRIDPLAY_CANCELLED);
    CHECK(try_size(with_rules, &rules, offsetof(gridplay_maze_rules, cut_off), 0) == GRIDPLAY_OK);
    CHECK(first_moves == 2);
    CHECK(try_size(with_board, &one_step, offsetof(gridplay_board, overshoot), 0) == GRIDPLAY_OK);
    CHECK_CLOSE(turns[0], 6.0);

    gridplay_maze_verdict kind_only = {
        .struct_size = offsetof(gridplay_maze_verdict, is_exploitable), .start = 7};
    CHECK(with_verdict(&kind_only) == GRIDPLAY_OK && kind_only.start == 7);
    CHECK(kind_only.kind == GRIDPLAY_VERDICT_NO_ROUTE);
    CHECK(try_size(with_info, &info, offsetof(gridplay_maze_exploit_info, gate), 0) == GRIDPLAY_OK);

    gridplay_summary partial = {offsetof(gridplay_summary, variance), -1, -1, -1, -1};
    CHECK(with_summary(&partial) == GRIDPLAY_OK && partial.variance == -1);
    CHECK_CLOSE(partial.mean, 1.0);
    CHECK(partial.struct_size == offsetof(gridplay_summary, variance));

    gridplay_length turns_only = {offsetof(gridplay_length, mean_rounds), -1, -1, -1, -1};
    CHECK(with_length(&turns_only) == GRIDPLAY_OK && turns_only.mean_rounds == -1);
    CHECK_CLOSE(turns_only.mean_turns, 1.0);
}

// Release 0.1 ended the rules before `costs`, and the board before `moves`.
static void a_struct_may_end_before_any_added_field(void) {
    const size_t rule_sizes[] = {
        offsetof(gridplay_maze_rules, costs),         offsetof(gridplay_maze_rules, gates),
        offsetof(gridplay_maze_rules, join_lifts),    offsetof(gridplay_maze_rules, diagonals),
        offsetof(gridplay_maze_rules, straight_cost), offsetof(gridplay_maze_rules, diagonal_cost),
        offsetof(gridplay_maze_rules, closed_cost)};
    gridplay_maze_rules passable = rules;
    passable.closed_cost = 1;
    CHECK(with_rules(&passable) == GRIDPLAY_OK && first_moves == 2);
    for (size_t i = 0; i < COUNT(rule_sizes); i++) {
        CHECK(try_size(with_rules, &passable, rule_sizes[i], 0) == GRIDPLAY_OK);
        CHECK(first_moves == GRIDPLAY_FOREVER);
        CHECK(try_size(with_rules, &passable, rule_sizes[i] + 1, 0) == GRIDPLAY_INVALID_ARGUMENT);
    }

    const gridplay_move move = {0, 0, 1, 5, 1};
    gridplay_board table = {
        .struct_size = sizeof table, .goal = 1, .moves = &move, .move_count = 1};
    CHECK(with_board(&table) == GRIDPLAY_OK && turns[0] == 5);
    CHECK(try_size(with_board, &table, offsetof(gridplay_board, moves), 0) == GRIDPLAY_OK);
    CHECK_CLOSE(turns[0], 6.0);
}

// Release 0.2 ended the rules before `links`.
static void the_rules_may_end_before_links_and_ties(void) {
    gridplay_maze_rules linked = rules;
    linked.links = &(gridplay_link){0, 2, 1};
    linked.link_count = 1;
    linked.links_only = linked.ties = 2;
    CHECK(try_size(with_rules, &linked, offsetof(gridplay_maze_rules, links), 0) == GRIDPLAY_OK);
    CHECK(first_moves == GRIDPLAY_FOREVER);
    CHECK(try_size(with_rules, &linked, offsetof(gridplay_maze_rules, links_only), 0) ==
          GRIDPLAY_OK);
    CHECK(first_moves == 1);
    linked.links_only = GRIDPLAY_LINKS_ONLY;
    CHECK(try_size(with_rules, &linked, offsetof(gridplay_maze_rules, ties), 0) == GRIDPLAY_OK);
    CHECK(with_rules(&linked) == GRIDPLAY_INVALID_ARGUMENT);
}

// Release 0.3 ended the rules before `chase`.
static void the_rules_may_end_before_the_chase(void) {
    gridplay_maze_rules hunting = rules;
    hunting.chase = GRIDPLAY_CHASE_PLAYER;
    CHECK(try_size(with_rules, &hunting, offsetof(gridplay_maze_rules, chase), 0) == GRIDPLAY_OK);
    CHECK(with_rules(&hunting) == GRIDPLAY_INVALID_ARGUMENT);
}

static void a_longer_struct_needs_a_zero_tail(void) {
    CHECK(try_size(with_verdict, &verdict, sizeof verdict + 16, 0) == GRIDPLAY_OK);
    CHECK(try_size(with_verdict, &verdict, sizeof verdict + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_info, &info, sizeof info + 16, 0) == GRIDPLAY_OK);
    CHECK(try_size(with_info, &info, sizeof info + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_options, &options, sizeof options + 16, 0) == GRIDPLAY_CANCELLED);
    CHECK(try_size(with_rules, &rules, sizeof rules + 16, 0) == GRIDPLAY_OK &&
          first_moves == GRIDPLAY_FOREVER);
    CHECK(try_size(with_board, &one_step, sizeof one_step + 16, 0) == GRIDPLAY_OK);
    CHECK_CLOSE(turns[0], 1.0);
    CHECK(try_size(with_summary, &summary, sizeof summary + 16, 0) == GRIDPLAY_OK);
    CHECK(try_size(with_length, &length, sizeof length + 16, 0) == GRIDPLAY_OK);
    CHECK(try_size(with_options, &options, sizeof options + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_rules, &rules, sizeof rules + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_board, &one_step, sizeof one_step + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_summary, &summary, sizeof summary + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_length, &length, sizeof length + 16, 1) == GRIDPLAY_INVALID_ARGUMENT);
}

static void a_size_that_no_header_gave_is_refused(void) {
    const size_t sizes[] = {0, 1, sizeof(size_t) + 1, 1 << 20};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        CHECK(try_size(with_options, &options, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
        CHECK(try_size(with_rules, &rules, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
        CHECK(try_size(with_verdict, &verdict, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
        CHECK(try_size(with_info, &info, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
        CHECK(try_size(with_board, &one_step, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
        CHECK(try_size(with_summary, &summary, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
        CHECK(try_size(with_length, &length, sizes[i], 0) == GRIDPLAY_INVALID_ARGUMENT);
    }
    CHECK(try_size(with_verdict, &verdict, sizeof(size_t), 0) == GRIDPLAY_INVALID_ARGUMENT);
    CHECK(try_size(with_board, &one_step, offsetof(gridplay_board, goal), 0) ==
          GRIDPLAY_INVALID_ARGUMENT);
}

int main(void) {
    RUN(layouts_are_fixed);
    RUN(no_growing_struct_ends_in_padding);
    RUN(constants_are_fixed);
    RUN(a_shorter_struct_has_defaults_for_the_rest);
    RUN(a_struct_may_end_before_any_added_field);
    RUN(the_rules_may_end_before_links_and_ties);
    RUN(the_rules_may_end_before_the_chase);
    RUN(a_longer_struct_needs_a_zero_tail);
    RUN(a_size_that_no_header_gave_is_refused);
    return report();
}
