//! Policy iteration, and the checks that let its result be vouched for.
//!
//! A wrong choice costs its margin each time that it is met, and a long game meets it often. So at
//! a mean of 1e18, a margin of one turn, far below a double's precision, may double the mean. Three
//! levels of precision are tried in turn, and each must show that it was enough:
//!
//! 1. Doubles, if they were eliminated and every choice is clear of their error.
//! 2. Doubles plus a correction, if every equation and every choice is met to within a small part
//!    of a turn. That part bounds the relative error.
//! 3. Wide numbers, if their error times the longest game is negligible.

use super::{
    eliminate::Plan,
    fate::Fate,
    game::Game,
    number::{Number, Wide},
    odds::finish_chances,
    play::Play,
    system::{Method, System, TOLERANCE, largest, out_of_range, squares_where},
};
use crate::{
    buffer::Buffer,
    error::{Result, error},
    run::Run,
};

/// Real boards take a handful. The limit stops rounding from making two plays alternate for ever.
const MAX_ROUNDS: usize = 1000;

/// Past this many rolls, chances that matter could underflow a double.
const MAX_ROLLS: f64 = 1e280;

/// Iteration cannot count on a residual below this part of the largest value.
const ROUNDING: f64 = 1e-13;

/// The largest residual that one correction can remove.
const CORRECTABLE: f64 = 1e-5;

/// Finds the best play, and writes its expected turns from each square.
pub fn optimal_play<'a>(game: &'a Game, turns: &mut [f64], run: &Run<'a>) -> Result<Play<'a>> {
    let mut play = Play::new(game, run)?;
    least_turns(&mut play, turns, run)?;
    best_chances(&mut play, run)?;
    Ok(play)
}

/// Makes the play the fastest wherever it is sure to finish, and writes its expected turns.
fn least_turns(play: &mut Play, turns: &mut [f64], run: &Run) -> Result<()> {
    let active = squares_where(play, |fate| fate == Fate::Sure, run)?;
    let search = Search { active: &active, goal: play.game.goal, run };
    turns.fill(0.0);
    if play.game.turn_chance == 0.0 {
        // Every roll gives another, so the first turn is the last.
        turns[..search.goal].fill(1.0);
    } else if !(search.in_doubles(play, turns)?
        || search.in_wide::<3>(play, turns)?
        || search.in_wide::<18>(play, turns)?)
    {
        return Err(out_of_range());
    }
    for (turns, _) in
        turns.iter_mut().zip(play.fates.iter()).filter(|&(_, &fate)| fate != Fate::Sure)
    {
        *turns = f64::INFINITY;
    }
    Ok(())
}

/// Where neither side of a choice is sure to finish, takes the one that is more likely to.
fn best_chances(play: &mut Play, run: &Run) -> Result<()> {
    if !play.game.has_choices || !play.fates.contains(&Fate::Maybe) {
        return Ok(());
    }
    let unsure = squares_where(play, |fate| fate != Fate::Sure, run)?;
    for _ in 0..MAX_ROUNDS {
        if !play.choices().any(|(stay, onward)| unsure[stay] && unsure[onward]) {
            return Ok(());
        }
        let chances = finish_chances(play, run)?;
        let likelier =
            |a: usize, b: usize| unsure[b] && chances[a] > chances[b] * (1.0 + TOLERANCE);
        if !play.improve(likelier, run)? {
            return Ok(());
        }
    }
    Err(restless())
}

fn restless() -> crate::error::Error {
    error!(Inaccurate, "the best choices had not settled after {MAX_ROUNDS} rounds")
}

struct Search<'a> {
    /// The squares, short of the goal, that are sure to finish.
    active: &'a [bool],
    goal: usize,
    run: &'a Run<'a>,
}

impl Search<'_> {
    fn is_sure(&self, square: usize) -> bool {
        self.active[square] || square == self.goal
    }

    /// Improves the choices between sure squares. The play already shuns the others.
    fn improve(&self, play: &mut Play, faster: impl Fn(usize, usize) -> bool) -> Result<bool> {
        play.improve(|a, b| self.is_sure(a) && self.is_sure(b) && faster(a, b), self.run)
    }

    fn in_doubles(&self, play: &mut Play, turns: &mut [f64]) -> Result<bool> {
        let turn_chance = play.game.turn_chance;
        // Elimination's relative error: a few roundings for each square, none of them amplified.
        let blur = 2.0 * f64::EPSILON * (play.rest.len() + 64) as f64;
        // While choices are changing, iteration need not be close. Under a turn, it is still safe.
        let mut slack = if play.game.has_choices { 0.5 } else { TOLERANCE };
        for _ in 0..MAX_ROUNDS {
            let system = System { play, active: self.active, run: self.run };
            let tolerance = |largest: f64| {
                (slack * turn_chance).max((largest * ROUNDING).min(CORRECTABLE * turn_chance))
            };
            let method = system.solve(&system.turn_costs()?, turns, &tolerance)?;
            let longest = largest(turns);
            let in_range = longest < MAX_ROLLS * turn_chance;
            if !in_range {
                return Ok(false);
            }
            let iterated_margin = tolerance(longest) / 8.0;
            let margin = |turns: f64| match method {
                Method::Eliminated => blur * turns,
                Method::Iterated => iterated_margin,
            };
            let changed = self.improve(play, |a, b| turns[a] + margin(turns[b]) < turns[b])?;
            if changed || method == Method::Iterated && slack > TOLERANCE {
                slack = if changed { TOLERANCE.max(slack / 16.0) } else { TOLERANCE };
                continue;
            }
            let is_close = |(a, b): (usize, usize)| {
                self.is_sure(a)
                    && self.is_sure(b)
                    && (turns[a] - turns[b]).abs() <= margin(turns[b])
            };
            let clear = method == Method::Eliminated
                && blur <= 2.0 * TOLERANCE
                && !play.choices().any(is_close);
            return Ok(clear || self.with_correction(play, turns)?);
        }
        Ok(false)
    }

    /// Holds `turns` fixed and solves for what it lacks, which doubles the digits in each margin.
    fn with_correction(&self, play: &mut Play, turns: &mut [f64]) -> Result<bool> {
        let allowed = TOLERANCE * play.game.turn_chance;
        let mut correction = Buffer::filled(self.run, turns.len(), 0.0)?;
        for round in 0..MAX_ROUNDS {
            let system = System { play, active: self.active, run: self.run };
            let mut residuals = system.turn_costs()?;
            let mut rounding = system.residuals(&mut residuals, turns, allowed / 4.0)?;
            if rounding > allowed {
                return Ok(false);
            } else if round > 0 {
                system.solve(&residuals, &mut correction, &|_| allowed)?;
                rounding += system.residuals(&mut residuals, &correction, allowed / 4.0)?;
            }
            let met = largest(&residuals) + rounding <= 2.0 * allowed;
            let lead = |a: usize, b: usize| (turns[b] - turns[a]) + (correction[b] - correction[a]);
            if !met && round > 0 {
                return Ok(false);
            } else if met && !self.improve(play, |a, b| lead(a, b) > allowed / 8.0)? {
                turns.iter_mut().zip(correction.iter()).for_each(|(turns, lack)| *turns += lack);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn in_wide<const LIMBS: usize>(&self, play: &mut Play, turns: &mut [f64]) -> Result<bool> {
        // Forty bits cover the rounding on the longest board.
        let blur = Wide::<LIMBS>::power_of_two(40 - 64 * LIMBS as i64);
        let margin = Wide::from_f64(1.0) + blur;
        for _ in 0..MAX_ROUNDS {
            let system = System { play, active: self.active, run: self.run };
            let plan = Plan::new(&system, None)?;
            plan.check_affordable::<Wide<LIMBS>>()?;
            let mut wide = Buffer::filled(self.run, turns.len(), Wide::<LIMBS>::ZERO)?;
            system.eliminate(&plan, &system.die()?, &system.turn_costs()?, &mut wide)?;
            if self.improve(play, |a, b| wide[a] * margin < wide[b])? {
                continue;
            }
            let allowed = Wide::from_f64(play.game.turn_chance) * Wide::from_f64(TOLERANCE / 8.0);
            if play.game.has_choices && wide.iter().any(|&turns| turns * blur > allowed) {
                return Ok(false);
            }
            turns.iter_mut().zip(wide.iter()).for_each(|(turns, wide)| *turns = wide.to_f64());
            return if largest(turns).is_finite() { Ok(true) } else { Err(out_of_range()) };
        }
        Err(restless())
    }
}
