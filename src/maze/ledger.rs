//! What is known about each cell: the steps proven so far, and whether any more are needed.

use super::{
    field::{Field, Key},
    grid::Grid,
};
use crate::{buffer::Buffer, error::Result, run::Run};

const STEPS: u8 = 0x0f;
/// The keeper can hold the runner for ever, so the cell's other steps do not matter.
const ENDLESS: u8 = 0x10;
/// No more steps are to be looked for.
const SETTLED: u8 = 0x20;
/// An exit, or a cell that reaches one with every other lift closed.
const UNSEALABLE: u8 = 0x40;

pub struct Ledger<'a> {
    grid: &'a Grid<'a>,
    flags: Buffer<'a, u8>,
    /// Whether to look out for endless cells. Off when every step is wanted.
    pub seeks_loops: bool,
    pending: Buffer<'a, u32>,
}

impl<'a> Ledger<'a> {
    /// Starts from the steps taken when every lift is open.
    pub fn new(grid: &'a Grid, open: &Field, seeks_loops: bool, run: &Run<'a>) -> Result<Self> {
        let mut flags = Buffer::mapped(run, &open.keys, |key| {
            // Spelt without a shift by the rank, so that it vectorises at every level.
            let rank = key.rank() as u8;
            let step = (1 + (rank & 1)) * if rank < 2 { 1 } else { 4 };
            if (key == Key::ZERO) | (key == Key::UNREACHED) { SETTLED } else { step }
        })?;
        for &exit in grid.exits.iter() {
            flags[exit as usize] |= UNSEALABLE;
        }
        Ok(Self { grid, flags, seeks_loops, pending: Buffer::new(run) })
    }

    /// One bit for each rank.
    #[inline]
    pub fn steps(&self, cell: usize) -> u8 {
        self.flags[cell] & STEPS
    }

    #[inline]
    pub fn is_endless(&self, cell: usize) -> bool {
        self.flags[cell] & ENDLESS != 0
    }

    #[inline]
    pub fn is_unsealable(&self, cell: usize) -> bool {
        self.flags[cell] & UNSEALABLE != 0
    }

    #[inline]
    pub fn needs_work(&self, cell: usize) -> bool {
        self.flags[cell] & (ENDLESS | SETTLED) == 0
    }

    #[inline]
    pub fn is_settled(&self, cell: usize) -> bool {
        self.flags[cell] & SETTLED != 0
    }

    /// By cell, one value where it is endless and the other where it is not known to be.
    pub fn map_endless<'r>(&self, yes: u32, no: u32, run: &Run<'r>) -> Result<Buffer<'r, u32>> {
        Buffer::mapped(run, &self.flags, |flags| if flags & ENDLESS != 0 { yes } else { no })
    }

    #[inline]
    pub fn settle(&mut self, cell: usize) {
        self.flags[cell] |= SETTLED;
    }

    #[inline]
    pub fn mark_unsealable(&mut self, cell: usize) {
        self.flags[cell] |= UNSEALABLE;
    }

    /// Records a step that can be forced. Only loops of two cells are noticed here, which spares
    /// most of the work; the longest-path search finds the rest.
    #[inline]
    pub fn prove(&mut self, cell: usize, rank: usize, run: &Run) -> Result<()> {
        if self.flags[cell] & 1 << rank != 0 {
            return Ok(());
        }
        self.flags[cell] |= 1 << rank;
        let next = self.flags[self.grid.after(cell, rank)];
        if self.seeks_loops && next & (ENDLESS | 1 << self.grid.opposite[rank]) != 0 {
            self.mark_endless(cell, run)?;
        }
        Ok(())
    }

    /// Marks the cell, and every cell known to lead to it.
    pub fn mark_endless(&mut self, cell: usize, run: &Run) -> Result<()> {
        if self.is_endless(cell) {
            return Ok(());
        }
        self.flags[cell] |= ENDLESS;
        self.pending.push(cell as u32)?;
        while let Some(cell) = self.pending.pop() {
            run.tick(1)?;
            for rank in 0..4 {
                let from = self.grid.before(cell as usize, rank);
                if self.flags[from] & (ENDLESS | 1 << rank) == 1 << rank {
                    self.flags[from] |= ENDLESS;
                    self.pending.push(from as u32)?;
                }
            }
        }
        Ok(())
    }
}
