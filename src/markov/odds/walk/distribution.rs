//! The chance of finishing on each turn, and the likeliest.

use super::{
    step::Walk,
    tail::{Question, walk_until},
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::Chain,
        graph::reachability::Fate,
        linear::{absorption::finish_chances, any_chain::Decided},
        number::chances::Chances,
    },
    run::Run,
};

/// Writes the chance of finishing on each turn over the zeros in `chances`, and returns the chance
/// that is left.
pub fn distribution(policy: &Decided, start: usize, chances: &mut [f64], run: &Run) -> Result<f64> {
    if policy.fates[start] == Fate::Never {
        return Ok(1.0);
    }
    let unfinished = Buffer::filled(run, policy.chain.nodes(), 1.0)?;
    let mut walk = Walk::new(policy, &[start as u32], &unfinished, run)?;
    let unit = walk.unit as usize;
    run.stage(1.0, (chances.len() / unit) as f64);
    let mut finished = 0.0;
    for (step, chance) in chances.iter_mut().step_by(unit).enumerate() {
        if step > 0 {
            walk.advance()?;
        }
        // Rounding can lift a certainty just past 1.
        *chance = walk.chances[start].now.min(1.0);
        finished += *chance;
        if walk.chances[start].later == 0.0 {
            break;
        }
    }
    // Whichever of the two chances is the smaller is known the more accurately.
    Ok(if finished < 0.5 { 1.0 - finished } else { walk.chances[start].later })
}

/// The earliest of the likeliest turns to finish on, or infinity if there is none.
pub fn mode(policy: &Decided, start: usize, run: &Run) -> Result<f64> {
    // Rounding must not move an exact tie, but a long game's peak is nearly as flat.
    let tie = f64::EPSILON * (32 + 2 * policy.chain.widest()) as f64;
    let (ever, starts) = (finish_chances(policy, run)?.0, &[start as u32]);
    let mut walk = Walk::new(policy, starts, &ever, run)?;
    let (mut mode, mut best) = (f64::INFINITY, 0.0);
    // A tail only falls, so the mode is not in it.
    walk_until(&mut walk, Question { starts, work: 0, takes_tail: true }, &mut |walk| {
        let Chances { now, later } = walk.chances[start];
        if now > best * (1.0 + tie) {
            (mode, best) = (walk.turn(), now);
        }
        Ok(later <= best)
    })?;
    Ok(mode)
}
