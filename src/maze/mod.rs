//! How long a keeper who switches lifts can delay a shortest-path runner.
//!
//! The game is a longest path over the steps that some setting of the gates forces. `forcing`
//! decides any one step, but costs a search of the maze, so `survey` avoids nearly all of that.

// The maze, and how the runner moves in it.
mod gates;
mod grid;
mod movement;
mod rules;

// Containers.
mod bits;
mod frontier;
mod heap;
mod key;
mod partition;

// Searches.
mod cuts;
mod detours;
mod field;
mod forcing;
mod race;
mod regions;
mod ways_out;

// Solving.
mod ledger;
mod longest;
mod prover;
mod sealed;
mod share;
mod survey;

// Playing and fixing.
mod best_move;
mod fix;
mod keeper;
mod play;

pub use best_move::best_move;
pub use fix::fix;
pub use forcing::MAX_SEARCHES;
pub use grid::Grid;
pub use play::{Action, play};
pub use rules::{DIAGONAL, Diagonals, Rules, STRAIGHT, StepOrder};

use crate::{error::Result, run::Run};
use field::Field;
use movement::{Movement, with_movement};
use share::Share;
use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use survey::{Question, survey};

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
    with_movement!(grid, run, |movement| solve_with(movement, moves, run))
}

fn solve_with(movement: &impl Movement, moves: &mut [i32], run: &Run) -> Result<()> {
    run.stage(0.15, movement.grid().shape.cells() as f64);
    let open = Field::all_open(movement, run)?;
    let ledger = survey(movement, &open, Question::Moves, run)?;
    let lengths = longest::longest_paths(movement, &ledger, open.reached(), run)?;
    longest::write_moves(movement.grid(), &lengths, moves, run)
}

/// Adds the direction bits of every step that the keeper can force to `steps`, which arrives zero.
pub fn steps(grid: &Grid, steps: &mut [u8], run: &Run) -> Result<()> {
    with_movement!(grid, run, |movement| steps_with(movement, steps, run))
}

fn steps_with(movement: &impl Movement, steps: &mut [u8], run: &Run) -> Result<()> {
    let grid = movement.grid();
    let by_rank = grid.rules.directions();
    let directions: [u8; 256] =
        std::array::from_fn(|ranks| bits::ones(ranks as u8).map(|rank| by_rank[rank]).sum());
    let affordable =
        run.resources.memory_left() / grid.cells.len().saturating_mul(THREAD_BYTES_PER_CELL);
    let useful = (grid.cells.len() / THREAD_CELLS).min(grid.lift_count / THREAD_LIFTS);
    let count = run.resources.threads.min(affordable).min(useful).max(1);
    let (next_share, steps) = (AtomicUsize::new(0), Mutex::new(steps));
    run.parallel(count, &|run| {
        while let index = next_share.fetch_add(1, Relaxed)
            && index < count
        {
            run.stage(0.15, grid.shape.cells() as f64);
            let open = Field::all_open(movement, run)?;
            let ledger = survey(movement, &open, Question::Steps(Share { index, count }), run)?;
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
