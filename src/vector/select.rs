//! Choosing by masks, for a level that has them.

use super::Vector;

/// How many keys are made at a time.
pub const BLOCK: usize = 16;

/// A vector that can choose between two values in each lane, by a bit of a small number there.
pub trait Select<const N: usize>: Vector<N> {
    /// A number below 16 for each lane, in the form that this level chooses by.
    type Key: Copy + Default;

    /// Makes `keys[at]` from each `lanes[lane][at]`. Returns `None` if one is negative or above
    /// `limits[at]`, which holds one limit, below 16, four times.
    fn pack(
        self,
        lanes: [&[i32; BLOCK]; N],
        limits: &[[u8; 4]; BLOCK],
        keys: &mut [Self::Key; BLOCK],
    ) -> Option<()>;

    /// Takes `other`'s value in the lanes whose number has this bit, from 0 to 3.
    fn replace(self, key: &Self::Key, bit: usize, other: Self) -> Self;
}
