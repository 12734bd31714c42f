//! Statuses, errors and facts about the library.

use crate::error::Kind;
use std::ffi::c_char;

/// Whether a call worked. "Forever", "no route" and an infinite mean are answers, not failures.
/// A later release may add statuses: treat any but GRIDPLAY_OK as a failure.
pub type gridplay_status = i32;

pub const GRIDPLAY_OK: gridplay_status = 0;
/// A pointer that the call needs is NULL.
pub const GRIDPLAY_NULL_POINTER: gridplay_status = 1;
/// The input breaks a rule of the game or of the interface.
pub const GRIDPLAY_INVALID_ARGUMENT: gridplay_status = 2;
/// The call would pass a GRIDPLAY_MAX_ limit, or the options' `memory_limit`.
pub const GRIDPLAY_LIMIT_EXCEEDED: gridplay_status = 3;
/// The system refused memory.
pub const GRIDPLAY_OUT_OF_MEMORY: gridplay_status = 4;
/// The progress callback returned nonzero.
pub const GRIDPLAY_CANCELLED: gridplay_status = 5;
/// A bug in the library.
pub const GRIDPLAY_INTERNAL: gridplay_status = 6;
/// The board is valid, but no method here can vouch for the promised accuracy.
pub const GRIDPLAY_INACCURATE: gridplay_status = 7;

/// The most cells in a grid, and the most squares on a board.
pub const GRIDPLAY_MAX_CELLS: usize = 134217728;
const _: () = assert!(GRIDPLAY_MAX_CELLS == crate::shape::MAX_CELLS);

/// Why a call failed. After GRIDPLAY_OK, `index` is SIZE_MAX and `message` is empty.
#[repr(C)]
pub struct gridplay_error {
    /// The bad element's index in its array, or SIZE_MAX if no one element is at fault.
    pub index: usize,
    /// The place and the cause, in English, ending in a zero byte.
    pub message: [c_char; 248],
}

pub(super) fn status_of(kind: Kind) -> gridplay_status {
    match kind {
        Kind::NullPointer => GRIDPLAY_NULL_POINTER,
        Kind::Invalid => GRIDPLAY_INVALID_ARGUMENT,
        Kind::Limit => GRIDPLAY_LIMIT_EXCEEDED,
        Kind::OutOfMemory => GRIDPLAY_OUT_OF_MEMORY,
        Kind::Cancelled => GRIDPLAY_CANCELLED,
        Kind::Internal => GRIDPLAY_INTERNAL,
        Kind::Inaccurate => GRIDPLAY_INACCURATE,
    }
}

/// A few static words for any status, known or not. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gridplay_status_text(status: gridplay_status) -> *const c_char {
    match status {
        GRIDPLAY_OK => c"ok",
        GRIDPLAY_NULL_POINTER => c"null pointer",
        GRIDPLAY_INVALID_ARGUMENT => c"invalid argument",
        GRIDPLAY_LIMIT_EXCEEDED => c"limit exceeded",
        GRIDPLAY_OUT_OF_MEMORY => c"out of memory",
        GRIDPLAY_CANCELLED => c"cancelled",
        GRIDPLAY_INTERNAL => c"internal error",
        GRIDPLAY_INACCURATE => c"cannot vouch for the accuracy",
        _ => c"unknown status",
    }
    .as_ptr()
}

/// The loaded library's version as static text. GRIDPLAY_VERSION is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn gridplay_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The vector instructions in use, as static text: "avx512", "avx2" or "baseline". They are the
/// CPU's best, unless the environment variable GRIDPLAY_VECTOR_LEVEL names a lower level at the
/// time of the first call.
#[unsafe(no_mangle)]
pub extern "C" fn gridplay_vector_level() -> *const c_char {
    super::system::width_name(super::system::width().supported()).as_ptr()
}
