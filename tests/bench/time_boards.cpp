// Race games: the classic board, large ones as dice and as tables, and a long one.
#include <cmath>

#include "baselines.hpp"
#include "boards.hpp"
#include "sections.hpp"

namespace {

void solve(const Release &release, const gridplay_board &board, std::vector<double> &turns) {
    check(release.board_solve(&board, nullptr, turns.data(), nullptr, nullptr));
}

void classic_board(const Settings &settings) {
    const size_t count = 2048;
    const std::vector<gridplay_jump> jumps = classic_jumps();
    std::vector<double> turns(101);
    auto many = [&](const Release &release) {
        for (size_t i = 0; i < count; i++) solve(release, dice_board(100, jumps), turns);
    };
    auto times = best_times({[&] { many(today); }});
    require(std::abs(turns[0] - 39.225122308235) < 1e-11,
            "the classic mean is not the published one");
    std::printf("classic board: %.2f us", times[0] / count * 1e6);
    settings.compare_with_base(many);
    std::puts("");
}

void large_board(const Settings &settings, const char *name, uint32_t span, uint32_t kind) {
    if (!settings.wants(name)) return;
    const uint32_t goal = 999999;
    const std::vector<gridplay_jump> jumps = random_jumps(goal, span, kind);
    const TableOfMoves table = as_table(goal, jumps);
    std::vector<double> turns(goal + 1), by_table(table.goal + 1);
    auto by_dice = [&] { solve(today, dice_board(goal, jumps), turns); };
    auto by_rows = [&] { solve(today, table.board(), by_table); };
    double square_bytes = peak_bytes(by_dice) / turns.size();
    double row_bytes = peak_bytes(by_rows) / table.moves.size();
    auto times = best_times({by_dice, by_rows}, 4);
    require(std::abs(by_table[0] / turns[0] - 1) < 2e-9, std::string(name) + " disagrees");
    std::printf("%-18s %8.0f %9.0f %9.0f %7.2f %6.0f", name, times[0] * 1e3, square_bytes,
                times[1] * 1e3, times[1] / times[0], row_bytes);
    settings.compare_with_base(
        [&](const Release &release) { solve(release, dice_board(goal, jumps), turns); });
    std::puts("");
}

void long_game() {
    const std::vector<gridplay_jump> jumps = only_snakes(1000, 50);
    const gridplay_board board = dice_board(1000, jumps);
    const double half = 0.5;
    const uint32_t starts[] = {0, 0};
    std::vector<double> turns(1001);
    double median, mode, wins[2];
    solve(today, board, turns);
    auto times = best_times({
        [&] { check(gridplay_board_quantiles(&board, 0, &half, 1, nullptr, &median, nullptr)); },
        [&] { check(gridplay_board_mode(&board, 0, nullptr, &mode, nullptr)); },
        [&] { check(gridplay_board_win_chances(&board, starts, 2, nullptr, wins, nullptr)); },
    });
    std::printf("long game, mean %.3g: median %.1f ms, mode %.1f ms, win chances %.1f ms\n",
                turns[0], times[0] * 1e3, times[1] * 1e3, times[2] * 1e3);
}

}  // namespace

void time_boards(const Settings &settings) {
    std::printf("%-18s %8s %9s %9s %7s %6s\n", "10^6 squares", "ms", "B/square", "table ms",
                "/ dice", "B/row");
    large_board(settings, "local, forced", 100, GRIDPLAY_JUMP_FORCED);
    large_board(settings, "local, optional", 100, GRIDPLAY_JUMP_OPTIONAL);
    large_board(settings, "global, forced", UINT32_MAX, GRIDPLAY_JUMP_FORCED);
    large_board(settings, "global, optional", UINT32_MAX, GRIDPLAY_JUMP_OPTIONAL);
    if (settings.wants("classic")) classic_board(settings);
    if (settings.wants("long")) long_game();
}
