// gridplay for C++17: containers, scoped enums and exceptions over gridplay.h, which documents
// each function. Grids are flat and row-major, as there.

#ifndef GRIDPLAY_HPP
#define GRIDPLAY_HPP

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "gridplay.h"

namespace gridplay {

enum class Status : int32_t {
    ok = GRIDPLAY_OK,
    null_pointer = GRIDPLAY_NULL_POINTER,
    invalid_argument = GRIDPLAY_INVALID_ARGUMENT,
    limit_exceeded = GRIDPLAY_LIMIT_EXCEEDED,
    out_of_memory = GRIDPLAY_OUT_OF_MEMORY,
    cancelled = GRIDPLAY_CANCELLED,
    internal = GRIDPLAY_INTERNAL,
    inaccurate = GRIDPLAY_INACCURATE,
};

// Every refusal. what() is the message.
class Error : public std::runtime_error {
public:
    Error(Status status, std::optional<size_t> index, const std::string &message,
          const char *array = "")
        : std::runtime_error(message), status_(status), index_(index), array_(array) {}
    Status status() const noexcept { return status_; }
    // The bad element's index, if one element is at fault.
    std::optional<size_t> index() const noexcept { return index_; }
    // The argument or field that the index counts in, as gridplay_error_array names it.
    std::string_view array() const noexcept { return array_; }

private:
    Status status_;
    std::optional<size_t> index_;
    const char *array_;
};

// An argument that borrows a vector, an array or a braced list for the length of a call.
template <class T>
class View {
public:
    View(const T *data, size_t size) : data_(data), size_(size) {}
    View(std::initializer_list<T> items) : View(items.begin(), items.size()) {}
    template <class Items, class = std::enable_if_t<std::is_convertible_v<
                               decltype(std::data(std::declval<const Items &>())), const T *>>>
    View(const Items &items) : View(std::data(items), std::size(items)) {}
    const T *data() const noexcept { return data_; }
    size_t size() const noexcept { return size_; }

private:
    const T *data_;
    size_t size_;
};

// A field that borrows a vector or an array, which must outlive it, and so is never a temporary.
template <class T>
class Borrowed {
public:
    constexpr Borrowed() = default;
    constexpr Borrowed(const T *data, size_t size) : data_(data), size_(size) {}
    template <class Items, class = std::enable_if_t<std::is_convertible_v<
                               decltype(std::data(std::declval<Items &>())), const T *>>>
    constexpr Borrowed(Items &items) : Borrowed(std::data(items), std::size(items)) {}
    template <class Items, class = decltype(std::data(std::declval<Items &>()))>
    Borrowed(const Items &&) = delete;
    constexpr const T *data() const noexcept { return size_ ? data_ : nullptr; }
    constexpr size_t size() const noexcept { return size_; }

private:
    const T *data_ = nullptr;
    size_t size_ = 0;
};

// Holds a function of the fraction done. It returns nothing, or true to cancel. An exception from
// it cancels the call too, and is rethrown.
class Progress {
public:
    Progress() = default;
    template <class Function, class Result = std::invoke_result_t<Function &, double>>
    Progress(Function function) {
        if constexpr (std::is_void_v<Result>)
            cancels = [call = std::move(function)](double done) mutable {
                return call(done), false;
            };
        else
            cancels = std::move(function);
    }
    std::function<bool(double)> cancels;
};

struct Options {
    size_t threads = 1;
    size_t memory_limit = 0;
    Progress progress = {};
};

enum class Direction : uint8_t {
    up = GRIDPLAY_UP,
    down = GRIDPLAY_DOWN,
    left = GRIDPLAY_LEFT,
    right = GRIDPLAY_RIGHT,
    up_left = GRIDPLAY_UP_LEFT,
    up_right = GRIDPLAY_UP_RIGHT,
    down_left = GRIDPLAY_DOWN_LEFT,
    down_right = GRIDPLAY_DOWN_RIGHT,
};

// Whether one cell's entry from maze_steps includes the direction.
constexpr bool has_step(uint8_t steps, Direction direction) noexcept {
    return (steps & static_cast<uint8_t>(direction)) != 0;
}

enum class CutOff : uint32_t {
    forbidden = GRIDPLAY_CUT_OFF_FORBIDDEN,
    allowed = GRIDPLAY_CUT_OFF_ALLOWED,
};

enum class Diagonals : uint32_t {
    never = GRIDPLAY_DIAGONALS_NEVER,
    both_clear = GRIDPLAY_DIAGONALS_BOTH_CLEAR,
    either_clear = GRIDPLAY_DIAGONALS_EITHER_CLEAR,
    always = GRIDPLAY_DIAGONALS_ALWAYS,
};

enum class Ties : uint32_t { in_order = GRIDPLAY_TIES_IN_ORDER, any = GRIDPLAY_TIES_ANY };

// One step, one way, between two cells: {source, target, cost}.
using MazeLink = gridplay_link;

// The values in `moves` that are not counts.
inline constexpr int32_t forever = GRIDPLAY_FOREVER, no_route = GRIDPLAY_NO_ROUTE,
                         wall = GRIDPLAY_WALL;

struct MazeRules {
    std::array<Direction, 4> step_order = {Direction::up, Direction::down, Direction::left,
                                           Direction::right};
    CutOff cut_off = CutOff::forbidden;
    // Each of these two has a value for every cell, or is empty.
    Borrowed<uint16_t> costs = {};
    Borrowed<uint32_t> gates = {};
    bool join_lifts = false;
    Diagonals diagonals = Diagonals::never;
    uint16_t straight_cost = 0, diagonal_cost = 0;
    uint32_t closed_cost = 0;
    Borrowed<MazeLink> links = {};
    bool links_only = false;
    Ties ties = Ties::in_order;
    // The runner hunts a player, and heads for no exit.
    bool chase = false;
};

enum class JumpKind : uint32_t { forced = GRIDPLAY_JUMP_FORCED, optional = GRIDPLAY_JUMP_OPTIONAL };

enum class Overshoot : uint32_t {
    stay = GRIDPLAY_OVERSHOOT_STAY,
    win = GRIDPLAY_OVERSHOOT_WIN,
    bounce = GRIDPLAY_OVERSHOOT_BOUNCE,
};

struct Jump {
    uint32_t source = 0, target = 0;
    JumpKind kind = JumpKind::forced;
};

// A row of a table of moves: {source, choice, target, turns, weight}.
using BoardMove = gridplay_move;

struct Board {
    uint32_t goal = 0;
    std::vector<Jump> jumps = {};
    // One for each face. Empty means a fair six-sided die.
    std::vector<double> face_weights = {};
    Overshoot overshoot = Overshoot::stay;
    bool chain = false;
    uint32_t extra_roll_face = 0;
    // A table of moves is the whole game, so with one set nothing else but the goal.
    std::vector<BoardMove> moves = {};
};

struct LaddersStrategy {
    std::vector<double> turns;
    std::vector<uint8_t> climb;
};

struct MazeMove {
    size_t next_cell;
    std::string setting;
};

enum class EventKind : uint32_t {
    step = GRIDPLAY_EVENT_STEP,
    close = GRIDPLAY_EVENT_CLOSE,
    open = GRIDPLAY_EVENT_OPEN,
};

struct MazeEvent {
    EventKind kind;
    size_t cell;
};

struct MazePlay {
    std::vector<MazeEvent> events;
    // The events from here repeat for ever. It is empty if the runner gets out or has no route.
    std::optional<size_t> loop_start;
};

// A gate that is an exploit by itself, as gridplay_maze_finding describes it.
struct MazeFinding {
    size_t gate, start;
    // In a chase, where the player stands.
    std::optional<size_t> target;
    bool seals;
    uint64_t detour;
};

enum class VerdictKind : uint32_t {
    safe = GRIDPLAY_VERDICT_SAFE,
    exploitable = GRIDPLAY_VERDICT_EXPLOITABLE,
    no_route = GRIDPLAY_VERDICT_NO_ROUTE,
};

// As gridplay_maze_verdict describes it.
struct MazeVerdict {
    VerdictKind kind;
    bool is_exploitable;
    std::optional<size_t> start, target;
    size_t most_steps, gates_in_play, gate_count;
    std::optional<size_t> stranded_start;
};

enum class MazeCue : uint8_t { none = 0, close = GRIDPLAY_CUE_CLOSE, open = GRIDPLAY_CUE_OPEN };

// As gridplay_maze_exploit_info describes it.
struct MazeExploit {
    size_t start;
    std::optional<size_t> target, gate;
    bool needs_luck;
    MazePlay play;
    // For each cell, what to do with the gate. It is empty if that takes luck or several gates.
    std::vector<MazeCue> cues;
};

struct BoardSolution {
    std::vector<double> turns;
    std::vector<uint8_t> take;
};

struct Distribution {
    std::vector<double> chances;
    double remaining;
};

using Summary = gridplay_summary;

struct BoardLength {
    double mean_turns, variance_turns, mean_rounds, variance_rounds;
    // Everybody's turns, at each level that was asked for.
    std::vector<double> quantiles;
};

// From board_solve_modulo, where the mean is infinite.
inline constexpr uint64_t no_residue = GRIDPLAY_NO_RESIDUE;

// Not part of the interface.
namespace detail {

template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
    gridplay_error error;
    gridplay_status status = function(arguments..., &error);
    if (status == GRIDPLAY_OK) return;
    auto index = error.index == SIZE_MAX ? std::nullopt : std::optional<size_t>(error.index);
    throw Error(static_cast<Status>(status), index, error.message, gridplay_error_array(&error));
}

// The C form of the options, for one call.
class Run {
public:
    explicit Run(const Options &options)
        : progress_(options.progress),
          native_{sizeof native_, options.threads, options.memory_limit,
                  progress_.cancels ? report : nullptr, this} {}
    Run(const Run &) = delete;
    Run &operator=(const Run &) = delete;

    const gridplay_options *options() const { return &native_; }

    template <class... Arguments>
    void call(Arguments... arguments) {
        try {
            detail::call(arguments...);
        } catch (const Error &) {
            if (thrown_) std::rethrow_exception(thrown_);
            throw;
        }
    }

private:
    static int32_t report(void *context, double fraction) {
        Run &run = *static_cast<Run *>(context);
        try {
            return run.thrown_ || run.progress_.cancels(fraction);
        } catch (...) {
            run.thrown_ = std::current_exception();
            return 1;
        }
    }

    const Progress &progress_;
    gridplay_options native_;
    std::exception_ptr thrown_;
};

inline void check_size(const char *name, size_t size, size_t rows, size_t cols, size_t count = 1) {
    // An empty grid is left for the library to refuse.
    if (rows == 0 || cols == 0 ||
        (size % rows == 0 && size / rows % cols == 0 && size / rows / cols == count))
        return;
    throw Error(Status::invalid_argument, std::nullopt,
                std::string(name) + " has " + std::to_string(size) +
                    " elements, which does not suit a grid of " + std::to_string(rows) + " x " +
                    std::to_string(cols));
}

// The library refuses a size past its limit before it writes, so no memory need be taken for one.
template <class T>
std::vector<T> room(uint64_t size) {
    return std::vector<T>(size > GRIDPLAY_MAX_CELLS ? 0 : static_cast<size_t>(size));
}

// The C form of the rules, once the grid and their arrays are seen to have the stated size.
inline gridplay_maze_rules native(const MazeRules &rules, std::string_view grid, size_t rows,
                                  size_t cols) {
    check_size("grid", grid.size(), rows, cols);
    if (rules.costs.size()) check_size("costs", rules.costs.size(), rows, cols);
    if (rules.gates.size()) check_size("gates", rules.gates.size(), rows, cols);
    gridplay_maze_rules result = {};
    result.struct_size = sizeof result;
    // The usual order is left as zeros, which mean the same, since links_only allows nothing else.
    if (rules.step_order != MazeRules().step_order)
        for (size_t i = 0; i < 4; i++)
            result.step_order[i] = static_cast<uint8_t>(rules.step_order[i]);
    result.cut_off = static_cast<uint32_t>(rules.cut_off);
    result.costs = rules.costs.data();
    result.gates = rules.gates.data();
    result.join_lifts = rules.join_lifts;
    result.diagonals = static_cast<uint32_t>(rules.diagonals);
    result.straight_cost = rules.straight_cost;
    result.diagonal_cost = rules.diagonal_cost;
    result.closed_cost = rules.closed_cost;
    result.links = rules.links.data();
    result.link_count = rules.links.size();
    result.links_only = rules.links_only;
    result.ties = static_cast<uint32_t>(rules.ties);
    result.chase = rules.chase;
    return result;
}

template <class T>
const T *data_or_null(const std::vector<T> &items) {
    return items.empty() ? nullptr : items.data();
}

inline std::optional<size_t> cell_or_none(uint32_t cell) {
    return cell == GRIDPLAY_NO_CELL ? std::nullopt : std::optional<size_t>(cell);
}

// `write(events, capacity)` makes a call, and returns the script's length and where it loops. A
// script with more events than the maze has cells takes a second call, and progress starts again.
template <class Write>
MazePlay script(size_t cells, Write write) {
    auto found = room<gridplay_maze_event>(cells);
    size_t count = found.size(), loop_start = 0;
    do {
        found.resize(count);
        std::tie(count, loop_start) = write(found.data(), found.size());
    } while (count > found.size());

    MazePlay play = {std::vector<MazeEvent>(count), std::nullopt};
    for (size_t i = 0; i < count; i++)
        play.events[i] = {static_cast<EventKind>(found[i].kind), found[i].cell};
    if (loop_start != GRIDPLAY_NO_LOOP) play.loop_start = loop_start;
    return play;
}

// Calls a function that writes a value for each cell, and then for `links` links.
template <class T, class Function>
std::vector<T> maze_call(Function function, std::string_view grid, size_t rows, size_t cols,
                         const MazeRules &rules, const Options &options, size_t links = 0) {
    gridplay_maze_rules native_rules = native(rules, grid, rows, cols);
    const bool refused = grid.size() > GRIDPLAY_MAX_CELLS || links > GRIDPLAY_MAX_LINKS;
    std::vector<T> values(refused ? 0 : grid.size() + links);
    Run run(options);
    run.call(function, grid.data(), rows, cols, &native_rules, run.options(), values.data());
    return values;
}

// Calls a function that lists findings. `inputs` are its arguments between the rules and options.
template <class Function, class... Inputs>
std::vector<MazeFinding> findings_call(Function function, std::string_view grid, size_t rows,
                                       size_t cols, const MazeRules &rules, const Options &options,
                                       Inputs... inputs) {
    gridplay_maze_rules native_rules = native(rules, grid, rows, cols);
    // No gate is listed twice, so room for every lift is always enough.
    const auto lifts = static_cast<size_t>(std::count(grid.begin(), grid.end(), '?'));
    auto found = room<gridplay_maze_finding>(lifts);
    size_t count = 0;
    Run run(options);
    run.call(function, grid.data(), rows, cols, &native_rules, inputs..., run.options(),
             found.data(), found.size(), &count);

    std::vector<MazeFinding> findings(count);
    for (size_t i = 0; i < count; i++) {
        const auto [gate, start, target, seals, detour] = found[i];
        findings[i] = {gate, start, cell_or_none(target), seals != 0, detour};
    }
    return findings;
}

// A Run that also holds the C form of a board.
class Game : public Run {
public:
    Game(const Board &board, const Options &options) : Run(options) {
        jumps_.reserve(board.jumps.size());
        for (const Jump &jump : board.jumps)
            jumps_.push_back({jump.source, jump.target, static_cast<uint32_t>(jump.kind)});
        board_.struct_size = sizeof board_;
        board_.jumps = data_or_null(jumps_);
        board_.jump_count = jumps_.size();
        board_.face_weights = data_or_null(board.face_weights);
        board_.faces = board.face_weights.size();
        board_.goal = board.goal;
        board_.overshoot = static_cast<uint32_t>(board.overshoot);
        board_.chain = board.chain;
        board_.extra_roll_face = board.extra_roll_face;
        board_.moves = data_or_null(board.moves);
        board_.move_count = board.moves.size();
    }

    const gridplay_board *board() const { return &board_; }

    template <class T>
    std::vector<T> room_by_square() const {
        return room<T>(uint64_t{board_.goal} + 1);
    }

    template <class T>
    std::vector<T> room_by_jump_or_move() const {
        return std::vector<T>(board_.jump_count + board_.move_count);
    }

private:
    std::vector<gridplay_jump> jumps_;
    gridplay_board board_ = {};
};

}  // namespace detail

inline std::string_view version() { return gridplay_version(); }

inline std::string_view vector_level() { return gridplay_vector_level(); }

inline std::string_view status_text(Status status) {
    return gridplay_status_text(static_cast<gridplay_status>(status));
}

inline double ladders_solve(View<int32_t> heights, size_t rows, size_t cols) {
    detail::check_size("heights", heights.size(), rows, cols);
    double turns = 0;
    detail::call(gridplay_ladders_solve, heights.data(), rows, cols, &turns);
    return turns;
}

// Solves as many boards as `heights` holds.
inline std::vector<double> ladders_solve_batch(View<int32_t> heights, size_t rows, size_t cols,
                                               const Options &options = {}) {
    size_t count = rows && cols ? heights.size() / rows / cols : 0;
    detail::check_size("heights", heights.size(), rows, cols, count);
    std::vector<double> turns(count);
    detail::Run run(options);
    run.call(gridplay_ladders_solve_batch, heights.data(), rows, cols, count, run.options(),
             turns.data());
    return turns;
}

inline LaddersStrategy ladders_strategy(View<int32_t> heights, size_t rows, size_t cols) {
    detail::check_size("heights", heights.size(), rows, cols);
    LaddersStrategy best = {detail::room<double>(heights.size()),
                            detail::room<uint8_t>(heights.size())};
    detail::call(gridplay_ladders_strategy, heights.data(), rows, cols, best.turns.data(),
                 best.climb.data());
    return best;
}

inline std::vector<Jump> ladders_to_jumps(View<int32_t> heights, size_t rows, size_t cols) {
    detail::check_size("heights", heights.size(), rows, cols);
    auto found = detail::room<gridplay_jump>(heights.size());
    size_t count = 0;
    detail::call(gridplay_ladders_to_jumps, heights.data(), rows, cols, found.data(), found.size(),
                 &count);
    std::vector<Jump> jumps(count);
    for (size_t i = 0; i < count; i++)
        jumps[i] = {found[i].source, found[i].target, static_cast<JumpKind>(found[i].kind)};
    return jumps;
}

// No starts means every cell. If `moves` is given, it receives what maze_solve would return.
inline MazeVerdict maze_check(std::string_view grid, size_t rows, size_t cols,
                              View<size_t> starts = {}, const MazeRules &rules = {},
                              const Options &options = {}, std::vector<int32_t> *moves = nullptr) {
    gridplay_maze_rules native_rules = detail::native(rules, grid, rows, cols);
    if (moves) *moves = detail::room<int32_t>(grid.size());
    gridplay_maze_verdict verdict = {};
    verdict.struct_size = sizeof verdict;
    detail::Run run(options);
    run.call(gridplay_maze_check, grid.data(), rows, cols, &native_rules, starts.data(),
             starts.size(), run.options(), moves ? moves->data() : nullptr, &verdict);
    return {static_cast<VerdictKind>(verdict.kind),
            verdict.is_exploitable != 0,
            detail::cell_or_none(verdict.start),
            detail::cell_or_none(verdict.target),
            verdict.most_steps,
            verdict.gates_in_play,
            verdict.gate_count,
            detail::cell_or_none(verdict.stranded_start)};
}

inline std::vector<int32_t> maze_solve(std::string_view grid, size_t rows, size_t cols,
                                       const MazeRules &rules = {}, const Options &options = {}) {
    return detail::maze_call<int32_t>(gridplay_maze_solve, grid, rows, cols, rules, options);
}

// The directions for each cell, and after them a 1 for each link that can be forced.
inline std::vector<uint8_t> maze_steps(std::string_view grid, size_t rows, size_t cols,
                                       const MazeRules &rules = {}, const Options &options = {}) {
    return detail::maze_call<uint8_t>(gridplay_maze_steps, grid, rows, cols, rules, options,
                                      rules.links.size());
}

inline std::vector<uint32_t> maze_gates(std::string_view grid, size_t rows, size_t cols,
                                        const MazeRules &rules = {}, const Options &options = {}) {
    return detail::maze_call<uint32_t>(gridplay_maze_gates, grid, rows, cols, rules, options);
}

inline MazeMove maze_best_move(std::string_view grid, size_t rows, size_t cols, View<int32_t> moves,
                               size_t cell, const MazeRules &rules = {}) {
    gridplay_maze_rules native_rules = detail::native(rules, grid, rows, cols);
    detail::check_size("moves", moves.size(), rows, cols);
    MazeMove move = {0, std::string(grid)};
    detail::call(gridplay_maze_best_move, grid.data(), rows, cols, &native_rules, moves.data(),
                 cell, &move.next_cell, move.setting.data());
    return move;
}

inline MazePlay maze_play(std::string_view grid, size_t rows, size_t cols, size_t start,
                          const MazeRules &rules = {}, const Options &options = {}) {
    gridplay_maze_rules native_rules = detail::native(rules, grid, rows, cols);
    detail::Run run(options);
    return detail::script(grid.size(), [&](gridplay_maze_event *events, size_t capacity) {
        size_t count = 0, loop_start = 0;
        run.call(gridplay_maze_play, grid.data(), rows, cols, &native_rules, start, run.options(),
                 events, capacity, &count, &loop_start);
        return std::pair(count, loop_start);
    });
}

// Empty if there is no exploit. No starts means every cell, and no gate means whichever suits.
inline std::optional<MazeExploit> maze_exploit(std::string_view grid, size_t rows, size_t cols,
                                               View<size_t> starts = {},
                                               const MazeRules &rules = {},
                                               const Options &options = {},
                                               std::optional<size_t> gate = std::nullopt) {
    gridplay_maze_rules native_rules = detail::native(rules, grid, rows, cols);
    auto cues = detail::room<MazeCue>(grid.size());
    gridplay_maze_exploit_info info = {};
    info.struct_size = sizeof info;
    detail::Run run(options);
    MazePlay play = detail::script(grid.size(), [&](gridplay_maze_event *events, size_t capacity) {
        run.call(gridplay_maze_exploit, grid.data(), rows, cols, &native_rules, starts.data(),
                 starts.size(), gate.value_or(GRIDPLAY_ANY_GATE), run.options(), events, capacity,
                 reinterpret_cast<uint8_t *>(cues.data()), &info);
        return std::pair(info.event_count, info.loop_start);
    });
    if (info.start == GRIDPLAY_NO_CELL) return std::nullopt;
    if (info.needs_luck || info.gate == GRIDPLAY_NO_CELL) cues.clear();
    return MazeExploit{info.start,
                       detail::cell_or_none(info.target),
                       detail::cell_or_none(info.gate),
                       info.needs_luck != 0,
                       std::move(play),
                       std::move(cues)};
}

// No starts means every cell.
inline std::string maze_fix(std::string_view grid, size_t rows, size_t cols,
                            View<size_t> starts = {}, const MazeRules &rules = {},
                            const Options &options = {}) {
    gridplay_maze_rules native_rules = detail::native(rules, grid, rows, cols);
    std::string fixed(grid);
    detail::Run run(options);
    run.call(gridplay_maze_fix, grid.data(), rows, cols, &native_rules, starts.data(),
             starts.size(), run.options(), fixed.data());
    return fixed;
}

// No starts means every cell.
inline std::vector<MazeFinding> maze_audit(std::string_view grid, size_t rows, size_t cols,
                                           View<size_t> starts = {}, const MazeRules &rules = {},
                                           const Options &options = {}) {
    return detail::findings_call(gridplay_maze_audit, grid, rows, cols, rules, options,
                                 starts.data(), starts.size());
}

inline std::vector<MazeFinding> maze_chase(std::string_view grid, size_t rows, size_t cols,
                                           const MazeRules &rules = {},
                                           const Options &options = {}) {
    return detail::findings_call(gridplay_maze_chase, grid, rows, cols, rules, options);
}

inline BoardSolution board_solve(const Board &board, const Options &options = {}) {
    detail::Game game(board, options);
    BoardSolution best = {game.room_by_square<double>(), game.room_by_jump_or_move<uint8_t>()};
    game.call(gridplay_board_solve, game.board(), game.options(), best.turns.data(),
              best.take.data());
    return best;
}

inline std::vector<uint64_t> board_solve_modulo(const Board &board, uint64_t modulus,
                                                const Options &options = {}) {
    detail::Game game(board, options);
    auto residues = game.room_by_square<uint64_t>();
    game.call(gridplay_board_solve_modulo, game.board(), modulus, game.options(), residues.data());
    return residues;
}

inline Summary board_summary(const Board &board, uint32_t start = 0, const Options &options = {}) {
    detail::Game game(board, options);
    Summary summary = {};
    summary.struct_size = sizeof summary;
    game.call(gridplay_board_summary, game.board(), start, game.options(), &summary);
    return summary;
}

inline Distribution board_distribution(const Board &board, uint32_t start, size_t count,
                                       const Options &options = {}) {
    detail::Game game(board, options);
    Distribution result = {detail::room<double>(count), 0};
    game.call(gridplay_board_distribution, game.board(), start, count, game.options(),
              result.chances.data(), &result.remaining);
    return result;
}

inline std::vector<double> board_quantiles(const Board &board, uint32_t start, View<double> levels,
                                           const Options &options = {}) {
    detail::Game game(board, options);
    auto turns = detail::room<double>(levels.size());
    game.call(gridplay_board_quantiles, game.board(), start, levels.data(), levels.size(),
              game.options(), turns.data());
    return turns;
}

inline double board_mode(const Board &board, uint32_t start = 0, const Options &options = {}) {
    detail::Game game(board, options);
    double turn = 0;
    game.call(gridplay_board_mode, game.board(), start, game.options(), &turn);
    return turn;
}

inline std::vector<double> board_visits(const Board &board, uint32_t start = 0,
                                        const Options &options = {}) {
    detail::Game game(board, options);
    auto visits = game.room_by_square<double>();
    game.call(gridplay_board_visits, game.board(), start, game.options(), visits.data());
    return visits;
}

inline std::vector<double> board_uses(const Board &board, uint32_t start = 0,
                                      const Options &options = {}) {
    detail::Game game(board, options);
    auto uses = game.room_by_jump_or_move<double>();
    game.call(gridplay_board_uses, game.board(), start, game.options(), uses.data());
    return uses;
}

inline std::vector<double> board_win_chances(const Board &board, View<uint32_t> positions,
                                             const Options &options = {}) {
    detail::Game game(board, options);
    auto chances = detail::room<double>(positions.size());
    game.call(gridplay_board_win_chances, game.board(), positions.data(), positions.size(),
              game.options(), chances.data());
    return chances;
}

inline BoardLength board_length(const Board &board, View<uint32_t> positions,
                                View<double> levels = {}, const Options &options = {}) {
    detail::Game game(board, options);
    gridplay_length length = {};
    length.struct_size = sizeof length;
    auto quantiles = detail::room<double>(levels.size());
    game.call(gridplay_board_length, game.board(), positions.data(), positions.size(),
              levels.data(), levels.size(), game.options(), &length, quantiles.data());
    return {length.mean_turns, length.variance_turns, length.mean_rounds, length.variance_rounds,
            std::move(quantiles)};
}

}  // namespace gridplay

#endif
