//! The figures that need the game followed turn by turn.
//!
//! The walk runs from every square at once, so any number of players costs the same as one.

use super::{
    best_play,
    fate::Fate,
    game::Game,
    odds::second_moments,
    order::Order,
    play::Play,
    system::{System, squares_where},
};
use crate::{
    buffer::Buffer,
    error::{Array, Kind, Result, error},
    run::Run,
};

/// The most turns times squares times faces in a walk of unknown length.
pub const MAX_WALK: u64 = 20_000_000_000;

/// So much is walked before asking how long the rest will take, since the answer may come sooner
/// than the mean suggests.
const FREE_WALK: f64 = 3e7;

/// Chances this close, relatively, count as equal, so that rounding cannot move an exact tie.
const TIE: f64 = 1e-12;

/// For one start: the chance of finishing on this very turn, and of still being able to afterwards.
#[derive(Clone, Copy, Default)]
struct Chances {
    now: f64,
    later: f64,
}

impl Chances {
    fn plus(self, weight: f64, other: Self) -> Self {
        Self { now: self.now + weight * other.now, later: self.later + weight * other.later }
    }

    /// Subnormal numbers are very slow on some processors.
    fn flushed(self) -> Self {
        let flush = |chance: f64| if chance < 1e-300 { 0.0 } else { chance };
        Self { now: flush(self.now), later: flush(self.later) }
    }
}

struct Walk<'a> {
    play: &'a Play<'a>,
    run: &'a Run<'a>,
    turn: usize,
    /// By square.
    chances: Buffer<'a, Chances>,
    landed: Buffer<'a, Chances>,
    /// By face, the chance that it comes up and ends the turn.
    ending: Buffer<'a, f64>,
    /// The squares, ordered by where an extra roll leads.
    extra_order: Order<'a>,
}

impl<'a> Walk<'a> {
    fn new(play: &'a Play, run: &'a Run) -> Result<Self> {
        let game = play.game;
        let mut chances = Buffer::mapped(run, &play.fates, |fate| Chances {
            now: 0.0,
            later: f64::from(fate != Fate::Never),
        })?;
        chances[game.goal] = Chances { now: 1.0, later: 0.0 };
        let ending = Buffer::from_fn(run, game.chances.len(), |face| {
            if Some(face) == game.extra { 0.0 } else { game.chances[face] }
        })?;
        let rolls_again = |square: usize| {
            let next = play.next(square, game.extra?);
            (next != game.goal && play.fates[square] != Fate::Never).then_some(next)
        };
        let extra_order = Order::new(game.extra.map_or(0, |_| game.goal), rolls_again, run)?;
        let landed = Buffer::filled(run, play.rest.len(), Chances::default())?;
        Ok(Self { play, run, turn: 0, chances, landed, ending, extra_order })
    }

    fn advance(&mut self) -> Result<()> {
        let (play, run, game) = (self.play, self.run, self.play.game);
        let (chances, landed) = (&mut *self.chances, &mut *self.landed);
        run.for_range(0..landed.len(), |square| {
            landed[square] = chances[play.rest[square] as usize].flushed();
            Ok(())
        })?;
        for square in 0..game.goal {
            let ahead = &landed[square + 1..];
            let staying =
                self.ending.get(ahead.len()..).map_or(0.0, |weights| weights.iter().sum());
            let stayed = Chances::default().plus(staying, chances[square].flushed());
            chances[square] = self
                .ending
                .iter()
                .zip(ahead)
                .fold(stayed, |sum, (&weight, &next)| sum.plus(weight, next));
            run.tick(self.ending.len())?;
        }
        if let Some(face) = game.extra {
            self.add_extra_rolls(face)?;
        }
        self.chances[game.goal] = Chances::default();
        self.turn += 1;
        run.advance(1.0);
        run.tick(8)
    }

    /// An extra roll goes on within the same turn, so its square must be settled first.
    fn add_extra_rolls(&mut self, face: usize) -> Result<()> {
        let (play, chances, again) = (self.play, &mut *self.chances, self.play.game.chances[face]);
        let roll_again = |chances: &mut [Chances], square: u32| {
            let square = square as usize;
            chances[square] = chances[square].plus(again, chances[play.next(square, face)]);
        };
        for cycle in self.extra_order.cycles() {
            // One lap from the cycle's first square, divided by the chance of not completing it.
            let (lap, rolls) =
                cycle.iter().rev().fold((Chances::default(), 0.0), |(lap, rolls), &square| {
                    (chances[square as usize].plus(again, lap), 1.0 + again * rolls)
                });
            chances[cycle[0] as usize] =
                Chances::default().plus(1.0 / (rolls * play.game.turn_chance), lap);
            cycle[1..].iter().rev().for_each(|&square| roll_again(chances, square));
        }
        self.run.for_each(&self.extra_order.trees, |square| {
            roll_again(chances, square);
            Ok(())
        })
    }

    /// The chance of not having finished, given the chance of having done so.
    fn unfinished(&self, start: usize, finished: f64) -> f64 {
        // Rounding can lift a certainty just past 1.
        let later = self.chances[start].later.min(1.0);
        if self.play.fates[start] == Fate::Sure { later } else { later.max(1.0 - finished) }
    }

    /// Walks until `is_done`, which sees every turn from 0 and does `extra_work` on each. `estimate`
    /// guesses the turns needed, from the mean and deviation of the game's length on each square.
    fn until(
        &mut self,
        extra_work: usize,
        estimate: impl Fn(&dyn Fn(usize) -> (f64, f64)) -> f64,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<()> {
        let game = self.play.game;
        let work = (game.squares() * game.chances.len() + extra_work).max(100) as f64;
        let (free_turns, max_turns) =
            ((FREE_WALK / work) as usize, (MAX_WALK as f64 / work).floor());
        while !is_done(self) {
            let needed = if self.turn == free_turns {
                self.estimate(&estimate)?
            } else {
                self.turn as f64 + 1.0
            };
            if needed > max_turns {
                return Err(error!(
                    Limit,
                    "the answer needs about {needed:.1e} turns to be walked; the limit on this board is {max_turns}"
                ));
            } else if self.turn == free_turns {
                self.run.stage(1.0, needed);
            }
            self.run.tick(extra_work)?;
            self.advance()?;
        }
        Ok(())
    }

    /// A game's length here is the turns until it is won or can no longer be.
    fn estimate(&self, estimate: &impl Fn(&dyn Fn(usize) -> (f64, f64)) -> f64) -> Result<f64> {
        let active = squares_where(self.play, |fate| fate != Fate::Never, self.run)?;
        let system = System { play: self.play, active: &active, run: self.run };
        let moments = system
            .solve_closely(&system.turn_costs()?)
            .and_then(|means| Ok((second_moments(&system, &means)?, means)));
        match moments {
            Ok((squares, means)) => Ok(estimate(&|start| {
                (means[start], (squares[start] - means[start].powi(2)).max(0.0).sqrt())
            })),
            Err(error) if error.kind == Kind::Inaccurate => {
                Err(error!(Limit, "the games on this board are too long to be walked"))
            }
            Err(error) => Err(error),
        }
    }
}

/// About how many turns leave only `tail` unfinished: exact for a geometric length, and near the
/// mean for a narrow one.
fn turns_until((mean, deviation): (f64, f64), tail: f64) -> f64 {
    mean - deviation * (1.0 + tail.ln())
}

/// Writes the chance of finishing on each turn from 0, and returns the chance that is left.
pub fn distribution(game: &Game, start: usize, chances: &mut [f64], run: &Run) -> Result<f64> {
    game.check_start(start)?;
    let play = best_play(game, run)?;
    let mut walk = Walk::new(&play, run)?;
    run.stage(1.0, chances.len() as f64);
    chances.fill(0.0);
    let (mut finished, mut left) = (0.0, 1.0);
    for (turn, chance) in chances.iter_mut().enumerate() {
        if turn > 0 {
            walk.advance()?;
        }
        *chance = walk.chances[start].now.min(1.0);
        finished += *chance;
        left = walk.unfinished(start, finished);
        if walk.chances[start].later == 0.0 {
            break;
        }
    }
    Ok(left)
}

/// For each level, the first turn by which the game is over with at least that chance.
pub fn quantiles(
    game: &Game,
    start: usize,
    levels: &[f64],
    turns: &mut [f64],
    run: &Run,
) -> Result<()> {
    game.check_start(start)?;
    if let Some(bad) = levels.iter().position(|&level| !(level > 0.0 && level < 1.0)) {
        return Err(error!(
            Invalid,
            "level {bad} is {:?}; it must be above 0 and below 1", levels[bad]
        )
        .at(Array::Levels, bad));
    }
    let play = best_play(game, run)?;
    let mut waiting = Buffer::from_fn(run, levels.len(), |index| index)?;
    waiting.sort_unstable_by(|&a, &b| levels[b].total_cmp(&levels[a]));
    let tail = waiting.first().map_or(1.0, |&highest| 1.0 - levels[highest]);
    turns.fill(f64::INFINITY);
    let mut finished = 0.0;
    Walk::new(&play, run)?.until(
        0,
        |length| turns_until(length(start), tail),
        |walk| {
            finished += walk.chances[start].now;
            let left = walk.unfinished(start, finished);
            while let Some(&index) = waiting.last() {
                // Whichever of the two chances is the smaller is known the more accurately.
                let level = levels[index];
                let reached = if level < 0.5 {
                    finished >= level * (1.0 - TIE)
                } else {
                    left <= (1.0 - level) * (1.0 + TIE)
                };
                if !reached {
                    let later = walk.chances[start].later;
                    return later == 0.0
                        || play.fates[start] != Fate::Sure
                            && finished + later < level * (1.0 - TIE);
                }
                turns[index] = walk.turn as f64;
                waiting.pop();
            }
            true
        },
    )
}

/// The earliest of the likeliest turns to finish on, or infinity if there is none.
pub fn mode(game: &Game, start: usize, run: &Run) -> Result<f64> {
    game.check_start(start)?;
    let play = best_play(game, run)?;
    let (mut mode, mut best) = (f64::INFINITY, 0.0);
    let estimate = |length: &dyn Fn(usize) -> (f64, f64)| {
        turns_until(length(start), 0.3 / (1.0 + length(start).1))
    };
    Walk::new(&play, run)?.until(0, estimate, |walk| {
        let Chances { now, later } = walk.chances[start];
        if now > best * (1.0 + TIE) {
            (mode, best) = (walk.turn as f64, now);
        }
        later <= best
    })?;
    Ok(mode)
}

/// Each player's chance of being first to finish, when they move in the order given.
pub fn win_chances(game: &Game, positions: &[u32], wins: &mut [f64], run: &Run) -> Result<()> {
    /// The walk ends once the chance that anyone wins later is below this.
    const UNDECIDED: f64 = 1e-14;
    if let Some(bad) = positions.iter().position(|&square| square as usize > game.goal) {
        let (square, goal) = (positions[bad], game.goal);
        return Err(error!(Invalid, "player {bad} is on square {square}, past the goal at {goal}")
            .at(Array::Positions, bad));
    }
    let play = best_play(game, run)?;
    let starts = || positions.iter().map(|&square| square as usize);
    let estimate = |length: &dyn Fn(usize) -> (f64, f64)| {
        let turns = |start| turns_until(length(start), UNDECIDED);
        let first_sure =
            starts().filter(|&start| play.fates[start] == Fate::Sure).map(turns).reduce(f64::min);
        first_sure.unwrap_or_else(|| starts().map(turns).fold(0.0, f64::max))
    };

    #[derive(Clone, Copy)]
    struct Player {
        finished: f64,
        unfinished: f64,
        /// The chance that nobody later in the order finished on an earlier turn.
        none_after: f64,
    }
    let mut players = Buffer::filled(
        run,
        positions.len(),
        Player { finished: 0.0, unfinished: 1.0, none_after: 1.0 },
    )?;
    wins.fill(0.0);
    Walk::new(&play, run)?.until(8 * positions.len(), estimate, |walk| {
        players.iter_mut().rev().fold(1.0, |none, player| {
            player.none_after = none;
            none * player.unfinished
        });
        let (mut none_before, mut can_still_win) = (1.0, 0.0);
        for ((player, start), wins) in players.iter_mut().zip(starts()).zip(&mut *wins) {
            let Chances { now, later } = walk.chances[start];
            *wins = (*wins + none_before * now * player.none_after).min(1.0);
            player.finished += now;
            player.unfinished = walk.unfinished(start, player.finished);
            can_still_win = can_still_win * player.unfinished + none_before * later;
            none_before *= player.unfinished;
        }
        can_still_win < UNDECIDED
    })
}
