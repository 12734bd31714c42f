//! The gates to hold open so that the keeper cannot delay the runner for ever.
//!
//! Taking a gate from the keeper never helps him. So take one that an endless play closes, until
//! there is no such play, and then give back each that can be: none of the rest is then spare.

use super::{
    answers::{play_solved, solved},
    exploit::play::Action,
    level::{cells::LIFT, grid::Grid, members::Members},
    solve::longest::FOREVER,
};
use crate::{buffer::Buffer, error::Result, run::Run};

/// With no `starts`, every cell is one.
pub fn fix(grid: Grid, starts: &[usize], fixed: &mut [u8], run: &Run) -> Result<()> {
    grid.level.check_starts(starts, run)?;
    let members = Members::new(&grid.level, run)?;
    let mut fixer = Fixer { grid, members, starts, run };
    let mut taken = Buffer::new(run);
    // How many rounds there will be is unknown, so each gets a shrinking part of the progress.
    let after_round = |round: usize| 0.6 * (round + 1) as f64 / (round + 5) as f64;
    while let Some(gate) = run.share(after_round(taken.len()), || fixer.exploited_gate())? {
        fixer.set_held(gate, true);
        taken.push(gate)?;
    }
    // The last one taken was needed even with all the others gone.
    taken.pop();
    for (index, &gate) in taken.iter().enumerate() {
        fixer.set_held(gate, false);
        let until = 0.6 + 0.4 * (index + 1) as f64 / taken.len() as f64;
        if fixer.endless_start(&run.share(until, || solved(&fixer.grid, run))?).is_some() {
            fixer.set_held(gate, true);
        }
    }
    fixer.grid.level.write(fixed, run, |_| LIFT)
}

struct Fixer<'a> {
    grid: Grid<'a>,
    members: Members<'a>,
    starts: &'a [usize],
    run: &'a Run<'a>,
}

impl Fixer<'_> {
    fn set_held(&mut self, gate: usize, is_held: bool) {
        self.members.of(gate).for_each(|lift| self.grid.level.set_held(lift, is_held));
    }

    fn endless_start(&self, moves: &[i32]) -> Option<usize> {
        let is_endless = |&cell: &usize| moves[cell] == FOREVER;
        match self.starts {
            [] => (0..moves.len()).find(is_endless),
            starts => starts.iter().copied().find(is_endless),
        }
    }

    /// A gate that some endless play closes.
    fn exploited_gate(&self) -> Result<Option<usize>> {
        let (level, run) = (&self.grid.level, self.run);
        let moves = run.share(0.7, || solved(&self.grid, run))?;
        let Some(start) = self.endless_start(&moves) else { return Ok(None) };
        let script = play_solved(&self.grid, &moves, level.padding.pad(start), run)?;
        // A loop closes some gate, and a runner is sealed in by closing one.
        let close = script.events.iter().rfind(|event| event.action == Action::Close);
        let lift = close.expect("with every gate open the runner gets out").cell as usize;
        Ok(Some(level.gates.of(level.padding.pad(lift))))
    }
}
