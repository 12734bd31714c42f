//! The vector levels, and the type over which a kernel is written once for all of them.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub mod x86;

/// The widest instructions that a call may use. The CPU's own limit applies as well.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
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
        if self >= Self::Avx2 && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
        {
            return if is_x86_feature_detected!("avx512f") { self } else { Self::Avx2 };
        }
        if cfg!(target_arch = "aarch64") && self >= Self::Neon {
            Self::Neon
        } else {
            Self::Baseline
        }
    }
}

/// `N` doubles. Holding one proves that the CPU has its instructions, so each is made from another.
pub trait Vector<const N: usize>: Copy {
    fn with(self, values: [f64; N]) -> Self;
    fn values(self) -> [f64; N];
    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn mul_add(self, factor: Self, term: Self) -> Self;
}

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

/// One double. `FUSED` is only for code compiled with FMA; elsewhere it is a slow library call.
#[derive(Clone, Copy)]
pub struct Scalar<const FUSED: bool>(pub f64);

impl<const FUSED: bool> Vector<1> for Scalar<FUSED> {
    fn with(self, [value]: [f64; 1]) -> Self {
        Self(value)
    }

    fn values(self) -> [f64; 1] {
        [self.0]
    }

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    fn min(self, other: Self) -> Self {
        if self.0 < other.0 { self } else { other }
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        if FUSED { Self(self.0.mul_add(factor.0, term.0)) } else { self.mul(factor).add(term) }
    }
}
