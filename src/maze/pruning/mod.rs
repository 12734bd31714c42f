//! What spares races, or keeps them small, on any graph. None of it changes an answer.

pub mod allowance;
pub mod bottlenecks;
pub mod bounded;
mod detours;
mod exposed;
pub mod outwards;
pub mod prospects;
mod ways_round;
