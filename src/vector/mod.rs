//! The vector levels, and the type over which a kernel is written once for all of them.

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
pub mod neon;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub mod x86;

pub mod compiled;
mod plain;
#[cfg(any(target_arch = "x86_64", test))]
pub mod select;

/// The widest instructions that a call may use. The CPU's own limit applies as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Baseline,
    Neon,
    Avx2,
    Avx512,
}

impl Width {
    pub const ALL: [Self; 4] = [Self::Baseline, Self::Neon, Self::Avx2, Self::Avx512];

    /// Every level that the CPU has.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&width| width.supported() == width)
    }

    /// The widest level up to this one that the CPU has.
    #[inline]
    pub fn supported(self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if self >= Self::Avx2 && x86::has_avx2() {
            return if self == Self::Avx512 && x86::has_avx512() { self } else { Self::Avx2 };
        }
        if cfg!(target_arch = "aarch64") { self.min(Self::Neon) } else { Self::Baseline }
    }
}

/// `N` doubles. Holding one proves that the CPU has its instructions, so each is made from another.
pub trait Vector<const N: usize>: Copy {
    /// Compiles `kernel` for this level. It, and all that it calls, must be inlined.
    #[inline(always)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        self.with([value; N])
    }

    fn with(self, values: [f64; N]) -> Self;
    fn values(self) -> [f64; N];
    /// The values of one vector after another.
    fn flatten(vectors: &[Self]) -> &[f64];
    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn mul_add(self, factor: Self, term: Self) -> Self;
}

/// The methods of [`Vector`] for a struct that is an array of registers, given an instruction for
/// each operation. The struct must be made only where the CPU has them.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! register_methods {
    ($lanes:literal, splat: $splat:ident, $($operation:ident($($operand:ident),+): $instruction:expr),*) => {
        #[inline(always)]
        fn splat(self, value: f64) -> Self {
            // SAFETY: holding `self` proves that the CPU has the instruction.
            Self([unsafe { $splat(value) }; _])
        }

        #[inline(always)]
        fn with(self, values: [f64; $lanes]) -> Self {
            // SAFETY: both are the same number of doubles.
            unsafe { std::mem::transmute::<[f64; $lanes], Self>(values) }
        }

        #[inline(always)]
        fn values(self) -> [f64; $lanes] {
            // SAFETY: both are the same number of doubles.
            unsafe { std::mem::transmute::<Self, [f64; $lanes]>(self) }
        }

        #[inline(always)]
        fn flatten(vectors: &[Self]) -> &[f64] {
            // SAFETY: each vector is that many doubles, and is at least as aligned as one.
            unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * $lanes) }
        }

        $(#[inline(always)]
        fn $operation(mut self, $($operand: Self),+) -> Self {
            for at in 0..self.0.len() {
                // SAFETY: holding `self` proves that the CPU has the instruction.
                self.0[at] = unsafe { $instruction(self.0[at], $($operand.0[at]),+) };
            }
            self
        })*
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use register_methods;

/// A hint that this memory will soon be read.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
}
