//! How far values are from meeting their equations, measured more finely than they are stored.
//!
//! Each function is one pass over its values or its draws.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, Draw, for_active, unrolled},
        number::arithmetic::Doubles,
    },
    run::{Run, STRIDE},
};

/// The largest size, or a NaN if there is one.
pub fn largest(values: &[f64], run: &Run) -> Result<f64> {
    let mut most = 0;
    for part in values.chunks(STRIDE) {
        // As bits, so that a NaN is larger than everything and not skipped.
        let larger = |most: i64, value: &f64| most.max(value.abs().to_bits() as i64);
        most = run.for_this_cpu(
            #[inline(always)]
            |_| part.iter().fold(most, larger),
        );
        run.tick(part.len())?;
    }
    Ok(f64::from_bits(most as u64))
}

/// Infinite if none is.
pub fn least_positive(values: &[f64], run: &Run) -> Result<f64> {
    let mut least = f64::INFINITY;
    run.for_each(values, |value| {
        if value > 0.0 && value < least {
            least = value;
        }
        Ok(())
    })?;
    Ok(least)
}

/// The rounded sum, and exactly what it lacks.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

/// `cost` plus the mean change in `x` from `own`, and a bound on the rounding in that. The bound is
/// under `allowed` unless `x` is astronomical.
#[inline(always)]
pub fn residual_at(
    cost: f64,
    own: f64,
    draws: impl Iterator<Item = Draw> + Clone,
    x: &[f64],
    allowed: f64,
) -> (f64, f64) {
    let (sum, size, count) =
        draws.clone().fold((cost, cost.abs(), 2), |(sum, size, count), draw| {
            let term = draw.chance * (x[draw.target] - own);
            (sum + term, size + term.abs(), count + 1)
        });
    let blur = f64::from(count) * f64::EPSILON / 2.0;
    if size * blur <= allowed {
        return (sum, size * blur);
    }
    let sum = compensated_residual(cost, own, draws, x);
    (sum, (sum.abs() + 4.0 * blur * size) * blur)
}

/// As if in twice a double's precision.
#[cold]
fn compensated_residual(cost: f64, own: f64, draws: impl Iterator<Item = Draw>, x: &[f64]) -> f64 {
    let (sum, lost) = draws.fold((cost, 0.0), |(sum, lost), Draw { chance, target, .. }| {
        let (difference, from_difference) = two_sum(x[target], -own);
        let term = chance * difference;
        let (sum, from_sum) = two_sum(sum, term);
        (sum, lost + from_sum + chance.mul_add(difference, -term) + chance * from_difference)
    });
    sum + lost
}

/// Whether `x` meets each equation for the turns to within `allowed`, rounding included.
pub fn are_turns(
    chain: &impl Chain,
    active: &[bool],
    x: &[f64],
    allowed: f64,
    run: &Run,
) -> Result<bool> {
    let mut are_met = true;
    for_active(chain, active, run, |node| {
        let cost = chain.turn_cost(node);
        let (residual, rounding) = unrolled(
            &Doubles,
            chain,
            node,
            #[inline(always)]
            || residual_at(cost, x[node], chain.exits(node), x, allowed / 8.0),
        );
        are_met &= residual.abs() + rounding <= allowed;
    })?;
    Ok(are_met)
}

/// Adds to each active node's `surplus` what flows in and takes away what flows out, given the
/// draws made on each. Returns the sum of the sizes.
///
/// Each flow is rounded, which is no worse than rounding its chance, since both ends see the same.
pub fn add_flows(
    chain: &impl Chain,
    active: &[bool],
    visits: &[f64],
    surplus: &mut [f64],
    run: &Run,
) -> Result<f64> {
    let mut lost = Buffer::filled(run, surplus.len(), 0.0)?;
    for_active(chain, active, run, |node| {
        for draw in chain.exits(node) {
            let flow = draw.chance * visits[node];
            for (end, change) in [(node, -flow), (draw.target, flow)] {
                let (sum, lack) = two_sum(surplus[end], change);
                (surplus[end], lost[end]) = (sum, lost[end] + lack);
            }
        }
    })?;
    let mut total = 0.0;
    run.for_range(0..surplus.len(), |node| {
        surplus[node] = if active[node] { surplus[node] + lost[node] } else { 0.0 };
        total += surplus[node].abs();
        Ok(())
    })?;
    Ok(total)
}
