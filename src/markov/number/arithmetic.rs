//! The arithmetic that elimination needs. It never subtracts.

use std::cell::Cell;

pub trait Arithmetic {
    type Number: Copy + PartialEq;
    const ZERO: Self::Number;
    /// The time of a multiplication, in units of a double's.
    const COST: usize;
    /// Whether it works from the weights as they were given, and not from rounded chances.
    const IS_EXACT: bool;

    fn number(&self, value: f64) -> Self::Number;
    fn add(&self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn mul(&self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn recip(&self, a: Self::Number) -> Self::Number;

    #[inline(always)]
    fn mul_add(&self, a: Self::Number, b: Self::Number, sum: Self::Number) -> Self::Number {
        self.add(sum, self.mul(a, b))
    }
}

pub struct Doubles;

impl Arithmetic for Doubles {
    type Number = f64;
    const ZERO: f64 = 0.0;
    const COST: usize = 1;
    const IS_EXACT: bool = false;

    fn number(&self, value: f64) -> f64 {
        value
    }

    fn add(&self, a: f64, b: f64) -> f64 {
        a + b
    }

    fn mul(&self, a: f64, b: f64) -> f64 {
        a * b
    }

    fn recip(&self, a: f64) -> f64 {
        1.0 / a
    }
}

/// The latest reciprocals, for a type in which they are slow. Most nodes share their total weight.
pub struct Reciprocals<T>(Cell<[Option<(T, T)>; 4]>);

impl<T> Default for Reciprocals<T> {
    fn default() -> Self {
        Self(Cell::new([const { None }; 4]))
    }
}

impl<T: Copy + PartialEq> Reciprocals<T> {
    #[inline]
    pub fn get(&self, value: T, compute: impl FnOnce(T) -> T) -> T {
        let mut latest = self.0.get();
        let found = latest.iter().position(|entry| entry.is_some_and(|(of, _)| of == value));
        let place = found.unwrap_or(latest.len() - 1);
        let entry =
            found.and_then(|place| latest[place]).unwrap_or_else(|| (value, compute(value)));
        if place > 0 {
            latest.copy_within(..place, 1);
            latest[0] = Some(entry);
            self.0.set(latest);
        }
        entry.1
    }
}
