// A C++ program written against release 0.2, which names all that it added. Never update it.
#include <gridplay.hpp>

#include "../../c/check.h"

using namespace gridplay;

static constexpr std::array<Direction, 4> order = MazeRules{}.step_order;

static void a_maze_has_movement_rules() {
    static constexpr std::array<uint16_t, 4> costs = {1, 1, 1, 1};
    static constexpr std::array<uint32_t, 4> gates = {};
    static constexpr MazeRules king = {
        order, CutOff::forbidden, costs, gates, true, Diagonals::either_clear, 2, 3, 1};
    static_assert(std::is_trivially_copyable_v<MazeRules> && std::is_aggregate_v<MazeRules>);
    const std::vector<uint8_t> steps = maze_steps("E#..", 2, 2, king);
    CHECK(steps.size() == 4 && has_step(steps[3], Direction::up_left));

    MazeRules rules;
    rules.costs = Borrowed<uint16_t>(costs.data(), costs.size());
    rules.diagonals = Diagonals::both_clear;
    CHECK(has_step(maze_steps(".E..", 2, 2, rules)[2], Direction::up_right));
    CHECK(has_step(maze_steps("...E", 2, 2, rules)[0], Direction::down_right));
    rules.diagonals = Diagonals::always;
    CHECK(has_step(maze_steps("#.E#", 2, 2, rules)[1], Direction::down_left));
    rules.diagonals = Diagonals::never;
    CHECK(maze_solve("#.E#", 2, 2, rules)[1] == no_route);
}

static void an_exploit_is_played_and_fixed() {
    const auto [events, loop_start] = MazePlay(maze_play("E?..?E", 1, 6, 2, {}, {}));
    const auto [kind, cell] = MazeEvent(events.at(0));
    CHECK(kind == EventKind::close && cell == 1 && events.size() == loop_start.value() + 6);
    CHECK(events[1].kind == EventKind::step && events[2].kind == EventKind::open);
    const std::string door = "...?..E.#####........";
    CHECK(maze_fix(door, 3, 7)[3] == '.' && maze_fix(door, 3, 7, {4}, {}, {}) == door);
}

static void a_table_of_moves_is_answered() {
    const std::vector<BoardMove> moves = {{0, 0, 2, 3, 1}, {0, 1, 0, 1, 1}, {0, 1, 2, 1, 1}};
    const Board table = {2, {}, {}, Overshoot::stay, false, 0, moves};
    CHECK(board_solve(table).take == std::vector<uint8_t>{0, 1, 1});
    CHECK(board_uses(table, 0, {}) == std::vector<double>{0, 1, 1});
    CHECK(board_solve_modulo(table, 7, {}) == std::vector<uint64_t>{2, no_residue, 0});
}

static void a_refusal_names_its_array() {
    Error caught(Status::ok, std::nullopt, "nothing", "none");
    try {
        maze_fix("E#", 1, 2, {1});
    } catch (const Error &error) {
        caught = error;
    }
    CHECK(caught.array() == "starts" && caught.index() == size_t{0});
}

int main() {
    RUN(a_maze_has_movement_rules);
    RUN(an_exploit_is_played_and_fixed);
    RUN(a_table_of_moves_is_answered);
    RUN(a_refusal_names_its_array);
    return report();
}
