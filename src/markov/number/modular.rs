//! Whole numbers modulo any number below 2^63.
//!
//! A product is reduced with two more multiplications and no division (Möller and Granlund), which
//! is as quick as Montgomery's form and allows an even modulus.

use super::arithmetic::{Arithmetic, Reciprocals};
use std::{cell::Cell, ops::Range};

pub const MODULI: Range<u64> = 2..1 << 63;

pub struct Modular {
    modulus: u64,
    /// So many bits up, the modulus fills a word.
    shift: u32,
    /// The low word of 2^128 - 1 over the shifted modulus.
    inverse: u64,
    reciprocals: Reciprocals<u64>,
    lacked_a_reciprocal: Cell<bool>,
}

impl Modular {
    pub fn new(modulus: u64) -> Self {
        debug_assert!(MODULI.contains(&modulus));
        let shift = modulus.leading_zeros();
        let inverse = (u128::MAX / u128::from(modulus << shift)) as u64;
        let (reciprocals, lacked_a_reciprocal) = Default::default();
        Self { modulus, shift, inverse, reciprocals, lacked_a_reciprocal }
    }

    /// If so, every later result is meaningless.
    pub fn lacked_a_reciprocal(&self) -> bool {
        self.lacked_a_reciprocal.get()
    }

    /// Euclid's algorithm. The coefficients alternate in sign, so only their sizes are kept.
    #[inline(never)]
    fn invert(&self, value: u64) -> u64 {
        let (mut remainders, mut sizes, mut is_negative) = ((self.modulus, value), (0, 1), false);
        while remainders.1 > 1 {
            sizes = (sizes.1, sizes.0 + remainders.0 / remainders.1 * sizes.1);
            remainders = (remainders.1, remainders.0 % remainders.1);
            is_negative = !is_negative;
        }
        if remainders.1 == 0 {
            self.lacked_a_reciprocal.set(true);
            return 0;
        }
        if is_negative { self.modulus - sizes.1 } else { sizes.1 }
    }

    /// Any double is a whole number times a power of two.
    #[cold]
    #[inline(never)]
    fn unusual_number(&self, value: f64) -> u64 {
        let (fraction, exponent) =
            (value.to_bits() & ((1 << 52) - 1), (value.to_bits() >> 52) as i32);
        let whole = fraction | u64::from(value.is_normal()) << 52;
        let zeros = whole.trailing_zeros();
        let power = exponent.max(1) - 1075 + zeros as i32;
        let base = if power < 0 { self.recip(2 % self.modulus) } else { 2 % self.modulus };
        let powers = std::iter::successors(Some(base), |&power| Some(self.mul(power, power)));
        let factors = (0..11).zip(powers).filter(|(bit, _)| power.abs() >> bit & 1 == 1);
        factors
            .fold((whole >> zeros) % self.modulus, |product, (_, factor)| self.mul(product, factor))
    }
}

impl Arithmetic for Modular {
    type Number = u64;
    const ZERO: u64 = 0;
    const COST: usize = 4;
    const IS_EXACT: bool = true;

    /// For finite numbers that are not negative.
    #[inline]
    fn number(&self, value: f64) -> u64 {
        let whole = value as i64 as u64;
        let is_usual = whole < self.modulus && whole as i64 as f64 == value;
        if is_usual { whole } else { self.unusual_number(value) }
    }

    #[inline]
    fn add(&self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.modulus))
    }

    #[inline]
    fn mul(&self, a: u64, b: u64) -> u64 {
        self.mul_add(a, b, 0)
    }

    #[inline(always)]
    fn mul_add(&self, a: u64, b: u64, sum: u64) -> u64 {
        let divisor = self.modulus << self.shift;
        let whole = u128::from(a << self.shift) * u128::from(b) + u128::from(sum << self.shift);
        let estimate = (u128::from(self.inverse) * (whole >> 64)).wrapping_add(whole);
        let quotient = ((estimate >> 64) as u64).wrapping_add(1);
        let remainder = (whole as u64).wrapping_sub(quotient.wrapping_mul(divisor));
        let overshot = remainder > estimate as u64;
        let remainder =
            remainder.wrapping_add(std::hint::select_unpredictable(overshot, divisor, 0));
        remainder.min(remainder.wrapping_sub(divisor)) >> self.shift
    }

    fn recip(&self, a: u64) -> u64 {
        self.reciprocals.get(a, |a| self.invert(a))
    }
}
