// A maze under a game's rules.
#pragma once

#include "mazes.hpp"
#include "passes.hpp"
#include "release.hpp"

enum class Steps { grid, links, hexagons };

struct Rules {
    std::string name;
    baseline::Movement movement;
    uint32_t ties = GRIDPLAY_TIES_IN_ORDER;
    Steps steps = Steps::grid;
    bool has_levers = false;

    Rules with_closed_cost(uint32_t cost) const {
        Rules rules = *this;
        rules.name += " +" + std::to_string(cost), rules.movement.closed_cost = cost;
        return rules;
    }
};

inline const Rules joined = {"joined", {nullptr, nullptr, 1, 0, 0, 0, 0}};
inline const Rules diagonal = {"diagonal", {nullptr, nullptr, 1, 1, 10, 14, 0}};
inline const Rules forcible = {"forcible", {nullptr, nullptr, 1, 3, 0, 0, 2}};
inline const Rules levers = {"levers", joined.movement, GRIDPLAY_TIES_IN_ORDER, Steps::grid, true};
inline const Rules any_ties = {"default", joined.movement, GRIDPLAY_TIES_ANY};
inline const Rules king = {"king", {nullptr, nullptr, 1, 3, 0, 0, 0}, GRIDPLAY_TIES_ANY};
inline const Rules as_links = {"links", {}, GRIDPLAY_TIES_ANY, Steps::links};
inline const Rules hexagons = {"hexagons", {}, GRIDPLAY_TIES_ANY, Steps::hexagons};
inline const Rules towers = {"towers", {}};
inline const Rules towers_any_ties = {"towers, any ties", {}, GRIDPLAY_TIES_ANY};
inline const Rules towers_cut = {"towers, corners cut", {nullptr, nullptr, 0, 2, 10, 14, 0}};
inline const Rules towers_clear = {
    "towers, diagonal", {nullptr, nullptr, 0, 1, 10, 14, 0}, GRIDPLAY_TIES_ANY};

// Hexagons lie in rows, each odd one half a cell to the right.
inline std::vector<gridplay_link> links_of(const Level &level, Steps steps) {
    std::vector<gridplay_link> links;
    for (int cell = 0; cell < level.rows * level.cols && steps != Steps::grid; cell++) {
        int row = cell / level.cols, col = cell % level.cols, aside = row % 2 ? 1 : -1;
        const int moves[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, aside}, {1, aside}};
        for (int way = 0; way < (steps == Steps::hexagons ? 6 : 4); way++) {
            int to_row = row + moves[way][0], to_col = col + moves[way][1];
            int to = to_row * level.cols + to_col;
            bool is_inside =
                to_row >= 0 && to_row < level.rows && to_col >= 0 && to_col < level.cols;
            if (is_inside && level.cells[cell] != '#' && level.cells[to] != '#')
                links.push_back({uint32_t(cell), uint32_t(to), 1});
        }
    }
    return links;
}

// The numbers of the wide doors, where the rules cannot simply join them. A lever works two doors.
inline std::vector<uint32_t> gates_of(const Level &level, const Rules &rules) {
    if (rules.steps == Steps::grid && !rules.has_levers) return {};
    gridplay_maze_rules wide{};
    wide.struct_size = sizeof wide, wide.join_lifts = GRIDPLAY_LIFTS_JOINED;
    std::vector<uint32_t> gates(level.cells.size());
    check(gridplay_maze_gates(level.cells.data(), level.rows, level.cols, &wide, nullptr,
                              gates.data(), nullptr));
    if (!rules.has_levers) return gates;
    std::vector<uint32_t> doors(*std::max_element(gates.begin(), gates.end()));
    std::iota(doors.begin(), doors.end(), 0);
    std::shuffle(doors.begin(), doors.end(), std::mt19937(1));
    for (uint32_t &gate : gates) gate = gate ? doors[gate - 1] / 2 + 1 : 0;
    return gates;
}

class Question {
    const Level level;
    const std::vector<gridplay_link> links;
    const std::vector<uint32_t> gates;
    baseline::Movement movement;
    baseline::Links steps;
    gridplay_maze_rules rules{};
    baseline::LinkedMaze plain;
    std::vector<int32_t> moves;
    std::vector<gridplay_maze_finding> findings;
    std::string fixed;

    baseline::Movement with_gates(baseline::Movement given) const {
        given.gates = gates.empty() ? nullptr : gates.data();
        return given;
    }

public:
    Question(const Level &level, const Rules &given)
        : level(level),
          links(links_of(level, given.steps)),
          gates(gates_of(level, given)),
          movement(with_gates(given.movement)),
          steps{reinterpret_cast<const baseline::Link *>(links.data()), links.size(),
                given.steps != Steps::grid, given.ties},
          plain(level.cells.data(), level.rows, level.cols, movement, steps),
          moves(level.cells.size()),
          findings(plain.open.size()),
          fixed(level.cells) {
        rules.struct_size = sizeof rules;
        rules.gates = movement.gates, rules.join_lifts = movement.join_lifts;
        rules.diagonals = movement.diagonals, rules.closed_cost = movement.closed_cost;
        rules.straight_cost = movement.straight_cost, rules.diagonal_cost = movement.diagonal_cost;
        rules.links = links.empty() ? nullptr : links.data(), rules.link_count = links.size();
        rules.links_only = steps.links_only, rules.ties = steps.any_ties;
    }

    const gridplay_maze_rules &library_rules() const { return rules; }
    size_t gate_count() const { return plain.open.size(); }
    size_t cells_or_links() const { return links.empty() ? moves.size() : links.size(); }

    double passes(const std::function<void()> &job, double seconds) {
        auto jobs = fitting_searches(plain, links.empty());
        jobs.push_back(job);
        auto times = best_times(jobs, seconds);
        return times.back() / *std::min_element(times.begin(), times.end() - 1);
    }

    void solve(const Release &release = today) {
        check(release.maze_solve(level.cells.data(), level.rows, level.cols, &rules, nullptr,
                                 moves.data(), nullptr));
    }

    double times_faster_than_enumeration() {
        std::vector<int32_t> want(moves.size());
        std::vector<uint8_t> forced(moves.size() + links.size());
        auto enumerate = [&] {
            baseline::linked_maze(level.cells.data(), level.rows, level.cols, movement, steps,
                                  false, want.data(), forced.data());
        };
        auto times = best_times({enumerate, [&] { solve(); }}, 0.1);
        require(moves == want, "a maze disagrees with enumeration");
        return times[0] / times[1];
    }

    // The cell whose route costs most.
    size_t spawn() {
        int farthest = plain.queue[plain.pass() - 1];
        size_t cell = 0;
        while (plain.padded(int(cell)) != farthest) cell++;
        return cell;
    }

    // Returns the verdict's kind.
    uint32_t verdict(size_t spawn) {
        gridplay_maze_verdict found{};
        found.struct_size = sizeof found;
        check(gridplay_maze_check(level.cells.data(), level.rows, level.cols, &rules, &spawn, 1,
                                  nullptr, nullptr, &found, nullptr));
        return found.kind;
    }

    // These three return how many events or findings there are. With no spawn, every cell is one.
    size_t play(size_t start, const Release &release = today) {
        size_t count, loop_start;
        check(release.maze_play(level.cells.data(), level.rows, level.cols, &rules, start, nullptr,
                                nullptr, 0, &count, &loop_start, nullptr));
        return count;
    }

    size_t audit(const size_t *spawn = nullptr, const Release &release = today) {
        size_t count;
        check(release.maze_audit(level.cells.data(), level.rows, level.cols, &rules, spawn,
                                 spawn ? 1 : 0, nullptr, findings.data(), findings.size(), &count,
                                 nullptr));
        return count;
    }

    size_t chase(const Release &release = today) {
        size_t count;
        check(release.maze_chase(level.cells.data(), level.rows, level.cols, &rules, nullptr,
                                 findings.data(), findings.size(), &count, nullptr));
        return count;
    }

    void fix(const size_t *spawn = nullptr, const Release &release = today) {
        check(release.maze_fix(level.cells.data(), level.rows, level.cols, &rules, spawn,
                               spawn ? 1 : 0, nullptr, fixed.data(), nullptr));
    }

    const std::string &fixed_cells() const { return fixed; }

    // How many gates the last fix holds.
    size_t held() const {
        std::vector<char> is_held(gate_count());
        for (size_t cell = 0; cell < fixed.size(); cell++)
            if (fixed[cell] != level.cells[cell])
                is_held[plain.gate[plain.padded(int(cell))]] = true;
        return std::count(is_held.begin(), is_held.end(), true);
    }

    // The verdict, the doors at fault, an exploit and the fix.
    void report(const size_t *spawn = nullptr, const Release &release = today) {
        solve(release);
        if (audit(spawn, release)) play(findings[0].start, release);
        fix(spawn, release);
    }
};
