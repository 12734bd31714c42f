// The benchmark's sections, and the settings that they share.
#pragma once

#include <string>

#include "release.hpp"

struct Settings {
    std::string maps, levels;  // folders of Moving AI maps and of plain levels, if any
    std::string only;          // a part of the name of each row to run
    Release release;

    bool wants(const std::string &name) const { return name.find(only) != std::string::npos; }
};

void time_ladders(const Settings &settings);
void time_small_mazes(const Settings &settings);
void time_levels(const Settings &settings);
void time_hard_layouts(const Settings &settings);
void time_tenfold(const Settings &settings);
void time_rules(const Settings &settings);
void time_hard_rules(const Settings &settings);
void time_exploits(const Settings &settings);
void time_boards(const Settings &settings);
void time_cancelling(const Settings &settings);
