//! A choice at every jump, and where each roll then comes to rest.

use super::{
    kernels::Landings,
    rules::{Dice, Overshoot},
};
use crate::{
    board::model::Play,
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Amount, Chain, Draw, Outcomes, mean_turns},
        policy::{Criterion, DecisionProcess, Pace},
    },
    run::Run,
};
use std::iter::once;

pub struct DicePlay<'a> {
    dice: &'a Dice<'a>,
    /// By jump.
    take: Buffer<'a, bool>,
    /// Where a piece ends up after landing on each square. It runs on past the goal, unless
    /// overshooting stays put.
    rest: Buffer<'a, u32>,
}

impl<'a> DicePlay<'a> {
    /// The jumps taken must not chain into a cycle.
    pub fn new(dice: &'a Dice, take: Buffer<'a, bool>, run: &Run<'a>) -> Result<Self> {
        let stays = dice.overshoot == Overshoot::Stay || dice.goal == 0;
        let len = dice.goal + if stays { 1 } else { dice.faces.len() };
        let rest = Buffer::from_fn(run, len, |square| square.min(dice.goal) as u32)?;
        let mut play = Self { dice, take, rest };
        play.follow_jumps(run)?;
        Ok(play)
    }

    pub fn take(&self) -> &[bool] {
        &self.take
    }

    /// The square that a count of this many lands on. Only a bounce makes them differ.
    fn landing(&self, count: usize) -> usize {
        let goal = self.dice.goal;
        if self.dice.overshoot == Overshoot::Bounce {
            goal - goal.abs_diff(count)
        } else {
            count.min(goal)
        }
    }

    /// Where a jump's rider ends up.
    #[inline]
    fn onward(&self, jump: usize) -> u32 {
        let target = self.dice.jumps[jump].target;
        if self.dice.chain { self.rest[target as usize] } else { target }
    }

    fn follow_jumps(&mut self, run: &Run) -> Result<()> {
        let dice = self.dice;
        run.for_each(&dice.jump_order, |jump| {
            let (jump, source) = (jump as usize, dice.jumps[jump as usize].source);
            self.rest[source as usize] = if self.take[jump] { self.onward(jump) } else { source };
            Ok(())
        })?;
        for count in dice.squares()..self.rest.len() {
            self.rest[count] = self.rest[self.landing(count)];
        }
        Ok(())
    }

    fn landings(&self) -> Landings<'_> {
        Landings { dice: self.dice, rest: &self.rest }
    }
}

impl Chain for DicePlay<'_> {
    #[inline]
    fn nodes(&self) -> usize {
        self.dice.squares()
    }

    #[inline(always)]
    fn on(&self, square: usize) -> Outcomes<'_> {
        let Dice { goal, faces, .. } = self.dice;
        let faces = if square == *goal { &[] } else { &**faces };
        // An extra roll that finishes ends the turn all the same.
        Outcomes { node: square, faces, targets: &self.rest[square + 1..], ends_turn: Some(*goal) }
    }

    fn widest(&self) -> usize {
        self.dice.faces.len()
    }

    fn size(&self) -> usize {
        self.nodes().saturating_mul(self.widest())
    }

    fn reach(&self) -> usize {
        self.dice.faces.len()
    }

    fn for_each_leap(
        &self,
        run: &Run,
        mut visit: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let mut visit = |count: usize| match self.rest[count] as usize {
            end if end == count => Ok(()),
            end => visit(count, end),
        };
        (self.dice.squares()..self.rest.len()).rev().try_for_each(&mut visit)?;
        run.for_each(&self.dice.sources, |source| visit(source as usize))
    }

    #[inline]
    fn turn_cost(&self, square: usize) -> f64 {
        match self.dice.extra {
            Some(face) => self.dice.turn_chance + mean_turns(once(self.draw(square, face))),
            None => self.dice.turn_chance,
        }
    }

    fn sweep(
        &self,
        active: &[bool],
        cost: impl Fn(usize) -> f64,
        x: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        self.landings().sweep(active, cost, x, run)
    }

    fn carry<T: Amount>(
        &self,
        turns: u32,
        from: &[T],
        to: &mut [T],
        scratch: &mut Buffer<T>,
        run: &Run,
    ) -> Result<()> {
        debug_assert_eq!(turns, 1);
        self.landings().carry(from, to, scratch, run)?;
        let Some(face) = self.dice.extra else { return Ok(()) };
        run.for_range(0..self.dice.goal, |square| {
            let extra = self.draw(square, face);
            if extra.turns > 0 {
                to[square] = to[square] + from[extra.target] * extra.chance;
            }
            Ok(())
        })
    }
}

impl DecisionProcess for DicePlay<'_> {
    fn has_choices(&self) -> bool {
        self.dice.has_choices
    }

    fn pace(&self, _: &Run) -> Result<Pace> {
        Ok(Pace::without_free_draws(self.dice.turn_chance))
    }

    fn improve(&mut self, criterion: &mut impl Criterion, run: &Run) -> Result<bool> {
        let (dice, mut changed) = (self.dice, false);
        run.for_each(&dice.jump_order, |jump| {
            let jump = jump as usize;
            let (stay, onward) = (dice.jumps[jump].source, self.onward(jump));
            let (now, other) = if self.take[jump] { (onward, stay) } else { (stay, onward) };
            let worth = |end: u32| criterion.worth(stay as usize, once(Draw::to(end as usize)));
            let is_open = dice.jumps[jump].optional && now != other;
            let worths = is_open.then(|| worth(other).zip(worth(now))).flatten();
            let switch = worths.is_some_and(|(other, now)| criterion.prefers(other, now));
            self.take[jump] ^= switch;
            self.rest[stay as usize] = if switch { other } else { now };
            changed |= switch;
            Ok(())
        })?;
        if changed {
            self.follow_jumps(run)?;
        }
        Ok(changed)
    }
}

impl Play for DicePlay<'_> {
    fn is_one_turn(&self) -> bool {
        self.dice.turn_chance == 0.0
    }

    fn write_take(&self, take: &mut [u8], run: &Run) -> Result<()> {
        run.for_range(0..take.len(), |jump| {
            take[jump] = self.take[jump].into();
            Ok(())
        })
    }

    fn write_uses(&self, visits: &[f64], uses: &mut [f64], run: &Run) -> Result<()> {
        let dice = self.dice;
        // By jump, the landings on its source that are yet to be counted.
        let mut landings = Buffer::filled(run, dice.jumps.len(), 0.0)?;
        run.for_range(1..self.rest.len(), |count| {
            let Some(jump) = dice.jump_at(self.landing(count)) else { return Ok(()) };
            let rolls = dice.faces.iter().zip((0..count).rev());
            for (face, square) in
                rolls.filter(|&(face, square)| face.chance > 0.0 && square < dice.goal)
            {
                landings[jump] += face.chance * visits[square];
            }
            run.tick(dice.faces.len())
        })?;
        for jump in dice.jump_order.iter().rev().map(|&jump| jump as usize) {
            if self.take[jump] {
                let rides = std::mem::take(&mut landings[jump]);
                uses[jump] += rides;
                dice.chained(jump).inspect(|&next| landings[next] += rides);
            }
            run.tick(1)?;
        }
        Ok(())
    }
}
