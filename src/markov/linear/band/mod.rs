//! Elimination from the goal down, for a chain that is laid out like a track.
//!
//! `row_slots` prices it, `eliminate` does it, and `factors` keeps it to be used again. They may
//! use `chain` and `number`.

pub mod eliminate;
pub mod factors;
pub mod row_slots;
