//! Tries a setting that won one race on the cells around: the runner's step from each is forced too.
//!
//! It is a search from the goal, as a field is, but it keeps to the steps that `detours` allows, and
//! may start from the opened lifts and stop at any time.

use super::detours::Detours;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, key::Key},
        movement::{Movement, Setting},
    },
    run::Run,
};

pub struct Trial<'a, M: Movement> {
    movement: &'a M,
    keys: Buffer<'a, M::Key>,
    met: Buffer<'a, u32>,
    waiting: Heap<'a, u32>,
}

impl<'a, M: Movement> Trial<'a, M> {
    pub fn new(movement: &'a M, run: &Run<'a>) -> Result<Self> {
        let keys = Buffer::zeroed(run, movement.grid().cells.len())?;
        Ok(Self { movement, keys, met: Buffer::new(run), waiting: Heap::new(run) })
    }

    /// Takes note of a route.
    #[inline]
    pub fn offer(&mut self, cell: usize, key: M::Key) -> Result<()> {
        let known = self.keys[cell];
        if key >= known {
            return Ok(());
        }
        if known == Key::UNREACHED {
            self.met.push(cell as u32)?;
        }
        self.keys[cell] = key;
        if key.cost() < known.cost() { self.waiting.push(key.cost(), cell as u32) } else { Ok(()) }
    }

    /// Returns the nearest cell that is left, with the rank of the runner's step from it.
    #[inline]
    pub fn settle_next(
        &mut self,
        detours: &Detours<M>,
        closed: &[M::Key],
        is_open: impl Setting,
    ) -> Result<Option<(usize, usize)>> {
        let mut offers = std::iter::from_fn(|| self.waiting.pop());
        let is_current = |&(cost, cell): &(u64, u32)| self.keys[cell as usize].cost() == cost;
        let Some((cost, cell)) = offers.find(is_current) else { return Ok(None) };
        self.movement.steps_into(cell as usize, is_open, |step| {
            let key = M::Key::new(cost + step.cost, step.rank);
            let may_be_best =
                detours.is_candidate(step.from, step.rank, closed) && key <= closed[step.from];
            if may_be_best { self.offer(step.from, key) } else { Ok(()) }
        })?;
        Ok(Some((cell as usize, self.keys[cell as usize].rank())))
    }

    pub fn clear(&mut self, run: &Run) -> Result<()> {
        run.for_each(&self.met, |cell| {
            self.keys[cell as usize] = Key::UNREACHED;
            Ok(())
        })?;
        self.met.clear();
        self.waiting.clear();
        Ok(())
    }
}

/// How many cells the next trial may settle: a multiple of those that winning races have met since
/// the last. The multiple rises while trials spare more than they cost, and falls while they do not.
pub struct Allowance {
    multiple: f64,
    effort: usize,
    wins: usize,
}

impl Allowance {
    const LEAST_MULTIPLE: f64 = 0.0625;
    const MOST_MULTIPLE: f64 = 8.0;

    pub fn earn(&mut self, effort: usize) {
        self.effort = self.effort.saturating_add(effort);
        self.wins += 1;
    }

    pub fn cells(&self) -> usize {
        (self.multiple * self.effort as f64) as usize
    }

    pub fn spend(&mut self, settled: usize, proven: usize) {
        let spared = proven.saturating_mul(self.effort / self.wins);
        let multiple = self.multiple * if spared >= settled { 2.0 } else { 0.5 };
        *self = Self {
            multiple: multiple.clamp(Self::LEAST_MULTIPLE, Self::MOST_MULTIPLE),
            ..Self::default()
        };
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self { multiple: Self::MOST_MULTIPLE, effort: 0, wins: 0 }
    }
}
