//! One breadth-first search from the goal, which gives every cell the runner's route under one
//! setting of the lifts. Each first step in it can therefore be forced.

use super::grid::{EXIT, Grid, LIFT, WALL};
use crate::{
    buffer::Buffer,
    error::Result,
    run::{Run, STRIDE},
};

/// A route's length and the rank of its first step. The runner takes the smallest key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u32);

impl Key {
    /// Nothing improves on it, so it serves for goals and for walls alike.
    pub const ZERO: Self = Self(0);
    pub const UNREACHED: Self = Self(u32::MAX);

    #[inline]
    pub fn new(distance: u32, rank: usize) -> Self {
        Self(distance << 2 | rank as u32)
    }

    #[inline]
    pub fn distance(self) -> u32 {
        self.0 >> 2
    }

    #[inline]
    pub fn rank(self) -> usize {
        (self.0 & 3) as usize
    }
}

pub struct Field<'a> {
    pub keys: Buffer<'a, Key>,
    queue: Buffer<'a, u32>,
    goals: usize,
    len: usize,
    /// The closed lifts that the search came up against, nearest first.
    pub lifts: Buffer<'a, u32>,
}

impl<'a> Field<'a> {
    pub fn new(grid: &Grid, run: &Run<'a>) -> Result<Self> {
        let keys = Buffer::mapped(run, &grid.cells, |kind| {
            if (kind == WALL) | (kind == EXIT) { Key::ZERO } else { Key::UNREACHED }
        })?;
        let queue = Buffer::filled(run, grid.shape.cells() + 1, 0)?;
        Ok(Self { keys, queue, goals: 0, len: 0, lifts: Buffer::new(run) })
    }

    /// The field towards the exits with every lift open.
    pub fn all_open(grid: &Grid, run: &Run<'a>) -> Result<Self> {
        let mut field = Self::new(grid, run)?;
        field.spread::<true>(grid, &grid.exits, 1.0, run)?;
        Ok(field)
    }

    /// The cells that have a route, nearest first, without the goals.
    pub fn reached(&self) -> &[u32] {
        &self.queue[self.goals..self.len]
    }

    pub fn into_reached(mut self) -> Buffer<'a, u32> {
        self.queue.truncate(self.len);
        self.queue
    }

    /// Searches from `goals`, whose keys must be zero. A closed lift still gets a key, since the
    /// runner may be standing on it. Each cell reached adds `pace` to the progress.
    pub fn spread<const LIFTS_OPEN: bool>(
        &mut self,
        grid: &Grid,
        goals: &[u32],
        pace: f64,
        run: &Run,
    ) -> Result<()> {
        let (keys, queue, kinds) = (&mut *self.keys, &mut *self.queue, &*grid.cells);
        let offsets = grid.offsets;
        queue[..goals.len()].copy_from_slice(goals);
        let (mut head, mut tail) = (0, goals.len());
        while head < tail {
            let first = head;
            while head < tail.min(first + STRIDE) {
                let cell = queue[head] as usize;
                head += 1;
                if !LIFTS_OPEN && kinds[cell] == LIFT && head > goals.len() {
                    self.lifts.push(cell as u32)?;
                    continue;
                }
                let distance = keys[cell].distance() + 1;
                // Without branches: among random walls they are mispredicted half the time.
                for (rank, offset) in offsets.into_iter().enumerate() {
                    let from = cell.wrapping_sub(offset);
                    let known = keys[from];
                    keys[from] = known.min(Key::new(distance, rank));
                    queue[tail] = from as u32;
                    tail += usize::from(known == Key::UNREACHED);
                }
            }
            run.advance(pace * (head - first) as f64);
            run.tick(head - first)?;
        }
        (self.goals, self.len) = (goals.len(), tail);
        Ok(())
    }

    /// Undoes the last search, at a cost in proportion to it.
    pub fn clear(&mut self, run: &Run) -> Result<()> {
        run.for_each(&self.queue[self.goals..self.len], |cell| {
            self.keys[cell as usize] = Key::UNREACHED;
            Ok(())
        })?;
        self.lifts.clear();
        (self.goals, self.len) = (0, 0);
        Ok(())
    }
}
