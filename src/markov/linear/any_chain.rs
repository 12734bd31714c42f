//! A chain of any kind, so that the solvers are compiled once.
//!
//! Nearly all the time goes to a few [`Loops`], and only those are compiled for each kind of chain.
//! Everything else pays one indirect call for each node that it looks at.

use super::band::{
    eliminate::solve_hubs,
    row_slots::{RowSlots, hubs},
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, Outcomes},
        graph::reachability::Fate,
        number::{arithmetic::Doubles, chances::Chances},
        policy::Policy,
    },
    run::Run,
};

/// What a draw on each node adds to the sum that is being solved for.
#[derive(Clone, Copy)]
pub enum Cost<'a> {
    Nothing,
    Turns,
    ByNode(&'a [f64]),
}

impl Cost<'_> {
    #[inline(always)]
    pub fn on(self, chain: &impl Chain, node: usize) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Turns => Chain::turn_cost(chain, node),
            Self::ByNode(costs) => costs[node],
        }
    }
}

/// Each is the function, or the method of [`Chain`], with the same name.
pub trait Loops {
    fn on(&self, node: usize) -> Outcomes<'_>;

    fn turn_cost(&self, node: usize) -> f64;

    fn row_slots<'a>(
        &self,
        active: &[bool],
        kept: Option<usize>,
        run: &Run<'a>,
    ) -> Result<RowSlots<'a>>;

    fn hubs<'a>(&self, active: &[bool], run: &Run<'a>) -> Result<Buffer<'a, u32>>;

    fn solve_hubs(&self, slots: &RowSlots, cost: Cost, x: &mut [f64], run: &Run) -> Result<()>;

    fn sweep(&self, active: &[bool], cost: Cost, x: &mut [f64], run: &Run) -> Result<()>;

    fn carry(
        &self,
        turns: u32,
        from: &[Chances],
        to: &mut [Chances],
        scratch: &mut Buffer<Chances>,
        run: &Run,
    ) -> Result<()>;
}

impl<C: Chain> Loops for C {
    fn on(&self, node: usize) -> Outcomes<'_> {
        Chain::on(self, node)
    }

    fn turn_cost(&self, node: usize) -> f64 {
        Chain::turn_cost(self, node)
    }

    fn row_slots<'a>(
        &self,
        active: &[bool],
        kept: Option<usize>,
        run: &Run<'a>,
    ) -> Result<RowSlots<'a>> {
        RowSlots::new(self, active, kept, run)
    }

    fn hubs<'a>(&self, active: &[bool], run: &Run<'a>) -> Result<Buffer<'a, u32>> {
        hubs(self, active, run)
    }

    fn solve_hubs(&self, slots: &RowSlots, cost: Cost, x: &mut [f64], run: &Run) -> Result<()> {
        solve_hubs(self, slots, &Doubles, |node| cost.on(self, node), x, run)
    }

    fn sweep(&self, active: &[bool], cost: Cost, x: &mut [f64], run: &Run) -> Result<()> {
        match cost {
            // Adding a negative zero takes no instruction.
            Cost::Nothing => Chain::sweep(self, active, |_| -0.0, x, run),
            Cost::Turns => Chain::sweep(self, active, |node| Chain::turn_cost(self, node), x, run),
            Cost::ByNode(costs) => Chain::sweep(self, active, |node| costs[node], x, run),
        }
    }

    fn carry(
        &self,
        turns: u32,
        from: &[Chances],
        to: &mut [Chances],
        scratch: &mut Buffer<Chances>,
        run: &Run,
    ) -> Result<()> {
        Chain::carry(self, turns, from, to, scratch, run)
    }
}

#[derive(Clone, Copy)]
pub struct AnyChain<'a> {
    pub loops: &'a dyn Loops,
    nodes: usize,
    widest: usize,
    size: usize,
    is_tangled: bool,
}

impl<'a> AnyChain<'a> {
    pub fn new(chain: &'a impl Chain) -> Self {
        Self {
            loops: chain,
            nodes: chain.nodes(),
            widest: chain.widest(),
            size: chain.size(),
            is_tangled: chain.is_tangled(),
        }
    }
}

impl Chain for AnyChain<'_> {
    fn nodes(&self) -> usize {
        self.nodes
    }

    fn on(&self, node: usize) -> Outcomes<'_> {
        self.loops.on(node)
    }

    fn widest(&self) -> usize {
        self.widest
    }

    fn size(&self) -> usize {
        self.size
    }

    fn is_tangled(&self) -> bool {
        self.is_tangled
    }

    fn turn_cost(&self, node: usize) -> f64 {
        self.loops.turn_cost(node)
    }
}

/// A [`Policy`] of any kind, whose choices no longer change.
#[derive(Clone, Copy)]
pub struct Decided<'a> {
    pub chain: AnyChain<'a>,
    pub fates: &'a [Fate],
}

impl<'a> Decided<'a> {
    pub fn new(policy: &'a Policy<impl Chain>) -> Self {
        Self { chain: AnyChain::new(&policy.chain), fates: &policy.fates }
    }
}
