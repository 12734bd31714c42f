//! The floor that lifts can seal off, split into *regions* that are connected without any lift.
//!
//! Each row's runs of floor are joined to those that they touch in the next, a word of cells at a
//! time. A region is named by the number of its first run.

use super::grid::Grid;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::containers::{
        bits::{Bits, Numbering, WORD, ones},
        key::Key,
        partition::Partition,
    },
    run::Run,
};
use std::ops::Range;

const LAST: u32 = u32::MAX;

pub struct Regions<'a> {
    grid: &'a Grid<'a>,
    floor: Bits<'a>,
    runs: Numbering<'a>,
    /// By run.
    region: Buffer<'a, u32>,
    first_cell: Buffer<'a, u32>,
    next_in_region: Buffer<'a, u32>,
}

impl<'a> Regions<'a> {
    /// The floor that can be sealed off is that whose key is `brink` or more.
    pub fn new<K: Key>(grid: &'a Grid, keys: &[K], brink: K, run: &Run<'a>) -> Result<Self> {
        let floor = Bits::new(keys, |key| key >= brink, run)?.without(&grid.lifts);
        let starts = floor.run_starts(run)?;
        let runs = Numbering::new(&starts, run)?;
        let region = join_runs(grid, &floor, &runs, run)?;
        let mut first_cell = Buffer::with_capacity(run, runs.count())?;
        starts.for_all(run, |cell| first_cell.push(cell as u32))?;
        let next_in_region = chain(&region, run)?;
        Ok(Self { grid, floor, runs, region, first_cell, next_in_region })
    }

    /// Every region's name is below this.
    pub fn names(&self) -> usize {
        self.region.len()
    }

    /// Only floor that can be sealed off has one.
    #[inline]
    pub fn of(&self, cell: usize) -> Option<usize> {
        self.floor.contains(cell).then(|| self.region[self.runs.latest(cell)] as usize)
    }

    #[inline]
    pub fn first_cell(&self, region: usize) -> usize {
        self.first_cell[region] as usize
    }

    /// A region's cells, in runs.
    pub fn cells(&self, region: usize) -> impl Iterator<Item = Range<usize>> {
        let next = |&run: &u32| Some(self.next_in_region[run as usize]).filter(|&run| run != LAST);
        std::iter::successors(Some(region as u32), next).map(|run| {
            let first = self.first_cell[run as usize] as usize;
            first..self.floor.run_end(first)
        })
    }

    /// Visits the lifts beside a run of floor.
    #[inline]
    pub fn for_lifts_beside(
        &self,
        cells: Range<usize>,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let (Range { start, end }, stride, slant) = (cells, self.grid.stride(), slant(self.grid));
        let above = start - stride - slant..end - stride + slant;
        let below = start + stride - slant..end + stride + slant;
        for row in [above, start - 1..end + 1, below] {
            self.grid.lifts.for_each(row, &mut visit)?;
        }
        Ok(())
    }
}

/// How far to either side a cell is linked to the next row.
fn slant(grid: &Grid) -> usize {
    usize::from(grid.links() == 8)
}

/// By run, the name of its region.
fn join_runs<'a>(
    grid: &Grid,
    floor: &Bits,
    runs: &Numbering,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let mut regions = Partition::new(runs.count(), run)?;
    for below in grid.stride() - slant(grid)..=grid.stride() + slant(grid) {
        for first in (0..grid.cells.len() - below).step_by(WORD) {
            let touching = floor.window(first) & floor.window(first + below);
            let first_touches = touching & !(touching << 1);
            for cell in ones(first_touches).map(|bit| first + bit) {
                regions.join(runs.latest(cell), runs.latest(cell + below));
            }
            run.tick(WORD / 4)?;
        }
    }
    regions.into_names(run)
}

/// By run, the next of its region.
fn chain<'a>(region: &[u32], run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    let mut next = Buffer::filled(run, region.len(), LAST)?;
    run.for_range(0..region.len(), |member| {
        // Each goes in straight after the first, which for the first itself changes nothing.
        let first = region[member] as usize;
        next[member] = next[first];
        next[first] = if member == first { LAST } else { member as u32 };
        Ok(())
    })?;
    Ok(next)
}
