//! Gaussian elimination from the goal down, without subtraction.
//!
//! A node's *row* tells what becomes of a piece from there until it first drops below the node
//! being worked on: its cost, its chance of leaving the active nodes, and its chance of arriving at
//! each hub that a leap from above still waits for. Only the rows yet to be read are kept, in
//! [`RowSlots`].
//!
//! At a hub, the chance of not returning is summed from the other outcomes and never taken from
//! one (Grassmann, Taksar and Heyman). Nothing cancels, so huge means lose no accuracy.
//!
//! With h hubs, r slots and w lanes, it takes O((m + h r) w) time and O((h + r) w) memory.

use super::row_slots::{CHUNK, FIXED_LANES, OUTSIDE, RowSlots, unaffordable};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, descend, unrolled},
        number::arithmetic::Arithmetic,
    },
    run::Run,
};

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
    /// Past these, every lane is vacant. Most of the time it is far short of the width.
    used: usize,
}

impl Lanes<'_> {
    fn holding(&self, hub: u32) -> usize {
        let found = self.hub_in[FIXED_LANES..].iter().position(|&held| held == hub);
        FIXED_LANES + found.expect("the slots counted them")
    }

    fn occupy(&mut self, hub: u32) -> usize {
        let lane = self.holding(VACANT);
        self.hub_in[lane] = hub;
        self.used = self.used.max(lane + 1);
        lane
    }

    fn vacate(&mut self, hub: u32) -> usize {
        let lane = self.holding(hub);
        self.hub_in[lane] = VACANT;
        let last = self.hub_in[..self.used].iter().rposition(|&held| held != VACANT);
        self.used = last.unwrap_or(LEAVES) + 1;
        lane
    }
}

struct Elimination<'a, A: Arithmetic> {
    arithmetic: &'a A,
    row_of: &'a [u32],
    width: usize,
    rows: &'a mut [A::Number],
    /// By row.
    node_in: Buffer<'a, u32>,
    lanes: Lanes<'a>,
    /// Room for a hub's row.
    settled: Buffer<'a, A::Number>,
}

/// Tells `record` what happens at each active node, from the goal down.
pub fn eliminate<A: Arithmetic>(
    chain: &impl Chain,
    slots: &RowSlots,
    arithmetic: &A,
    cost: impl Fn(usize) -> A::Number,
    record: impl FnMut(usize, Event<A::Number>) -> Result<()>,
    run: &Run,
) -> Result<()> {
    if !slots.is_affordable::<A>() {
        return Err(unaffordable());
    }
    let len = slots.rows.saturating_mul(slots.width);
    // A chunk within one cache line can be read back sooner.
    let mut room = Buffer::filled(run, len.saturating_add(CHUNK), A::ZERO)?;
    let skipped = room.as_ptr().align_offset(size_of::<[f64; CHUNK]>()) % CHUNK;
    let mut state = Elimination {
        arithmetic,
        row_of: &slots.row_of,
        width: slots.width,
        rows: &mut room[skipped..][..len],
        node_in: Buffer::filled(run, slots.rows, 0)?,
        lanes: Lanes { hub_in: Buffer::filled(run, slots.width, VACANT)?, used: FIXED_LANES },
        settled: Buffer::filled(run, slots.width, A::ZERO)?,
    };
    state.set_certain(OUTSIDE, LEAVES);
    run.advance(5.0 * chain.nodes() as f64);
    match A::COST {
        1 => run.for_this_cpu(
            #[inline(always)]
            |_| state.run::<CHUNK>(chain, slots, cost, record, run),
        ),
        // Slow numbers gain nothing from summing vacant lanes.
        _ => state.run::<FIXED_LANES>(chain, slots, cost, record, run),
    }
}

impl<A: Arithmetic> Elimination<'_, A> {
    /// Sums `N` lanes at a time.
    #[inline(always)]
    fn run<const N: usize>(
        &mut self,
        chain: &impl Chain,
        slots: &RowSlots,
        cost: impl Fn(usize) -> A::Number,
        mut record: impl FnMut(usize, Event<A::Number>) -> Result<()>,
        run: &Run,
    ) -> Result<()> {
        let (mut openings, mut hubs) = (&*slots.openings, &*slots.hubs);
        descend(
            chain,
            self.width / CHUNK * A::COST,
            run,
            #[inline(always)]
            |node| {
                while let Some((leap, later)) = openings.split_first()
                    && leap.source as usize == node
                {
                    let lane = self.lanes.occupy(leap.target);
                    self.set_certain(self.row_of[leap.target as usize], lane);
                    openings = later;
                }
                if self.row_of[node] == OUTSIDE {
                    return Ok(());
                }
                let cost = cost(node);
                let mut scale = unrolled(
                    self.arithmetic,
                    chain,
                    node,
                    #[inline(always)]
                    || self.sum_exits::<N>(chain, node, cost),
                );
                if hubs.first() == Some(&(node as u32)) {
                    scale =
                        self.arithmetic.mul(scale, self.settle_hub::<N>(node, &mut record, run)?);
                    hubs = &hubs[1..];
                }
                record(node, Event::Scaled(scale))
            },
        )
    }

    fn set_certain(&mut self, row: u32, lane: usize) {
        let row = &mut self.rows[row as usize * self.width..][..self.width];
        row.fill(A::ZERO);
        row[lane] = self.arithmetic.number(1.0);
    }

    /// Makes the node's row from those of its exits. Returns one over their weight.
    #[inline(always)]
    fn sum_exits<const N: usize>(
        &mut self,
        chain: &impl Chain,
        node: usize,
        cost: A::Number,
    ) -> A::Number {
        let (arithmetic, row_of, chunks) = (self.arithmetic, self.row_of, self.width / N);
        let (rows, own) = (self.rows.as_chunks_mut::<N>().0, row_of[node] as usize);
        self.node_in[own] = node as u32;
        let mut sums = [A::ZERO; N];
        sums[COST] = cost;
        let (exits, mut scale) = (chain.exits(node), A::ZERO);
        for chunk in 0..self.lanes.used.div_ceil(N) {
            let mut total = A::ZERO;
            // The nearest target tends to come first, and is added last since it is the newest.
            for draw in exits.clone().rev() {
                let weight = draw.weight_in(arithmetic);
                add_multiple(
                    arithmetic,
                    &mut sums,
                    weight,
                    &rows[row_of[draw.target] as usize * chunks + chunk],
                );
                total = arithmetic.add(total, weight);
            }
            if chunk == 0 {
                scale = arithmetic.recip(total);
            }
            for (entry, sum) in rows[own * chunks + chunk].iter_mut().zip(&mut sums) {
                *entry = arithmetic.mul(std::mem::replace(sum, A::ZERO), scale);
            }
        }
        scale
    }

    /// Solves a hub's row for itself, and puts the result in place of the hub in every other row.
    /// Returns the expected number of times that the piece is there before it gets away.
    #[inline(always)]
    fn settle_hub<const N: usize>(
        &mut self,
        hub: usize,
        record: &mut impl FnMut(usize, Event<A::Number>) -> Result<()>,
        run: &Run,
    ) -> Result<A::Number> {
        let (arithmetic, lane) = (self.arithmetic, self.lanes.vacate(hub as u32));
        let own = &mut self.rows[self.row_of[hub] as usize * self.width..][..self.width];
        own[lane] = A::ZERO;
        let own = &mut own[..self.lanes.used.next_multiple_of(N)];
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
        // Adding one chunk of doubles is quicker than guessing wrongly that there is no need.
        let is_quick = A::COST == 1 && settled.len() == N;
        for (row, &higher) in self.rows.chunks_exact_mut(self.width).zip(self.node_in.iter()) {
            let (amount, chunks) = (row[lane], row.as_chunks_mut::<N>().0);
            if is_quick {
                add_multiple(arithmetic, &mut chunks[0], amount, &settled.as_chunks::<N>().0[0]);
            } else if amount != A::ZERO {
                for (sums, parts) in chunks.iter_mut().zip(settled.as_chunks::<N>().0) {
                    add_multiple(arithmetic, sums, amount, parts);
                }
                run.tick(settled.len().div_ceil(CHUNK) * A::COST)?;
            }
            row[lane] = A::ZERO;
            if amount != A::ZERO {
                record(hub, Event::Substituted { higher, amount })?;
            }
        }
        run.tick(self.node_in.len())?;
        Ok(repeats)
    }
}

#[inline(always)]
fn add_multiple<A: Arithmetic, const N: usize>(
    arithmetic: &A,
    sums: &mut [A::Number; N],
    factor: A::Number,
    parts: &[A::Number; N],
) {
    let parts = *parts;
    for lane in 0..N {
        sums[lane] = arithmetic.mul_add(factor, parts[lane], sums[lane]);
    }
}

/// Sets `x` on the hubs, after which one sweep gives the rest.
pub fn solve_hubs<A: Arithmetic>(
    chain: &impl Chain,
    slots: &RowSlots,
    arithmetic: &A,
    cost: impl Fn(usize) -> A::Number,
    x: &mut [A::Number],
    run: &Run,
) -> Result<()> {
    if slots.hubs.is_empty() {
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
    eliminate(chain, slots, arithmetic, cost, record, run)?;
    terms.iter().rev().try_for_each(|&(hub, lower, amount)| {
        x[hub as usize] = arithmetic.mul_add(amount, x[lower as usize], x[hub as usize]);
        run.tick(A::COST)
    })
}
