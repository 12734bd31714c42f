//! How long a game lasts, until the first of its players finishes.

use super::{
    moments::{Length, Moments},
    players::{Players, turn_of_all},
    quantiles::Quantiles,
    step::Walk,
    tail::{Question, walk_until},
};
use crate::{
    error::Result,
    markov::{
        graph::reachability::Fate,
        linear::{absorption::finish_chances, any_chain::Decided},
    },
    run::Run,
};

/// For each level, above 0 and below 1, writes its turn, or infinity if there is none.
pub fn quantiles(
    policy: &Decided,
    start: usize,
    levels: &[f64],
    turns: &mut [f64],
    run: &Run,
) -> Result<()> {
    measure(policy, &[start as u32], levels, turns, false, run).map(drop)
}

/// Also writes the [`quantiles`] of everybody's turns. There is at least one start.
pub fn length(
    policy: &Decided,
    starts: &[u32],
    levels: &[f64],
    turns: &mut [f64],
    run: &Run,
) -> Result<Length> {
    let surely_ends = starts.iter().any(|&start| policy.fates[start as usize] == Fate::Sure);
    let moments = measure(policy, starts, levels, turns, surely_ends, run)?;
    moments.map_or(Ok(Length::ENDLESS), Moments::length)
}

fn measure(
    policy: &Decided,
    starts: &[u32],
    levels: &[f64],
    turns: &mut [f64],
    wants_moments: bool,
    run: &Run,
) -> Result<Option<Moments>> {
    let ever = finish_chances(policy, run)?.0;
    let mut players = Players::new(policy, starts, &ever, run)?;
    let mut walk = Walk::new(policy, starts, &ever, run)?;
    let mut quantiles = Quantiles::new(&walk, starts, &players, levels, turns)?;
    let mut moments = wants_moments.then(|| Moments::new(&walk, starts.len())).transpose()?;

    let takes_tail = !wants_moments || players.can_afford_repeats();
    let question = Question { starts, work: players.work(), takes_tail };
    let tail = walk_until(&mut walk, question, &mut |walk| {
        let round = walk.turn();
        players.for_each_seat(&walk.chances, 1.0, &mut |seat, chances| {
            moments.iter_mut().for_each(|moments| moments.add(round, seat, chances.now));
            quantiles.observe(turn_of_all(starts.len(), round, seat), chances, run)
        })?;
        let later = players.pass(&walk.chances)?;
        let has_moments = moments.as_ref().is_none_or(|moments| moments.are_known(round, later));
        Ok(later == 0.0 || quantiles.are_known() && has_moments)
    })?;
    let Some(tail) = tail else { return Ok(moments) };

    let mut distant = quantiles.leap(&players, tail, run)?;
    for _ in 0..tail.period {
        walk.advance()?;
        distant.observe(&mut players, &walk.chances, walk.turn())?;
        if let Some(moments) = &mut moments {
            moments.add_tail(&mut players, &walk.chances, walk.turn(), tail)?;
        }
        players.pass(&walk.chances)?;
    }
    Ok(moments)
}
