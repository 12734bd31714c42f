//! The searches, each written once for any movement.

pub mod bounded;
pub mod course;
pub mod detours;
pub mod field;
pub mod forcing;
pub mod race;
pub mod trial;
