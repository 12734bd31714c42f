//! The maze and its rules, and how its floor hangs together.

pub mod cuts;
pub mod gates;
pub mod grid;
pub mod regions;
pub mod rules;
