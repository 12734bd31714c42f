//! The size of a grid, checked before anything is read.

use crate::error::{Result, error};

/// Leaves three spare bits in the 32-bit index of a maze cell, padding included.
pub const MAX_CELLS: usize = 1 << 27;

#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        match rows.saturating_mul(cols) {
            0 => Err(error!(Invalid, "the grid is {rows} x {cols}; it needs a row and a column")),
            1..=MAX_CELLS => Ok(Self { rows, cols }),
            _ => Err(error!(Limit, "the grid is {rows} x {cols}; the limit is {MAX_CELLS} cells")),
        }
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn row_and_col(self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }
}
