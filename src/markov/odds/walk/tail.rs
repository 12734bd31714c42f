//! Walks until a question is answered, or until the rest of the walk is known without taking it.
//!
//! Each step is the same linear map, with no negative term. So if over one period the games that
//! end are between two multiples of those that remain, on every node, they are so ever after. Once
//! those multiples agree, the tail is geometric. Both sides are sums, and nothing cancels.

use super::{cycles::Cycles, step::Walk};
use crate::{
    buffer::Buffer,
    error::{Error, Kind, Result, error},
    markov::{
        chain::Chain, linear::system::System, number::chances::Chances,
        odds::summary::second_moments,
    },
    run::Run,
};

/// The most steps times draws in a walk of unknown length.
pub const MAX_WALK: u64 = 20_000_000_000;

/// So much is walked before asking how long the rest will take, since the answer may come sooner
/// than the mean suggests.
const FREE_WALK: f64 = 3e7;

/// A shorter walk is not worth testing for a tail.
const FIRST_TEST: usize = 256;

/// The multiples must agree to this, relatively.
const SPREAD: f64 = 1e-10;

/// A node is ignored once what remains there, times the square of the periods that the tail lasts,
/// is this part of what remains from the start. Nodes past the last way back soon are.
const NEGLIGIBLE: f64 = 1e-25;

/// The most chances kept for one period.
const MAX_KEPT: u64 = 1 << 27;

/// From here on, each chance is `exp(-decay)` times what it was a period earlier.
#[derive(Clone, Copy)]
pub struct Tail {
    /// In steps.
    pub period: usize,
    /// The same in turns.
    pub turns: f64,
    decay: f64,
}

impl Tail {
    /// The share of the games that outlast so many periods, or one period for so many players.
    pub fn lasting(self, periods: f64) -> f64 {
        (-periods * self.decay).exp()
    }

    /// The share of the others.
    pub fn ending(self, periods: f64) -> f64 {
        -(-periods * self.decay).exp_m1()
    }
}

pub struct Question<'a> {
    pub starts: &'a [u32],
    /// What looking at one step costs.
    pub work: usize,
    /// If not, the walk goes on to the answer however settled it is.
    pub takes_tail: bool,
}

/// Walks until `is_answered`, which sees every step from 0, or until the tail is known.
pub fn walk_until(
    walk: &mut Walk,
    question: Question,
    is_answered: &mut dyn FnMut(&Walk) -> Result<bool>,
) -> Result<Option<Tail>> {
    let work = (walk.policy.chain.size() + question.work).max(100) as f64;
    let (free_steps, max_steps) = ((FREE_WALK / work) as usize, (MAX_WALK as f64 / work) as usize);
    let unit = f64::from(walk.unit);
    let too_long = |steps: f64| {
        error!(
            Limit,
            "the answer needs over {:.1e} turns to be walked; the limit on this board is {}",
            steps * unit,
            max_steps as f64 * unit
        )
    };
    let mut test = None::<TailTest>;
    while !is_answered(walk)? {
        if walk.step == FIRST_TEST && question.takes_tail {
            test = TailTest::new(walk, max_steps)?;
        }
        if let Some(test) = &mut test
            && let Some(tail) = test.observe(walk, question.starts)?
        {
            return Ok(Some(tail));
        }
        if walk.step == free_steps {
            let (least, likely) = forecast(walk, question.starts)?;
            if least / unit > max_steps as f64 {
                return Err(too_long(least / unit));
            }
            walk.run.stage(1.0, (likely / unit).min(max_steps as f64));
        }
        if walk.step >= max_steps {
            return Err(too_long(max_steps as f64));
        }
        walk.advance()?;
    }
    Ok(None)
}

/// Roughly the least turns that the quickest start's walk can settle in, and the most that it
/// needs. A geometric length that begins after a wait has that wait as its mean less its deviation.
fn forecast(walk: &Walk, starts: &[u32]) -> Result<(f64, f64)> {
    let system = System { chain: walk.policy.chain, active: &walk.watched, run: walk.run };
    let is_too_hard = |error: &Error| error.kind == Kind::Inaccurate;
    let means = match system.solve_closely(&system.turn_costs()?) {
        Err(error) if is_too_hard(&error) => {
            return Err(error!(Limit, "the games on this board are too long to be walked"));
        }
        outcome => outcome?.0,
    };
    let squares = match second_moments(&system, &means) {
        Err(error) if is_too_hard(&error) => return Ok((0.0, f64::INFINITY)),
        outcome => outcome?,
    };
    let (mut least, mut likely) = (f64::INFINITY, f64::INFINITY);
    walk.run.for_each(starts, |start| {
        if walk.watched[start as usize] {
            let mean = means[start as usize];
            let deviation = (squares[start as usize] - mean * mean).max(0.0).sqrt();
            // The extra thousandth outweighs the rounding in a huge mean.
            (least, likely) =
                (least.min(mean - 1.001 * deviation), likely.min(mean + 5.0 * deviation));
        }
        Ok(())
    })?;
    Ok((least, likely))
}

/// By node, the chance of finishing within the last period: the end of one lap and the start of the
/// next. So a step costs the same at any period, and nothing is subtracted.
struct Ended<'a> {
    period: usize,
    phase: usize,
    this_lap: Buffer<'a, f64>,
    /// By node and phase: this lap's chances so far, then the last lap's sums to its end.
    ring: Buffer<'a, f64>,
}

impl<'a> Ended<'a> {
    fn new(nodes: usize, period: usize, run: &Run<'a>) -> Result<Self> {
        let zeros = |len: usize| Buffer::filled(run, len, 0.0);
        Ok(Self { period, phase: 0, this_lap: zeros(nodes)?, ring: zeros(nodes * period)? })
    }

    fn record(&mut self, phase: usize, chances: &[Chances], run: &Run) -> Result<()> {
        self.phase = phase;
        run.for_range(0..chances.len(), |node| {
            let (ring, now) =
                (&mut self.ring[node * self.period..][..self.period], chances[node].now);
            self.this_lap[node] = if phase == 0 { now } else { self.this_lap[node] + now };
            ring[phase] = now;
            if phase + 1 < self.period {
                return Ok(());
            }
            run.for_range(0..phase, |back| {
                ring[phase - back - 1] += ring[phase - back];
                Ok(())
            })
        })
    }

    /// Once a whole lap is on record.
    fn at(&self, node: usize) -> f64 {
        let ring = &self.ring[node * self.period..][..self.period];
        self.this_lap[node] + ring.get(self.phase + 1).unwrap_or(&0.0)
    }
}

/// Looks now and then at whether the walk has settled.
struct TailTest<'a> {
    period: usize,
    max_steps: usize,
    /// The step on which the present look begins.
    from: usize,
    ended: Ended<'a>,
    /// The least and greatest odds, in this look, of ending in a period against going on.
    odds: (f64, f64),
    /// Whether they agreed in the look before.
    has_passed: bool,
}

impl<'a> TailTest<'a> {
    const NO_ODDS: (f64, f64) = (f64::INFINITY, 0.0);

    fn new(walk: &Walk<'a>, max_steps: usize) -> Result<Option<Self>> {
        let turns = Cycles::new(&walk.policy.chain, &walk.watched, walk.run)?.period;
        let period = turns.div_ceil(walk.unit.into());
        let kept = period.saturating_mul(walk.chances.len() as u64);
        if kept > MAX_KEPT {
            return Ok(None);
        }
        Ok(Some(Self {
            period: period as usize,
            max_steps,
            from: walk.step,
            ended: Ended::new(walk.chances.len(), period as usize, walk.run)?,
            odds: Self::NO_ODDS,
            has_passed: false,
        }))
    }

    /// Sees each step, and returns the tail once two looks in a row have found it.
    fn observe(&mut self, walk: &Walk, starts: &[u32]) -> Result<Option<Tail>> {
        let Some(seen) = walk.step.checked_sub(self.from) else { return Ok(None) };
        self.ended.record(seen % self.period, &walk.chances, walk.run)?;
        if seen + 1 < self.period {
            return Ok(None);
        }
        let odds = self.measure(walk, starts)?;
        let agree = odds > 0.0 && self.odds.1 - self.odds.0 <= SPREAD * self.odds.0;
        // A look lasts until it has covered every step that a later one reads.
        let length = self.period.saturating_add(walk.depth());
        if agree && seen + 2 < length {
            return Ok(None);
        } else if agree && self.has_passed {
            let turns = self.period as f64 * f64::from(walk.unit);
            return Ok(Some(Tail { period: self.period, turns, decay: odds.ln_1p() }));
        }
        // What is left of the spread fades geometrically, so one more stretch takes it to rounding.
        let wait = if agree { walk.step * 2 / 3 } else { walk.step / 8 };
        let last_chance = self.max_steps.saturating_sub(length);
        self.from = (walk.step + wait).min(last_chance).max(walk.step + 1);
        (self.odds, self.has_passed) = (Self::NO_ODDS, agree);
        Ok(None)
    }

    /// Widens `odds` to cover every node that matters, and returns those of the slowest start.
    fn measure(&mut self, walk: &Walk, starts: &[u32]) -> Result<f64> {
        let ended = |node: usize| self.ended.at(node);
        let later = |node: usize| walk.chances[node].later;
        let mut slowest = starts[0] as usize;
        walk.run.for_each(starts, |start| {
            if later(start as usize) > later(slowest) {
                slowest = start as usize;
            }
            Ok(())
        })?;
        let slowest_odds = ended(slowest) / later(slowest);
        let floor = NEGLIGIBLE * ended(slowest) * slowest_odds.min(1.0);
        for node in 0..walk.chances.len() {
            let ended = ended(node);
            if walk.watched[node] && ended + later(node) > floor {
                let odds = ended / later(node);
                self.odds = (self.odds.0.min(odds), self.odds.1.max(odds));
            }
            walk.run.tick(1)?;
        }
        Ok(slowest_odds)
    }
}
