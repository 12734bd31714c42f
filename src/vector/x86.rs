//! AVX2 and AVX-512. Each type is two registers, which gives the processor two chains to overlap.

use super::{Vector, Width};
use std::{arch::x86_64::*, mem::transmute};

macro_rules! level {
    ($name:ident, $features:literal, $lanes:literal, $register:ty,
     $fma:ident, $($operation:ident: $instruction:ident),*) => {
        #[derive(Clone, Copy)]
        pub struct $name([$register; 2]);

        impl $name {
            /// `None` unless both `width` and the CPU allow this level.
            #[inline(always)]
            pub fn new(width: Width) -> Option<Self> {
                // SAFETY: both are the same number of doubles.
                let zero = unsafe { transmute::<[f64; $lanes], [$register; 2]>([0.0; $lanes]) };
                (width.supported() >= Width::$name).then_some(Self(zero))
            }

            /// Compiles `kernel` for this level. It, and all that it calls, must be inlined.
            #[inline(always)]
            pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
                #[target_feature(enable = $features)]
                fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
                    kernel()
                }
                // SAFETY: `new` found the features.
                unsafe { enabled(kernel) }
            }
        }

        impl Vector<$lanes> for $name {
            #[inline(always)]
            fn with(self, values: [f64; $lanes]) -> Self {
                // SAFETY: both are the same number of doubles.
                Self(unsafe { transmute::<[f64; $lanes], [$register; 2]>(values) })
            }

            #[inline(always)]
            fn values(self) -> [f64; $lanes] {
                // SAFETY: both are the same number of doubles.
                unsafe { transmute::<[$register; 2], [f64; $lanes]>(self.0) }
            }

            #[inline(always)]
            fn mul_add(self, factor: Self, term: Self) -> Self {
                let (Self(a), Self(b), Self(c)) = (self, factor, term);
                // SAFETY: `new` found the features.
                Self(unsafe { [$fma(a[0], b[0], c[0]), $fma(a[1], b[1], c[1])] })
            }

            $(#[inline(always)]
            fn $operation(self, other: Self) -> Self {
                let (Self(a), Self(b)) = (self, other);
                // SAFETY: `new` found the features.
                Self(unsafe { [$instruction(a[0], b[0]), $instruction(a[1], b[1])] })
            })*
        }
    };
}

level!(Avx2, "avx2,fma", 8, __m256d,
    _mm256_fmadd_pd, add: _mm256_add_pd, mul: _mm256_mul_pd, min: _mm256_min_pd);
level!(Avx512, "avx512f", 16, __m512d,
    _mm512_fmadd_pd, add: _mm512_add_pd, mul: _mm512_mul_pd, min: _mm512_min_pd);

/// Sixteen integers, in the same lanes as an [`Avx512`]'s doubles.
#[derive(Clone, Copy)]
pub struct Integers(__m512i);

impl Avx512 {
    #[inline(always)]
    pub fn integers(self, values: [i32; 16]) -> Integers {
        // SAFETY: both are 64 bytes, and any are valid.
        Integers(unsafe { transmute::<[i32; 16], __m512i>(values) })
    }

    /// Takes `other`'s value in the lanes whose key has this bit.
    #[inline(always)]
    pub fn replace(self, keys: Integers, bit: i32, other: Self) -> Self {
        // SAFETY: `new` found the features.
        unsafe {
            let mask = _mm512_test_epi32_mask(keys.0, _mm512_set1_epi32(bit));
            Self([
                _mm512_mask_mov_pd(self.0[0], mask as u8, other.0[0]),
                _mm512_mask_mov_pd(self.0[1], (mask >> 8) as u8, other.0[1]),
            ])
        }
    }
}

impl Integers {
    #[inline(always)]
    pub fn max_unsigned(self, other: Self) -> Self {
        // SAFETY: this was made by an `Avx512`.
        Self(unsafe { _mm512_max_epu32(self.0, other.0) })
    }

    #[inline(always)]
    pub fn at_most_unsigned(self, most: i32) -> bool {
        // SAFETY: this was made by an `Avx512`.
        unsafe { _mm512_cmpgt_epu32_mask(self.0, _mm512_set1_epi32(most)) == 0 }
    }

    /// Interleaves single values, then pairs, and then twice whole quarters.
    #[inline(always)]
    pub fn transpose(mut tile: [Self; 16]) -> [Self; 16] {
        macro_rules! interleave {
            ($apart:literal, $low:expr, $high:expr) => {
                for pair in 0..8 {
                    let first = pair + pair / $apart * $apart;
                    let (a, b) = (tile[first].0, tile[first + $apart].0);
                    // SAFETY: these were made by an `Avx512`.
                    (tile[first].0, tile[first + $apart].0) = unsafe { ($low(a, b), $high(a, b)) };
                }
            };
        }
        interleave!(1, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32);
        interleave!(2, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64);
        interleave!(4, _mm512_shuffle_i32x4::<0x88>, _mm512_shuffle_i32x4::<0xdd>);
        interleave!(8, _mm512_shuffle_i32x4::<0x88>, _mm512_shuffle_i32x4::<0xdd>);
        // The first two steps leave the middle rows of each four exchanged.
        (0..4).for_each(|four| tile.swap(4 * four + 1, 4 * four + 2));
        tile
    }
}
