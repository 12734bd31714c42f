//! Proves the steps from a lift that no region accounts for.
//!
//! No exit is within the rivals' reach, so all they can do is close the lifts around them.

use super::ways_out::WaysOut;
use crate::{
    error::Result,
    maze::{
        containers::{bits::ones, key::Key},
        movement::Movement,
        search::{
            course::{Arrival, Course},
            race::{Entry, GateState, Outcome},
        },
        solve::prover::Prover,
    },
};

/// Races the steps that have a bit in `ranks`.
pub fn race_from_lift<M: Movement>(
    lift: usize,
    ranks: u8,
    prover: &mut Prover<M>,
    ways_out: &mut WaysOut<M::Key>,
) -> Result<()> {
    let (grid, run) = (prover.movement.grid(), prover.run);
    for rank in ones(ranks & !prover.ledger.steps(lift)) {
        let mut course = Escape { open: ways_out.open, clear_from: ways_out.nearest_around(lift)? };
        let entry = Entry { until_unopposed: true, ..Entry::of_step(lift, rank) };
        let race = &mut prover.forcing()?.race;
        let is_forced = match race.run(entry, |_| GateState::Free, &mut course, run)? {
            Outcome::Unopposed => {
                ways_out.escapes(grid.after(lift, rank), race.rivals_lifts().chain([lift]))?
            }
            outcome => outcome.winner() == Some(rank),
        };
        if is_forced {
            prover.ledger.prove(lift, rank, run)?;
        }
    }
    Ok(())
}

/// We have won once we are as near an exit as any lift that a rival can take.
struct Escape<'k, K> {
    open: &'k [K],
    clear_from: u64,
}

impl<K: Key> Course for Escape<'_, K> {
    #[inline]
    fn estimate(&self, arrival: Arrival) -> Option<u64> {
        Some(self.open[arrival.step.to].cost())
    }

    #[inline]
    fn is_finish(&self, cell: usize, _: u64, _: usize, ours: bool) -> bool {
        ours && self.open[cell].cost() <= self.clear_from
    }
}
