//! How the runner moves. Every search asks a movement for neighbours and costs, and knows no rule.

mod ruled;
mod unit;

pub use ruled::Ruled;
pub use unit::UnitSteps;

use crate::{
    error::Result,
    maze::{
        containers::{frontier::Frontier, key::Key},
        level::grid::Grid,
    },
};

#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    pub rank: usize,
    pub cost: u64,
}

/// How a route begins. A route that *hugs* runs straight beside open floor and then turns to that
/// side, so to arrive from there is a U-turn. A movement need not notice that.
#[derive(Clone, Copy)]
pub struct Start {
    pub cell: u32,
    pub rank: u8,
    pub hugs: bool,
}

/// Says whether a gate is open, given the cells that a step leaves and enters, and then the gate.
pub trait Setting: Fn(usize, usize, usize) -> bool {}
impl<F: Fn(usize, usize, usize) -> bool> Setting for F {}

pub fn all_open(_from: usize, _to: usize, _gate: usize) -> bool {
    true
}

pub trait Movement: Sync {
    type Key: Key;
    type Frontier<'a>: Frontier<'a>;

    const STEPS_COST_ALIKE: bool;

    /// Whether races skip the cells that offer no choice. That upsets the order in which cells are
    /// met, which is worth more where it is the order of their costs.
    const SLIDES: bool = !Self::STEPS_COST_ALIKE;

    fn grid(&self) -> &Grid<'_>;

    /// How many directions there are.
    fn ranks(&self) -> usize;

    /// As the grid says, but an instance may know it at compile time.
    fn lifts_are_independent(&self) -> bool;

    /// No step costs more with every gate open.
    fn dearest_step(&self) -> u64;

    /// Visits the steps that leave a cell, among those that have a bit in `ranks`.
    fn steps_from(
        &self,
        from: usize,
        ranks: u8,
        is_open: impl Setting,
        visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()>;

    /// Visits the steps that enter a cell. Some may come from walls, which callers keep out anyway.
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()>;

    /// Whether opening a gate can make some step into this cell cheaper, or possible.
    fn is_gated(&self, cell: usize) -> bool;

    /// The route that takes `step` and goes on as `onward`, if it is *taut*: if no way that is
    /// always there is cheaper or preferred. It need not notice every such way.
    fn taut(&self, step: Step, onward: Start) -> Option<Start>;
}

/// Evaluates the expression with the fastest movement that follows the grid's rules.
macro_rules! with_movement {
    ($grid:expr, $run:expr, |$movement:ident| $body:expr) => {
        match &$crate::maze::movement::UnitSteps::new($grid) {
            Some($movement) => $body,
            None => {
                let $movement = &$crate::maze::movement::Ruled::new($grid, $run)?;
                $body
            }
        }
    };
}
pub(super) use with_movement;
