//! Lists the steps that opening gates might force, given a *closed* field of routes that are always
//! there.
//!
//! The runner's route is the best under its setting from every cell along it. So from each of them
//! it beats the closed route or is that route, and it is *taut*: it never turns where open floor
//! offers a cheaper or preferred way. A search backwards from the gates over routes with those two
//! properties visits only the cells that gates can help, and lists every step that might be forced.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, key::Key},
        level::grid::LIFT,
        movement::{Movement, Start, all_open},
    },
    run::Run,
};
use bytemuck::Zeroable;

/// The starts listed at one cell, as a bit for each rank.
#[derive(Clone, Copy, Zeroable)]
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
    pub movement: &'a M,
    waiting: Heap<'a, Start>,
    /// Cheapest route first.
    pub starts: Buffer<'a, Start>,
    listed: Buffer<'a, Listed>,
    /// By cell: the best listed route.
    best: Buffer<'a, M::Key>,
    /// By cell: a later cell on its only route, or 0. Races fill it in.
    pub slides: Buffer<'a, u32>,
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
            listed: Buffer::zeroed(run, len)?,
            best: Buffer::zeroed(run, len)?,
            slides: Buffer::zeroed(run, if M::SLIDES { len } else { 0 })?,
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

    /// Lists the cheapest waiting route, unless it costs more than `limit`, and returns its cell.
    #[inline(always)]
    pub fn list_next(&mut self, limit: u64, closed: &[M::Key]) -> Result<Option<usize>> {
        let Some((cost, onward)) = self.waiting.pop() else { return Ok(None) };
        self.starts.push(onward)?;
        if cost > limit {
            return Ok(None);
        }
        let movement = self.movement;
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
        Ok(Some(onward.cell as usize))
    }

    /// The runner's route with every gate open.
    #[inline]
    pub fn open_key(&self, cell: usize, closed: &[M::Key]) -> M::Key {
        self.best[cell].min(closed[cell])
    }

    /// Among independent lifts the closed route is the rivals' best, so beating it is enough.
    #[inline]
    pub fn wins_early(&self) -> bool {
        self.movement.lifts_are_independent()
    }

    /// The steps that a race may need, as bits: those listed and not refuted, and the closed one.
    #[inline]
    pub fn candidates(&self, cell: usize, closed: &[M::Key]) -> u8 {
        let needs_closed = !self.wins_early() && closed[cell] != Key::UNREACHED;
        self.listed[cell].any | u8::from(needs_closed) << closed[cell].rank()
    }

    #[inline]
    pub fn is_candidate(&self, cell: usize, rank: usize, closed: &[M::Key]) -> bool {
        self.candidates(cell, closed) & 1 << rank != 0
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

    pub fn clear(&mut self, run: &Run) -> Result<()> {
        for Start { cell, .. } in self.starts.iter().copied().chain(self.waiting.items()) {
            self.listed[cell as usize] = Listed::zeroed();
            self.best[cell as usize] = Key::UNREACHED;
            if let Some(slide) = self.slides.get_mut(cell as usize) {
                *slide = 0;
            }
            run.tick(4)?;
        }
        self.starts.clear();
        self.waiting.clear();
        self.horizon = Key::ZERO;
        Ok(())
    }
}
