//! The keeper's best move from a cell, with no gate closed that he could leave open.
//!
//! A race gives some setting that works. Starting from all open, he closes a gate on the runner's
//! route that this setting closes, until the runner does as he wants; then he reopens what he can.

use super::{
    FOREVER, NO_ROUTE,
    field::Field,
    forcing::Forcing,
    gates::GateSet,
    grid::WALL,
    key::Key,
    movement::Movement,
    race::{Entry, GateState, OpenCourse, Outcome},
};
use crate::{error::Result, run::Run};

pub struct Keeper<'a, M: Movement> {
    movement: &'a M,
    /// The maze's answers, by the caller's index.
    moves: &'a [i32],
    pub open: Field<'a, M>,
    forcing: Forcing<'a, M>,
    /// The gates that the chosen move closes.
    pub closed: GateSet<'a>,
}

impl<'a, M: Movement> Keeper<'a, M> {
    pub fn new(movement: &'a M, moves: &'a [i32], run: &Run<'a>) -> Result<Self> {
        let (open, forcing) = (Field::all_open(movement, run)?, Forcing::new(movement, run)?);
        let closed = GateSet::new(movement.grid().cells.len(), run)?;
        Ok(Self { movement, moves, open, forcing, closed })
    }

    /// Whether the runner is off the exits, and has a route with every gate open.
    pub fn is_running(&self, cell: usize) -> bool {
        !matches!(self.moves[self.movement.grid().unpad(cell)], 0 | NO_ROUTE)
    }

    /// Whether the keeper loses nothing by this step.
    pub fn is_best(&self, cell: usize, rank: usize) -> bool {
        let grid = self.movement.grid();
        let (moves, next) = (self.moves[grid.unpad(cell)], grid.after(cell, rank));
        let remaining = if moves == FOREVER { FOREVER } else { moves - 1 };
        grid.cells[next] != WALL && self.moves[grid.unpad(next)] == remaining
    }

    /// Whether the rules let him seal the runner in here, and closing every other gate does.
    pub fn can_seal(&mut self, cell: usize, run: &Run) -> Result<bool> {
        let grid = self.movement.grid();
        if !grid.rules.cut_off || self.moves[grid.unpad(cell)] != FOREVER {
            return Ok(false);
        }
        let (own, course) = (grid.gates.of(cell), OpenCourse(&self.open.keys));
        let state = |gate| if gate == own { GateState::Open } else { GateState::Shut };
        Ok(self.forcing.race.run(Entry::of_runner(cell), state, &course, run)? == Outcome::Stopped)
    }

    /// Fills in `closed`, and returns the rank of the runner's step, or none if he is sealed in.
    pub fn choose(&mut self, cell: usize, run: &Run) -> Result<Option<usize>> {
        self.closed.clear();
        let unforced = self.open.keys[cell].rank();
        if self.is_best(cell, unforced) {
            return Ok(Some(unforced));
        }
        let sealing = self.can_seal(cell, run)?;
        if !sealing {
            self.force_a_best_step(cell, run)?;
        }
        self.close_enough(cell, sealing, run)?;
        while self.reopen_spare(cell, run)? {}
        Ok(self.runners_route(cell, run)?.winner())
    }

    fn force_a_best_step(&mut self, cell: usize, run: &Run) -> Result<()> {
        for rank in 0..self.movement.ranks() {
            let course = OpenCourse(&self.open.keys);
            if self.is_best(cell, rank) && self.forcing.force(cell, rank, &course, run)? {
                return Ok(());
            }
        }
        unreachable!("a longest path begins with a step that can be forced")
    }

    fn close_enough(&mut self, cell: usize, sealing: bool, run: &Run) -> Result<()> {
        let own = self.movement.grid().gates.of(cell);
        while let Some(exit) = self.unwanted_exit(cell, run)? {
            let may_close = |&gate: &usize| {
                let is_needed = if sealing { gate == own } else { self.forcing.opens(gate) };
                !is_needed && !self.closed.contains(gate)
            };
            let nearest = self.forcing.race.gates_to(exit).filter(may_close).last();
            self.closed.insert(nearest.expect("the setting that works stops this route"))?;
        }
        Ok(())
    }

    /// Tries each closed gate open, and returns whether any stays so.
    fn reopen_spare(&mut self, cell: usize, run: &Run) -> Result<bool> {
        let before = self.closed.gates().len();
        for index in (0..before).rev() {
            let gate = self.closed.remove_at(index);
            if self.unwanted_exit(cell, run)?.is_some() {
                self.closed.insert(gate)?;
            }
        }
        Ok(self.closed.gates().len() < before)
    }

    /// The exit that the runner heads for, if his step is not a best one.
    fn unwanted_exit(&mut self, cell: usize, run: &Run) -> Result<Option<usize>> {
        Ok(match self.runners_route(cell, run)? {
            Outcome::Finished { colour, cell: exit } if !self.is_best(cell, colour) => Some(exit),
            _ => None,
        })
    }

    fn runners_route(&mut self, cell: usize, run: &Run) -> Result<Outcome> {
        let state =
            |gate| if self.closed.contains(gate) { GateState::Shut } else { GateState::Open };
        self.forcing.race.run(Entry::of_runner(cell), state, &OpenCourse(&self.open.keys), run)
    }
}
