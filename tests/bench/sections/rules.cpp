// Solving mazes under a game's rules.
#include <cmath>
#include <deque>

#include "questions.hpp"
#include "sections.hpp"

namespace {

constexpr size_t most_gates_enumerated = 12;

void real_levels(const Settings &settings, const std::vector<Level> &levels, const Rules &rules) {
    std::vector<double> passes, faster;
    std::deque<Question> questions;
    for (const Level &level : levels) {
        Question &question = questions.emplace_back(level, rules);
        passes.push_back(question.passes([&] { question.solve(); }, 0.03));
        if (question.gate_count() <= most_gates_enumerated)
            faster.push_back(question.times_faster_than_enumeration());
    }
    auto [median, worst] = median_and_worst(passes);
    std::printf("%-19s %zu levels: median %.1f passes, worst %.1f", rules.name.c_str(),
                levels.size(), median, worst);
    if (!faster.empty())
        std::printf("; %zu of up to %zu gates: median %.0f times faster than enumeration",
                    faster.size(), most_gates_enumerated, median_and_worst(faster).first);
    settings.compare_with_base([&](const Release &release) {
        for (Question &question : questions) question.solve(release);
    });
    std::puts("");
}

void print_heading() {
    std::printf("%-19s %-24s %11s %7s %7s %8s %s\n", "rules", "in passes", "size", "gates", "solve",
                "tenfold", "bytes a cell or link");
}

// `make` takes the length of a side, and may round it.
void print_row(const Settings &settings, const Rules &rules, const std::string &name,
               const std::function<Level(int)> &make, int side = 257) {
    if (!settings.wants(rules.name + " " + name)) return;
    auto passes = [](Question &question) {
        return question.passes([&] { question.solve(); }, 0.5);
    };
    const Level level = make(side);
    Question question{level, rules}, tenfold{make(int(side * std::sqrt(10))), rules};
    double bytes = peak_bytes([&] { question.solve(); }) / question.cells_or_links();
    std::printf("%-19s %-24s %4d x %-4d %7zu %7.1f", rules.name.c_str(), name.c_str(), level.rows,
                level.cols, question.gate_count(), passes(question));
    std::printf(" %8.1f %6.0f", passes(tenfold), bytes);
    settings.compare_with_base([&](const Release &release) { question.solve(release); });
    std::puts("");
}

}  // namespace

void time_rules(const Settings &settings) {
    std::vector<Rules> all = {any_ties, joined, king, diagonal, forcible, as_links, hexagons};
    for (const Rules &rules : {any_ties, as_links, hexagons})
        all.push_back(rules.with_closed_cost(2));
    const std::vector<Level> levels = plain_levels(settings.levels);
    for (const Rules &rules : all)
        if (!levels.empty() && settings.wants(rules.name + " levels")) real_levels(settings, levels, rules);
    print_heading();
    for (const Rules &rules : all) {
        print_row(settings, rules, "rooms", wide_rooms);
        print_row(settings, rules, "room tree", wide_room_tree);
    }
    for (const Rules &rules : {joined.with_closed_cost(1000), levers})
        print_row(settings, rules, "room tree", wide_room_tree, 513);
    print_row(settings, towers_cut, "on every cell", all_towers, 256);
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
        for (const Rules &rules : {joined, diagonal, forcible, any_ties, as_links})
            print_row(settings, rules, name, make);
}
