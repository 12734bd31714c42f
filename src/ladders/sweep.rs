//! The backward sweep over one board.

use super::{runs_right, start_cell, window::Window};
use crate::{
    error::Result,
    run::{Run, STRIDE},
    shape::Shape,
    vector::Scalar,
};

/// Fills `turns` and returns the start's, or `None` at a bad height. `turns` must arrive infinite:
/// a square with no ladder reads its own unwritten entry as the top, which saves a branch.
pub fn sweep(heights: &[i32], shape: Shape, turns: &mut [f64], run: &Run) -> Result<Option<f64>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(level) = crate::vector::x86::Avx2::new(run.resources.width) {
        return level.run(
            #[inline(always)]
            || kernel::<true>(heights, shape, turns, run),
        );
    }
    kernel::<false>(heights, shape, turns, run)
}

#[inline(always)]
fn kernel<const FUSED: bool>(
    heights: &[i32],
    shape: Shape,
    turns: &mut [f64],
    run: &Run,
) -> Result<Option<f64>> {
    let Shape { rows, cols } = shape;
    let turns = &mut turns[..heights.len()];
    let mut window = Window::new(Scalar::<FUSED>(0.0));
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
                turns[cell] = window.settle(Scalar(turns[cell - height * cols])).0;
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
