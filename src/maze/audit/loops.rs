//! Looks for a loop among the runner's steps under two settings, by depth-first search.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{cell_set::CellSet, key::Key},
        graph::Graph,
        search::{
            field::for_runners_steps,
            growing::{Growing, all_but},
        },
    },
    run::Run,
};

/// The fields with a gate open and closed, towards the same goals.
pub struct Fields<'f, K> {
    pub gate: usize,
    pub open: &'f mut dyn Growing<K>,
    pub closed: &'f mut dyn Growing<K>,
}

#[derive(Clone, Copy)]
enum Visit {
    Enter(u32),
    Leave(u32),
}

pub struct Loops<'a, G> {
    graph: &'a G,
    entered: CellSet<'a>,
    /// By cell that is entered: whether all that it leads to has been searched in vain.
    is_left: Buffer<'a, bool>,
    stack: Buffer<'a, Visit>,
}

impl<'a, G: Graph> Loops<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let len = graph.level().len();
        let (entered, is_left) = (CellSet::new(len, run)?, Buffer::zeroed(run, len)?);
        Ok(Self { graph, entered, is_left, stack: Buffer::new(run) })
    }

    /// Starts a new search, in which these cells count as loops.
    pub fn restart(&mut self, endless: &[u32], run: &Run) -> Result<()> {
        self.entered.clear();
        run.for_each(endless, |cell| self.enter(cell as usize))
    }

    /// Whether the steps that the fields know lead from `root` to a loop. It has none that comes
    /// nearer to the goals than `floor`.
    pub fn leads_to_loop(
        &mut self,
        root: usize,
        floor: u64,
        fields: &Fields<G::Key>,
        run: &Run,
    ) -> Result<bool> {
        let (graph, gate) = (self.graph, fields.gate);
        let (open, closed) = (fields.open.keys(), fields.closed.keys());
        let (within, closed_horizon) = (floor..fields.open.horizon(), fields.closed.horizon());
        self.stack.clear();
        self.stack.push(Visit::Enter(root as u32))?;
        while let Some(visit) = self.stack.pop() {
            run.tick(2)?;
            let cell = match visit {
                Visit::Enter(cell) => cell as usize,
                Visit::Leave(cell) => {
                    self.is_left[cell as usize] = true;
                    continue;
                }
            };
            if self.entered.contains(cell) && !self.is_left[cell] {
                return Ok(true);
            }
            if self.entered.contains(cell) || !within.contains(&open[cell].cost()) {
                continue;
            }
            self.enter(cell)?;
            self.stack.push(Visit::Leave(cell as u32))?;
            let mut follow = |rank| self.stack.push(Visit::Enter(graph.head(cell, rank) as u32));
            let can_close = graph.level().gates.of(cell) != gate;
            if can_close && closed[cell].cost() < closed_horizon {
                for_runners_steps(graph, closed, cell, all_but(Some(gate)), &mut follow)?;
            }
            for_runners_steps(graph, open, cell, all_but(None), &mut follow)?;
        }
        Ok(false)
    }

    fn enter(&mut self, cell: usize) -> Result<()> {
        self.is_left[cell] = false;
        self.entered.insert(cell)
    }
}
