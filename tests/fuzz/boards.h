// Random ladders, dice games and tables, and how their answers must fit each other.
#ifndef BOARDS_H
#define BOARDS_H

#include "choices.h"

static int agree(double a, double b) { return a == b || fabs(a - b) <= 1e-8 * fmin(a, b); }

static int is_chance(double value) { return 0 <= value && value <= 1; }

static void ladders(void) {
    size_t rows = below(20), cols = below(20), count = 1 + below(40), cells = rows * cols, found;
    NEW(int32_t, heights, count *cells);
    NEW(double, batch, count);
    NEW(double, turns, cells);
    NEW(uint8_t, climb, cells);
    NEW(gridplay_jump, jumps, cells);
    for (size_t i = 0; i < count * cells; i++) heights[i] = mostly_below(i % cells / cols + 1);
    int all = ok(gridplay_ladders_solve_batch(heights, rows, cols, count, &options, batch, &error));
    double single;
    for (size_t i = 0; all && i < count; i++)
        assert(ok(gridplay_ladders_solve(heights + i * cells, rows, cols, &single, &error)) &&
               single == batch[i]);
    int valid = ok(gridplay_ladders_solve(heights, rows, cols, &single, &error));
    assert(valid == ok(gridplay_ladders_strategy(heights, rows, cols, turns, climb, &error)));
    assert(valid ==
           ok(gridplay_ladders_to_jumps(heights, rows, cols, jumps, cells, &found, &error)));
    if (!valid) return;
    assert(agree(single, turns[cells - cols]));
    gridplay_board board = {
        .struct_size = sizeof board, .jumps = jumps, .jump_count = found, .goal = cells - 1};
    assert(ok(gridplay_board_solve(&board, NULL, turns, NULL, &error)) && agree(single, turns[0]));
}

static void odds(const gridplay_board *board, uint32_t start, const gridplay_summary *summary) {
    size_t count = below(40), players = below(4);
    NEW(double, visits, board->goal + 1);
    NEW(double, chances, count);
    NEW(uint32_t, positions, players);
    NEW(double, wins, players);
    double sum, level = below(256) / 255.0, turn;
    if (ok(gridplay_board_visits(board, start, &options, visits, &error))) {
        sum = 0;
        for (size_t i = 0; i < board->goal; i++) sum += visits[i];
        assert(agree(visits[board->goal], summary->finish_chance) ||
               summary->finish_chance < 1e-290);
        int a_visit_is_a_turn = !board->extra_roll_face && !board->moves;
        assert(sum >= 0 &&
               (!a_visit_is_a_turn || isinf(summary->mean) || agree(sum, summary->mean)));
    }
    if (ok(gridplay_board_distribution(board, start, count, &options, chances, &sum, &error))) {
        for (size_t i = 0; i < count; i++) {
            assert(is_chance(chances[i]) && (chances[i] == 0 || i >= summary->fewest_turns));
            sum += chances[i];
        }
        assert(agree(sum, 1));
    }
    if (ok(gridplay_board_quantiles(board, start, &level, 1, &options, &turn, &error)))
        assert(turn >= summary->fewest_turns);
    if (ok(gridplay_board_mode(board, start, &options, &turn, &error)))
        assert(turn >= summary->fewest_turns);
    for (size_t i = 0; i < players; i++) positions[i] = mostly_below(board->goal + 1);
    if (ok(gridplay_board_win_chances(board, positions, players, &options, wins, &error)))
        for (size_t i = 0; i < players; i++) assert(is_chance(wins[i]));
}

// Rounds are turns divided by the players and rounded up, and more players end a game no later.
static void length(const gridplay_board *board, uint32_t start, const gridplay_summary *summary) {
    size_t players = below(4), count = below(2);
    NEW(uint32_t, positions, players);
    NEW(double, turns, count);
    for (size_t i = 0; i < players; i++) positions[i] = i ? mostly_below(board->goal + 1) : start;
    gridplay_length length = {.struct_size = sizeof length};
    double level = below(256) / 255.0, alone, slack = 1 + 1e-8;
    if (!ok(gridplay_board_length(board, positions, players, &level, count, &options, &length,
                                  turns, &error)))
        return;
    assert(players > 0 && length.variance_turns >= 0 && length.variance_rounds >= 0);
    assert(length.mean_rounds <= summary->mean * slack + 1e-290);
    assert(length.mean_turns <= players * length.mean_rounds * slack + 1e-290);
    assert(players * length.mean_rounds <= (length.mean_turns + (players - 1)) * slack + 1e-290);
    assert(players > 1 || agree(length.mean_turns, summary->mean) || summary->mean < 1e-290);
    if (count && ok(gridplay_board_quantiles(board, start, &level, 1, &options, &alone, &error)))
        assert(players == 1 ? agree(turns[0], alone) : turns[0] <= players * alone * slack);
}

static void uses(const gridplay_board *board, uint32_t start, const uint8_t *take, double mean) {
    size_t count = board->jump_count + board->move_count;
    NEW(double, uses, count);
    if (!ok(gridplay_board_uses(board, start, &options, uses, &error))) return;
    for (size_t i = 0; i < count; i++) assert(take[i] ? uses[i] >= 0 : uses[i] == 0);
    if (!board->moves || isinf(mean)) return;
    double turns = 0;
    for (size_t i = 0; i < count; i++) turns += uses[i] * board->moves[i].turns;
    assert(agree(turns, mean) || mean < 1e-290);
}

static void residues(const gridplay_board *board, const double *turns) {
    static const uint64_t moduli[] = {998244353, (UINT64_C(1) << 61) - 1, INT64_MAX, 2, 7, 36, 1, 0,
                                      UINT64_MAX};
    uint64_t modulus = moduli[below(9)];
    NEW(uint64_t, residues, board->goal + 1);
    if (!ok(gridplay_board_solve_modulo(board, modulus, &options, residues, &error))) return;
    for (size_t i = 0; i <= board->goal; i++)
        assert(isinf(turns[i]) ? residues[i] == GRIDPLAY_NO_RESIDUE : residues[i] < modulus);
}

static void ask_everything(const gridplay_board *board, uint32_t start) {
    NEW(uint8_t, take, board->jump_count + board->move_count);
    NEW(double, turns, board->goal + 1);
    if (!ok(gridplay_board_solve(board, &options, turns, take, &error))) return;
    for (size_t i = 0; i < board->goal; i++) assert(turns[i] >= (board->moves ? 0 : 1 - 1e-9));
    residues(board, turns);
    gridplay_summary summary = {.struct_size = sizeof summary};
    if (!ok(gridplay_board_summary(board, start, &options, &summary, &error))) return;
    assert(agree(summary.mean, turns[start]) && summary.variance >= 0 &&
           is_chance(summary.finish_chance));
    assert(summary.fewest_turns <= summary.mean * (1 + 1e-9));
    uses(board, start, take, summary.mean);
    odds(board, start, &summary);
    length(board, start, &summary);
}

// The first four are whole, the next four extreme, and the rest refused.
static const double some_weights[] = {1, 0, 2, 1e300, 0.3, 1e-9, 1e-150, 5e-324, -1, NAN, INFINITY};

static void dice(void) {
    gridplay_board board = {.struct_size = sizeof board, .goal = below(200), .faces = below(14)};
    board.overshoot = mostly_below(3);
    board.chain = mostly_below(2);
    board.extra_roll_face = below(8);
    uint32_t start = mostly_below(board.goal + 1), source = 0;
    NEW(double, weights, board.faces ? board.faces : 6);
    for (size_t i = 0; i < (board.faces ? board.faces : 6); i++)
        weights[i] = some_weights[below(11)];
    board.face_weights = below(2) ? weights : NULL;
    board.jump_count = below(board.goal + 1);
    NEW(gridplay_jump, jumps, board.jump_count);
    for (size_t i = 0; i < board.jump_count; i++) {
        jumps[i].source = source += (i > 0) + mostly_below(4);
        jumps[i].target = mostly_below(board.goal + 1);
        jumps[i].kind = mostly_below(2);
    }
    board.jumps = jumps;
    ask_everything(&board, start);
}

static void table(void) {
    gridplay_board board = {
        .struct_size = sizeof board, .goal = 1 + below(24), .move_count = below(80)};
    uint32_t start = mostly_below(board.goal + 1), kinds_of_weight = 1 + below(11);
    NEW(gridplay_move, moves, board.move_count);
    for (size_t i = 0; i < board.move_count; i++) {
        moves[i].source = mostly_below(board.goal);
        moves[i].choice = mostly_below(3);
        moves[i].target = mostly_below(board.goal + 1);
        moves[i].turns = mostly_below(3);
        moves[i].weight = some_weights[below(kinds_of_weight)];
    }
    board.moves = moves;
    ask_everything(&board, start);
}

#endif
