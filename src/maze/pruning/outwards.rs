//! One look at each cell, nearest first, which mostly leaves nothing to race.
//!
//! A cell is *steady* if no setting that leaves it a route makes that route any dearer. Only its
//! open steps can then be forced. The exits are steady, and so is a cell with an open step to a
//! steady one that the keeper cannot take away: if that one has no route, neither has he.
//!
//! A cell with an open step to an endless one is endless. Where the keeper can take all of a cell's
//! open steps away, `endless` looks for a loop. It takes time in step with the cells.

use super::{bottlenecks::Bottlenecks, endless::LoopFinder};
use crate::{
    error::Result,
    maze::{
        containers::key::Key,
        graph::{Graph, Setting, all_open},
        search::field::Field,
        solve::ledger::{Ledger, Question},
    },
    run::Run,
};

#[derive(Default)]
pub struct Found {
    pub any_endless: bool,
    pub any_in_doubt: bool,
}

/// The ledger must hold the steps of the `open` field, which may lose cells that are endless.
pub fn look_outwards<'a, G: Graph>(
    open: &mut Field<'a, G>,
    ledger: &mut Ledger<'a, G>,
    bottlenecks: &Bottlenecks,
    run: &'a Run,
) -> Result<Found> {
    let (graph, seeks_loops) = (ledger.graph, ledger.question == Question::Moves);
    let steps = SureSteps::new(graph, bottlenecks, ledger.sealing_wins());
    let mut finder = LoopFinder::new(graph, &open.keys, bottlenecks, run);
    open.goals().iter().for_each(|&exit| ledger.settle(exit as usize));
    let (band, mut last_finite, mut found) = (*graph.step_costs().end(), 0, Found::default());
    let mut first_past_band = None;
    for (index, cell) in open.reached().iter().map(|&cell| cell as usize).enumerate() {
        run.tick(1)?;
        match steps.look(cell, ledger) {
            Look::Steady => ledger.settle(cell),
            Look::Endless => ledger.note_endless(cell),
            Look::Exposed if seeks_loops => finder.try_cell(cell, ledger)?,
            Look::Exposed | Look::Unknown => {}
        }
        found.any_in_doubt |= ledger.needs_work(cell);
        found.any_endless |= ledger.is_endless(cell);
        let cost = open.keys[cell].cost();
        if !ledger.is_endless(cell) {
            last_finite = cost;
        } else if cost > last_finite + band {
            first_past_band = Some((index, cost));
            break;
        }
    }
    drop(finder);
    // No step crosses so wide a band of endless cells, so all that lies beyond it is endless.
    if let Some((index, cost)) = first_past_band {
        ledger.mark_endless_from(&open.keys, cost, run)?;
        open.keep_nearest(index);
    }
    Ok(found)
}

enum Look {
    Steady,
    Endless,
    /// The keeper can take away each of its open steps.
    Exposed,
    Unknown,
}

/// Tells the steps that the keeper cannot take away.
struct SureSteps<'a, G> {
    graph: &'a G,
    /// None unless he must leave open a gate that every route needs.
    bottlenecks: Option<&'a Bottlenecks<'a>>,
}

impl<'a, G: Graph> SureSteps<'a, G> {
    fn new(graph: &'a G, bottlenecks: &'a Bottlenecks, may_seal: bool) -> Self {
        let must_leave_open = graph.level().toll.is_none() && !may_seal;
        Self { graph, bottlenecks: must_leave_open.then_some(bottlenecks) }
    }

    #[inline(always)]
    fn look(&self, cell: usize, ledger: &Ledger<G>) -> Look {
        let (mut is_endless, mut is_steady) = (ledger.is_endless(cell), false);
        let heads = || {
            let ranks = self.graph.ranks(cell, Some(&ledger.proven));
            ranks.map(|rank| (rank, self.graph.head(cell, rank)))
        };
        for (_, head) in heads() {
            is_endless |= ledger.is_endless(head);
            is_steady |= ledger.is_settled(head) & !self.graph.is_gated(head);
        }
        if is_endless {
            Look::Endless
        } else if is_steady && G::STEPS_RUN_BOTH_WAYS {
            Look::Steady
        } else {
            self.look_closely(cell, heads().map(|(rank, head)| (rank, ledger.is_settled(head))))
        }
    }

    /// Takes each open step's rank, and whether it leads to a steady cell.
    #[inline(never)]
    fn look_closely(&self, cell: usize, steps: impl Iterator<Item = (usize, bool)>) -> Look {
        let mut look = Look::Exposed;
        for (rank, is_steady) in steps.filter(|&(rank, _)| self.is_sure(cell, rank)) {
            if is_steady && self.shares_routes(cell, rank) {
                return Look::Steady;
            }
            look = Look::Unknown;
        }
        look
    }

    /// The gates that are open whenever the runner stands on this cell, and has a route.
    fn surely_open(&self, cell: usize) -> impl Setting {
        let is_needed = move |gate| self.bottlenecks.is_some_and(|all| all.is_behind(cell, gate));
        move |_, _, gate| gate == self.graph.level().gates.of(cell) || is_needed(gate)
    }

    fn is_sure(&self, cell: usize, rank: usize) -> bool {
        let sure = self.graph.step(cell, rank, self.surely_open(cell));
        sure.map(|step| step.cost) == self.graph.step(cell, rank, all_open).map(|step| step.cost)
    }

    /// Whether a steady cell at the end of this step has a route whenever the runner has.
    fn shares_routes(&self, cell: usize, rank: usize) -> bool {
        let step_back =
            |back| self.graph.step(self.graph.head(cell, rank), back, self.surely_open(cell));
        self.bottlenecks.is_none() || self.graph.reverse(cell, rank).and_then(step_back).is_some()
    }
}
