//! A set of cells that can be listed and emptied in time in step with its size.

use crate::{buffer::Buffer, error::Result, run::Run};

pub struct CellSet<'a> {
    is_member: Buffer<'a, bool>,
    members: Buffer<'a, u32>,
}

impl<'a> CellSet<'a> {
    pub fn new(cells: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { is_member: Buffer::zeroed(run, cells)?, members: Buffer::new(run) })
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.is_member[cell]
    }

    pub fn members(&self) -> &[u32] {
        &self.members
    }

    pub fn insert(&mut self, cell: usize) -> Result<()> {
        let is_new = !std::mem::replace(&mut self.is_member[cell], true);
        if is_new { self.members.push(cell as u32) } else { Ok(()) }
    }

    /// The last cell takes its place.
    pub fn remove_at(&mut self, index: usize) -> usize {
        let (cell, last) = (self.members[index] as usize, self.members.len() - 1);
        self.members.swap(index, last);
        self.members.truncate(last);
        self.is_member[cell] = false;
        cell
    }

    pub fn clear(&mut self) {
        while let Some(cell) = self.members.pop() {
            self.is_member[cell as usize] = false;
        }
    }
}
