//! Which gates are an exploit by themselves, on any graph.
//!
//! With every other gate held open there are two settings, so the runner has only the steps of two
//! fields. A gate is at fault if those steps form a loop, or if it can seal him in. Both fields are
//! worked out only as far from the gate as it takes to tell.

pub mod chase;
mod closure;
pub mod exits;

use std::cmp::Reverse;

/// A gate at fault. Its cells are padded ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub gate: usize,
    /// A cell from which the keeper can hold the runner for ever with this gate alone.
    pub start: usize,
    /// Where the player stands, in a chase.
    pub target: Option<usize>,
    pub seals: bool,
    pub detour: u64,
}

pub fn sort_worst_first(findings: &mut [Finding]) {
    findings.sort_unstable_by_key(|finding| (Reverse(finding.detour), finding.gate));
}
