// Finding the doors at fault, playing an exploit, and fixing it.
#include <cmath>

#include "questions.hpp"
#include "sections.hpp"

namespace {

// Each job returns how many gates or events it found.
const std::pair<std::string, size_t (*)(Question &, size_t spawn)> jobs[] = {
    {"audit", [](Question &question, size_t) { return question.audit(); }},
    {"chase", [](Question &question, size_t) { return question.chase(); }},
    {"fix", [](Question &question, size_t) { return question.fix(); }},
    {"one-spawn fix", [](Question &question, size_t spawn) { return question.fix(&spawn); }},
    {"play", [](Question &question, size_t spawn) { return question.play(spawn); }},
};

void real_levels(const std::vector<Level> &levels, const Rules &rules) {
    std::vector<double> passes;
    size_t gates = 0, at_fault = 0, held = 0;
    for (const Level &level : levels) {
        Question question{level, rules};
        passes.push_back(question.passes([&] { question.report(); }, 0.03));
        gates += question.gate_count(), at_fault += question.audit(), held += question.fix();
    }
    auto [median, worst] = median_and_worst(passes);
    std::printf(
        "%-19s report, %zu levels: median %.1f passes, worst %.1f; of %zu gates, %zu at "
        "fault and %zu held\n",
        rules.name.c_str(), levels.size(), median, worst, gates, at_fault, held);
}

void print_rows(const Settings &settings, const Rules &rules, const std::string &name,
                Level (*make)(int), int usual_side, bool has_chase = true) {
    for (int side : {usual_side, int(usual_side * std::sqrt(10))}) {
        const Level level = make(side);
        const std::string row = rules.name + " " + name + " " + std::to_string(level.rows);
        std::optional<Question> question;
        for (const auto &job : jobs) {
            if (!settings.wants(row + " " + job.first) || (job.first == "chase" && !has_chase))
                continue;
            if (!question) question.emplace(level, rules);
            size_t spawn = question->spawn(), found = 0;
            double passes = question->passes([&] { found = job.second(*question, spawn); }, 0.5);
            std::printf("%-40s %-14s %7zu %7zu %8.1f\n", row.c_str(), job.first.c_str(),
                        question->gate_count(), found, passes);
        }
    }
}

}  // namespace

void time_doors(const Settings &settings) {
    const std::vector<Level> levels = plain_levels(settings.levels);
    for (const Rules &rules : {any_ties, joined, diagonal, forcible})
        if (!levels.empty() && settings.wants(rules.name + " levels")) real_levels(levels, rules);
    std::printf("%-40s %-14s %7s %7s %8s\n", "rules, layout, side", "", "gates", "found", "passes");
    print_rows(settings, joined, "rooms", wide_rooms, 513);
    print_rows(settings, any_ties, "rooms", wide_rooms, 513);
    print_rows(settings, forcible, "rooms", wide_rooms, 257);
    print_rows(settings, towers, "everywhere", all_towers, 64, false);
    print_rows(settings, towers_any_ties, "everywhere", all_towers, 64, false);
    print_rows(settings, towers_cut, "everywhere", all_towers, 64, false);
}
