//! Floating-point numbers with more digits and more range than a double.
//!
//! A sum takes time in proportion to the limbs, and a product to their square.

use super::arithmetic::{Arithmetic, Reciprocals};
use std::{
    cmp::Ordering,
    ops::{Add, Mul},
};

/// Arithmetic in [`Wide`] numbers.
#[derive(Default)]
pub struct Wides<const LIMBS: usize>(Reciprocals<Wide<LIMBS>>);

impl<const LIMBS: usize> Wides<LIMBS> {
    /// Elimination's relative error. Forty bits cover the rounding on the longest chain.
    pub const BLUR: Wide<LIMBS> = Wide::power_of_two(40 - 64 * LIMBS as i64);
}

impl<const LIMBS: usize> Arithmetic for Wides<LIMBS> {
    type Number = Wide<LIMBS>;
    const ZERO: Wide<LIMBS> = Wide::ZERO;
    const COST: usize = 2 * LIMBS * LIMBS + 20;
    const IS_EXACT: bool = true;

    fn number(&self, value: f64) -> Wide<LIMBS> {
        Wide::from_f64(value)
    }

    fn add(&self, a: Wide<LIMBS>, b: Wide<LIMBS>) -> Wide<LIMBS> {
        a + b
    }

    fn mul(&self, a: Wide<LIMBS>, b: Wide<LIMBS>) -> Wide<LIMBS> {
        a * b
    }

    #[inline(never)]
    fn recip(&self, a: Wide<LIMBS>) -> Wide<LIMBS> {
        self.0.get(a, Wide::recip)
    }
}

/// A number that is not negative, with `64 * LIMBS` bits and no overflow. Results are truncated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide<const LIMBS: usize> {
    /// A fraction from 1/2 up to 1, lowest limb first, or all zero.
    limbs: [u64; LIMBS],
    exponent: i64,
}

impl<const LIMBS: usize> Wide<LIMBS> {
    pub const ZERO: Self = Self { limbs: [0; LIMBS], exponent: i64::MIN };

    pub const fn power_of_two(power: i64) -> Self {
        Self::from_top_limb(1 << 63, power + 1)
    }

    /// For finite doubles that are not negative.
    pub fn from_f64(value: f64) -> Self {
        let (bits, exponent) = (value.to_bits() << 11, (value.to_bits() >> 52) as i64 - 1022);
        if value == 0.0 {
            Self::ZERO
        } else if value.is_normal() {
            Self::from_top_limb(1 << 63 | bits, exponent)
        } else {
            let zeros = bits.leading_zeros();
            Self::from_top_limb(bits << zeros, exponent + 1 - i64::from(zeros))
        }
    }

    /// Too large a value becomes infinite, and one below the normal doubles zero.
    pub fn to_f64(self) -> f64 {
        let fraction = self.limbs[LIMBS - 1] as f64 / (1_u64 << 63) as f64;
        fraction * f64::from_bits(((self.exponent + 1022).clamp(0, 2047) as u64) << 52)
    }

    /// `self - other`, rounded.
    pub fn minus(self, other: Self) -> f64 {
        if self < other {
            return -other.minus(self);
        }
        let mut difference = self;
        let taken = shifted_down(&other.limbs, self.exponent.abs_diff(other.exponent));
        add_into(&mut difference.limbs, taken.map(|limb| !limb), true);
        if difference.limbs == [0; LIMBS] {
            return 0.0;
        }
        while difference.limbs[LIMBS - 1] >> 63 == 0 {
            double(&mut difference.limbs, false);
            difference.exponent -= 1;
        }
        difference.to_f64()
    }

    /// Long division, a bit at a time, of a fraction just under 1/2 by ours.
    #[inline(never)]
    fn recip(self) -> Self {
        let (mut quotient, mut remainder) = ([0; LIMBS], [u64::MAX; LIMBS]);
        remainder[LIMBS - 1] >>= 1;
        for _ in 0..64 * LIMBS {
            let overflowed = double(&mut remainder, true);
            let mut reduced = remainder;
            let fits = add_into(&mut reduced, self.limbs.map(|limb| !limb), true) || overflowed;
            remainder = if fits { reduced } else { remainder };
            double(&mut quotient, fits);
        }
        Self { limbs: quotient, exponent: 1 - self.exponent }
    }

    const fn from_top_limb(top: u64, exponent: i64) -> Self {
        let mut limbs = [0; LIMBS];
        limbs[LIMBS - 1] = top;
        Self { limbs, exponent }
    }

    fn is_zero(&self) -> bool {
        self.limbs[LIMBS - 1] == 0
    }
}

fn shifted_down<const LIMBS: usize>(limbs: &[u64; LIMBS], bits: u64) -> [u64; LIMBS] {
    let skipped = (bits / 64).min(LIMBS as u64) as usize;
    let limb = |index: usize| u128::from(limbs.get(index + skipped).copied().unwrap_or(0));
    std::array::from_fn(|index| ((limb(index + 1) << 64 | limb(index)) >> (bits % 64)) as u64)
}

/// Returns the carry out.
fn add_into<const LIMBS: usize>(
    sum: &mut [u64; LIMBS],
    other: [u64; LIMBS],
    mut carry: bool,
) -> bool {
    for (limb, other) in sum.iter_mut().zip(other) {
        (*limb, carry) = limb.carrying_add(other, carry);
    }
    carry
}

/// Shifts up by one bit, taking in `low`. Returns the bit shifted out.
fn double<const LIMBS: usize>(limbs: &mut [u64; LIMBS], low: bool) -> bool {
    add_into(limbs, *limbs, low)
}

impl<const LIMBS: usize> Add for Wide<LIMBS> {
    type Output = Self;

    // Copies of these in every caller would be a tenth of the library.
    #[inline(never)]
    fn add(self, other: Self) -> Self {
        let (mut sum, small) =
            if self.exponent < other.exponent { (other, self) } else { (self, other) };
        let gap = sum.exponent.abs_diff(small.exponent);
        if !small.is_zero() && add_into(&mut sum.limbs, shifted_down(&small.limbs, gap), false) {
            sum.limbs = shifted_down(&sum.limbs, 1);
            sum.limbs[LIMBS - 1] |= 1 << 63;
            sum.exponent += 1;
        }
        sum
    }
}

impl<const LIMBS: usize> Mul for Wide<LIMBS> {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::ZERO;
        }
        // Each row of the long multiplication drops its lowest limb.
        let mut limbs = [0; LIMBS];
        for factor in self.limbs {
            let (_, mut carry) = factor.carrying_mul(other.limbs[0], limbs[0]);
            for index in 1..LIMBS {
                (limbs[index - 1], carry) =
                    factor.carrying_mul_add(other.limbs[index], limbs[index], carry);
            }
            limbs[LIMBS - 1] = carry;
        }
        let mut exponent = self.exponent + other.exponent;
        if limbs[LIMBS - 1] >> 63 == 0 {
            double(&mut limbs, false);
            exponent -= 1;
        }
        Self { limbs, exponent }
    }
}

impl<const LIMBS: usize> PartialOrd for Wide<LIMBS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let fractions = || self.limbs.iter().rev().cmp(other.limbs.iter().rev());
        Some(self.exponent.cmp(&other.exponent).then_with(fractions))
    }
}
