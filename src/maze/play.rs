//! The keeper's best play, as a script that a game can replay.
//!
//! He leaves the gates alone for as long as the runner's own step is a best one. The setting that
//! he then switches to depends on the cell alone, so a second switch on one cell closes a loop.

use super::{
    field::Field,
    gates::GateSet,
    grid::Grid,
    keeper::Keeper,
    key::Key,
    movement::{Movement, with_movement},
    solve_with,
};
use crate::{buffer::Buffer, error::Result, run::Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Step,
    Close,
    Open,
}

/// The cell is by the caller's index: the one stepped to, or a lift of the gate switched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub action: Action,
    pub cell: u32,
}

pub struct Script<'a> {
    pub events: Buffer<'a, Event>,
    /// The events from here repeat for ever. There are none if the runner ends sealed in.
    pub loop_start: Option<usize>,
}

pub fn play<'a>(grid: &Grid, start: usize, run: &Run<'a>) -> Result<Script<'a>> {
    let start = grid.runner_at(format_args!("start"), start)?;
    let mut moves = Buffer::filled(run, grid.shape.cells(), 0)?;
    with_movement!(grid, run, |movement| {
        run.share(0.6, || solve_with(movement, &mut moves, run))?;
        play_solved(movement, &moves, start, run)
    })
}

/// The play from a padded cell of a maze whose answers are known.
pub fn play_solved<'a>(
    movement: &impl Movement,
    moves: &[i32],
    start: usize,
    run: &Run<'a>,
) -> Result<Script<'a>> {
    run.stage(1.0, 10.0 * moves.len() as f64);
    let mut events = Buffer::new(run);
    let loop_start = Game::new(movement, moves, &mut events, run)?.play_from(start)?;
    let mut script = Script { events, loop_start };
    script.start_loop_early(movement.grid().unpad(start) as u32);
    Ok(script)
}

impl Script<'_> {
    /// Turns the loop back over the events before it, for as long as it ends with them too.
    fn start_loop_early(&mut self, first_cell: u32) {
        let last_event_and_its_place = |events: &[Event]| {
            let (&last, earlier) = events.split_last()?;
            let step = earlier.iter().rfind(|event| event.action == Action::Step);
            Some((last, step.map_or(first_cell, |step| step.cell)))
        };
        while let Some(start) = self.loop_start.filter(|&start| start < self.events.len())
            && last_event_and_its_place(&self.events[..start])
                == last_event_and_its_place(&self.events)
        {
            self.events.pop();
            self.loop_start = Some(start - 1);
        }
    }
}

struct Game<'g, 'e, M: Movement> {
    movement: &'g M,
    keeper: Keeper<'g, M>,
    closed: GateSet<'g>,
    /// The runner's routes, while any gate is closed.
    field: Field<'g, M>,
    events: &'g mut Buffer<'e, Event>,
    run: &'g Run<'g>,
}

impl<'g, 'e, M: Movement> Game<'g, 'e, M> {
    fn new(
        movement: &'g M,
        moves: &'g [i32],
        events: &'g mut Buffer<'e, Event>,
        run: &'g Run,
    ) -> Result<Self> {
        let (keeper, field) = (Keeper::new(movement, moves, run)?, Field::new(movement, run)?);
        let closed = GateSet::new(movement.grid().cells.len(), run)?;
        Ok(Self { movement, keeper, closed, field, events, run })
    }

    /// Returns the start of the loop.
    fn play_from(&mut self, mut cell: usize) -> Result<Option<usize>> {
        let Self { run, .. } = *self;
        let grid = self.movement.grid();
        // Each switch's cell, and the number of events up to its end.
        let mut switches = Buffer::<(usize, usize)>::new(run);
        while self.keeper.is_running(cell) {
            run.tick(1)?;
            if !self.keeper.is_best(cell, self.runners_rank(cell)) {
                let is_sealed = self.keeper.choose(cell, run)?.is_none();
                self.switch_to_choice()?;
                if is_sealed {
                    return Ok(Some(self.events.len()));
                }
                if let Some(&(_, loop_start)) = switches.iter().find(|switch| switch.0 == cell) {
                    return Ok(Some(loop_start));
                }
                switches.push((cell, self.events.len()))?;
                self.find_routes()?;
            }
            cell = grid.after(cell, self.runners_rank(cell));
            self.record(Action::Step, cell)?;
            self.open_underfoot(cell)?;
        }
        Ok(None)
    }

    fn runners_rank(&self, cell: usize) -> usize {
        let field = if self.closed.gates().is_empty() { &self.keeper.open } else { &self.field };
        field.keys[cell].rank()
    }

    /// Opens before it closes, so that the runner has a route at every moment if he has at the end.
    fn switch_to_choice(&mut self) -> Result<()> {
        for index in (0..self.closed.gates().len()).rev() {
            if !self.keeper.closed.contains(self.closed.gates()[index] as usize) {
                let gate = self.closed.remove_at(index);
                self.record(Action::Open, gate)?;
            }
        }
        for index in 0..self.keeper.closed.gates().len() {
            let gate = self.keeper.closed.gates()[index] as usize;
            if !self.closed.contains(gate) {
                self.closed.insert(gate)?;
                self.record(Action::Close, gate)?;
            }
        }
        Ok(())
    }

    /// The runner may have paid his way onto a closed lift.
    fn open_underfoot(&mut self, cell: usize) -> Result<()> {
        let gate = self.movement.grid().gates.of(cell);
        if !self.closed.contains(gate) {
            return Ok(());
        }
        let index = self.closed.gates().iter().position(|&closed| closed as usize == gate);
        self.closed.remove_at(index.expect("it is closed"));
        self.record(Action::Open, cell)?;
        self.find_routes()
    }

    fn find_routes(&mut self) -> Result<()> {
        if self.closed.gates().is_empty() {
            return Ok(());
        }
        self.field.clear(self.run)?;
        let is_open = |_, _, gate| !self.closed.contains(gate);
        self.field.spread(&self.movement.grid().exits, is_open, 1.0, self.run)
    }

    fn record(&mut self, action: Action, cell: usize) -> Result<()> {
        self.events.push(Event { action, cell: self.movement.grid().unpad(cell) as u32 })
    }
}
