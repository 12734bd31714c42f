//! The exact searches, each written once for any graph.

pub mod course;
pub mod doorsteps;
pub mod field;
pub mod forcing;
pub mod growing;
pub mod origins;
pub mod race;
pub mod repair;
