//! Markov chains and decision processes. Nothing here knows a game.
//!
//! A game shows itself as a [`chain::Chain`] whose choices can be changed, which is a
//! [`policy::DecisionProcess`]. `graph` finds where it can surely be finished, and `improve` makes
//! the best choices there by policy iteration, solving `linear` equations for each policy that it
//! tries. `odds` then gives the figures under the best one. `number` has the types that they count
//! in.
//!
//! Costs are stated for n nodes and m draws. Where there are choices, m counts the draws of them
//! all.

pub mod chain;
pub mod graph;
pub mod improve;
pub mod linear;
pub mod number;
pub mod odds;
pub mod policy;
