//! Options: threads, memory, progress and cancelling.

use super::pointers::Extensible;
use std::ffi::c_void;

/// How to run a call. Options never change an answer.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_options {
    pub struct_size: usize,
    /// Use at most this many threads. 0 and 1 mean the calling thread alone. A call starts no more
    /// than its work repays, nor than the processors that the caller's affinity allows.
    pub threads: usize,
    /// The most working memory to hold at once, in bytes, apart from the caller's buffers and
    /// threads' stacks. Needing more gives GRIDPLAY_LIMIT_EXCEEDED. 0 means no limit.
    pub memory_limit: usize,
    /// If not NULL, called on the calling thread with the fraction done, which never falls: 0 at
    /// the start, more every few milliseconds, and 1 on success. On inputs of millions of cells a
    /// gap can be tens of milliseconds, as the system supplies or frees memory. Return nonzero to
    /// cancel. It must not throw or longjmp, nor touch the call's buffers.
    pub progress: Option<unsafe extern "C" fn(context: *mut c_void, fraction: f64) -> i32>,
    /// Passed to `progress`.
    pub context: *mut c_void,
}

// SAFETY: every field is an integer or a nullable pointer.
unsafe impl Extensible for gridplay_options {
    const NAME: &str = "options";
}
