//! What is known about each cell: the steps proven so far, and whether any more are needed.

use super::{field::Field, key::Key, movement::Movement};
use crate::{buffer::Buffer, error::Result, run::Run};

/// The low byte has a bit for each rank of step that is proven.
type Flags = u16;
/// The keeper can hold the runner for ever, so the cell's other steps do not matter.
const ENDLESS: Flags = 0x100;
/// No more steps are to be looked for.
const SETTLED: Flags = 0x200;

pub struct Ledger<'a, M> {
    movement: &'a M,
    flags: Buffer<'a, Flags>,
    /// Whether to look out for endless cells. Off when every step is wanted.
    pub seeks_loops: bool,
    pending: Buffer<'a, u32>,
}

impl<'a, M: Movement> Ledger<'a, M> {
    /// Starts from the steps taken when every gate is open.
    pub fn new(movement: &'a M, open: &Field<M>, seeks_loops: bool, run: &Run<'a>) -> Result<Self> {
        let flags = Buffer::mapped(run, &open.keys, |key| {
            let has_no_step = (key == Key::ZERO) | (key == Key::UNREACHED);
            if has_no_step { SETTLED } else { bit_of(key.rank()) }
        })?;
        Ok(Self { movement, flags, seeks_loops, pending: Buffer::new(run) })
    }

    /// One bit for each rank.
    #[inline]
    pub fn steps(&self, cell: usize) -> u8 {
        self.flags[cell] as u8
    }

    #[inline]
    pub fn is_proven(&self, cell: usize, rank: usize) -> bool {
        self.flags[cell] & 1 << rank != 0
    }

    #[inline]
    pub fn is_endless(&self, cell: usize) -> bool {
        self.flags[cell] & ENDLESS != 0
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

    /// Records a step that can be forced. Only loops of two cells are noticed here, which spares
    /// most of the work; the longest-path search finds the rest.
    #[inline]
    pub fn prove(&mut self, cell: usize, rank: usize, run: &Run) -> Result<()> {
        if self.is_proven(cell, rank) {
            return Ok(());
        }
        self.flags[cell] |= 1 << rank;
        let grid = self.movement.grid();
        let next = grid.after(cell, rank);
        if self.seeks_loops && (self.is_endless(next) || self.is_proven(next, grid.opposite[rank]))
        {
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
            for rank in 0..self.movement.ranks() {
                let from = self.movement.grid().before(cell as usize, rank);
                if self.is_proven(from, rank) && !self.is_endless(from) {
                    self.flags[from] |= ENDLESS;
                    self.pending.push(from as u32)?;
                }
            }
        }
        Ok(())
    }
}

/// `1 << rank`, spelt without a shift by the rank so that it vectorises at every level.
#[inline]
fn bit_of(rank: usize) -> Flags {
    let factor = |bit: Flags| if rank as Flags & bit == 0 { 1 } else { 1 << bit };
    factor(1) * factor(2) * factor(4)
}
