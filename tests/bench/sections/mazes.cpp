// Mazes under the contest's rules. A pass is one breadth-first search of the same maze.
#include <cmath>

#include "baselines.hpp"
#include "mazes.hpp"
#include "sections.hpp"

namespace {

void solve(const Release &release, const Level &level, std::vector<int32_t> &moves) {
    moves.resize(level.cells.size());
    check(release.maze_solve(level.cells.data(), level.rows, level.cols, nullptr, nullptr,
                             moves.data(), nullptr));
}

void steps(const Release &release, const Level &level, std::vector<uint8_t> &steps,
           const gridplay_options *options = nullptr) {
    steps.resize(level.cells.size());
    check(release.maze_steps(level.cells.data(), level.rows, level.cols, nullptr, options,
                             steps.data(), nullptr));
}

// Many different mazes, so that the branch predictor cannot learn ours by heart.
void small_mazes(const Settings &settings, int lifts, bool has_gate, int count) {
    std::string name = std::to_string(lifts) + " lifts, " + (has_gate ? "gated" : "scattered");
    if (!settings.wants(name)) return;
    std::vector<Level> levels;
    for (int i = 0; i < count; i++)
        levels.push_back(has_gate ? gated(50, i % 3 * 15, lifts, i % 2 ? 3 : 1, 1, i)
                                  : scattered(50, i % 3 * 15, lifts, i));
    std::vector<std::vector<int32_t>> want(count, std::vector<int32_t>(2500)), got(count);
    auto by_textbook = [&] {
        for (int i = 0; i < count; i++)
            baseline::maze(levels[i].cells.data(), 50, 50, want[i].data());
    };
    auto by = [&](const Release &release) {
        for (int i = 0; i < count; i++) solve(release, levels[i], got[i]);
    };
    auto times = best_times({by_textbook, [&] { by(today); }}, 4);
    require(got == want, "mazes disagree");
    std::printf("%-24s %12.0f %8.1f %10.0f", name.c_str(), times[0] / count * 1e6,
                times[1] / count * 1e6, times[0] / times[1]);
    settings.compare_with_base(by);
    std::puts("");
}

// `scale` multiplies the cells.
struct Layout {
    std::string name;
    std::function<Level(double scale)> make;
    bool has_quick_steps = true;
};

int side(double scale, int cells) { return int(std::lround(cells * std::sqrt(scale))); }

std::vector<Layout> usual_layouts() {
    return {
        {"rooms", [](double x) { return rooms(side(x, 31), false); }},
        {"room tree", [](double x) { return rooms(side(x, 31), true); }},
        {"tower defence", [](double x) { return tower_defence(side(x, 1000)); }},
        {"gated, 15% walls", [](double x) { return gated(side(x, 512), 15, 100 * x, 1); }},
    };
}

std::vector<Layout> hard_layouts() {
    return {
        {"gates in series", [](double x) { return gates_in_series(side(x, 512), 15, 1); }},
        {"wide gates in series", [](double x) { return gates_in_series(side(x, 512), 15, 16); }},
        {"one wide gate", [](double x) { return gated(side(x, 512), 15, 300 * x, 1, 200); }},
        {"pockets with two doors", [](double x) { return pockets(side(x, 512)); }},
        {"rooms, 15% walls", [](double x) { return rooms(side(x, 16), false, 15); }},
        {"room tree, 15% walls", [](double x) { return rooms(side(x, 16), true, 15); }},
        {"sparse dungeon", [](double x) { return dungeon(side(x, 32), 5); }},
        {"scattered, no walls", [](double x) { return scattered(side(x, 512), 0, 2500 * x); }},
        {"scattered, 15% walls", [](double x) { return scattered(side(x, 512), 15, 2500 * x); }},
        {"39% walls, 1,000 lifts", [](double x) { return scattered(side(x, 512), 39, 1000 * x); }},
        {"39% walls, 2,000 lifts", [](double x) { return scattered(side(x, 512), 39, 2000 * x); }},
        {"spiral, lifts in its walls", [](double x) { return spiral(side(x, 511) | 1, 0, 100); }},
        {"spiral, lifts along it", [](double x) { return spiral(side(x, 511) | 1, 5000 * x, 0); }},
        {"spiral of nearly all lifts",
         [](double x) { return spiral(side(x, 511) | 1, 120000 * x, 0); }},
        {"labyrinth, 20,000 lifts",
         [](double x) { return labyrinth(side(x, 511) | 1, 20000 * x, 30 * x); }},
        {"labyrinth, 100,000 lifts",
         [](double x) { return labyrinth(side(x, 511) | 1, 100000 * x, 30 * x); }},
        {"half lifts (tower defence)", [](double x) { return tower_defence(side(x, 512)); }},
        {"30% lifts", [](double x) { return scattered(side(x, 512), 0, 78000 * x); },
         false},
        {"30% lifts, small", [](double x) { return scattered(side(x, 160), 0, 7680 * x); }},
    };
}

void check_against_shortest_paths(const baseline::Maze &plain, const std::vector<int32_t> &moves) {
    for (size_t cell = 0; cell < moves.size(); cell++) {
        int shortest = plain.distance[plain.padded(int(cell))];
        require(shortest < 0 ? moves[cell] < GRIDPLAY_FOREVER
                             : moves[cell] == GRIDPLAY_FOREVER || moves[cell] >= shortest,
                "a maze disagrees with its shortest paths");
    }
}

void print_solve(const Settings &settings, const Level &level, baseline::Maze &plain) {
    std::vector<int32_t> moves(level.cells.size());
    double bytes = peak_bytes([&] { solve(today, level, moves); }) / moves.size();
    auto times = best_times({[&] { plain.pass(); }, [&] { solve(today, level, moves); }});
    check_against_shortest_paths(plain, moves);
    std::printf(" %8.2f %6.0f %7.1f", times[0] * 1e3, bytes, times[1] / times[0]);
    settings.compare_with_base([&](const Release &release) { solve(release, level, moves); });
}

void print_steps(const Settings &settings, const Level &level, baseline::Maze &plain) {
    std::vector<uint8_t> one, two;
    auto times =
        best_times({[&] { plain.pass(), plain.pass(); }, [&] { steps(today, level, one); },
                    [&] { steps(today, level, two, &two_threads); }});
    require(one == two, "steps depend on the thread count");
    double pass = times[0] / 2;
    std::printf(" %8.1f %9.1f", times[1] / pass, times[2] / pass);
    settings.compare_with_base([&](const Release &release) { steps(release, level, one); });
}

void print_name(const std::string &name, const Level &level) {
    std::printf("%-27s %4d x %-4d %7td", name.c_str(), level.rows, level.cols,
                std::count(level.cells.begin(), level.cells.end(), '?'));
}

void time_layouts(const Settings &settings, const std::vector<Layout> &layouts) {
    std::printf("%-27s %11s %7s %8s %6s %7s %8s %9s\n", "in passes", "size", "lifts", "pass ms",
                "B/cell", "solve", "steps", "2 threads");
    for (const Layout &layout : layouts) {
        if (!settings.wants(layout.name)) continue;
        const Level level = layout.make(1);
        baseline::Maze plain(level.cells.data(), level.rows, level.cols);
        print_name(layout.name, level);
        print_solve(settings, level, plain);
        if (layout.has_quick_steps) print_steps(settings, level, plain);
        std::puts("");
    }
}

// Infinite if they take over a minute.
double seconds_for_steps(const Level &level) {
    double start = now();
    auto is_late = [](void *start, double) -> int32_t {
        return now() - *static_cast<double *>(start) > 60;
    };
    const gridplay_options options = {sizeof options, 1, 0, is_late, &start};
    std::vector<uint8_t> steps(level.cells.size());
    gridplay_status status = gridplay_maze_steps(level.cells.data(), level.rows, level.cols,
                                                 nullptr, &options, steps.data(), nullptr);
    if (status == GRIDPLAY_CANCELLED) return INFINITY;
    check(status);
    return now() - start;
}

}  // namespace

void time_small_mazes(const Settings &settings) {
    std::printf("%-24s %12s %8s %10s\n", "50 x 50, us a maze", "textbook", "ours", "x textbook");
    for (int lifts : {10, 16})
        for (bool has_gate : {false, true})
            small_mazes(settings, lifts, has_gate, lifts == 10 ? 30 : 6);
}

void time_levels(const Settings &settings) {
    std::vector<Layout> layouts = usual_layouts();
    for (std::string name : {"den520d", "brc202d", "lak303d"}) {
        auto read = [=](double) { return game_map(settings.maps + "/" + name + ".map", 100); };
        if (!settings.maps.empty()) layouts.push_back({"game map " + name, read});
    }
    time_layouts(settings, layouts);
}

void time_hard_layouts(const Settings &settings) { time_layouts(settings, hard_layouts()); }

void time_tenfold(const Settings &settings) {
    std::printf("%-27s %11s %7s %8s %7s %8s\n", "in passes", "size", "lifts", "pass ms", "solve",
                "steps");
    for (const auto &layouts : {usual_layouts(), hard_layouts()})
        for (const Layout &layout : layouts) {
            if (!settings.wants(layout.name)) continue;
            const Level level = layout.make(10);
            baseline::Maze plain(level.cells.data(), level.rows, level.cols);
            std::vector<int32_t> moves;
            auto times = best_times({[&] { plain.pass(); }, [&] { solve(today, level, moves); }});
            check_against_shortest_paths(plain, moves);
            print_name(layout.name, level);
            std::printf(" %8.2f %7.1f %8.1f\n", times[0] * 1e3, times[1] / times[0],
                        layout.has_quick_steps ? seconds_for_steps(level) / times[0] : NAN);
        }
}
