//! The equations of one play: on each *active* square, `x` is a cost plus the mean of `x` after
//! one roll. Elsewhere `x` is zero.
//!
//! Given `x` on the *hubs*, the squares that some landing goes back to, one sweep from the goal
//! down gives all the rest. The hubs come from elimination if that is cheap, from GMRES if it is
//! not, and from elimination after all if GMRES stalls.

use super::{eliminate::Plan, fate::Fate, gmres::fixed_point, number::Number, play::Play};
use crate::{
    buffer::Buffer,
    error::{Error, Result, error},
    run::{Run, STRIDE},
    vector::prefetch,
};

/// The relative error that each of the two checks on an answer may let through.
pub const TOLERANCE: f64 = 4e-10;

/// So many squares before a jump, a sweep asks for the memory at its far end.
const LOOK_AHEAD: usize = 96;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Eliminated,
    Iterated,
}

/// A die's chances. They are rounded, so they are treated as weights that need not sum to one.
pub struct Die<'a, T> {
    pub weights: Buffer<'a, T>,
    /// By the number of faces that move the piece: one over their weight.
    pub scales: Buffer<'a, T>,
}

pub struct System<'s, 'a> {
    pub play: &'s Play<'s>,
    /// By square. From each active square the piece surely reaches one that is not.
    pub active: &'s [bool],
    pub run: &'s Run<'a>,
}

/// The squares short of the goal whose fate passes the test.
pub fn squares_where<'a>(
    play: &Play,
    test: impl Fn(Fate) -> bool,
    run: &Run<'a>,
) -> Result<Buffer<'a, bool>> {
    let mut active = Buffer::mapped(run, &play.fates, test)?;
    active[play.game.goal] = false;
    Ok(active)
}

pub fn largest(values: &[f64]) -> f64 {
    // As bits, so that a NaN is larger than everything and not skipped.
    f64::from_bits(values.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0))
}

/// The rounded sum, and exactly what it lacks.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

/// `cost` plus each `chance * (next - own)`, as if in twice a double's precision.
#[cold]
fn careful_residual(cost: f64, own: f64, rolls: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, lost) = rolls.fold((cost, 0.0), |(sum, lost), (chance, next)| {
        let (difference, from_difference) = two_sum(next, -own);
        let term = chance * difference;
        let (sum, from_sum) = two_sum(sum, term);
        (sum, lost + from_sum + chance.mul_add(difference, -term) + chance * from_difference)
    });
    sum + lost
}

pub fn unsolved() -> Error {
    error!(
        Inaccurate,
        "the games on this board are too long for iteration to vouch for, and too many of its jumps overlap for elimination"
    )
}

pub fn out_of_range() -> Error {
    error!(
        Inaccurate,
        "the games on this board are so long that a finite answer overflows a double"
    )
}

impl<'a> System<'_, 'a> {
    pub fn die<T: Number>(&self) -> Result<Die<'a, T>> {
        let weights = Buffer::mapped(self.run, &self.play.game.chances, T::from_f64)?;
        let mut total = T::ZERO;
        let scales = Buffer::from_fn(self.run, weights.len() + 1, |faces| {
            total = faces.checked_sub(1).map_or(total, |last| total + weights[last]);
            if total > T::ZERO { total.recip() } else { T::ZERO }
        })?;
        Ok(Die { weights, scales })
    }

    /// By square, the mean over one roll of `value(square, next square, whether a turn ends)`.
    pub fn expected(&self, value: impl Fn(usize, usize, bool) -> f64) -> Result<Buffer<'a, f64>> {
        let game = self.play.game;
        let mut means = Buffer::filled(self.run, game.squares(), 0.0)?;
        self.for_active(|square| {
            for (face, chance) in game.faces() {
                let next = self.play.next(square, face);
                means[square] +=
                    chance * value(square, next, Some(face) != game.extra || !self.active[next]);
            }
        })?;
        Ok(means)
    }

    /// By square, the chance that a roll ends a turn: the cost that makes `x` count turns.
    pub fn turn_costs<T: Number>(&self) -> Result<Buffer<'a, T>> {
        let game = self.play.game;
        let others = game.faces().filter(|&(face, _)| Some(face) != game.extra);
        let usual = others.fold(T::ZERO, |sum, (_, chance)| sum + T::from_f64(chance));
        Buffer::from_fn(self.run, game.squares(), |square| match game.extra {
            Some(face) if !self.active[self.play.next(square, face)] => {
                usual + T::from_f64(game.chances[face])
            }
            _ => usual,
        })
    }

    pub fn for_active(&self, mut visit: impl FnMut(usize)) -> Result<()> {
        let faces = self.play.game.chances.len();
        (0..self.active.len()).filter(|&square| self.active[square]).try_for_each(|square| {
            visit(square);
            self.run.tick(faces)
        })
    }

    /// Replaces each cost by how far `x` is from meeting its equation. Returns a bound on the
    /// rounding in that, which is under `allowed` unless `x` is astronomical.
    pub fn residuals(&self, costs: &mut [f64], x: &[f64], allowed: f64) -> Result<f64> {
        let (chances, mut worst) = (&*self.play.game.chances, 0.0_f64);
        let blur = (chances.len() + 2) as f64 * f64::EPSILON / 2.0;
        self.for_active(|square| {
            let rolls = chances.iter().zip(&self.play.rest[square + 1..]);
            let rolls = rolls.map(|(&chance, &next)| (chance, x[next as usize]));
            let (mut sum, mut size) = (costs[square], costs[square].abs());
            for (chance, next) in rolls.clone() {
                let term = chance * (next - x[square]);
                (sum, size) = (sum + term, size + term.abs());
            }
            if size * blur > allowed {
                sum = careful_residual(costs[square], x[square], rolls);
                size = sum.abs() + 4.0 * blur * size;
            }
            (costs[square], worst) = (sum, worst.max(size * blur));
        })?;
        costs
            .iter_mut()
            .zip(self.active)
            .filter(|(_, active)| !**active)
            .for_each(|(cost, _)| *cost = 0.0);
        Ok(worst)
    }

    /// Solves for `x`, which arrives as a guess that is zero off the active squares. An iterated
    /// answer's residuals are within `tolerance(its largest value)`.
    pub fn solve(
        &self,
        costs: &[f64],
        x: &mut [f64],
        tolerance: &dyn Fn(f64) -> f64,
    ) -> Result<Method> {
        self.solve_by(&Plan::new(self, None)?, costs, x, tolerance)
    }

    fn solve_by(
        &self,
        plan: &Plan,
        costs: &[f64],
        x: &mut [f64],
        tolerance: &dyn Fn(f64) -> f64,
    ) -> Result<Method> {
        let die = self.die()?;
        if !plan.is_cheap() && self.iterate(&plan.hubs, &die, costs, x, tolerance)? {
            return Ok(Method::Iterated);
        }
        self.eliminate(plan, &die, costs, x).map(|()| Method::Eliminated)
    }

    /// Solves to a small error relative to the largest value, for any costs that are not negative.
    pub fn solve_closely(&self, costs: &[f64]) -> Result<Buffer<'a, f64>> {
        let plan = Plan::new(self, None)?;
        let tolerance = self.relative_tolerance(&plan)?;
        let mut x = Buffer::filled(self.run, costs.len(), 0.0)?;
        self.solve_by(&plan, costs, &mut x, &|largest| tolerance * largest)?;
        if largest(&x).is_finite() { Ok(x) } else { Err(out_of_range()) }
    }

    /// How small iteration must make its residuals, since each roll of a game adds one to the error.
    pub fn relative_tolerance(&self, plan: &Plan) -> Result<f64> {
        if plan.is_cheap() {
            return Ok(0.0);
        }
        let mut rolls = Buffer::filled(self.run, self.active.len(), 0.0)?;
        let one_each = Buffer::filled(self.run, self.active.len(), 1.0)?;
        self.solve_by(plan, &one_each, &mut rolls, &|_| 0.1)?;
        Ok(TOLERANCE / largest(&rolls))
    }

    pub fn eliminate<T: Number>(
        &self,
        plan: &Plan,
        die: &Die<T>,
        costs: &[T],
        x: &mut [T],
    ) -> Result<()> {
        plan.solve_hubs(self, die, costs, x)?;
        self.sweep(die, |square| costs[square], x)
    }

    fn iterate(
        &self,
        hubs: &[u32],
        die: &Die<f64>,
        costs: &[f64],
        x: &mut [f64],
        tolerance: &dyn Fn(f64) -> f64,
    ) -> Result<bool> {
        let mut guess = Buffer::mapped(self.run, hubs, |hub| x[hub as usize])?;
        let mut map = |from: &[f64], with_costs: bool, to: &mut [f64]| {
            hubs.iter().zip(from).for_each(|(&hub, &value)| x[hub as usize] = value);
            match with_costs {
                true => self.sweep(die, |square| costs[square], x)?,
                false => self.sweep(die, |_| 0.0, x)?,
            }
            hubs.iter().zip(to).for_each(|(&hub, value)| *value = x[hub as usize]);
            Ok(())
        };
        fixed_point(&mut guess, costs.len(), &mut map, tolerance, self.run)
    }

    /// Recomputes `x` from the goal down. A landing that goes back reads the old value there.
    fn sweep<T: Number>(&self, die: &Die<T>, cost: impl Fn(usize) -> T, x: &mut [T]) -> Result<()> {
        // The usual die gets a copy of the loop in which everything stays in registers.
        match <[T; 6]>::try_from(&*die.weights) {
            Ok(weights) => self.sweep_with(&weights, &mut [T::ZERO; 6], die, cost, x),
            Err(_) => {
                let mut sums = Buffer::filled(self.run, die.weights.len(), T::ZERO)?;
                self.sweep_with(&die.weights, &mut sums, die, cost, x)
            }
        }
    }

    /// `sums` holds what the next squares down have gathered so far of their landings.
    #[inline(always)]
    fn sweep_with<T: Number>(
        &self,
        weights: &[T],
        sums: &mut [T],
        die: &Die<T>,
        cost: impl Fn(usize) -> T,
        x: &mut [T],
    ) -> Result<()> {
        let (rest, goal, faces) = (&*self.play.rest, self.play.game.goal, weights.len());
        let gather = |sums: &mut [T], landing: T| {
            (1..faces).for_each(|face| sums[face - 1] = sums[face] + weights[face] * landing);
        };
        for &end in rest[goal + 1..].iter().rev() {
            gather(sums, x[end as usize]);
            self.run.tick(faces * T::COST as usize)?;
        }
        // The last landing is added last, since each square waits for it.
        let mut last = x[goal];
        let mut end = goal;
        while end > 0 {
            // Each stretch has one scale. Where some faces overshoot, each square has its own.
            let moving = faces.min(rest.len() - end);
            let len = if moving < faces { 1 } else { (STRIDE / faces).clamp(1, end) };
            let (scale, active, ends) = (die.scales[moving], &self.active[..end], &rest[..end]);
            for square in (end - len..end).rev() {
                if let Some(&far) = ends.get(square.wrapping_sub(LOOK_AHEAD)) {
                    prefetch(x.as_ptr().wrapping_add(far as usize));
                }
                let value = match active[square] {
                    true => (cost(square) + sums[0]) * scale + weights[0] * scale * last,
                    false => T::ZERO,
                };
                gather(sums, last);
                (x[square], last) = (value, value);
                if ends[square] as usize != square {
                    last = x[ends[square] as usize];
                }
            }
            end -= len;
            self.run.advance(len as f64);
            self.run.tick(len * faces * T::COST as usize)?;
        }
        Ok(())
    }
}
