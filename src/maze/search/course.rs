//! What a race is told of the way ahead. Callers with bounds use them to keep a race small.

use crate::maze::{
    containers::key::Key,
    graph::{Step, StepSet},
};

/// A colour's arrival by one step, with the cost of its whole route so far.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub step: Step,
    pub cost: u64,
    pub colour: usize,
}

pub trait Course {
    /// Whether to search by the estimates, and not simply outwards.
    fn is_guided(&self) -> bool {
        true
    }

    /// Whether a gate is held open, so that the keeper has no say in it.
    fn holds_open(&self, _gate: usize) -> bool {
        false
    }

    /// The steps worth trying, if not all are.
    fn steps(&self) -> Option<&StepSet<'_>> {
        None
    }

    /// The cost of going on with every gate open, or `None` if the arrival cannot matter.
    fn estimate(&self, arrival: Arrival) -> Option<u64>;

    /// Where an arrival is bound to go on to, past no gate, and what that adds to its cost.
    fn slide(&self, cell: usize) -> (usize, u64) {
        (cell, 0)
    }

    /// Whether a colour that is first to this cell, at this cost, has won.
    fn is_finish(&self, cell: usize, cost: u64, colour: usize) -> bool;
}

/// The course to the exits, with nothing known but the all-open field.
pub struct OpenCourse<'k, K>(pub &'k [K]);

impl<K: Key> Course for OpenCourse<'_, K> {
    fn estimate(&self, arrival: Arrival) -> Option<u64> {
        let ahead = self.0[arrival.step.to];
        (ahead != K::UNREACHED).then_some(ahead.cost())
    }

    fn is_finish(&self, cell: usize, _: u64, _: usize) -> bool {
        self.0[cell] == K::ZERO
    }
}
