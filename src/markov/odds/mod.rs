//! The figures of a game whose choices are made.
//!
//! `summary` and `visits` solve equations, and `walk` follows the game turn by turn. This folder
//! may use any part of `markov` but `improve`.

pub mod summary;
pub mod visits;
pub mod walk;
