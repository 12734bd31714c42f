//! The gates to hold open so that the keeper cannot delay the runner for ever.
//!
//! Taking a gate from the keeper never helps him. So take one that an endless play closes, until
//! there is no such play, and then give back each that can be: none of the rest is then spare.

use super::{
    FOREVER,
    grid::{FLOOR, Grid, LIFT},
    movement::with_movement,
    play::{Action, Script, play_solved},
    solve,
};
use crate::{
    buffer::Buffer,
    error::{Array, Result},
    run::Run,
};

/// With no `starts`, every cell is one.
pub fn fix(grid: &Grid, starts: &[usize], fixed: &mut [u8], run: &Run) -> Result<()> {
    run.for_range(0..starts.len(), |index| {
        let start = grid.runner_at(format_args!("starts[{index}]"), starts[index]);
        start.map(|_| ()).map_err(|error| error.at(Array::Starts, index))
    })?;
    let mut level = Level {
        original: grid,
        starts,
        is_taken: Buffer::filled(run, grid.cells.len(), false)?,
        text: fixed,
        moves: Buffer::filled(run, grid.shape.cells(), 0)?,
        run,
    };
    let mut taken = Buffer::new(run);
    // How many rounds there will be is unknown, so each gets a shrinking part of the progress.
    let after_round = |round: usize| 0.6 * (round + 1) as f64 / (round + 5) as f64;
    while let Some(gate) = run.share(after_round(taken.len()), || level.exploited_gate())? {
        level.is_taken[gate] = true;
        taken.push(gate)?;
    }
    // The last one taken was needed even with all the others gone.
    taken.pop();
    for (index, &gate) in taken.iter().enumerate() {
        level.is_taken[gate] = false;
        let until = 0.6 + 0.4 * (index + 1) as f64 / taken.len() as f64;
        level.is_taken[gate] = run.share(until, || level.solve())?.1.is_some();
    }
    level.write()
}

/// The maze with some gates turned to floor.
struct Level<'a> {
    original: &'a Grid<'a>,
    starts: &'a [usize],
    /// By gate.
    is_taken: Buffer<'a, bool>,
    text: &'a mut [u8],
    moves: Buffer<'a, i32>,
    run: &'a Run<'a>,
}

impl<'a> Level<'a> {
    fn write(&mut self) -> Result<()> {
        let spell = |gate: usize| if self.is_taken[gate] { FLOOR } else { LIFT };
        self.original.write(self.text, self.run, spell)
    }

    /// Returns the grid as it stands, and a start from which the keeper can delay for ever.
    fn solve(&mut self) -> Result<(Grid<'a>, Option<usize>)> {
        self.write()?;
        let grid = Grid::new(self.text, self.original.shape, self.original.rules, self.run)?;
        solve(&grid, &mut self.moves, self.run)?;
        let is_endless = |&cell: &usize| self.moves[cell] == FOREVER;
        let start = match self.starts {
            [] => (0..self.moves.len()).find(is_endless),
            starts => starts.iter().copied().find(is_endless),
        };
        Ok((grid, start))
    }

    /// A gate that some endless play closes.
    fn exploited_gate(&mut self) -> Result<Option<usize>> {
        let run = self.run;
        let (grid, Some(start)) = run.share(0.7, || self.solve())? else { return Ok(None) };
        let script = with_movement!(&grid, run, |movement| {
            play_solved(movement, &self.moves, grid.pad(start), run)?
        });
        Ok(Some(grid.gates.of(grid.pad(last_closed(&script)))))
    }
}

/// A loop closes some gate, and a runner is sealed in by closing one.
fn last_closed(script: &Script) -> usize {
    let close = script.events.iter().rfind(|event| event.action == Action::Close);
    close.expect("with every gate open the runner gets out").cell as usize
}
