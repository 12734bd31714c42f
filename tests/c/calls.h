// One valid call of each function that takes memory, on inputs that reach its main methods.
#ifndef CALLS_H
#define CALLS_H

#include <gridplay.h>
#include <string.h>

enum {
    BOARDS = 12000,
    SIDE = 72,
    CELLS = SIDE * SIDE,
    GOAL = 3000,
    JUMPS = GOAL / 10 - 1,
    GAUNTLET = 120,
    LEVEL_SIDE = 20,
    LEVEL_CELLS = LEVEL_SIDE * LEVEL_SIDE,
    ROOMS_ROWS = 5,
    ROOMS_COLS = 7,
    ROOMS_CELLS = ROOMS_ROWS * ROOMS_COLS,
    TABLE_GOAL = 300,
    MOVES = TABLE_GOAL * 6
};

// The calls from FIRST_WITH_OPTIONS on heed their options.
typedef enum {
    LADDERS,
    BEST_MOVE,
    RULED_BEST_MOVE,
    GRAPH_BEST_MOVE,
    BATCH,
    TALL_BATCH,
    MAZE,
    STEPS,
    JOINED_MAZE,
    RULED_MAZE,
    RULED_STEPS,
    PASSABLE_MAZE,
    TIED_MAZE,
    TIED_STEPS,
    TOWERS,
    LINKED_MAZE,
    LINKED_STEPS,
    GRAPH,
    GRAPH_STEPS,
    PLAY,
    RULED_PLAY,
    TIED_PLAY,
    GRAPH_PLAY,
    FIX,
    RULED_FIX,
    TIED_FIX,
    GRAPH_FIX,
    AUDIT,
    RULED_AUDIT,
    GRAPH_AUDIT,
    CHASE,
    RULED_CHASE,
    GRAPH_CHASE,
    GATES,
    CHECK_STARTS,
    CHECK_MOVES,
    CHECK_CHASE,
    EXPLOIT,
    LUCKY_EXPLOIT,
    CHASE_AUDIT,
    CHASE_EXPLOIT,
    CHASE_FIX,
    BOARD,
    LONG_JUMPS,
    HUGE_MEAN,
    SUMMARY,
    DISTRIBUTION,
    QUANTILES,
    MODE,
    VISITS,
    USES,
    MODULO,
    TABLE,
    TABLE_SUMMARY,
    TABLE_USES,
    TABLE_MODULO,
    TABLE_QUANTILES,
    LONG_QUANTILES,
    LONG_MODE,
    LONG_WIN_CHANCES,
    WIN_CHANCES,
    LENGTH,
    LONG_LENGTH,
    TABLE_LENGTH,
    CALLS,
    FIRST_WITH_OPTIONS = BATCH
} Call;

typedef union {
    double numbers[BOARDS];
    int32_t moves[CELLS];
    uint8_t steps[CELLS];
    gridplay_summary summary;
    struct {
        size_t cell;
        char setting[CELLS];
    } move;
    struct {
        size_t count, loop_start;
        gridplay_maze_event events[CELLS];
    } play;
    char fixed[CELLS];
    struct {
        size_t count;
        gridplay_maze_finding findings[ROOMS_CELLS];
    } audit;
    uint32_t gates[CELLS];
    struct {
        gridplay_maze_verdict verdict;
        int32_t moves[ROOMS_CELLS];
    } check;
    struct {
        gridplay_maze_exploit_info info;
        gridplay_maze_event events[ROOMS_CELLS];
        uint8_t cues[ROOMS_CELLS];
    } exploit;
    struct {
        gridplay_length figures;
        double median;
    } length;
    uint64_t residues[GOAL + 1];
} Answer;

static int32_t heights[BOARDS * 100], solved_moves[CELLS];
static char grid[CELLS];
static gridplay_jump short_jumps[JUMPS], long_jumps[JUMPS], gauntlet[GAUNTLET];
static gridplay_move table_rows[MOVES];

// For the movement rules.
static char level[LEVEL_CELLS];
static uint16_t level_costs[LEVEL_CELLS];
static uint32_t level_gates[LEVEL_CELLS];
static int32_t level_moves[LEVEL_CELLS];

// A fix, an audit or a chase makes many solves, and each of their allocations is failed in turn,
// so their level is tiny.
static const char rooms[] =
    "E..?..."
    "...?..."
    "#?###?#"
    "...?..."
    "...#...";
static int32_t graph_moves[ROOMS_CELLS];
static gridplay_link room_links[4 * ROOMS_CELLS];

// Stairs both ways between two rooms of the level, and a one-way drop into a third.
static const gridplay_link stairs[] = {
    {LEVEL_CELLS - 1, 10, 20}, {10, LEVEL_CELLS - 1, 20}, {19, 160, 1}};

// Some of its steps are so hard to decide that the solver puts them off.
static const char towers[] =
    "E???????"
    "????????"
    "????????"
    "????????";

// In a chase with a closed cost of 1, it takes both doors to hold the runner.
static const char two_doors[] =
    "...#."
    "....."
    ".?.?.";

#define SIZED(type, ...) {.struct_size = sizeof(type), __VA_ARGS__}
static const gridplay_maze_rules joined =
    SIZED(gridplay_maze_rules, .join_lifts = GRIDPLAY_LIFTS_JOINED);
static const gridplay_maze_rules ruled =
    SIZED(gridplay_maze_rules, .costs = level_costs, .gates = level_gates,
          .join_lifts = GRIDPLAY_LIFTS_JOINED, .diagonals = GRIDPLAY_DIAGONALS_BOTH_CLEAR,
          .straight_cost = 10, .diagonal_cost = 14);
static const gridplay_maze_rules passable =
    SIZED(gridplay_maze_rules, .diagonals = GRIDPLAY_DIAGONALS_ALWAYS, .closed_cost = 2);
static const gridplay_maze_rules tied =
    SIZED(gridplay_maze_rules, .join_lifts = GRIDPLAY_LIFTS_JOINED, .ties = GRIDPLAY_TIES_ANY);
static const gridplay_maze_rules hunted =
    SIZED(gridplay_maze_rules, .closed_cost = 1, .ties = GRIDPLAY_TIES_ANY,
          .chase = GRIDPLAY_CHASE_PLAYER);
static const gridplay_maze_rules cornered =
    SIZED(gridplay_maze_rules, .diagonals = GRIDPLAY_DIAGONALS_EITHER_CLEAR);
static const gridplay_maze_rules linked = SIZED(
    gridplay_maze_rules, .join_lifts = GRIDPLAY_LIFTS_JOINED, .links = stairs, .link_count = 3);
// make_graph counts its links.
static gridplay_maze_rules graph =
    SIZED(gridplay_maze_rules, .cut_off = GRIDPLAY_CUT_OFF_ALLOWED, .links = room_links,
          .links_only = GRIDPLAY_LINKS_ONLY, .ties = GRIDPLAY_TIES_ANY);

static const gridplay_board small_board =
    SIZED(gridplay_board, .jumps = short_jumps, .jump_count = 9, .goal = 120,
          .overshoot = GRIDPLAY_OVERSHOOT_BOUNCE, .chain = GRIDPLAY_CHAIN_ON, .extra_roll_face = 6);
static const gridplay_board near_board =
    SIZED(gridplay_board, .jumps = short_jumps, .jump_count = JUMPS, .goal = GOAL);
static const gridplay_board far_board =
    SIZED(gridplay_board, .jumps = long_jumps, .jump_count = JUMPS, .goal = GOAL);
static const gridplay_board huge_board =
    SIZED(gridplay_board, .jumps = gauntlet, .jump_count = GAUNTLET, .goal = GAUNTLET / 5 * 6);
// Its game is far too long to walk turn by turn.
static const gridplay_board long_board =
    SIZED(gridplay_board, .jumps = gauntlet, .jump_count = GAUNTLET / 2, .goal = GAUNTLET / 10 * 6);
static const gridplay_board table =
    SIZED(gridplay_board, .goal = TABLE_GOAL, .moves = table_rows, .move_count = MOVES);

static inline uint32_t below(uint32_t bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

// A maze function's first four arguments.
#define LEVEL(rules) level, LEVEL_SIDE, LEVEL_SIDE, rules
#define ROOMS(rules) rooms, ROOMS_ROWS, ROOMS_COLS, rules
#define TWO_DOORS two_doors, 3, 5, &hunted

static inline gridplay_status call_play(const char *cells, size_t rows, size_t cols,
                                        const gridplay_maze_rules *rules,
                                        const gridplay_options *options, Answer *answer,
                                        gridplay_error *error) {
    return gridplay_maze_play(cells, rows, cols, rules, rows * cols - 1, options,
                              answer->play.events, CELLS, &answer->play.count,
                              &answer->play.loop_start, error);
}

static inline gridplay_status call_audit(const gridplay_maze_rules *rules, size_t start_count,
                                         const gridplay_options *options, Answer *answer,
                                         gridplay_error *error) {
    return gridplay_maze_audit(ROOMS(rules), (size_t[]){ROOMS_CELLS - 1}, start_count, options,
                               answer->audit.findings, ROOMS_CELLS, &answer->audit.count, error);
}

static inline gridplay_status call_chase(const gridplay_maze_rules *rules,
                                         const gridplay_options *options, Answer *answer,
                                         gridplay_error *error) {
    return gridplay_maze_chase(ROOMS(rules), options, answer->audit.findings, ROOMS_CELLS,
                               &answer->audit.count, error);
}

static inline gridplay_status call_check(const char *cells, size_t rows, size_t cols,
                                         const gridplay_maze_rules *rules, int32_t *moves,
                                         const gridplay_options *options, Answer *answer,
                                         gridplay_error *error) {
    answer->check.verdict.struct_size = sizeof answer->check.verdict;
    return gridplay_maze_check(cells, rows, cols, rules, (size_t[]){rows * cols - 1}, 1, options,
                               moves, &answer->check.verdict, error);
}

static inline gridplay_status call_exploit(const char *cells, size_t rows, size_t cols,
                                           const gridplay_maze_rules *rules,
                                           const gridplay_options *options, Answer *answer,
                                           gridplay_error *error) {
    answer->exploit.info.struct_size = sizeof answer->exploit.info;
    return gridplay_maze_exploit(cells, rows, cols, rules, NULL, 0, GRIDPLAY_ANY_GATE, options,
                                 answer->exploit.events, ROOMS_CELLS, answer->exploit.cues,
                                 &answer->exploit.info, error);
}

static inline gridplay_status call_length(const gridplay_board *board,
                                          const gridplay_options *options, Answer *answer,
                                          gridplay_error *error) {
    answer->length.figures.struct_size = sizeof answer->length.figures;
    return gridplay_board_length(board, (uint32_t[]){0, 6}, 2, (double[]){0.5}, 1, options,
                                 &answer->length.figures, &answer->length.median, error);
}

static inline gridplay_status call(Call which, const gridplay_options *options, Answer *answer,
                                   gridplay_error *error) {
    double *numbers = answer->numbers;
    memset(answer, 0, sizeof *answer);
    switch (which) {
        case LADDERS: return gridplay_ladders_solve(heights, 50, 10, numbers, error);
        case BEST_MOVE:
            return gridplay_maze_best_move(grid, SIDE, SIDE, NULL, solved_moves, CELLS - 1,
                                           &answer->move.cell, answer->move.setting, error);
        case RULED_BEST_MOVE:
            return gridplay_maze_best_move(LEVEL(&ruled), level_moves, LEVEL_CELLS - 1,
                                           &answer->move.cell, answer->move.setting, error);
        case GRAPH_BEST_MOVE:
            return gridplay_maze_best_move(ROOMS(&graph), graph_moves, ROOMS_CELLS - 1,
                                           &answer->move.cell, answer->move.setting, error);
        case BATCH:
            return gridplay_ladders_solve_batch(heights, 10, 10, BOARDS, options, numbers, error);
        case TALL_BATCH:
            return gridplay_ladders_solve_batch(heights, 30, 10, BOARDS / 3, options, numbers,
                                                error);
        case MAZE:
            return gridplay_maze_solve(grid, SIDE, SIDE, NULL, options, answer->moves, error);
        case STEPS:
            return gridplay_maze_steps(grid, SIDE, SIDE, NULL, options, answer->steps, error);
        case JOINED_MAZE: return gridplay_maze_solve(LEVEL(&joined), options, answer->moves, error);
        case RULED_MAZE: return gridplay_maze_solve(LEVEL(&ruled), options, answer->moves, error);
        case PASSABLE_MAZE:
            return gridplay_maze_solve(LEVEL(&passable), options, answer->moves, error);
        case TIED_MAZE: return gridplay_maze_solve(LEVEL(&tied), options, answer->moves, error);
        case TOWERS:
            return gridplay_maze_solve(towers, 4, 8, &cornered, options, answer->moves, error);
        case LINKED_MAZE: return gridplay_maze_solve(LEVEL(&linked), options, answer->moves, error);
        case GRAPH: return gridplay_maze_solve(ROOMS(&graph), options, answer->moves, error);
        case RULED_STEPS: return gridplay_maze_steps(LEVEL(&ruled), options, answer->steps, error);
        case TIED_STEPS: return gridplay_maze_steps(LEVEL(&tied), options, answer->steps, error);
        case LINKED_STEPS:
            return gridplay_maze_steps(LEVEL(&linked), options, answer->steps, error);
        case GRAPH_STEPS: return gridplay_maze_steps(ROOMS(&graph), options, answer->steps, error);
        case PLAY: return call_play(LEVEL(NULL), options, answer, error);
        case RULED_PLAY: return call_play(LEVEL(&ruled), options, answer, error);
        case TIED_PLAY: return call_play(LEVEL(&tied), options, answer, error);
        case GRAPH_PLAY: return call_play(ROOMS(&graph), options, answer, error);
        case FIX: return gridplay_maze_fix(ROOMS(&joined), NULL, 0, options, answer->fixed, error);
        case RULED_FIX:
            return gridplay_maze_fix(ROOMS(&passable), (size_t[]){ROOMS_CELLS - 1}, 1, options,
                                     answer->fixed, error);
        case TIED_FIX:
            return gridplay_maze_fix(ROOMS(&tied), NULL, 0, options, answer->fixed, error);
        case GRAPH_FIX:
            return gridplay_maze_fix(ROOMS(&graph), NULL, 0, options, answer->fixed, error);
        case AUDIT: return call_audit(&tied, 0, options, answer, error);
        case RULED_AUDIT: return call_audit(&passable, 1, options, answer, error);
        case GRAPH_AUDIT: return call_audit(&graph, 0, options, answer, error);
        case CHASE: return call_chase(&tied, options, answer, error);
        case RULED_CHASE: return call_chase(&passable, options, answer, error);
        case GRAPH_CHASE: return call_chase(&graph, options, answer, error);
        case GATES: return gridplay_maze_gates(LEVEL(&ruled), options, answer->gates, error);
        case CHECK_STARTS: return call_check(ROOMS(&tied), NULL, options, answer, error);
        case CHECK_MOVES:
            return call_check(ROOMS(&graph), answer->check.moves, options, answer, error);
        case CHECK_CHASE: return call_check(TWO_DOORS, NULL, options, answer, error);
        case EXPLOIT: return call_exploit(ROOMS(&tied), options, answer, error);
        case LUCKY_EXPLOIT: return call_exploit("..?.#...E", 3, 3, &tied, options, answer, error);
        case CHASE_AUDIT:
            return gridplay_maze_audit(ROOMS(&hunted), NULL, 0, options, answer->audit.findings,
                                       ROOMS_CELLS, &answer->audit.count, error);
        case CHASE_EXPLOIT: return call_exploit(TWO_DOORS, options, answer, error);
        case CHASE_FIX: return gridplay_maze_fix(TWO_DOORS, NULL, 0, options, answer->fixed, error);
        case BOARD: return gridplay_board_solve(&near_board, options, numbers, NULL, error);
        case LONG_JUMPS: return gridplay_board_solve(&far_board, options, numbers, NULL, error);
        case HUGE_MEAN: return gridplay_board_solve(&huge_board, options, numbers, NULL, error);
        case SUMMARY:
        case TABLE_SUMMARY:
            answer->summary.struct_size = sizeof answer->summary;
            return gridplay_board_summary(which == SUMMARY ? &small_board : &table, 0, options,
                                          &answer->summary, error);
        case DISTRIBUTION:
            return gridplay_board_distribution(&small_board, 0, 1000, options, numbers, NULL,
                                               error);
        case QUANTILES:
            return gridplay_board_quantiles(&small_board, 0, (double[]){0.5, 0.9}, 2, options,
                                            numbers, error);
        case MODE: return gridplay_board_mode(&small_board, 0, options, numbers, error);
        case VISITS: return gridplay_board_visits(&far_board, 0, options, numbers, error);
        case USES: return gridplay_board_uses(&far_board, 0, options, numbers, error);
        case MODULO:
            return gridplay_board_solve_modulo(&near_board, 998244353, options, answer->residues,
                                               error);
        case TABLE: return gridplay_board_solve(&table, options, numbers, NULL, error);
        case TABLE_USES: return gridplay_board_uses(&table, 0, options, numbers, error);
        case TABLE_MODULO:
            return gridplay_board_solve_modulo(&table, 998244353, options, answer->residues, error);
        case TABLE_QUANTILES:
            return gridplay_board_quantiles(&table, 0, (double[]){0.5}, 1, options, numbers, error);
        case LONG_QUANTILES:
            return gridplay_board_quantiles(&long_board, 0, (double[]){0.5}, 1, options, numbers,
                                            error);
        case LONG_MODE: return gridplay_board_mode(&long_board, 0, options, numbers, error);
        case LONG_WIN_CHANCES:
            return gridplay_board_win_chances(&long_board, (uint32_t[]){0, 6}, 2, options, numbers,
                                              error);
        case LENGTH: return call_length(&small_board, options, answer, error);
        case LONG_LENGTH: return call_length(&long_board, options, answer, error);
        case TABLE_LENGTH: return call_length(&table, options, answer, error);
        default:
            return gridplay_board_win_chances(&small_board, (uint32_t[]){0, 7}, 2, options, numbers,
                                              error);
    }
}

static Answer expected[CALLS];

static inline int is_expected(Call which, const Answer *answer) {
    return memcmp(answer, &expected[which], sizeof *answer) == 0;
}

// Nine rooms, with a door two wide in each wall between them. Two of the doors are one gate.
static inline void make_level(void) {
    for (uint32_t cell = 0; cell < LEVEL_CELLS; cell++) {
        uint32_t row = cell / LEVEL_SIDE, col = cell % LEVEL_SIDE;
        int in_wall = (row % 7 == 6) + (col % 7 == 6),
            in_doorway = row % 7 / 2 == 1 || col % 7 / 2 == 1;
        level[cell] = !in_wall ? '.' : in_doorway ? '?' : '#';
        level_costs[cell] = (uint16_t)(1 + (below(6) == 0));
        level_gates[cell] = row == 13 && col < 13;
    }
    level[0] = 'E';
}

static inline void link_rooms(uint32_t source, uint32_t target) {
    if (rooms[source] != '#' && rooms[target] != '#')
        room_links[graph.link_count++] = (gridplay_link){source, target, 1 + (source % 5 == 0)};
}

// The rooms' steps as links, some of which cost more one way than the other.
static inline void make_graph(void) {
    for (uint32_t cell = 0; cell < ROOMS_CELLS; cell++) {
        if (cell % ROOMS_COLS) link_rooms(cell, cell - 1), link_rooms(cell - 1, cell);
        if (cell >= ROOMS_COLS)
            link_rooms(cell, cell - ROOMS_COLS), link_rooms(cell - ROOMS_COLS, cell);
    }
}

// Each square has two choices of three rows, which take from no turns to two.
static inline void make_table(void) {
    for (uint32_t row = 0; row < MOVES; row++) {
        uint32_t source = row / 6,
                 target = row % 3 ? source + 1 + below(9) : source - below(source % 9 + 1);
        table_rows[row] = (gridplay_move){
            source, row / 3 % 2, target < TABLE_GOAL ? target : TABLE_GOAL, below(3), 1 + below(4)};
    }
}

// Makes the inputs, and answers each call with no options. Returns whether all succeeded.
static inline int prepare_calls(void) {
    for (uint32_t cell = 0; cell < BOARDS * 100; cell++)
        heights[cell] = cell % 10 && below(5) == 0 ? (int32_t)below(cell % 100 / 10 + 1) : 0;
    // The exit is behind a wall whose only openings are lifts.
    for (int cell = 0; cell < CELLS; cell++)
        grid[cell] =
            cell / SIDE == 9 ? "?#######"[cell % 8] : "?###...................."[below(24)];
    grid[0] = 'E';
    grid[1] = grid[SIDE] = grid[CELLS - 1] = '.';
    for (uint32_t i = 0; i < JUMPS; i++) {
        short_jumps[i] = (gridplay_jump){10 * i + 15, 10 * i + 2 * below(11), below(2)};
        long_jumps[i] = (gridplay_jump){10 * i + 15, below(GOAL), below(8) == 0};
    }
    for (uint32_t i = 0; i < GAUNTLET; i++)
        gauntlet[i] = (gridplay_jump){i / 5 * 6 + i % 5 + 1, 0, i == 0};
    make_level();
    make_graph();
    make_table();
    int ok = gridplay_maze_solve(grid, SIDE, SIDE, NULL, NULL, solved_moves, NULL) == GRIDPLAY_OK;
    ok &= gridplay_maze_solve(LEVEL(&ruled), NULL, level_moves, NULL) == GRIDPLAY_OK;
    ok &= gridplay_maze_solve(ROOMS(&graph), NULL, graph_moves, NULL) == GRIDPLAY_OK;
    for (Call which = 0; which < CALLS; which++)
        ok &= call(which, NULL, &expected[which], NULL) == GRIDPLAY_OK;
    ok &= expected[AUDIT].audit.count && expected[GRAPH_AUDIT].audit.count;
    ok &= expected[CHASE].audit.count && expected[GRAPH_CHASE].audit.count;
    ok &= !expected[EXPLOIT].exploit.info.needs_luck && expected[EXPLOIT].exploit.info.event_count;
    ok &= expected[LUCKY_EXPLOIT].exploit.info.needs_luck &&
          expected[CHECK_CHASE].check.verdict.is_exploitable;
    return ok && solved_moves[CELLS - 1] != GRIDPLAY_NO_ROUTE &&
           level_moves[LEVEL_CELLS - 1] == GRIDPLAY_FOREVER;
}

#endif
