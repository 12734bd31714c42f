//! The first turn by which the game is over with at least some chance.

use super::{
    cycles::Cycles,
    players::{Players, Standing, turn_of_all},
    step::Walk,
    tail::{MAX_WALK, Tail},
};
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    markov::{
        chain::Draw,
        graph::{
            heap::Heap,
            reachability::{Fate, nodes_where},
        },
        linear::{
            any_chain::Decided,
            system::{System, TOLERANCE},
        },
        number::{
            chances::Chances,
            wide::{Wide, Wides},
        },
    },
    run::Run,
};

/// Chances this close, relatively, count as equal, so that rounding cannot move an exact tie.
const TIE: f64 = 1e-12;

/// A tie is trusted only if it is come to by a turn with this chance, relatively. Smaller ones may
/// be a trickle that only tends to the level.
const STEP_TO_TIE: f64 = 1e-8;

/// A trickle that was this thin when last seen has underflowed, and not stopped.
const FADED: f64 = 1e-280;

/// This near to the chance of ever finishing, a level's distance from it needs more digits.
const NEAR: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Level {
    chance: f64,
    /// How far it is below the chance of ever finishing.
    gap: f64,
    index: usize,
}

impl Level {
    /// Whichever of the two chances is the smaller is known the more accurately.
    fn is_low(self) -> bool {
        self.chance < self.gap
    }

    /// Whether the chances are past it by this part of it, which may be negative.
    fn is_passed_by(self, part: f64, finished: f64, later: f64) -> bool {
        match self.is_low() {
            true => finished >= self.chance * (1.0 + part),
            false => later <= self.gap * (1.0 - part),
        }
    }

    fn is_reached(self, finished: f64, Chances { now, later }: Chances) -> bool {
        let may_tie = now >= STEP_TO_TIE * self.chance.min(self.gap);
        self.is_passed_by(if may_tie { -TIE } else { TIE }, finished, later)
    }
}

/// The latest turn on which a game could end.
#[derive(Clone, Copy, Default)]
struct Ending {
    turn: f64,
    /// The chance of having finished by then.
    finished: f64,
    chances: Chances,
    /// The longest wait so far from one such turn to the next.
    longest_wait: f64,
}

impl Ending {
    fn followed_by(self, turn: f64, chances: Chances) -> Self {
        let wait = if self.finished > 0.0 { turn - self.turn } else { 0.0 };
        let (finished, longest_wait) = (self.finished + chances.now, self.longest_wait.max(wait));
        Self { turn, finished, chances, longest_wait }
    }

    /// Whether a trickle came to the level here and then stopped, which makes it a tie after all.
    fn stopped_at(self, level: Level, next_turn: f64) -> bool {
        self.chances.now > FADED
            && next_turn - self.turn > self.longest_wait
            && level.is_passed_by(-TIE, self.finished, self.chances.later)
    }
}

/// The levels that a walk has yet to reach, and the turns of those that it has.
pub struct Quantiles<'t, 'a> {
    waiting: Heap<'a, Level>,
    latest: Ending,
    turns: &'t mut [f64],
}

impl<'t, 'a> Quantiles<'t, 'a> {
    /// Each level is above 0 and below 1. One that is never reached gets infinity.
    pub fn new(
        walk: &Walk<'a>,
        starts: &[u32],
        players: &Players,
        levels: &[f64],
        turns: &'t mut [f64],
    ) -> Result<Self> {
        let (run, ever) = (walk.run, players.together(|standing| standing)?.later);
        let gaps = gaps(walk.policy, starts, ever, levels, run)?;
        // Only the end of the longest game reaches the chance of ever finishing itself.
        let last = if gaps.contains(&0.0) { last_turn(walk, starts)? } else { f64::INFINITY };
        let mut waiting = Heap::new(run);
        run.for_range(0..levels.len(), |index| {
            let (chance, gap) = (levels[index], gaps[index]);
            turns[index] = if gap == 0.0 { last } else { f64::INFINITY };
            if gap > 0.0 { waiting.push(Level { chance, gap, index }) } else { Ok(()) }
        })?;
        Ok(Self { waiting, latest: Ending::default(), turns })
    }

    /// Sees each turn, with the chances that the game ends on it and afterwards.
    pub fn observe(&mut self, turn: f64, chances: Chances, run: &Run) -> Result<()> {
        let before = self.latest;
        if chances.now > 0.0 {
            self.latest = before.followed_by(turn, chances);
        }
        let finished = self.latest.finished;
        while let Some(level) = self.waiting.pop_if(|level| level.is_reached(finished, chances)) {
            self.turns[level.index] =
                if before.stopped_at(level, turn) { before.turn } else { turn };
            run.tick(16)?;
        }
        Ok(())
    }

    pub fn are_known(&self) -> bool {
        self.waiting.least().is_none()
    }

    /// Finds the period of the tail in which each waiting level is reached.
    pub fn leap(mut self, players: &Players, tail: Tail, run: &Run<'a>) -> Result<Distant<'t, 'a>> {
        let mut levels = Buffer::new(run);
        let work = (tail.period as f64 + f64::from(u64::BITS)) * players.count() as f64;
        if work * self.waiting.len() as f64 > MAX_WALK as f64 {
            return Err(error!(Limit, "there are too many levels for so long a game"));
        }
        // The chances of having finished, and of finishing later, after so many periods.
        let after = |periods: f64| -> Result<(f64, f64)> {
            let (lasting, ending) = (tail.lasting(periods), tail.ending(periods));
            let meanwhile = players.together(|Standing { never, later }| Standing {
                never: never + later * lasting,
                later: later * ending,
            })?;
            let rest = players.together(|standing| standing.faded(lasting))?;
            Ok((self.latest.finished + meanwhile.later, rest.later))
        };
        while let Some(level) = self.waiting.pop_if(|_| true) {
            let periods = greatest_whole(|periods| {
                after(periods).map(|(finished, later)| !level.is_passed_by(-TIE, finished, later))
            })?;
            let finished = after(periods)?.0;
            levels.push(DistantLevel { level, periods, finished, is_reached: false })?;
        }
        Ok(Distant { levels, tail, turns: self.turns })
    }
}

/// The greatest whole number that passes a test which larger ones fail, or 0 if none does.
fn greatest_whole(passes: impl Fn(f64) -> Result<bool>) -> Result<f64> {
    // Positive doubles are in the order of their bits.
    let (mut low, mut high) = (0.5_f64.to_bits(), f64::MAX.to_bits());
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if passes(f64::from_bits(middle).floor())? { &mut low } else { &mut high }) = middle;
    }
    Ok(f64::from_bits(low).floor())
}

#[derive(Clone, Copy)]
struct DistantLevel {
    level: Level,
    /// So many whole periods of the tail go by before the one that reaches it.
    periods: f64,
    /// The chance of having finished, so far into that one.
    finished: f64,
    is_reached: bool,
}

/// The levels that lie in a tail. Its first period stands for each one's own.
pub struct Distant<'t, 'a> {
    levels: Buffer<'a, DistantLevel>,
    tail: Tail,
    turns: &'t mut [f64],
}

impl Distant<'_, '_> {
    /// Sees each step of the first period.
    pub fn observe(&mut self, players: &mut Players, step: &[Chances], round: f64) -> Result<()> {
        let (tail, count) = (self.tail, players.count());
        for distant in self.levels.iter_mut() {
            let DistantLevel { level, periods, .. } = *distant;
            let round = round + periods * tail.turns;
            players.for_each_seat(step, tail.lasting(periods), &mut |seat, chances| {
                // If rounding leaves the level just short, the period's last ending has it.
                if chances.now > 0.0 && !distant.is_reached {
                    distant.finished += chances.now;
                    distant.is_reached = level.is_passed_by(-TIE, distant.finished, chances.later);
                    self.turns[level.index] = turn_of_all(count, round, seat);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// The latest turn on which a game can end, if none of its players is sure to finish.
fn last_turn(walk: &Walk, starts: &[u32]) -> Result<f64> {
    let cycles = Cycles::new(&walk.policy.chain, &walk.watched, walk.run)?;
    let turns = starts
        .iter()
        .enumerate()
        .map(|(seat, &start)| turn_of_all(starts.len(), cycles.longest_from(start as usize), seat));
    Ok(turns.fold(0.0, f64::max))
}

/// How far each level is below the chance of ever finishing. It is zero for the nearest double.
fn gaps<'a>(
    policy: &Decided,
    starts: &[u32],
    ever: f64,
    levels: &[f64],
    run: &Run<'a>,
) -> Result<Buffer<'a, f64>> {
    let has_fate = |fate: Fate| starts.iter().any(|&start| policy.fates[start as usize] == fate);
    let ever = if has_fate(Fate::Sure) { 1.0 } else { ever };
    let within = |part: f64| levels.iter().position(|level| (ever - level).abs() <= part * ever);
    if !has_fate(Fate::Sure) && within(NEAR).is_some() {
        if let Some(ever) = wide_finish_chance(policy, starts, run)? {
            return Buffer::mapped(run, levels, |level| {
                let gap = ever.minus(Wide::from_f64(level));
                let neighbour = if gap > 0.0 { level.next_up() } else { level.next_down() };
                if 2.0 * gap.abs() < (neighbour - level).abs() { 0.0 } else { gap }
            });
        } else if let Some(index) = within(100.0 * TOLERANCE) {
            let cause = error!(
                Inaccurate,
                "level {index} is too near the chance of ever finishing, {ever:?}, to be placed on this board"
            );
            return Err(cause.at(Array::Levels, index));
        }
    }
    Buffer::mapped(run, levels, |level| ever - level)
}

/// The chance that somebody finishes, when nobody is sure to. `None` if it would cost too much.
fn wide_finish_chance(policy: &Decided, starts: &[u32], run: &Run) -> Result<Option<Wide<3>>> {
    let active = nodes_where(policy.fates, |fate| fate == Fate::Maybe, run)?;
    let system = System { chain: policy.chain, active: &active, run };
    let chances_of = |fate: Fate| -> Result<_> {
        let mut chances = Buffer::filled(run, active.len(), Wide::ZERO)?;
        let meets = |draw: Draw| f64::from(policy.fates[draw.target] == fate);
        Ok(system.solve_in(&Wides::default(), &meets, &mut chances)?.then_some(chances))
    };
    let Some(finishes) = chances_of(Fate::Sure)? else { return Ok(None) };
    let Some(sticks) = chances_of(Fate::Never)? else { return Ok(None) };
    let mut somebody = Wide::ZERO;
    for start in starts.iter().map(|&start| start as usize).filter(|&start| active[start]) {
        somebody = finishes[start] + sticks[start] * somebody;
        run.tick(64)?;
    }
    Ok(Some(somebody))
}
