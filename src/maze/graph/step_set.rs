//! A set of steps, as a byte for each cell with a bit for each rank.

use crate::{buffer::Buffer, error::Result, maze::containers::key::Key, run::Run};

pub struct StepSet<'a> {
    by_cell: Buffer<'a, u8>,
}

impl<'a> StepSet<'a> {
    pub fn new(cells: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { by_cell: Buffer::zeroed(run, cells)? })
    }

    /// The first step of each route. Goals and walls have none.
    pub fn of_keys<K: Key>(keys: &[K], run: &Run<'a>) -> Result<Self> {
        let step_of = |key: K| {
            let has_step = (key != K::UNREACHED) & (key != K::ZERO);
            (u32::from(has_step) << key.rank()) as u8
        };
        Ok(Self { by_cell: Buffer::mapped(run, keys, step_of)? })
    }

    pub fn copy<'r>(&self, run: &Run<'r>) -> Result<StepSet<'r>> {
        Ok(StepSet { by_cell: Buffer::mapped(run, &self.by_cell, |bits| bits)? })
    }

    pub fn add_all(&mut self, other: &StepSet, run: &Run) -> Result<()> {
        run.zip(&mut self.by_cell, &other.by_cell, |bits, more| *bits |= more)
    }

    /// A cell's steps in the grid's directions, as a bit for each rank.
    pub fn directions(&self, cell: usize) -> u8 {
        self.by_cell[cell]
    }

    pub fn contains(&self, cell: usize, rank: usize) -> bool {
        self.by_cell[cell] & 1 << rank != 0
    }

    pub fn insert(&mut self, cell: usize, rank: usize) {
        self.by_cell[cell] |= 1 << rank;
    }

    pub fn remove(&mut self, cell: usize, rank: usize) {
        self.by_cell[cell] &= !(1 << rank);
    }
}
