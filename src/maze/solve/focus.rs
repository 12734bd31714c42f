//! A question about some starts needs only the cells to which the runner can be steered from them.

use super::ledger::Ledger;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::graph::{Graph, StepSet},
    run::Run,
};

/// A survey with a focus proves enough steps to show that a start is endless, if any is, and
/// otherwise to give each start's moves. Other cells may seem to have fewer moves than they have.
#[derive(Clone, Copy)]
pub struct Focus<'s> {
    /// By the caller's index. With none, every cell is one.
    pub starts: &'s [usize],
    /// Whether to stop racing at the first endless start.
    pub one_is_enough: bool,
}

pub struct Reach<'a> {
    /// By cell.
    pub is_reached: Buffer<'a, bool>,
    pub needs_work: bool,
}

/// The cells to which proven steps lead from the starts, and `candidates` from cells that need work.
pub fn reach<'a, G: Graph>(
    ledger: &Ledger<G>,
    starts: &[u32],
    candidates: Option<&StepSet>,
    run: &Run<'a>,
) -> Result<Reach<'a>> {
    let (graph, mut pending) = (ledger.graph, Buffer::mapped(run, starts, |start| start)?);
    let (mut is_reached, mut needs_work) = (Buffer::zeroed(run, graph.level().len())?, false);
    while let Some(cell) = pending.pop().map(|cell| cell as usize) {
        run.tick(1)?;
        if std::mem::replace(&mut is_reached[cell], true) || ledger.is_endless(cell) {
            continue;
        }
        needs_work |= ledger.needs_work(cell);
        let doubtful = candidates.filter(|_| ledger.needs_work(cell));
        for steps in [Some(&ledger.proven), doubtful].into_iter().flatten() {
            let mut heads = graph.ranks(cell, Some(steps)).map(|rank| graph.head(cell, rank));
            heads
                .try_for_each(|to| if is_reached[to] { Ok(()) } else { pending.push(to as u32) })?;
        }
    }
    Ok(Reach { is_reached, needs_work })
}
