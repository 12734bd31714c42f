//! Lists the steps that opening gates might force, given a *closed* field of routes that are always
//! there.
//!
//! The runner's route is the best under its setting from every cell along it. So from each of them
//! it beats the closed route or is that route, and it is *taut*: it never turns where open floor
//! offers a cheaper or preferred way. A search backwards from the gates over routes with those two
//! properties visits only the cells that gates can help, and lists every step that might be forced.

use super::{
    grid::{EXIT, LIFT},
    heap::Heap,
    key::Key,
    movement::{Movement, Start, all_open},
    race::{Arrival, Course},
};
use crate::{buffer::Buffer, error::Result, run::Run};

/// The starts listed at one cell, as a bit for each rank.
#[derive(Clone, Copy, Default)]
struct Listed {
    any: u8,
    not_hugging: u8,
}

impl Listed {
    /// Whether a start is listed that allows all that this one does.
    #[inline]
    fn covers(self, start: Start) -> bool {
        let ranks = if start.hugs { self.any } else { self.not_hugging };
        ranks & 1 << start.rank != 0
    }

    #[inline]
    fn add(&mut self, start: Start) {
        self.any |= 1 << start.rank;
        self.not_hugging |= u8::from(!start.hugs) << start.rank;
    }
}

pub struct Detours<'a, M: Movement> {
    movement: &'a M,
    waiting: Heap<'a, Start>,
    /// Cheapest route first.
    pub starts: Buffer<'a, Start>,
    listed: Buffer<'a, Listed>,
    /// By cell: the best listed route.
    best: Buffer<'a, M::Key>,
    /// Where there is no closed route to beat, a detour must still beat this.
    horizon: M::Key,
}

impl<'a, M: Movement> Detours<'a, M> {
    pub fn new(movement: &'a M, run: &Run<'a>) -> Result<Self> {
        let len = movement.grid().cells.len();
        Ok(Self {
            movement,
            waiting: Heap::new(run),
            starts: Buffer::new(run),
            listed: Buffer::filled(run, len, Listed::default())?,
            best: Buffer::filled(run, len, Key::UNREACHED)?,
            horizon: Key::ZERO,
        })
    }

    /// Takes the closed route from a cell as one that detours may join.
    #[inline]
    pub fn seed(&mut self, cell: usize, closed: M::Key) -> Result<()> {
        // A detour through cells with no closed route begins before some seed, and beats its route.
        self.horizon = self.horizon.max(Key::new(closed.cost(), 0));
        let start = Start { cell: cell as u32, rank: closed.rank() as u8, hugs: false };
        self.waiting.push(closed.cost(), start)
    }

    /// Also wants the routes that begin where there is no closed one.
    pub fn lift_horizon(&mut self) {
        self.horizon = Key::UNREACHED;
    }

    /// Lists the routes that lead to the seeds.
    pub fn list(&mut self, closed: &[M::Key], run: &Run) -> Result<()> {
        let movement = self.movement;
        while let Some((cost, onward)) = self.waiting.pop() {
            run.tick(2)?;
            self.starts.push(onward)?;
            movement.steps_into(onward.cell as usize, all_open, |step| {
                let (key, closed) = (M::Key::new(cost + step.cost, step.rank), closed[step.from]);
                let to_beat = if closed == Key::UNREACHED { self.horizon } else { closed };
                if key < to_beat
                    && let Some(start) = movement.taut(step, onward)
                    && !self.listed[step.from].covers(start)
                {
                    self.listed[step.from].add(start);
                    self.best[step.from] = self.best[step.from].min(key);
                    self.waiting.push(key.cost(), start)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The runner's route with every gate open.
    #[inline]
    pub fn open_key(&self, cell: usize, closed: &[M::Key]) -> M::Key {
        self.best[cell].min(closed[cell])
    }

    /// Whether the step is listed and not refuted, or is the closed route's.
    #[inline]
    pub fn is_candidate(&self, cell: usize, rank: usize, closed: &[M::Key]) -> bool {
        let is_closed_step = closed[cell] != Key::UNREACHED && closed[cell].rank() == rank;
        self.listed[cell].any & 1 << rank != 0 || is_closed_step
    }

    /// That cuts short the races of all the routes that would have taken the step.
    pub fn refute(&mut self, cell: usize, rank: usize) {
        let grid = self.movement.grid();
        // A route may still take the step if it can cross this gate closed, as the runner cannot.
        let is_crossed_closed = grid.cells[cell] == LIFT && !grid.rules.closed_lifts_are_walls();
        if grid.gates.are_lone() || !is_crossed_closed {
            self.listed[cell].any &= !(1 << rank);
        }
    }

    /// The course of a race from this cell.
    pub fn course<'d>(&'d self, start: usize, closed: &'d [M::Key]) -> impl Course {
        let wins_early = self.movement.grid().lifts_are_independent();
        BoundedCourse { detours: self, closed, to_beat: closed[start], wins_early }
    }

    pub fn clear(&mut self, run: &Run) -> Result<()> {
        run.for_each(&self.starts, |Start { cell, .. }| {
            self.listed[cell as usize] = Listed::default();
            self.best[cell as usize] = Key::UNREACHED;
            Ok(())
        })?;
        self.starts.clear();
        self.waiting.clear();
        self.horizon = Key::ZERO;
        Ok(())
    }
}

/// We keep to candidate steps, and nobody goes where the closed route is sure to be better.
struct BoundedCourse<'d, 'a, M: Movement> {
    detours: &'d Detours<'a, M>,
    closed: &'d [M::Key],
    to_beat: M::Key,
    /// Among independent lifts the closed route is the rivals' best, so beating it is enough.
    wins_early: bool,
}

impl<M: Movement> BoundedCourse<'_, '_, M> {
    #[inline]
    fn is_exit(&self, cell: usize) -> bool {
        self.detours.movement.grid().cells[cell] == EXIT
    }
}

impl<M: Movement> Course for BoundedCourse<'_, '_, M> {
    #[inline]
    fn estimate(&self, Arrival { step, cost, colour, ours }: Arrival) -> Option<u64> {
        let ahead = self.detours.open_key(step.to, self.closed);
        let is_barred = ahead == Key::UNREACHED || ahead == Key::ZERO && !self.is_exit(step.to);
        let matters = !is_barred
            && M::Key::new(cost + ahead.cost(), colour) <= self.to_beat
            && (!ours || self.detours.is_candidate(step.from, step.rank, self.closed));
        matters.then_some(ahead.cost())
    }

    #[inline]
    fn is_finish(&self, cell: usize, cost: u64, colour: usize, ours: bool) -> bool {
        let rest = self.closed[cell];
        let beats_closed =
            || rest != Key::UNREACHED && M::Key::new(cost + rest.cost(), colour) < self.to_beat;
        rest == Key::ZERO || ours && self.wins_early && beats_closed()
    }
}
