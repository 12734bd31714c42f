//! NEON, which every 64-bit Arm has.

use super::{Vector, Width, register_methods};
use std::arch::aarch64::*;

/// Two registers, which gives the processor two chains to overlap.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Neon([float64x2_t; 2]);

impl Neon {
    /// `None` unless `width` allows this level.
    #[inline(always)]
    pub fn new(width: Width) -> Option<Self> {
        // SAFETY: zero bytes are valid doubles.
        (width >= Width::Neon).then_some(unsafe { std::mem::zeroed() })
    }
}

impl Vector<4> for Neon {
    register_methods!(4, splat: vdupq_n_f64, add(b): vaddq_f64, mul(b): vmulq_f64, min(b): vminq_f64,
        mul_add(b, c): (|a, b, c| vfmaq_f64(c, a, b)));
}
