//! The three vector levels that kernels are built for.

use fearless_simd::Level;

/// The widest instructions that a call may use. The CPU's own limit applies as well.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Width {
    Baseline,
    Avx2,
    Avx512,
}

impl Width {
    /// The widest level up to this one that the CPU has.
    pub fn supported(self) -> Self {
        let level = self.level();
        #[cfg(target_arch = "x86_64")]
        if level.as_avx2().is_some() {
            return if level.as_avx512().is_some() { Self::Avx512 } else { Self::Avx2 };
        }
        let _ = level;
        Self::Baseline
    }

    /// What to hand to `fearless_simd::dispatch!`.
    pub fn level(self) -> Level {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        match (self, best.as_avx2()) {
            (Self::Baseline, _) | (_, None) => return Level::baseline(),
            (Self::Avx2, Some(avx2)) => return Level::Avx2(avx2),
            (Self::Avx512, _) => {}
        }
        best
    }
}
