//! Proves the steps from a lift that no region accounts for.
//!
//! No exit is within the rivals' reach, so all they can do is close the lifts around them.

use super::ways_out::WaysOut;
use crate::{
    error::Result,
    maze::{
        containers::{bits::ones, key::Key},
        graph::GridGraph,
        search::{
            course::{Arrival, Course},
            race::{Entry, GateState, OURS, Outcome, Until, colour_against},
        },
        solve::prover::Prover,
    },
};

/// Races the steps that have a bit in `ranks`.
pub fn race_from_lift<G: GridGraph>(
    lift: usize,
    ranks: u8,
    prover: &mut Prover<G>,
    ways_out: &mut WaysOut<G::Key>,
) -> Result<()> {
    let (graph, run) = (prover.graph, prover.run);
    for rank in ones(ranks & !prover.ledger.proven.directions(lift)) {
        let course = Escape { open: ways_out.open, clear_from: ways_out.nearest_around(lift)? };
        let colours = &|first| colour_against(graph, rank, first);
        let entry = Entry { start: lift, colours, until: Until::OneSideDropsOut };
        let race = &mut prover.forcing()?.race;
        let is_forced = match race.run(entry, |_| GateState::Free, &course, run)? {
            Outcome::Unopposed => {
                ways_out.escapes(graph.head(lift, rank), race.rivals_lifts().chain([lift]))?
            }
            outcome => matches!(outcome, Outcome::Finished { colour: OURS, .. }),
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
    fn estimate(&self, arrival: Arrival) -> Option<u64> {
        Some(self.open[arrival.step.to].cost())
    }

    fn is_finish(&self, cell: usize, _: u64, colour: usize) -> bool {
        colour == OURS && self.open[cell].cost() <= self.clear_from
    }
}
