//! The choices that an exact mean must follow.
//!
//! A play whose mean is within 1e-9 of the least will do for a double, but its fraction is another
//! fraction altogether. So every choice that is not made must be slower by more than the error, or
//! exactly tied. Until that is so, the choices are made again with more digits.

use super::{
    compare::{Faster, FasterWide, Margin, Sure},
    policy_iteration::{Search, Verdict},
};
use crate::{
    buffer::Buffer,
    error::{Result, error},
    markov::{
        graph::reachability::{Fate, nodes_where},
        linear::any_chain::Cost,
        number::wide::{Wide, Wides},
        odds::summary::too_entangled,
        policy::{Decisions, Policy},
    },
    run::Run,
};
use std::ops::Range;

/// Outside this, a mean in doubles may have overflowed or underflowed on the way.
const SAFE_MEANS: Range<f64> = 1e-280..1e280;

/// Makes a policy that is nearly the fastest the very fastest.
pub fn exact_choices(policy: &mut Policy<impl Decisions>, run: &Run) -> Result<()> {
    let Policy { chain, fates, .. } = policy;
    let active = nodes_where(fates, |fate| fate == Fate::Sure, run)?;
    let sure = Sure::new(fates, run)?;
    let search = &mut Search { pace: chain.pace(run)?, chain, sure, active: &active, run };
    if in_doubles(search)? || in_wide::<3>(search)? || in_wide::<18>(search)? {
        return Ok(());
    }
    Err(error!(
        Limit,
        "two plays on this board have means too close to tell which is the less, so neither exact mean can be given"
    ))
}

/// Returns whether the choices are now shown to be the best.
fn in_doubles(search: &mut Search<impl Decisions>) -> Result<bool> {
    let (sure, active, run) = (search.sure, search.active, search.run);
    let turns = &mut *Buffer::filled(run, active.len(), 0.0)?;
    loop {
        let system = search.system();
        if !system.try_to_eliminate(&system.plan()?, Cost::Turns, turns)? {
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
        match search.verdict(Faster::new(sure, turns, margin))? {
            Verdict::Changed => {}
            Verdict::InDoubt => return search.has_only_ties(Faster::new(sure, turns, margin)),
            Verdict::Clear => return Ok(true),
        }
    }
}

/// Likewise.
fn in_wide<const LIMBS: usize>(search: &mut Search<impl Decisions>) -> Result<bool> {
    let turns = &mut *Buffer::filled(search.run, search.active.len(), Wide::<LIMBS>::ZERO)?;
    match search.improve_in_wide(turns)? {
        Some(Verdict::InDoubt) => {
            let (sure, wides) = (search.sure, &Wides::default());
            search.has_only_ties(FasterWide {
                sure,
                wides,
                turns,
                looks_ahead: false,
                was_in_doubt: false,
            })
        }
        verdict => Ok(verdict.is_some()),
    }
}
