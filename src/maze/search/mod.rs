//! The exact searches, each written once for any graph.

pub mod course;
pub mod field;
pub mod forcing;
pub mod origins;
pub mod race;
