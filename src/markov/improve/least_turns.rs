//! Policy iteration for the fewest turns, and the checks that let its result be vouched for.
//!
//! A wrong choice costs its margin each time that it is met, and a long game meets it often. So at
//! a mean of 1e18, a margin of one turn, far below a double's precision, may double the mean. Three
//! levels of precision are tried in turn, and each must show that it was enough:
//!
//! 1. Doubles, if they were eliminated and every choice is clear of their error or exactly tied.
//! 2. Doubles, with a correction if need be, if every equation and every choice is met to within a
//!    small part of the turns that a draw takes. That part bounds the relative error.
//! 3. Wide numbers, if every choice is clear of their error, or that times the longest game is
//!    negligible.
//!
//! A correction costs one more solve. A solve in wide numbers costs `Wides::COST` times as much.

use super::{
    compare::{Faster, FasterCorrected, Sure},
    hasten::hasten,
    policy_iteration::{Improvement, MAX_ROUNDS, PolicyIteration},
};
use crate::{
    buffer::Buffer,
    error::{Kind, Result, error},
    markov::{
        graph::reachability::{Fate, nodes_where},
        linear::{
            any_chain::Cost,
            band::row_slots::unaffordable,
            residual::{are_turns, largest, least_positive},
            system::{Margin, Method, ROUNDING, System, TOLERANCE, add_to, out_of_range},
        },
        number::wide::{Wide, Wides},
        policy::{DecisionProcess, Pace, Policy},
    },
    run::Run,
};

/// Past this many draws, chances that matter could underflow a double.
const MAX_DRAWS: f64 = 1e280;

/// While choices are changing, iteration need not be close. It is safe so long as its residuals are
/// under a draw's turns, so it starts with this part of them.
const ROUGH: f64 = 0.5;

/// The largest residual that one correction can remove.
const CORRECTABLE: f64 = 1e-5;

/// Makes the policy the fastest wherever it is sure to finish, and writes its expected turns over
/// the zeros in `turns`.
pub fn least_turns(
    policy: &mut Policy<impl DecisionProcess>,
    turns: &mut [f64],
    run: &Run,
) -> Result<()> {
    let Policy { chain, fates, guess } = policy;
    if let Some(guess) = guess.take() {
        run.zip(turns, &guess, |turns, guess| *turns = guess)?;
    }
    let active = nodes_where(fates, |fate| fate == Fate::Sure, run)?;
    let sure = Sure::new(fates, run)?;
    let mut iteration =
        PolicyIteration { pace: chain.pace(run)?, chain, sure, active: &active, run };
    if iteration.pace.has_free_loops && !iteration.chain.has_choices() {
        iteration.measure_free_run()?;
    }
    if let Err(error) = iteration.at_any_precision(turns) {
        // It may be only a policy on the way whose games are too long.
        if error.kind != Kind::Inaccurate
            || !iteration.chain.has_choices()
            || !hasten(&mut iteration)?
        {
            return Err(error);
        }
        run.zip(turns, &active, |turns, _| *turns = 0.0)?;
        iteration.at_any_precision(turns)?;
    }
    if sure.is_everywhere() {
        return Ok(());
    }
    run.for_range(0..turns.len(), |node| {
        if fates[node] != Fate::Sure {
            turns[node] = f64::INFINITY;
        }
        Ok(())
    })
}

/// How a policy's turns were found.
#[derive(Clone, Copy)]
struct Evaluation {
    method: Method,
    /// What a choice must gain to be made.
    margin: Margin,
    longest: f64,
}

/// What may be left over in turns that are vouched for.
struct Allowance {
    /// From any choice that is not made.
    gain: f64,
    /// In any equation. It is too small to pass for such a gain.
    residual: f64,
}

impl Allowance {
    fn new(per_draw: f64, pace: Pace) -> Self {
        let gain = TOLERANCE * per_draw / 8.0;
        Self { gain, residual: gain / (2.0 * pace.sure_gain()).max(1.0 / 8.0) }
    }
}

impl<C: DecisionProcess> PolicyIteration<'_, C> {
    /// With one policy the run can be solved for, which beats a bound that holds for all.
    fn measure_free_run(&mut self) -> Result<()> {
        let costs = self.system().turn_costs()?;
        let is_free = |node| self.active[node] && costs[node] == 0.0;
        let free = Buffer::from_fn(self.run, costs.len(), is_free)?;
        let mut draws = Buffer::filled(self.run, costs.len(), 0.0)?;
        let ones = Buffer::filled(self.run, costs.len(), 1.0)?;
        System { active: &free, ..self.system() }.solve(
            Cost::ByNode(&ones),
            &mut draws,
            &|_| 0.1,
        )?;
        let free_run = (2.0 + 2.0 * largest(&draws, self.run)?).min(self.pace.free_run);
        self.pace = Pace { free_run, has_free_loops: false, ..self.pace };
        Ok(())
    }

    fn at_any_precision(&mut self, turns: &mut [f64]) -> Result<()> {
        if self.in_doubles(turns)? || self.in_wide::<3>(turns)? || self.in_wide::<18>(turns)? {
            return Ok(());
        }
        Err(error!(
            Inaccurate,
            "the games on this board take so many draws that 1152 bits cannot decide its choices"
        ))
    }

    /// Policy iteration in doubles. Returns whether it can vouch for the turns.
    fn in_doubles(&mut self, turns: &mut [f64]) -> Result<bool> {
        let mut slack = if self.chain.has_choices() { ROUGH } else { TOLERANCE };
        let (mut rounds, mut is_iterated) = (0, false);
        while rounds < MAX_ROUNDS {
            let Some(found) = self.evaluate(turns, slack, is_iterated)? else { break };
            is_iterated = found.method != Method::Eliminated;
            let is_rough = is_iterated && slack > TOLERANCE;
            let outcome = self.improve(turns, found, is_rough)?;
            if outcome == Improvement::Changed {
                slack = TOLERANCE.max(slack / 16.0);
            } else if is_rough {
                slack = TOLERANCE;
            } else {
                return Ok(self.is_settled(turns, found, outcome)?
                    || self.needs_no_correction(turns)?
                    || self.with_correction(turns)?);
            }
            rounds += usize::from(is_iterated);
        }
        Ok(false)
    }

    /// Whether doubles alone vouch for a policy that they could not improve.
    fn is_settled(
        &mut self,
        turns: &mut [f64],
        found: Evaluation,
        outcome: Improvement,
    ) -> Result<bool> {
        let Method::Iterated(residual) = found.method else {
            return Ok(found.margin.relative <= 2.0 * TOLERANCE
                && (outcome == Improvement::Clear || self.has_free_ties(turns, found.margin)?));
        };
        let rounding = (self.chain.widest() + 4) as f64 * f64::EPSILON * found.longest;
        let missed_gain =
            if self.chain.has_choices() { found.margin.absolute + rounding } else { 0.0 };
        let allowed = TOLERANCE * self.per_draw(turns)?;
        Ok(residual + rounding + missed_gain <= allowed)
    }

    /// Solves for the policy's turns, with residuals of about `slack` times those of a draw.
    /// Returns `None` if they are out of a double's range.
    fn evaluate(
        &self,
        turns: &mut [f64],
        slack: f64,
        was_iterated: bool,
    ) -> Result<Option<Evaluation>> {
        let (system, per_draw) = (self.system(), self.pace.per_draw(f64::INFINITY));
        let tolerance =
            |largest: f64| (slack * per_draw).max((largest * ROUNDING).min(CORRECTABLE * per_draw));
        let solve = if was_iterated { System::iterate_again } else { System::solve };
        let method = solve(&system, Cost::Turns, turns, &tolerance)?;
        let longest = largest(turns, self.run)?;
        let margin = match method {
            Method::Eliminated => Margin { relative: system.blur(), absolute: 0.0 },
            Method::Iterated(_) => {
                let absolute = tolerance(longest) * self.pace.sure_gain().max(1.0 / 8.0);
                Margin { relative: 0.0, absolute }
            }
        };
        Ok((longest < MAX_DRAWS * self.pace.least_cost).then_some(Evaluation {
            method,
            margin,
            longest,
        }))
    }

    fn improve(
        &mut self,
        turns: &mut [f64],
        found: Evaluation,
        is_rough: bool,
    ) -> Result<Improvement> {
        if !self.chain.has_choices() {
            return Ok(Improvement::Clear);
        }
        // Gains that are passed on pile up error, which must not outweigh the cost of any loop, nor
        // disturb values that may be final.
        let Evaluation { method, margin, longest } = found;
        let is_safe = match method {
            Method::Eliminated => self.pace.outweighs(margin.relative * longest),
            Method::Iterated(_) => is_rough,
        };
        let looks_ahead = is_safe && !self.pace.has_free_loops;
        self.improve_by(Faster { looks_ahead, ..Faster::new(self.sure, turns, margin) })
    }

    /// Whether every doubt is an exact tie. Free loops make those common, and can make games so
    /// long that no precision would settle them; without such loops, a correction is quicker.
    fn has_free_ties(&mut self, turns: &mut [f64], margin: Margin) -> Result<bool> {
        Ok(self.pace.has_free_loops && self.has_only_ties(Faster::new(self.sure, turns, margin))?)
    }

    /// Whether `turns` meets every equation and every choice as it is.
    fn needs_no_correction(&mut self, turns: &[f64]) -> Result<bool> {
        let Allowance { gain, residual } = Allowance::new(self.per_draw(turns)?, self.pace);
        Ok(are_turns(self.chain, self.active, turns, 2.0 * residual, self.run)?
            && !self.improve_corrected(turns, &[], gain)?)
    }

    /// Holds `turns` fixed and solves for what it lacks, which doubles the digits in each margin.
    fn with_correction(&mut self, turns: &mut [f64]) -> Result<bool> {
        let (run, mut per_draw) = (self.run, self.per_draw(turns)?);
        let mut correction = Buffer::filled(run, turns.len(), 0.0)?;
        for _ in 0..MAX_ROUNDS {
            let Allowance { gain, residual } = Allowance::new(per_draw, self.pace);
            if !self.correct(turns, &mut correction, residual)? {
                break;
            } else if self.improve_corrected(turns, &correction, gain)? {
                continue;
            }
            add_to(turns, &correction, run)?;
            // The shortest game may have turned out shorter than was allowed for.
            let supposed = std::mem::replace(&mut per_draw, self.per_draw(turns)?);
            if per_draw >= 0.99 * supposed {
                return Ok(true);
            }
            correction = Buffer::filled(run, turns.len(), 0.0)?;
        }
        Ok(false)
    }

    /// Returns whether a choice changed.
    fn improve_corrected(
        &mut self,
        turns: &[f64],
        correction: &[f64],
        margin: f64,
    ) -> Result<bool> {
        let mut criterion = FasterCorrected { sure: self.sure, turns, correction, margin };
        Ok(self.chain.has_choices() && self.chain.improve(&mut criterion, self.run)?)
    }

    /// Solves for the correction. Returns whether the residuals are then allowed.
    fn correct(&self, turns: &[f64], correction: &mut [f64], allowed: f64) -> Result<bool> {
        let system = self.system();
        let mut residuals = system.turn_costs()?;
        let mut rounding = system.residuals(&mut residuals, turns, allowed / 4.0)?;
        if rounding <= allowed {
            system.solve(Cost::ByNode(&residuals), correction, &|_| allowed)?;
            rounding += system.residuals(&mut residuals, correction, allowed / 4.0)?;
        }
        Ok(largest(&residuals, self.run)? + rounding <= 2.0 * allowed)
    }

    /// The fewest turns for each draw, in any game with these means.
    fn per_draw(&self, turns: &[f64]) -> Result<f64> {
        let has_free_draws = self.pace.free_run > 1.0;
        let shortest =
            if has_free_draws { least_positive(turns, self.run)? } else { f64::INFINITY };
        Ok(self.pace.per_draw(shortest))
    }

    /// Policy iteration in wide numbers. Returns whether it can vouch for the turns.
    fn in_wide<const LIMBS: usize>(&mut self, turns: &mut [f64]) -> Result<bool> {
        let run = self.run;
        let mut wide = Buffer::filled(run, turns.len(), Wide::<LIMBS>::ZERO)?;
        let outcome = self.improve_in_wide(&mut wide)?.ok_or_else(unaffordable)?;
        run.for_range(0..turns.len(), |node| {
            turns[node] = wide[node].to_f64();
            Ok(())
        })?;
        let longest = largest(turns, run)?;
        if !longest.is_finite() {
            return Err(out_of_range());
        }
        let per_draw = Wide::<LIMBS>::from_f64(self.per_draw(turns)?);
        let allowed = per_draw * Wide::from_f64(TOLERANCE / 8.0);
        Ok(outcome == Improvement::Clear || Wide::from_f64(longest) * Wides::BLUR <= allowed)
    }
}
