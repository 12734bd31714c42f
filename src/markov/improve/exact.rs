//! The choices that an exact mean must follow.
//!
//! A play whose mean is within 1e-9 of the least will do for a double, but its fraction is another
//! fraction altogether. So every choice that is not made must be slower by more than the error, or
//! exactly tied. Until that is so, the choices are made again with more digits.
//!
//! Each precision takes at least one elimination, and showing a tie takes one more.

use super::{
    compare::{Faster, FasterWide, Sure},
    policy_iteration::{Improvement, PolicyIteration},
};
use crate::{
    buffer::Buffer,
    error::{Result, error},
    markov::{
        graph::reachability::{Fate, nodes_where},
        linear::{any_chain::Cost, band::row_slots::too_entangled, system::Margin},
        number::wide::{Wide, Wides},
        policy::{DecisionProcess, Policy},
    },
    run::Run,
};
use std::ops::Range;

/// Outside this, a mean in doubles may have overflowed or underflowed on the way.
const SAFE_MEANS: Range<f64> = 1e-280..1e280;

/// Makes a policy that is nearly the fastest the very fastest.
pub fn exact_choices(policy: &mut Policy<impl DecisionProcess>, run: &Run) -> Result<()> {
    let Policy { chain, fates, .. } = policy;
    let active = nodes_where(fates, |fate| fate == Fate::Sure, run)?;
    let sure = Sure::new(fates, run)?;
    let iteration =
        &mut PolicyIteration { pace: chain.pace(run)?, chain, sure, active: &active, run };
    if in_doubles(iteration)? || in_wide::<3>(iteration)? || in_wide::<18>(iteration)? {
        return Ok(());
    }
    Err(error!(
        Limit,
        "two plays on this board have means too close to tell which is the less, so neither exact mean can be given"
    ))
}

/// Returns whether the choices are now shown to be the best.
fn in_doubles(iteration: &mut PolicyIteration<impl DecisionProcess>) -> Result<bool> {
    let (sure, active, run) = (iteration.sure, iteration.active, iteration.run);
    let turns = &mut *Buffer::filled(run, active.len(), 0.0)?;
    loop {
        let system = iteration.system();
        if !system.try_to_eliminate(&system.row_slots()?, Cost::Turns, turns)? {
            return Err(too_entangled());
        }
        let mut are_safe = true;
        run.zip(turns, active, |mean, is_active| {
            are_safe &= !is_active || SAFE_MEANS.contains(mean)
        })?;
        if !are_safe {
            return Ok(false);
        }
        let margin = Margin { relative: 4.0 * system.blur(), absolute: 0.0 };
        match iteration.improve_by(Faster::new(sure, turns, margin))? {
            Improvement::Changed => {}
            Improvement::InDoubt => {
                return iteration.has_only_ties(Faster::new(sure, turns, margin));
            }
            Improvement::Clear => return Ok(true),
        }
    }
}

/// Likewise.
fn in_wide<const LIMBS: usize>(
    iteration: &mut PolicyIteration<impl DecisionProcess>,
) -> Result<bool> {
    let turns = &mut *Buffer::filled(iteration.run, iteration.active.len(), Wide::<LIMBS>::ZERO)?;
    match iteration.improve_in_wide(turns)? {
        Some(Improvement::InDoubt) => {
            let (sure, wides) = (iteration.sure, &Wides::default());
            iteration.has_only_ties(FasterWide {
                sure,
                wides,
                turns,
                looks_ahead: false,
                was_in_doubt: false,
            })
        }
        outcome => Ok(outcome.is_some()),
    }
}
