//! The course of a race among listed detours.
//!
//! The runner's route is made of candidate steps under every setting, so a colour may keep to those.
//! None goes where the closed route is sure to be better. Most cells have just one candidate, and a
//! race *slides* over those, from one choice or gate to the next.

use super::{
    course::{Arrival, Course},
    detours::Detours,
};
use crate::maze::{containers::key::Key, level::grid::EXIT, movement::Movement};

pub struct BoundedCourse<'d, 'a, M: Movement> {
    detours: &'d mut Detours<'a, M>,
    closed: &'d [M::Key],
    to_beat: M::Key,
    /// Among dense lifts, rivals who may take any step hem us in much sooner.
    rivals_roam: bool,
}

impl<'d, 'a, M: Movement> BoundedCourse<'d, 'a, M> {
    pub fn new(detours: &'d mut Detours<'a, M>, closed: &'d [M::Key], start: usize) -> Self {
        let rivals_roam = detours.wins_early() && detours.movement.grid().has_dense_lifts();
        Self { detours, closed, to_beat: closed[start], rivals_roam }
    }

    /// A later cell that every route from this one comes to, by way of no gate and no goal.
    #[inline(always)]
    fn slides_to(&self, cell: usize) -> Option<usize> {
        let (detours, movement) = (&*self.detours, self.detours.movement);
        if detours.slides[cell] != 0 {
            return Some(detours.slides[cell] as usize);
        }
        let is_plain = |cell| !movement.is_gated(cell) && self.closed[cell] != Key::ZERO;
        let ranks = detours.candidates(cell, self.closed);
        if !ranks.is_power_of_two() || !is_plain(cell) {
            return None;
        }
        Some(movement.grid().after(cell, ranks.ilog2() as usize)).filter(|&next| is_plain(next))
    }

    #[inline]
    fn is_exit(&self, cell: usize) -> bool {
        self.detours.movement.grid().cells[cell] == EXIT
    }
}

impl<M: Movement> Course for BoundedCourse<'_, '_, M> {
    /// An early win comes near the start, and guidance would only draw the rivals far from it.
    #[inline]
    fn is_guided(&self) -> bool {
        !self.detours.wins_early()
    }

    /// A cell's only candidate is its step with every gate open, so those costs give the slide's.
    #[inline(always)]
    fn slide(&mut self, first: usize) -> (usize, u64) {
        let mut cell = first;
        while let Some(next) = self.slides_to(cell) {
            let far = self.slides_to(next).unwrap_or(next);
            self.detours.slides[cell] = far as u32;
            cell = far;
        }
        let cost = |cell| self.detours.open_key(cell, self.closed).cost();
        (cell, cost(first) - cost(cell))
    }

    #[inline]
    fn ranks_from(&self, cell: usize, for_rivals: bool) -> u8 {
        if self.rivals_roam & for_rivals {
            u8::MAX
        } else {
            self.detours.candidates(cell, self.closed)
        }
    }

    #[inline]
    fn estimate(&self, Arrival { step, cost, colour }: Arrival) -> Option<u64> {
        let ahead = self.detours.open_key(step.to, self.closed);
        let is_barred = ahead == Key::UNREACHED || ahead == Key::ZERO && !self.is_exit(step.to);
        let matters = !is_barred && M::Key::new(cost + ahead.cost(), colour) <= self.to_beat;
        matters.then_some(ahead.cost())
    }

    #[inline]
    fn is_finish(&self, cell: usize, cost: u64, colour: usize, ours: bool) -> bool {
        let rest = self.closed[cell];
        let beats_closed =
            || rest != Key::UNREACHED && M::Key::new(cost + rest.cost(), colour) < self.to_beat;
        rest == Key::ZERO || self.detours.wins_early() && beats_closed() & ours
    }
}
