//! The gates to hold open so that the keeper cannot delay the runner for ever.
//!
//! Taking a gate from the keeper never helps him. Every fix holds the audit's gates. After those,
//! take a gate of each endless play until there is none, and then give back each gate that can be:
//! none of the rest is then spare. The `sweep` only saves time, by a good first guess and by
//! showing most gates to be needed.

mod routes;
mod sweep;
mod walks;

use super::{
    answers::{audit, solved, with_graph},
    containers::cell_set::CellSet,
    level::{cells::LIFT, grid::Grid, members::Members},
    solve::longest::FOREVER,
};
use crate::{buffer::Buffer, error::Result, run::Run};
use routes::gates_on_routes;
use sweep::sweep;

/// With no `starts`, every cell is one.
pub fn fix(grid: Grid, starts: &[usize], fixed: &mut [u8], run: &Run) -> Result<()> {
    let findings = run.share(0.2, || audit(&grid, starts, run))?;
    let mut fixer = Fixer {
        members: Members::new(&grid.level, run)?,
        taken: CellSet::new(grid.level.len(), run)?,
        reasons: Buffer::new(run),
        may_take: Buffer::new(run),
        grid,
        starts,
        run,
    };
    run.for_each(&findings, |finding| fixer.set_held(finding.gate, true))?;
    if run.share(0.4, || fixer.exploitable())?.is_some() {
        run.share(0.5, || fixer.guess())?;
        run.share(0.8, || fixer.take_until_safe())?;
        if !fixer.reasons.is_empty() {
            fixer.give_back()?;
        }
    }
    fixer.grid.level.write(fixed, run, |_| LIFT)
}

/// One of the gates closed in the endless play for which a gate was taken.
#[derive(Clone, Copy)]
struct Reason {
    taken: u32,
    closed: u32,
}

struct Fixer<'a> {
    grid: Grid<'a>,
    members: Members<'a>,
    starts: &'a [usize],
    /// By gate, from the guess on.
    may_take: Buffer<'a, bool>,
    /// The gates held besides the audit's.
    taken: CellSet<'a>,
    reasons: Buffer<'a, Reason>,
    run: &'a Run<'a>,
}

impl<'a> Fixer<'a> {
    fn set_held(&mut self, gate: usize, is_held: bool) -> Result<()> {
        self.members.of(gate).try_for_each(|lift| {
            self.grid.level.set_held(lift, is_held);
            self.run.tick(1)
        })
    }

    /// Does so for the gates taken, after the first few.
    fn set_taken_held(&mut self, skipped: usize, is_held: bool) -> Result<()> {
        (skipped..self.taken.members().len())
            .try_for_each(|index| self.set_held(self.taken.members()[index] as usize, is_held))
    }

    /// The maze's answers, if some start is endless.
    fn exploitable(&self) -> Result<Option<Buffer<'a, i32>>> {
        let moves = solved(&self.grid, self.run)?;
        let is_exploitable = match self.starts {
            [] => moves.contains(&FOREVER),
            starts => starts.iter().any(|&start| moves[start] == FOREVER),
        };
        Ok(is_exploitable.then_some(moves))
    }

    /// Takes gates that are each needed unless more are taken.
    fn guess(&mut self) -> Result<()> {
        let Self { ref grid, starts, ref mut may_take, ref mut taken, run, .. } = *self;
        with_graph!(grid, run, |graph| {
            *may_take = gates_on_routes(graph, starts, run)?;
            sweep(graph, starts, run, &mut |gate, is_exploit| match is_exploit && may_take[gate] {
                true => taken.insert(gate).map(|()| true),
                false => Ok(false),
            })
        })?;
        self.set_taken_held(0, true)
    }

    fn take_until_safe(&mut self) -> Result<()> {
        let run = self.run;
        for round in 1.. {
            // How many rounds there will be is unknown, so each gets a shrinking part of the
            // progress.
            let until = f64::from(round) / f64::from(round + 4);
            let Some(moves) = run.share(until, || self.exploitable())? else { break };
            let before = self.taken.members().len();
            self.take_from_plays(&moves)?;
            self.set_taken_held(before, true)?;
        }
        Ok(())
    }

    fn take_from_plays(&mut self, moves: &[i32]) -> Result<()> {
        let Self { ref grid, starts, ref may_take, ref mut taken, ref mut reasons, run, .. } =
            *self;
        let take = &mut |gates: &[u32]| {
            if gates.iter().any(|&gate| taken.contains(gate as usize)) {
                return Ok(());
            }
            let &last = gates
                .iter()
                .rfind(|&&gate| may_take[gate as usize])
                .expect("he left his open route");
            taken.insert(last as usize)?;
            gates.iter().try_for_each(|&closed| reasons.push(Reason { taken: last, closed }))
        };
        with_graph!(grid, run, |graph| walks::endless_plays(graph, moves, starts, run, take))
    }

    fn give_back(&mut self) -> Result<()> {
        let (run, doubtful) = (self.run, self.run.share(0.85, || self.not_plainly_needed())?);
        for (index, &gate) in doubtful.iter().enumerate() {
            self.set_held(gate as usize, false)?;
            let until = 0.85 + 0.15 * (index + 1) as f64 / doubtful.len() as f64;
            if run.share(until, || self.exploitable())?.is_some() {
                self.set_held(gate as usize, true)?;
            }
        }
        Ok(())
    }

    /// The gates taken, but for those seen in an endless play that closes no other of them.
    fn not_plainly_needed(&mut self) -> Result<Buffer<'a, u32>> {
        self.set_taken_held(0, false)?;
        let Self { ref grid, starts, ref taken, run, .. } = *self;
        let mut is_needed = Buffer::<bool>::zeroed(run, grid.level.len())?;
        for play in self.reasons.chunk_by(|one, next| one.taken == next.taken) {
            let is_free = |reason: &Reason| {
                reason.closed == reason.taken || !taken.contains(reason.closed as usize)
            };
            is_needed[play[0].taken as usize] = play.iter().all(is_free);
        }
        let mut doubtful = Buffer::new(run);
        let note = &mut |gate, is_exploit: bool| {
            if taken.contains(gate) && !is_exploit && !is_needed[gate] {
                doubtful.push(gate as u32)?;
            }
            Ok(taken.contains(gate))
        };
        with_graph!(grid, run, |graph| sweep(graph, starts, run, note))?;
        self.set_taken_held(0, true).map(|()| doubtful)
    }
}
