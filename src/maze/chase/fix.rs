//! The gates to hold open so that a chase is safe.
//!
//! Every fix holds the gates that are at fault from the floor beside them. After those, fix the
//! maze for each trap that is left, and then give back each gate that can be. A held gate is floor,
//! so giving it back also takes targets away, and a gate that only they needed is tried again.

use super::{Trap, beside_gates, find_trap, heading_for, is_floor_of, trap_in};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        audit::chase::Effort,
        fix::fix as fix_for_exits,
        level::{
            cells::{FLOOR, LIFT},
            grid::Grid,
        },
    },
    run::Run,
};
use std::cell::Cell;

pub fn fix(grid: &Grid, fixed: &mut [u8], run: &Run) -> Result<()> {
    let is_held = Buffer::zeroed(run, grid.level.len())?;
    let mut fixer = Fixer { grid, is_held, taken: Buffer::new(run), rounds: Cell::new(0), run };
    run.share(0.1, || fixer.hold_those_at_fault())?;
    while let Some(trap) = fixer.find_trap()? {
        run.share(0.0, || fixer.take_for(trap.target, fixed))?;
    }
    fixer.give_back()?;
    grid.level.write(fixed, run, |gate| if fixer.is_held[gate] { FLOOR } else { LIFT })
}

/// A gate that is held, though it is not at fault by itself.
#[derive(Clone, Copy)]
struct Taken {
    gate: usize,
    /// Where the player stood when it was taken, or found to be needed.
    target: usize,
    /// Whether giving it back left a trap there. Giving back others cannot undo that.
    is_needed: bool,
}

struct Fixer<'a> {
    grid: &'a Grid<'a>,
    /// By gate.
    is_held: Buffer<'a, bool>,
    taken: Buffer<'a, Taken>,
    /// How many times the whole chase has been checked.
    rounds: Cell<u32>,
    run: &'a Run<'a>,
}

impl<'a> Fixer<'a> {
    fn maze(&self) -> Result<Grid<'a>> {
        self.grid.holding(|gate| self.is_held[gate], self.run)
    }

    fn find_trap(&self) -> Result<Option<Trap>> {
        // How many rounds there will be is unknown, so each gets a shrinking part of the progress.
        self.rounds.update(|rounds| rounds + 1);
        let until = f64::from(self.rounds.get()) / f64::from(self.rounds.get() + 1);
        self.run.share(until, || find_trap(&self.maze()?, self.run))
    }

    /// Each round's gates become floor, from which more may be at fault.
    fn hold_those_at_fault(&mut self) -> Result<()> {
        loop {
            let maze = self.maze()?;
            let findings = beside_gates(&maze, &is_floor_of(&maze), Effort::Thorough, self.run)?;
            if findings.is_empty() {
                return Ok(());
            }
            findings.iter().for_each(|finding| self.is_held[finding.gate] = true);
        }
    }

    /// Takes the gates that make one target safe. `room` has a byte for each of the caller's cells.
    fn take_for(&mut self, target: usize, room: &mut [u8]) -> Result<()> {
        let (maze, run) = (self.maze()?, self.run);
        fix_for_exits(heading_for(&maze, Some(target), None, run)?, &[], room, run)?;
        maze.level.for_each_gate(run, |gate| {
            if room[maze.level.padding.unpad(gate)] == LIFT {
                return Ok(());
            }
            self.is_held[gate] = true;
            self.taken.push(Taken { gate, target, is_needed: false })
        })
    }

    fn give_back(&mut self) -> Result<()> {
        while let Some(index) = self.taken.iter().position(|taken| self.is_in_doubt(taken)) {
            let Taken { gate, target, .. } = self.taken[index];
            self.is_held[gate] = false;
            if let Some(Trap { target, .. }) = self.find_trap_first_at(target)? {
                self.is_held[gate] = true;
                self.taken[index] = Taken { gate, target, is_needed: true };
            }
        }
        Ok(())
    }

    fn is_in_doubt(&self, taken: &Taken) -> bool {
        self.is_held[taken.gate] && !(taken.is_needed && self.is_floor(taken.target))
    }

    fn is_floor(&self, cell: usize) -> bool {
        let level = &self.grid.level;
        !level.is_lift(cell) || self.is_held[level.gates.of(cell)]
    }

    fn find_trap_first_at(&self, target: usize) -> Result<Option<Trap>> {
        if self.is_floor(target) {
            let mut maze = self.maze()?;
            maze.level.set_target(target)?;
            if let Some(trap) = self.run.share(0.0, || trap_in(&maze, self.run))? {
                return Ok(Some(trap));
            }
        }
        self.find_trap()
    }
}
