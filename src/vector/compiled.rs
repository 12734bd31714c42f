//! Compiles a plain loop a second time for a CPU with wider instructions.

use super::Width;

/// Runs `kernel`, which must be inlined along with all that it calls. It is told whether it may use
/// `f64::mul_add`, which is a slow library call where the CPU lacks it.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn for_this_cpu<T>(width: Width, kernel: impl FnOnce(bool) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(level) = super::x86::Avx2::new(width) {
        return super::Vector::run(
            level,
            #[inline(always)]
            || kernel(true),
        );
    }
    kernel(cfg!(target_arch = "aarch64"))
}

#[inline(always)]
pub fn mul_add(is_fused: bool, a: f64, b: f64, sum: f64) -> f64 {
    if is_fused { a.mul_add(b, sum) } else { a * b + sum }
}
