//! Ladders: a grid of optional ladders.

use super::{
    call::call,
    options::gridplay_options,
    pointers::{input, output, output_one},
    status::{gridplay_error, gridplay_status},
};
use crate::{error::error, ladders, shape::Shape};
use std::ptr;

/// The most boards in a batch.
pub const GRIDPLAY_MAX_BATCH: usize = 1000000000;

/// The fewest expected turns to finish a board of optional ladders.
///
/// The path starts bottom left, runs right, and turns back on each row above; its last square is
/// the goal. A turn rolls a fair six-sided die, and a roll past the goal moves nobody. A player who
/// lands on a height h > 0 may climb exactly h rows, but may not go on up a ladder at the top.
///
/// - `heights`: rows * cols values, from 1 x 1 to GRIDPLAY_MAX_CELLS. A negative height, a ladder
///   off the top and a ladder on the start are each GRIDPLAY_INVALID_ARGUMENT.
/// - `turns`: receives one value.
///
/// Time is linear in the cells. Memory is 8 bytes a cell, and no allocation up to 128 cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_ladders_solve(
    heights: *const i32,
    rows: usize,
    cols: usize,
    turns: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(ptr::null(), error, |run| {
            let shape = Shape::new(rows, cols)?;
            let heights = input("heights", heights, shape.cells())?;
            let turns = output_one("turns", turns)?;
            *turns = ladders::solve(heights, shape, run)?;
            Ok(())
        })
    }
}

/// gridplay_ladders_solve for many boards of one size: the same answers, several times faster.
///
/// - `heights`: count * rows * cols values, one board after another. An error names the first bad
///   board in its message, and its index counts from the start of this array.
/// - `count`: from 0 to GRIDPLAY_MAX_BATCH.
/// - `turns`: receives `count` values.
///
/// Uses `threads`. Each takes up to 300 KiB or 53 bytes for each cell of one board, whichever is
/// more, but only 8 bytes a cell if the boards are very large or `memory_limit` is tight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_ladders_solve_batch(
    heights: *const i32,
    rows: usize,
    cols: usize,
    count: usize,
    options: *const gridplay_options,
    turns: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(options, error, |run| {
            let shape = Shape::new(rows, cols)?;
            if count > GRIDPLAY_MAX_BATCH {
                return Err(error!(Limit, "count is {count}; the limit is {GRIDPLAY_MAX_BATCH}"));
            }
            let heights = input("heights", heights, count.saturating_mul(shape.cells()))?;
            ladders::solve_batch(heights, shape, output("turns", turns, count, run)?, run)
        })
    }
}

/// The best play from every cell of a board that gridplay_ladders_solve accepts.
///
/// - `turns`: receives rows * cols values: the expected turns for a player about to roll there.
/// - `climb`: receives rows * cols values: 1 where climbing is strictly better than not, else 0.
///
/// Time is linear in the cells. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_ladders_strategy(
    heights: *const i32,
    rows: usize,
    cols: usize,
    turns: *mut f64,
    climb: *mut u8,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(ptr::null(), error, |run| {
            let shape = Shape::new(rows, cols)?;
            let heights = input("heights", heights, shape.cells())?;
            let turns = output("turns", turns, shape.cells(), run)?;
            let climb = output("climb", climb, shape.cells(), run)?;
            ladders::strategy(heights, shape, turns, climb, run)
        })
    }
}
