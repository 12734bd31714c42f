// A C++ program written against release 0.3, which names all that it added. Never update it.
#include <gridplay.hpp>

#include "../../c/check.h"

using namespace gridplay;

static constexpr std::array<Direction, 4> order = MazeRules{}.step_order;

static void a_maze_has_links_and_ties() {
    static constexpr MazeLink links[] = {{0, 3, 9}, {0, 2, 1}, {2, 3, 1}};
    static constexpr MazeRules graph = {
        order, CutOff::forbidden, {}, {}, false, Diagonals::never, 0, 0, 0, links, true, Ties::any};
    CHECK(maze_solve("...E", 1, 4, graph) == std::vector<int32_t>{2, no_route, 1, 0});
    CHECK(maze_steps("...E", 1, 4, graph) == std::vector<uint8_t>{0, 0, 0, 0, 0, 1, 1});

    MazeRules rules;
    CHECK(rules.ties == Ties::in_order && !rules.links_only && rules.links.size() == 0);
    rules.ties = Ties::any;
    CHECK(maze_solve("..?.#...E", 3, 3, rules)[0] == forever);
}

static void gates_are_numbered_audited_and_chased() {
    const std::string door = "...?..E.#####........";
    const auto [gate, start, target, seals, detour] =
        MazeFinding(maze_audit(door, 3, 7, {1}, {}, {}).at(0));
    CHECK(gate == 3 && start == 1 && !target && !seals && detour == 8);
    CHECK(maze_audit(door, 3, 7).size() == 1 && maze_audit(door, 3, 7, {4}).empty());
    const std::vector<MazeFinding> chased = maze_chase(door, 3, 7, {}, {});
    CHECK(chased.at(0).target.has_value() && maze_chase("..?..", 1, 5).empty());
    CHECK(maze_gates("?.??", 1, 4) == std::vector<uint32_t>{1, 0, 2, 3});
    CHECK(maze_gates("?", 1, 1, {}, {}).size() == 1);
}

static void a_game_among_players_has_a_length() {
    const Board coin = {4, {{1, 3, JumpKind::optional}}, {1, 1}, Overshoot::win};
    const auto [mean_turns, variance_turns, mean_rounds, variance_rounds, quantiles] =
        BoardLength(board_length(coin, {0, 0}, {0.5, 0.9}, {}));
    CHECK_CLOSE(mean_turns, 53.0 / 16);
    CHECK_CLOSE(variance_turns, 87.0 / 256);
    CHECK_CLOSE(mean_rounds, 33.0 / 16);
    CHECK_CLOSE(variance_rounds, 15.0 / 256);
    CHECK(quantiles == std::vector<double>{3, 4} && board_length(coin, {0}).quantiles.empty());
}

int main() {
    RUN(a_maze_has_links_and_ties);
    RUN(gates_are_numbered_audited_and_chased);
    RUN(a_game_among_players_has_a_length);
    return report();
}
