//! Which of a maze's gates are at fault.

use super::{
    call::call,
    maze::{gridplay_maze_rules, read_grid, read_maze},
    options::gridplay_options,
    pointers::{check_room, input, output, output_one},
    status::{gridplay_error, gridplay_status},
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{self, Finding, Grid, Rules},
    run::Run,
};
use std::ffi::c_char;

/// In a finding's `target`: the runner heads for the exits.
pub const GRIDPLAY_NO_TARGET: u32 = UINT32_MAX;
/// cbindgen copies the name, which C knows.
const UINT32_MAX: u32 = u32::MAX;

/// A gate that is an exploit by itself. Each cell is row * cols + column.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_maze_finding {
    /// The cell of its first lift.
    pub gate: u32,
    /// A start that is GRIDPLAY_FOREVER when every other gate is held open.
    pub start: u32,
    /// In a chase, where the player stands. Otherwise GRIDPLAY_NO_TARGET.
    pub target: u32,
    /// 1 if cut-offs are allowed and closing the gate takes every route from some cell off it.
    pub seals: u32,
    /// The most that closing it adds to the cost from a cell off it that keeps a route.
    pub detour: u64,
}

/// Each gate that is an exploit by itself: with every other gate held open, some start is
/// GRIDPLAY_FOREVER. Every fix holds all of these. A maze with none may still have an exploit that
/// needs several gates, which gridplay_maze_check finds.
///
/// - `starts`: as for gridplay_maze_fix. None means every cell.
/// - `findings`: receives the first `capacity` findings, or all if there are fewer. The longest
///   detour comes first, and of equal ones the lowest `gate`.
/// - `count`: receives the number of all findings, even if that is more than `capacity`.
///
/// For each gate it searches as far as the way round it, and at worst the whole maze.
///
/// In a chase it tries the player on the floor beside each gate. Only if that finds nothing does it try
/// the other floor, on `threads`, until some cell gives findings. So a gate that is at fault only from
/// far off may be left out, but `count` is 0 only if no gate is at fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_audit(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    starts: *const usize,
    start_count: usize,
    options: *const gridplay_options,
    findings: *mut gridplay_maze_finding,
    capacity: usize,
    count: *mut usize,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_grid(grid, rows, cols, rules, run)?;
            let starts = input("starts", starts, start_count)?;
            write_audit(&grid, || maze::audit(&grid, starts, run), findings, capacity, count, run)
        })
    }
}

/// gridplay_maze_audit for enemies that hunt a player, who stands by a gate and works it. The maze
/// needs no exit, and 'E' is floor.
///
/// For each gate, with the others held open, it tries as the only exit each cell off the gate that a
/// step from it enters. The gate is a finding if some cell is then GRIDPLAY_FOREVER. Of such targets,
/// the finding has one with the longest detour. Exploits from other places, or with several gates,
/// are not looked for: for a verdict, set the rules' `chase` and call gridplay_maze_check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_chase(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    options: *const gridplay_options,
    findings: *mut gridplay_maze_finding,
    capacity: usize,
    count: *mut usize,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_without_exits(grid, rows, cols, rules, run)?;
            write_audit(
                &grid,
                || maze::audit_beside_gates(&grid, run),
                findings,
                capacity,
                count,
                run,
            )
        })
    }
}

/// Which lifts move as one. The maze needs no exit.
///
/// - `gates`: receives rows * cols numbers: 0 off the lifts, and on each lift the number of its gate.
///   Gates are numbered from 1, in the order of their first lifts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_maze_gates(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    options: *const gridplay_options,
    gates: *mut u32,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let grid = read_without_exits(grid, rows, cols, rules, run)?;
            grid.level.number_gates(output("gates", gates, rows * cols, run)?, run)
        })
    }
}

/// # Safety
/// As for [`read_grid`].
unsafe fn read_without_exits<'a>(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    run: &Run<'a>,
) -> Result<Grid<'a>> {
    // SAFETY: as the caller promises.
    let (text, shape, rules) = unsafe { read_maze(grid, rows, cols, rules)? };
    Grid::new(text, shape, Rules { is_chase: true, ..rules }, run)
}

/// # Safety
/// The pointers are as `gridplay_maze_audit` describes.
unsafe fn write_audit<'a>(
    grid: &Grid,
    audit: impl FnOnce() -> Result<Buffer<'a, Finding>>,
    findings: *mut gridplay_maze_finding,
    capacity: usize,
    count: *mut usize,
    run: &Run,
) -> Result<()> {
    check_room("findings", findings, capacity)?;
    // SAFETY: as the caller promises.
    let count = unsafe { output_one("count", count)? };
    let found = audit()?;
    *count = found.len();
    // SAFETY: as the caller promises.
    let findings = unsafe { output("findings", findings, capacity.min(*count), run)? };
    let unpad = |cell| grid.level.padding.unpad(cell) as u32;
    for (out, &Finding { gate, start, target, seals, detour }) in findings.iter_mut().zip(&*found) {
        let (gate, start) = (unpad(gate), unpad(start));
        let target = target.map_or(GRIDPLAY_NO_TARGET, unpad);
        *out = gridplay_maze_finding { gate, start, target, seals: seals.into(), detour };
    }
    Ok(())
}
