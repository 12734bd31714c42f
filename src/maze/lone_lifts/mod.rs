//! A faster survey for a grid whose lifts are independent, and are walls when closed. It needs
//! every step to run both ways, and ties in order. It finds the same steps as `solve::survey`, and
//! only saves time.
//!
//! The floor that is joined to an exit is one task for the prover. The rest is sealed off in
//! regions. A route leaves its region by some first way out, and a step can be forced exactly when
//! it can be with that way out as the only exit: the prover's task again. What remains is the lifts
//! that are a way out of every region beside them, which are raced.

mod cuts;
mod dead_ends;
mod every_step;
mod hatches;
mod lift;
mod outwards;
mod region;
mod regions;
pub mod survey;
mod ways_out;
