//! A closer look at a cell whose open steps depend on gates, or do not run both ways.
//!
//! If the keeper can take all of those steps away, the cell is *exposed*. Should that leave no route, he
//! may not do it, or else he has won. If it leaves only steps that the runner would take back, he has a
//! loop. With four equal steps and any ties, one of the two holds unless two exits are an odd number of
//! steps apart. Otherwise `detours` looks farther.

use super::{bottlenecks::Bottlenecks, detours::Detours, ways_round::WaysRound};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        graph::{Graph, Setting, all_open},
        search::{doorsteps::Doorsteps, field::only_turns_back},
        solve::{
            ledger::{Ledger, Question},
            prover::made,
        },
    },
    run::Run,
};

pub struct Inspector<'k, 'a, G: Graph> {
    graph: &'a G,
    open: &'k [G::Key],
    doorsteps: Doorsteps<'a, G>,
    ways_round: WaysRound<'a, G>,
    /// Made when first needed.
    detours: Option<Detours<'a, G>>,
    /// The gates on the open steps of the cell at hand, apart from its own.
    gates: Buffer<'a, u32>,
    run: &'a Run<'a>,
}

impl<'k, 'a, G: Graph> Inspector<'k, 'a, G> {
    pub fn new(graph: &'a G, open: &'k [G::Key], run: &'a Run) -> Result<Self> {
        let (doorsteps, ways_round) = (Doorsteps::new(graph, run)?, WaysRound::new(graph, run)?);
        Ok(Self { graph, open, doorsteps, ways_round, detours: None, gates: Buffer::new(run), run })
    }

    /// If it has had to find them.
    pub fn into_bottlenecks(self) -> Option<Bottlenecks<'a>> {
        self.ways_round.bottlenecks
    }

    /// Settles the cell if it is steady, and notes it if it is seen to be endless.
    #[inline(never)]
    pub fn inspect(&mut self, cell: usize, ledger: &mut Ledger<G>) -> Result<()> {
        let (graph, own) = (self.graph, self.graph.level().gates.of(cell));
        let only_own = |_, _, gate| gate == own;
        let has_sure_step = || {
            graph.ranks(cell, Some(&ledger.proven)).any(|rank| is_sure(graph, cell, rank, only_own))
        };
        if has_steady_step(ledger, cell, only_own) {
            ledger.settle(cell);
        } else if graph.level().toll.is_none()
            && self.may_learn_more(cell, ledger)
            && !has_sure_step()
        {
            // A toll makes its loops far from the gates, where following the runner does not pay.
            self.inspect_exposed(cell, ledger)?;
        }
        Ok(())
    }

    /// Once `detours` has given up, only the cells next to steady ones are worth a look.
    fn may_learn_more(&self, cell: usize, ledger: &Ledger<G>) -> bool {
        let mut ranks = self.graph.ranks(cell, Some(&ledger.proven));
        self.detours.as_ref().is_none_or(|detours| !detours.has_given_up())
            || ranks.any(|rank| ledger.is_settled(self.graph.head(cell, rank)))
    }

    fn inspect_exposed(&mut self, cell: usize, ledger: &mut Ledger<G>) -> Result<()> {
        self.find_gates(cell, ledger)?;
        let Self { graph, open, ref gates, ref mut doorsteps, run, .. } = *self;
        let (own, closing) = (graph.level().gates.of(cell), (cell, &**gates));
        let seeks_loops = ledger.question == Question::Moves;
        let all_but_those = |_, _, gate| !gates.contains(&(gate as u32));
        let would_loop = seeks_loops && only_turns_back(graph, open, cell, all_but_those);
        // If the keeper must leave one of them open, he may choose which.
        let leads_on = |&left: &u32| {
            has_steady_step(ledger, cell, |_, _, gate| gate == own || gate == left as usize)
        };
        let would_be_steady = gates.iter().all(leads_on);
        let may_close = match ledger.sealing_wins() {
            true => Some(true),
            false if would_loop || would_be_steady => {
                self.ways_round.exists(closing, doorsteps, open)?
            }
            false => None,
        };
        match may_close {
            Some(true) if would_loop => ledger.note_endless(cell),
            Some(false) if would_be_steady => ledger.settle(cell),
            Some(true) | None if seeks_loops => {
                let detours = made(&mut self.detours, || Detours::new(graph, open, run))?;
                detours.follow(closing, doorsteps, open, ledger, run)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn find_gates(&mut self, cell: usize, ledger: &Ledger<G>) -> Result<()> {
        let (graph, own) = (self.graph, self.graph.level().gates.of(cell));
        self.gates.clear();
        let ranks = graph.ranks(cell, Some(&ledger.proven));
        for gate in ranks.flat_map(|rank| graph.gates_on(cell, rank)) {
            if gate != own && self.gates.last() != Some(&(gate as u32)) {
                self.gates.push(gate as u32)?;
            }
        }
        Ok(())
    }
}

/// Whether a step costs as little under a setting as with every gate open.
fn is_sure(graph: &impl Graph, cell: usize, rank: usize, is_open: impl Setting) -> bool {
    let open_cost = graph.step(cell, rank, all_open).map(|step| step.cost);
    graph.step(cell, rank, is_open).map(|step| step.cost) == open_cost
}

/// Whether an open step is sure under a setting, and leads to a steady cell that then has a route
/// whenever the runner has.
fn has_steady_step<G: Graph>(ledger: &Ledger<G>, cell: usize, is_open: impl Setting) -> bool {
    let graph = ledger.graph;
    let steady_cells_have_routes = graph.level().toll.is_some() || ledger.sealing_wins();
    graph.ranks(cell, Some(&ledger.proven)).any(|rank| {
        let head = graph.head(cell, rank);
        let has_step_back = || {
            graph.reverse(cell, rank).and_then(|back| graph.step(head, back, &is_open)).is_some()
        };
        ledger.is_settled(head)
            && is_sure(graph, cell, rank, &is_open)
            && (steady_cells_have_routes || has_step_back())
    })
}
