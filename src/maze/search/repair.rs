//! The field with some gates closed, made by repairing the field with all of them open.
//!
//! Cells are visited in order of cost. One whose route is gone looks for another at the same cost.
//! If it finds none, it is *lost* until its new cost comes up, and the cells behind it must look
//! too. So only the cells whose routes change are visited.

use super::{
    doorsteps::Doorsteps,
    growing::{COMPLETE, Growing},
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{cell_set::CellSet, heap::Heap, key::Key},
        graph::{Graph, Setting, Step, all_open},
    },
    run::Run,
};

pub struct Repair<'a, G: Graph> {
    graph: &'a G,
    closed: CellSet<'a>,
    /// By cell. A lost one is unreached.
    keys: Buffer<'a, G::Key>,
    /// The cells whose routes may have changed.
    suspects: CellSet<'a>,
    /// Each at the least cost that it may have.
    due: Heap<'a, u32>,
    horizon: u64,
}

impl<'a, G: Graph> Repair<'a, G> {
    pub fn new(graph: &'a G, open: &[G::Key], run: &Run<'a>) -> Result<Self> {
        let (keys, suspects) =
            (Buffer::mapped(run, open, |key| key)?, CellSet::new(open.len(), run)?);
        let closed = CellSet::new(open.len(), run)?;
        Ok(Self { graph, closed, keys, suspects, due: Heap::new(run), horizon: 0 })
    }

    /// The setting that it is for.
    pub fn setting(&self) -> impl Setting {
        all_except(&self.closed)
    }

    /// Whether the runner can stand on a cell under it.
    pub fn admits(&self, cell: usize) -> bool {
        !self.closed.contains(self.graph.level().gates.of(cell))
    }

    /// Starts again with these gates closed, whose doorsteps have been found.
    pub fn restart(
        &mut self,
        gates: &[u32],
        doorsteps: &Doorsteps<G>,
        open: &[G::Key],
        run: &Run,
    ) -> Result<()> {
        run.for_each(self.suspects.members(), |cell| {
            self.keys[cell as usize] = open[cell as usize];
            Ok(())
        })?;
        self.suspects.clear();
        self.due.clear();
        self.closed.clear();
        self.horizon = 0;
        run.for_each(gates, |gate| self.closed.insert(gate as usize))?;
        doorsteps.with_lifts(gates).try_for_each(|cell| self.suspect(cell))
    }

    #[inline(always)]
    fn suspect(&mut self, cell: usize) -> Result<()> {
        let key = self.keys[cell];
        if self.suspects.contains(cell) || !key.has_step() {
            return Ok(());
        }
        self.suspects.insert(cell)?;
        self.due.push(key.cost(), cell as u32)
    }

    /// The best route by a neighbour that is not lost.
    #[inline(always)]
    fn best_route(&self, cell: usize) -> G::Key {
        let mut best = G::Key::UNREACHED;
        for Step { to, rank, cost, .. } in self.graph.steps_from(cell, self.setting()) {
            let onward = self.keys[to];
            let by_step = || Key::new(onward.cost() + cost, rank);
            best = best.min(if onward == Key::UNREACHED { onward } else { by_step() });
        }
        best
    }

    /// Every key that costs less than `cost` is final.
    fn visit(&mut self, cell: usize, cost: u64) -> Result<()> {
        let (graph, was_lost) = (self.graph, self.keys[cell] == Key::UNREACHED);
        let best = self.best_route(cell);
        let is_found = best.cost() == cost;
        self.keys[cell] = if is_found { best } else { Key::UNREACHED };
        if !is_found && best != Key::UNREACHED {
            self.due.push(best.cost(), cell as u32)?;
        }
        match (was_lost, is_found) {
            (true, true) => graph.steps_into(cell, all_except(&self.closed), |step| {
                let is_lost = self.keys[step.from] == Key::UNREACHED;
                if is_lost { self.due.push(cost + step.cost, step.from as u32) } else { Ok(()) }
            }),
            (false, false) => graph.steps_into(cell, all_open, |step| {
                let led_here = self.keys[step.from].cost() == cost + step.cost;
                if led_here { self.suspect(step.from) } else { Ok(()) }
            }),
            _ => Ok(()),
        }
    }
}

fn all_except(closed: &CellSet) -> impl Setting {
    |_, _, gate| !closed.contains(gate)
}

impl<G: Graph> Growing<G::Key> for Repair<'_, G> {
    fn keys(&self) -> &[G::Key] {
        &self.keys
    }

    fn horizon(&self) -> u64 {
        self.horizon
    }

    fn met(&self) -> &[u32] {
        self.suspects.members()
    }

    fn grow(&mut self, cells: usize, run: &Run) -> Result<()> {
        for _ in 0..cells {
            let Some((cost, cell)) = self.due.pop() else {
                self.horizon = COMPLETE;
                break;
            };
            self.horizon = cost;
            if self.keys[cell as usize].cost() >= cost {
                self.visit(cell as usize, cost)?;
            }
            run.tick(2)?;
        }
        Ok(())
    }
}
