//! All that depends on the operating system or on the host's state: threads, the environment, the
//! clock and the floating-point mode.
//!
//! These go straight to the system. The standard library's threads and environment allocate with no
//! way to fail, and leave thread-local destructors that keep `dlclose` from unloading us.

mod float;

#[cfg_attr(all(unix, not(target_family = "wasm")), path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(any(target_family = "wasm", not(any(unix, windows))), path = "bare.rs")]
mod system;

pub use float::FloatGuard;
pub use system::{Uncancellable, now, variable_is};

use system::Thread;

const MAX_HELPERS: usize = 255;

/// What a new thread runs.
type Job<'a> = &'a (dyn Fn() + Sync);

/// No more threads than there are processors on which this one may run.
#[inline]
pub fn usable_threads(requested: usize) -> usize {
    if requested <= 1 {
        return 1;
    }
    system::processors().map_or(requested, |processors| requested.min(processors))
}

/// Runs `helper`, which must not panic, on up to `helpers` new threads, and `own` on this one.
/// The threads have ended when this returns or unwinds.
pub fn spawn(helpers: usize, helper: Job, own: &mut dyn FnMut()) {
    let mut threads = [const { None }; MAX_HELPERS];
    for slot in threads.iter_mut().take(helpers) {
        // SAFETY: `threads` is dropped on every way out of this function.
        *slot = unsafe { Thread::start(&helper) };
    }
    own();
}
