//! What a walk through the turns keeps for each node.

use std::ops::{Add, Mul};

/// For one start: the chance of finishing on this very turn, and of doing so afterwards.
#[derive(Clone, Copy, Default)]
pub struct Chances {
    pub now: f64,
    pub later: f64,
}

impl Add for Chances {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { now: self.now + other.now, later: self.later + other.later }
    }
}

impl Mul<f64> for Chances {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { now: self.now * factor, later: self.later * factor }
    }
}
