// gridplay.hpp: each function's arguments arrive, and each failure comes back as an exception.
#include <gridplay.hpp>

#include "check.h"

using namespace gridplay;
using Numbers = std::vector<double>;

template <class Body>
static bool throws(Status status, std::optional<size_t> index, std::string_view words, Body body,
                   std::string_view array = "") {
    try {
        body();
    } catch (const Error &error) {
        return error.status() == status && error.index() == index && error.array() == array &&
               std::string_view(error.what()).find(words) != std::string_view::npos;
    }
    return false;
}

static const Board coin = {4, {{1, 3, JumpKind::optional}}, {1, 1}, Overshoot::win};

static void ladders_take_any_container() {
    const std::array<int32_t, 12> heights = {0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1};
    const double turns = ladders_solve(heights, 3, 4);
    CHECK_CLOSE(ladders_solve({0, 0}, 1, 2), 6.0);
    CHECK(ladders_solve_batch(std::vector<int32_t>(40), 1, 1) == Numbers(40));
    CHECK(ladders_solve_batch(heights, 3, 4) == Numbers{turns} &&
          ladders_solve_batch({}, 3, 4).empty());
    const auto best = ladders_strategy(heights, 3, 4);
    CHECK(best.turns[8] == turns && best.climb[9] == 1);
    CHECK_CLOSE(board_solve({11, ladders_to_jumps(heights, 3, 4)}).turns[0], turns);
}

static void mazes_follow_their_rules() {
    MazeRules rules = {{Direction::right, Direction::left, Direction::up, Direction::down},
                       CutOff::allowed};
    CHECK(maze_solve(".?E#.", 1, 5) == std::vector<int32_t>{2, 1, 0, wall, no_route});
    const auto moves = maze_solve(".?E", 1, 3, rules);
    const auto move = maze_best_move(".?E", 1, 3, moves, 0, rules);
    CHECK(moves[0] == forever && move.next_cell == 0 && move.setting == ".#E");
    CHECK(has_step(maze_steps("E.E", 1, 3)[1], Direction::left));
    CHECK(!has_step(maze_steps("E.E", 1, 3, rules)[1], Direction::left));
}

static void every_movement_rule_arrives() {
    const std::vector<uint16_t> costs = {3, 1, 1, 1};
    const std::array<uint32_t, 5> gates = {0, 7, 0, 7, 0};
    auto steps = [](std::string_view grid, size_t cols, size_t cell, auto set_rules) {
        MazeRules rules;
        set_rules(rules);
        return static_cast<Direction>(maze_steps(grid, grid.size() / cols, cols, rules)[cell]);
    };
    CHECK(steps("E..E", 4, 1, [&](auto &rules) { rules.costs = costs; }) == Direction::right);
    CHECK(steps("E?.?E", 5, 2, [&](auto &rules) { rules.gates = gates; }) == Direction::left);
    CHECK(steps("E??..E", 6, 2, [](auto &rules) { rules.join_lifts = true; }) == Direction::left);
    CHECK(steps("E?...E", 6, 2, [](auto &rules) { rules.closed_cost = 1; }) == Direction::left);
    for (uint16_t straight_cost : {1, 2})
        CHECK(steps("E#..", 2, 3, [&](auto &rules) {
                  rules.diagonals = Diagonals::either_clear;
                  rules.straight_cost = straight_cost;
                  rules.diagonal_cost = 3;
              }) == (straight_cost == 1 ? Direction::left : Direction::up_left));
    static_assert(!std::is_assignable_v<Borrowed<uint16_t> &, std::vector<uint16_t>>);
    static_assert(!std::is_assignable_v<Borrowed<uint16_t> &, const std::vector<uint16_t>>);
}

static void mazes_are_played_and_fixed() {
    const MazePlay out = maze_play(".?E", 1, 3, 0);
    CHECK(out.events.size() == 2 && !out.loop_start);
    CHECK(out.events[1].kind == EventKind::step && out.events[1].cell == 2);
    const MazePlay long_play = maze_play("E?...?E", 1, 7, 2);
    CHECK(long_play.events.size() > 7 && long_play.events.back().cell != 0);
    MazeRules sealing;
    sealing.cut_off = CutOff::allowed;
    const MazePlay sealed = maze_play(".?E", 1, 3, 0, sealing);
    CHECK(sealed.loop_start == size_t{1} && sealed.events.at(0).kind == EventKind::close);
    CHECK(maze_fix(".?E?.", 1, 5, {}, sealing) == "..E.." && maze_fix(".?E?.", 1, 5) == ".?E?.");
    CHECK(maze_fix(".?E?.", 1, 5, {4}, sealing) == ".?E..");
}

static void links_and_ties_arrive() {
    static constexpr MazeLink links[] = {{0, 3, 9}, {0, 2, 1}, {2, 3, 1}};
    MazeRules rules;
    rules.links = links;
    CHECK(maze_solve("...E", 1, 4, rules) == std::vector<int32_t>{2, 2, 1, 0});
    rules.links_only = true;
    CHECK(maze_solve("...E", 1, 4, rules) == std::vector<int32_t>{2, no_route, 1, 0});
    CHECK(maze_steps("...E", 1, 4, rules) == std::vector<uint8_t>{0, 0, 0, 0, 0, 1, 1});
    auto to_a_wall = [&] { maze_steps(".E#.", 1, 4, rules); };
    CHECK(throws(Status::invalid_argument, 1, "wall", to_a_wall, "links"));
    rules.links = {links, SIZE_MAX};
    CHECK(throws(Status::limit_exceeded, {}, "limit", [&] { maze_steps("...E", 1, 4, rules); }));

    MazeRules any;
    any.ties = Ties::any;
    CHECK(maze_solve("..?.#...E", 3, 3)[0] == 4 &&
          maze_solve("..?.#...E", 3, 3, any)[0] == forever);
    static_assert(!std::is_assignable_v<Borrowed<MazeLink> &, std::vector<MazeLink>>);
}

static void gates_are_numbered_audited_and_chased() {
    const std::string door = "...?..E.#####........";
    const auto [gate, start, target, seals, detour] =
        MazeFinding(maze_audit(door, 3, 7, {1}).at(0));
    CHECK(gate == 3 && start == 1 && !target && !seals && detour == 8);
    CHECK(maze_audit(door, 3, 7).size() == 1 && maze_audit(door, 3, 7, {4}).empty());
    CHECK(maze_chase(door, 3, 7).at(0).target.has_value() && maze_chase("..", 1, 2).empty());
    MazeRules rules;
    rules.cut_off = CutOff::allowed;
    const auto sealing = maze_audit(".?E?.", 1, 5, {}, rules);
    CHECK(sealing.size() == 2 && sealing[0].seals && sealing[1].gate == 3);
    rules.join_lifts = true;
    CHECK(maze_gates("??.?", 1, 4, rules) == std::vector<uint32_t>{1, 1, 0, 2});
}

static void verdicts_arrive() {
    const std::string door = "...?..E.#####........";
    const MazeVerdict endless = maze_check(door, 3, 7, {4, 1});
    CHECK(endless.kind == VerdictKind::exploitable && endless.is_exploitable);
    CHECK(endless.start == size_t{1} && !endless.target && !endless.stranded_start);

    std::vector<int32_t> moves;
    const MazeVerdict safe = maze_check("..?E#?", 1, 6, {}, {}, {}, &moves);
    CHECK(safe.kind == VerdictKind::safe && !safe.is_exploitable && !safe.start);
    CHECK(safe.most_steps == 3 && safe.gates_in_play == 1 && safe.gate_count == 2);
    CHECK(moves == std::vector<int32_t>{3, 2, 1, 0, wall, no_route});
    const MazeVerdict stranded = maze_check("..?E#.", 1, 6, {0, 5});
    CHECK(stranded.kind == VerdictKind::no_route && stranded.stranded_start == size_t{5});

    MazeRules hunting;
    hunting.chase = true;
    CHECK(maze_check("...?....#####........", 3, 7, {}, hunting).target.has_value());
    CHECK(throws(Status::invalid_argument, {}, "chase", [&] { maze_solve(door, 3, 7, hunting); }));
}

static void exploits_arrive() {
    const std::string doors = "E?....E#E?.....E";
    const MazeExploit worst = maze_exploit(doors, 1, 16).value();
    CHECK(worst.gate == size_t{9} && !worst.target && !worst.needs_luck);
    CHECK(worst.play.loop_start.value() < worst.play.events.size());
    CHECK(std::count(worst.cues.begin(), worst.cues.end(), MazeCue::close) == 1);
    const MazeExploit picked = maze_exploit(doors, 1, 16, {2}, {}, {}, 1).value();
    CHECK(picked.start == 2 && picked.gate == size_t{1} && picked.cues.size() == 16);
    CHECK(picked.cues[2] == MazeCue::close && picked.cues[3] == MazeCue::open);
    CHECK(!maze_exploit(doors, 1, 16, {2}, {}, {}, 9) && !maze_exploit(".?E", 1, 3));

    MazeRules rules;
    rules.ties = Ties::any;
    const MazeExploit lucky = maze_exploit("..?.#...E", 3, 3, {}, rules).value();
    CHECK(lucky.needs_luck && lucky.gate == size_t{2} && lucky.cues.empty());
    const MazeExploit both = maze_exploit("E?..?E", 1, 6).value();
    CHECK(!both.gate && both.cues.empty());
    rules.chase = true;
    CHECK(maze_exploit("...?....#####........", 3, 7, {}, rules).value().target.has_value());
}

static void tables_uses_and_residues_arrive() {
    Board table = {2};
    table.moves = {{0, 0, 2, 3, 1}, {0, 1, 0, 1, 1}, {0, 1, 2, 1, 1}};
    const auto best = board_solve(table);
    CHECK(best.turns[0] == 2 && best.take == std::vector<uint8_t>{0, 1, 1});
    CHECK(board_uses(table) == Numbers{0, 1, 1} && board_uses(coin) == Numbers{0.5});
    CHECK(board_uses(coin, 2) == Numbers{0});
    CHECK(board_solve_modulo(table, 7) == std::vector<uint64_t>{2, no_residue, 0});
}

static void boards_answer_every_question() {
    CHECK(board_solve(coin).turns[0] == 2.25 && board_solve(coin).take == std::vector<uint8_t>{1});
    CHECK(board_summary(coin, 2).mean == 1.5 && board_mode(coin) == 2);
    const auto distribution = board_distribution(coin, 0, 3);
    CHECK(distribution.chances == Numbers{0, 0, 0.75} && distribution.remaining == 0.25);
    CHECK(board_quantiles(coin, 0, {0.5, 0.9}) == Numbers{2, 3});
    CHECK(board_visits(coin) == Numbers{1, 0, 0.5, 0.75, 1});
    CHECK(board_win_chances(coin, {0, 0}) == Numbers{0.8125, 0.1875});
    // Two players take 3, 4 or 5 turns in all, with the chances 12, 3 and 1 in 16.
    const BoardLength length = board_length(coin, {0, 0}, {0.5, 0.9});
    CHECK_CLOSE(length.mean_turns, 53.0 / 16);
    CHECK_CLOSE(length.variance_turns, 87.0 / 256);
    CHECK_CLOSE(length.mean_rounds, 33.0 / 16);
    CHECK_CLOSE(length.variance_rounds, 15.0 / 256);
    CHECK(length.quantiles == Numbers{3, 4} && board_length(coin, {0}).quantiles.empty());
    CHECK(board_summary({3, {{1, 2}, {2, 3}}, {1}, Overshoot::stay, true}).mean == 1);
    CHECK(board_summary({3, {}, {1}, Overshoot::stay, false, 1}).mean == 1);
}

static void refusals_are_exceptions() {
    const auto invalid = Status::invalid_argument, limit = Status::limit_exceeded;
    CHECK(throws(invalid, 1, "column 1", [] { maze_solve("Ex", 1, 2); }, "grid"));
    CHECK(throws(invalid, {}, "grid has 2", [] { maze_solve("E.", 2, 2); }));
    CHECK(throws(invalid, {}, "moves has 1", [] { maze_best_move("E.", 1, 2, {0}, 1); }));
    CHECK(throws(invalid, {}, "heights has 3", [] { ladders_solve_batch({0, 0, 0}, 1, 2); }));
    CHECK(throws(invalid, {}, "heights has 0", [] { ladders_solve({}, SIZE_MAX / 2 + 1, 2); }));
    CHECK(throws(invalid, {}, "0 x 2", [] { ladders_strategy({}, 0, 2); }));
    CHECK(throws(limit, {}, "goal", [] { board_solve({UINT32_MAX}); }));
    CHECK(throws(limit, {}, "limit", [] { board_distribution(coin, 0, SIZE_MAX); }));
    CHECK(throws(limit, {}, "memory_limit", [] { board_visits(coin, 0, {1, 1}); }));
    const std::array<uint16_t, 2> costs = {1, 0};
    const std::array<uint32_t, 2> gates = {};
    MazeRules costly, gated;
    costly.costs = costs;
    gated.gates = gates;
    CHECK(throws(invalid, {}, "costs has 2", [&] { maze_play("E..", 1, 3, 0, costly); }));
    CHECK(throws(invalid, {}, "gates has 2", [&] { maze_fix("E..", 1, 3, {}, gated); }));
    CHECK(throws(invalid, 1, "costs", [&] { maze_solve("E.", 1, 2, costly); }, "costs"));
    CHECK(throws(limit, {}, "goal", [] { board_solve_modulo({UINT32_MAX}, 7); }));
    CHECK(status_text(Status::cancelled) == gridplay_status_text(GRIDPLAY_CANCELLED));
    CHECK(version() == GRIDPLAY_VERSION && vector_level() == gridplay_vector_level());
}

static void progress_watches_cancels_and_rethrows() {
    Numbers seen;
    Options options;
    options.progress = [&](double fraction) { seen.push_back(fraction); };
    maze_solve("E.", 1, 2, {}, options);
    CHECK(seen == Numbers{0, 1});

    options.progress = [](double) { return true; };
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { board_solve(coin, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { board_uses(coin, 0, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { board_solve_modulo(coin, 7, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { maze_play("E.", 1, 2, 1, {}, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { maze_fix("E.", 1, 2, {}, {}, options); }));
    CHECK(
        throws(Status::cancelled, {}, "cancel", [&] { maze_audit("E.", 1, 2, {}, {}, options); }));
    CHECK(
        throws(Status::cancelled, {}, "cancel", [&] { maze_check("E.", 1, 2, {}, {}, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel",
                 [&] { maze_exploit("E.", 1, 2, {}, {}, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { maze_chase("E.", 1, 2, {}, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { maze_gates("E.", 1, 2, {}, options); }));
    CHECK(throws(Status::cancelled, {}, "cancel", [&] { board_length(coin, {0}, {}, options); }));

    options.threads = 2;
    options.progress = [](double fraction) {
        if (fraction > 0) throw 42;
    };
    int caught = 0;
    try {
        ladders_solve_batch(std::vector<int32_t>(2000000), 10, 10, options);
    } catch (int thrown) {
        caught = thrown;
    }
    CHECK(caught == 42);
}

int main() {
    RUN(ladders_take_any_container);
    RUN(mazes_follow_their_rules);
    RUN(every_movement_rule_arrives);
    RUN(mazes_are_played_and_fixed);
    RUN(links_and_ties_arrive);
    RUN(gates_are_numbered_audited_and_chased);
    RUN(verdicts_arrive);
    RUN(exploits_arrive);
    RUN(tables_uses_and_residues_arrive);
    RUN(boards_answer_every_question);
    RUN(refusals_are_exceptions);
    RUN(progress_watches_cancels_and_rethrows);
    return report();
}
