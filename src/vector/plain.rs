//! The baseline: plain doubles, which the compiler packs into whatever registers the target has.

use super::Vector;
use std::array::from_fn;

impl<const N: usize> Vector<N> for [f64; N] {
    fn with(self, values: [f64; N]) -> Self {
        values
    }

    fn values(self) -> [f64; N] {
        self
    }

    fn flatten(vectors: &[Self]) -> &[f64] {
        vectors.as_flattened()
    }

    fn add(self, other: Self) -> Self {
        from_fn(|lane| self[lane] + other[lane])
    }

    fn mul(self, other: Self) -> Self {
        from_fn(|lane| self[lane] * other[lane])
    }

    fn min(self, other: Self) -> Self {
        from_fn(|lane| if self[lane] < other[lane] { self[lane] } else { other[lane] })
    }

    fn mul_add(self, factor: Self, term: Self) -> Self {
        self.mul(factor).add(term)
    }
}

/// One double, rounded as the wider levels round. It is only for code that one of them runs:
/// elsewhere a fused multiply-add is a slow library call.
impl Vector<1> for f64 {
    fn with(self, [value]: [f64; 1]) -> Self {
        value
    }

    fn values(self) -> [f64; 1] {
        [self]
    }

    fn flatten(vectors: &[Self]) -> &[f64] {
        vectors
    }

    fn add(self, other: Self) -> Self {
        self + other
    }

    fn mul(self, other: Self) -> Self {
        self * other
    }

    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        f64::mul_add(self, factor, term)
    }
}
