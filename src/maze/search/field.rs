//! One search from the goal, which gives every cell the runner's route under one setting of the
//! gates. Each first step in it can therefore be forced.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{frontier::Frontier, key::Key},
        level::grid::{EXIT, WALL},
        movement::{Movement, Setting, all_open},
    },
    run::{Run, STRIDE},
};

pub struct Field<'a, M: Movement> {
    movement: &'a M,
    pub keys: Buffer<'a, M::Key>,
    frontier: M::Frontier<'a>,
    goals: usize,
}

impl<'a, M: Movement> Field<'a, M> {
    pub fn new(movement: &'a M, run: &Run<'a>) -> Result<Self> {
        let grid = movement.grid();
        let keys = Buffer::mapped(run, &grid.cells, key_before_search)?;
        Ok(Self {
            movement,
            keys,
            frontier: Frontier::new(grid.shape.cells() + grid.lift_count, run)?,
            goals: 0,
        })
    }

    /// The field towards the exits with every gate open.
    pub fn all_open(movement: &'a M, run: &Run<'a>) -> Result<Self> {
        let mut field = Self::new(movement, run)?;
        field.spread(&movement.grid().exits, all_open, 1.0, run)?;
        Ok(field)
    }

    /// The cells to which the last search gave a route, nearest first, without its goals.
    pub fn reached(&self) -> &[u32] {
        &self.frontier.settled()[self.goals..]
    }

    pub fn goals(&self) -> &[u32] {
        &self.frontier.settled()[..self.goals]
    }

    /// Every cell that has a key from a search, some of them twice.
    pub fn settled(&self) -> &[u32] {
        self.frontier.settled()
    }

    pub fn settled_and_keys(&mut self) -> (&[u32], &mut [M::Key]) {
        (self.frontier.settled(), &mut self.keys)
    }

    /// Keeps only this many of the cells reached.
    pub fn keep_nearest(&mut self, count: usize) {
        self.frontier.truncate(self.goals + count);
    }

    /// Searches from `goals`. A closed lift still gets a key, since the
    /// runner may be standing on it. Each cell reached adds `pace` to the progress.
    pub fn spread(
        &mut self,
        goals: &[u32],
        is_open: impl Setting,
        pace: f64,
        run: &Run,
    ) -> Result<()> {
        run.for_each(goals, |goal| {
            self.keys[goal as usize] = Key::ZERO;
            self.frontier.offer(goal as usize, 0, true)
        })?;
        self.goals = goals.len();
        self.settle_all(is_open, pace, run)
    }

    /// Goes on from the closed `lifts` that the search met, as new goals with all gates open. They
    /// get a key, which is returned, above that of every cell so far.
    pub fn spread_beyond(&mut self, lifts: &[u32], pace: f64, run: &Run) -> Result<M::Key> {
        let farthest = self.settled()[self.settled().len() - 1];
        let brink = M::Key::new(self.keys[farthest as usize].cost() + 1, 0);
        self.goals = self.settled().len() + lifts.len();
        self.frontier.truncate(self.settled().len());
        run.for_each(lifts, |lift| {
            self.keys[lift as usize] = brink;
            self.frontier.offer(lift as usize, brink.cost(), true)
        })?;
        self.settle_all(all_open, pace, run).map(|()| brink)
    }

    fn settle_all(&mut self, is_open: impl Setting, pace: f64, run: &Run) -> Result<()> {
        loop {
            let count = settle_some(self.movement, &mut self.keys, &mut self.frontier, &is_open)?;
            run.advance(pace * count as f64);
            run.tick(count)?;
            if count < STRIDE {
                return Ok(());
            }
        }
    }

    /// Undoes the last search, at a cost in proportion to it.
    pub fn clear(&mut self, run: &Run) -> Result<()> {
        let kinds = &*self.movement.grid().cells;
        run.for_each(self.frontier.settled(), |cell| {
            self.keys[cell as usize] = key_before_search(kinds[cell as usize]);
            Ok(())
        })?;
        self.frontier.truncate(0);
        self.goals = 0;
        Ok(())
    }

    /// Undoes any search, at a small cost for every cell.
    pub fn clear_all(&mut self, run: &Run) -> Result<()> {
        let kinds = &*self.movement.grid().cells;
        run.zip(&mut self.keys, kinds, |key, kind| *key = key_before_search(kind))?;
        self.frontier.truncate(0);
        self.goals = 0;
        Ok(())
    }
}

#[inline]
fn key_before_search<K: Key>(kind: u8) -> K {
    if (kind == WALL) | (kind == EXIT) { K::ZERO } else { K::UNREACHED }
}

/// Settles up to a stride of cells, and returns how many. As a function of its own, it tells the
/// compiler that the keys and the frontier do not overlap.
#[inline(never)]
fn settle_some<'a, M: Movement>(
    movement: &M,
    keys: &mut [M::Key],
    frontier: &mut M::Frontier<'a>,
    is_open: &impl Setting,
) -> Result<usize> {
    for count in 0..STRIDE {
        let Some(cell) = frontier.settle(keys) else { return Ok(count) };
        let onward = keys[cell].cost();
        movement.steps_into(cell, is_open, |step| {
            let (known, cost) = (keys[step.from], onward + step.cost);
            keys[step.from] = known.min(Key::new(cost, step.rank));
            frontier.offer(step.from, cost, known >= Key::new(cost + 1, 0))
        })?;
    }
    Ok(STRIDE)
}
