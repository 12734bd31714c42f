//! One look at each cell, nearest first, which mostly leaves nothing to race.
//!
//! A cell is *steady* if no setting that leaves it a route makes that route any dearer. Only its
//! open steps can then be forced. The exits are steady, and so is a cell with an open step to a
//! steady one that the keeper cannot take away: if that one has no route, neither has he.
//!
//! A cell with an open step to an endless one is endless. Where the keeper can take all of a cell's
//! open steps away, `exposed` looks closer. It takes time in step with the cells.

use super::{bottlenecks::Bottlenecks, exposed::Inspector};
use crate::{
    error::Result,
    maze::{containers::key::Key, graph::Graph, search::field::Field, solve::ledger::Ledger},
    run::Run,
};

pub struct Found<'a> {
    pub any_endless: bool,
    /// If they were needed.
    pub bottlenecks: Option<Bottlenecks<'a>>,
}

/// The ledger must hold the steps of the `open` field, which may lose cells that are endless.
pub fn look_outwards<'a, G: Graph>(
    open: &mut Field<'a, G>,
    ledger: &mut Ledger<'a, G>,
    run: &'a Run,
) -> Result<Found<'a>> {
    let mut inspector = Inspector::new(ledger.graph, &open.keys, run)?;
    open.goals().iter().for_each(|&exit| ledger.settle(exit as usize));
    let (band, cells) = (*ledger.graph.step_costs().end(), open.reached());
    let cost = |cell: u32| open.keys[cell as usize].cost();
    let (mut last_steady, mut last_finite) = (open.goals()[0], open.goals()[0]);
    let (mut any_endless, mut any_in_doubt, mut first_past_band) = (false, false, None);
    let has_toll = ledger.graph.level().toll.is_some();
    for (index, &cell) in cells.iter().enumerate() {
        run.tick(1)?;
        if !follows_from_heads(cell as usize, ledger) {
            inspector.inspect(cell as usize, ledger)?;
        }
        if ledger.is_endless(cell as usize) {
            any_endless = true;
            if cost(cell) > cost(last_finite) + band {
                first_past_band = Some((index, cost(cell)));
                break;
            }
        } else if ledger.is_settled(cell as usize) {
            (last_steady, last_finite) = (cell, cell);
        } else {
            (any_in_doubt, last_finite) = (true, cell);
            // Under a toll it finds only steady cells, and none can lie past such a band.
            if has_toll && cost(cell) > cost(last_steady) + band {
                break;
            }
        }
    }
    ledger.is_plain = !any_in_doubt;
    let found = Found { any_endless, bottlenecks: inspector.into_bottlenecks() };
    // No step crosses so wide a band of endless cells, so all that lies beyond it is endless.
    if let Some((index, cost)) = first_past_band {
        ledger.mark_endless_from(&open.keys, cost, run)?;
        open.keep_nearest(index);
    }
    Ok(found)
}

/// Notes the cell as endless or settles it as steady, and returns true, if that is plain at a glance.
#[inline(always)]
fn follows_from_heads<G: Graph>(cell: usize, ledger: &mut Ledger<G>) -> bool {
    let (graph, mut is_endless, mut is_steady) = (ledger.graph, ledger.is_endless(cell), false);
    for head in graph.ranks(cell, Some(&ledger.proven)).map(|rank| graph.head(cell, rank)) {
        is_endless |= ledger.is_endless(head);
        is_steady |= G::STEPS_RUN_BOTH_WAYS & ledger.is_settled(head) & !graph.is_gated(head);
    }
    if is_endless {
        ledger.note_endless(cell);
    } else if is_steady {
        ledger.settle(cell);
    }
    is_endless | is_steady
}
