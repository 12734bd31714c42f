//! The cells from which one gate holds the runner, however he breaks ties.
//!
//! A cell is *sure* if, with the gate open or with it closed, every step that he may take from it
//! leads to a sure cell. Start with all of them, and strike cells out backwards from the goals. The
//! keeper then switches only where the gate's present state would let the runner get away. One script
//! follows just one of the runner's choices, but the *cues*, which mark those cells, cover them all.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        exploit::play::{Action, Event, Script},
        graph::{Graph, Setting},
        search::field::{Field, for_runners_steps, is_runners_step},
    },
    run::Run,
};

pub const CUE_CLOSE: u8 = 1;
pub const CUE_OPEN: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Closed,
}

const STATES: [State; 2] = [State::Open, State::Closed];

impl State {
    /// The setting in which this gate is so, and every other is open.
    fn of(self, gate: usize) -> impl Setting + Copy {
        move |_, _, other| self == Self::Open || other != gate
    }
}

pub struct SureCells<'a, G: Graph> {
    graph: &'a G,
    gate: usize,
    /// By state.
    fields: [Field<'a, G>; 2],
    /// By cell and state: whether the keeper holds the runner with the gate so.
    holds: Buffer<'a, [bool; 2]>,
}

impl<'a, G: Graph> SureCells<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let fields = [Field::new(graph, run)?, Field::new(graph, run)?];
        Ok(Self { graph, gate: 0, fields, holds: Buffer::new(run) })
    }

    /// Starts again with this gate. The runner heads for the `target`, or else for the exits.
    pub fn find(&mut self, gate: usize, target: Option<usize>, run: &Run<'a>) -> Result<()> {
        let (level, target) = (self.graph.level(), target.map(|target| [target as u32]));
        let goals = target.as_ref().map_or(&*level.exits, |target| target);
        run.stage(1.0, 3.0 * level.len() as f64);
        for (field, state) in self.fields.iter_mut().zip(STATES) {
            let is_known = state == State::Open && field.goals() == goals;
            if !is_known {
                field.clear(run)?;
                field.spread(goals, state.of(gate), 1.0, run)?;
            }
        }
        (self.gate, self.holds) = (gate, Buffer::zeroed(run, level.len())?);
        run.for_range(0..self.field(State::Open).reached().len(), |index| {
            let cell = self.field(State::Open).reached()[index] as usize;
            self.holds[cell] = self.first_guess(cell);
            Ok(())
        })?;
        self.strike_out_from(goals, run)
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.holds[cell].contains(&true)
    }

    fn field(&self, state: State) -> &Field<'a, G> {
        &self.fields[state as usize]
    }

    /// The states that the keeper may choose with the runner on a cell that has a route.
    fn first_guess(&self, cell: usize) -> [bool; 2] {
        let level = self.graph.level();
        let is_off_gate = level.gates.of(cell) != self.gate;
        let leaves_route = self.field(State::Closed).keys[cell] != Key::UNREACHED;
        let seals = is_off_gate && !leaves_route && level.cut_off;
        // Where he can seal the runner in, he does so at once.
        [!seals, seals || is_off_gate && leaves_route]
    }

    fn strike_out_from(&mut self, goals: &[u32], run: &Run) -> Result<()> {
        let Self { graph, gate, ref fields, ref mut holds } = *self;
        let mut lost = Buffer::mapped(run, goals, |goal| goal)?;
        while let Some(cell) = lost.pop() {
            for (field, state) in fields.iter().zip(STATES) {
                graph.steps_into(cell as usize, state.of(gate), |step| {
                    let holds = &mut holds[step.from];
                    if !holds[state as usize] || !is_runners_step(graph, &field.keys, step) {
                        return Ok(());
                    }
                    holds[state as usize] = false;
                    if holds.contains(&true) { Ok(()) } else { lost.push(step.from as u32) }
                })?;
            }
            run.step(1)?;
        }
        Ok(())
    }

    /// The state in which the keeper has the runner step from a sure cell, if he finds the gate so.
    fn state_for(&self, cell: usize, found: State) -> State {
        match found {
            _ if self.holds[cell][found as usize] => found,
            State::Open => State::Closed,
            State::Closed => State::Open,
        }
    }

    fn for_next_cells(
        &self,
        cell: usize,
        state: State,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let (keys, setting) = (&self.field(state).keys, state.of(self.gate));
        for_runners_steps(self.graph, keys, cell, setting, |rank| {
            visit(self.graph.head(cell, rank))
        })
    }

    /// The play from a sure cell, with the first of the runner's steps wherever he has a choice.
    pub fn script<'r>(&self, start: usize, run: &Run<'r>) -> Result<Script<'r>> {
        let level = self.graph.level();
        let event = |action, cell| Event { action, cell: level.padding.unpad(cell) as u32 };
        // By cell and state: one more than the number of events when the play first came there.
        let mut first_met = Buffer::<[u32; 2]>::zeroed(run, level.len())?;
        let (mut events, mut cell, mut state) = (Buffer::new(run), start, State::Open);
        while first_met[cell][state as usize] == 0 {
            first_met[cell][state as usize] = events.len() as u32 + 1;
            if self.state_for(cell, state) != state {
                state = self.state_for(cell, state);
                let action = if state == State::Open { Action::Open } else { Action::Close };
                events.push(event(action, self.gate))?;
            }
            let mut next = None;
            self.for_next_cells(cell, state, |to| {
                next.get_or_insert(to);
                Ok(())
            })?;
            let Some(next) = next else {
                return Ok(Script { loop_start: Some(events.len()), events });
            };
            events.push(event(Action::Step, next))?;
            cell = next;
            run.tick(1)?;
        }
        Ok(Script { events, loop_start: Some(first_met[cell][state as usize] as usize - 1) })
    }

    /// Marks each cell on which some play from a sure cell has a switch.
    pub fn write_cues(&self, start: usize, cues: &mut [u8], run: &Run) -> Result<()> {
        let level = self.graph.level();
        let mut is_met = Buffer::<[bool; 2]>::zeroed(run, level.len())?;
        let mut pending = Buffer::new(run);
        pending.push((start, State::Open))?;
        while let Some((cell, found)) = pending.pop() {
            run.tick(1)?;
            if std::mem::replace(&mut is_met[cell][found as usize], true) {
                continue;
            }
            let state = self.state_for(cell, found);
            if state != found {
                cues[level.padding.unpad(cell)] =
                    if state == State::Open { CUE_OPEN } else { CUE_CLOSE };
            }
            self.for_next_cells(cell, state, |next| pending.push((next, state)))?;
        }
        Ok(())
    }
}
