//! Splits a survey's costly proofs among threads. Each thread repeats the cheap part for itself.

/// One of `count` disjoint parts of the work.
#[derive(Clone, Copy)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// Items are dealt by a hash, so that no regular layout gives them all to one share.
    #[inline]
    pub fn has(self, item: usize) -> bool {
        let hash = (item as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (hash * self.count as u64) >> 32 == self.index as u64
    }
}
