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
        containers::{
            heap::Heap,
            key::{Key, pack},
        },
        level::grid::LIFT,
        movement::Movement,
    },
    run::Run,
};
use bytemuck::Zeroable;

#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(u8)]
pub enum GateState {
    Free,
    Open,
    Shut,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// The route of this colour to this cell won.
    Finished { colour: usize, cell: usize },
    /// Our colour has nowhere left to go; or, with no colour of ours, none has.
    Stopped,
    /// The rivals have nowhere left to go.
    Unopposed,
}

impl Outcome {
    pub fn winner(self) -> Option<usize> {
        if let Self::Finished { colour, .. } = self { Some(colour) } else { None }
    }
}

/// Who runs, from where, and for how long.
#[derive(Clone, Copy)]
pub struct Entry {
    pub start: usize,
    /// The rank of our first step. With none, this is the runner's own search.
    pub wanted: Option<usize>,
    pub until_unopposed: bool,
}

impl Entry {
    pub fn of_step(start: usize, rank: usize) -> Self {
        Self { start, wanted: Some(rank), until_unopposed: false }
    }

    pub fn of_runner(start: usize) -> Self {
        Self { start, wanted: None, until_unopposed: false }
    }
}

pub struct Race<'a, M: Movement> {
    movement: &'a M,
    entry: Entry,
    /// By cell: the best arrival's cost and colour.
    labels: Buffer<'a, M::Key>,
    /// By cell: the rank of the last step that its route chose.
    last_ranks: Buffer<'a, u8>,
    /// By cell: where that step began. Empty if routes never slide, so that it is the cell before.
    last_cells: Buffer<'a, u32>,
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

impl<'a, M: Movement> Race<'a, M> {
    pub fn new(movement: &'a M, run: &Run<'a>) -> Result<Self> {
        let len = movement.grid().cells.len();
        Ok(Self {
            movement,
            entry: Entry::of_runner(0),
            labels: Buffer::zeroed(run, len)?,
            last_ranks: Buffer::zeroed(run, len)?,
            last_cells: Buffer::zeroed(run, if M::SLIDES { len } else { 0 })?,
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
        entry: Entry,
        state: impl Fn(usize) -> GateState,
        course: &mut impl Course,
        run: &Run,
    ) -> Result<Outcome> {
        self.reset(entry, run)?;
        let mut cell = entry.start;
        loop {
            run.tick(self.movement.ranks())?;
            self.leave(cell, &state, course)?;
            if entry.wanted.is_some() && self.ours_waiting == 0 {
                return Ok(Outcome::Stopped);
            }
            if entry.until_unopposed && self.left + self.ours_waiting == self.labelled.len() {
                return Ok(Outcome::Unopposed);
            }
            let Some(next) = self.next_cell(course) else { return Ok(Outcome::Stopped) };
            cell = next;
            let (cost, colour) = (self.labels[cell].cost(), self.labels[cell].rank());
            if course.is_finish(cell, cost, colour, self.is_ours(colour)) {
                return Ok(Outcome::Finished { colour, cell });
            }
        }
    }

    /// The steps chosen on the last race's route to a cell, backwards, each as its cell and rank.
    fn route_to(&self, mut cell: usize) -> impl Iterator<Item = (usize, usize)> {
        std::iter::from_fn(move || {
            let rank = (cell != self.entry.start).then(|| self.last_ranks[cell].into())?;
            let before = self.movement.grid().before(cell, rank);
            cell = if M::SLIDES { self.last_cells[cell] as usize } else { before };
            Some((cell, rank))
        })
    }

    /// The gates on which that route depends, the last first.
    pub fn gates_to(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.route_to(cell).flat_map(|(from, rank)| self.movement.grid().gates_of_step(from, rank))
    }

    /// The lifts that rivals took in the last race.
    pub fn rivals_lifts(&self) -> impl Iterator<Item = usize> {
        self.labelled[1..].iter().map(|&cell| cell as usize).filter(|&cell| {
            self.movement.grid().cells[cell] == LIFT && !self.is_ours(self.labels[cell].rank())
        })
    }

    /// How many cells the last race met.
    pub fn effort(&self) -> usize {
        self.labelled.len()
    }

    #[inline]
    fn is_ours(&self, colour: usize) -> bool {
        self.entry.wanted == Some(colour)
    }

    fn reset(&mut self, entry: Entry, run: &Run) -> Result<()> {
        run.for_each(&self.labelled, |cell| {
            self.labels[cell as usize] = Key::UNREACHED;
            Ok(())
        })?;
        self.labelled.clear();
        self.heap.clear();
        (self.entry, self.labels[entry.start]) = (entry, Key::ZERO);
        (self.left, self.ours_waiting) = (1, 0);
        self.labelled.push(entry.start as u32)
    }

    #[inline(always)]
    fn first_met_is_nearest(course: &impl Course) -> bool {
        M::STEPS_COST_ALIKE && !course.is_guided()
    }

    #[inline(always)]
    fn next_cell(&mut self, course: &impl Course) -> Option<usize> {
        let cell = if Self::first_met_is_nearest(course) {
            *self.labelled.get(self.left)? as usize
        } else {
            let mut cells = std::iter::from_fn(|| self.heap.pop()).map(|(_, cell)| cell as usize);
            cells.find(|&cell| std::mem::take(&mut self.is_in_heap[cell]))?
        };
        self.left += 1;
        self.ours_waiting -= usize::from(self.is_ours(self.labels[cell].rank()));
        Some(cell)
    }

    /// Takes every step from a cell.
    #[inline(always)]
    fn leave(
        &mut self,
        cell: usize,
        state: &impl Fn(usize) -> GateState,
        course: &mut impl Course,
    ) -> Result<()> {
        let (grid, label, wanted) = (self.movement.grid(), self.labels[cell], self.entry.wanted);
        let is_start = cell == self.entry.start;
        let mut so_far = label.cost();
        let is_rival = !is_start & !self.is_ours(label.rank());
        if is_rival & (grid.cells[cell] == LIFT) && state(grid.gates.of(cell)) == GateState::Free {
            if grid.rules.closed_lifts_are_walls() {
                return Ok(());
            }
            so_far += u64::from(grid.rules.closed_cost);
        }
        let our_first_cell = wanted.filter(|_| is_start).map(|rank| grid.after(cell, rank));
        let is_open = |_, to, gate| match state(gate) {
            GateState::Free => {
                let ours = if is_start { our_first_cell == Some(to) } else { !is_rival };
                let enters_it = gate == to || gate == grid.gates.of(to);
                enters_it || ours
            }
            decided => decided == GateState::Open,
        };
        self.movement.steps_from(
            cell,
            course.ranks_from(cell, is_rival | is_start),
            is_open,
            |step| {
                let colour = if is_start { step.rank } else { label.rank() };
                self.arrive(Arrival { step, cost: so_far + step.cost, colour }, course)
            },
        )
    }

    #[inline(always)]
    fn arrive(&mut self, arrival: Arrival, course: &mut impl Course) -> Result<()> {
        let Arrival { step, cost, colour } = arrival;
        if M::Key::new(cost, colour) >= self.labels[step.to] {
            return Ok(());
        }
        let Some(ahead) = course.estimate(arrival) else { return Ok(()) };
        let (cell, slid) = if M::SLIDES { course.slide(step.to) } else { (step.to, 0) };
        if !self.improve_label(cell, Key::new(cost + slid, colour))? {
            return Ok(());
        }
        self.last_ranks[cell] = step.rank as u8;
        if M::SLIDES {
            self.last_cells[cell] = step.from as u32;
        }
        if Self::first_met_is_nearest(course) {
            return Ok(());
        }
        self.is_in_heap[cell] = true;
        let priority = cost + if course.is_guided() { ahead } else { slid };
        self.heap.push(pack(priority, colour), cell as u32)
    }

    /// Returns whether the label is better than the cell's own.
    #[inline(always)]
    fn improve_label(&mut self, cell: usize, label: M::Key) -> Result<bool> {
        let known = self.labels[cell];
        if label >= known {
            return Ok(false);
        }
        if known == Key::UNREACHED {
            self.labelled.push(cell as u32)?;
        } else {
            self.ours_waiting -= usize::from(self.is_ours(known.rank()));
        }
        self.ours_waiting += usize::from(self.is_ours(label.rank()));
        self.labels[cell] = label;
        Ok(true)
    }
}
