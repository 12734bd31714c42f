//! The course of a race among listed prospects.
//!
//! The runner's route is made of candidate steps under every setting, so a colour may keep to
//! those. None goes where the closed route is sure to be better. Most cells have just one
//! candidate, and a race *slides* over those, from one choice or gate to the next.

use super::prospects::{Bounds, Prospects};
use crate::maze::{
    containers::key::Key,
    graph::{Graph, StepSet},
    level::cells::EXIT,
    search::{
        course::{Arrival, Course},
        race::{OURS, colour_against},
    },
};
use std::cell::Cell;

pub struct BoundedCourse<'d, 'a, G: Graph> {
    prospects: &'d Prospects<'a, G>,
    bounds: Bounds<'d, G::Key>,
    /// By cell: a later cell on its only route, or 0 if none is known yet.
    slides: &'d [Cell<u32>],
    /// The closed route from the start, with its colour.
    to_beat: G::Key,
}

impl<'d, 'a, G: Graph> BoundedCourse<'d, 'a, G> {
    /// Sliding upsets the order in which cells are met, which is worth more where it is the order
    /// of their costs.
    pub const SLIDES: bool = !G::IS_CONTEST;

    pub fn new(
        prospects: &'d Prospects<'a, G>,
        bounds: Bounds<'d, G::Key>,
        slides: &'d mut [u32],
        (start, wanted): (usize, usize),
    ) -> Self {
        let closed = bounds.closed[start];
        let to_beat =
            Key::new(closed.cost(), colour_against(prospects.graph, wanted, closed.rank()));
        Self { prospects, bounds, slides: Cell::from_mut(slides).as_slice_of_cells(), to_beat }
    }

    /// Where the closed route is the rivals' best, beating it is enough.
    fn wins_early(&self) -> bool {
        G::IS_CONTEST || self.bounds.are_exact
    }

    /// A later cell that every route from this one comes to, by way of no gate and no goal.
    #[inline(always)]
    fn slides_to(&self, cell: usize) -> Option<usize> {
        let graph = self.prospects.graph;
        if self.slides[cell].get() != 0 {
            return Some(self.slides[cell].get() as usize);
        }
        let is_plain = |cell| !graph.is_gated(cell) && self.bounds.closed[cell] != Key::ZERO;
        let mut ranks = graph.ranks(cell, self.steps());
        let only = ranks.next().filter(|_| ranks.next().is_none() && is_plain(cell))?;
        Some(graph.head(cell, only)).filter(|&next| is_plain(next))
    }
}

impl<G: Graph> Course for BoundedCourse<'_, '_, G> {
    /// An early win comes near the start, and guidance would only draw the rivals far from it.
    fn is_guided(&self) -> bool {
        !self.wins_early()
    }

    fn steps(&self) -> Option<&StepSet<'_>> {
        Some(&self.prospects.candidates)
    }

    fn estimate(&self, Arrival { step, cost, colour }: Arrival) -> Option<u64> {
        let ahead = self.prospects.open_key(step.to, self.bounds);
        let is_exit = || self.prospects.graph.level().kinds[step.to] == EXIT;
        let is_barred = ahead == Key::UNREACHED || ahead == Key::ZERO && !is_exit();
        let matters = !is_barred && G::Key::new(cost + ahead.cost(), colour) <= self.to_beat;
        matters.then_some(ahead.cost())
    }

    /// A cell's only candidate is its step with every gate open, so those costs give the slide's.
    #[inline(always)]
    fn slide(&self, first: usize) -> (usize, u64) {
        if !Self::SLIDES {
            return (first, 0);
        }
        let mut cell = first;
        while let Some(next) = self.slides_to(cell) {
            let far = self.slides_to(next).unwrap_or(next);
            self.slides[cell].set(far as u32);
            cell = far;
        }
        let cost = |cell| self.prospects.open_key(cell, self.bounds).cost();
        (cell, cost(first) - cost(cell))
    }

    fn is_finish(&self, cell: usize, cost: u64, colour: usize) -> bool {
        let rest = self.bounds.closed[cell];
        let beats_closed =
            || rest != Key::UNREACHED && G::Key::new(cost + rest.cost(), colour) < self.to_beat;
        rest == Key::ZERO || self.wins_early() && beats_closed() & (colour == OURS)
    }
}
