//! The sweep over a group of `N` boards at once, one in each vector lane.

use super::{runs_right, start_cell, window::Window};
use crate::{
    shape::Shape,
    vector::{Vector, prefetch},
};

pub struct Sweep<'a, const N: usize, V> {
    /// The group, and whatever follows it.
    boards: &'a [i32],
    shape: Shape,
    /// By column and then upwards, so that the tops that a ladder may have lie together.
    turns: &'a mut [V],
    window: Window<N, V>,
    upcoming: *const i32,
}

impl<'a, const N: usize, V: Vector<N>> Sweep<'a, N, V> {
    #[inline(always)]
    pub fn new(boards: &'a [i32], shape: Shape, turns: &'a mut [V]) -> Self {
        let upcoming = boards.as_ptr().wrapping_add(N * shape.cells());
        Self { boards, shape, window: Window::new(turns[0]), turns, upcoming }
    }

    /// Settles the next row down. `ladder_tops` gets a cell's key, and the turns in its column by
    /// height above it. It gives the turns from each board's ladder top, or infinity for none.
    #[inline(always)]
    pub fn row<K>(
        &mut self,
        row: usize,
        keys: impl DoubleEndedIterator<Item = K> + ExactSizeIterator,
        mut ladder_tops: impl FnMut(K, &mut [V]) -> Option<V>,
    ) -> Option<()> {
        let (rows, backwards) = (self.shape.rows, runs_right(self.shape, row));
        let mut cells = keys.zip(self.turns.chunks_exact_mut(rows));
        while let Some((key, column)) = if backwards { cells.next_back() } else { cells.next() } {
            let column = &mut column[rows - 1 - row..][..row + 1];
            column[0] = self.window.settle(ladder_tops(key, column)?);
            // A group reads its boards in strides, which the hardware does not foresee.
            prefetch(self.upcoming);
            self.upcoming = self.upcoming.wrapping_add(N);
        }
        Some(())
    }

    /// The turns from the start, or `None` if a ladder stands on it.
    #[inline(always)]
    pub fn finish(self) -> Option<[f64; N]> {
        let starts = self.boards[start_cell(self.shape)..].iter().step_by(self.shape.cells());
        starts.take(N).all(|&height| height == 0).then_some(self.turns[0].values())
    }
}

/// The first `N` boards, by lane.
#[inline(always)]
pub fn first_group<const N: usize>(boards: &[i32], cells: usize) -> [&[i32]; N] {
    let mut group = [&boards[..cells]; N];
    for (lane, board) in group.iter_mut().enumerate() {
        *board = &boards[lane * cells..][..cells];
    }
    group
}

/// Solves the group at the front of `boards`, loading each lane's ladder top by itself.
/// Returns `None` if a height is bad.
#[inline(always)]
pub fn solve<const N: usize, V: Vector<N>>(
    boards: &[i32],
    shape: Shape,
    turns: &mut [V],
) -> Option<[f64; N]> {
    let (group, cols) = (first_group::<N>(boards, shape.cells()), shape.cols);
    let mut sweep = Sweep::new(boards, shape, turns);
    for row in 0..shape.rows {
        sweep.row(
            row,
            row * cols..(row + 1) * cols,
            #[inline(always)]
            |cell, column| {
                column[0] = column[0].with([f64::INFINITY; N]);
                let mut tops = [0.0; N];
                for lane in 0..N {
                    tops[lane] = column.get(group[lane][cell] as u32 as usize)?.values()[lane];
                }
                Some(column[0].with(tops))
            },
        )?;
    }
    sweep.finish()
}
