//! Exact solvers for grid games, behind a C interface. `include/gridplay.h` is the reference;
//! there is no Rust interface.

#[allow(unsafe_code)]
mod capi;
#[allow(unsafe_code)]
mod platform;

mod board;
mod buffer;
mod error;
mod ladders;
mod markov;
mod maze;
mod run;
mod shape;
mod vector;

#[cfg(test)]
#[path = "../tests/rust/mod.rs"]
mod tests;
