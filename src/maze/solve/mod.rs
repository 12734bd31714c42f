//! Finds the steps that can be forced, and the longest paths over them, on any graph.

pub mod focus;
pub mod ledger;
pub mod longest;
pub mod prover;
pub mod survey;
pub mod walks;
