//! Elimination by nested dissection, for a chain that is laid out like a map.
//!
//! `order` cuts the map up and prices the work, and `fronts` does it. They may use `any_chain`,
//! `chain`, `graph` and `number`.

pub mod fronts;
pub mod order;
