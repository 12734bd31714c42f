//! A validated maze, walled round so that every open cell has four neighbours.
//!
//! Directions are known here by *rank*: their place in the runner's order of preference.

use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    run::{Run, STRIDE},
    shape::Shape,
};
use std::ops::Range;

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const LIFT: u8 = b'?';
pub const EXIT: u8 = b'E';

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
pub const DIRECTIONS: [u8; 4] = [UP, DOWN, LEFT, RIGHT];

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub step_order: [u8; 4],
    pub cut_off: bool,
}

impl Rules {
    pub fn new(step_order: [u8; 4], cut_off: bool) -> Result<Self> {
        let step_order = if step_order == [0; 4] { DIRECTIONS } else { step_order };
        if !DIRECTIONS.iter().all(|direction| step_order.contains(direction)) {
            return Err(error!(
                Invalid,
                "step_order is {step_order:?}; it must hold 1, 2, 4 and 8 once each, or be all zero"
            ));
        }
        Ok(Self { step_order, cut_off })
    }
}

pub struct Grid<'a> {
    pub shape: Shape,
    pub rules: Rules,
    /// A row of wall lies above and below, and one column of it between each row and the next.
    pub cells: Buffer<'a, u8>,
    pub exits: Buffer<'a, u32>,
    pub lift_count: usize,
    /// By rank, to be added with wrapping.
    pub offsets: [usize; 4],
    /// The rank of the reverse of each rank.
    pub opposite: [usize; 4],
}

impl<'a> Grid<'a> {
    pub fn new(text: &[u8], shape: Shape, rules: Rules, run: &Run<'a>) -> Result<Self> {
        let stride = shape.cols + 1;
        let offsets = rules.step_order.map(|direction| match direction {
            UP => stride.wrapping_neg(),
            DOWN => stride,
            LEFT => usize::MAX,
            _ => 1,
        });
        let opposite = offsets.map(|offset| {
            offsets.iter().position(|&other| other == offset.wrapping_neg()).expect("paired")
        });
        let mut cells = Buffer::filled(run, (shape.rows + 2) * stride, WALL)?;
        let mut exits = Buffer::new(run);
        let mut lift_count = 0;
        for (span, padded) in spans(shape) {
            run.tick(span.len())?;
            let part = &text[span.clone()];
            let count =
                |kind| part.iter().map(|&cell| u16::from(cell == kind)).sum::<u16>() as usize;
            let [floors, walls, lifts, exit_count] = [FLOOR, WALL, LIFT, EXIT].map(count);
            if floors + walls + lifts + exit_count < part.len() {
                let known = |&cell: &usize| [FLOOR, WALL, LIFT, EXIT].contains(&text[cell]);
                let bad = span.clone().find(|cell| !known(cell)).expect("one was not counted");
                let ((row, col), byte) = (shape.row_and_col(bad), text[bad].escape_ascii());
                return Err(error!(
                    Invalid,
                    "row {row}, column {col}: '{byte}' is none of . # ? E"
                )
                .at(Array::Grid, bad));
            }
            cells[padded.clone()].copy_from_slice(part);
            lift_count += lifts;
            for exit in padded.filter(|&cell| cells[cell] == EXIT).take(exit_count) {
                exits.push(exit as u32)?;
            }
        }
        if exits.is_empty() {
            return Err(error!(Invalid, "the maze has no exit: no cell is 'E'"));
        }
        Ok(Self { shape, rules, cells, exits, lift_count, offsets, opposite })
    }

    #[inline]
    pub fn after(&self, cell: usize, rank: usize) -> usize {
        cell.wrapping_add(self.offsets[rank])
    }

    /// The cell from which a step of this rank leads to `cell`.
    #[inline]
    pub fn before(&self, cell: usize, rank: usize) -> usize {
        cell.wrapping_sub(self.offsets[rank])
    }

    /// By rank.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        self.offsets.map(|offset| cell.wrapping_add(offset))
    }

    pub fn pad(&self, cell: usize) -> usize {
        let (row, col) = self.shape.row_and_col(cell);
        (row + 1) * (self.shape.cols + 1) + col
    }

    pub fn unpad(&self, cell: usize) -> usize {
        let stride = self.shape.cols + 1;
        (cell / stride - 1) * self.shape.cols + cell % stride
    }

    /// Visits the whole maze in runs, each given by the caller's indices and by padded ones.
    pub fn for_each_span(
        &self,
        run: &Run,
        mut visit: impl FnMut(Range<usize>, Range<usize>),
    ) -> Result<()> {
        spans(self.shape).try_for_each(|(cells, padded)| {
            visit(cells.clone(), padded);
            run.tick(cells.len())
        })
    }
}

fn spans(Shape { rows, cols }: Shape) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    (0..rows).flat_map(move |row| {
        (0..cols).step_by(STRIDE).map(move |col| {
            let (first, padded) = (row * cols + col, (row + 1) * (cols + 1) + col);
            let len = STRIDE.min(cols - col);
            (first..first + len, padded..padded + len)
        })
    })
}

/// The ranks whose bits are set.
#[inline]
pub fn ranks_in(bits: u8) -> impl Iterator<Item = usize> {
    (0..4).filter(move |rank| bits >> rank & 1 != 0)
}
