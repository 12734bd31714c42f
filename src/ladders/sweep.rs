//! The backward sweep over one board.

use super::{
    runs_right, start_cell,
    window::{NEAR_GOAL, Window},
};
use crate::{
    error::Result,
    run::{Run, STRIDE},
    shape::Shape,
    vector::Vector,
};

/// Boards up to this size can be solved on the stack, since allocating would show in their time.
pub const STACK_CELLS: usize = 128;

/// Fills `turns`, or the stack if there are none, and returns the start's, or `None` at a bad
/// height. `turns` must arrive infinite: a square with no ladder reads its own unwritten entry as
/// the top, which saves a branch.
pub fn sweep(
    heights: &[i32],
    shape: Shape,
    turns: Option<&mut [f64]>,
    run: &Run,
) -> Result<Option<f64>> {
    #[cfg(target_arch = "x86_64")]
    let wide = crate::vector::x86::Avx2::new(run.resources.width);
    #[cfg(target_arch = "aarch64")]
    let wide = crate::vector::neon::Neon::new(run.resources.width);
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    if let Some(level) = wide {
        return level.run(
            #[inline(always)]
            || kernel(0.0, heights, shape, turns, run),
        );
    }
    kernel([0.0], heights, shape, turns, run)
}

#[inline(always)]
fn kernel(
    level: impl Vector<1>,
    heights: &[i32],
    shape: Shape,
    turns: Option<&mut [f64]>,
    run: &Run,
) -> Result<Option<f64>> {
    let Shape { rows, cols } = shape;
    // Made here, it is filled by the widest stores.
    let mut stack;
    let turns = match turns {
        Some(turns) => &mut turns[..heights.len()],
        None => {
            stack = [f64::INFINITY; STACK_CELLS];
            &mut stack[..heights.len()]
        }
    };
    let mut sweep = Sweep { heights, cols, turns, window: Window::new(level), level };
    let mut from_goal = 0;
    for row in 0..rows {
        let (mut cell, step) =
            if runs_right(shape, row) { ((row + 1) * cols - 1, -1) } else { (row * cols, 1) };
        let mut left = cols;
        while left > 0 && from_goal < NEAR_GOAL {
            let Some(()) = sweep.settle(cell, from_goal) else { return Ok(None) };
            (cell, left, from_goal) = (cell.wrapping_add_signed(step), left - 1, from_goal + 1);
        }
        while left > 0 {
            let count = left.min(STRIDE);
            for _ in 0..count {
                let Some(()) = sweep.settle(cell, NEAR_GOAL) else { return Ok(None) };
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

struct Sweep<'a, V> {
    heights: &'a [i32],
    cols: usize,
    turns: &'a mut [f64],
    window: Window<1, V>,
    level: V,
}

impl<V: Vector<1>> Sweep<'_, V> {
    /// `None` if the cell's height is bad, which puts its ladder's top out of range.
    #[inline(always)]
    fn settle(&mut self, cell: usize, from_goal: usize) -> Option<()> {
        let climb = u64::from(self.heights[cell] as u32) * self.cols as u64;
        let top = usize::try_from((cell as u64).wrapping_sub(climb)).ok()?;
        let top = self.level.splat(*self.turns.get(top)?);
        [self.turns[cell]] = self.window.settle(top, from_goal).values();
        Some(())
    }
}
