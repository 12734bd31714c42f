//! Gaussian elimination from the goal down, without subtraction.
//!
//! A node's *row* tells what becomes of a piece from there until it first drops below the node being
//! worked on: its cost, its chance of leaving the active nodes, and its chance of arriving at each
//! hub that a leap from above still waits for. The [`Plan`] keeps only the rows yet to be read.
//!
//! At a hub, the chance of not returning is summed from the other outcomes and never taken from
//! one (Grassmann, Taksar and Heyman). Nothing cancels, so huge means lose no accuracy.

use super::{
    arithmetic::Arithmetic,
    chain::Chain,
    plan::{CHUNK, FIXED_LANES, OUTSIDE, Plan, unaffordable},
};
use crate::{buffer::Buffer, error::Result, run::Run};

// The fixed lanes.
const COST: usize = 0;
const LEAVES: usize = 1;

const VACANT: u32 = u32::MAX;

/// What elimination does at a node, for whoever needs to repeat or undo it.
pub enum Event<T> {
    /// The node's row was multiplied by this.
    Scaled(T),
    /// This much of the hub's row was added to that of a higher node.
    Substituted { higher: u32, amount: T },
    /// The hub's value includes this much of a lower hub's.
    Depends { lower: u32, amount: T },
    /// And this much besides.
    Costs(T),
}

/// Which hub waits in each lane. A vacant lane is zero in every row, so sums may skip it.
struct Lanes<'a> {
    hub_in: Buffer<'a, u32>,
    /// Whole chunks, past which every lane is vacant. Most of the time it is far short of the width.
    used: usize,
}

impl Lanes<'_> {
    fn holding(&self, hub: u32) -> usize {
        let found = self.hub_in[FIXED_LANES..].iter().position(|&held| held == hub);
        FIXED_LANES + found.expect("the plan counted them")
    }

    fn occupy(&mut self, hub: u32) -> usize {
        let lane = self.holding(VACANT);
        self.hub_in[lane] = hub;
        self.used = self.used.max((lane + 1).next_multiple_of(CHUNK));
        lane
    }

    fn vacate(&mut self, hub: u32) -> usize {
        let lane = self.holding(hub);
        self.hub_in[lane] = VACANT;
        let last = self.hub_in[..self.used].iter().rposition(|&held| held != VACANT);
        self.used = (last.unwrap_or(LEAVES) + 1).next_multiple_of(CHUNK);
        lane
    }
}

struct Elimination<'a, A: Arithmetic> {
    arithmetic: &'a A,
    row_of: &'a [u32],
    width: usize,
    rows: Buffer<'a, A::Number>,
    /// By row.
    node_in: Buffer<'a, u32>,
    lanes: Lanes<'a>,
    /// Room for the first chunk and the weight of each row that one node reads.
    terms: Buffer<'a, (usize, A::Number)>,
    /// Room for a hub's row.
    settled: Buffer<'a, A::Number>,
}

/// Tells `record` what happens at each active node, from the goal down.
pub fn eliminate<A: Arithmetic>(
    chain: &impl Chain,
    plan: &Plan,
    arithmetic: &A,
    cost: impl Fn(usize) -> A::Number,
    mut record: impl FnMut(usize, Event<A::Number>) -> Result<()>,
    run: &Run,
) -> Result<()> {
    if !plan.is_affordable::<A>() {
        return Err(unaffordable());
    }
    let mut state = Elimination {
        arithmetic,
        row_of: &plan.row_of,
        width: plan.width,
        rows: Buffer::filled(run, plan.rows * plan.width, A::ZERO)?,
        node_in: Buffer::filled(run, plan.rows, 0)?,
        lanes: Lanes { hub_in: Buffer::filled(run, plan.width, VACANT)?, used: CHUNK },
        terms: Buffer::filled(run, chain.widest(), (0, A::ZERO))?,
        settled: Buffer::filled(run, plan.width, A::ZERO)?,
    };
    state.set_certain(OUTSIDE, LEAVES);
    let (mut openings, mut hubs) = (&*plan.openings, &*plan.hubs);
    for node in (0..chain.nodes()).rev() {
        while let Some((leap, later)) = openings.split_first()
            && leap.source as usize == node
        {
            let lane = state.lanes.occupy(leap.target);
            state.set_certain(plan.row_of[leap.target as usize], lane);
            openings = later;
        }
        if plan.row_of[node] != OUTSIDE {
            let mut scale = state.sum_exits(chain, node, cost(node));
            if hubs.first() == Some(&(node as u32)) {
                scale = arithmetic.mul(scale, state.settle_hub(node, &mut record, run)?);
                hubs = &hubs[1..];
            }
            record(node, Event::Scaled(scale))?;
        }
        run.tick((1 + chain.degree(node)) * state.lanes.used / CHUNK * A::COST)?;
    }
    run.advance(5.0 * chain.nodes() as f64);
    Ok(())
}

impl<A: Arithmetic> Elimination<'_, A> {
    fn set_certain(&mut self, row: u32, lane: usize) {
        let row = &mut self.rows[row as usize * self.width..][..self.width];
        row.fill(A::ZERO);
        row[lane] = self.arithmetic.number(1.0);
    }

    /// Makes the node's row from those of its exits. Returns one over their weight.
    #[inline(always)]
    fn sum_exits(&mut self, chain: &impl Chain, node: usize, cost: A::Number) -> A::Number {
        let (arithmetic, chunks) = (self.arithmetic, self.width / CHUNK);
        let (terms, rows) = (&mut *self.terms, self.rows.as_chunks_mut::<CHUNK>().0);
        let (count, total) = chain.exits(node).rev().fold((0, A::ZERO), |(count, total), draw| {
            let weight = draw.weight_in(arithmetic);
            terms[count] = (self.row_of[draw.target] as usize * chunks, weight);
            (count + 1, arithmetic.add(total, weight))
        });
        let (own, scale) = (self.row_of[node] as usize, arithmetic.recip(total));
        self.node_in[own] = node as u32;
        let mut sums = [A::ZERO; CHUNK];
        sums[COST] = cost;
        for chunk in 0..self.lanes.used / CHUNK {
            for &(row, weight) in &terms[..count] {
                let values = &rows[row + chunk];
                sums = std::array::from_fn(|lane| {
                    arithmetic.mul_add(weight, values[lane], sums[lane])
                });
            }
            rows[own * chunks + chunk] = sums.map(|sum| arithmetic.mul(sum, scale));
            sums = [A::ZERO; CHUNK];
        }
        scale
    }

    /// Solves a hub's row for itself, and puts the result in place of the hub in every other row.
    /// Returns the expected number of times that the piece is there before it gets away.
    fn settle_hub(
        &mut self,
        hub: usize,
        record: &mut impl FnMut(usize, Event<A::Number>) -> Result<()>,
        run: &Run,
    ) -> Result<A::Number> {
        let (arithmetic, lane) = (self.arithmetic, self.lanes.vacate(hub as u32));
        let own = &mut self.rows[self.row_of[hub] as usize * self.width..][..self.width];
        own[lane] = A::ZERO;
        let own = &mut own[..self.lanes.used];
        let away = own[LEAVES..].iter().fold(A::ZERO, |sum, &chance| arithmetic.add(sum, chance));
        let repeats = arithmetic.recip(away);
        let settled = &mut self.settled[..own.len()];
        for (own, settled) in own.iter_mut().zip(&mut *settled) {
            *own = arithmetic.mul(*own, repeats);
            *settled = *own;
        }
        record(hub, Event::Costs(settled[COST]))?;
        for (&amount, &lower) in settled.iter().zip(self.lanes.hub_in.iter()).skip(FIXED_LANES) {
            if lower != VACANT && amount != A::ZERO {
                record(hub, Event::Depends { lower, amount })?;
            }
        }
        for (row, &higher) in self.rows.chunks_exact_mut(self.width).zip(self.node_in.iter()) {
            let amount = std::mem::replace(&mut row[lane], A::ZERO);
            if amount != A::ZERO {
                for (value, &part) in row.iter_mut().zip(&*settled) {
                    *value = arithmetic.mul_add(amount, part, *value);
                }
                record(hub, Event::Substituted { higher, amount })?;
                run.tick(settled.len() / CHUNK * A::COST)?;
            }
        }
        run.tick(self.node_in.len())?;
        Ok(repeats)
    }
}

/// Sets `x` on the hubs, after which one sweep gives the rest.
pub fn solve_hubs<A: Arithmetic>(
    chain: &impl Chain,
    plan: &Plan,
    arithmetic: &A,
    cost: impl Fn(usize) -> A::Number,
    x: &mut [A::Number],
    run: &Run,
) -> Result<()> {
    if plan.hubs.is_empty() {
        return Ok(());
    }
    let mut terms = Buffer::new(run);
    let record = |hub: usize, event| {
        match event {
            Event::Costs(cost) => x[hub] = cost,
            Event::Depends { lower, amount } => terms.push((hub as u32, lower, amount))?,
            _ => {}
        }
        Ok(())
    };
    eliminate(chain, plan, arithmetic, cost, record, run)?;
    terms.iter().rev().try_for_each(|&(hub, lower, amount)| {
        x[hub as usize] = arithmetic.mul_add(amount, x[lower as usize], x[hub as usize]);
        run.tick(A::COST)
    })
}
