//! AVX2 and AVX-512.

use super::{
    Vector, Width, register_methods,
    select::{BLOCK, Select},
};
use std::{
    arch::x86_64::*,
    hint::black_box,
    mem::{transmute, transmute_copy},
};

macro_rules! level {
    ($name:ident, $is_present:ident, [$($feature:tt),+], $lanes:literal, $($operations:tt)*) => {
        #[inline(always)]
        pub(super) fn $is_present() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }

        impl $name {
            /// `None` unless both `width` and the CPU allow this level.
            #[inline(always)]
            pub fn new(width: Width) -> Option<Self> {
                // SAFETY: zero bytes are valid doubles.
                (width.supported() >= Width::$name).then_some(unsafe { std::mem::zeroed() })
            }
        }

        impl Vector<$lanes> for $name {
            #[inline(always)]
            fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
                    kernel()
                }
                // SAFETY: `new` found the features.
                unsafe { enabled(kernel) }
            }

            register_methods!($lanes, $($operations)*);
        }
    };
}

/// One register. With two, a kernel's state would not fit in the sixteen that there are.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2([__m256d; 1]);

level!(Avx2, has_avx2, ["avx2", "fma"], 4, splat: _mm256_set1_pd, add(b): _mm256_add_pd, mul(b): _mm256_mul_pd,
    min(b): _mm256_min_pd, mul_add(b, c): _mm256_fmadd_pd);

/// Two registers, which gives the processor two chains to overlap.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx512([__m512d; 2]);

level!(Avx512, has_avx512, ["avx512f", "avx512bw", "avx512dq"], 16, splat: _mm512_set1_pd, add(b): _mm512_add_pd,
    mul(b): _mm512_mul_pd, min(b): _mm512_min_pd, mul_add(b, c): _mm512_fmadd_pd);

impl Select<16> for Avx512 {
    /// By bit, a mask for each register. Masks that are loaded ready take no vector instruction.
    type Key = [[u8; 2]; 4];

    #[inline(always)]
    fn pack(
        self,
        lanes: [&[i32; BLOCK]; 16],
        limits: &[[u8; 4]; BLOCK],
        keys: &mut [Self::Key; BLOCK],
    ) -> Option<()> {
        // SAFETY: `new` found the features.
        unsafe { pack(lanes, limits, keys) }
    }

    #[inline(always)]
    fn replace(self, key: &Self::Key, bit: usize, other: Self) -> Self {
        // SAFETY: `new` found the features.
        Self(unsafe {
            [
                _mm512_mask_mov_pd(self.0[0], key[bit][0], other.0[0]),
                _mm512_mask_mov_pd(self.0[1], key[bit][1], other.0[1]),
            ]
        })
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn pack(
    lanes: [&[i32; BLOCK]; 16],
    limits: &[[u8; 4]; BLOCK],
    keys: &mut [[[u8; 2]; 4]; BLOCK],
) -> Option<()> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|four| narrow(lanes.as_chunks().0[four]));
    let greatest = _mm512_max_epu8(_mm512_max_epu8(a, b), _mm512_max_epu8(c, d));
    // Spreading each over a register by a load, and not by a shuffle, leaves the vector units free.
    let by_place = &transpose([a, b, c, d]);
    let by_place = black_box(by_place);
    let bits = register([[1_u8; 16], [2; 16], [4; 16], [8; 16]]);
    for (at, key) in keys.iter_mut().enumerate() {
        let masks = _mm512_test_epi8_mask(_mm512_broadcast_i32x4(by_place[at % 4][at / 4]), bits);
        key.as_flattened_mut().copy_from_slice(&masks.to_le_bytes());
    }
    (_mm512_cmpgt_epu8_mask(greatest, register(*limits)) == 0).then_some(())
}

/// Word `at` of the result holds a byte for each lane's number at `at`. Narrowing saturates, so a
/// number that is out of range stays so.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn narrow([a, b, c, d]: [&[i32; BLOCK]; 4]) -> __m512i {
    let low = _mm512_packs_epi32(register(*a), register(*b));
    let high = _mm512_packs_epi32(register(*c), register(*d));
    // That leaves each quarter of the register as a square, by lane and then place.
    const BY_PLACE: [u8; 16] = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];
    _mm512_shuffle_epi8(_mm512_packs_epi16(low, high), register([BY_PLACE; 4]))
}

/// `[at % 4][at / 4]` of the result is word `at` of each register.
#[inline]
#[target_feature(enable = "avx512f")]
fn transpose([a, b, c, d]: [__m512i; 4]) -> [[__m128i; 4]; 4] {
    let (ab_low, cd_low) = (_mm512_unpacklo_epi32(a, b), _mm512_unpacklo_epi32(c, d));
    let (ab_high, cd_high) = (_mm512_unpackhi_epi32(a, b), _mm512_unpackhi_epi32(c, d));
    let registers = [
        _mm512_unpacklo_epi64(ab_low, cd_low),
        _mm512_unpackhi_epi64(ab_low, cd_low),
        _mm512_unpacklo_epi64(ab_high, cd_high),
        _mm512_unpackhi_epi64(ab_high, cd_high),
    ];
    // SAFETY: both are 256 bytes, and any are valid.
    unsafe { transmute(registers) }
}

/// 64 bytes of integers, as a register.
#[inline(always)]
fn register<T: Integers, const LEN: usize>(values: [T; LEN]) -> __m512i {
    const { assert!(size_of::<[T; LEN]>() == size_of::<__m512i>()) };
    // SAFETY: the sizes are equal, and integers have no padding.
    unsafe { transmute_copy(&values) }
}

trait Integers {}
impl Integers for i32 {}
impl<const LEN: usize> Integers for [u8; LEN] {}
