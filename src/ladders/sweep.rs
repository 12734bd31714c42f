//! The backward sweep over one board, and the recurrence that the batch shares with it.

use super::{runs_right, start_cell};
use crate::{
    error::Result,
    run::{Run, STRIDE},
    shape::Shape,
};
use fearless_simd::{dispatch, f64x2, prelude::*};

/// What the next six squares have gathered so far. Each landing value is added to all six, which
/// leaves one multiply-add and one minimum between a square and the next.
#[derive(Clone, Copy)]
pub struct Window<V> {
    /// The value of landing on the square settled last, where its ladder is on offer.
    landing: V,
    sums: [V; 5],
}

impl<V> Window<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: SimdFloat<S, Element = f64>,
    {
        Self { landing: V::splat(simd, 0.0), sums: [V::splat(simd, 1.0); 5] }
    }

    /// Returns the turns from the next square back, given those from its ladder's top.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, top: V, from_goal: usize) -> V
    where
        V: SimdFloat<S, Element = f64>,
    {
        const SIXTH: f64 = 1.0 / 6.0;
        // Near the goal only some rolls move; the rest repeat the turn.
        const REPEATS: [f64; 6] = [0.0, 6.0, 3.0, 2.0, 1.5, 1.2];
        let [a, b, c, d, e] = self.sums;
        let share = self.landing * SIXTH;
        let mut turns = self.landing.mul_add(SIXTH, a);
        self.sums = [self.landing.mul_add(SIXTH, b), c + share, d + share, e + share, share + 1.0];
        if let Some(&repeats) = REPEATS.get(from_goal) {
            std::hint::cold_path();
            turns *= repeats;
        }
        self.landing = turns.min(top);
        turns
    }
}

/// Fills `turns` and returns the start's, or `None` at a bad height. `turns` must arrive infinite:
/// a square with no ladder reads its own unwritten entry as the top, which saves a branch.
pub fn sweep(heights: &[i32], shape: Shape, turns: &mut [f64], run: &Run) -> Result<Option<f64>> {
    dispatch!(run.resources.width.level(), simd => kernel(simd, heights, shape, turns, run))
}

#[inline(always)]
fn kernel<S: Simd>(
    simd: S,
    heights: &[i32],
    shape: Shape,
    turns: &mut [f64],
    run: &Run,
) -> Result<Option<f64>> {
    let Shape { rows, cols } = shape;
    let turns = &mut turns[..heights.len()];
    let mut window = Window::<f64x2<S>>::new(simd);
    let mut from_goal = 0;
    for row in 0..rows {
        let (mut cell, step) =
            if runs_right(shape, row) { ((row + 1) * cols - 1, -1) } else { (row * cols, 1) };
        let mut left = cols;
        while left > 0 {
            let count = left.min(STRIDE);
            for _ in 0..count {
                let height = heights[cell] as u32 as usize;
                if height > row {
                    return Ok(None);
                }
                let top = f64x2::splat(simd, turns[cell - height * cols]);
                turns[cell] = window.settle(top, from_goal)[0];
                from_goal += 1;
                cell = cell.wrapping_add_signed(step);
            }
            left -= count;
            if heights.len() > STRIDE {
                run.tick(count)?;
            }
        }
    }
    let start = start_cell(shape);
    Ok((heights[start] == 0).then(|| turns[start]))
}
