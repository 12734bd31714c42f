// The whole chase on real levels: its verdict, and its fix, which must show the rest to be safe.
#include <thread>

#include "questions.hpp"
#include "sections.hpp"

namespace {

void print_row(const std::vector<Level> &levels, const Rules &given, size_t threads) {
    gridplay_options options{};
    options.struct_size = sizeof options, options.threads = threads;
    std::vector<double> checks, fixes;
    size_t exploitable = 0;
    for (const Level &level : levels) {
        const Question question{level, given};
        gridplay_maze_rules rules = question.library_rules();
        rules.chase = GRIDPLAY_CHASE_PLAYER;
        gridplay_maze_verdict verdict{};
        verdict.struct_size = sizeof verdict;
        std::string fixed = level.cells;
        auto judge = [&] {
            check(gridplay_maze_check(level.cells.data(), level.rows, level.cols, &rules, nullptr,
                                      0, &options, nullptr, &verdict, nullptr));
        };
        auto fix = [&] {
            check(gridplay_maze_fix(level.cells.data(), level.rows, level.cols, &rules, nullptr, 0,
                                    &options, fixed.data(), nullptr));
        };
        auto times = best_times({judge, fix}, 0.01);
        require(verdict.is_exploitable == (fixed != level.cells),
                "a chase's fix and verdict disagree");
        checks.push_back(1000 * times[0]), fixes.push_back(1000 * times[1]);
        exploitable += verdict.is_exploitable;
    }
    auto [check_median, check_worst] = median_and_worst(checks);
    auto [fix_median, fix_worst] = median_and_worst(fixes);
    std::printf("%-19s %7zu %11zu %12.2f %7.1f %12.2f %7.1f\n", given.name.c_str(), threads,
                exploitable, check_median, check_worst, fix_median, fix_worst);
}

}  // namespace

void time_chases(const Settings &settings) {
    const std::vector<Level> levels = plain_levels(settings.levels);
    if (levels.empty()) return (void)std::puts("This section needs LEVELS.");
    std::vector<Rules> all = {any_ties, joined, diagonal, forcible, levers, as_links, hexagons};
    for (const Rules &rules : {any_ties, as_links, hexagons})
        all.push_back(rules.with_closed_cost(2));
    all.push_back(any_ties.with_closed_cost(1));
    std::printf("%-19s %7s %11s %12s %7s %12s %7s\n", "rules, in ms", "threads", "exploitable",
                "check median", "worst", "fix median", "worst");
    for (const Rules &rules : all) {
        if (!settings.wants(rules.name)) continue;
        print_row(levels, rules, 1);
        if (size_t all_threads = std::thread::hardware_concurrency(); all_threads > 1)
            print_row(levels, rules, all_threads);
    }
}
