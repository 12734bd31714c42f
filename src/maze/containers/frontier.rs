//! The cells that a search from the goal has met, handed back nearest first.

use super::{heap::Heap, key::Key};
use crate::{buffer::Buffer, error::Result, run::Run};

pub trait Frontier<'a>: Sized {
    /// With room to settle this many cells.
    fn new(cells: usize, run: &Run<'a>) -> Result<Self>;

    /// Takes note of a cell at this cost, if it `is_nearer` than was known.
    fn offer(&mut self, cell: usize, cost: u64, is_nearer: bool) -> Result<()>;

    /// The nearest cell that is not yet settled.
    fn settle(&mut self, keys: &[impl Key]) -> Option<usize>;

    /// In the order of settling.
    fn settled(&self) -> &[u32];

    /// The cells that wait, and perhaps some that are settled.
    fn waiting(&self) -> impl Iterator<Item = u32>;

    /// Keeps only the first cells settled, and none that wait. Any cost may be offered next.
    fn truncate(&mut self, len: usize);
}

/// Where all steps cost the same, the first met is the nearest.
pub struct FirstMet<'a> {
    queue: Buffer<'a, u32>,
    head: usize,
    tail: usize,
}

impl<'a> Frontier<'a> for FirstMet<'a> {
    fn new(cells: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { queue: Buffer::zeroed(run, cells + 1)?, head: 0, tail: 0 })
    }

    /// Without a branch: among random walls it would be mispredicted half the time.
    fn offer(&mut self, cell: usize, _: u64, is_nearer: bool) -> Result<()> {
        self.queue[self.tail] = cell as u32;
        self.tail += usize::from(is_nearer);
        Ok(())
    }

    fn settle(&mut self, _: &[impl Key]) -> Option<usize> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.queue[self.head - 1] as usize
        })
    }

    fn settled(&self) -> &[u32] {
        &self.queue[..self.head]
    }

    fn waiting(&self) -> impl Iterator<Item = u32> {
        self.queue[self.head..self.tail].iter().copied()
    }

    fn truncate(&mut self, len: usize) {
        (self.head, self.tail) = (len, len);
    }
}

pub struct Cheapest<'a> {
    waiting: Heap<'a, u32>,
    settled: Buffer<'a, u32>,
    len: usize,
}

impl<'a> Frontier<'a> for Cheapest<'a> {
    fn new(cells: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { waiting: Heap::new(run), settled: Buffer::zeroed(run, cells)?, len: 0 })
    }

    #[inline(always)]
    fn offer(&mut self, cell: usize, cost: u64, is_nearer: bool) -> Result<()> {
        if is_nearer { self.waiting.push(cost, cell as u32) } else { Ok(()) }
    }

    fn settle(&mut self, keys: &[impl Key]) -> Option<usize> {
        let mut offers = std::iter::from_fn(|| self.waiting.pop());
        let (_, cell) = offers.find(|&(cost, cell)| keys[cell as usize].cost() == cost)?;
        self.settled[self.len] = cell;
        self.len += 1;
        Some(cell as usize)
    }

    fn settled(&self) -> &[u32] {
        &self.settled[..self.len]
    }

    fn waiting(&self) -> impl Iterator<Item = u32> {
        self.waiting.items()
    }

    fn truncate(&mut self, len: usize) {
        self.waiting.clear();
        self.len = len;
    }
}
