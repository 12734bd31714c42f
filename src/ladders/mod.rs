//! The fewest expected turns on a grid of optional vertical ladders.
//!
//! Nothing moves backwards, so one sweep from the goal to the start settles each square from the
//! six after it. The cost is linear in the cells.

pub mod batch;
pub mod group;
mod lanes;
#[cfg(any(target_arch = "x86_64", test))]
pub mod masked;
mod sweep;
mod window;

pub use batch::solve_batch;

use crate::{
    buffer::Buffer,
    error::{Array, Error, Result, error},
    run::Run,
    shape::Shape,
};

pub fn solve(heights: &[i32], shape: Shape, run: &Run) -> Result<f64> {
    if heights.len() <= sweep::STACK_CELLS {
        return sweep_checked(heights, shape, None, run);
    }
    sweep_checked(
        heights,
        shape,
        Some(&mut Buffer::filled(run, heights.len(), f64::INFINITY)?),
        run,
    )
}

/// The expected turns from every cell, and whether its ladder is strictly worth climbing.
pub fn strategy(
    heights: &[i32],
    shape: Shape,
    turns: &mut [f64],
    climb: &mut [u8],
    run: &Run,
) -> Result<()> {
    turns.fill(f64::INFINITY);
    sweep_checked(heights, shape, Some(turns), run)?;
    for (cell, &height) in heights.iter().enumerate() {
        climb[cell] = u8::from(turns[cell - height as usize * shape.cols] < turns[cell]);
    }
    Ok(())
}

/// Each ladder's foot and top, as squares along the path.
pub fn ladders(heights: &[i32], shape: Shape) -> Result<impl Iterator<Item = (u32, u32)> + Clone> {
    if let Some(fault) = first_fault(heights, shape, false) {
        return Err(fault);
    }
    let square = move |cell: usize| {
        let (row, col) = shape.row_and_col(cell);
        let along = if runs_right(shape, row) { col } else { shape.cols - 1 - col };
        ((shape.rows - 1 - row) * shape.cols + along) as u32
    };
    let feet = heights.iter().enumerate().filter(|&(_, &height)| height > 0);
    Ok(feet.map(move |(cell, &height)| (square(cell), square(cell - height as usize * shape.cols))))
}

fn runs_right(shape: Shape, row: usize) -> bool {
    (shape.rows - 1 - row).is_multiple_of(2)
}

fn start_cell(shape: Shape) -> usize {
    shape.cells() - shape.cols
}

fn sweep_checked(
    heights: &[i32],
    shape: Shape,
    turns: Option<&mut [f64]>,
    run: &Run,
) -> Result<f64> {
    sweep::sweep(heights, shape, turns, run)?
        .ok_or_else(|| first_fault(heights, shape, false).expect("the sweep met a bad height"))
}

/// The kernels notice only that some height is bad. This finds the first, and explains it.
#[cold]
fn first_fault(heights: &[i32], shape: Shape, in_batch: bool) -> Option<Error> {
    let start_row = shape.rows - 1;
    let rows = heights.chunks_exact(shape.cols).zip((0..shape.rows).cycle());
    let (line, row, col) = rows.enumerate().find_map(|(line, (heights, row))| {
        let on_start = row == start_row && heights[0] != 0;
        let too_tall = || heights.iter().position(|&height| height as u32 > row as u32);
        Some((line, row, if on_start { 0 } else { too_tall()? }))
    })?;
    let index = line * shape.cols + col;
    let height = heights[index];
    let place = std::fmt::from_fn(|out| {
        if in_batch {
            write!(out, "board {}, ", line / shape.rows)?;
        }
        write!(out, "row {row}, column {col}")
    });
    let fault = if height < 0 {
        error!(Invalid, "{place}: the height {height} is negative")
    } else if (row, col) == (start_row, 0) {
        error!(Invalid, "{place}: a ladder stands on the start square; is the board upside down?")
    } else {
        error!(Invalid, "{place}: a ladder of height {height} runs off the top of the board")
    };
    Some(fault.at(Array::Heights, index))
}
