//! One search from the goal, which gives every cell the runner's route under one setting of the
//! gates. Each first step in it can therefore be forced.

use super::{
    frontier::Frontier,
    grid::{EXIT, WALL},
    key::Key,
    movement::{Movement, Setting, all_open},
};
use crate::{
    buffer::Buffer,
    error::Result,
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
        let keys = Buffer::mapped(run, &grid.cells, |kind| {
            if (kind == WALL) | (kind == EXIT) { Key::ZERO } else { Key::UNREACHED }
        })?;
        Ok(Self { movement, keys, frontier: Frontier::new(grid.shape.cells(), run)?, goals: 0 })
    }

    /// The field towards the exits with every gate open.
    pub fn all_open(movement: &'a M, run: &Run<'a>) -> Result<Self> {
        let mut field = Self::new(movement, run)?;
        field.spread(&movement.grid().exits, all_open, 1.0, run)?;
        Ok(field)
    }

    /// The cells that have a route, nearest first, without the goals.
    pub fn reached(&self) -> &[u32] {
        &self.frontier.settled()[self.goals..]
    }

    /// Searches from `goals`, whose keys must be zero. A closed lift still gets a key, since the
    /// runner may be standing on it. Each cell reached adds `pace` to the progress.
    pub fn spread(
        &mut self,
        goals: &[u32],
        is_open: impl Setting,
        pace: f64,
        run: &Run,
    ) -> Result<()> {
        run.for_each(goals, |goal| self.frontier.offer(goal as usize, 0, true))?;
        self.goals = goals.len();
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
        run.for_each(&self.frontier.settled()[self.goals..], |cell| {
            self.keys[cell as usize] = Key::UNREACHED;
            Ok(())
        })?;
        self.frontier.clear();
        self.goals = 0;
        Ok(())
    }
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
