//! Several players who take turns and never meet. The first to finish ends the game.
//!
//! A *round* is one turn of each, in the order of their *seats*.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        graph::reachability::Fate,
        linear::{absorption::stuck_chances, any_chain::Decided},
        number::chances::Chances,
    },
    run::Run,
};

/// [`Players::repeats`] costs the square of the number of *gamblers*: the players who may finish
/// and may not.
const MAX_GAMBLERS: usize = 2000;

/// The two ways for a player, or a group, not to have finished yet.
#[derive(Clone, Copy)]
pub struct Standing {
    pub never: f64,
    pub later: f64,
}

impl Standing {
    const NOBODY: Self = Self { never: 1.0, later: 0.0 };

    fn unfinished(self) -> f64 {
        self.never + self.later
    }

    fn is_gamble(self) -> bool {
        self.never > 0.0 && self.later > 0.0
    }

    /// That of two groups together. Nothing is subtracted, so small chances keep their digits.
    fn with(self, other: Self) -> Self {
        let later = self.later * other.unfinished() + self.never * other.later;
        Self { never: self.never * other.never, later }
    }

    /// Once only this share of the later games is left.
    pub fn faded(self, share: f64) -> Self {
        Self { later: self.later * share, ..self }
    }
}

#[derive(Clone, Copy)]
struct Player {
    start: usize,
    /// After the last step counted.
    standing: Standing,
    /// Room for that of the players in later seats.
    behind: Standing,
}

pub struct Players<'a> {
    seats: Buffer<'a, Player>,
    run: &'a Run<'a>,
}

impl<'a> Players<'a> {
    /// `ever` is each node's chance of finishing.
    pub fn new(policy: &Decided, starts: &[u32], ever: &[f64], run: &'a Run<'a>) -> Result<Self> {
        // One less a chance near 1 has few digits, which matters only beside another player.
        let is_nearly_sure = |node: usize| policy.fates[node] == Fate::Maybe && ever[node] > 0.999;
        let needs_digits =
            starts.len() > 1 && starts.iter().any(|&start| is_nearly_sure(start as usize));
        let stuck = needs_digits.then(|| stuck_chances(policy, run)).transpose()?;
        let seats = Buffer::mapped(run, starts, |start| {
            let start = start as usize;
            let never = match &stuck {
                Some(stuck) if is_nearly_sure(start) => stuck[start],
                _ => 1.0 - ever[start],
            };
            let standing = Standing { never, later: ever[start] };
            Player { start, standing, behind: Standing::NOBODY }
        })?;
        Ok(Self { seats, run })
    }

    pub fn count(&self) -> usize {
        self.seats.len()
    }

    /// What counting one step costs.
    pub fn work(&self) -> usize {
        8 * self.count()
    }

    /// The standing of them all, with a change made to each one's.
    pub fn together(&self, change: impl Fn(Standing) -> Standing) -> Result<Standing> {
        let mut all = Standing::NOBODY;
        self.run.for_each(&self.seats, |player| {
            all = all.with(change(player.standing));
            Ok(())
        })?;
        Ok(all)
    }

    /// Visits each seat with the chances that the game ends there on this step, and afterwards.
    /// `share` scales the players' own chances, which gives the same step far into a tail.
    pub fn for_each_seat(
        &mut self,
        chances: &[Chances],
        share: f64,
        visit: &mut dyn FnMut(usize, Chances) -> Result<()>,
    ) -> Result<()> {
        let mut behind = Standing::NOBODY;
        for player in self.seats.iter_mut().rev() {
            player.behind = behind;
            behind = behind.with(player.standing.faded(share));
            self.run.tick(4)?;
        }
        let mut ahead = Standing::NOBODY;
        for (seat, player) in self.seats.iter().enumerate() {
            let Chances { now, later } = chances[player.start] * share;
            let now = ahead.unfinished() * now * player.behind.unfinished();
            ahead = ahead.with(Standing { later, ..player.standing });
            visit(seat, Chances { now, later: ahead.with(player.behind).later })?;
            self.run.tick(4)?;
        }
        Ok(())
    }

    /// Moves on past this step. Returns the chance that the game ends later.
    pub fn pass(&mut self, chances: &[Chances]) -> Result<f64> {
        for player in self.seats.iter_mut() {
            player.standing.later = chances[player.start].later;
            self.run.tick(1)?;
        }
        Ok(self.together(|standing| standing)?.later)
    }

    fn gamblers(&self) -> impl DoubleEndedIterator<Item = Standing> {
        self.seats.iter().map(|player| player.standing).filter(|standing| standing.is_gamble())
    }

    pub fn can_afford_repeats(&self) -> bool {
        self.gamblers().count() <= MAX_GAMBLERS
    }

    /// By seat, a sum over this step of a tail and its repeats whole periods later, in units of the
    /// chance of winning on this step.
    ///
    /// With `n` players bound to finish, each repeat is `exp(-n * decay)` times as likely as the
    /// last, and `series(n)` is the sum. Whether an unfinished gambler is bound to finish is a
    /// matter of chance, so the sum is averaged over how many are.
    pub fn repeats(
        &self,
        chances: &[Chances],
        series: &dyn Fn(f64) -> f64,
    ) -> Result<Buffer<'a, f64>> {
        let run = self.run;
        let sure = self.seats.iter().filter(|player| player.standing.never == 0.0).count();
        let width = self.gamblers().count() + 1;
        // A row for each gambler: by how many of those before him are bound to finish, the mean of
        // the sum over him and those after. The last gambler's comes first, after a row for nobody.
        let mut means = Buffer::filled(run, width * width, 0.0)?;
        (0..width).for_each(|bound| means[bound] = series((sure + bound).max(1) as f64));
        for (row, standing) in self.gamblers().rev().enumerate() {
            let (bound, stuck) = odds_of_finishing(standing);
            for at in row * width..(row + 1) * width - 1 {
                means[at + width] = stuck * means[at] + bound * means[at + 1];
            }
            run.tick(width)?;
        }
        // The chance of each number of gamblers before this seat being bound to finish.
        let mut before = Buffer::filled(run, width, 0.0)?;
        before[0] = 1.0;
        let (mut repeats, mut rows_left) = (Buffer::with_capacity(run, self.count())?, width - 1);
        for &Player { start, standing, .. } in self.seats.iter() {
            // A gambler who wins is himself bound to finish.
            let own = usize::from(standing.is_gamble());
            rows_left -= own;
            let row = &means[rows_left * width..][own..width];
            repeats.push(before.iter().zip(row).map(|(chance, mean)| chance * mean).sum())?;
            if standing.is_gamble() {
                let (bound, stuck) =
                    odds_of_finishing(Standing { later: chances[start].later, ..standing });
                for count in (0..width).rev() {
                    let one_fewer = count.checked_sub(1).map_or(0.0, |count| before[count]);
                    before[count] = stuck * before[count] + bound * one_fewer;
                }
            }
            run.tick(width)?;
        }
        Ok(repeats)
    }
}

/// The chances that a player who has not finished will, and will not.
fn odds_of_finishing(standing: Standing) -> (f64, f64) {
    (standing.later / standing.unfinished(), standing.never / standing.unfinished())
}

/// Everybody's turns up to this seat's in this round. Round 0 is before anyone has moved.
pub fn turn_of_all(players: usize, round: f64, seat: usize) -> f64 {
    ((round - 1.0) * players as f64 + (seat + 1) as f64).max(0.0)
}
