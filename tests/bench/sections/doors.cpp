// Finding the doors at fault, playing an exploit, and fixing it.
#include <cmath>
#include <deque>

#include "questions.hpp"
#include "sections.hpp"

namespace {

struct Job {
    std::string name;
    void (*run)(Question &, size_t spawn, const Release &);
};

const Job solve = {"solve", [](Question &maze, size_t, const Release &by) { maze.solve(by); }};
const Job audit = {"audit",
                   [](Question &maze, size_t, const Release &by) { maze.audit(nullptr, by); }};
const Job chase = {"chase", [](Question &maze, size_t, const Release &by) { maze.chase(by); }};
const Job play = {"play",
                  [](Question &maze, size_t spawn, const Release &by) { maze.play(spawn, by); }};
const Job fix = {"fix", [](Question &maze, size_t, const Release &by) { maze.fix(nullptr, by); }};
const Job spawn_fix = {
    "one-spawn fix", [](Question &maze, size_t spawn, const Release &by) { maze.fix(&spawn, by); }};
const Job report = {"report",
                    [](Question &maze, size_t, const Release &by) { maze.report(nullptr, by); }};
const Job spawn_report = {"one-spawn report", [](Question &maze, size_t spawn, const Release &by) {
                              maze.report(&spawn, by);
                          }};

void real_levels(const Settings &settings, const Rules &rules, const std::vector<Job> &jobs) {
    std::deque<Question> questions;
    for (const Level &level : plain_levels(settings.levels)) questions.emplace_back(level, rules);
    for (const Job &job : jobs) {
        if (questions.empty() || !settings.wants(rules.name + " levels " + job.name)) continue;
        std::vector<double> passes;
        size_t held = 0;
        for (Question &question : questions) {
            size_t spawn = question.spawn();
            passes.push_back(question.passes([&] { job.run(question, spawn, today); }, 0.03));
            held += question.held();
        }
        auto [median, worst] = median_and_worst(passes);
        std::printf("%-19s %zu levels, %-16s median %.1f passes, worst %.1f; %zu gates held",
                    rules.name.c_str(), questions.size(), job.name.c_str(), median, worst, held);
        std::vector<size_t> spawns;
        for (Question &question : questions) spawns.push_back(question.spawn());
        settings.compare_with_base([&](const Release &release) {
            for (size_t i = 0; i < spawns.size(); i++) job.run(questions[i], spawns[i], release);
        });
        std::puts("");
    }
}

void print_heading() {
    std::printf("%-40s %-16s %11s %7s %7s %8s %s\n", "rules, layout", "", "size", "gates", "held",
                "passes", "bytes a cell");
}

// At the usual size, and with ten times the cells.
void print_rows(const Settings &settings, const Rules &rules, const std::string &name,
                Level (*make)(int), int usual_side, const std::vector<Job> &jobs) {
    for (int times : {1, 10}) {
        const std::string row = rules.name + " " + name + (times == 1 ? "" : " tenfold");
        std::optional<Level> level;
        std::optional<Question> question;
        for (const Job &job : jobs) {
            if (!settings.wants(row + " " + job.name)) continue;
            if (!level) question.emplace(level.emplace(make(usual_side * std::sqrt(times))), rules);
            size_t spawn = question->spawn();
            auto by = [&](const Release &release) { job.run(*question, spawn, release); };
            double bytes = peak_bytes([&] { by(today); }) / level->cells.size();
            double passes = question->passes([&] { by(today); }, 0.5);
            std::printf("%-40s %-16s %4d x %-4d %7zu %7zu %8.1f %6.0f", row.c_str(),
                        job.name.c_str(), level->rows, level->cols, question->gate_count(), question->held(), passes, bytes);
            settings.compare_with_base(by);
            std::puts("");
        }
    }
}

}  // namespace

void time_default_rules(const Settings &settings) {
    const std::vector<Job> jobs = {solve, audit, play, fix, report};
    real_levels(settings, any_ties, jobs);
    print_heading();
    print_rows(settings, any_ties, "rooms", wide_rooms, 993, jobs);
    print_rows(settings, any_ties, "room tree", wide_room_tree, 993, jobs);
    print_rows(settings, any_ties, "small rooms", small_rooms, 1000, {solve, spawn_report, report});
    print_rows(settings, any_ties, "half lifts", tower_defence, 1000, {solve});
}

void time_doors(const Settings &settings) {
    for (const Rules &rules : {joined, king, diagonal, forcible})
        real_levels(settings, rules, {report});
    print_heading();
    const std::vector<Job> jobs = {audit, play, fix, spawn_fix};
    for (const Rules &rules : {any_ties, joined, diagonal})
        print_rows(settings, rules, "rooms", wide_rooms, 513, {audit, chase, play, fix, spawn_fix});
    print_rows(settings, forcible, "rooms", wide_rooms, 257, jobs);
    for (const Rules &rules : {towers, towers_any_ties, towers_cut})
        print_rows(settings, rules, "everywhere", all_towers, 64, jobs);
    print_rows(settings, towers_clear, "lanes", lanes, 32, {solve, spawn_fix});
}

// What a game asks at run time, beside a solve of the same map: as it is, and once it is fixed.
void time_verdicts(const Settings &settings) {
    std::printf("%-36s %11s %8s %10s %10s %10s\n", "rules, layout", "size", "verdict", "check, us",
                "solve, us", "of a solve");
    const std::pair<std::string, Level (*)(int, int)> maps[] = {
        {"half towers", [](int rows, int cols) { return towers_on(rows, cols, 50); }},
        {"all towers", [](int rows, int cols) { return towers_on(rows, cols, 100); }}};
    for (const Rules &rules : {towers_any_ties, towers_clear})
        for (auto [name, make] : maps)
            for (Level level : {make(20, 30), make(200, 200)}) {
                const std::string row = rules.name + " " + name;
                if (!settings.wants(row)) continue;
                for (const char *state : {"exploit", "fixed"}) {
                    Question question{level, rules};
                    size_t spawn = question.spawn();
                    auto times = best_times({[&] { question.verdict(spawn); }, [&] { question.solve(); }});
                    bool is_safe = question.verdict(spawn) == GRIDPLAY_VERDICT_SAFE;
                    require(is_safe == (*state == 'f'), "a verdict is wrong");
                    std::printf("%-36s %4d x %-4d %8s %10.1f %10.1f %10.2f\n", row.c_str(), level.rows,
                                level.cols, state, times[0] * 1e6, times[1] * 1e6, times[0] / times[1]);
                    if (is_safe) break;
                    question.fix(&spawn);
                    level.cells = question.fixed_cells();
                }
            }
}
