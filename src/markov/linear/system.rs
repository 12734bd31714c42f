//! The equations of one chain: on each *active* node, `x` is a cost plus the mean of `x` after one
//! draw. Elsewhere `x` is zero.
//!
//! Given `x` on the hubs, one sweep from the goal down gives all the rest. The hubs come from
//! elimination if that is cheap, from GMRES if it is not, and from elimination after all if GMRES
//! stalls. An elimination that would be slow from the goal down is done by dissection, if that
//! helps.

use super::{
    any_chain::{AnyChain, Cost},
    band::{
        eliminate::solve_hubs,
        row_slots::{MAX_BYTES, MAX_WORK, RowSlots, unaffordable},
    },
    dissection::{
        fronts,
        order::{Budget, Dissection},
    },
    gmres::gmres,
    residual::{largest, least_positive, residual_at},
};
use crate::{
    buffer::Buffer,
    error::{Error, Result, error},
    markov::{
        chain::{Chain, Draw, for_active, sweep, weighted_sum},
        number::arithmetic::{Arithmetic, Doubles},
    },
    run::Run,
};

/// The relative error that each of the two checks on an answer may let through.
pub const TOLERANCE: f64 = 4e-10;

/// Iteration cannot count on a residual below this part of the largest value.
pub const ROUNDING: f64 = 1e-13;

/// The most times that iteration solves for what its answer so far lacks.
pub const MAX_REFINEMENTS: usize = 4;

/// Finding a dissection costs about so many multiplications for each draw.
const DISSECTION_WORK: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Eliminated,
    /// With residuals of at most this, besides the rounding in one sweep.
    Iterated(f64),
}

/// A difference no larger than this may be error.
#[derive(Clone, Copy)]
pub struct Margin {
    pub relative: f64,
    pub absolute: f64,
}

impl Margin {
    pub fn at(self, value: f64) -> f64 {
        self.relative * value + self.absolute
    }
}

pub struct System<'s, 'a> {
    pub chain: AnyChain<'s>,
    /// By node. From each active node the piece surely reaches one that is not.
    pub active: &'s [bool],
    pub run: &'s Run<'a>,
}

pub fn out_of_range() -> Error {
    error!(
        Inaccurate,
        "the games on this board are so long that a finite answer overflows a double"
    )
}

impl<'a> System<'_, 'a> {
    pub fn row_slots(&self) -> Result<RowSlots<'a>> {
        self.chain.loops.row_slots(self.active, None, self.run)
    }

    /// The relative error of elimination in doubles: a few roundings for each node, none of them
    /// amplified.
    pub fn blur(&self) -> f64 {
        2.0 * f64::EPSILON * (self.chain.nodes() + self.chain.widest() + 64) as f64
    }

    /// By node, the mean of `value` over one draw.
    pub fn expected(&self, value: impl Fn(usize, Draw) -> f64) -> Result<Buffer<'a, f64>> {
        let mut means = Buffer::filled(self.run, self.active.len(), 0.0)?;
        for_active(&self.chain, self.active, self.run, |node| {
            means[node] = weighted_sum(&Doubles, self.chain.draws(node), |draw| value(node, draw));
        })?;
        Ok(means)
    }

    /// By node, the cost that makes `x` count turns.
    pub fn turn_costs(&self) -> Result<Buffer<'a, f64>> {
        let mut costs = Buffer::filled(self.run, self.active.len(), 0.0)?;
        for_active(&self.chain, self.active, self.run, |node| {
            costs[node] = self.chain.turn_cost(node)
        })?;
        Ok(costs)
    }

    /// Replaces each cost by how far `x` is from meeting its equation. Returns a bound on the
    /// rounding in that, which is under `allowed` unless `x` is astronomical.
    pub fn residuals(&self, costs: &mut [f64], x: &[f64], allowed: f64) -> Result<f64> {
        let mut worst = 0.0;
        for_active(&self.chain, self.active, self.run, |node| {
            let rounding;
            (costs[node], rounding) =
                residual_at(costs[node], x[node], self.chain.exits(node), x, allowed);
            worst = if rounding > worst { rounding } else { worst };
        })?;
        Ok(worst)
    }

    /// Solves for `x`, which arrives as a guess that is zero off the active nodes. An iterated
    /// answer's residuals are within `tolerance(its largest value)`.
    pub fn solve(
        &self,
        cost: Cost,
        x: &mut [f64],
        tolerance: &dyn Fn(f64) -> f64,
    ) -> Result<Method> {
        if self.chain.is_tangled() {
            return self.iterate_again(cost, x, tolerance);
        }
        let slots = self.row_slots()?;
        if !slots.is_cheap()
            && let Some(residual) = self.iterate(&slots.hubs, cost, x, tolerance)?
        {
            return Ok(Method::Iterated(residual));
        }
        self.eliminate(&slots, cost, x).map(|()| Method::Eliminated)
    }

    /// [`Self::solve`], for a chain much like one that was not cheap to eliminate.
    pub fn iterate_again(
        &self,
        cost: Cost,
        x: &mut [f64],
        tolerance: &dyn Fn(f64) -> f64,
    ) -> Result<Method> {
        let hubs = self.chain.loops.hubs(self.active, self.run)?;
        if !hubs.is_empty()
            && let Some(residual) = self.iterate(&hubs, cost, x, tolerance)?
        {
            return Ok(Method::Iterated(residual));
        }
        self.eliminate(&self.row_slots()?, cost, x).map(|()| Method::Eliminated)
    }

    /// Solves for costs that are not negative, to within [`TOLERANCE`] of the largest value, and of
    /// each value unless they span many orders.
    pub fn solve_closely(&self, costs: &[f64]) -> Result<(Buffer<'a, f64>, Method)> {
        let (slots, mut x) = (self.row_slots()?, Buffer::filled(self.run, costs.len(), 0.0)?);
        if !slots.is_cheap()
            && let Some(residual) = self.refine(&slots.hubs, costs, &mut x)?
        {
            return Ok((x, Method::Iterated(residual)));
        }
        self.eliminate(&slots, Cost::ByNode(costs), &mut x)?;
        match largest(&x, self.run)?.is_finite() {
            true => Ok((x, Method::Eliminated)),
            false => Err(out_of_range()),
        }
    }

    /// A dissection in which `last` comes last, if that is affordable and quicker than the band.
    pub fn dissect<A: Arithmetic>(
        &self,
        slots: &RowSlots,
        last: Option<usize>,
    ) -> Result<Option<Dissection<'a>>> {
        let draws = self.chain.size() as f64;
        let is_worth_finding = slots.work() * A::COST as f64 > DISSECTION_WORK * draws;
        // Each draw is listed at both its ends, in eight bytes.
        if slots.is_cheap() || !is_worth_finding || 8.0 * draws > MAX_BYTES {
            return Ok(None);
        }
        let multiplications = (slots.work() / 2.0).min(MAX_WORK / A::COST as f64);
        let budget = Budget { multiplications, numbers: MAX_BYTES / size_of::<A::Number>() as f64 };
        Dissection::new(&self.chain, self.active, last, budget, self.run)
    }

    /// Sets `x` to the expected sum of `value` over the draws, by elimination in any arithmetic.
    /// Returns `false` instead if that would cost too much.
    pub fn solve_in<A: Arithmetic>(
        &self,
        arithmetic: &A,
        value: &dyn Fn(Draw) -> f64,
        x: &mut [A::Number],
    ) -> Result<bool> {
        let (Self { chain, active, run }, slots) = (self, self.row_slots()?);
        let dissection = self.dissect::<A>(&slots, None)?;
        if dissection.is_none() && !slots.is_affordable::<A>() {
            return Ok(false);
        }
        let number = |draw| arithmetic.number(value(draw));
        let mut costs = Buffer::filled(run, x.len(), A::ZERO)?;
        for_active(chain, active, run, |node| {
            costs[node] = weighted_sum(arithmetic, chain.draws(node), number);
        })?;
        let cost = |node: usize| costs[node];
        if let Some(dissection) = dissection {
            fronts::solve(chain, active, &dissection, arithmetic, &cost, x, run)?;
        } else {
            solve_hubs(chain, &slots, arithmetic, cost, x, run)?;
            sweep(chain, arithmetic, active, cost, x, run)?;
        }
        Ok(true)
    }

    /// Solves for `x` by elimination. Returns `false` instead if that would cost too much.
    pub fn try_to_eliminate(&self, slots: &RowSlots, cost: Cost, x: &mut [f64]) -> Result<bool> {
        let Self { chain, active, run } = self;
        if let Some(dissection) = self.dissect::<Doubles>(slots, None)? {
            let cost = |node: usize| cost.on(chain, node);
            fronts::solve(chain, active, &dissection, &Doubles, &cost, x, run)?;
        } else if slots.is_affordable::<Doubles>() {
            chain.loops.solve_hubs(slots, cost, x, run)?;
            chain.loops.sweep(active, cost, x, run)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn eliminate(&self, slots: &RowSlots, cost: Cost, x: &mut [f64]) -> Result<()> {
        self.try_to_eliminate(slots, cost, x)?.then_some(()).ok_or_else(unaffordable)
    }

    /// Adds to `x` until its residuals are small enough. Each draw of a game adds one of them to
    /// the error, so in a long game they must be far below a double's rounding.
    fn refine(&self, hubs: &[u32], costs: &[f64], x: &mut [f64]) -> Result<Option<f64>> {
        let run = self.run;
        let (mut draws, ones) =
            (Buffer::filled(run, x.len(), 0.0)?, Buffer::filled(run, x.len(), 1.0)?);
        if self.iterate(hubs, Cost::ByNode(&ones), &mut draws, &|_| 0.1)?.is_none() {
            return Ok(None);
        }
        let share = TOLERANCE / largest(&draws, run)?;
        drop((draws, ones));
        let mut residuals = Buffer::mapped(run, costs, |cost| cost)?;
        let (mut rounding, mut wanted, mut enough) = (0.0, 0.0_f64, None);
        for _ in 0..MAX_REFINEMENTS {
            let mut part = Buffer::filled(run, x.len(), 0.0)?;
            let tolerance = |largest: f64| (wanted / 2.0).max(ROUNDING * largest);
            if self.iterate(hubs, Cost::ByNode(&residuals), &mut part, &tolerance)?.is_none() {
                break;
            }
            add_to(x, &part, run)?;
            wanted = share * least_positive(x, run)?;
            rounding += self.residuals(&mut residuals, &part, wanted / 16.0)?;
            let worst = largest(&residuals, run)? + rounding;
            enough = (worst <= share * largest(x, run)?).then_some(worst);
            if worst <= wanted {
                break;
            }
        }
        Ok(enough)
    }

    fn iterate(
        &self,
        hubs: &[u32],
        cost: Cost,
        x: &mut [f64],
        tolerance: &dyn Fn(f64) -> f64,
    ) -> Result<Option<f64>> {
        let (run, nodes) = (self.run, x.len());
        let mut guess = Buffer::mapped(run, hubs, |hub| x[hub as usize])?;
        let mut map = |from: &[f64], with_costs: bool, to: &mut [f64]| {
            run.for_range(0..hubs.len(), |index| {
                x[hubs[index] as usize] = from[index];
                Ok(())
            })?;
            let cost = if with_costs { cost } else { Cost::Nothing };
            self.chain.loops.sweep(self.active, cost, x, run)?;
            run.for_range(0..hubs.len(), |index| {
                to[index] = x[hubs[index] as usize];
                Ok(())
            })
        };
        gmres(&mut guess, nodes, &mut map, tolerance, run)
    }
}

pub fn add_to(sums: &mut [f64], parts: &[f64], run: &Run) -> Result<()> {
    run.for_range(0..parts.len(), |index| {
        sums[index] += parts[index];
        Ok(())
    })
}
