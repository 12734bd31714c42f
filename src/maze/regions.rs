//! The floor split into *regions*: the stretches that are connected without any lift.
//!
//! Each row's runs of floor are joined to those that they touch in the next, a word of cells at a
//! time. A region is named by the number of its first run. All those with an exit count as one.

use super::{
    bits::{Bits, Numbered, WORD, ones},
    grid::{EXIT, FLOOR, Grid, LIFT},
    partition::Partition,
};
use crate::{buffer::Buffer, error::Result, run::Run};
use std::ops::Range;

const LAST: u32 = u32::MAX;

pub struct Regions<'a> {
    grid: &'a Grid<'a>,
    floor: Bits<'a>,
    pub lifts: Numbered<'a>,
    runs: Numbered<'a>,
    /// By run.
    region: Buffer<'a, u32>,
    first_cell: Buffer<'a, u32>,
    next_in_region: Buffer<'a, u32>,
    /// The region of the exits.
    pub home: usize,
}

impl<'a> Regions<'a> {
    pub fn new(grid: &'a Grid, run: &Run<'a>) -> Result<Self> {
        let floor = Bits::of_kind(&grid.cells, |kind| (kind == FLOOR) | (kind == EXIT), run)?;
        let lifts = Numbered::new(Bits::of_kind(&grid.cells, |kind| kind == LIFT, run)?, run)?;
        let runs = Numbered::new(floor.run_starts(run)?, run)?;
        let region = join_runs(grid, &floor, &runs, run)?;
        let mut starts = runs.bits.members(0..grid.cells.len());
        let next_start = |_| starts.next().expect("counted") as u32;
        let first_cell = Buffer::from_fn(run, runs.count(), next_start)?;
        drop(starts);
        let next_in_region = chain(&region, run)?;
        let home = region[runs.latest(grid.exits[0] as usize)] as usize;
        Ok(Self { grid, floor, lifts, runs, region, first_cell, next_in_region, home })
    }

    /// Every region's name is below this.
    pub fn names(&self) -> usize {
        self.region.len()
    }

    /// The region of a cell that is floor or an exit.
    #[inline]
    pub fn of(&self, cell: usize) -> usize {
        self.region[self.runs.latest(cell)] as usize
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

    /// The lifts beside a run of floor.
    #[inline]
    pub fn lifts_beside(&self, Range { start, end }: Range<usize>) -> impl Iterator<Item = usize> {
        let (stride, slant) = (self.grid.stride(), slant(self.grid));
        let above = start - stride - slant..end - stride + slant;
        let below = start + stride - slant..end + stride + slant;
        [above, start - 1..end + 1, below].into_iter().flat_map(|row| self.lifts.bits.members(row))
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
    runs: &Numbered,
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
    run.for_each(&grid.exits, |exit| {
        regions.join(runs.latest(exit as usize), runs.latest(grid.exits[0] as usize));
        Ok(())
    })?;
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
