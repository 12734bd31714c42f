//! The keeper's best move from one cell, and a setting of the lifts that forces it.

use super::{
    FOREVER, NO_ROUTE, WALL,
    field::{Field, Key},
    grid::{self, EXIT, FLOOR, Grid, LIFT},
    race::{Arrival, Outcome, Race, Verdict},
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
    check(grid, moves, cell, run)?;
    let start = grid.pad(cell);
    let moving = !matches!(moves[cell], 0 | NO_ROUTE);
    let sealed = moving && grid.rules.cut_off && can_be_sealed(grid, start, run)?;
    let lift = if sealed { grid::WALL } else { FLOOR };
    grid.for_each_span(run, |cells, padded| {
        for (out, &kind) in setting[cells].iter_mut().zip(&grid.cells[padded]) {
            *out = if kind == LIFT { lift } else { kind };
        }
    })?;
    if grid.cells[start] == LIFT {
        setting[cell] = FLOOR;
    }
    if !moving || sealed {
        return Ok(cell);
    }

    let remaining = if moves[cell] == FOREVER { FOREVER } else { moves[cell] - 1 };
    let is_best = |&rank: &usize| {
        let next = grid.after(start, rank);
        grid.cells[next] != grid::WALL && moves[grid.unpad(next)] == remaining
    };
    let open = Field::all_open(grid, run)?;
    let unforced = open.keys[start].rank();
    if is_best(&unforced) {
        return Ok(grid.unpad(grid.after(start, unforced)));
    }
    let mut race = Race::new(grid, run)?;
    for rank in (0..4).filter(is_best) {
        if force(grid, &mut race, &open, start, rank, setting, run)? {
            return Ok(grid.unpad(grid.after(start, rank)));
        }
    }
    unreachable!("a longest path begins with a step that can be forced")
}

/// Nothing short of solving again tells this maze's answers from those of a maze much like it.
fn check(grid: &Grid, moves: &[i32], cell: usize, run: &Run) -> Result<()> {
    if cell >= moves.len() {
        return Err(error!(Invalid, "cell {cell} is outside a maze of {} cells", moves.len()));
    }
    let mut solved = Buffer::filled(run, moves.len(), 0)?;
    run.share(0.8, || super::solve(grid, &mut solved, run))?;
    if let Some(bad) = moves.iter().zip(solved.iter()).position(|(given, right)| given != right) {
        let ((row, col), given, right) = (grid.shape.row_and_col(bad), moves[bad], solved[bad]);
        return Err(error!(
            Invalid,
            "moves does not belong to this maze and rules: \
             at row {row}, column {col} it holds {given}, not {right}"
        )
        .at(Array::Moves, bad));
    }
    if moves[cell] == WALL {
        let (row, col) = grid.shape.row_and_col(cell);
        return Err(error!(Invalid, "row {row}, column {col}: the runner is on a wall")
            .at(Array::Grid, cell));
    }
    Ok(())
}

fn can_be_sealed(grid: &Grid, cell: usize, run: &Run) -> Result<bool> {
    let mut closed = Field::new(grid, run)?;
    closed.spread::<false>(grid, &grid.exits, 0.0, run)?;
    Ok(closed.keys[cell] == Key::UNREACHED)
}

/// If the step can be forced, closes the lifts that could give a rival a route as short.
fn force(
    grid: &Grid,
    race: &mut Race,
    open: &Field,
    start: usize,
    rank: usize,
    setting: &mut [u8],
    run: &Run,
) -> Result<bool> {
    let at_exit = |arrival: Arrival| match (grid.cells[arrival.cell] == EXIT, arrival.ours) {
        (false, _) => Verdict::Enter,
        (true, true) => Verdict::Win,
        (true, false) => Verdict::Lose,
    };
    let mut length = 0;
    let outcome = race.run::<false>(start, rank, run, |arrival| {
        length = arrival.depth;
        at_exit(arrival)
    })?;
    if outcome != Outcome::Won {
        return Ok(false);
    }
    // Run it again, now that the length to match is known.
    race.run::<false>(start, rank, run, |arrival @ Arrival { cell, depth, ours, .. }| {
        if !ours && grid.cells[cell] == LIFT && depth + open.keys[cell].distance() <= length {
            setting[grid.unpad(cell)] = grid::WALL;
        }
        at_exit(arrival)
    })?;
    Ok(true)
}
