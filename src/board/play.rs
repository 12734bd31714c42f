//! A choice at every jump, and where each roll then comes to rest.

use super::{
    fate::{Fate, fates},
    game::{Game, Overshoot},
};
use crate::{buffer::Buffer, error::Result, run::Run};

/// Whatever its choices, a play finishes from each square as surely as the square's fate allows.
pub struct Play<'a> {
    pub game: &'a Game<'a>,
    pub fates: Buffer<'a, Fate>,
    /// By jump.
    pub take: Buffer<'a, bool>,
    /// Where a piece ends up after landing on each square. It runs on past the goal, unless
    /// overshooting stays put.
    pub rest: Buffer<'a, u32>,
}

impl<'a> Play<'a> {
    pub fn new(game: &'a Game, run: &Run<'a>) -> Result<Self> {
        // As much as a few rounds of elimination, or one of iteration.
        run.stage(0.6, 40.0 * game.squares() as f64);
        let (fates, take) = fates(game, &first_guess(game, run)?, run)?;
        let stays = game.overshoot == Overshoot::Stay || game.goal == 0;
        let len = game.goal + if stays { 1 } else { game.chances.len() };
        let rest = Buffer::from_fn(run, len, |square| square.min(game.goal) as u32)?;
        let mut play = Self { game, fates, take, rest };
        play.follow_jumps(run)?;
        Ok(play)
    }

    /// Where a roll of this face leaves a piece.
    #[inline]
    pub fn next(&self, square: usize, face: usize) -> usize {
        self.rest.get(square + face + 1).map_or(square, |&rest| rest as usize)
    }

    /// Where a jump's rider ends up.
    #[inline]
    fn onward(&self, jump: usize) -> u32 {
        let target = self.game.jumps[jump].target;
        if self.game.chain { self.rest[target as usize] } else { target }
    }

    /// Changes each choice whose alternative rests on a `better` square. So long as `better` holds
    /// only of squares that truly are, the play still finishes. Returns whether any changed.
    pub fn improve(&mut self, better: impl Fn(usize, usize) -> bool, run: &Run) -> Result<bool> {
        let (game, mut changed) = (self.game, false);
        if !game.has_choices {
            return Ok(false);
        }
        run.for_each(&game.jump_order, |jump| {
            let jump = jump as usize;
            let (stay, onward) = (game.jumps[jump].source, self.onward(jump));
            let (now, other) = if self.take[jump] { (onward, stay) } else { (stay, onward) };
            let switch = game.jumps[jump].optional && better(other as usize, now as usize);
            self.take[jump] ^= switch;
            self.rest[stay as usize] = if switch { other } else { now };
            changed |= switch;
            Ok(())
        })?;
        self.follow_jumps(run)?;
        Ok(changed)
    }

    /// For each optional jump that makes a difference, the two squares that it chooses between.
    pub fn choices(&self) -> impl Iterator<Item = (usize, usize)> {
        let optional = self.game.jumps.iter().enumerate().filter(|(_, jump)| jump.optional);
        let pairs =
            optional.map(|(index, jump)| (jump.source as usize, self.onward(index) as usize));
        pairs.filter(|(stay, onward)| stay != onward)
    }

    fn follow_jumps(&mut self, run: &Run) -> Result<()> {
        let game = self.game;
        run.for_each(&game.jump_order, |jump| {
            let (jump, source) = (jump as usize, game.jumps[jump as usize].source);
            self.rest[source as usize] = if self.take[jump] { self.onward(jump) } else { source };
            Ok(())
        })?;
        if game.overshoot == Overshoot::Bounce {
            for past in 1..self.rest.len() - game.goal {
                self.rest[game.goal + past] = self.rest[game.goal - past];
            }
        }
        Ok(())
    }
}

/// Choices from one sweep down the board, in which snakes cost nothing and optional ones are
/// declined. With no way back, these are already the best.
fn first_guess<'a>(game: &Game, run: &Run<'a>) -> Result<Buffer<'a, bool>> {
    let mut take = Buffer::mapped(run, game.jumps, |jump| !jump.optional)?;
    if !game.has_choices {
        return Ok(take);
    }
    let mut rolling = Buffer::filled(run, game.squares(), 0.0)?;
    let mut landed = Buffer::filled(run, game.squares(), 0.0)?;
    for square in (0..game.goal).rev() {
        run.tick(game.chances.len())?;
        let ahead = game.chances.iter().zip(&landed[square + 1..]);
        let mut rolls = 1.0 + ahead.rev().map(|(chance, rolls)| chance * rolls).sum::<f64>();
        if game.overshoot != Overshoot::Win && game.goal - square < game.chances.len() {
            rolls /= game.chances[..game.goal - square].iter().sum::<f64>().max(1e-9);
        }
        (rolling[square], landed[square]) = (rolls, rolls);
        let Some(jump) = game.jump_at(square) else { continue };
        let target = game.jumps[jump].target as usize;
        let onward = match target > square {
            true if game.chain => landed[target],
            true => rolling[target],
            false => rolls,
        };
        take[jump] |= onward < rolls * (1.0 - 1e-14);
        landed[square] = if take[jump] { onward } else { rolls };
    }
    Ok(take)
}
