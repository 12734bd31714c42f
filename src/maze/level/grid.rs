//! A validated maze, walled round so that every open cell has eight neighbours.
//!
//! Directions are known here by *rank*: their place in the runner's order of preference.

use super::{
    gates::Gates,
    rules::{Diagonals, Rules},
};
use crate::{
    buffer::Buffer,
    error::{Array, Error, Result, error},
    maze::containers::bits::Bits,
    run::{Run, STRIDE},
    shape::Shape,
};
use std::{fmt, ops::Range};

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const LIFT: u8 = b'?';
pub const EXIT: u8 = b'E';

/// The rows and columns moved, by the number of a direction's bit.
const MOVES: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

pub struct Grid<'a> {
    pub shape: Shape,
    pub rules: Rules<'a>,
    /// A row of wall lies above and below, and one column of it between each row and the next.
    pub cells: Buffer<'a, u8>,
    pub exits: Buffer<'a, u32>,
    pub lifts: Bits<'a>,
    pub lift_count: usize,
    pub gates: Gates<'a>,
    /// Whether every cell but the walls costs the same to enter.
    pub is_even: bool,
    moves: [(isize, isize); 8],
    /// By rank, to be added with wrapping.
    pub offsets: [usize; 8],
    /// The rank of the reverse of each rank.
    pub opposite: [usize; 8],
}

impl<'a> Grid<'a> {
    pub fn new(text: &[u8], shape: Shape, rules: Rules<'a>, run: &Run<'a>) -> Result<Self> {
        let stride = shape.cols + 1;
        let moves = rules.directions().map(|direction| MOVES[direction.ilog2() as usize]);
        let reverse = |(down, right): (isize, isize)| {
            moves.iter().position(|&other| other == (-down, -right)).expect("paired")
        };
        let mut grid = Self {
            shape,
            rules,
            cells: Buffer::filled(run, (shape.rows + 2) * stride + 1, WALL)?,
            exits: Buffer::new(run),
            lifts: Bits::empty(run),
            lift_count: 0,
            gates: Gates::lone(run),
            is_even: true,
            moves,
            offsets: moves.map(|(down, right)| (down * stride as isize + right) as usize),
            opposite: moves.map(reverse),
        };
        grid.read_cells(text, run)?;
        grid.lifts = Bits::new(&grid.cells, |kind| kind == LIFT, run)?;
        if let Some(costs) = rules.costs {
            grid.check_costs(text, costs, run)?;
        }
        grid.gates = Gates::new(&grid, run)?;
        Ok(grid)
    }

    fn read_cells(&mut self, text: &[u8], run: &Run) -> Result<()> {
        for (index, part) in text.chunks(STRIDE).enumerate() {
            run.tick(part.len())?;
            let span = index * STRIDE..index * STRIDE + part.len();
            let count =
                |kind| part.iter().map(|&cell| u16::from(cell == kind)).sum::<u16>() as usize;
            let [floors, walls, lifts, exits] = run.for_this_cpu(
                #[inline(always)]
                |_| [count(FLOOR), count(WALL), count(LIFT), count(EXIT)],
            );
            if floors + walls + lifts + exits < part.len() {
                return Err(self.unknown_cell(text, span));
            }
            self.lift_count += lifts;
            for exit in span.filter(|&cell| text[cell] == EXIT).take(exits) {
                self.exits.push(self.pad(exit) as u32)?;
            }
        }
        for (span, padded) in spans(self.shape) {
            run.tick(span.len())?;
            self.cells[padded].copy_from_slice(&text[span]);
        }
        if self.exits.is_empty() {
            return Err(error!(Invalid, "the maze has no exit: no cell is 'E'"));
        }
        Ok(())
    }

    fn unknown_cell(&self, text: &[u8], mut span: Range<usize>) -> Error {
        let is_unknown = |&cell: &usize| ![FLOOR, WALL, LIFT, EXIT].contains(&text[cell]);
        let bad = span.find(is_unknown).expect("one was not counted");
        let (place, byte) = (self.place(bad), text[bad].escape_ascii());
        error!(Invalid, "{place}: '{byte}' is none of . # ? E").at(Array::Grid, bad)
    }

    fn check_costs(&mut self, text: &[u8], costs: &[u16], run: &Run) -> Result<()> {
        let usual = costs[self.unpad(self.exits[0] as usize)];
        run.for_range(0..text.len(), |cell| {
            if text[cell] != WALL && costs[cell] == 0 {
                let place = self.place(cell);
                let error = error!(Invalid, "{place}: rules->costs is 0; only a wall's may be");
                return Err(error.at(Array::Costs, cell));
            }
            self.is_even &= text[cell] == WALL || costs[cell] == usual;
            Ok(())
        })
    }

    /// The padded index of a cell on which the caller puts the runner, under the caller's `name`.
    pub fn runner_at(&self, name: fmt::Arguments, cell: usize) -> Result<usize> {
        let count = self.shape.cells();
        if cell >= count {
            return Err(error!(Invalid, "{name} is {cell}, outside a maze of {count} cells"));
        }
        if self.cells[self.pad(cell)] == WALL {
            let place = self.place(cell);
            let error = error!(Invalid, "{place}: {name} is {cell}, so the runner is on a wall");
            return Err(error.at(Array::Grid, cell));
        }
        Ok(self.pad(cell))
    }

    /// How a message names one of the caller's cells.
    pub fn place(&self, cell: usize) -> impl fmt::Display + use<> {
        let (row, col) = self.shape.row_and_col(cell);
        fmt::from_fn(move |out| write!(out, "row {row}, column {col}"))
    }

    /// Whether opening a lift helps only the routes that enter that very lift.
    pub fn lifts_are_independent(&self) -> bool {
        self.gates.are_lone() && !self.rules.lifts_have_corners()
    }

    /// Whether a field under this setting shows the runner's step from a cell. His own gate must be
    /// open, but an independent lift has no bearing on his route from it.
    #[inline]
    pub fn runner_can_stand(&self, cell: usize, is_open: impl Fn(usize) -> bool) -> bool {
        self.cells[cell] != LIFT || self.lifts_are_independent() || is_open(self.gates.of(cell))
    }

    /// Whether an eighth of the cells are lifts.
    pub fn has_dense_lifts(&self) -> bool {
        8 * self.lift_count >= self.shape.cells()
    }

    /// Whether the memory limit leaves room for aids that only save time. They must not make a
    /// call fail that could do without them.
    pub fn affords_aids(&self, run: &Run) -> bool {
        const ROOMY_BYTES_PER_CELL: usize = 128;
        run.resources.memory_left() / ROOMY_BYTES_PER_CELL >= self.cells.len()
    }

    /// How many ranks connect cells. A diagonal step with a clear corner joins nothing new.
    pub fn links(&self) -> usize {
        if self.rules.diagonals == Diagonals::Always { 8 } else { 4 }
    }

    /// The neighbours by those ranks.
    #[inline]
    pub fn linked(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.offsets[..self.links()].iter().map(move |&offset| cell.wrapping_add(offset))
    }

    pub fn stride(&self) -> usize {
        self.shape.cols + 1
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

    /// The rows and columns by which steps of these ranks move the runner.
    pub fn moved(&self, ranks: &[usize]) -> (isize, isize) {
        let moves = ranks.iter().map(|&rank| self.moves[rank]);
        moves.fold((0, 0), |(rows, cols), (down, right)| (rows + down, cols + right))
    }

    /// The two cells between which a diagonal step passes.
    #[inline]
    pub fn corners(&self, from: usize, rank: usize) -> [usize; 2] {
        let sideways = self.moves[rank].1;
        [from.wrapping_add_signed(sideways), self.after(from, rank).wrapping_add_signed(-sideways)]
    }

    /// The gates on which a step's cost depends.
    pub fn gates_of_step(&self, from: usize, rank: usize) -> impl Iterator<Item = usize> {
        let corners =
            (rank >= 4 && self.rules.lifts_have_corners()).then(|| self.corners(from, rank));
        let cells = corners.into_iter().flatten().chain([self.after(from, rank)]);
        cells.filter(|&cell| self.cells[cell] == LIFT).map(|lift| self.gates.of(lift))
    }

    pub fn pad(&self, cell: usize) -> usize {
        let (row, col) = self.shape.row_and_col(cell);
        (row + 1) * self.stride() + col + 1
    }

    pub fn unpad(&self, cell: usize) -> usize {
        (cell / self.stride() - 1) * self.shape.cols + cell % self.stride() - 1
    }

    /// Visits the whole maze in runs, each given by the caller's indices and by padded ones.
    pub fn for_each_span(
        &self,
        run: &Run,
        mut visit: impl FnMut(Range<usize>, Range<usize>),
    ) -> Result<()> {
        spans(self.shape).try_for_each(|(cells, padded)| {
            run.for_this_cpu(
                #[inline(always)]
                |_| visit(cells.clone(), padded),
            );
            run.tick(cells.len())
        })
    }

    /// Writes the maze as the caller gave it, but with each lift as `lift` spells its gate.
    pub fn write(&self, text: &mut [u8], run: &Run, lift: impl Fn(usize) -> u8) -> Result<()> {
        self.for_each_span(run, |cells, padded| {
            for (out, cell) in text[cells].iter_mut().zip(padded) {
                let kind = self.cells[cell];
                *out = if kind == LIFT { lift(self.gates.of(cell)) } else { kind };
            }
        })
    }
}

fn spans(Shape { rows, cols }: Shape) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    (0..rows).flat_map(move |row| {
        (0..cols).step_by(STRIDE).map(move |col| {
            let (first, padded) = (row * cols + col, (row + 1) * (cols + 1) + col + 1);
            let len = STRIDE.min(cols - col);
            (first..first + len, padded..padded + len)
        })
    })
}
