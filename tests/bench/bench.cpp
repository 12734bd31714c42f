// Times the shared library, through its C interface, beside the textbook solvers.
// Usage: bench [SECTION] [FOLDER OF MAPS]. The sections are listed in main.
#include <cmath>

#include "baselines.hpp"
#include "boards.hpp"
#include "mazes.hpp"
#include "measure.hpp"

namespace {

const gridplay_options two_threads = {sizeof(gridplay_options), 2, 0, nullptr, nullptr};

void print_ratio(const std::string &work, double theirs, double ours, double count) {
    std::printf("%-46s %12.3f us %10.3f us %9.1f x\n", work.c_str(), theirs / count * 1e6,
                ours / count * 1e6, theirs / ours);
}

std::vector<int32_t> ladder_boards(size_t rows, size_t cols, size_t count) {
    std::mt19937 random(1);
    std::vector<int32_t> heights(rows * cols * count);
    for (size_t i = 0; i < heights.size(); i++) {
        size_t cell = i % (rows * cols), row = cell / cols;
        // The top row and the start can have none, so the other squares make up the 20%.
        bool allowed = row > 0 && cell != (rows - 1) * cols;
        if (allowed && random() % (5 * ((rows - 1) * cols - 1)) < rows * cols)
            heights[i] = int32_t(1 + random() % row);
    }
    return heights;
}

void ladders() {
    for (size_t count : {2048, 500000}) {
        std::vector<int32_t> heights = ladder_boards(10, 10, count);
        std::vector<double> want(count), single(count), batch(count), again(count);
        auto solve_batch = [&](const gridplay_options *options, std::vector<double> &turns) {
            check(gridplay_ladders_solve_batch(heights.data(), 10, 10, count, options, turns.data(),
                                               nullptr));
        };
        auto times = best_times(
            {
                [&] {
                    for (size_t i = 0; i < count; i++)
                        want[i] = baseline::ladders(&heights[100 * i]);
                },
                [&] {
                    for (size_t i = 0; i < count; i++)
                        check(
                            gridplay_ladders_solve(&heights[100 * i], 10, 10, &single[i], nullptr));
                },
                [&] { solve_batch(nullptr, batch); },
                // Some CPUs run wide vectors slowly at first, for longer than a small batch takes.
                [&] {
                    if (count > 2048) return solve_batch(&two_threads, again);
                    for (int call = 0; call < 20; call++) solve_batch(nullptr, again);
                },
            },
            outlast_slow_spells);
        for (size_t i = 0; i < count; i++)
            require(std::abs(single[i] - want[i]) < 1e-11, "ladders disagree");
        require(batch == single && again == single, "a batch disagrees");
        if (count == 2048) print_ratio("ladders, one 10 x 10 board", times[0], times[1], count);
        print_ratio("ladders, batch of " + std::to_string(count), times[0], times[2], count);
        if (count > 2048) print_ratio("  the same on two threads", times[0], times[3], count);
        if (count == 2048) print_ratio("  20 calls in a row", times[0], times[3] / 20, count);
    }
}

// The baseline knows only 10 x 10, so other sizes are set against our own single solve.
void ladder_sizes() {
    for (auto [rows, cols] :
         {std::pair<size_t, size_t>{3, 3}, {7, 5}, {16, 16}, {30, 30}, {100, 100}, {200, 200}}) {
        size_t cells = rows * cols, count = 64 + 200000 / cells;
        std::vector<int32_t> heights = ladder_boards(rows, cols, count);
        std::vector<double> single(count), batch(count);
        auto times = best_times({
            [&, r = rows, c = cols] {
                for (size_t i = 0; i < count; i++)
                    check(gridplay_ladders_solve(&heights[cells * i], r, c, &single[i], nullptr));
            },
            [&, r = rows, c = cols] {
                check(gridplay_ladders_solve_batch(heights.data(), r, c, count, nullptr,
                                                   batch.data(), nullptr));
            },
        });
        require(batch == single, "a batch disagrees");
        print_ratio("batch against single, " + std::to_string(rows) + " x " + std::to_string(cols),
                    times[0], times[1], count);
    }
}

void solve(const Level &level, std::vector<int32_t> &moves) {
    moves.resize(level.cells.size());
    check(gridplay_maze_solve(level.cells.data(), level.rows, level.cols, nullptr, nullptr,
                              moves.data(), nullptr));
}

// Many different mazes, so that the branch predictor cannot learn ours by heart.
void small_mazes(int lifts, bool has_gate, int count) {
    std::vector<Level> levels;
    for (int i = 0; i < count; i++)
        levels.push_back(has_gate ? gated(50, i % 3 * 15, lifts, i % 2 ? 3 : 1, 1, i)
                                  : scattered(50, i % 3 * 15, lifts, i));
    std::vector<std::vector<int32_t>> want(count, std::vector<int32_t>(2500)), got(count);
    auto times = best_times({
        [&] {
            for (int i = 0; i < count; i++)
                baseline::maze(levels[i].cells.data(), 50, 50, want[i].data());
        },
        [&] {
            for (int i = 0; i < count; i++) solve(levels[i], got[i]);
        },
    });
    require(got == want, "mazes disagree");
    print_ratio(
        "maze, 50 x 50, " + std::to_string(lifts) + " lifts, " + (has_gate ? "gated" : "scattered"),
        times[0], times[1], count);
}

void large_maze(const std::string &name, const Level &level, bool with_steps = true) {
    baseline::Maze plain(level.cells.data(), level.rows, level.cols);
    std::vector<int32_t> moves(level.cells.size());
    double bytes = peak_bytes([&] { solve(level, moves); });
    auto times = best_times({[&] { plain.pass(); }, [&] { solve(level, moves); }});
    size_t endless = 0, routed = 0;
    for (size_t cell = 0; cell < moves.size(); cell++) {
        int shortest = plain.distance[plain.padded(int(cell))];
        require(shortest < 0 ? moves[cell] < GRIDPLAY_FOREVER
                             : moves[cell] == GRIDPLAY_FOREVER || moves[cell] >= shortest,
                name + " disagrees with its shortest paths");
        endless += moves[cell] == GRIDPLAY_FOREVER, routed += shortest >= 0;
    }
    std::printf("%-34s %4d x %-4d %8zu %6.0f%% %8.2f %7.1f %6.1f", name.c_str(), level.rows,
                level.cols, plain.lifts.size(), 100.0 * endless / routed, times[0] * 1e3,
                times[1] / times[0], bytes / moves.size());
    if (with_steps) {
        std::vector<uint8_t> one(moves.size()), two(moves.size());
        auto steps = [&](const gridplay_options *options, std::vector<uint8_t> &out) {
            check(gridplay_maze_steps(level.cells.data(), level.rows, level.cols, nullptr, options,
                                      out.data(), nullptr));
        };
        bytes = peak_bytes([&] { steps(nullptr, one); });
        auto more = best_times({[&] { plain.pass(); }, [&] { steps(nullptr, one); },
                                [&] { steps(&two_threads, two); }});
        require(one == two, name + " depends on the thread count");
        double pass = std::min(times[0], more[0]);
        std::printf(" %8.1f %9.1f %6.1f", more[1] / pass, more[2] / pass, bytes / moves.size());
    }
    std::puts("");
}

gridplay_status solve(const std::vector<gridplay_jump> &jumps, std::vector<double> &turns,
                      const gridplay_options *options = nullptr) {
    gridplay_board board = {};
    board.struct_size = sizeof board;
    board.jumps = jumps.data();
    board.jump_count = jumps.size();
    board.goal = uint32_t(turns.size() - 1);
    return gridplay_board_solve(&board, options, turns.data(), nullptr, nullptr);
}

void classic_board() {
    const size_t count = 2048;
    std::vector<int32_t> heights = ladder_boards(10, 10, count);
    std::vector<gridplay_jump> jumps = classic_jumps();
    std::vector<double> swept(count), turns(101);
    auto times = best_times({
                                [&] {
                                    for (size_t i = 0; i < count; i++)
                                        swept[i] = baseline::ladders(&heights[100 * i]);
                                },
                                [&] {
                                    for (size_t i = 0; i < count; i++) check(solve(jumps, turns));
                                },
                            },
                            outlast_slow_spells);
    require(std::abs(turns[0] - 39.225122308235) < 1e-11,
            "the classic mean is not the published one");
    std::printf("classic board: %.2f us, or %.1f baseline ladders sweeps\n", times[1] / count * 1e6,
                times[1] / times[0]);
}

void large_board(const char *name, uint32_t span, uint32_t kind) {
    std::vector<double> turns(1000000);
    std::vector<gridplay_jump> jumps = random_jumps(uint32_t(turns.size() - 1), span, kind);
    double bytes = peak_bytes([&] { check(solve(jumps, turns)); });
    double time = best_times({[&] { check(solve(jumps, turns)); }})[0];
    std::printf("10^6 squares, %-17s %6.0f ms %4.0f B/square, mean %.9g\n", name, time * 1e3,
                bytes / turns.size(), turns[0]);
}

// The longest that a cancel can wait: for the next report, and then for the call to unwind.
void cancel_delay(const char *name, const std::function<gridplay_status(gridplay_options *)> &job) {
    struct Watch {
        int cancel_at, reports;
        double last, longest;
    } watch;
    auto report = [](void *context, double) -> int32_t {
        Watch &watch = *static_cast<Watch *>(context);
        watch.longest = std::max(watch.longest, now() - watch.last);
        watch.last = now();
        return ++watch.reports == watch.cancel_at;
    };
    gridplay_options options = {sizeof options, 1, 0, report, &watch};
    watch = {0, 0, now(), 0};
    check(job(&options));
    const Watch whole = watch;
    watch = {whole.reports / 2, 0, now(), 0};
    require(job(&options) == GRIDPLAY_CANCELLED, "a cancel was ignored");
    std::printf("%-40s %5.1f ms between reports at most, %5.1f ms to stop\n", name,
                whole.longest * 1e3, (now() - watch.last) * 1e3);
}

void cancel_delays() {
    std::vector<int32_t> moves(10000000);
    auto maze = [&](const char *name, const Level &level) {
        cancel_delay(name, [&](gridplay_options *options) {
            return gridplay_maze_solve(level.cells.data(), level.rows, level.cols, nullptr, options,
                                       moves.data(), nullptr);
        });
    };
    maze("room tree, 10^7 cells", rooms(98, true));
    maze("tower defence, 10^7 cells", tower_defence(3162));
    maze("labyrinth with loops, 10^6 cells", labyrinth(999, 80000, 1200));
    std::vector<double> turns(10000000);
    for (uint32_t span : {100u, UINT32_MAX}) {
        auto jumps = random_jumps(uint32_t(turns.size() - 1), span, GRIDPLAY_JUMP_OPTIONAL);
        cancel_delay(span == 100 ? "board, local, 10^7 squares" : "board, global, 10^7 squares",
                     [&](gridplay_options *options) { return solve(jumps, turns, options); });
    }
}

void ratio_heading() {
    std::printf("\n%-46s %15s %13s %11s\n", "work", "baseline", "gridplay", "faster");
}

void passes_heading() {
    std::printf("\n%-34s %11s %8s %7s %8s %7s %6s %8s %9s %6s\n", "in passes", "size", "lifts",
                "endless", "pass ms", "solve", "B/cell", "steps", "2 threads", "B/cell");
}

}  // namespace

int main(int argc, char **argv) {
    std::string section = argc > 1 ? argv[1] : "all", maps = argc > 2 ? argv[2] : "";
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::printf("gridplay %s, %s, on %s\n", gridplay_version(), gridplay_vector_level(),
                proc_value("/proc/cpuinfo", "model name").c_str());
    bool known = false;
    auto wanted = [&](const char *name, void (*heading)()) {
        if (section != "all" && section != name) return false;
        heading();
        return known = true;
    };
    if (wanted("ladders", ratio_heading)) {
        ladders();
        ladder_sizes();
    }
    if (wanted("maze", ratio_heading))
        for (int lifts : {10, 16})
            for (bool has_gate : {false, true}) small_mazes(lifts, has_gate, lifts == 10 ? 30 : 6);
    if (wanted("levels", passes_heading)) {
        large_maze("rooms", rooms(31, false));
        for (const char *name : {"den520d", "brc202d", "lak303d"}) {
            if (maps.empty()) break;
            std::ifstream file(maps + "/" + name + ".map");
            require(bool(file), "cannot read " + maps + "/" + name + ".map");
            large_maze(std::string("game map ") + name, game_map(file, 100));
        }
        large_maze("tower defence", tower_defence(1000));
        large_maze("room tree", rooms(31, true));
        large_maze("gated, 15% walls", gated(512, 15, 100, 1));
    }
    if (wanted("tenfold", passes_heading)) {
        large_maze("rooms", rooms(98, false), false);
        large_maze("tower defence", tower_defence(3162), false);
        large_maze("room tree", rooms(98, true), false);
        large_maze("gated, 15% walls", gated(1619, 15, 100, 1), false);
        large_maze("gated, 15% walls", gated(1619, 15, 1000, 1), false);
    }
    if (wanted("hard", passes_heading)) {
        large_maze("gates in series", gates_in_series(512, 15, 1));
        large_maze("wide gates in series", gates_in_series(512, 15, 16));
        large_maze("one wide gate", gated(512, 15, 300, 1, 200));
        large_maze("pockets with two doors", pockets(512));
        large_maze("spiral, lifts along it", spiral(511, 5000, 0));
        large_maze("spiral, lifts in its walls", spiral(511, 0, 100));
        large_maze("scattered, 39% walls", scattered(512, 39, 1000));
        large_maze("scattered, 15% walls", scattered(512, 15, 2500));
        large_maze("scattered, no walls", scattered(512, 0, 2500));
        large_maze("rooms, 15% walls", rooms(16, false, 15));
        large_maze("room tree, 15% walls", rooms(16, true, 15));
        large_maze("labyrinth with loops", labyrinth(511, 20000, 30), false);
        large_maze("spiral of nearly all lifts", spiral(511, 120000, 0));
        large_maze("no walls, 30% lifts", scattered(512, 0, 78000), false);
    }
    if (wanted("board", [] { std::puts(""); })) {
        classic_board();
        large_board("local, forced:", 100, GRIDPLAY_JUMP_FORCED);
        large_board("local, optional:", 100, GRIDPLAY_JUMP_OPTIONAL);
        large_board("global, forced:", UINT32_MAX, GRIDPLAY_JUMP_FORCED);
        large_board("global, optional:", UINT32_MAX, GRIDPLAY_JUMP_OPTIONAL);
    }
    if (wanted("cancel", [] { std::puts(""); })) cancel_delays();
    require(known, "no section is named " + section);
}
