// Ladders, alone and in batches.
#include <cfenv>
#include <cmath>

#include "baselines.hpp"
#include "boards.hpp"
#include "sections.hpp"

namespace {

struct Boards {
    size_t rows, cols, count;
    std::vector<int32_t> heights = ladder_boards(rows, cols, count);
    std::vector<double> turns = std::vector<double>(count);

    void by_textbook() {
        for (size_t i = 0; i < count; i++) turns[i] = baseline::ladders(&heights[100 * i]);
    }

    void singly(const Release &release) {
        for (size_t i = 0; i < count; i++)
            check(release.ladders_solve(&heights[rows * cols * i], rows, cols, &turns[i], nullptr));
    }

    void as_batch(const Release &release, const gridplay_options *options = nullptr) {
        check(release.ladders_solve_batch(heights.data(), rows, cols, count, options, turns.data(),
                                          nullptr));
    }

    void check_answers() {
        singly(today);
        const std::vector<double> single = turns;
        as_batch(today, &two_threads);
        require(turns == single, "a batch disagrees");
        if (rows != 10 || cols != 10) return;
        by_textbook();
        for (size_t i = 0; i < count; i++)
            require(std::abs(single[i] - turns[i]) < 1e-11, "ladders disagree");
    }
};

void compare(const Settings &settings, const std::string &name, size_t count,
             const std::function<void(Boards &, const Release &)> &solve) {
    if (!settings.wants(name)) return;
    Boards boards{10, 10, count};
    boards.check_answers();
    auto times = best_times({[&] { boards.by_textbook(); }, [&] { solve(boards, today); }},
                            outlast_slow_spells);
    std::printf("%-34s %9.1f %9.1f %10.1f", name.c_str(), times[0] / count * 1e9,
                times[1] / count * 1e9, times[0] / times[1]);
    settings.compare_with_base([&](const Release &release) { solve(boards, release); });
    std::puts("");
}

// The library then has to change the floating-point mode in each call, and change it back.
void single_under_traps() {
    Boards boards{10, 10, 2048};
    auto with_traps = [&] {
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        boards.singly(today);
        fedisableexcept(FE_ALL_EXCEPT);
    };
    auto times = best_times({[&] { boards.singly(today); }, with_traps});
    std::printf("one board: %.1f ns, or %.1f ns under a host's traps\n",
                times[0] / boards.count * 1e9, times[1] / boards.count * 1e9);
}

// The textbook knows only 10 x 10, so other sizes are set against our own single solve.
void batch_against_single(size_t rows, size_t cols) {
    Boards boards{rows, cols, 64 + 200000 / (rows * cols)};
    boards.check_answers();
    auto times = best_times({[&] { boards.singly(today); }, [&] { boards.as_batch(today); }});
    std::printf("%zu x %zu: a batch is %.1f times faster\n", rows, cols, times[0] / times[1]);
}

}  // namespace

void time_ladders(const Settings &settings) {
    std::printf("%-34s %9s %9s %10s\n", "ns a board", "textbook", "ours", "x textbook");
    auto batch = [](Boards &boards, const Release &release) { boards.as_batch(release); };
    compare(settings, "one board", 2048, &Boards::singly);
    compare(settings, "batch of 2,048", 2048, batch);
    compare(settings, "batch of 500,000", 500000, batch);
    compare(settings, "batch of 500,000, two threads", 500000,
            [](Boards &boards, const Release &release) { boards.as_batch(release, &two_threads); });
    if (settings.wants("traps")) single_under_traps();
    if (settings.wants("sizes"))
        for (auto [rows, cols] :
             {std::pair{3, 3}, {7, 5}, {16, 16}, {30, 30}, {100, 100}, {200, 200}})
            batch_against_single(rows, cols);
}
