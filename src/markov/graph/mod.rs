//! What follows from a game's connections alone, whatever its chances.
//!
//! Nothing is rounded here, so these answers decide which means are infinite, and which nodes have
//! equations. This folder may use `chain`, and no other part of `markov`.

pub mod adjacency;
pub mod components;
pub mod heap;
pub mod reachability;
pub mod renumber;
pub mod shortest;
