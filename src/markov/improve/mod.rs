//! Makes the best choices, by policy iteration.
//!
//! `least_turns` makes those that are sure to finish, and `best_chances` the others. `exact` goes
//! on to the very best, which an exact mean needs. This folder may use any part of `markov` but
//! `odds`.

pub mod best_chances;
mod compare;
pub mod exact;
mod hasten;
pub mod least_turns;
mod policy_iteration;
