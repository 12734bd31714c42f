//! Finds the steps that can be forced, and the longest paths over them.

mod ledger;
mod longest;
mod prover;
mod sampling;
mod sealed;
mod survey;

use super::{
    containers::bits::ones,
    level::grid::Grid,
    movement::{Movement, with_movement},
};
use crate::{error::Result, run::Run};
use survey::{Question, survey};

pub const FOREVER: i32 = -1;
pub const NO_ROUTE: i32 = -2;
pub const WALL: i32 = -3;

/// The most moves that the keeper can force from each cell.
pub fn solve(grid: &Grid, moves: &mut [i32], run: &Run) -> Result<()> {
    with_movement!(grid, run, |movement| solve_with(movement, moves, run))
}

pub fn solve_with(movement: &impl Movement, moves: &mut [i32], run: &Run) -> Result<()> {
    let (ledger, mut field) = survey(movement, Question::Moves, run)?;
    let (order, room) = field.settled_and_keys();
    longest::longest_paths(movement.grid(), &ledger, order, room, moves, run)
}

/// The direction bits of every step that the keeper can force from each cell.
pub fn steps(grid: &Grid, steps: &mut [u8], run: &Run) -> Result<()> {
    with_movement!(grid, run, |movement| steps_with(movement, steps, run))
}

fn steps_with(movement: &impl Movement, steps: &mut [u8], run: &Run) -> Result<()> {
    let (ledger, _) = survey(movement, Question::Steps, run)?;
    let by_rank = movement.grid().rules.directions();
    let directions: [u8; 256] =
        std::array::from_fn(|ranks| ones(ranks as u8).map(|rank| by_rank[rank]).sum());
    movement.grid().for_each_span(run, |cells, padded| {
        for (out, cell) in steps[cells].iter_mut().zip(padded) {
            *out = directions[ledger.steps(cell) as usize];
        }
    })
}
