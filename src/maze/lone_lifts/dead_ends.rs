//! A cell with one way on, and only such cells behind it, has one step whatever the setting.
//! Corridors are full of them, and one sweep inwards is far cheaper than a question for each lift.

use super::regions::Sealed;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{containers::key::Key, graph::GridGraph, level::cells::WALL, solve::ledger::Ledger},
    run::Run,
};

/// A maze is mostly corridors if, on average, no more cells than this are equally far out.
const NARROW: u64 = 6;

pub fn settle_dead_ends<G: GridGraph>(
    graph: &G,
    sealed: &Sealed<G>,
    ledger: &mut Ledger<G>,
    run: &Run,
) -> Result<()> {
    let (grid, order) = (graph.grid(), sealed.order);
    let inwards = |index: usize| order[order.len() - 1 - index] as usize;
    let depth =
        (sealed.open[inwards(0)].cost() - sealed.threshold.cost()) / graph.step_costs().end();
    if order.len() as u64 > NARROW * depth {
        return Ok(());
    }
    let mut leads_on = Buffer::mapped(run, &grid.level.kinds, |kind| kind != WALL)?;
    run.for_range(0..order.len(), |index| {
        let cell = inwards(index);
        let ways_on =
            (0..graph.grid().directions()).filter(|&rank| leads_on[grid.after(cell, rank)]);
        if ways_on.count() == 1 {
            leads_on[cell] = false;
            ledger.settle(cell);
        }
        Ok(())
    })
}
