//! The mean and variance of a game's length, gathered as it is walked.

use super::{
    players::{Players, turn_of_all},
    step::Walk,
    tail::Tail,
};
use crate::{
    buffer::Buffer,
    error::{Kind, Result},
    markov::{
        graph::reachability::Fate,
        linear::{
            residual::largest,
            system::{System, out_of_range},
        },
        number::chances::Chances,
    },
};

/// The walk ends once the games that are left could add only this part to a variance.
const UNCOUNTED: f64 = 1e-12;

/// Turns are everybody's, and rounds are the winner's own turns.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub mean_turns: f64,
    pub variance_turns: f64,
    pub mean_rounds: f64,
    pub variance_rounds: f64,
}

impl Length {
    pub const ENDLESS: Self = Self {
        mean_turns: f64::INFINITY,
        variance_turns: f64::INFINITY,
        mean_rounds: f64::INFINITY,
        variance_rounds: f64::INFINITY,
    };
}

/// Some of the games, by one count of their length.
#[derive(Clone, Copy, Default)]
struct Games {
    chance: f64,
    mean: f64,
    /// The chance times the variance. It is only ever added to, so it does not cancel.
    scatter: f64,
}

impl Games {
    fn add(&mut self, chance: f64, mean: f64, deviation: f64) {
        let (total, distance) = (self.chance + chance, mean - self.mean);
        self.scatter += chance * deviation * deviation;
        self.scatter += chance * (self.chance / total) * distance * distance;
        self.mean += chance / total * distance;
        self.chance = total;
    }
}

pub struct Moments {
    players: usize,
    turns: Games,
    rounds: Games,
    /// Wherever the players stand, the root mean square of the rounds to come is at most this.
    longest_rest: f64,
}

impl Moments {
    /// For players of whom one is sure to finish.
    pub fn new(walk: &Walk, players: usize) -> Result<Self> {
        let Walk { policy, run, watched, .. } = walk;
        let is_sure = |node: usize| watched[node] && policy.fates[node] == Fate::Sure;
        let active = Buffer::from_fn(run, watched.len(), is_sure)?;
        let system = System { chain: policy.chain, active: &active, run };
        let longest_mean = match system.solve_closely(&system.turn_costs()?) {
            Err(error) if error.kind == Kind::Inaccurate => f64::INFINITY,
            outcome => largest(&outcome?.0, run)?,
        };
        let longest_draw = walk.depth() as f64 * f64::from(walk.unit);
        let (turns, rounds) = Default::default();
        Ok(Self { players, turns, rounds, longest_rest: 2.0 * (longest_mean + longest_draw) })
    }

    /// Counts the games that this seat wins in this round.
    pub fn add(&mut self, round: f64, seat: usize, chance: f64) {
        self.add_spread(round, 0.0, seat, chance);
    }

    /// Counts games that this seat wins, in rounds of this mean and standard deviation.
    fn add_spread(&mut self, round: f64, deviation: f64, seat: usize, chance: f64) {
        if chance > 0.0 {
            let turn = turn_of_all(self.players, round, seat);
            self.rounds.add(chance, round, deviation);
            self.turns.add(chance, turn, deviation * self.players as f64);
        }
    }

    /// Whether the games that end after this round, with this chance, can be left out. A small
    /// chance is not enough, since they may be very long.
    pub fn are_known(&self, round: f64, later: f64) -> bool {
        let most = later * (round + self.longest_rest).powi(2) / UNCOUNTED;
        most <= self.rounds.scatter && most * (self.players as f64).powi(2) <= self.turns.scatter
    }

    /// Counts the games that end on this step of a tail, or whole periods later.
    pub fn add_tail(
        &mut self,
        players: &mut Players,
        chances: &[Chances],
        round: f64,
        tail: Tail,
    ) -> Result<()> {
        // Periods are counted in a unit near their mean, so that their cubes cannot overflow.
        let unit = tail.ending(1.0).recip();
        let mean_wait = |bound: f64| tail.lasting(bound) / tail.ending(bound) / unit;
        let mean_square = |bound: f64| mean_wait(bound) * (unit.recip() + 2.0 * mean_wait(bound));
        let weights = players.repeats(chances, &|bound| tail.ending(bound).recip())?;
        let waits = players.repeats(chances, &|bound| mean_wait(bound) / tail.ending(bound))?;
        let squares = players.repeats(chances, &|bound| mean_square(bound) / tail.ending(bound))?;
        players.for_each_seat(chances, 1.0, &mut |seat, Chances { now, .. }| {
            let (wait, square) = (waits[seat] / weights[seat], squares[seat] / weights[seat]);
            let (deviation, rounds) = ((square - wait * wait).sqrt(), unit * tail.turns);
            self.add_spread(round + wait * rounds, deviation * rounds, seat, now * weights[seat]);
            Ok(())
        })
    }

    pub fn length(self) -> Result<Length> {
        let Self { turns, rounds, .. } = self;
        if !turns.scatter.is_finite() {
            return Err(out_of_range());
        }
        Ok(Length {
            mean_turns: turns.mean,
            variance_turns: turns.scatter / turns.chance,
            mean_rounds: rounds.mean,
            variance_rounds: rounds.scatter / rounds.chance,
        })
    }
}
