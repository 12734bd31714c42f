//! The vector level that calls use, and the levels' names.

use crate::{platform, vector::Width};
use std::{
    ffi::CStr,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

pub fn name(width: Width) -> &'static CStr {
    match width {
        Width::Baseline => c"baseline",
        Width::Neon => c"neon",
        Width::Avx2 => c"avx2",
        Width::Avx512 => c"avx512",
    }
}

/// The CPU's widest level, unless the environment names another that it has. It is chosen once.
#[inline]
pub fn chosen() -> Width {
    static CHOICE: AtomicU8 = AtomicU8::new(u8::MAX);
    Width::ALL.get(CHOICE.load(Relaxed) as usize).copied().unwrap_or_else(|| {
        let is_named =
            |&width: &Width| platform::variable_is(c"GRIDPLAY_VECTOR_LEVEL", name(width));
        let width = Width::available().find(is_named).unwrap_or(Width::Avx512.supported());
        CHOICE.store(width as u8, Relaxed);
        width
    })
}
