//! The C interface. Its `///` comments become the header, so they address a C programmer.
//! Each `pub mod` is a section of it, in this order, under the first sentence of its comment.
//! Every exported function checks its pointers, calls a safe solver and writes the answer out.
//! Each is unsafe on the one condition that the header states: pointers are NULL or as described.
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

pub mod status;

pub mod options;

pub mod ladders;

pub mod maze;

pub mod verdict;

pub mod exploit;

pub mod telling;

pub mod audit;

pub mod board;

pub mod odds;

mod boundary;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;

pub(crate) use boundary::call;
use boundary::{level, pointers};
