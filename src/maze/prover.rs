//! Proves the steps that can be forced on the way to one goal: the exits, or a way out.
//!
//! The closed field gives some, and bounds the rest, which `detours` lists. Those that are not simply
//! the best are raced, cheapest route first.

use super::{
    detours::Detours,
    field::Field,
    forcing::Forcing,
    key::Key,
    ledger::Ledger,
    movement::{Movement, Start},
    share::Share,
};
use crate::{error::Result, run::Run};

/// The part of the progress towards a goal that goes to its closed search, and not to its detours.
pub const CLOSED_PACE: f64 = 0.3;

/// Cells are shared out in bands of this many, since neighbours' refutations help each other.
const BAND: usize = 1 << 13;

pub struct Prover<'a, M: Movement> {
    pub movement: &'a M,
    pub ledger: Ledger<'a, M>,
    pub closed: Field<'a, M>,
    pub detours: Detours<'a, M>,
    pub forcing: Forcing<'a, M>,
    pub run: &'a Run<'a>,
}

impl<'a, M: Movement> Prover<'a, M> {
    pub fn new(movement: &'a M, ledger: Ledger<'a, M>, run: &'a Run) -> Result<Self> {
        let (closed, detours) = (Field::new(movement, run)?, Detours::new(movement, run)?);
        Ok(Self { movement, ledger, closed, detours, forcing: Forcing::new(movement, run)?, run })
    }

    /// Records the closed step wherever it `is_forced`, and seeds the detours.
    pub fn take_closed_steps(&mut self, is_forced: impl Fn(usize) -> bool) -> Result<()> {
        self.run.for_each(self.closed.reached(), |cell| {
            let (cell, key) = (cell as usize, self.closed.keys[cell as usize]);
            if is_forced(cell) {
                self.ledger.prove(cell, key.rank(), self.run)?;
            }
            // A closed step that is in doubt gets raced like any other start.
            if self.movement.is_gated(cell) || !self.ledger.is_proven(cell, key.rank()) {
                self.detours.seed(cell, key)?;
            }
            Ok(())
        })
    }

    /// Decides every detour from the cells that are `wanted`, given their closed keys. Races only
    /// the cells in `share`, and adds `progress` to the run.
    pub fn race_detours(
        &mut self,
        wanted: impl Fn(M::Key) -> bool,
        share: Share,
        progress: f64,
    ) -> Result<()> {
        let (run, closed) = (self.run, &*self.closed.keys);
        self.detours.list(closed, run)?;
        let is_wanted = |cell: usize| closed[cell] != Key::ZERO && wanted(closed[cell]);
        run.for_each(&self.detours.starts, |Start { cell, .. }| {
            let (cell, open) = (cell as usize, self.detours.open_key(cell as usize, closed));
            if is_wanted(cell) { self.ledger.prove(cell, open.rank(), run) } else { Ok(()) }
        })?;
        let pace = progress / self.detours.starts.len() as f64;
        for index in 0..self.detours.starts.len() {
            run.advance(pace);
            run.tick(1)?;
            let start = self.detours.starts[index];
            let (cell, rank) = (start.cell as usize, usize::from(start.rank));
            let in_doubt = self.ledger.needs_work(cell)
                && !self.ledger.is_proven(cell, rank)
                && self.detours.is_candidate(cell, rank, closed);
            if !(in_doubt && is_wanted(cell) && share.has(cell / BAND)) {
                continue;
            }
            if self.forcing.force(cell, rank, &self.detours.course(cell, closed), run)? {
                self.ledger.prove(cell, rank, run)?;
            } else {
                self.detours.refute(cell, rank);
            }
        }
        self.detours.clear(run)
    }
}
