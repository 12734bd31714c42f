//! Absorption probabilities: the chance of ever finishing, or of never doing so.
//!
//! Only the nodes that may do either have equations, and each call solves those once.

use super::{
    any_chain::Decided,
    system::{Margin, Method, System, TOLERANCE},
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::graph::reachability::{Fate, nodes_where},
    run::Run,
};

/// By node, the chance of ever finishing; and how far a mean of those may be out.
pub fn finish_chances<'a>(policy: &Decided, run: &Run<'a>) -> Result<(Buffer<'a, f64>, Margin)> {
    chances_of(Fate::Sure, policy, run)
}

/// By node, the chance of never finishing, with all its digits however small it is.
pub fn stuck_chances<'a>(policy: &Decided, run: &Run<'a>) -> Result<Buffer<'a, f64>> {
    Ok(chances_of(Fate::Never, policy, run)?.0)
}

/// By node, the chance of coming to a node with this fate, which is not `Maybe`.
fn chances_of<'a>(
    fate: Fate,
    policy: &Decided,
    run: &Run<'a>,
) -> Result<(Buffer<'a, f64>, Margin)> {
    let is_met = |node: usize| f64::from(policy.fates[node] == fate);
    let active = nodes_where(policy.fates, |fate| fate == Fate::Maybe, run)?;
    let system = System { chain: policy.chain, active: &active, run };
    let (mut chances, method) =
        system.solve_closely(&system.expected(|_, draw| is_met(draw.target))?)?;
    run.for_range(0..chances.len(), |node| {
        chances[node] = (chances[node] + is_met(node)).clamp(0.0, 1.0);
        Ok(())
    })?;
    let margin = match method {
        Method::Eliminated => Margin { relative: system.blur(), absolute: f64::MIN_POSITIVE },
        Method::Iterated(_) => Margin { relative: TOLERANCE, absolute: TOLERANCE * f64::EPSILON },
    };
    Ok((chances, margin))
}
