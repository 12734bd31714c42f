//! The floor that lifts can seal off, split into *regions* that are connected without any lift.
//!
//! Each row's runs of floor are joined to those that they touch in the next, a word of cells at a
//! time. A region is named by the number of its first run.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{
            bits::{Bits, Numbering, WORD, ones},
            key::Key,
            partition::Partition,
        },
        graph::GridGraph,
        level::grid::Grid,
        search::field::Field,
    },
    run::Run,
};
use std::ops::Range;

const LAST: u32 = u32::MAX;

/// The cells that have a route only through lifts.
pub struct Sealed<'a, G: GridGraph> {
    /// Nearest first.
    pub order: &'a [u32],
    /// By cell: the all-open route to the nearest of the lifts in which the closed field ends. Its
    /// step can be forced, by opening only the lifts on that route.
    pub open: &'a [G::Key],
    /// The key of those lifts. Sealed cells have greater ones, and all others less.
    pub threshold: G::Key,
    pub regions: Regions<'a>,
}

impl<'a, G: GridGraph> Sealed<'a, G> {
    /// From a field that has spread beyond those lifts.
    pub fn new(
        graph: &'a G,
        field: &'a Field<G>,
        threshold: G::Key,
        run: &Run<'a>,
    ) -> Result<Self> {
        let regions = Regions::new(graph.grid(), &field.keys, threshold, run)?;
        Ok(Self { order: field.reached(), open: &field.keys, threshold, regions })
    }
}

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
    /// The floor that can be sealed off is that whose key is `threshold` or more.
    pub fn new<K: Key>(grid: &'a Grid, keys: &[K], threshold: K, run: &Run<'a>) -> Result<Self> {
        let floor = Bits::new(keys, |key| key >= threshold, run)?.without(&grid.level.lifts);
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
    pub fn of(&self, cell: usize) -> Option<usize> {
        self.floor.contains(cell).then(|| self.region[self.runs.latest(cell)] as usize)
    }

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
    pub fn for_lifts_beside(
        &self,
        cells: Range<usize>,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let (Range { start, end }, stride, slant) =
            (cells, self.grid.level.padding.stride, slant(self.grid));
        let above = start - stride - slant..end - stride + slant;
        let below = start + stride - slant..end + stride + slant;
        for row in [above, start - 1..end + 1, below] {
            self.grid.level.lifts.for_each(row, &mut visit)?;
        }
        Ok(())
    }
}

/// How far to either side a cell is connected to the next row.
fn slant(grid: &Grid) -> usize {
    usize::from(grid.sides() == 8)
}

/// By run, the name of its region.
fn join_runs<'a>(
    grid: &Grid,
    floor: &Bits,
    runs: &Numbering,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let mut regions = Partition::new(runs.count(), run)?;
    for below in grid.level.padding.stride - slant(grid)..=grid.level.padding.stride + slant(grid) {
        for first in (0..grid.level.kinds.len() - below).step_by(WORD) {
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
