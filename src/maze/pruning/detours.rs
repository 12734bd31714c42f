//! Finds endless cells without a race, by closing a few gates and following the runner round them. If
//! he takes a step that he would take back with them open, the keeper has a loop. It searches at most
//! about as many cells as the maze has.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::{Graph, Step},
        search::{
            doorsteps::Doorsteps,
            field::{is_runners_step, turns_back},
            growing::Growing,
            repair::Repair,
        },
        solve::ledger::Ledger,
    },
    run::Run,
};

/// So many misses in a row show that the maze's loops are not of this kind.
const MOST_MISSES: usize = 32;

pub struct Detours<'a, G: Graph> {
    graph: &'a G,
    closed: Repair<'a, G>,
    path: Buffer<'a, u32>,
    /// How many more cells it may search.
    allowance: usize,
    /// How many times it has found nothing since it last found a loop.
    misses: usize,
}

impl<'a, G: Graph> Detours<'a, G> {
    pub fn new(graph: &'a G, open: &[G::Key], run: &Run<'a>) -> Result<Self> {
        let closed = Repair::new(graph, open, run)?;
        Ok(Self { graph, closed, path: Buffer::new(run), allowance: open.len(), misses: 0 })
    }

    pub fn has_given_up(&self) -> bool {
        self.allowance == 0 || self.misses == MOST_MISSES
    }

    /// Notes the cells that it finds to be endless.
    pub fn follow(
        &mut self,
        (start, gates): (usize, &[u32]),
        doorsteps: &mut Doorsteps<G>,
        open: &[G::Key],
        ledger: &mut Ledger<G>,
        run: &Run,
    ) -> Result<()> {
        if self.has_given_up() {
            return Ok(());
        }
        doorsteps.find(gates, run)?;
        self.closed.restart(gates, doorsteps, open, run)?;
        while !self.closed.knows(start) && self.closed.met().len() < self.allowance {
            self.closed.grow(16, run)?;
        }
        self.allowance = self.allowance.saturating_sub(self.closed.met().len());
        self.misses += 1;
        if self.closed.knows(start) && self.walks_into_loop(start, open, ledger)? {
            self.misses = 0;
            self.path.iter().for_each(|&cell| ledger.note_endless(cell as usize));
        }
        Ok(())
    }

    /// He walks until his route is the open one again. The cells of his way are left in `path`.
    fn walks_into_loop(
        &mut self,
        mut cell: usize,
        open: &[G::Key],
        ledger: &Ledger<G>,
    ) -> Result<bool> {
        let (graph, keys) = (self.graph, self.closed.keys());
        self.path.clear();
        while keys[cell] != open[cell] && keys[cell] != Key::UNREACHED && self.closed.admits(cell) {
            self.path.push(cell as u32)?;
            let steps = graph.steps_from(cell, self.closed.setting());
            let mut steps = steps.filter(|&step| is_runners_step(graph, keys, step));
            if steps.any(|step: Step| ledger.is_endless(step.to) || turns_back(graph, open, step)) {
                return Ok(true);
            }
            cell = graph.head(cell, keys[cell].rank());
        }
        Ok(false)
    }
}
