//! Finds endless cells without a race, by closing just the gates on one cell's open steps. If the
//! runner then takes a step that he would take back with them open, the keeper has a loop.

use super::bottlenecks::Bottlenecks;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::{Graph, Step},
        level::members::Members,
        search::{
            doorsteps::Doorsteps,
            field::{is_runners_step, turns_back},
            growing::{Growing, all_but},
            repair::Repair,
        },
        solve::{ledger::Ledger, prover::made},
    },
    run::Run,
};

/// Whether closing one gate leaves the runner only steps that he would take back, and still a route.
/// It takes no search. With four equal steps and any ties, nearly every loop shows itself so.
pub fn plainly_loops<G: Graph>(
    graph: &G,
    (cell, gate): (usize, usize),
    open: &[G::Key],
    bottlenecks: &Bottlenecks,
    members: &Members,
) -> bool {
    // The bottlenecks name only the first barrier on the way, so no other may lie between.
    let is_next_to_gate =
        || graph.ranks(cell, None).any(|rank| graph.gates_on(cell, rank).eq([gate]));
    let has_way_round = || {
        is_next_to_gate()
            && !bottlenecks.is_behind(cell, gate)
            && bottlenecks.are_one_barrier(members.of(gate))
    };
    G::STEPS_RUN_BOTH_WAYS
        && ![Key::ZERO, Key::UNREACHED].contains(&open[cell])
        && graph.steps_from(cell, all_but(Some(gate))).all(|step| turns_back(graph, open, step))
        && (graph.level().cut_off || has_way_round())
}

pub struct LoopFinder<'f, 'a, G: Graph> {
    graph: &'a G,
    open: &'f [G::Key],
    bottlenecks: &'f Bottlenecks<'f>,
    /// These two are made when first needed.
    doorsteps: Option<Doorsteps<'a, G>>,
    detours: Option<Detours<'a, G>>,
    /// The gates on the open steps of the cell at hand.
    gates: Buffer<'a, u32>,
    /// How many more cells it may search.
    allowance: usize,
    run: &'a Run<'a>,
}

impl<'f, 'a, G: Graph> LoopFinder<'f, 'a, G> {
    pub fn new(
        graph: &'a G,
        open: &'f [G::Key],
        bottlenecks: &'f Bottlenecks,
        run: &'a Run,
    ) -> Self {
        let (gates, allowance) = (Buffer::new(run), open.len());
        Self { graph, open, bottlenecks, doorsteps: None, detours: None, gates, allowance, run }
    }

    /// Notes the cell as endless if it finds that it is, and perhaps others too.
    #[inline(never)]
    pub fn try_cell(&mut self, cell: usize, ledger: &mut Ledger<G>) -> Result<()> {
        let Self { graph, open, bottlenecks, run, .. } = *self;
        self.find_gates(cell, ledger)?;
        let doorsteps = made(&mut self.doorsteps, || Doorsteps::new(graph, run))?;
        if let &[gate] = &*self.gates
            && plainly_loops(graph, (cell, gate as usize), open, bottlenecks, &doorsteps.members)
        {
            ledger.note_endless(cell);
        } else if self.allowance > 0 {
            let detours = made(&mut self.detours, || Detours::new(graph, open, run))?;
            doorsteps.find(&self.gates, run)?;
            detours.closed.restart(&self.gates, doorsteps, open, run)?;
            let effort = detours.try_from(cell, self.allowance, open, ledger, run)?;
            self.allowance = self.allowance.saturating_sub(effort);
        }
        Ok(())
    }

    fn find_gates(&mut self, cell: usize, ledger: &Ledger<G>) -> Result<()> {
        let (graph, level) = (self.graph, self.graph.level());
        self.gates.clear();
        for rank in graph.ranks(cell, Some(&ledger.proven)) {
            for gate in graph.gates_on(cell, rank).map(|gate| gate as u32) {
                let is_new = self.gates.last() != Some(&gate);
                if is_new && gate as usize != level.gates.of(cell) {
                    self.gates.push(gate)?;
                }
            }
        }
        Ok(())
    }
}

/// Follows the runner round closed gates.
struct Detours<'a, G: Graph> {
    graph: &'a G,
    closed: Repair<'a, G>,
    path: Buffer<'a, u32>,
}

impl<'a, G: Graph> Detours<'a, G> {
    fn new(graph: &'a G, open: &[G::Key], run: &Run<'a>) -> Result<Self> {
        Ok(Self { graph, closed: Repair::new(graph, open, run)?, path: Buffer::new(run) })
    }

    /// Returns how many cells it searched, which is at most about the `allowance`.
    fn try_from(
        &mut self,
        start: usize,
        allowance: usize,
        open: &[G::Key],
        ledger: &mut Ledger<G>,
        run: &Run,
    ) -> Result<usize> {
        while !self.closed.knows(start) {
            if self.closed.met().len() > allowance {
                return Ok(allowance);
            }
            self.closed.grow(16, run)?;
        }
        if self.walks_into_loop(start, open, ledger)? {
            self.path.iter().for_each(|&cell| ledger.note_endless(cell as usize));
        }
        Ok(self.closed.met().len())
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
