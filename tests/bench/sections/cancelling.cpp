// The longest that a cancel can wait: for the next report, and then for the call to unwind.
#include "boards.hpp"
#include "mazes.hpp"
#include "sections.hpp"

namespace {

struct Watch {
    size_t cancel_at;
    double last = now();
    std::vector<double> gaps = {};
};

int32_t report(void *context, double) {
    Watch &watch = *static_cast<Watch *>(context);
    watch.gaps.push_back(now() - watch.last);
    watch.last = now();
    return watch.gaps.size() == watch.cancel_at;
}

void watch(const Settings &settings, const char *name,
           const std::function<gridplay_status(const gridplay_options *)> &job) {
    if (!settings.wants(name)) return;
    Watch whole{0};
    gridplay_options options = {sizeof options, 1, 0, report, &whole};
    check(job(&options));
    Watch half{whole.gaps.size() / 3};
    options.context = &half;
    require(job(&options) == GRIDPLAY_CANCELLED, "a cancel was ignored");
    double to_stop = now() - half.last;
    auto [usual, longest] = median_and_worst(whole.gaps);
    std::printf("%-42s %10.2f %11.1f %8.1f\n", name, usual * 1e3, longest * 1e3, to_stop * 1e3);
}

void watch_maze(const Settings &settings, const char *name, const Level &level,
                const gridplay_maze_rules *rules = nullptr) {
    std::vector<int32_t> moves(level.cells.size());
    watch(settings, name, [&](const gridplay_options *options) {
        return gridplay_maze_solve(level.cells.data(), level.rows, level.cols, rules, options,
                                   moves.data(), nullptr);
    });
}

void watch_board(const Settings &settings, const char *name, const gridplay_board &board) {
    std::vector<double> turns(board.goal + 1);
    watch(settings, name, [&](const gridplay_options *options) {
        return gridplay_board_solve(&board, options, turns.data(), nullptr, nullptr);
    });
}

}  // namespace

void time_cancelling(const Settings &settings) {
    std::printf("%-42s %10s %11s %8s\n", "ms", "usual gap", "longest gap", "to stop");
    gridplay_maze_rules rules{};
    rules.struct_size = sizeof rules;
    rules.join_lifts = GRIDPLAY_LIFTS_JOINED;
    rules.diagonals = GRIDPLAY_DIAGONALS_BOTH_CLEAR;
    watch_maze(settings, "room tree, 10^7 cells", rooms(98, true));
    watch_maze(settings, "the same with wide doors and diagonals", rooms(98, true, 0, 3), &rules);
    watch_maze(settings, "tower defence, 10^7 cells", tower_defence(3162));
    watch_maze(settings, "labyrinth with loops, 10^6 cells", labyrinth(999, 80000, 1200));

    const uint32_t goal = 9999999;
    auto jumps = random_jumps(goal, 100, GRIDPLAY_JUMP_OPTIONAL);
    watch_board(settings, "board, local, 10^7 squares", dice_board(goal, jumps));
    jumps = random_jumps(goal, UINT32_MAX, GRIDPLAY_JUMP_OPTIONAL);
    watch_board(settings, "board, global, 10^7 squares", dice_board(goal, jumps));
    jumps = random_jumps(goal / 6, UINT32_MAX, GRIDPLAY_JUMP_OPTIONAL);
    watch_board(settings, "table, 10^7 rows", as_table(goal / 6, jumps).board());
    jumps = random_jumps(20000, 100, GRIDPLAY_JUMP_OPTIONAL);
    gridplay_board many_faces = dice_board(20000, jumps);
    many_faces.faces = GRIDPLAY_MAX_FACES;
    watch_board(settings, "board, 65,536 faces", many_faces);
}
