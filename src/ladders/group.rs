//! What the methods that solve several boards at once have in common.

use crate::{error::Result, run::Run, shape::Shape};

/// A method for `N` boards at a time in vectors of type `V`, with its working memory.
pub trait Group<'a, const N: usize, V>: Sized {
    /// The bytes that [`Self::new`] takes, or `None` if the method does not suit the shape.
    fn memory(shape: Shape) -> Option<usize>;

    fn new(level: V, shape: Shape, run: &Run<'a>) -> Result<Self>;

    /// The turns for the first `N` boards, or `None` if a height among them is bad.
    fn solve(&mut self, boards: &[i32]) -> Option<[f64; N]>;
}

/// The first `N` boards' values.
#[inline(always)]
pub fn by_lane<const N: usize, T>(boards: &[T], cells: usize) -> [&[T]; N] {
    let mut group = [&boards[..cells]; N];
    for (lane, board) in group.iter_mut().enumerate() {
        *board = &boards[lane * cells..][..cells];
    }
    group
}
