//! The longest path from each cell over the proven steps, by depth-first search.

use super::ledger::Ledger;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::Graph,
        level::cells::{self, Level},
    },
    run::Run,
    shape::MAX_CELLS,
};
use std::hint::select_unpredictable;

pub const FOREVER: i32 = -1;
pub const NO_ROUTE: i32 = -2;
pub const WALL: i32 = -3;

// Both lie above every length, so that one maximum over a cell's successors finds them.
const ENDLESS: u64 = MAX_CELLS as u64;
const UNKNOWN: u64 = ENDLESS + 1;

/// `order` lists the cells with a route that may not be endless: nearest first, a cell's successors
/// are mostly done. `room` has a key for each cell, which must be the open field's if the ledger is
/// plain.
pub fn longest_paths<'k, G: Graph>(
    ledger: &Ledger<G>,
    order: &[u32],
    room: &'k mut [G::Key],
    run: &Run,
) -> Result<Lengths<'k, G::Key>> {
    let (graph, mut lengths) = (ledger.graph, Lengths(room));
    // Where every step is a cheapest one and costs 1, a route's cost is its length.
    let costs_are_lengths = ledger.is_plain && graph.step_costs() == (1..=1);
    ledger.update(lengths.0, run, move |key, is_endless, is_settled| {
        let finite =
            select_unpredictable(costs_are_lengths & is_settled, key, Key::new(UNKNOWN, 0));
        select_unpredictable(is_endless, Key::new(ENDLESS, 0), finite)
    })?;
    if costs_are_lengths {
        return Ok(lengths);
    }
    graph.level().exits.iter().for_each(|&exit| lengths.set(exit as usize, 0));
    let mut path = Buffer::new(run);
    run.for_each(order, |start| {
        let mut cell = start as usize;
        if lengths.get(cell) != UNKNOWN {
            return Ok(());
        }
        loop {
            let successors =
                || graph.ranks(cell, Some(&ledger.proven)).map(move |rank| graph.head(cell, rank));
            let longest = successors().fold(0, |longest, next| longest.max(lengths.get(next)));
            if longest == UNKNOWN {
                let next = successors().find(|&next| lengths.get(next) == UNKNOWN);
                // Whatever steps back onto the path is on a loop.
                lengths.set(cell, ENDLESS);
                path.push(cell as u32)?;
                run.tick(2)?;
                cell = next.expect("it is the maximum");
                continue;
            }
            lengths.set(cell, (longest + 1).min(ENDLESS));
            match path.pop() {
                Some(earlier) => cell = earlier as usize,
                None => return Ok(()),
            }
        }
    })?;
    Ok(lengths)
}

/// Marks the cells that are endless by a loop too long for the ledger to have noticed.
pub fn mark_long_loops<G: Graph>(ledger: &mut Ledger<G>, cells: &[u32], run: &Run) -> Result<()> {
    let mut room = Buffer::zeroed(run, ledger.graph.level().len())?;
    let lengths = longest_paths(ledger, cells, &mut room, run)?;
    run.for_each(cells, |cell| match lengths.get(cell as usize) {
        ENDLESS => ledger.mark_endless(cell as usize, run),
        _ => Ok(()),
    })
}

pub struct Lengths<'k, K>(&'k mut [K]);

impl<K: Key> Lengths<'_, K> {
    fn get(&self, cell: usize) -> u64 {
        self.0[cell].cost()
    }

    fn set(&mut self, cell: usize, length: u64) {
        self.0[cell] = K::new(length, 0);
    }

    pub fn is_endless(&self, cell: usize) -> bool {
        self.get(cell) == ENDLESS
    }

    /// The greatest among cells whose lengths are known.
    pub fn most(&self, cells: &[u32], run: &Run) -> Result<u32> {
        let mut most = 0;
        run.for_each(cells, |cell| {
            most = most.max(self.get(cell as usize));
            Ok(())
        })?;
        Ok(most as u32)
    }

    pub fn write_moves(&self, level: &Level, moves: &mut [i32], run: &Run) -> Result<()> {
        level.padding.for_each_span(run, |cells, padded| {
            let found = self.0[padded.clone()].iter().zip(&level.kinds[padded]);
            for (out, (length, &kind)) in moves[cells].iter_mut().zip(found) {
                let length = length.cost() as i32;
                let answer = if length == ENDLESS as i32 { FOREVER } else { length };
                let no_answer = if kind == cells::WALL { WALL } else { NO_ROUTE };
                *out = if length == UNKNOWN as i32 { no_answer } else { answer };
            }
        })
    }
}
