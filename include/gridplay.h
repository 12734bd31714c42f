// gridplay: exact answers to grid games under optimal play.
// Generated from src/capi by `make header`; edit the Rust, not this file.
//
// Sections:
// - Statuses, errors and facts about the library
// - Options: threads, memory, progress and cancelling
// - Ladders: a grid of optional ladders
// - The maze functions
// - Whether a maze is safe
// - Playing a maze's exploit, and fixing it
// - The exploit to show a tester
// - Which of a maze's gates are at fault
// - A race game, such as snakes and ladders, and its best play
// - The odds in a race game
//
// Rules for every function:
// - The caller owns every buffer. The library keeps no state and returns nothing to free.
// - Grids are row-major, top row first, with no newlines. Everything is counted from 0.
// - `error`, `options` and `rules` may be NULL, and so may an array of length 0.
// - Outputs need no initialising, and must not overlap an input or each other. After a status
//   other than GRIDPLAY_OK their contents are unspecified. Inputs are never written.
// - Zero a struct that begins with `struct_size`, then set that field to its sizeof. A zero
//   field means its default. A shorter struct is accepted if it ends where a field does, and a
//   longer one if the bytes that this library does not know are zero.
// - Any call may return GRIDPLAY_NULL_POINTER, GRIDPLAY_INVALID_ARGUMENT,
//   GRIDPLAY_LIMIT_EXCEEDED or GRIDPLAY_OUT_OF_MEMORY, and one with options GRIDPLAY_CANCELLED.
// - Any thread may call at any time. Threads that a call starts have ended when it returns.
// - On x86 and 64-bit Arm, a call works under any floating-point traps, rounding and flushing, and
//   leaves them as it found them. The progress callback runs under the caller's own.
// - pthread_cancel is held off until the call has returned. As with most functions, a thread must
//   not call with asynchronous cancelling on.
// - The library never aborts, prints or unwinds into its caller.

#ifndef GRIDPLAY_H
#define GRIDPLAY_H

#include <stddef.h>
#include <stdint.h>

#define GRIDPLAY_VERSION "0.4.0"
#define GRIDPLAY_VERSION_MAJOR 0
#define GRIDPLAY_VERSION_MINOR 4
#define GRIDPLAY_VERSION_PATCH 0

// As it stands, this header links with the DLL and with the static library. Define GRIDPLAY_DLL to
// call the DLL without a stub between, and never for a static link.
#ifndef GRIDPLAY_API
#if defined(_WIN32) && defined(GRIDPLAY_DLL)
#define GRIDPLAY_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GRIDPLAY_API __attribute__((visibility("default")))
#else
#define GRIDPLAY_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// Statuses, errors and facts about the library
// =================================================================================================

// The most cells in a grid, and the most squares on a board.
#define GRIDPLAY_MAX_CELLS 134217728

// Why a call failed. After GRIDPLAY_OK, `index` is SIZE_MAX and `message` is empty.
typedef struct gridplay_error {
    // The bad element's index in its array, or SIZE_MAX if no one element is at fault.
    // gridplay_error_array says which array that is.
    size_t index;
    // The place and the cause, in English, ending in a zero byte.
    char message[248];
} gridplay_error;

// Whether a call worked. "Forever", "no route" and an infinite mean are answers, not failures.
// A later release may add statuses: treat any but GRIDPLAY_OK as a failure.
typedef int32_t gridplay_status;

#define GRIDPLAY_OK 0

// A pointer that the call needs is NULL.
#define GRIDPLAY_NULL_POINTER 1

// The input breaks a rule of the game or of the interface.
#define GRIDPLAY_INVALID_ARGUMENT 2

// The call would pass a GRIDPLAY_MAX_ limit, or the options' `memory_limit`.
#define GRIDPLAY_LIMIT_EXCEEDED 3

// The system refused memory.
#define GRIDPLAY_OUT_OF_MEMORY 4

// The progress callback returned nonzero.
#define GRIDPLAY_CANCELLED 5

// A bug in the library.
#define GRIDPLAY_INTERNAL 6

// The board is valid, but no method here can vouch for the promised accuracy.
#define GRIDPLAY_INACCURATE 7

// The name of the argument or field that `error->index` counts in, as static text: "heights",
// "grid", "costs", "links", "starts", "moves", "jumps", "face_weights", "levels" or "positions".
// It is "" if no one element is at fault, or if `error` is NULL. A call must have filled `error` in.
GRIDPLAY_API
const char *gridplay_error_array(const gridplay_error *error);

// A few static words for any status, known or not. Never NULL.
GRIDPLAY_API const char *gridplay_status_text(gridplay_status status);

// The loaded library's version as static text. GRIDPLAY_VERSION is the header's.
GRIDPLAY_API const char *gridplay_version(void);

// The vector instructions in use, as static text: "avx512", "avx2", "neon" or "baseline". They
// are the CPU's best, unless at the time of the first call the environment variable
// GRIDPLAY_VECTOR_LEVEL names a lower level that the CPU has.
GRIDPLAY_API const char *gridplay_vector_level(void);

// =================================================================================================
// Options: threads, memory, progress and cancelling
// =================================================================================================

// How to run a call. Options never change an answer.
typedef struct gridplay_options {
    size_t struct_size;
    // Use at most this many threads. 0 and 1 mean the calling thread alone. A call starts no more
    // than its work repays, nor than the processors that the caller's affinity allows.
    size_t threads;
    // The most working memory to hold at once, in bytes, apart from the caller's buffers and
    // threads' stacks. Needing more gives GRIDPLAY_LIMIT_EXCEEDED. 0 means no limit.
    size_t memory_limit;
    // If not NULL, called on the calling thread with the fraction done, which never falls: 0 at
    // the start, more every few milliseconds, and 1 on success. On inputs of millions of cells a
    // gap can be tens of milliseconds, as the system supplies or frees memory. Return nonzero to
    // cancel. It must not throw or longjmp, nor touch the call's buffers.
    int32_t (*progress)(void *context, double fraction);
    // Passed to `progress`.
    void *context;
} gridplay_options;

// =================================================================================================
// Ladders: a grid of optional ladders
// =================================================================================================

// The most boards in a batch.
#define GRIDPLAY_MAX_BATCH 1000000000

// The fewest expected turns to finish a board of optional ladders.
//
// The path starts bottom left, runs right, and turns back on each row above; its last square is
// the goal. A turn rolls a fair six-sided die, and a roll past the goal moves nobody. A player who
// lands on a height h > 0 may climb exactly h rows, but may not go on up a ladder at the top.
//
// - `heights`: rows * cols values, from 1 x 1 to GRIDPLAY_MAX_CELLS. A negative height, a ladder
//   off the top and a ladder on the start are each GRIDPLAY_INVALID_ARGUMENT.
// - `turns`: receives one value.
//
// Time is linear in the cells. Memory is 8 bytes a cell, and no allocation up to 128 cells.
GRIDPLAY_API
gridplay_status gridplay_ladders_solve(const int32_t *heights,
                                       size_t rows,
                                       size_t cols,
                                       double *turns,
                                       gridplay_error *error);

// gridplay_ladders_solve for many boards of one size: the same answers, several times faster.
//
// - `heights`: count * rows * cols values, one board after another. An error names the first bad
//   board in its message, and its index counts from the start of this array.
// - `count`: from 0 to GRIDPLAY_MAX_BATCH.
// - `turns`: receives `count` values.
//
// Uses `threads`. Each takes up to 300 KiB or 53 bytes for each cell of one board, whichever is
// more, but only 8 bytes a cell if the boards are very large or `memory_limit` is tight.
GRIDPLAY_API
gridplay_status gridplay_ladders_solve_batch(const int32_t *heights,
                                             size_t rows,
                                             size_t cols,
                                             size_t count,
                                             const gridplay_options *options,
                                             double *turns,
                                             gridplay_error *error);

// The best play from every cell of a board that gridplay_ladders_solve accepts.
//
// - `turns`: receives rows * cols values: the expected turns for a player about to roll there.
// - `climb`: receives rows * cols values: 1 where climbing is strictly better than not, else 0.
//
// Time is linear in the cells. It allocates nothing.
GRIDPLAY_API
gridplay_status gridplay_ladders_strategy(const int32_t *heights,
                                          size_t rows,
                                          size_t cols,
                                          double *turns,
                                          uint8_t *climb,
                                          gridplay_error *error);

// =================================================================================================
// The maze functions
// =================================================================================================

// Directions, as bits. Up is towards row 0.
#define GRIDPLAY_UP 1

#define GRIDPLAY_DOWN 2

#define GRIDPLAY_LEFT 4

#define GRIDPLAY_RIGHT 8

// On ties the runner prefers any straight step, and then these in this order.
#define GRIDPLAY_UP_LEFT 16

#define GRIDPLAY_UP_RIGHT 32

#define GRIDPLAY_DOWN_LEFT 64

#define GRIDPLAY_DOWN_RIGHT 128

// In `moves`: the keeper can keep the runner from every exit for ever.
#define GRIDPLAY_FOREVER (-1)

// In `moves`: there is no path to an exit, even with every lift open.
#define GRIDPLAY_NO_ROUTE (-2)

// In `moves`: the cell is a wall.
#define GRIDPLAY_WALL (-3)

// The keeper must always leave the runner a route.
#define GRIDPLAY_CUT_OFF_FORBIDDEN 0

// The keeper may seal the runner in, which counts as GRIDPLAY_FOREVER.
#define GRIDPLAY_CUT_OFF_ALLOWED 1

// Lifts that touch can still be switched one by one.
#define GRIDPLAY_LIFTS_APART 0

// Lifts that share a side move as one, like a door several cells wide.
#define GRIDPLAY_LIFTS_JOINED 1

// When the runner may step diagonally. The step passes between two cells, its corners. A corner
// is clear unless it is a wall, which a closed lift is when `closed_cost` is 0.
#define GRIDPLAY_DIAGONALS_NEVER 0

#define GRIDPLAY_DIAGONALS_BOTH_CLEAR 1

#define GRIDPLAY_DIAGONALS_EITHER_CLEAR 2

#define GRIDPLAY_DIAGONALS_ALWAYS 3

// The runner has the grid's steps, and the links as well.
#define GRIDPLAY_LINKS_BESIDE_GRID 0

// The runner has only the links, so the maze is any graph. Its nodes may be one row of cells.
#define GRIDPLAY_LINKS_ONLY 1

// Where routes tie, the runner goes by `step_order`, then the diagonals, then the links in order.
#define GRIDPLAY_TIES_IN_ORDER 0

// The runner may take the first step of any cheapest route, as the keeper likes. A maze that is safe
// under this rule is safe for every pathfinder that takes cheapest routes.
#define GRIDPLAY_TIES_ANY 1

// The runner heads for the exits.
#define GRIDPLAY_CHASE_NONE 0

// The runner hunts a player, who stands still on any cell of floor. The maze needs no exit, and
// 'E' is floor. Starts make no difference, since the player can lure the runner anywhere.
#define GRIDPLAY_CHASE_PLAYER 1

// The most links in a maze.
#define GRIDPLAY_MAX_LINKS 134217728

// Gates of several lifts, and corners, can make one step take many searches to decide. Past this
// many, for a step that the answer needs, the call is GRIDPLAY_LIMIT_EXCEEDED and names the cell.
#define GRIDPLAY_MAX_SEARCHES 10000

// One step, one way, such as a stair, a teleporter or an edge of a graph. It enters a closed lift as
// any step does. A cell may have any number, and two may join the same cells.
typedef struct gridplay_link {
    // row * cols + column. A link from an exit is never taken.
    uint32_t source;
    // Another cell. A link with an end on a wall or off the grid is GRIDPLAY_INVALID_ARGUMENT.
    uint32_t target;
    // At least 1. The rules' `costs` do not scale it.
    uint32_t cost;
} gridplay_link;

// The maze's rules. NULL, or all zero but the size, gives those of Codeforces Gym 102821K.
//
// A gate is a set of lifts that move as one; a lone lift is a gate too. A step costs its
// `straight_cost` or `diagonal_cost` times the cost of the cell that it enters.
typedef struct gridplay_maze_rules {
    size_t struct_size;
    // The four straight directions in the order that the runner prefers them when routes tie.
    // All zero means up, down, left, right.
    uint8_t step_order[4];
    // A GRIDPLAY_CUT_OFF_ value.
    uint32_t cut_off;
    // rows * cols costs, from 1, or NULL for all 1. Those of walls are ignored. A 0 elsewhere is
    // GRIDPLAY_INVALID_ARGUMENT: make a blocked cell a wall.
    const uint16_t *costs;
    // rows * cols numbers, or NULL. Lifts with the same nonzero number move as one, wherever they
    // are. The numbers of other cells are ignored.
    const uint32_t *gates;
    // A GRIDPLAY_LIFTS_ value. It adds to what `gates` joins.
    uint32_t join_lifts;
    // A GRIDPLAY_DIAGONALS_ value.
    uint32_t diagonals;
    // 0 means 1.
    uint16_t straight_cost;
    // 0 means the same as a straight step.
    uint16_t diagonal_cost;
    // 0 makes a closed lift a wall. Otherwise it is floor that costs this much more to enter.
    uint32_t closed_cost;
    // `link_count` links, up to GRIDPLAY_MAX_LINKS.
    const gridplay_link *links;
    size_t link_count;
    // A GRIDPLAY_LINKS_ value. With links only, the fields about the grid's steps must be zero:
    // `step_order`, `costs`, `join_lifts`, `diagonals`, `straight_cost` and `diagonal_cost`.
    uint32_t links_only;
    // A GRIDPLAY_TIES_ value.
    uint32_t ties;
    // A GRIDPLAY_CHASE_ value. gridplay_maze_check, _audit, _exploit and _fix follow it. To the
    // calls that need an exit, which are _solve, _steps, _play and _best_move, a chase is
    // GRIDPLAY_INVALID_ARGUMENT.
    size_t chase;
} gridplay_maze_rules;

// How long a keeper who switches lifts can delay a shortest-path runner, from every cell.
//
// Before each move the keeper opens or closes every gate, except that the one under the runner
// stays open. The runner then takes the first step of a cheapest route to an exit.
//
// - `grid`: rows * cols characters, up to GRIDPLAY_MAX_CELLS: '.' floor, '#' wall, '?' lift and
//   'E' exit. Any other, or having no exit, is GRIDPLAY_INVALID_ARGUMENT.
// - `moves`: receives rows * cols values: the most steps that the keeper can force (0 on an exit),
//   GRIDPLAY_FOREVER, GRIDPLAY_NO_ROUTE or GRIDPLAY_WALL.
//
// Time is typically that of 2 to 20 searches of the maze, however many lifts there are, and at
// worst quadratic in the cells. Memory is typically 15 to 45 bytes a cell with four equal steps, or
// 30 to 180 under other rules, or 40 to 100 bytes a link in a graph. It uses one thread.
GRIDPLAY_API
gridplay_status gridplay_maze_solve(const char *grid,
                                    size_t rows,
                                    size_t cols,
                                    const gridplay_maze_rules *rules,
                                    const gridplay_options *options,
                                    int32_t *moves,
                                    gridplay_error *error);

// Every step that the keeper can force, in a maze that gridplay_maze_solve accepts.
//
// - `steps`: receives rows * cols sets of direction bits, 0 on walls, on exits and where there is
//   no route. Then it receives `link_count` more values: 1 for each link that can be forced, and
//   otherwise 0. They are the same under both cut-off rules.
//
// It cannot skip endless cells as gridplay_maze_solve does, so with dense lifts it takes hundreds
// of searches or more. Where lone lifts seal off enough work, it uses `threads`, each with the
// memory of a solve.
GRIDPLAY_API
gridplay_status gridplay_maze_steps(const char *grid,
                                    size_t rows,
                                    size_t cols,
                                    const gridplay_maze_rules *rules,
                                    const gridplay_options *options,
                                    uint8_t *steps,
                                    gridplay_error *error);

// =================================================================================================
// Whether a maze is safe
// =================================================================================================

// No start is endless, and none of the causes of GRIDPLAY_VERDICT_NO_ROUTE holds.
#define GRIDPLAY_VERDICT_SAFE 0

// The keeper can keep a runner from every exit, or in a chase from the player, for ever.
#define GRIDPLAY_VERDICT_EXPLOITABLE 1

// One of the given starts has no route, even with every gate open; or none was given, and no cell
// has one; or the maze has gates, and none is in play. It comes before the other two.
#define GRIDPLAY_VERDICT_NO_ROUTE 2

// In place of a cell: there is none. It equals GRIDPLAY_NO_TARGET.
#define GRIDPLAY_NO_CELL UINT32_MAX

// Each cell is row * cols + column.
typedef struct gridplay_maze_verdict {
    size_t struct_size;
    // A GRIDPLAY_VERDICT_ value.
    uint32_t kind;
    // 1 or 0. A maze can be so, and have a start with no route as well.
    uint32_t is_exploitable;
    // If it is exploitable, an endless start. Otherwise GRIDPLAY_NO_CELL.
    uint32_t start;
    // If a chase is exploitable, where the player stands. Otherwise GRIDPLAY_NO_TARGET.
    uint32_t target;
    // The longest walk from a start that has a route. It is 0 if the maze is exploitable, or a chase.
    uint32_t most_steps;
    // The gates that have a route. In a chase, those that a step enters from outside.
    uint32_t gates_in_play;
    // All the gates.
    uint32_t gate_count;
    // If the kind is GRIDPLAY_VERDICT_NO_ROUTE for lack of a start's route, the first such start.
    // Otherwise GRIDPLAY_NO_CELL.
    uint32_t stranded_start;
} gridplay_maze_verdict;

// Whether a maze is safe.
//
// - `starts`: as for gridplay_maze_fix. None means every cell but the walls and the exits.
// - `moves`: NULL, and the call then does only what the verdict needs. Otherwise it is filled as by
//   gridplay_maze_solve. In a chase it must be NULL.
// - `verdict`: set its `struct_size` first.
//
// It costs one solve at most, except in a chase. A chase is safe if no cell of floor, taken as the
// only exit, leaves any cell endless. That can take a solve for each cell. It then uses `threads`,
// each with the memory of a solve, and the progress is the share of those cells that it has tried.
GRIDPLAY_API
gridplay_status gridplay_maze_check(const char *grid,
                                    size_t rows,
                                    size_t cols,
                                    const gridplay_maze_rules *rules,
                                    const size_t *starts,
                                    size_t start_count,
                                    const gridplay_options *options,
                                    int32_t *moves,
                                    gridplay_maze_verdict *verdict,
                                    gridplay_error *error);

// =================================================================================================
// Playing a maze's exploit, and fixing it
// =================================================================================================

// The runner steps to `cell`.
#define GRIDPLAY_EVENT_STEP 0

// The keeper closes the gate of the lift on `cell`.
#define GRIDPLAY_EVENT_CLOSE 1

// That gate opens.
#define GRIDPLAY_EVENT_OPEN 2

// In `loop_start`: the play ends without a loop.
#define GRIDPLAY_NO_LOOP SIZE_MAX

typedef struct gridplay_maze_event {
    // A GRIDPLAY_EVENT_ value.
    uint32_t kind;
    // row * cols + column.
    uint32_t cell;
} gridplay_maze_event;

// The keeper's best move with the runner on `cell`. Following it again and again reaches an exit
// in exactly moves[cell] steps, or never does.
//
// - `moves`: from gridplay_maze_solve, for the same grid and rules. Any other array is
//   GRIDPLAY_INVALID_ARGUMENT.
// - `cell`: row * cols + column. A wall or a cell off the grid is GRIDPLAY_INVALID_ARGUMENT.
// - `next_cell`: receives the cell that the runner steps to. It is `cell` itself on an exit,
//   where there is no route, and where the keeper may seal him in and does.
// - `setting`: receives rows * cols characters: the grid with each '?' now '.' or '#'.
//
// Each call checks all of `moves`, so it costs one solve and a few searches more. For a whole
// game, use gridplay_maze_play.
GRIDPLAY_API
gridplay_status gridplay_maze_best_move(const char *grid,
                                        size_t rows,
                                        size_t cols,
                                        const gridplay_maze_rules *rules,
                                        const int32_t *moves,
                                        size_t cell,
                                        size_t *next_cell,
                                        char *setting,
                                        gridplay_error *error);

// The keeper's best play from `start`, as a script that a game can replay. All gates start open.
// He switches only when the runner's own step would not be a best one, and leaves no gate closed
// then that could be open. A step onto a closed lift is followed by its opening. Under
// GRIDPLAY_TIES_ANY each step begins a cheapest route, but a game's pathfinder may pick another.
//
// - `start`: row * cols + column. A wall or a cell off the grid is GRIDPLAY_INVALID_ARGUMENT.
// - `events`: receives the first `capacity` events, or all if there are fewer.
// - `count`: receives the length of the whole script, even if that is more than `capacity`.
// - `loop_start`: receives the first of the events that repeat for ever. It equals `count` if the
//   runner ends sealed in. It is GRIDPLAY_NO_LOOP if he gets out, or has no route and so no events.
//
// It costs one solve, and at most about a search for each switch.
GRIDPLAY_API
gridplay_status gridplay_maze_play(const char *grid,
                                   size_t rows,
                                   size_t cols,
                                   const gridplay_maze_rules *rules,
                                   size_t start,
                                   const gridplay_options *options,
                                   gridplay_maze_event *events,
                                   size_t capacity,
                                   size_t *count,
                                   size_t *loop_start,
                                   gridplay_error *error);

// The gates to hold open so that no start is GRIDPLAY_FOREVER. None of them is spare: putting any
// one back makes some start so again. Another such set may still be smaller.
//
// - `starts`: `start_count` cells, each row * cols + column, or none for every cell. A wall or a
//   cell off the grid is GRIDPLAY_INVALID_ARGUMENT. A start with no route needs no fix.
// - `fixed`: receives rows * cols characters: the grid with the lifts of those gates now '.'.
//
// It typically costs one gridplay_maze_audit and a few solves. At worst it costs five solves and a
// play for each gate.
//
// In a chase it gives a maze that gridplay_maze_check does not call exploitable, even with the player
// on a gate that is now floor. That typically costs one or two such checks, on `threads`.
GRIDPLAY_API
gridplay_status gridplay_maze_fix(const char *grid,
                                  size_t rows,
                                  size_t cols,
                                  const gridplay_maze_rules *rules,
                                  const size_t *starts,
                                  size_t start_count,
                                  const gridplay_options *options,
                                  char *fixed,
                                  gridplay_error *error);

// =================================================================================================
// The exploit to show a tester
// =================================================================================================

// In `cues`: before the runner's step from this cell, close the gate, or open it. No cell has both.
#define GRIDPLAY_CUE_CLOSE 1

#define GRIDPLAY_CUE_OPEN 2

// For `gate`: whichever suits.
#define GRIDPLAY_ANY_GATE SIZE_MAX

// Each cell is row * cols + column.
typedef struct gridplay_maze_exploit_info {
    size_t struct_size;
    // The length of the whole script, even if that is more than `capacity`.
    size_t event_count;
    // The first of the events that repeat for ever. It equals `event_count` if the runner ends
    // sealed in. It is GRIDPLAY_NO_LOOP if there is no exploit.
    size_t loop_start;
    // Where the runner starts. It is GRIDPLAY_NO_CELL if there is no exploit.
    uint32_t start;
    // In a chase, where the player stands. Otherwise GRIDPLAY_NO_TARGET.
    uint32_t target;
    // The first lift of the one gate that is worked. It is GRIDPLAY_NO_CELL if it takes several.
    uint32_t gate;
    // 1 if it may count on how the runner breaks ties. It is 0 under GRIDPLAY_TIES_IN_ORDER.
    uint32_t needs_luck;
} gridplay_maze_exploit_info;

// Chooses an exploit and tells it: with one gate if one is enough, and with no luck if it finds a
// way. It tries the gates of gridplay_maze_audit, worst first.
//
// - `starts`: as for gridplay_maze_fix. With none, and in a chase, the script starts at the trap,
//   with no walk up to it.
// - `gate`: any lift of the one gate to work, with the others left open; or GRIDPLAY_ANY_GATE.
//   Another cell is GRIDPLAY_INVALID_ARGUMENT. A gate that is not at fault gives no exploit.
// - `events`: receives the first `capacity` events, or all if there are fewer. All gates start
//   open. Where the runner has a choice of steps, the events follow one.
// - `cues`: NULL, or receives rows * cols values, each a GRIDPLAY_CUE_ value or 0. A keeper who
//   follows them holds the runner whichever cheapest steps he takes. They are set only on cells
//   that the play can reach. If the exploit takes several gates or needs luck, all are 0.
// - `info`: set its `struct_size` first.
//
// It costs an audit and a few searches. An exploit that has no cues also costs a play, and one
// with several gates a check as well.
GRIDPLAY_API
gridplay_status gridplay_maze_exploit(const char *grid,
                                      size_t rows,
                                      size_t cols,
                                      const gridplay_maze_rules *rules,
                                      const size_t *starts,
                                      size_t start_count,
                                      size_t gate,
                                      const gridplay_options *options,
                                      gridplay_maze_event *events,
                                      size_t capacity,
                                      uint8_t *cues,
                                      gridplay_maze_exploit_info *info,
                                      gridplay_error *error);

// =================================================================================================
// Which of a maze's gates are at fault
// =================================================================================================

// In a finding's `target`: the runner heads for the exits.
#define GRIDPLAY_NO_TARGET UINT32_MAX

// A gate that is an exploit by itself. Each cell is row * cols + column.
typedef struct gridplay_maze_finding {
    // The cell of its first lift.
    uint32_t gate;
    // A start that is GRIDPLAY_FOREVER when every other gate is held open.
    uint32_t start;
    // In a chase, where the player stands. Otherwise GRIDPLAY_NO_TARGET.
    uint32_t target;
    // 1 if cut-offs are allowed and closing the gate takes every route from some cell off it.
    uint32_t seals;
    // The most that closing it adds to the cost from a cell off it that keeps a route.
    uint64_t detour;
} gridplay_maze_finding;

// Each gate that is an exploit by itself: with every other gate held open, some start is
// GRIDPLAY_FOREVER. Every fix holds all of these. A maze with none may still have an exploit that
// needs several gates, which gridplay_maze_check finds.
//
// - `starts`: as for gridplay_maze_fix. None means every cell.
// - `findings`: receives the first `capacity` findings, or all if there are fewer. The longest
//   detour comes first, and of equal ones the lowest `gate`.
// - `count`: receives the number of all findings, even if that is more than `capacity`.
//
// For each gate it searches as far as the way round it, and at worst the whole maze.
//
// In a chase it tries the player on the floor beside each gate. Only if that finds nothing does it try
// the other floor, on `threads`, until some cell gives findings. So a gate that is at fault only from
// far off may be left out, but `count` is 0 only if no gate is at fault.
GRIDPLAY_API
gridplay_status gridplay_maze_audit(const char *grid,
                                    size_t rows,
                                    size_t cols,
                                    const gridplay_maze_rules *rules,
                                    const size_t *starts,
                                    size_t start_count,
                                    const gridplay_options *options,
                                    gridplay_maze_finding *findings,
                                    size_t capacity,
                                    size_t *count,
                                    gridplay_error *error);

// gridplay_maze_audit for enemies that hunt a player, who stands by a gate and works it. The maze
// needs no exit, and 'E' is floor.
//
// For each gate, with the others held open, it tries as the only exit each cell off the gate that a
// step from it enters. The gate is a finding if some cell is then GRIDPLAY_FOREVER. Of such targets,
// the finding has one with the longest detour. Exploits from other places, or with several gates,
// are not looked for: for a verdict, set the rules' `chase` and call gridplay_maze_check.
GRIDPLAY_API
gridplay_status gridplay_maze_chase(const char *grid,
                                    size_t rows,
                                    size_t cols,
                                    const gridplay_maze_rules *rules,
                                    const gridplay_options *options,
                                    gridplay_maze_finding *findings,
                                    size_t capacity,
                                    size_t *count,
                                    gridplay_error *error);

// Which lifts move as one. The maze needs no exit.
//
// - `gates`: receives rows * cols numbers: 0 off the lifts, and on each lift the number of its gate.
//   Gates are numbered from 1, in the order of their first lifts.
GRIDPLAY_API
gridplay_status gridplay_maze_gates(const char *grid,
                                    size_t rows,
                                    size_t cols,
                                    const gridplay_maze_rules *rules,
                                    const gridplay_options *options,
                                    uint32_t *gates,
                                    gridplay_error *error);

// =================================================================================================
// A race game, such as snakes and ladders, and its best play
// =================================================================================================

// Landing on the source takes the jump.
#define GRIDPLAY_JUMP_FORCED 0

// Landing on the source offers the jump.
#define GRIDPLAY_JUMP_OPTIONAL 1

// A roll past the goal moves nobody, and triggers no jump.
#define GRIDPLAY_OVERSHOOT_STAY 0

// A roll past the goal finishes.
#define GRIDPLAY_OVERSHOOT_WIN 1

// A roll past the goal counts the excess backwards, and lands there.
#define GRIDPLAY_OVERSHOOT_BOUNCE 2

// A jump's rider stops at its target.
#define GRIDPLAY_CHAIN_OFF 0

// A jump that ends on another jump's source is a landing there.
#define GRIDPLAY_CHAIN_ON 1

// The faces of a die whose `faces` is 0.
#define GRIDPLAY_DEFAULT_FACES 6

// The most faces on a die.
#define GRIDPLAY_MAX_FACES 65536

// The residue of an infinite mean.
#define GRIDPLAY_NO_RESIDUE UINT64_MAX

// A ladder or a snake.
typedef struct gridplay_jump {
    uint32_t source;
    uint32_t target;
    // A GRIDPLAY_JUMP_ value.
    uint32_t kind;
} gridplay_jump;

// A row of a table of moves. On `source` the player picks a `choice`; one of that choice's rows is
// drawn by weight; the piece goes to `target`, and `turns` is added to the count.
typedef struct gridplay_move {
    uint32_t source;
    // Any number. The rows with one source and one choice are its outcomes.
    uint32_t choice;
    uint32_t target;
    // 1 for a plain move, 0 for a roll again or a mere decision, 2 for a lost turn, or any price.
    uint32_t turns;
    // At any scale.
    double weight;
} gridplay_move;

// A race game: a die and jumps, or a table of moves.
//
// Each of these is GRIDPLAY_INVALID_ARGUMENT, with the index of the jump, weight or row at fault:
// two jumps from one square, a jump or a row from the goal or off the board, an endless chain of
// forced jumps, weights that are negative, not finite or all zero in a die or a choice, and a
// bounce that could pass square 0.
typedef struct gridplay_board {
    size_t struct_size;
    // `jump_count` jumps, in any order.
    const gridplay_jump *jumps;
    size_t jump_count;
    // A weight for each face, at any scale, or NULL for a fair die.
    const double *face_weights;
    // The faces show 1 to this. Two dice are twelve faces with weights 0 1 2 3 4 5 6 5 4 3 2 1.
    size_t faces;
    // The squares are 0 to this, which is below GRIDPLAY_MAX_CELLS. The struct must include it.
    uint32_t goal;
    // A GRIDPLAY_OVERSHOOT_ value.
    uint32_t overshoot;
    // A GRIDPLAY_CHAIN_ value.
    uint32_t chain;
    // Rolling this face gives another roll in the same turn, even if it overshoots. 0 for none.
    uint32_t extra_roll_face;
    // NULL, or a table of `move_count` rows in any order; equal rows add up. A table is the whole
    // game, so with one every other field but `goal` must be zero. A square with no rows is a dead
    // end, and a loop that costs nothing is not a way to finish.
    const gridplay_move *moves;
    // At most GRIDPLAY_MAX_CELLS.
    size_t move_count;
} gridplay_board;

// The least expected turns from every square, and the choices that achieve them.
//
// - `turns`: receives goal + 1 values, each for a player about to roll there; INFINITY where no
//   play is sure to finish. Each is within 1e-9 relative error, or the call is
//   GRIDPLAY_INACCURATE.
// - `take`: NULL, or receives `jump_count` values: 1 to take the jump, 0 to decline it. A forced
//   jump has 1. For a table it receives `move_count` values: 1 on the rows of the choice made. A
//   tie may go either way. Where no choice is sure to finish, it is the one most likely to.
//
// Time is typically that of 10 to 300 sweeps over squares * faces, or over the rows, and memory
// under 100 bytes a square, or a row. A huge mean together with many overlapping jumps can take a
// minute and 2 GB.
GRIDPLAY_API
gridplay_status gridplay_board_solve(const gridplay_board *board,
                                     const gridplay_options *options,
                                     double *turns,
                                     uint8_t *take,
                                     gridplay_error *error);

// The exact mean from every square, as a fraction modulo a number. Every weight must be a whole
// number. The play is the very best, even where gridplay_board_solve may make a choice that is
// slower by less than its error. Two plays that are not tied, but agree to over 300 digits, are
// GRIDPLAY_LIMIT_EXCEEDED; on a large board, 50 digits or even 9 may be too many.
//
// - `modulus`: from 2 to 2^63 - 1, and best a large prime. If the elimination meets a pivot with
//   no inverse, the call is GRIDPLAY_INACCURATE: try another prime.
// - `residues`: receives goal + 1 values; GRIDPLAY_NO_RESIDUE where the mean is infinite.
//
// Time is squares * faces, or the rows, times the most jumps that overlap; with choices, one solve
// and a few times that. Where thousands overlap, it is GRIDPLAY_LIMIT_EXCEEDED.
GRIDPLAY_API
gridplay_status gridplay_board_solve_modulo(const gridplay_board *board,
                                            uint64_t modulus,
                                            const gridplay_options *options,
                                            uint64_t *residues,
                                            gridplay_error *error);

// Turns a board that gridplay_ladders_solve accepts into optional jumps. A gridplay_board with
// those jumps, a goal of rows * cols - 1 and every other field zero is the same game, played
// from square 0.
//
// - `jumps`: room for `capacity` jumps. Receives one for each nonzero height, in the order of
//   `heights`. Too little room is GRIDPLAY_INVALID_ARGUMENT; rows * cols is always enough.
// - `jump_count`: receives how many were written.
GRIDPLAY_API
gridplay_status gridplay_ladders_to_jumps(const int32_t *heights,
                                          size_t rows,
                                          size_t cols,
                                          gridplay_jump *jumps,
                                          size_t capacity,
                                          size_t *jump_count,
                                          gridplay_error *error);

// =================================================================================================
// The odds in a race game
// =================================================================================================

// The most turns * squares * faces, or turns * rows, that quantiles, the mode, win chances or a
// game's length may walk: some tens of seconds. They stop early once each turn ends the same share
// of the games that remain, so a long game costs only its settling time. Needing more is
// GRIDPLAY_LIMIT_EXCEEDED.
#define GRIDPLAY_MAX_WALK 20000000000

// The number of turns that a game takes. Set `struct_size` before the call; the fields of a
// longer struct that this library does not know must be zero, and stay so.
typedef struct gridplay_summary {
    size_t struct_size;
    // INFINITY unless the game is sure to finish.
    double mean;
    // INFINITY unless the game is sure to finish.
    double variance;
    // With the luckiest rolls. A whole number, or INFINITY if the game cannot finish.
    double fewest_turns;
    // The chance of ever finishing.
    double finish_chance;
} gridplay_summary;

// How long a game lasts among several players. Set `struct_size` as for a gridplay_summary. Each
// figure is INFINITY unless some player is sure to finish.
typedef struct gridplay_length {
    size_t struct_size;
    // Turns are everybody's, up to and including the winner's last.
    double mean_turns;
    double variance_turns;
    // Rounds are the winner's own turns.
    double mean_rounds;
    double variance_rounds;
} gridplay_length;

// The mean, variance, fewest turns and chance of finishing. It costs up to three solves.
//
// This function and those after it follow a player who is about to roll on `start`, from 0 to the
// goal, and who makes the choices of gridplay_board_solve. Each may be GRIDPLAY_INACCURATE where
// that is. Their counts are at most GRIDPLAY_MAX_CELLS.
GRIDPLAY_API
gridplay_status gridplay_board_summary(const gridplay_board *board,
                                       uint32_t start,
                                       const gridplay_options *options,
                                       gridplay_summary *summary,
                                       gridplay_error *error);

// The chance of finishing on each turn.
//
// - `chances`: receives `count` values, for turns 0 to count - 1. A game ends on turn 0 only if it
//   starts on the goal, or gets there by rows that cost nothing.
// - `remaining`: NULL, or receives the chance of finishing later or never.
//
// Time is one solve, and then count * squares * faces, or count * rows. Rows of several turns keep
// as many past values for their targets; over 2 GB of those is GRIDPLAY_LIMIT_EXCEEDED.
GRIDPLAY_API
gridplay_status gridplay_board_distribution(const gridplay_board *board,
                                            uint32_t start,
                                            size_t count,
                                            const gridplay_options *options,
                                            double *chances,
                                            double *remaining,
                                            gridplay_error *error);

// Quantiles of the number of turns. The median is the quantile at 0.5.
//
// - `levels`: `count` chances, each above 0 and below 1, in any order.
// - `turns`: receives `count` values: the first turn by which the game is over with at least that
//   chance, or INFINITY if there is none. The level nearest to the chance of ever finishing
//   stands for that chance, which only the longest game reaches.
//
// Time is that of the distribution up to the last answer or until it settles; see
// GRIDPLAY_MAX_WALK.
GRIDPLAY_API
gridplay_status gridplay_board_quantiles(const gridplay_board *board,
                                         uint32_t start,
                                         const double *levels,
                                         size_t count,
                                         const gridplay_options *options,
                                         double *turns,
                                         gridplay_error *error);

// The likeliest turn to finish on.
//
// - `turn`: receives one value: the earliest if several tie, or INFINITY if the game cannot
//   finish.
//
// Time is that of the distribution until no later turn can be likelier; see GRIDPLAY_MAX_WALK.
GRIDPLAY_API
gridplay_status gridplay_board_mode(const gridplay_board *board,
                                    uint32_t start,
                                    const gridplay_options *options,
                                    double *turn,
                                    gridplay_error *error);

// The expected visits to each square: how many rolls or draws are made from it, the first
// included. A square that a piece only passes through on a jump has none, and nor has a dead end.
//
// - `visits`: receives goal + 1 values. The goal's is the chance of finishing. It is INFINITY on
//   the squares of a trap that the piece may enter and then circles for ever.
//
// It costs up to three solves.
GRIDPLAY_API
gridplay_status gridplay_board_visits(const gridplay_board *board,
                                      uint32_t start,
                                      const gridplay_options *options,
                                      double *visits,
                                      gridplay_error *error);

// How many times in a game each jump is expected to be ridden, or each row of a table drawn.
//
// - `uses`: receives `jump_count` or `move_count` values. It is 0 for what is not chosen, and
//   INFINITY within a trap that the piece may enter.
//
// It costs as much as gridplay_board_visits.
GRIDPLAY_API
gridplay_status gridplay_board_uses(const gridplay_board *board,
                                    uint32_t start,
                                    const gridplay_options *options,
                                    double *uses,
                                    gridplay_error *error);

// Each player's chance of finishing first: in the fewest turns, or in as few and earlier in the
// order. Players do not interact: none is bumped or blocked, and each makes the choices of
// gridplay_board_solve wherever the others stand.
//
// - `positions`: the squares of `players` players, in the order that they move from now on.
// - `chances`: receives `players` values. They sum to less than 1 if all may fail to finish.
//
// Time is that of the distribution until the game is all but surely over or it settles; see
// GRIDPLAY_MAX_WALK.
GRIDPLAY_API
gridplay_status gridplay_board_win_chances(const gridplay_board *board,
                                           const uint32_t *positions,
                                           size_t players,
                                           const gridplay_options *options,
                                           double *chances,
                                           gridplay_error *error);

// How long a game lasts, until the first of its players finishes. The players and their order are
// those of gridplay_board_win_chances, and there must be at least one.
//
// - `levels`: `count` chances, as for gridplay_board_quantiles. `count` may be 0.
// - `length`: receives the means and variances. If a player is on the goal already, they are 0.
// - `turns`: receives `count` quantiles of everybody's turns. For a quantile of rounds, divide by
//   `players` and round up.
//
// Time is about that of gridplay_board_win_chances; see GRIDPLAY_MAX_WALK.
GRIDPLAY_API
gridplay_status gridplay_board_length(const gridplay_board *board,
                                      const uint32_t *positions,
                                      size_t players,
                                      const double *levels,
                                      size_t count,
                                      const gridplay_options *options,
                                      gridplay_length *length,
                                      double *turns,
                                      gridplay_error *error);

#ifdef __cplusplus
}
#endif

#endif  // GRIDPLAY_H
