// Times the shared library, through its C interface, beside the textbook solvers.
// Usage: bench BASE_LIBRARY SECTION MAPS LEVELS ONLY. All but SECTION may be empty.
#include "sections.hpp"

int main(int argc, char **argv) {
    require(argc == 6, "run this through `make bench`");
    const std::string wanted = argv[2];
    Settings settings = {argv[3], argv[4], argv[5], {}};
    if (*argv[1]) settings.base = load_release(argv[1]);
    const std::pair<const char *, void (*)(const Settings &)> sections[] = {
        {"default", time_default_rules}, {"rules", time_rules},       {"hard-rules", time_hard_rules},
        {"doors", time_doors},           {"verdicts", time_verdicts}, {"chases", time_chases},
        {"maze", time_small_mazes},      {"levels", time_levels},     {"hard", time_hard_layouts},
        {"tenfold", time_tenfold},       {"ladders", time_ladders},   {"board", time_boards},
        {"cancel", time_cancelling}};

    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::printf("gridplay %s, %s, on %s\n", gridplay_version(), gridplay_vector_level(),
                proc_value("/proc/cpuinfo", "model name").c_str());
    bool is_known = false;
    for (auto [name, run] : sections) {
        if (wanted != "all" && wanted != name) continue;
        std::printf("\n== %s\n", name);
        run(settings);
        is_known = true;
    }
    require(is_known, "no section is named " + wanted);
}
