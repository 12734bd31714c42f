//! A first policy for a dice board: a guess at the best choices, mended where it might not finish.

use super::{
    play::DicePlay,
    rules::{Dice, Overshoot},
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        graph::reachability::{Reversed, almost_sure_by_sweeps, almost_sure_reachability},
        policy::Policy,
    },
    run::Run,
};

pub fn first_policy<'a>(dice: &'a Dice, run: &Run<'a>) -> Result<Policy<'a, DicePlay<'a>>> {
    let guess = guess(dice, run)?;
    if dice.has_jump_cycles() {
        return mend(dice, &guess, run);
    }
    let chain = DicePlay::new(dice, guess, run)?;
    match almost_sure_by_sweeps(&chain, run)? {
        Some(fates) => Ok(Policy { chain, fates, guess: None }),
        None => mend(dice, chain.take(), run),
    }
}

/// Choices from one sweep down the board, in which snakes cost nothing and optional ones are
/// declined. With no way back, these are already the best.
fn guess<'a>(dice: &Dice, run: &Run<'a>) -> Result<Buffer<'a, bool>> {
    let mut take = Buffer::mapped(run, dice.jumps, |jump| !jump.optional)?;
    if !dice.has_choices {
        return Ok(take);
    }
    // The rolls to go after a landing on each square, and by jump from its source.
    let mut landed = Buffer::filled(run, dice.squares(), 0.0)?;
    let mut from_source = Buffer::filled(run, dice.jumps.len(), 0.0)?;
    let (landed, faces, mut last) = (&mut *landed, &*dice.faces, 0.0);
    for square in (0..dice.goal).rev() {
        run.tick(faces.len())?;
        let farther = faces[1..].iter().zip(&landed[square + 2..]).rev();
        let mut rolls = farther.fold(1.0, |sum, (face, rolls)| sum + face.chance * rolls);
        rolls += faces[0].chance * last;
        if dice.overshoot != Overshoot::Win && dice.goal - square < faces.len() {
            let moving = faces[..dice.goal - square].iter().map(|face| face.chance);
            rolls /= moving.sum::<f64>().max(1e-9);
        }
        if let Some(jump) = dice.jump_at(square) {
            from_source[jump] = rolls;
            let target = dice.jumps[jump].target as usize;
            let onward = match dice.jump_at(target) {
                _ if target <= square => rolls,
                Some(unridden) if !dice.chain => from_source[unridden],
                _ => landed[target],
            };
            take[jump] |= onward < rolls * (1.0 - 1e-14);
            rolls = if take[jump] { onward } else { rolls };
        }
        (landed[square], last) = (rolls, rolls);
    }
    Ok(take)
}

fn mend<'a>(dice: &'a Dice, guess: &[bool], run: &Run<'a>) -> Result<Policy<'a, DicePlay<'a>>> {
    let board = Backwards::new(dice, run)?;
    let mut take = Buffer::mapped(run, dice.jumps, |jump| !jump.optional)?;
    let by_node = almost_sure_reachability(
        &board,
        |option| board.choice(option).is_none_or(|(jump, taken)| guess[jump] == taken),
        |option| board.choice(option).into_iter().for_each(|(jump, taken)| take[jump] = taken),
        run,
    )?;
    let fates = Buffer::from_fn(run, dice.squares(), |square| by_node[rolling(square)])?;
    Ok(Policy { chain: DicePlay::new(dice, take, run)?, fates, guess: None })
}

const END: u32 = u32::MAX;

fn rolling(square: usize) -> usize {
    2 * square
}

fn landed(square: usize) -> usize {
    2 * square + 1
}

/// Each square is two nodes: about to roll there, and just landed there. The option to roll, or to
/// stay where one landed, has its node's number. Those to take the jumps come after them.
struct Backwards<'a> {
    dice: &'a Dice<'a>,
    /// The jumps that end on each square, as linked lists.
    first_into: Buffer<'a, u32>,
    next_into: Buffer<'a, u32>,
}

impl<'a> Backwards<'a> {
    fn new(dice: &'a Dice, run: &Run<'a>) -> Result<Self> {
        let mut first_into = Buffer::filled(run, dice.squares(), END)?;
        let next_into = Buffer::from_fn(run, dice.jumps.len(), |jump| {
            std::mem::replace(&mut first_into[dice.jumps[jump].target as usize], jump as u32)
        })?;
        Ok(Self { dice, first_into, next_into })
    }

    /// The jump that an option decides, and whether it takes it.
    fn choice(&self, option: usize) -> Option<(usize, bool)> {
        match option.checked_sub(self.nodes()) {
            Some(jump) => Some((jump, true)),
            None if option == landed(option / 2) => Some((self.dice.jump_at(option / 2)?, false)),
            None => None,
        }
    }

    /// Visits each square from which a roll may land on this one.
    fn for_each_roll(
        &self,
        square: usize,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let Dice { goal, overshoot, .. } = *self.dice;
        let short = goal - square;
        for (index, face) in self.dice.faces.iter().enumerate() {
            let (shown, can_come_up) = (index + 1, face.chance > 0.0);
            // Past the goal, the highest face wins wherever a lower one would have.
            if shown <= square && (can_come_up || short == 0 && overshoot == Overshoot::Win) {
                visit(square - shown)?;
            }
            let bounces_here = (1..shown).contains(&short) && shown <= goal + short;
            if overshoot == Overshoot::Bounce && can_come_up && bounces_here {
                visit(goal + short - shown)?;
            }
        }
        Ok(())
    }
}

impl Reversed for Backwards<'_> {
    fn nodes(&self) -> usize {
        2 * self.dice.squares()
    }

    fn goal(&self) -> usize {
        rolling(self.dice.goal)
    }

    fn options(&self) -> usize {
        self.nodes() + self.dice.jumps.len()
    }

    #[inline]
    fn owner(&self, option: usize) -> Option<usize> {
        match self.choice(option) {
            Some((jump, true)) => Some(landed(self.dice.jumps[jump].source as usize)),
            Some((jump, false)) => self.dice.jumps[jump].optional.then_some(option),
            None => (option != self.goal()).then_some(option),
        }
    }

    #[inline]
    fn for_each_into(
        &self,
        node: usize,
        run: &Run,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let square = node / 2;
        let is_landing = node == landed(square);
        let mut jump = if is_landing == self.dice.chain { self.first_into[square] } else { END };
        while jump != END {
            visit(self.nodes() + jump as usize)?;
            jump = self.next_into[jump as usize];
            run.tick(1)?;
        }
        run.tick(self.dice.faces.len())?;
        match is_landing {
            true => self.for_each_roll(square, |from| visit(rolling(from))),
            false => visit(landed(square)),
        }
    }
}
