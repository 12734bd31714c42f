//! Whether a maze is safe.

use super::{
    call::call,
    maze::{gridplay_maze_rules, read_grid},
    options::gridplay_options,
    pointers::{Extensible, declared_size, input, output, write_extensible},
    status::{gridplay_error, gridplay_status},
};
use crate::maze::{self, Safety, Verdict};
use std::{ffi::c_char, mem::offset_of};

/// No start is endless, and none of the causes of GRIDPLAY_VERDICT_NO_ROUTE holds.
pub const GRIDPLAY_VERDICT_SAFE: u32 = 0;
/// The keeper can keep a runner from every exit, or in a chase from the player, for ever.
pub const GRIDPLAY_VERDICT_EXPLOITABLE: u32 = 1;
/// One of the given starts has no route, even with every gate open; or none was given, and no cell
/// has one; or the maze has gates, and none is in play. It comes before the other two.
pub const GRIDPLAY_VERDICT_NO_ROUTE: u32 = 2;

/// In place of a cell: there is none. It equals GRIDPLAY_NO_TARGET.
pub const GRIDPLAY_NO_CELL: u32 = UINT32_MAX;
/// cbindgen copies the name, which C knows.
const UINT32_MAX: u32 = u32::MAX;

/// Each cell is row * cols + column.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_maze_verdict {
    pub struct_size: usize,
    /// A GRIDPLAY_VERDICT_ value.
    pub kind: u32,
    /// 1 or 0. A maze can be so, and have a start with no route as well.
    pub is_exploitable: u32,
    /// If it is exploitable, an endless start. Otherwise GRIDPLAY_NO_CELL.
    pub start: u32,
    /// If a chase is exploitable, where the player stands. Otherwise GRIDPLAY_NO_TARGET.
    pub target: u32,
    /// The longest walk from a start that has a route. It is 0 if the maze is exploitable, or a chase.
    pub most_steps: u32,
    /// The gates that have a route. In a chase, those that a step enters from outside.
    pub gates_in_play: u32,
    /// All the gates.
    pub gate_count: u32,
    /// If the kind is GRIDPLAY_VERDICT_NO_ROUTE for lack of a start's route, the first such start.
    /// Otherwise GRIDPLAY_NO_CELL.
    pub stranded_start: u32,
}

// SAFETY: every field is an integer.
unsafe impl Extensible for gridplay_maze_verdict {
    const NAME: &str = "verdict";
    // Without its kind, a verdict that was never written would read as safe.
    const LEAST_SIZE: usize = offset_of!(Self, is_exploitable);
}

/// Whether a maze is safe.
///
/// - `starts`: as for gridplay_maze_fix. None means every cell but the walls and the exits.
/// - `moves`: NULL, and the call then does only what the verdict needs. Otherwise it is filled as by
///   gridplay_maze_solve. In a chase it must be NULL.
/// - `verdict`: set its `struct_size` first.
///
/// It costs one solve at most, except in a chase. A chase is safe if no cell of floor, taken as the
/// only exit, leaves any cell endless. That can take a solve for each cell. It then uses `threads`,
/// each with the memory of a solve, and the progress is the share of those cells that it has tried.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_check(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    starts: *const usize,
    start_count: usize,
    options: *const gridplay_options,
    moves: *mut i32,
    verdict: *mut gridplay_maze_verdict,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_grid(grid, rows, cols, rules, run)?;
            let starts = input("starts", starts, start_count)?;
            let moves = (!moves.is_null()).then(|| output("moves", moves, rows * cols, run));
            let struct_size = declared_size(verdict)?;
            let found = maze::check(&grid, starts, moves.transpose()?, run)?;
            write_extensible(verdict, struct_size, for_caller(found, struct_size));
            Ok(())
        })
    }
}

fn for_caller(found: Verdict, struct_size: usize) -> gridplay_maze_verdict {
    gridplay_maze_verdict {
        struct_size,
        kind: kind_of(found.safety()),
        is_exploitable: found.endless_start.is_some().into(),
        start: cell_or_none(found.endless_start),
        target: cell_or_none(found.target),
        most_steps: found.most_steps,
        gates_in_play: found.gates_in_play,
        gate_count: found.gate_count,
        stranded_start: cell_or_none(found.stranded_start),
    }
}

fn kind_of(safety: Safety) -> u32 {
    match safety {
        Safety::Safe => GRIDPLAY_VERDICT_SAFE,
        Safety::Exploitable => GRIDPLAY_VERDICT_EXPLOITABLE,
        Safety::NoRoute => GRIDPLAY_VERDICT_NO_ROUTE,
    }
}

pub(super) fn cell_or_none(cell: Option<usize>) -> u32 {
    cell.map_or(GRIDPLAY_NO_CELL, |cell| cell as u32)
}
