//! The race, which asks whether one step can be forced.
//!
//! One A* search from the cell colours each cell by the first step of the best route to it. *Our*
//! colour, the wanted step, takes free gates to be open. Rivals take them to be closed, except that
//! a rival who would be first into a free lift takes that cell from us.
//!
//! If we lose, no setting forces the step: a rival who took a cell of the runner's route could have
//! followed that route and won. If we win and the lifts are independent, opening those on our route
//! forces it. Otherwise that may help a rival too, and `forcing` goes on from there.

use super::course::{Arrival, Course};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, key::Key},
        graph::{Graph, StepName},
    },
    run::Run,
};
use bytemuck::Zeroable;
use std::iter;

/// How many colours there are. The least wins a tie.
pub const COLOURS: usize = 8;
/// Rivals have two colours, one on each side of ours.
pub const OURS: usize = 1;

/// The colour of a first step, in a race for the step of rank `wanted`. Under any ties, a step can
/// be forced just when it could be with the least rank.
pub fn colour_against(graph: &impl Graph, wanted: usize, rank: usize) -> usize {
    let wins_ties = rank < wanted && !graph.level().any_ties;
    if wins_ties { OURS - 1 } else { OURS + usize::from(rank != wanted) }
}

#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(u8)]
pub enum GateState {
    Free,
    Open,
    Shut,
}

/// When a race ends, if nobody has finished.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// With no gate free, this is the runner's own search.
    NobodyIsLeft,
    WeDropOut,
    OneSideDropsOut,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// The route of this colour to this cell won.
    Finished { colour: usize, cell: usize },
    /// Our colour, or every colour, has nowhere left to go.
    Stopped,
    /// The rivals have nowhere left to go.
    Unopposed,
}

#[derive(Clone, Copy)]
pub struct Entry<'c> {
    pub start: usize,
    /// The colour of each first step, by its rank. One that gets `COLOURS` stays out.
    pub colours: &'c dyn Fn(usize) -> usize,
    pub until: Until,
}

pub struct Race<'a, G: Graph> {
    graph: &'a G,
    /// By cell: the best arrival's cost and colour.
    labels: Buffer<'a, G::Key>,
    /// By cell: the last step that its route chose.
    choices: Buffer<'a, StepName>,
    /// The cells with a label, the start first.
    labelled: Buffer<'a, u32>,
    /// How many of those have been left.
    left: usize,
    /// How many of the others are ours.
    ours_waiting: usize,
    /// The others, unless they can be left in the order met.
    heap: Heap<'a, u32>,
    /// By cell. The heap also holds a cell's earlier, worse arrivals.
    is_in_heap: Buffer<'a, bool>,
}

impl<'a, G: Graph> Race<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let len = graph.level().len();
        Ok(Self {
            graph,
            labels: Buffer::zeroed(run, len)?,
            choices: Buffer::zeroed(run, len)?,
            is_in_heap: Buffer::zeroed(run, len)?,
            labelled: Buffer::new(run),
            left: 0,
            ours_waiting: 0,
            heap: Heap::new(run),
        })
    }

    #[inline(never)]
    pub fn run(
        &mut self,
        Entry { start, colours, until }: Entry,
        state: impl Fn(usize) -> GateState,
        course: &impl Course,
        run: &Run,
    ) -> Result<Outcome> {
        self.reset(start, run)?;
        let state = |gate| if course.holds_open(gate) { GateState::Open } else { state(gate) };
        let mut cell = start;
        loop {
            run.tick(4)?;
            self.leave(cell, (cell == start).then_some(colours), &state, course)?;
            if until != Until::NobodyIsLeft && self.ours_waiting == 0 {
                return Ok(Outcome::Stopped);
            }
            if until == Until::OneSideDropsOut
                && self.left + self.ours_waiting == self.labelled.len()
            {
                return Ok(Outcome::Unopposed);
            }
            let Some(next) = self.next_cell(course) else { return Ok(Outcome::Stopped) };
            cell = next;
            let (cost, colour) = (self.labels[cell].cost(), self.labels[cell].rank());
            if course.is_finish(cell, cost, colour) {
                return Ok(Outcome::Finished { colour, cell });
            }
        }
    }

    /// The cost of the last race's route to a cell.
    pub fn cost_to(&self, cell: usize) -> u64 {
        self.labels[cell].cost()
    }

    /// The steps chosen on the last race's route to a cell, backwards, each as its cell and rank.
    pub fn route_to(&self, mut cell: usize) -> impl Iterator<Item = (usize, usize)> {
        iter::from_fn(move || {
            let choice = (cell != self.labelled[0] as usize).then(|| self.choices[cell])?;
            cell = choice.cell as usize;
            Some((cell, choice.rank as usize))
        })
    }

    /// The gates on which that route depends, the last first.
    pub fn gates_to(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.route_to(cell).flat_map(|(from, rank)| self.graph.gates_on(from, rank))
    }

    /// The lifts that rivals took in the last race.
    pub fn rivals_lifts(&self) -> impl Iterator<Item = usize> {
        let cells = self.labelled[1..].iter().map(|&cell| cell as usize);
        cells.filter(|&cell| self.graph.level().is_lift(cell) && self.labels[cell].rank() != OURS)
    }

    /// How many cells the last race met.
    pub fn effort(&self) -> usize {
        self.labelled.len()
    }

    fn reset(&mut self, start: usize, run: &Run) -> Result<()> {
        run.for_each(&self.labelled, |cell| {
            self.labels[cell as usize] = Key::UNREACHED;
            Ok(())
        })?;
        self.labelled.clear();
        self.heap.clear();
        self.labels[start] = Key::ZERO;
        (self.left, self.ours_waiting) = (1, 0);
        self.labelled.push(start as u32)
    }

    #[inline(always)]
    fn first_met_is_nearest(course: &impl Course) -> bool {
        G::IS_CONTEST && !course.is_guided()
    }

    #[inline(always)]
    fn next_cell(&mut self, course: &impl Course) -> Option<usize> {
        let cell = if Self::first_met_is_nearest(course) {
            *self.labelled.get(self.left)? as usize
        } else {
            let mut cells = iter::from_fn(|| self.heap.pop()).map(|(_, cell)| cell as usize);
            cells.find(|&cell| std::mem::take(&mut self.is_in_heap[cell]))?
        };
        self.left += 1;
        self.ours_waiting -= usize::from(self.labels[cell].rank() == OURS);
        Some(cell)
    }

    /// Takes every step from a cell. Those from the start get their `first_colours`.
    #[inline(always)]
    fn leave(
        &mut self,
        cell: usize,
        first_colours: Option<&dyn Fn(usize) -> usize>,
        state: &impl Fn(usize) -> GateState,
        course: &impl Course,
    ) -> Result<()> {
        let (graph, level, label) = (self.graph, self.graph.level(), self.labels[cell]);
        let mut so_far = label.cost();
        // A rival enters a free lift as if it were open, and finds it closed only now.
        let is_rival = first_colours.is_none() & (label.rank() != OURS);
        if is_rival & level.is_lift(cell) && state(level.gates.of(cell)) == GateState::Free {
            let Some(toll) = level.toll else { return Ok(()) };
            so_far += toll;
        }
        for rank in graph.ranks(cell, course.steps()) {
            let colour = first_colours.map_or(label.rank(), |colours| colours(rank));
            if colour == COLOURS {
                continue;
            }
            let is_open = |_, to, gate| match state(gate) {
                GateState::Free => {
                    let enters_it = gate == to || gate == level.gates.of(to);
                    enters_it || colour == OURS
                }
                decided => decided == GateState::Open,
            };
            if let Some(step) = graph.step(cell, rank, is_open) {
                self.arrive(Arrival { step, cost: so_far + step.cost, colour }, course)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn arrive(&mut self, arrival: Arrival, course: &impl Course) -> Result<()> {
        let Arrival { step, cost, colour } = arrival;
        if G::Key::new(cost, colour) >= self.labels[step.to] {
            return Ok(());
        }
        let Some(ahead) = course.estimate(arrival) else { return Ok(()) };
        let (cell, slid) = course.slide(step.to);
        if !self.improve_label(cell, Key::new(cost + slid, colour))? {
            return Ok(());
        }
        self.choices[cell] = StepName { cell: step.from as u32, rank: step.rank as u32 };
        if Self::first_met_is_nearest(course) {
            return Ok(());
        }
        self.is_in_heap[cell] = true;
        let priority = cost + if course.is_guided() { ahead } else { slid };
        self.heap.push(priority * COLOURS as u64 + colour as u64, cell as u32)
    }

    /// Returns whether the label is better than the cell's own.
    #[inline(always)]
    fn improve_label(&mut self, cell: usize, label: G::Key) -> Result<bool> {
        let known = self.labels[cell];
        if label >= known {
            return Ok(false);
        }
        if known == Key::UNREACHED {
            self.labelled.push(cell as u32)?;
        } else {
            self.ours_waiting -= usize::from(known.rank() == OURS);
        }
        self.ours_waiting += usize::from(label.rank() == OURS);
        self.labels[cell] = label;
        Ok(true)
    }
}
