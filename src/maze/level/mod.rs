//! The validated input: the `Level` that every search sees, and the `Grid` that gives its steps.

pub mod cells;
pub mod gates;
pub mod grid;
pub mod links;
pub mod members;
pub mod padding;
pub mod rules;
