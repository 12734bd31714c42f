//! The floating-point mode. A host may unmask traps, round another way or flush tiny numbers to
//! zero, while the solvers, like all Rust, need the standard mode.
//!
//! Writing a control register is slow, so each is written only if it differs. The instructions are
//! declared to touch memory, which keeps a solver's reads after them and its writes before.

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "x86.rs")]
#[cfg_attr(target_arch = "aarch64", path = "arm.rs")]
#[cfg_attr(
    not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")),
    path = "fixed.rs"
)]
mod processor;

use processor::State;
use std::cell::Cell;

/// Keeps this thread in the standard mode. Dropping it brings back the host's mode and flags.
pub struct FloatGuard(Cell<State>);

impl FloatGuard {
    #[inline]
    pub fn new() -> Self {
        Self(Cell::new(State::set_aside()))
    }

    /// Runs the host's own code in its own mode, and keeps any change that it makes.
    pub fn as_host<T>(&self, callback: impl FnOnce() -> T) -> T {
        self.0.get().restore();
        let answer = callback();
        self.0.set(State::set_aside());
        answer
    }
}

impl Drop for FloatGuard {
    #[inline]
    fn drop(&mut self) {
        self.0.get().restore();
    }
}
