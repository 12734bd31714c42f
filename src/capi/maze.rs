//! The maze functions.

use super::{
    call::call,
    options::gridplay_options,
    pointers::{Extensible, choice, input, output, output_one, read_extensible},
    status::{gridplay_error, gridplay_status},
};
use crate::{
    error::Result,
    maze::{self, Grid, Rules},
    run::Run,
    shape::Shape,
};
use std::{ffi::c_char, ptr};

/// Directions, as bits. Up is towards row 0.
pub const GRIDPLAY_UP: u8 = 1;
pub const GRIDPLAY_DOWN: u8 = 2;
pub const GRIDPLAY_LEFT: u8 = 4;
pub const GRIDPLAY_RIGHT: u8 = 8;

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

// cbindgen copies literals only, so the solver's values are repeated above.
const _: () = {
    assert!(matches!(
        maze::DIRECTIONS,
        [GRIDPLAY_UP, GRIDPLAY_DOWN, GRIDPLAY_LEFT, GRIDPLAY_RIGHT]
    ));
    assert!(GRIDPLAY_FOREVER == maze::FOREVER && GRIDPLAY_NO_ROUTE == maze::NO_ROUTE);
    assert!(GRIDPLAY_WALL == maze::WALL);
};

/// The maze's rules. NULL, or all zero but the size, gives those of Codeforces Gym 102821K.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_maze_rules {
    pub struct_size: usize,
    /// The four directions in the order that the runner prefers them when routes tie.
    /// All zero means up, down, left, right.
    pub step_order: [u8; 4],
    /// A GRIDPLAY_CUT_OFF_ value.
    pub cut_off: u32,
}

// SAFETY: every field is an integer.
unsafe impl Extensible for gridplay_maze_rules {
    const NAME: &str = "rules";
}

/// # Safety
/// The pointers are as `gridplay_maze_solve` describes.
unsafe fn read_grid<'a>(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    run: &Run<'a>,
) -> Result<Grid<'a>> {
    let shape = Shape::new(rows, cols)?;
    // SAFETY: as the caller promises.
    let (text, rules) =
        unsafe { (input("grid", grid.cast(), shape.cells())?, read_extensible(rules)?) };
    let choices = [(GRIDPLAY_CUT_OFF_FORBIDDEN, false), (GRIDPLAY_CUT_OFF_ALLOWED, true)];
    let cut_off = choice(format_args!("rules->cut_off"), rules.cut_off, &choices)?;
    Grid::new(text, shape, Rules::new(rules.step_order, cut_off)?, run)
}

/// How long a keeper who switches lifts can delay a shortest-path runner, from every cell.
///
/// Before each move the keeper opens or closes every lift, except that the one under the runner
/// stays open. The runner then steps to a neighbour on a shortest path to an exit.
///
/// - `grid`: rows * cols characters, up to GRIDPLAY_MAX_CELLS: '.' floor, '#' wall, '?' lift and
///   'E' exit. Any other, or having no exit, is GRIDPLAY_INVALID_ARGUMENT.
/// - `moves`: receives rows * cols values: the most moves that the keeper can force (0 on an exit),
///   GRIDPLAY_FOREVER, GRIDPLAY_NO_ROUTE or GRIDPLAY_WALL.
///
/// Time is typically that of 3 to 20 breadth-first searches, however many lifts there are, and at
/// worst quadratic in the cells. Memory is typically 20 to 40 bytes a cell. It uses one thread.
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
            let grid = read_grid(grid, rows, cols, rules, run)?;
            maze::solve(&grid, output("moves", moves, rows * cols, run)?, run)
        })
    }
}

/// Every step that the keeper can force, in a maze that gridplay_maze_solve accepts.
///
/// - `steps`: receives rows * cols sets of direction bits, 0 on walls, on exits and where there is
///   no route. They are the same under both cut-off rules.
///
/// It cannot skip endless cells as gridplay_maze_solve does, so with dense lifts it takes hundreds
/// of breadth-first searches or more. Uses `threads`, each with the memory of a solve.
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
            let grid = read_grid(grid, rows, cols, rules, run)?;
            maze::steps(&grid, output("steps", steps, rows * cols, run)?, run)
        })
    }
}

/// The keeper's best move with the runner on `cell`. Following it again and again reaches an exit
/// in exactly moves[cell] steps, or never does.
///
/// - `moves`: from gridplay_maze_solve, for the same grid and rules. Any other array is
///   GRIDPLAY_INVALID_ARGUMENT.
/// - `cell`: row * cols + column. A wall or a cell off the grid is GRIDPLAY_INVALID_ARGUMENT.
/// - `next_cell`: receives the cell that the runner steps to. It is `cell` itself on an exit,
///   where there is no route, and where the keeper may seal him in and does.
/// - `setting`: receives rows * cols characters: the grid with each '?' now '.' or '#'.
///
/// Each call checks all of `moves`, so it costs one solve and a few searches more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_best_move(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    moves: *const i32,
    cell: usize,
    next_cell: *mut usize,
    setting: *mut c_char,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(ptr::null(), error, |run| {
            let grid = read_grid(grid, rows, cols, rules, run)?;
            let moves = input("moves", moves, rows * cols)?;
            let next_cell = output_one("next_cell", next_cell)?;
            let setting = output("setting", setting.cast(), rows * cols, run)?;
            *next_cell = maze::best_move(&grid, moves, cell, setting, run)?;
            Ok(())
        })
    }
}
