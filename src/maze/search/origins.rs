//! Where the runner can come from the starts.

use super::field::for_runners_steps;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::graph::{Graph, all_open},
    run::Run,
};

pub struct Origins<'a> {
    /// By cell: one more than a start that leads there, or 0. Empty if every cell is a start.
    starts: Buffer<'a, u32>,
    pending: Buffer<'a, u32>,
}

impl<'a> Origins<'a> {
    /// With every gate open. The `starts` are the caller's cells.
    pub fn new<G: Graph>(
        graph: &G,
        open: &[G::Key],
        starts: &[usize],
        run: &Run<'a>,
    ) -> Result<Self> {
        let len = if starts.is_empty() { 0 } else { open.len() };
        let mut origins = Self { starts: Buffer::zeroed(run, len)?, pending: Buffer::new(run) };
        run.for_each(starts, |start| {
            let start = graph.level().padding.pad(start);
            origins.add(graph, open, (start, start), run)
        })?;
        Ok(origins)
    }

    /// Notes that a start leads to a cell, and so along the cell's open routes.
    pub fn add<G: Graph>(
        &mut self,
        graph: &G,
        open: &[G::Key],
        (start, cell): (usize, usize),
        run: &Run,
    ) -> Result<()> {
        self.pending.push(cell as u32)?;
        while let Some(cell) = self.pending.pop().map(|cell| cell as usize) {
            run.tick(1)?;
            if self.of(cell).is_none() {
                self.starts[cell] = start as u32 + 1;
                let follow = |rank| self.pending.push(graph.head(cell, rank) as u32);
                for_runners_steps(graph, open, cell, all_open, follow)?;
            }
        }
        Ok(())
    }

    /// A start that leads to the cell.
    pub fn of(&self, cell: usize) -> Option<usize> {
        self.starts.get(cell).map_or(Some(cell), |&start| (start as usize).checked_sub(1))
    }
}
