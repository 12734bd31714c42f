//! Markov chains and decision processes. Nothing here knows a game.
//!
//! A game shows itself as a [`chain::Chain`] whose choices can be changed ([`policy::Decisions`]).
//! `fate` finds where it can surely be finished, and `optimise` improves the choices there by
//! policy iteration, solving a `system` of linear equations for each policy that it tries.
//! `summary`, `visits` and `walk` then give the odds under the best one.

pub mod chain;
pub mod graph;
pub mod improve;
pub mod linear;
pub mod number;
pub mod odds;
pub mod policy;
