//! Markov chains and decision processes. Nothing here knows a game.
//!
//! A game shows itself as a [`chain::Chain`] whose choices can be changed ([`policy::Decisions`]).
//! `fate` finds where it can surely be finished, and `optimise` improves the choices there by
//! policy iteration, solving a `system` of linear equations for each policy that it tries.
//! `summary`, `visits` and `walk` then give the odds under the best one.

pub mod any_chain;
pub mod arithmetic;
pub mod chain;
pub mod chances;
pub mod components;
pub mod dissect;
pub mod eliminate;
pub mod exact;
pub mod factors;
pub mod fate;
pub mod fronts;
pub mod gmres;
pub mod groups;
pub mod hasten;
pub mod heap;
pub mod judges;
pub mod modular;
pub mod optimise;
pub mod order;
pub mod plan;
pub mod policy;
pub mod residual;
pub mod search;
pub mod shortest;
pub mod summary;
pub mod system;
pub mod visits;
pub mod walk;
pub mod wide;
