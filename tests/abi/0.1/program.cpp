// A C++ program written against release 0.1, which names all that its header did. Never update it.
#include <gridplay.hpp>

#include "../../c/check.h"

using namespace gridplay;

static void ladders_are_answered() {
    const std::vector<int32_t> heights = {0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1};
    double fraction = 0;
    const Options options = {2, 0, Progress([&](double done) { fraction = done; })};
    CHECK_CLOSE(ladders_solve(View<int32_t>(heights.data(), 12), 3, 4), 68.0 / 9);
    CHECK_CLOSE(ladders_solve_batch(heights, 3, 4, options)[0], 68.0 / 9);
    const auto [turns, climb] = LaddersStrategy(ladders_strategy(heights, 3, 4));
    CHECK(fraction == 1 && turns[3] == 0 && climb[9] == 1);
    const auto [source, target, kind] = Jump(ladders_to_jumps(heights, 3, 4)[0]);
    CHECK(source == 1 && target == 9 && kind == JumpKind::optional);
}

static void mazes_are_answered() {
    static constexpr MazeRules rules = {
        {Direction::right, Direction::left, Direction::up, Direction::down}, CutOff::allowed};
    static_assert(std::is_trivially_copyable_v<MazeRules>);
    const std::vector<int32_t> moves = maze_solve(".?E#.", 1, 5, rules, {});
    CHECK(moves == std::vector<int32_t>{forever, 1, 0, wall, no_route});
    const auto [next_cell, setting] = MazeMove(maze_best_move(".?E#.", 1, 5, moves, 0, rules));
    CHECK(next_cell == 0 && setting == ".#E#.");
    CHECK(has_step(maze_steps("E.E", 1, 3, rules)[1], Direction::right));
}

static void boards_are_answered() {
    const Board coin = {4, {{1, 3, JumpKind::optional}}, {1, 1}, Overshoot::win, true, 0};
    const auto [turns, take] = BoardSolution(board_solve(coin));
    CHECK(turns[0] == 2.25 && take == std::vector<uint8_t>{1});
    const auto [chances, remaining] = Distribution(board_distribution(coin, 0, 3));
    CHECK(chances[2] == 0.75 && remaining == 0.25);
    const Summary summary = board_summary(coin);
    CHECK(summary.fewest_turns == 2 && board_mode(coin) == 2);
    CHECK(board_quantiles(coin, 0, {0.8})[0] == 3);
    CHECK_CLOSE(board_visits(coin)[3], 0.75);
    CHECK_CLOSE(board_win_chances(coin, {0, 0})[0], 0.8125);
}

static void a_refusal_is_thrown() {
    Error caught(Status::ok, std::nullopt, "nothing");
    try {
        maze_solve("E.x", 1, 3);
    } catch (const Error &error) {
        caught = error;
    }
    CHECK(caught.status() == Status::invalid_argument && caught.index() == size_t{2});
    CHECK(!version().empty() && !vector_level().empty() && !status_text(Status::ok).empty());
}

int main() {
    RUN(ladders_are_answered);
    RUN(mazes_are_answered);
    RUN(boards_are_answered);
    RUN(a_refusal_is_thrown);
    return report();
}
