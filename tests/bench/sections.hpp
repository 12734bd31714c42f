// The benchmark's sections, and the settings that they share.
#pragma once

#include <optional>
#include <string>

#include "release.hpp"

struct Settings {
    std::string maps, levels;  // folders of Moving AI maps and of plain levels, if any
    std::string only;          // a part of the name of each row to run
    std::optional<Release> base;

    bool wants(const std::string &name) const { return name.find(only) != std::string::npos; }

    // Adds to a row how many times faster the job is today, if there is a base to compare with.
    void compare_with_base(const std::function<void(const Release &)> &job) const {
        if (!base) return;
        auto times = best_times({[&] { job(*base); }, [&] { job(today); }}, 2);
        std::printf(" (%.2f x base)", times[0] / times[1]);
    }
};

void time_ladders(const Settings &settings);
void time_small_mazes(const Settings &settings);
void time_levels(const Settings &settings);
void time_hard_layouts(const Settings &settings);
void time_tenfold(const Settings &settings);
void time_rules(const Settings &settings);
void time_hard_rules(const Settings &settings);
void time_default_rules(const Settings &settings);
void time_verdicts(const Settings &settings);
void time_doors(const Settings &settings);
void time_chases(const Settings &settings);
void time_boards(const Settings &settings);
void time_cancelling(const Settings &settings);
