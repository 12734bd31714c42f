// Race games: the classic board, large ones as dice and as tables, grids, and a long game.
#include <cmath>

#include "baselines.hpp"
#include "boards.hpp"
#include "sections.hpp"

namespace {

void solve(const Release &release, const gridplay_board &board, std::vector<double> &turns) {
    check(release.board_solve(&board, nullptr, turns.data(), nullptr, nullptr));
}

// The moments and the median, for players who all begin on square 0.
gridplay_length length_of(const gridplay_board &board, size_t players) {
    const std::vector<uint32_t> starts(players);
    const double half = 0.5;
    double median;
    gridplay_length length{};
    length.struct_size = sizeof length;
    check(gridplay_board_length(&board, starts.data(), players, &half, 1, nullptr, &length, &median,
                                nullptr));
    return length;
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

void classic_length() {
    const std::vector<gridplay_jump> jumps = classic_jumps();
    const gridplay_board board = dice_board(100, jumps);
    gridplay_length length{};
    auto times = best_times({[&] { length = length_of(board, 4); }});
    require(std::abs(length.mean_turns - 75.5346386) < 1e-7, "the classic length is wrong");
    std::printf("classic board, length for four players: %.0f us\n", times[0] * 1e6);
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

void grid(const char *name, uint32_t side, uint32_t choices, std::array<double, 4> weights) {
    const TableOfMoves table = grid_table(side, choices, weights);
    std::vector<double> turns(table.goal + 1);
    auto job = [&] { solve(today, table.board(), turns); };
    double row_bytes = peak_bytes(job) / table.moves.size();
    std::printf("%s, %u x %u, mean %.10g: ", name, side, side, turns[0]);
    std::printf("%.0f ms, %.0f B/row\n", best_times({job})[0] * 1e3, row_bytes);
}

void growth_of_random_targets(uint32_t choices) {
    const TableOfMoves small = random_targets(100000, choices);
    const TableOfMoves large = random_targets(1000000, choices);
    std::vector<double> turns(large.goal + 1);
    auto times = best_times({[&] { solve(today, small.board(), turns); },
                             [&] { solve(today, large.board(), turns); }},
                            4);
    std::printf("random targets, choices %u: %.0f ms at 10^5, %.0f ms at 10^6, %.1f times\n",
                choices, times[0] * 1e3, times[1] * 1e3, times[1] / times[0]);
}

void close_race(uint32_t goal) {
    const TableOfMoves table = die_or_coin(goal);
    const gridplay_board board = table.board();
    const uint64_t prime = 998244353;
    std::vector<uint64_t> residues(goal + 1);
    auto times = best_times({[&] {
        check(gridplay_board_solve_modulo(&board, prime, nullptr, residues.data(), nullptr));
    }});
    std::printf("exact means of a close race to %u: %.2f ms\n", goal, times[0] * 1e3);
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
        [&] { length_of(board, 2); },
    });
    std::printf("long game, mean %.3g: median %.1f ms, mode %.1f ms, ", turns[0], times[0] * 1e3,
                times[1] * 1e3);
    std::printf("win chances %.1f ms, length %.1f ms\n", times[2] * 1e3, times[3] * 1e3);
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
    if (settings.wants("length")) classic_length();
    if (settings.wants("long")) long_game();
    if (settings.wants("slippery"))
        for (uint32_t side : {400, 1000}) grid("slippery grid", side, 4, {8, 1, 0, 1});
    if (settings.wants("walk")) grid("random walk", 400, 1, {1, 1, 1, 1});
    if (settings.wants("targets"))
        for (uint32_t choices : {1, 2}) growth_of_random_targets(choices);
    if (settings.wants("exact"))
        for (uint32_t goal : {82, 500}) close_race(goal);
}
