//! A counting sort.

use crate::{buffer::Buffer, error::Result, run::Run};

/// A list of numbers for each square.
pub struct Groups<'a> {
    pub bounds: Buffer<'a, u32>,
    pub items: Buffer<'a, u32>,
}

impl<'a> Groups<'a> {
    /// `list` visits each square and item, and does the same twice.
    pub fn new(
        squares: usize,
        run: &Run<'a>,
        list: impl Fn(&mut dyn FnMut(usize, u32)) -> Result<()>,
    ) -> Result<Self> {
        let mut bounds = Buffer::filled(run, squares + 1, 0_u32)?;
        list(&mut |square, _| bounds[square + 1] += 1)?;
        // For now each list's end is where it begins.
        let mut total = 0;
        run.for_range(1..squares + 1, |end| {
            total += std::mem::replace(&mut bounds[end], total);
            Ok(())
        })?;
        let mut items = Buffer::filled(run, total as usize, 0)?;
        list(&mut |square, item| {
            items[bounds[square + 1] as usize] = item;
            bounds[square + 1] += 1;
        })?;
        Ok(Self { bounds, items })
    }

    pub fn squares(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn of(&self, square: usize) -> &[u32] {
        &self.items[self.bounds[square] as usize..self.bounds[square + 1] as usize]
    }
}
