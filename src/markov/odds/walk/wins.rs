//! Each player's chance of being first to finish. A tie in turns goes to whoever moves first.

use super::{
    players::Players,
    step::Walk,
    tail::{Question, walk_until},
};
use crate::{
    error::Result,
    markov::{
        linear::{absorption::finish_chances, any_chain::Decided},
        number::chances::Chances,
    },
    run::Run,
};

/// The walk ends once the chance that anyone wins later is below this.
const UNDECIDED: f64 = 1e-14;

/// Writes over the zeros in `wins`.
pub fn win_chances(policy: &Decided, starts: &[u32], wins: &mut [f64], run: &Run) -> Result<()> {
    let ever = finish_chances(policy, run)?.0;
    let mut players = Players::new(policy, starts, &ever, run)?;
    let mut walk = Walk::new(policy, starts, &ever, run)?;
    let question =
        Question { starts, work: players.work(), takes_tail: players.can_afford_repeats() };
    let tail = walk_until(&mut walk, question, &mut |walk| {
        Ok(count_step(&mut players, &walk.chances, |_| 1.0, wins)? < UNDECIDED)
    })?;
    let Some(tail) = tail else { return Ok(()) };
    for _ in 0..tail.period {
        walk.advance()?;
        let repeats = players.repeats(&walk.chances, &|bound| tail.ending(bound).recip())?;
        count_step(&mut players, &walk.chances, |seat| repeats[seat], wins)?;
    }
    Ok(())
}

/// Adds each player's chance of winning on this step, `repeats(seat)` times. Returns the chance
/// that anyone wins later.
fn count_step(
    players: &mut Players,
    chances: &[Chances],
    repeats: impl Fn(usize) -> f64,
    wins: &mut [f64],
) -> Result<f64> {
    players.for_each_seat(chances, 1.0, &mut |seat, Chances { now, .. }| {
        // Rounding can lift a certainty just past 1.
        wins[seat] = (wins[seat] + now * repeats(seat)).min(1.0);
        Ok(())
    })?;
    players.pass(chances)
}
