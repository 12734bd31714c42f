//! How the solver numbers the caller's cells. It walls the grid round, so that a search needs no
//! check for the edge: a row of wall lies above and below, and a column between each row and the
//! next.

use crate::{
    error::Result,
    run::{Run, STRIDE},
    shape::Shape,
};
use std::{fmt, ops::Range};

#[derive(Clone, Copy)]
pub struct Padding {
    pub shape: Shape,
    /// From a cell to the one below it.
    pub stride: usize,
    /// How many cells lie before the caller's first.
    margin: usize,
}

impl Padding {
    pub fn walled(shape: Shape) -> Self {
        Self { shape, stride: shape.cols + 1, margin: shape.cols + 2 }
    }

    /// For a maze whose steps are all links, which cannot lead off the edge.
    pub fn bare(shape: Shape) -> Self {
        Self { shape, stride: shape.cols, margin: 0 }
    }

    pub fn is_bare(self) -> bool {
        self.margin == 0
    }

    pub fn len(self) -> usize {
        self.pad(self.shape.cells() - 1) + 1 + self.margin
    }

    /// From the caller's first cell to his last.
    pub fn inside(self) -> Range<usize> {
        self.margin..self.len() - self.margin
    }

    pub fn pad(self, cell: usize) -> usize {
        let (row, col) = self.shape.row_and_col(cell);
        self.margin + row * self.stride + col
    }

    pub fn unpad(self, cell: usize) -> usize {
        let inside = cell - self.margin;
        inside / self.stride * self.shape.cols + inside % self.stride
    }

    /// The first of the caller's `starts` whose padded cell `is_wanted`. With none, every cell is one.
    pub fn first_start(self, starts: &[usize], is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        match starts {
            [] => self.inside().find(|&cell| is_wanted(cell)).map(|cell| self.unpad(cell)),
            _ => starts.iter().copied().find(|&start| is_wanted(self.pad(start))),
        }
    }

    /// How a message names one of the caller's cells.
    pub fn place(self, cell: usize) -> impl fmt::Display {
        let (row, col) = self.shape.row_and_col(cell);
        fmt::from_fn(move |out| write!(out, "row {row}, column {col}"))
    }

    /// Visits the whole maze in runs, each given by the caller's indices and by padded ones.
    pub fn for_each_span(
        self,
        run: &Run,
        mut visit: impl FnMut(Range<usize>, Range<usize>),
    ) -> Result<()> {
        let Shape { rows, cols } = self.shape;
        for row in 0..rows {
            for col in (0..cols).step_by(STRIDE) {
                let (first, padded) = (row * cols + col, self.margin + row * self.stride + col);
                let len = STRIDE.min(cols - col);
                run.for_this_cpu(
                    #[inline(always)]
                    |_| visit(first..first + len, padded..padded + len),
                );
                run.tick(len)?;
            }
        }
        Ok(())
    }
}
