//! What is known about each cell: the steps proven so far, and whether any more are needed.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{containers::key::Key, movement::Movement},
    run::Run,
};
use std::ops::Range;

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
    seeks_loops: bool,
    pending: Buffer<'a, u32>,
}

impl<'a, M: Movement> Ledger<'a, M> {
    /// Starts from the steps of a field, which must all be forced.
    pub fn new(movement: &'a M, keys: &[M::Key], seeks_loops: bool, run: &Run<'a>) -> Result<Self> {
        let flags = Buffer::mapped(run, keys, |key| {
            step_of(key) | (Flags::from(key == Key::ZERO) * SETTLED)
        })?;
        Ok(Self { movement, flags, seeks_loops, pending: Buffer::new(run) })
    }

    pub fn copy<'r>(&self, movement: &'r M, run: &Run<'r>) -> Result<Ledger<'r, M>> {
        let flags = Buffer::mapped(run, &self.flags, |flags| flags)?;
        Ok(Ledger { movement, flags, seeks_loops: self.seeks_loops, pending: Buffer::new(run) })
    }

    /// Adds all that a copy has found.
    pub fn merge(&mut self, copy: &Ledger<M>, run: &Run) -> Result<()> {
        run.zip(&mut self.flags, &copy.flags, |flags, found| *flags |= found)
    }

    /// Adds the steps of a field, with no look for loops, and returns how many are new.
    pub fn add_steps(&mut self, keys: &[M::Key], run: &Run) -> Result<u32> {
        let mut new = 0;
        run.zip(&mut self.flags, keys, |flags, key| {
            new += u32::from(step_of(key) & !*flags != 0);
            *flags |= step_of(key);
        })?;
        Ok(new)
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
    pub fn is_in_doubt(&self, cell: usize, rank: usize) -> bool {
        self.needs_work(cell) && !self.is_proven(cell, rank)
    }

    /// Writes one value where a cell is endless, and the other where it is not known to be.
    pub fn mark_in<T: Copy>(&self, by_cell: &mut [T], yes: T, no: T, run: &Run) -> Result<()> {
        run.zip(by_cell, &self.flags, move |value, flags| {
            *value = std::hint::select_unpredictable(flags & ENDLESS != 0, yes, no)
        })
    }

    #[inline]
    pub fn settle(&mut self, cell: usize) {
        self.flags[cell] |= SETTLED;
    }

    #[inline]
    pub fn settle_all(&mut self, cells: Range<usize>, run: &Run) -> Result<()> {
        self.flag_all(cells, SETTLED, run)
    }

    /// The cells that lead to them are left to the longest-path search.
    #[inline]
    pub fn mark_all_endless(&mut self, cells: Range<usize>, run: &Run) -> Result<()> {
        self.flag_all(cells, ENDLESS, run)
    }

    #[inline]
    fn flag_all(&mut self, cells: Range<usize>, flag: Flags, run: &Run) -> Result<()> {
        self.flags[cells.clone()].iter_mut().for_each(|flags| *flags |= flag);
        run.tick(1 + cells.len() / 8)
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

    /// Marks every cell that a field has reached at this cost or more, and no others.
    pub fn mark_endless_from(&mut self, keys: &[M::Key], cost: u64, run: &Run) -> Result<()> {
        let nearest = M::Key::new(cost, 0);
        run.zip(&mut self.flags, keys, move |flags, key| {
            *flags |= if (key >= nearest) & (key != Key::UNREACHED) { ENDLESS } else { 0 };
        })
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
                let is_newly_endless = self.flags[from] & (ENDLESS | 1 << rank) == 1 << rank;
                if is_newly_endless {
                    self.flags[from] |= ENDLESS;
                    self.pending.push(from as u32)?;
                }
            }
        }
        Ok(())
    }
}

/// The bit of a route's first step. Goals and walls have none.
#[inline]
fn step_of<K: Key>(key: K) -> Flags {
    let has_step = (key != K::UNREACHED) & (key != K::ZERO);
    (u32::from(has_step) << key.rank()) as Flags
}
