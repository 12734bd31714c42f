//! One best move, from answers that the caller holds.

use super::{
    grid::{FLOOR, Grid, WALL},
    keeper::Keeper,
    movement::{Movement, with_movement},
    solve_with,
};
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    run::Run,
};

/// Returns the runner's next cell, which is `cell` itself if he does not move.
pub fn best_move(
    grid: &Grid,
    moves: &[i32],
    cell: usize,
    setting: &mut [u8],
    run: &Run,
) -> Result<usize> {
    with_movement!(grid, run, |movement| {
        check_moves(movement, moves, run)?;
        let cell = grid.runner_at(format_args!("cell"), cell)?;
        choose(movement, moves, cell, setting, run).map(|next| grid.unpad(next))
    })
}

/// Nothing short of solving again tells this maze's answers from those of a maze much like it.
fn check_moves(movement: &impl Movement, moves: &[i32], run: &Run) -> Result<()> {
    let mut solved = Buffer::filled(run, moves.len(), 0)?;
    solve_with(movement, &mut solved, run)?;
    let Some(bad) = (0..moves.len()).find(|&cell| moves[cell] != solved[cell]) else {
        return Ok(());
    };
    let (place, given, right) = (movement.grid().place(bad), moves[bad], solved[bad]);
    let error = error!(
        Invalid,
        "moves does not belong to this maze and rules: at {place} it holds {given}, not {right}"
    );
    Err(error.at(Array::Moves, bad))
}

fn choose(
    movement: &impl Movement,
    moves: &[i32],
    cell: usize,
    setting: &mut [u8],
    run: &Run,
) -> Result<usize> {
    let (grid, mut keeper) = (movement.grid(), Keeper::new(movement, moves, run)?);
    let seals = keeper.can_seal(cell, run)?;
    let rank = if keeper.is_running(cell) && !seals { keeper.choose(cell, run)? } else { None };
    let is_closed =
        |gate| if seals { gate != grid.gates.of(cell) } else { keeper.closed.contains(gate) };
    grid.write(setting, run, |gate| if is_closed(gate) { WALL } else { FLOOR })?;
    Ok(rank.map_or(cell, |rank| grid.after(cell, rank)))
}
