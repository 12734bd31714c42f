//! How long a keeper who switches lifts can delay a shortest-path runner.
//!
//! The game is a longest path over the steps that some setting of the lifts forces. One `race`
//! decides any step, but costs a search of the maze, so `survey` avoids nearly all of them.

mod detours;
mod field;
mod grid;
mod ledger;
mod longest;
mod play;
mod race;
mod regions;
mod share;
mod survey;

pub use grid::{DIRECTIONS, Grid, Rules};
pub use play::best_move;

use crate::{error::Result, run::Run};
use share::Share;
use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use survey::Question;

pub const FOREVER: i32 = -1;
pub const NO_ROUTE: i32 = -2;
pub const WALL: i32 = -3;

// What each thread must have to itself before `steps` starts it: work enough to repay it, and so
// much of the memory limit that it cannot make a call fail that one thread could do.
const THREAD_CELLS: usize = 1 << 12;
const THREAD_LIFTS: usize = 16;
const THREAD_BYTES_PER_CELL: usize = 128;

/// The most moves that the keeper can force from each cell.
pub fn solve(grid: &Grid, moves: &mut [i32], run: &Run) -> Result<()> {
    let (ledger, order) = survey::survey(grid, Question::Moves, run)?;
    longest::longest_paths(grid, &ledger, &order, moves, run)
}

/// Adds the direction bits of every step that the keeper can force to `steps`, which arrives zero.
pub fn steps(grid: &Grid, steps: &mut [u8], run: &Run) -> Result<()> {
    let directions: [u8; 16] = std::array::from_fn(|ranks| {
        grid::ranks_in(ranks as u8).map(|rank| grid.rules.step_order[rank]).sum()
    });
    let affordable =
        run.resources.memory_left() / grid.cells.len().saturating_mul(THREAD_BYTES_PER_CELL);
    let useful = (grid.cells.len() / THREAD_CELLS).min(grid.lift_count / THREAD_LIFTS);
    let count = run.resources.threads.min(affordable).min(useful).max(1);
    let (next_share, steps) = (AtomicUsize::new(0), Mutex::new(steps));
    run.parallel(count, &|run| {
        while let index = next_share.fetch_add(1, Relaxed)
            && index < count
        {
            let (ledger, _) = survey::survey(grid, Question::Steps(Share { index, count }), run)?;
            let steps = &mut **steps.lock().expect("never poisoned");
            grid.for_each_span(run, |cells, padded| {
                for (out, cell) in steps[cells].iter_mut().zip(padded) {
                    *out |= directions[ledger.steps(cell) as usize];
                }
            })?;
        }
        Ok(())
    })
}
