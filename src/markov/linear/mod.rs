//! The linear equations of one chain, and the three ways of solving them.
//!
//! Start at `system`, which picks one: `band` for a chain that is laid out like a track,
//! `dissection` for one like a map, and `gmres` for one whose draws go anywhere. This folder
//! changes no choice. It may use `chain`, `policy`, `graph` and `number`.

pub mod absorption;
pub mod any_chain;
pub mod band;
pub mod dissection;
pub mod gmres;
pub mod residual;
pub mod system;
