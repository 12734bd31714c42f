//! The first turn by which the game is over with at least some chance.

use super::{
    cycles::Cycles,
    step::{Chances, Walk},
    tail::{Question, Tail, walk_until},
};
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    markov::{
        chain::{Chain, Draw},
        fate::{Fate, nodes_where},
        heap::Heap,
        policy::Policy,
        summary::finish_chances,
        system::{System, TOLERANCE},
        wide::{Wide, Wides},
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

    fn periods_to_go(self, finished: f64, later: f64, tail: Tail) -> f64 {
        let fading = match self.is_low() {
            true => -((finished - self.chance * (1.0 - TIE)) / later).ln_1p(),
            false => (later / (self.gap * (1.0 + TIE))).ln(),
        };
        (fading / tail.decay).ceil().max(0.0)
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

/// For each level, above 0 and below 1, writes its turn, or infinity if there is none.
pub fn quantiles(
    policy: &Policy<impl Chain>,
    start: usize,
    levels: &[f64],
    turns: &mut [f64],
    run: &Run,
) -> Result<()> {
    let (ever, starts) = (finish_chances(policy, run)?.0, &[start as u32]);
    let mut walk = Walk::new(policy, starts, |node| ever[node], run)?;
    let gaps = gaps(policy, start, ever[start], levels, run)?;
    // Only the end of the longest game reaches the chance of ever finishing itself.
    let mut last = f64::INFINITY;
    if gaps.contains(&0.0) {
        last = Cycles::new(&policy.chain, &walk.watched, run)?.longest;
    }
    let mut waiting = Heap::new(run);
    run.for_range(0..levels.len(), |index| {
        let (chance, gap) = (levels[index], gaps[index]);
        turns[index] = if gap == 0.0 { last } else { f64::INFINITY };
        if gap > 0.0 { waiting.push(Level { chance, gap, index }) } else { Ok(()) }
    })?;

    let mut latest = Ending::default();
    let tail = walk_until(&mut walk, Question { starts, work: 0, takes_tail: true }, |walk| {
        let (turn, chances, before) = (walk.turn(), walk.chances[start], latest);
        if chances.now > 0.0 {
            latest = before.followed_by(turn, chances);
        }
        while let Some(level) = waiting.pop_if(|level| level.is_reached(latest.finished, chances)) {
            turns[level.index] = if before.stopped_at(level, turn) { before.turn } else { turn };
            run.tick(16)?;
        }
        Ok(waiting.least().is_none() || chances.later == 0.0)
    })?;
    let Some(tail) = tail else { return Ok(()) };
    let mut finished = latest.finished;
    let mut phases = Buffer::with_capacity(run, tail.period)?;
    for _ in 0..tail.period {
        walk.advance()?;
        finished += walk.chances[start].now;
        phases.push((walk.turn(), finished, walk.chances[start].later))?;
    }
    let period = tail.period as f64 * f64::from(walk.unit);
    while let Some(level) = waiting.pop_if(|_| true) {
        let reaching = |&(turn, finished, later): &(f64, f64, f64)| {
            turn + period * level.periods_to_go(finished, later, tail)
        };
        turns[level.index] = phases.iter().map(reaching).fold(f64::INFINITY, f64::min);
        run.tick(16 * tail.period)?;
    }
    Ok(())
}

/// How far each level is below the chance of ever finishing. It is zero for the nearest double.
fn gaps<'a>(
    policy: &Policy<impl Chain>,
    start: usize,
    ever: f64,
    levels: &[f64],
    run: &Run<'a>,
) -> Result<Buffer<'a, f64>> {
    let within = |part: f64| levels.iter().position(|level| (ever - level).abs() <= part * ever);
    if policy.fates[start] == Fate::Maybe && within(NEAR).is_some() {
        if let Some(ever) = wide_finish_chance(policy, start, run)? {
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

/// `None` if it would cost too much.
fn wide_finish_chance(
    policy: &Policy<impl Chain>,
    start: usize,
    run: &Run,
) -> Result<Option<Wide<3>>> {
    let active = nodes_where(&policy.fates, |fate| fate == Fate::Maybe, run)?;
    let system = System { chain: &policy.chain, active: &active, run };
    let plan = system.plan()?;
    if !plan.is_affordable::<Wides<3>>() {
        return Ok(None);
    }
    let mut chances = Buffer::filled(run, active.len(), Wide::ZERO)?;
    let secures = |draw: Draw| f64::from(policy.fates[draw.target] == Fate::Sure);
    system.solve_in(&plan, &Wides::default(), secures, &mut chances)?;
    Ok(Some(chances[start]))
}
