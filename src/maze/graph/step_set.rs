//! A set of steps: a bit for each of a cell's directions, and a flag for each link.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{containers::key::Key, level::cells::Level},
    run::Run,
};

/// The grid's directions have the ranks below this. A link's rank is this plus its place.
pub const FIRST_LINK: usize = 8;

pub struct StepSet<'a> {
    by_cell: Buffer<'a, u8>,
    /// By place.
    pub links: Buffer<'a, bool>,
}

impl<'a> StepSet<'a> {
    pub fn new(level: &Level, run: &Run<'a>) -> Result<Self> {
        let links = Buffer::zeroed(run, level.link_count)?;
        Ok(Self { by_cell: Buffer::zeroed(run, level.len())?, links })
    }

    /// The step of each key, unless it is a link. Goals and walls have none.
    pub fn of_directions<K: Key>(keys: &[K], level: &Level, run: &Run<'a>) -> Result<Self> {
        let step_of = |key: K| (u32::from(key.has_step()) << key.rank().min(FIRST_LINK)) as u8;
        let links = Buffer::zeroed(run, level.link_count)?;
        Ok(Self { by_cell: Buffer::mapped(run, keys, step_of)?, links })
    }

    pub fn directions_mut(&mut self) -> &mut [u8] {
        &mut self.by_cell
    }

    pub fn add_all(&mut self, other: &StepSet, run: &Run) -> Result<()> {
        run.zip(&mut self.by_cell, &other.by_cell, |bits, more| *bits |= more)?;
        run.zip(&mut self.links, &other.links, |flag, more| *flag |= more)
    }

    /// A cell's steps in the grid's directions, as a bit for each rank.
    pub fn directions(&self, cell: usize) -> u8 {
        self.by_cell[cell]
    }

    #[inline]
    pub fn contains(&self, cell: usize, rank: usize) -> bool {
        match rank.checked_sub(FIRST_LINK) {
            Some(place) => self.links[place],
            None => self.by_cell[cell] & 1 << rank != 0,
        }
    }

    #[inline]
    pub fn insert(&mut self, cell: usize, rank: usize) {
        match rank.checked_sub(FIRST_LINK) {
            Some(place) => self.links[place] = true,
            None => self.by_cell[cell] |= 1 << rank,
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: usize, rank: usize) {
        match rank.checked_sub(FIRST_LINK) {
            Some(place) => self.links[place] = false,
            None => self.by_cell[cell] &= !(1 << rank),
        }
    }
}
