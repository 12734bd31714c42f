//! The branching race: finds a setting that forces one step, or shows that there is none.
//!
//! Each gate is open, shut or still free. If we lose the race, no way of setting the free gates
//! wins. If we win, the free gates that our route needs are opened on trial, the rest are closed,
//! and the runner searches for himself. Should he go another way, his route uses a gate on trial,
//! and we try again with that gate shut, and then with it open.

use super::{
    course::Course,
    race::{Entry, GateState, OURS, Outcome, Race, Until, colour_against},
};
use crate::{
    buffer::Buffer,
    error::{Array, Error, Result, error},
    maze::graph::Graph,
    run::Run,
};

/// The branching is exponential in the gates at worst, so one step gets this many searches.
pub const MAX_SEARCHES: usize = 10_000;

/// A step that these do not decide is put off, since it often turns out not to matter.
pub const FEW_SEARCHES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Forced,
    Refuted,
    /// The searches ran out.
    Undecided,
}

enum Attempt {
    Forced,
    Lost,
    /// Opening this gate for our route helps a rival more.
    Conflict(usize),
}

pub struct Forcing<'a, G: Graph> {
    graph: &'a G,
    pub race: Race<'a, G>,
    /// By gate.
    states: Buffer<'a, GateState>,
    /// The gates that are not free: the runner's own, those branched on, and those on trial.
    decided: Buffer<'a, u32>,
    /// How many cells the searches for the last step met.
    pub effort: usize,
}

impl<'a, G: Graph> Forcing<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let states = Buffer::zeroed(run, graph.level().len())?;
        let race = Race::new(graph, run)?;
        Ok(Self { graph, race, states, decided: Buffer::new(run), effort: 0 })
    }

    /// Whether the step can be forced. If so, [`Self::opens`] gives a setting that forces it.
    pub fn force(
        &mut self,
        (cell, rank): (usize, usize),
        searches: usize,
        course: &impl Course,
        run: &Run,
    ) -> Result<Verdict> {
        let graph = self.graph;
        self.begin_on(cell)?;
        let colours = &|first| colour_against(graph, rank, first);
        let entry = Entry { start: cell, colours, until: Until::WeDropOut };
        // An attempt is a race and the runner's search.
        for _ in 0..searches / 2 {
            match self.attempt(entry, course, run)? {
                Attempt::Forced => return Ok(Verdict::Forced),
                Attempt::Conflict(gate) => self.decide(gate, GateState::Shut)?,
                Attempt::Lost if self.next_branch() => {}
                Attempt::Lost => return Ok(Verdict::Refuted),
            }
        }
        Ok(Verdict::Undecided)
    }

    /// Whether the rules let the keeper seal the runner in here, and closing every other gate does.
    /// If so, [`Self::opens`] gives that setting.
    pub fn can_seal(&mut self, cell: usize, course: &impl Course, run: &Run) -> Result<bool> {
        Ok(self.graph.level().cut_off && self.closed_route(cell, course, run)?.is_none())
    }

    /// With every other gate closed, the cell at which the runner finishes and his cost to get there.
    pub fn closed_route(
        &mut self,
        cell: usize,
        course: &impl Course,
        run: &Run,
    ) -> Result<Option<(usize, u64)>> {
        self.begin_on(cell)?;
        let entry = Entry { start: cell, colours: &|_| 0, until: Until::NobodyIsLeft };
        Ok(match self.search(entry, GateState::Shut, course, run)? {
            Outcome::Finished { cell, .. } => Some((cell, self.race.cost_to(cell))),
            _ => None,
        })
    }

    /// Whether a gate is open in the setting last found.
    pub fn opens(&self, gate: usize) -> bool {
        self.states[gate] == GateState::Open
    }

    /// Whether a field under that setting shows the runner's step from a cell. His own gate must be
    /// open, but an independent lift has no bearing on his route from it.
    pub fn admits(&self, cell: usize) -> bool {
        let level = self.graph.level();
        self.graph.lifts_are_independent()
            || !level.is_lift(cell)
            || self.opens(level.gates.of(cell))
    }

    /// The gates that the last setting found does not simply close, the runner's own cell first.
    pub fn decided(&self) -> &[u32] {
        &self.decided
    }

    /// Frees every gate but the one that the runner stands on.
    fn begin_on(&mut self, cell: usize) -> Result<()> {
        self.free_from(0);
        self.effort = 0;
        self.decide(self.graph.level().gates.of(cell), GateState::Open)
    }

    /// Runs a race in which the free gates count as `if_free`.
    fn search(
        &mut self,
        entry: Entry,
        if_free: GateState,
        course: &impl Course,
        run: &Run,
    ) -> Result<Outcome> {
        let all_are_free = || self.graph.lifts_are_independent() && if_free == GateState::Free;
        let is_free = |gate| all_are_free() || self.states[gate] == GateState::Free;
        let state = |gate| if is_free(gate) { if_free } else { self.states[gate] };
        let outcome = self.race.run(entry, state, course, run)?;
        self.effort += self.race.effort();
        Ok(outcome)
    }

    fn attempt(&mut self, entry: Entry, course: &impl Course, run: &Run) -> Result<Attempt> {
        let outcome = self.search(entry, GateState::Free, course, run)?;
        let Outcome::Finished { colour: OURS, cell: finish } = outcome else {
            return Ok(Attempt::Lost);
        };
        let branched = self.decided.len();
        for gate in self.race.gates_to(finish) {
            if self.states[gate] == GateState::Free && !course.holds_open(gate) {
                self.states[gate] = GateState::Open;
                self.decided.push(gate as u32)?;
            }
        }
        if self.graph.lifts_are_independent() {
            return Ok(Attempt::Forced);
        }
        self.try_setting(entry, branched, course, run)
    }

    /// Lets the runner search, with the gates after the first `branched` open on trial.
    fn try_setting(
        &mut self,
        entry: Entry,
        branched: usize,
        course: &impl Course,
        run: &Run,
    ) -> Result<Attempt> {
        let entry = Entry { until: Until::NobodyIsLeft, ..entry };
        let outcome = self.search(entry, GateState::Shut, course, run)?;
        let Outcome::Finished { colour, cell: finish } = outcome else {
            unreachable!("the route that won the race is open")
        };
        if colour == OURS {
            return Ok(Attempt::Forced);
        }
        let is_on_trial =
            |&gate: &usize| self.opens(gate) && !self.decided[..branched].contains(&(gate as u32));
        let conflict = self.race.gates_to(finish).filter(is_on_trial).last();
        self.free_from(branched);
        // A rival who needs no gate on trial beats the best that we could hope for.
        Ok(conflict.map_or(Attempt::Lost, Attempt::Conflict))
    }

    /// Opens the last gate that has only been tried shut, if there is one.
    fn next_branch(&mut self) -> bool {
        let is_shut = |&gate: &u32| self.states[gate as usize] == GateState::Shut;
        let Some(last) = self.decided.iter().rposition(is_shut) else { return false };
        self.free_from(last + 1);
        self.states[self.decided[last] as usize] = GateState::Open;
        true
    }

    fn decide(&mut self, gate: usize, state: GateState) -> Result<()> {
        self.states[gate] = state;
        self.decided.push(gate as u32)
    }

    fn free_from(&mut self, first: usize) {
        self.decided[first..].iter().for_each(|&gate| self.states[gate as usize] = GateState::Free);
        self.decided.truncate(first);
    }
}

/// The refusal when a step from this cell matters, and stays undecided.
pub fn too_entangled(graph: &impl Graph, cell: usize) -> Error {
    let padding = graph.level().padding;
    let (cell, place) = (padding.unpad(cell), padding.place(padding.unpad(cell)));
    let error = error!(
        Limit,
        "{place}: the gates are so entangled that one step from here needs more than \
         {MAX_SEARCHES} searches"
    );
    error.at(Array::Grid, cell)
}
