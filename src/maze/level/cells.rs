//! What each cell is, and what the keeper may do. This much is the same on a grid and on any graph.

use super::{gates::Gates, padding::Padding, rules::Rules};
use crate::{
    buffer::Buffer,
    error::{Array, Error, Result, error},
    maze::containers::bits::Bits,
    run::{Run, STRIDE},
};
use std::fmt;

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const LIFT: u8 = b'?';
pub const EXIT: u8 = b'E';

pub struct Level<'a> {
    pub padding: Padding,
    /// By cell.
    pub kinds: Buffer<'a, u8>,
    pub exits: Buffer<'a, u32>,
    /// The caller's exits in a chase, where they are only floor.
    unused_exits: Buffer<'a, u32>,
    pub lifts: Bits<'a>,
    pub lift_count: usize,
    pub gates: Gates<'a>,
    /// Whether opening a lift helps only the routes that enter that very lift.
    pub lifts_are_independent: bool,
    /// What it costs more to enter a closed lift. With none, a closed lift is a wall.
    pub toll: Option<u64>,
    pub cut_off: bool,
    /// Whether the keeper chooses among the runner's cheapest steps, and not their ranks.
    pub any_ties: bool,
    pub link_count: usize,
}

impl<'a> Level<'a> {
    pub fn new(text: &[u8], padding: Padding, rules: &Rules, run: &Run<'a>) -> Result<Self> {
        let mut kinds = Buffer::filled(run, padding.len(), WALL)?;
        let (mut exits, lift_count) = check_cells(text, padding, run)?;
        if exits.is_empty() && !rules.is_chase {
            return Err(error!(Invalid, "the maze has no exit: no cell is 'E'"));
        }
        padding.for_each_span(run, |cells, padded| kinds[padded].copy_from_slice(&text[cells]))?;
        let mut unused_exits = Buffer::new(run);
        if rules.is_chase {
            std::mem::swap(&mut exits, &mut unused_exits);
            unused_exits.iter().for_each(|&exit| kinds[exit as usize] = FLOOR);
        }
        let lifts = Bits::new(&kinds, |kind| kind == LIFT, run)?;
        let gates = Gates::new(&lifts, lift_count, padding, rules, run)?;
        Ok(Self {
            padding,
            kinds,
            exits,
            unused_exits,
            lifts,
            lift_count,
            lifts_are_independent: gates.are_lone() && !rules.lifts_have_corners(),
            gates,
            toll: rules.toll(),
            cut_off: rules.cut_off,
            any_ties: rules.any_ties,
            link_count: rules.links.len(),
        })
    }

    /// How many cells there are, with the padding.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn is_lift(&self, cell: usize) -> bool {
        self.kinds[cell] == LIFT
    }

    /// The padded index of a cell on which the caller puts the runner, under the caller's `name`.
    pub fn runner_at(&self, name: fmt::Arguments, cell: usize) -> Result<usize> {
        let count = self.padding.shape.cells();
        if cell >= count {
            return Err(error!(Invalid, "{name} is {cell}, outside a maze of {count} cells"));
        }
        if self.kinds[self.padding.pad(cell)] == WALL {
            let place = self.padding.place(cell);
            let error = error!(Invalid, "{place}: {name} is {cell}, so the runner is on a wall");
            return Err(error.at(Array::Grid, cell));
        }
        Ok(self.padding.pad(cell))
    }

    /// The gate of a cell that the caller names as a lift.
    pub fn gate_at(&self, cell: usize) -> Result<usize> {
        let count = self.padding.shape.cells();
        if cell >= count {
            return Err(error!(Invalid, "gate is {cell}, outside a maze of {count} cells"));
        }
        if !self.is_lift(self.padding.pad(cell)) {
            let place = self.padding.place(cell);
            let error = error!(Invalid, "{place}: gate is {cell}, which is no lift");
            return Err(error.at(Array::Grid, cell));
        }
        Ok(self.gates.of(self.padding.pad(cell)))
    }

    /// Writes the maze in the caller's form, with each lift as `lift` spells its gate.
    pub fn write(&self, text: &mut [u8], run: &Run, lift: impl Fn(usize) -> u8) -> Result<()> {
        self.padding.for_each_span(run, |cells, padded| {
            for (out, cell) in text[cells].iter_mut().zip(padded) {
                let kind = self.kinds[cell];
                *out = if kind == LIFT { lift(self.gates.of(cell)) } else { kind };
            }
        })?;
        self.unused_exits.iter().for_each(|&exit| text[self.padding.unpad(exit as usize)] = EXIT);
        Ok(())
    }

    /// Visits each gate in order, and lets that fill the progress.
    pub fn for_each_gate(
        &self,
        run: &Run,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        run.stage(1.0, self.lift_count.max(1) as f64);
        self.lifts.for_all(run, |lift| {
            run.advance(1.0);
            if self.gates.of(lift) == lift { visit(lift) } else { Ok(()) }
        })
    }

    /// Numbers the gates from 1, in the order of their first lifts. Other cells are left alone.
    pub fn number_gates(&self, numbers: &mut [u32], run: &Run) -> Result<()> {
        let mut count = 0;
        self.lifts.for_all(run, |lift| {
            let (cell, first) = (self.padding.unpad(lift), self.padding.unpad(self.gates.of(lift)));
            count += u32::from(cell == first);
            numbers[cell] = if cell == first { count } else { numbers[first] };
            Ok(())
        })
    }

    /// Checks that each of the caller's `starts` is a cell for the runner.
    pub fn check_starts(&self, starts: &[usize], run: &Run) -> Result<()> {
        run.for_range(0..starts.len(), |index| {
            let start = self.runner_at(format_args!("starts[{index}]"), starts[index]);
            start.map(|_| ()).map_err(|error| error.at(Array::Starts, index))
        })
    }

    /// In a chase, makes the cell of floor where the player stands the only exit.
    pub fn set_target(&mut self, target: usize) -> Result<()> {
        if let Some(last) = self.exits.pop() {
            self.kinds[last as usize] = FLOOR;
        }
        self.kinds[target] = EXIT;
        self.exits.push(target as u32)
    }

    /// Turns a lift to floor, so that the keeper cannot close it, or turns such floor back.
    pub fn set_held(&mut self, lift: usize, is_held: bool) {
        self.kinds[lift] = if is_held { FLOOR } else { LIFT };
        self.lifts.set(lift, !is_held);
    }
}

/// Returns the exits, and how many lifts there are.
fn check_cells<'a>(
    text: &[u8],
    padding: Padding,
    run: &Run<'a>,
) -> Result<(Buffer<'a, u32>, usize)> {
    let (mut exit_cells, mut lift_count) = (Buffer::new(run), 0);
    for (index, part) in text.chunks(STRIDE).enumerate() {
        run.tick(part.len())?;
        let mut span = index * STRIDE..index * STRIDE + part.len();
        let count = |kind| part.iter().map(|&cell| u16::from(cell == kind)).sum::<u16>() as usize;
        let [floors, walls, lifts, exits] = run.for_this_cpu(
            #[inline(always)]
            |_| [count(FLOOR), count(WALL), count(LIFT), count(EXIT)],
        );
        if floors + walls + lifts + exits < part.len() {
            let is_unknown = |&cell: &usize| ![FLOOR, WALL, LIFT, EXIT].contains(&text[cell]);
            let bad = span.find(is_unknown).expect("one was not counted");
            return Err(unknown_cell(text[bad], bad, padding));
        }
        lift_count += lifts;
        for exit in span.filter(|&cell| text[cell] == EXIT).take(exits) {
            exit_cells.push(padding.pad(exit) as u32)?;
        }
    }
    Ok((exit_cells, lift_count))
}

fn unknown_cell(byte: u8, cell: usize, padding: Padding) -> Error {
    let (place, byte) = (padding.place(cell), byte.escape_ascii());
    error!(Invalid, "{place}: '{byte}' is none of . # ? E").at(Array::Grid, cell)
}
