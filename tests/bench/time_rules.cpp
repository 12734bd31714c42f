// Mazes under a game's rules, with their plays and fixes. A pass is one Dijkstra's search of the
// same maze.
#include <cmath>

#include "baselines.hpp"
#include "mazes.hpp"
#include "sections.hpp"

namespace {

struct Rules {
    std::string name;
    baseline::Movement movement;

    gridplay_maze_rules ours() const {
        gridplay_maze_rules rules{};
        rules.struct_size = sizeof rules;
        rules.join_lifts = movement.join_lifts;
        rules.diagonals = movement.diagonals;
        rules.straight_cost = movement.straight_cost;
        rules.diagonal_cost = movement.diagonal_cost;
        rules.closed_cost = movement.closed_cost;
        return rules;
    }
};

const Rules joined = {"joined", {nullptr, nullptr, 1, 0, 0, 0, 0}};
const Rules diagonal = {"diagonal", {nullptr, nullptr, 1, 1, 10, 14, 0}};
const Rules forcible = {"forcible", {nullptr, nullptr, 1, 3, 0, 0, 2}};

struct Question {
    const Level &level;
    const Rules &rules;
    gridplay_maze_rules ours = rules.ours();
    baseline::RuledMaze plain{level.cells.data(), level.rows, level.cols, rules.movement};
    std::vector<int32_t> moves = std::vector<int32_t>(level.cells.size());

    size_t gates() const { return plain.open.size(); }

    void solve(const Release &release = today) {
        check(release.maze_solve(level.cells.data(), level.rows, level.cols, &ours, nullptr,
                                 moves.data(), nullptr));
    }

    double solve_passes(double seconds) {
        auto times = best_times({[&] { plain.pass(); }, [&] { solve(); }}, seconds);
        return times[1] / times[0];
    }

    double times_faster_than_enumeration() {
        std::vector<int32_t> want(moves.size());
        std::vector<uint8_t> steps(moves.size());
        auto enumerate = [&] {
            baseline::ruled_maze(level.cells.data(), level.rows, level.cols, rules.movement, false,
                                 want.data(), steps.data());
        };
        auto times = best_times({enumerate, [&] { solve(); }}, 0.1);
        require(moves == want, "a maze disagrees with enumeration");
        return times[0] / times[1];
    }

    // From the endless cell, or else the longest, that comes last. Returns the switches and steps.
    std::pair<size_t, size_t> play() {
        auto is_shorter = [](int32_t one, int32_t other) {
            return one != GRIDPLAY_FOREVER && (other == GRIDPLAY_FOREVER || one < other);
        };
        size_t start =
            moves.rend() - std::max_element(moves.rbegin(), moves.rend(), is_shorter) - 1;
        std::vector<gridplay_maze_event> events(moves.size());
        size_t count, loop_start, steps = 0;
        check(gridplay_maze_play(level.cells.data(), level.rows, level.cols, &ours, start, nullptr,
                                 events.data(), events.size(), &count, &loop_start, nullptr));
        for (size_t i = 0; i < count; i++) steps += events.at(i).kind == GRIDPLAY_EVENT_STEP;
        return {count - steps, steps};
    }

    void fix() {
        std::string fixed = level.cells;
        check(gridplay_maze_fix(level.cells.data(), level.rows, level.cols, &ours, nullptr, 0,
                                nullptr, fixed.data(), nullptr));
    }
};

constexpr size_t most_gates_enumerated = 12;

void real_levels(const std::vector<Level> &levels, const Rules &rules) {
    std::vector<double> passes, faster;
    for (const Level &level : levels) {
        Question question{level, rules};
        passes.push_back(question.solve_passes(0.1));
        if (question.gates() <= most_gates_enumerated)
            faster.push_back(question.times_faster_than_enumeration());
    }
    auto [median, worst] = median_and_worst(passes);
    std::printf("%-9s %zu levels: median %.1f passes, worst %.1f\n", rules.name.c_str(),
                levels.size(), median, worst);
    if (faster.empty()) return;
    auto [usual, most] = median_and_worst(faster);
    std::printf(
        "%-9s %zu of up to %zu gates: median %.0f times faster than enumeration, most %.0f\n", "",
        faster.size(), most_gates_enumerated, usual, most);
}

void print_heading() {
    std::printf("%-9s %-28s %11s %7s %7s %6s %8s\n", "rules", "in passes", "size", "gates", "solve",
                "B/cell", "tenfold");
}

void print_row(const Settings &settings, const Rules &rules, const std::string &name,
               const Level &level, const Level *tenfold = nullptr) {
    if (!settings.wants(rules.name + " " + name)) return;
    Question question{level, rules};
    double bytes = peak_bytes([&] { question.solve(); }) / level.cells.size();
    double passes = question.solve_passes(1);
    std::printf("%-9s %-28s %4d x %-4d %7zu %7.1f %6.0f %8.1f", rules.name.c_str(), name.c_str(),
                level.rows, level.cols, question.gates(), passes, bytes,
                tenfold ? Question{*tenfold, rules}.solve_passes(1) : NAN);
    settings.compare_with_base([&](const Release &release) { question.solve(release); });
    std::puts("");
}

void real_fixes(const std::vector<Level> &levels, const Rules &rules) {
    std::vector<double> seconds, solves;
    for (const Level &level : levels) {
        Question question{level, rules};
        auto times = best_times({[&] { question.solve(); }, [&] { question.fix(); }}, 0.1);
        seconds.push_back(times[1]);
        solves.push_back(times[1] / times[0] / std::max<size_t>(question.gates(), 1));
    }
    auto [median, worst] = median_and_worst(seconds);
    auto [usual, most] = median_and_worst(solves);
    std::printf("%-9s fix, %zu levels: median %.1f ms, worst %.1f; %.2f solves a gate, most %.2f\n",
                rules.name.c_str(), levels.size(), median * 1e3, worst * 1e3, usual, most);
}

void print_play(const Rules &rules, const char *name, const Level &level) {
    Question question{level, rules};
    auto times = best_times({[&] { question.solve(); }, [&] { question.play(); }});
    auto [switches, steps] = question.play();
    std::printf("%-9s play, %s: %zu steps and %zu switches in %.1f ms; a solve takes %.1f\n",
                rules.name.c_str(), name, steps, switches, times[1] * 1e3, times[0] * 1e3);
}

}  // namespace

void time_rules(const Settings &settings) {
    const std::vector<Level> levels = plain_levels(settings.levels);
    for (const Rules &rules : {joined, diagonal, forcible})
        if (!levels.empty() && settings.wants(rules.name + " levels")) real_levels(levels, rules);
    print_heading();
    for (const Rules &rules : {joined, diagonal, forcible}) {
        for (bool is_tree : {false, true}) {
            const Level tenfold = rooms(25, is_tree, 0, 3);
            print_row(settings, rules, is_tree ? "room tree" : "rooms", rooms(8, is_tree, 0, 3),
                      &tenfold);
        }
        if (!settings.maps.empty())
            print_row(settings, rules, "den520d", game_map(settings.maps + "/den520d.map", 100));
    }
}

void time_hard_rules(const Settings &settings) {
    const std::pair<const char *, Level (*)(int side)> layouts[] = {
        {"gated, 15% walls", [](int side) { return gated(side, 15, side * side / 660, 3); }},
        {"gates in series", [](int side) { return gates_in_series(side, 15, 1); }},
        {"25% lifts", [](int side) { return scattered(side, 0, side * side / 4); }},
        {"39% walls", [](int side) { return scattered(side, 39, side * side / 200); }},
        {"sparse dungeon", [](int side) { return dungeon(side / 16, 5); }},
        {"pockets with two doors", pockets},
        {"labyrinth with loops",
         [](int side) { return labyrinth(side | 1, side * side / 13, side * side / 8000); }},
    };
    print_heading();
    for (auto [name, make] : layouts)
        for (const Rules &rules : {joined, diagonal, forcible}) {
            if (!settings.wants(rules.name + " " + name)) continue;
            const Level tenfold = make(813);
            print_row(settings, rules, name, make(257), &tenfold);
        }
}

void time_exploits(const Settings &settings) {
    const std::vector<Level> levels = plain_levels(settings.levels);
    for (const Rules &rules : {joined, diagonal, forcible}) {
        if (!levels.empty()) real_fixes(levels, rules);
        print_play(rules, "gates in series", gates_in_series(512, 15, 1));
        print_play(rules, "rooms", rooms(16, false, 0, 3));
    }
}
