//! The cells that a search from the goal has met, handed back nearest first.

use super::{heap::Heap, key::Key};
use crate::{buffer::Buffer, error::Result, run::Run};

pub trait Frontier<'a>: Sized {
    /// With room to settle this many cells, for a graph whose steps may all cost the same.
    fn new(cells: usize, costs_are_alike: bool, run: &Run<'a>) -> Result<Self>;

    /// Takes note of a cell at this cost, if it `is_nearer` than was known.
    fn offer(&mut self, cell: usize, cost: u64, is_nearer: bool) -> Result<()>;

    /// The nearest cell that is not yet settled.
    fn settle(&mut self, keys: &[impl Key]) -> Option<usize>;

    /// In the order of settling.
    fn settled(&self) -> &[u32];

    /// Visits the cells that wait, and perhaps some that are settled.
    fn for_each_waiting(&self, visit: impl FnMut(u32));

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
    fn new(cells: usize, _: bool, run: &Run<'a>) -> Result<Self> {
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

    fn for_each_waiting(&self, visit: impl FnMut(u32)) {
        self.queue[self.head..self.tail].iter().copied().for_each(visit)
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
    fn new(cells: usize, _: bool, run: &Run<'a>) -> Result<Self> {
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

    fn for_each_waiting(&self, visit: impl FnMut(u32)) {
        self.waiting.items().for_each(visit)
    }

    fn truncate(&mut self, len: usize) {
        self.waiting.clear();
        self.len = len;
    }
}

/// Whichever of those suits the graph's costs.
#[allow(clippy::large_enum_variant)]
pub enum Suited<'a> {
    FirstMet(FirstMet<'a>),
    Cheapest(Cheapest<'a>),
}

macro_rules! either {
    ($suited:expr, |$frontier:ident| $body:expr) => {
        match $suited {
            Suited::FirstMet($frontier) => $body,
            Suited::Cheapest($frontier) => $body,
        }
    };
}

impl<'a> Frontier<'a> for Suited<'a> {
    fn new(cells: usize, costs_are_alike: bool, run: &Run<'a>) -> Result<Self> {
        match costs_are_alike {
            true => FirstMet::new(cells, true, run).map(Self::FirstMet),
            false => Cheapest::new(cells, false, run).map(Self::Cheapest),
        }
    }

    #[inline(always)]
    fn offer(&mut self, cell: usize, cost: u64, is_nearer: bool) -> Result<()> {
        either!(self, |frontier| frontier.offer(cell, cost, is_nearer))
    }

    #[inline(always)]
    fn settle(&mut self, keys: &[impl Key]) -> Option<usize> {
        either!(self, |frontier| frontier.settle(keys))
    }

    fn settled(&self) -> &[u32] {
        either!(self, |frontier| frontier.settled())
    }

    fn for_each_waiting(&self, visit: impl FnMut(u32)) {
        either!(self, |frontier| frontier.for_each_waiting(visit))
    }

    fn truncate(&mut self, len: usize) {
        either!(self, |frontier| frontier.truncate(len))
    }
}
