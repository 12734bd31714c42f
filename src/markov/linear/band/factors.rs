//! An elimination on record, which can be repeated for any costs, or run backwards for the visits.
//!
//! Recording takes as long as eliminating, and keeps a term for each row that a hub is put into.
//! Each use then takes O(n + m), and a step for each term.

use super::{
    eliminate::{Event, eliminate},
    row_slots::RowSlots,
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Amount, Chain},
        number::arithmetic::Doubles,
    },
    run::Run,
};

/// So much of one node's value goes into another's.
#[derive(Clone, Copy)]
struct Term {
    from: u32,
    to: u32,
    amount: f64,
}

pub struct Factors<'a> {
    /// By node. It is zero off the active ones.
    scales: Buffer<'a, f64>,
    /// These three run from the goal down, by hub.
    hubs: Buffer<'a, u32>,
    substitutions: Buffer<'a, Term>,
    dependences: Buffer<'a, Term>,
}

impl<'a> Factors<'a> {
    pub fn new(chain: &impl Chain, slots: RowSlots<'a>, run: &Run<'a>) -> Result<Self> {
        let mut scales = Buffer::filled(run, chain.nodes(), 0.0)?;
        let (mut substitutions, mut dependences) = (Buffer::new(run), Buffer::new(run));
        let record = |node: usize, event| {
            match event {
                Event::Scaled(scale) => scales[node] = scale,
                Event::Substituted { higher, amount } => {
                    substitutions.push(Term { from: node as u32, to: higher, amount })?
                }
                Event::Depends { lower, amount } => {
                    dependences.push(Term { from: lower, to: node as u32, amount })?
                }
                Event::Costs(_) => {}
            }
            Ok(())
        };
        eliminate(chain, &slots, &Doubles, |_| 0.0, record, run)?;
        Ok(Self { scales, hubs: slots.hubs, substitutions, dependences })
    }

    /// Sets `x` to the expected sum of the costs. `scratch` is as long.
    pub fn solve<T: Amount>(
        &self,
        chain: &impl Chain,
        cost: impl Fn(usize) -> T,
        x: &mut [T],
        scratch: &mut [T],
        run: &Run,
    ) -> Result<()> {
        let value = |node: usize, x: &[T], counts: fn(usize, usize) -> bool| {
            let exits = chain.exits(node).filter(|draw| counts(node, draw.target));
            exits.fold(cost(node), |sum, draw| sum + x[draw.target] * draw.chance)
                * self.scales[node]
        };
        // First the cost until the piece drops lower, as the rows had it.
        let (mut hubs, mut terms) =
            (self.hubs.iter().peekable(), self.substitutions.iter().peekable());
        for node in (self.hubs.last().map_or(x.len(), |&lowest| lowest as usize)..x.len()).rev() {
            scratch[node] = value(node, scratch, |node, target| target > node);
            if hubs.next_if_eq(&&(node as u32)).is_some() {
                x[node] = scratch[node];
            }
            while let Some(&Term { to, amount, .. }) =
                terms.next_if(|term| term.from == node as u32)
            {
                scratch[to as usize] = scratch[to as usize] + x[node] * amount;
                run.tick(1)?;
            }
            run.tick(1 + chain.degree(node))?;
        }
        for &Term { from, to, amount } in self.dependences.iter().rev() {
            x[to as usize] = x[to as usize] + x[from as usize] * amount;
            run.tick(1)?;
        }
        let mut hubs = self.hubs.iter().peekable();
        for node in (0..x.len()).rev() {
            if hubs.next_if_eq(&&(node as u32)).is_none() {
                x[node] = value(node, x, |_, _| true);
            }
            run.tick(1 + chain.degree(node))?;
        }
        Ok(())
    }

    /// The draws made on each active node, from the node whose row was kept, into zeros. They are
    /// the derivative of its value by each node's cost.
    pub fn visits(
        &self,
        chain: &impl Chain,
        kept: usize,
        visits: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        // Until its node is reached, each value is how much of that node's row has been read.
        visits[kept] = 1.0;
        let mut terms = self.substitutions.iter().rev().peekable();
        for node in 0..visits.len() {
            while let Some(term) = terms.next_if(|term| term.from == node as u32) {
                visits[node] += term.amount * visits[term.to as usize];
                run.tick(1)?;
            }
            let draws = visits[node] * self.scales[node];
            visits[node] = draws;
            let upward = chain.exits(node).filter(|draw| draw.target > node);
            upward.for_each(|draw| visits[draw.target] += draw.chance * draws);
            run.tick(1 + chain.degree(node))?;
        }
        Ok(())
    }
}
