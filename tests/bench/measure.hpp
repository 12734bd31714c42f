// Timing and memory readings for the benchmark.
#pragma once

#include <gridplay.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

inline void require(bool holds, const std::string &what) {
    if (holds) return;
    std::fprintf(stderr, "benchmark failed: %s\n", what.c_str());
    std::exit(1);
}

inline void check(gridplay_status status) {
    if (status != GRIDPLAY_OK) require(false, gridplay_status_text(status));
}

inline double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

// A shared machine has slow spells of some seconds, which hurt dense arithmetic most.
constexpr double outlast_slow_spells = 10;

// Runs the jobs in turn, so that all meet the same noise, and gives the best time of each in
// seconds.
inline std::vector<double> best_times(const std::vector<std::function<void()>> &jobs,
                                      double seconds = 1) {
    std::vector<double> best(jobs.size(), 1e300);
    double total = 0;
    for (int round = 0; total < seconds || (round < 5 && total < 4 * seconds); round++)
        for (size_t i = 0; i < jobs.size(); i++) {
            double start = now();
            jobs[i]();
            double spent = now() - start;
            best[i] = std::min(best[i], spent);
            total += spent;
        }
    return best;
}

// The median and the greatest.
inline std::pair<double, double> median_and_worst(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return {values[values.size() / 2], values.back()};
}

// The rest of the line that starts with `key` in a /proc file.
inline std::string proc_value(const char *path, const std::string &key) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        if (line.rfind(key, 0) == 0) return line.substr(line.find(':') + 2);
    return "0";
}

// How far resident memory rises during the job.
inline double peak_bytes(const std::function<void()> &job) {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
    double before = std::stod(proc_value("/proc/self/status", "VmRSS"));
    job();
    return 1024 * (std::stod(proc_value("/proc/self/status", "VmHWM")) - before);
}
