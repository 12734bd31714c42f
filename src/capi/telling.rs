//! The exploit to show a tester.

use super::{
    call::call,
    exploit::{GRIDPLAY_NO_LOOP, gridplay_maze_event, write_events},
    maze::{gridplay_maze_rules, read_grid},
    options::gridplay_options,
    pointers::{Extensible, check_room, declared_size, input, output, write_extensible},
    status::{gridplay_error, gridplay_status},
    verdict::cell_or_none,
};
use crate::maze;
use std::{ffi::c_char, mem::offset_of};

/// In `cues`: before the runner's step from this cell, close the gate, or open it. No cell has both.
pub const GRIDPLAY_CUE_CLOSE: u8 = 1;
pub const GRIDPLAY_CUE_OPEN: u8 = 2;

/// For `gate`: whichever suits.
pub const GRIDPLAY_ANY_GATE: usize = SIZE_MAX;
/// cbindgen copies the name, which C knows.
const SIZE_MAX: usize = usize::MAX;

// cbindgen copies literals only, so the solver's values are repeated above.
const _: () = assert!(GRIDPLAY_CUE_CLOSE == maze::CUE_CLOSE && GRIDPLAY_CUE_OPEN == maze::CUE_OPEN);

/// Each cell is row * cols + column.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_maze_exploit_info {
    pub struct_size: usize,
    /// The length of the whole script, even if that is more than `capacity`.
    pub event_count: usize,
    /// The first of the events that repeat for ever. It equals `event_count` if the runner ends
    /// sealed in. It is GRIDPLAY_NO_LOOP if there is no exploit.
    pub loop_start: usize,
    /// Where the runner starts. It is GRIDPLAY_NO_CELL if there is no exploit.
    pub start: u32,
    /// In a chase, where the player stands. Otherwise GRIDPLAY_NO_TARGET.
    pub target: u32,
    /// The first lift of the one gate that is worked. It is GRIDPLAY_NO_CELL if it takes several.
    pub gate: u32,
    /// 1 if it may count on how the runner breaks ties. It is 0 under GRIDPLAY_TIES_IN_ORDER.
    pub needs_luck: u32,
}

// SAFETY: every field is an integer.
unsafe impl Extensible for gridplay_maze_exploit_info {
    const NAME: &str = "info";
    const LEAST_SIZE: usize = offset_of!(Self, loop_start);
}

/// Chooses an exploit and tells it: with one gate if one is enough, and with no luck if it finds a
/// way. It tries the gates of gridplay_maze_audit, worst first.
///
/// - `starts`: as for gridplay_maze_fix. With none, and in a chase, the script starts at the trap,
///   with no walk up to it.
/// - `gate`: any lift of the one gate to work, with the others left open; or GRIDPLAY_ANY_GATE.
///   Another cell is GRIDPLAY_INVALID_ARGUMENT. A gate that is not at fault gives no exploit.
/// - `events`: receives the first `capacity` events, or all if there are fewer. All gates start
///   open. Where the runner has a choice of steps, the events follow one.
/// - `cues`: NULL, or receives rows * cols values, each a GRIDPLAY_CUE_ value or 0. A keeper who
///   follows them holds the runner whichever cheapest steps he takes. They are set only on cells
///   that the play can reach. If the exploit takes several gates or needs luck, all are 0.
/// - `info`: set its `struct_size` first.
///
/// It costs an audit and a few searches. An exploit that has no cues also costs a play, and one
/// with several gates a check as well.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_exploit(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    starts: *const usize,
    start_count: usize,
    gate: usize,
    options: *const gridplay_options,
    events: *mut gridplay_maze_event,
    capacity: usize,
    cues: *mut u8,
    info: *mut gridplay_maze_exploit_info,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_grid(grid, rows, cols, rules, run)?;
            let starts = input("starts", starts, start_count)?;
            check_room("events", events, capacity)?;
            let cues = (!cues.is_null()).then(|| output("cues", cues, rows * cols, run));
            let struct_size = declared_size(info)?;
            let gate = (gate != GRIDPLAY_ANY_GATE).then_some(gate);
            let found = maze::exploit(&grid, starts, gate, cues.transpose()?, run)?;
            let found = found.as_ref();
            let script = found.map_or(&[][..], |found| &found.script.events);
            let loop_start = found.and_then(|found| found.script.loop_start);
            let written = gridplay_maze_exploit_info {
                struct_size,
                event_count: script.len(),
                loop_start: loop_start.unwrap_or(GRIDPLAY_NO_LOOP),
                start: cell_or_none(found.map(|found| found.start)),
                target: cell_or_none(found.and_then(|found| found.target)),
                gate: cell_or_none(found.and_then(|found| found.gate)),
                needs_luck: found.is_some_and(|found| found.needs_luck).into(),
            };
            write_extensible(info, struct_size, written);
            write_events(script, events, capacity, run)
        })
    }
}
