//! The maze functions.

use super::{
    call::call,
    options::gridplay_options,
    pointers::{Extensible, choice, input, output, read_extensible},
    status::{gridplay_error, gridplay_status},
};
use crate::{
    error::{Result, error},
    maze::{self, Diagonals, Grid, Link, MAX_LINKS, Rules, StepOrder},
    run::Run,
    shape::Shape,
};
use std::ffi::c_char;

/// Directions, as bits. Up is towards row 0.
pub const GRIDPLAY_UP: u8 = 1;
pub const GRIDPLAY_DOWN: u8 = 2;
pub const GRIDPLAY_LEFT: u8 = 4;
pub const GRIDPLAY_RIGHT: u8 = 8;
/// On ties the runner prefers any straight step, and then these in this order.
pub const GRIDPLAY_UP_LEFT: u8 = 16;
pub const GRIDPLAY_UP_RIGHT: u8 = 32;
pub const GRIDPLAY_DOWN_LEFT: u8 = 64;
pub const GRIDPLAY_DOWN_RIGHT: u8 = 128;

/// In `moves`: the keeper can keep the runner from every exit for ever.
pub const GRIDPLAY_FOREVER: i32 = -1;
/// In `moves`: there is no path to an exit, even with every lift open.
pub const GRIDPLAY_NO_ROUTE: i32 = -2;
/// In `moves`: the cell is a wall.
pub const GRIDPLAY_WALL: i32 = -3;

/// The keeper must always leave the runner a route.
pub const GRIDPLAY_CUT_OFF_FORBIDDEN: u32 = 0;
/// The keeper may seal the runner in, which counts as GRIDPLAY_FOREVER.
pub const GRIDPLAY_CUT_OFF_ALLOWED: u32 = 1;

/// Lifts that touch can still be switched one by one.
pub const GRIDPLAY_LIFTS_APART: u32 = 0;
/// Lifts that share a side move as one, like a door several cells wide.
pub const GRIDPLAY_LIFTS_JOINED: u32 = 1;

/// When the runner may step diagonally. The step passes between two cells, its corners. A corner
/// is clear unless it is a wall, which a closed lift is when `closed_cost` is 0.
pub const GRIDPLAY_DIAGONALS_NEVER: u32 = 0;
pub const GRIDPLAY_DIAGONALS_BOTH_CLEAR: u32 = 1;
pub const GRIDPLAY_DIAGONALS_EITHER_CLEAR: u32 = 2;
pub const GRIDPLAY_DIAGONALS_ALWAYS: u32 = 3;

/// The runner has the grid's steps, and the links as well.
pub const GRIDPLAY_LINKS_BESIDE_GRID: u32 = 0;
/// The runner has only the links, so the maze is any graph. Its nodes may be one row of cells.
pub const GRIDPLAY_LINKS_ONLY: u32 = 1;

/// Where routes tie, the runner goes by `step_order`, then the diagonals, then the links in order.
pub const GRIDPLAY_TIES_IN_ORDER: u32 = 0;
/// The runner may take the first step of any cheapest route, as the keeper likes. A maze that is safe
/// under this rule is safe for every pathfinder that takes cheapest routes.
pub const GRIDPLAY_TIES_ANY: u32 = 1;

/// The runner heads for the exits.
pub const GRIDPLAY_CHASE_NONE: usize = 0;
/// The runner hunts a player, who stands still on any cell of floor. The maze needs no exit, and
/// 'E' is floor. Starts make no difference, since the player can lure the runner anywhere.
pub const GRIDPLAY_CHASE_PLAYER: usize = 1;

/// The most links in a maze.
pub const GRIDPLAY_MAX_LINKS: usize = 134217728;

/// Gates of several lifts, and corners, can make one step take many searches to decide. Past this
/// many, for a step that the answer needs, the call is GRIDPLAY_LIMIT_EXCEEDED and names the cell.
pub const GRIDPLAY_MAX_SEARCHES: usize = 10000;

// cbindgen copies literals only, so the solver's values are repeated above.
const _: () = {
    assert!(matches!(maze::STRAIGHT, [GRIDPLAY_UP, GRIDPLAY_DOWN, GRIDPLAY_LEFT, GRIDPLAY_RIGHT]));
    assert!(matches!(
        maze::DIAGONAL,
        [GRIDPLAY_UP_LEFT, GRIDPLAY_UP_RIGHT, GRIDPLAY_DOWN_LEFT, GRIDPLAY_DOWN_RIGHT]
    ));
    assert!(GRIDPLAY_FOREVER == maze::FOREVER && GRIDPLAY_NO_ROUTE == maze::NO_ROUTE);
    assert!(GRIDPLAY_WALL == maze::WALL && GRIDPLAY_MAX_SEARCHES == maze::MAX_SEARCHES);
    assert!(GRIDPLAY_MAX_LINKS == MAX_LINKS && size_of::<gridplay_link>() == size_of::<Link>());
};

/// One step, one way, such as a stair, a teleporter or an edge of a graph. It enters a closed lift as
/// any step does. A cell may have any number, and two may join the same cells.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_link {
    /// row * cols + column. A link from an exit is never taken.
    pub source: u32,
    /// Another cell. A link with an end on a wall or off the grid is GRIDPLAY_INVALID_ARGUMENT.
    pub target: u32,
    /// At least 1. The rules' `costs` do not scale it.
    pub cost: u32,
}

/// The maze's rules. NULL, or all zero but the size, gives those of Codeforces Gym 102821K.
///
/// A gate is a set of lifts that move as one; a lone lift is a gate too. A step costs its
/// `straight_cost` or `diagonal_cost` times the cost of the cell that it enters.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_maze_rules {
    pub struct_size: usize,
    /// The four straight directions in the order that the runner prefers them when routes tie.
    /// All zero means up, down, left, right.
    pub step_order: [u8; 4],
    /// A GRIDPLAY_CUT_OFF_ value.
    pub cut_off: u32,
    /// rows * cols costs, from 1, or NULL for all 1. Those of walls are ignored. A 0 elsewhere is
    /// GRIDPLAY_INVALID_ARGUMENT: make a blocked cell a wall.
    pub costs: *const u16,
    /// rows * cols numbers, or NULL. Lifts with the same nonzero number move as one, wherever they
    /// are. The numbers of other cells are ignored.
    pub gates: *const u32,
    /// A GRIDPLAY_LIFTS_ value. It adds to what `gates` joins.
    pub join_lifts: u32,
    /// A GRIDPLAY_DIAGONALS_ value.
    pub diagonals: u32,
    /// 0 means 1.
    pub straight_cost: u16,
    /// 0 means the same as a straight step.
    pub diagonal_cost: u16,
    /// 0 makes a closed lift a wall. Otherwise it is floor that costs this much more to enter.
    pub closed_cost: u32,
    /// `link_count` links, up to GRIDPLAY_MAX_LINKS.
    pub links: *const gridplay_link,
    pub link_count: usize,
    /// A GRIDPLAY_LINKS_ value. With links only, the fields about the grid's steps must be zero:
    /// `step_order`, `costs`, `join_lifts`, `diagonals`, `straight_cost` and `diagonal_cost`.
    pub links_only: u32,
    /// A GRIDPLAY_TIES_ value.
    pub ties: u32,
    /// A GRIDPLAY_CHASE_ value. gridplay_maze_check, _audit, _exploit and _fix follow it. To the
    /// calls that need an exit, which are _solve, _steps, _play and _best_move, a chase is
    /// GRIDPLAY_INVALID_ARGUMENT.
    pub chase: usize,
}

// SAFETY: every field is an integer or a raw pointer.
unsafe impl Extensible for gridplay_maze_rules {
    const NAME: &str = "rules";
}

/// # Safety
/// `rules` is as its struct describes, for a grid of this many cells.
unsafe fn read_rules<'a>(rules: *const gridplay_maze_rules, cells: usize) -> Result<Rules<'a>> {
    // SAFETY: as the caller promises.
    let (rules, costs, gates) = unsafe {
        let rules = read_extensible(rules)?;
        let costs = (!rules.costs.is_null()).then(|| input("rules->costs", rules.costs, cells));
        let gates = (!rules.gates.is_null()).then(|| input("rules->gates", rules.gates, cells));
        (rules, costs.transpose()?, gates.transpose()?)
    };
    if rules.link_count > MAX_LINKS {
        let count = rules.link_count;
        return Err(error!(Limit, "rules->link_count is {count}; the limit is {MAX_LINKS}"));
    }
    // SAFETY: as the caller promises; the two structs are laid out alike.
    let links = unsafe { input("rules->links", rules.links.cast(), rules.link_count)? };
    let link_modes = [(GRIDPLAY_LINKS_BESIDE_GRID, false), (GRIDPLAY_LINKS_ONLY, true)];
    let links_only = choice(format_args!("rules->links_only"), rules.links_only, &link_modes)?;
    if links_only {
        refuse_grid_steps(&rules)?;
    }
    let ties = [(GRIDPLAY_TIES_IN_ORDER, false), (GRIDPLAY_TIES_ANY, true)];
    let cut_offs = [(GRIDPLAY_CUT_OFF_FORBIDDEN, false), (GRIDPLAY_CUT_OFF_ALLOWED, true)];
    let joins = [(GRIDPLAY_LIFTS_APART, false), (GRIDPLAY_LIFTS_JOINED, true)];
    let chases = [(GRIDPLAY_CHASE_NONE, false), (GRIDPLAY_CHASE_PLAYER, true)];
    let modes = [
        (GRIDPLAY_DIAGONALS_NEVER, Diagonals::Never),
        (GRIDPLAY_DIAGONALS_BOTH_CLEAR, Diagonals::BothClear),
        (GRIDPLAY_DIAGONALS_EITHER_CLEAR, Diagonals::EitherClear),
        (GRIDPLAY_DIAGONALS_ALWAYS, Diagonals::Always),
    ];
    Ok(Rules {
        cut_off: choice(format_args!("rules->cut_off"), rules.cut_off, &cut_offs)?,
        step_order: StepOrder::new(rules.step_order)?,
        costs,
        gates,
        join_lifts: choice(format_args!("rules->join_lifts"), rules.join_lifts, &joins)?,
        diagonals: choice(format_args!("rules->diagonals"), rules.diagonals, &modes)?,
        straight_cost: rules.straight_cost,
        diagonal_cost: rules.diagonal_cost,
        closed_cost: rules.closed_cost,
        links,
        links_only,
        any_ties: choice(format_args!("rules->ties"), rules.ties, &ties)?,
        is_chase: choice(format_args!("rules->chase"), rules.chase, &chases)?,
    })
}

fn refuse_grid_steps(rules: &gridplay_maze_rules) -> Result<()> {
    let fields = [
        ("step_order", rules.step_order != [0; 4]),
        ("costs", !rules.costs.is_null()),
        ("join_lifts", rules.join_lifts != 0),
        ("diagonals", rules.diagonals != 0),
        ("straight_cost", rules.straight_cost != 0),
        ("diagonal_cost", rules.diagonal_cost != 0),
    ];
    fields.into_iter().find(|&(_, is_set)| is_set).map_or(Ok(()), |(name, _)| {
        Err(error!(Invalid, "rules->{name} is about the grid's steps, so links_only needs it zero"))
    })
}

/// # Safety
/// The pointers are as `gridplay_maze_solve` describes.
pub(super) unsafe fn read_grid<'a>(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    run: &Run<'a>,
) -> Result<Grid<'a>> {
    // SAFETY: as the caller promises.
    let (text, shape, rules) = unsafe { read_maze(grid, rows, cols, rules)? };
    Grid::new(text, shape, rules, run)
}

/// For a call that has no meaning in a chase.
///
/// # Safety
/// As for [`read_grid`].
pub(super) unsafe fn read_with_exits<'a>(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    run: &Run<'a>,
) -> Result<Grid<'a>> {
    // SAFETY: as the caller promises.
    let (text, shape, rules) = unsafe { read_maze(grid, rows, cols, rules)? };
    if rules.is_chase {
        return Err(error!(
            Invalid,
            "rules->chase is set, but this call needs an exit to head for"
        ));
    }
    Grid::new(text, shape, rules, run)
}

/// # Safety
/// As for [`read_grid`].
pub(super) unsafe fn read_maze<'a>(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
) -> Result<(&'a [u8], Shape, Rules<'a>)> {
    let shape = Shape::new(rows, cols)?;
    // SAFETY: as the caller promises.
    unsafe {
        Ok((input("grid", grid.cast(), shape.cells())?, shape, read_rules(rules, shape.cells())?))
    }
}

/// How long a keeper who switches lifts can delay a shortest-path runner, from every cell.
///
/// Before each move the keeper opens or closes every gate, except that the one under the runner
/// stays open. The runner then takes the first step of a cheapest route to an exit.
///
/// - `grid`: rows * cols characters, up to GRIDPLAY_MAX_CELLS: '.' floor, '#' wall, '?' lift and
///   'E' exit. Any other, or having no exit, is GRIDPLAY_INVALID_ARGUMENT.
/// - `moves`: receives rows * cols values: the most steps that the keeper can force (0 on an exit),
///   GRIDPLAY_FOREVER, GRIDPLAY_NO_ROUTE or GRIDPLAY_WALL.
///
/// Time is typically that of 2 to 20 searches of the maze, however many lifts there are, and at
/// worst quadratic in the cells. Memory is typically 15 to 45 bytes a cell with four equal steps, or
/// 30 to 180 under other rules, or 40 to 100 bytes a link in a graph. It uses one thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_solve(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    options: *const gridplay_options,
    moves: *mut i32,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_with_exits(grid, rows, cols, rules, run)?;
            maze::solve(&grid, output("moves", moves, rows * cols, run)?, run)
        })
    }
}

/// Every step that the keeper can force, in a maze that gridplay_maze_solve accepts.
///
/// - `steps`: receives rows * cols sets of direction bits, 0 on walls, on exits and where there is
///   no route. Then it receives `link_count` more values: 1 for each link that can be forced, and
///   otherwise 0. They are the same under both cut-off rules.
///
/// It cannot skip endless cells as gridplay_maze_solve does, so with dense lifts it takes hundreds
/// of searches or more. Where lone lifts seal off enough work, it uses `threads`, each with the
/// memory of a solve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_steps(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    options: *const gridplay_options,
    steps: *mut u8,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_with_exits(grid, rows, cols, rules, run)?;
            maze::steps(
                &grid,
                output("steps", steps, rows * cols + grid.level.link_count, run)?,
                run,
            )
        })
    }
}
