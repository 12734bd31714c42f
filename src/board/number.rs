//! The arithmetic that elimination needs, in doubles and in wider numbers. It never subtracts.

use std::{
    cmp::Ordering,
    ops::{Add, Mul},
};

pub trait Number: Copy + PartialOrd + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    /// The time of a multiplication, in units of a double's.
    const COST: f64;

    fn from_f64(value: f64) -> Self;
    fn recip(self) -> Self;
}

impl Number for f64 {
    const ZERO: Self = 0.0;
    const COST: f64 = 1.0;

    fn from_f64(value: f64) -> Self {
        value
    }

    fn recip(self) -> Self {
        1.0 / self
    }
}

/// A number that is not negative, with `64 * LIMBS` bits and no overflow. Results are truncated.
#[derive(Clone, Copy, PartialEq)]
pub struct Wide<const LIMBS: usize> {
    /// A fraction from 1/2 up to 1, lowest limb first, or all zero.
    limbs: [u64; LIMBS],
    exponent: i64,
}

impl<const LIMBS: usize> Wide<LIMBS> {
    pub fn power_of_two(power: i64) -> Self {
        Self::from_top_limb(1 << 63, power + 1)
    }

    /// For values from 1 up. Too large a one becomes infinite.
    pub fn to_f64(self) -> f64 {
        let fraction = self.limbs[LIMBS - 1] as f64 / (1_u64 << 63) as f64;
        fraction * f64::from_bits(((self.exponent + 1022).clamp(0, 2047) as u64) << 52)
    }

    fn from_top_limb(top: u64, exponent: i64) -> Self {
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

impl<const LIMBS: usize> Number for Wide<LIMBS> {
    const ZERO: Self = Self { limbs: [0; LIMBS], exponent: i64::MIN };
    const COST: f64 = (2 * LIMBS * LIMBS + 20) as f64;

    /// For zero and normal doubles.
    fn from_f64(value: f64) -> Self {
        let bits = value.to_bits();
        if value == 0.0 {
            Self::ZERO
        } else {
            Self::from_top_limb(1 << 63 | bits << 11, (bits >> 52) as i64 - 1022)
        }
    }

    /// Long division, a bit at a time, of a fraction just under 1/2 by ours.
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
}

impl<const LIMBS: usize> Add for Wide<LIMBS> {
    type Output = Self;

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
