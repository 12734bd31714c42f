//! What the solvers see of a game's choices.

use super::{
    chain::{Chain, Draw},
    graph::reachability::Fate,
};
use crate::{buffer::Buffer, error::Result, run::Run};

/// What makes one choice better than another. Each choice is some draws.
pub trait Criterion {
    type Worth: Copy;

    /// `None` for a choice that is neither to be made nor given up.
    fn worth(&self, node: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<Self::Worth>;

    fn prefers(&mut self, other: Self::Worth, current: Self::Worth) -> bool;

    /// A hint that draws to these nodes will soon be compared.
    fn expect(&self, _targets: &[u32]) {}

    /// Whether it has a use for [`Self::note`].
    fn looks_ahead(&self) -> bool {
        false
    }

    /// Takes the worth of the choice that a node now makes, before any lower node is compared.
    fn note(&mut self, _node: usize, _worth: Self::Worth) {}
}

/// What bounds the draws in a game by its turns, under any choices that finish.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The least mean turns of a draw that can cost any. Any other is *free*.
    pub least_cost: f64,
    /// The most draws expected, up to and including the next that is not free.
    pub free_run: f64,
    pub has_free_loops: bool,
}

impl Pace {
    pub fn without_free_draws(least_cost: f64) -> Self {
        Self { least_cost, free_run: 1.0, has_free_loops: false }
    }

    /// The fewest turns for each draw, in games whose means are at least `shortest`. A residual of
    /// some part of this gives a relative error of at most that part.
    pub fn per_draw(&self, shortest: f64) -> f64 {
        match self.free_run > 1.0 {
            // A game may end with one more free run.
            true => self.least_cost.min(shortest) / (2.0 * self.free_run),
            false => self.least_cost,
        }
    }

    /// Whether an error is so far below a draw's cost that it cannot make a loop look like a gain.
    pub fn outweighs(&self, error: f64) -> bool {
        4.0 * error < self.per_draw(f64::INFINITY)
    }

    /// A gain of this many times the largest residual cannot be that of a loop which costs nothing
    /// and never ends, for no choice on such a loop is met less often than that.
    pub fn sure_gain(&self) -> f64 {
        if self.has_free_loops { 2.0 * self.free_run } else { 0.0 }
    }
}

/// A chain whose choices can be changed.
pub trait DecisionProcess: Chain {
    fn has_choices(&self) -> bool;

    fn pace(&self, run: &Run) -> Result<Pace>;

    /// Changes each choice for any that the criterion prefers, and returns whether it changed one.
    /// So long as those truly are better, the chain still finishes.
    fn improve(&mut self, criterion: &mut impl Criterion, run: &Run) -> Result<bool>;
}

/// Choices that finish from each node as surely as the node's fate allows.
pub struct Policy<'a, C> {
    pub chain: C,
    pub fates: Buffer<'a, Fate>,
    /// By node, turns for iteration to start from, if any are known.
    pub guess: Option<Buffer<'a, f64>>,
}
