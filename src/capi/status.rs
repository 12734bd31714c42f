//! Statuses, errors and facts about the library.

use super::level;
use crate::error::{Array, Error, Kind, MESSAGE_SIZE};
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
    /// gridplay_error_array says which array that is.
    pub index: usize,
    /// The place and the cause, in English, ending in a zero byte.
    pub message: [c_char; 248],
}

/// The struct cannot grow, so the last byte of `message`, past any text, numbers the array.
const ARRAY_BYTE: usize = MESSAGE_SIZE;

impl From<&Error> for gridplay_error {
    fn from(cause: &Error) -> Self {
        let (array, index) = cause.element.map_or((0, usize::MAX), |(array, at)| (array as u8, at));
        let byte = |at| if at == ARRAY_BYTE { array } else { cause.message[at] } as c_char;
        Self { index, message: std::array::from_fn(byte) }
    }
}

/// The name of the argument or field that `error->index` counts in, as static text: "heights",
/// "grid", "costs", "links", "starts", "moves", "jumps", "face_weights", "levels" or "positions".
/// It is "" if no one element is at fault, or if `error` is NULL. A call must have filled `error` in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_error_array(error: *const gridplay_error) -> *const c_char {
    let names = [
        (Array::Heights, c"heights"),
        (Array::Grid, c"grid"),
        (Array::Costs, c"costs"),
        (Array::Starts, c"starts"),
        (Array::Moves, c"moves"),
        (Array::Jumps, c"jumps"),
        (Array::FaceWeights, c"face_weights"),
        (Array::Levels, c"levels"),
        (Array::Positions, c"positions"),
        (Array::Links, c"links"),
    ];
    // SAFETY: a call has written `index`, and with any but SIZE_MAX the whole message too.
    let number = unsafe {
        let names_an_element = !error.is_null() && (*error).index != usize::MAX;
        if names_an_element { (*error).message[ARRAY_BYTE].to_ne_bytes()[0] } else { 0 }
    };
    names.iter().find(|&&(array, _)| array as u8 == number).map_or(c"", |&(_, name)| name).as_ptr()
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

/// The vector instructions in use, as static text: "avx512", "avx2", "neon" or "baseline". They
/// are the CPU's best, unless at the time of the first call the environment variable
/// GRIDPLAY_VECTOR_LEVEL names a lower level that the CPU has.
#[unsafe(no_mangle)]
pub extern "C" fn gridplay_vector_level() -> *const c_char {
    level::name(level::chosen()).as_ptr()
}
