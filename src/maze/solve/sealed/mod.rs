//! Finds the steps that can be forced where independent lifts can seal the runner off.
//!
//! A route leaves its region by some first way out, and a step can be forced exactly when it can be
//! with that way out as the only exit: the prover's problem again. What remains is the lifts that
//! are a way out of every region beside them, which are raced.

mod dead_ends;
mod doors;
mod every_step;
mod lift;
mod outwards;
mod region;
mod ways_out;

pub use every_step::prove_every_step;
pub use outwards::settle_outwards;

use crate::{
    error::Result,
    maze::{level::regions::Regions, movement::Movement, search::field::Field},
    run::Run,
};

/// The cells that have a route only through lifts.
pub struct Sealed<'a, M: Movement> {
    /// Nearest first.
    order: &'a [u32],
    /// By cell: the all-open route to the brink, where the closed field ends in lifts. Its step can
    /// be forced, by opening only the lifts on that route.
    open: &'a [M::Key],
    brink: M::Key,
    regions: Regions<'a>,
}

impl<'a, M: Movement> Sealed<'a, M> {
    /// From a field that has spread beyond the lifts whose key is `brink`.
    pub fn new(movement: &'a M, field: &'a Field<M>, brink: M::Key, run: &Run<'a>) -> Result<Self> {
        let regions = Regions::new(movement.grid(), &field.keys, brink, run)?;
        Ok(Self { order: field.reached(), open: &field.keys, brink, regions })
    }
}
