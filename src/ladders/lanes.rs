//! The sweep over many boards at once, one in each vector lane.
//!
//! A group is as many boards as a vector holds heights, so its turns fill two vectors. That gives
//! the processor two independent chains to overlap.

use super::{runs_right, start_cell, sweep::Window};
use crate::{buffer::Buffer, error::Result, run::Run, shape::Shape};
use fearless_simd::prelude::*;

/// The most boards in a group at any vector level.
pub const MAX_GROUP: usize = 16;

/// Down to this row, trying every row above in all lanes beats a separate load for each lane.
const LAST_MASKED_ROW: usize = 16;

pub struct Lanes<'a, S: Simd> {
    simd: S,
    shape: Shape,
    /// By cell.
    heights: Buffer<'a, S::u32s>,
    /// By column and then row, so that the tops that a ladder may have lie together.
    turns: Buffer<'a, [S::f64s; 2]>,
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub const GROUP: usize = S::u32s::LEN;
    pub const BYTES_PER_CELL: usize = 3 * size_of::<S::u32s>();

    #[inline(always)]
    pub fn new(simd: S, shape: Shape, run: &Run<'a>) -> Result<Self> {
        let heights = Buffer::filled(run, shape.cells(), S::u32s::splat(simd, 0))?;
        let turns = Buffer::filled(run, shape.cells(), [S::f64s::splat(simd, 0.0); 2])?;
        Ok(Self { simd, shape, heights, turns })
    }

    /// Solves one group from the front of `boards`. Returns false if a height is bad.
    #[inline(always)]
    pub fn solve(&mut self, boards: &[i32], answers: &mut [f64]) -> bool {
        let (group, next) = boards.split_at(Self::GROUP * self.shape.cells());
        self.transpose(group);
        let Some([low, high]) = self.sweep(next) else { return false };
        low.store_slice(&mut answers[..Self::GROUP / 2]);
        high.store_slice(&mut answers[Self::GROUP / 2..]);
        true
    }

    #[inline(always)]
    fn transpose(&mut self, group: &[i32]) {
        let (simd, cells, lanes) = (self.simd, self.shape.cells(), Self::GROUP);
        if cells < lanes {
            for (cell, heights) in self.heights.iter_mut().enumerate() {
                *heights = S::u32s::from_fn(simd, |lane| group[lane * cells + cell] as u32);
            }
            return;
        }
        for block in 0..cells.div_ceil(lanes) {
            // The last block overlaps the one before it, rather than run past the board.
            let first = (block * lanes).min(cells - lanes);
            let mut tile = [S::u32s::splat(simd, 0); MAX_GROUP];
            for lane in 0..lanes {
                let heights = &group[lane * cells + first..][..lanes];
                tile[lane] = S::i32s::from_slice(simd, heights).cast_unsigned();
            }
            for _ in 0..lanes.ilog2() {
                let before = tile;
                for i in 0..lanes / 2 {
                    (tile[2 * i], tile[2 * i + 1]) = before[i].interleave(before[i + lanes / 2]);
                }
            }
            self.heights[first..][..lanes].copy_from_slice(&tile[..lanes]);
        }
    }

    /// Returns the turns from the start, or `None` if a height is bad.
    #[inline(always)]
    fn sweep(&mut self, next_boards: &[i32]) -> Option<[S::f64s; 2]> {
        let (simd, Shape { rows, cols }) = (self.simd, self.shape);
        let (mut low, mut high) = (Window::new(simd), Window::new(simd));
        let mut faults = self.heights[start_cell(self.shape)];
        let mut from_goal = 0;
        for row in 0..rows {
            let own_row = S::u32s::splat(simd, row as u32);
            let mut tallest = own_row;
            let mut squares =
                self.heights[row * cols..][..cols].iter().zip(self.turns.chunks_exact_mut(rows));
            let backwards = runs_right(self.shape, row);
            while let Some((&heights, column)) =
                if backwards { squares.next_back() } else { squares.next() }
            {
                let (own, above) = column[..=row].split_last_mut().expect("not empty");
                tallest = tallest.max(heights);
                let tops = ladder_tops(simd, own_row - heights, above);
                *own = [low.settle(tops[0], from_goal), high.settle(tops[1], from_goal)];
                prefetch(next_boards.as_ptr().wrapping_add(from_goal * Self::GROUP));
                from_goal += 1;
            }
            faults |= tallest ^ own_row;
        }
        faults.simd_eq(0).all_true().then_some(self.turns[rows - 1])
    }
}

/// The turns from each lane's row in `above`, or infinity where that is none of them.
#[inline(always)]
fn ladder_tops<S: Simd>(simd: S, rows: S::u32s, above: &[[S::f64s; 2]]) -> [S::f64s; 2] {
    let mut tops = [S::f64s::splat(simd, f64::INFINITY); 2];
    if above.len() <= LAST_MASKED_ROW {
        // The redundant `take` gets this unrolled, which is worth 15%.
        for (row, turns) in above.iter().enumerate().take(LAST_MASKED_ROW) {
            let (low, high) = rows.simd_eq(row as u32).widen();
            tops = [low.select(turns[0], tops[0]), high.select(turns[1], tops[1])];
        }
        return tops;
    }
    let last = above.len() as u32 - 1;
    let (low, high) = rows.simd_le(last).widen();
    let (rows, half) = (rows.min(last), S::f64s::LEN);
    [
        low.select(S::f64s::from_fn(simd, |i| above[rows[i] as usize][0][i]), tops[0]),
        high.select(S::f64s::from_fn(simd, |i| above[rows[half + i] as usize][1][i]), tops[1]),
    ]
}

/// A group reads its boards in strides, which the hardware does not foresee.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
fn prefetch(address: *const i32) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
}
