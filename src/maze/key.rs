//! A route's cost and the rank of its first step, in one word. The runner takes the smallest.

const RANK_BITS: u32 = 3;

pub trait Key: Copy + Ord {
    /// Nothing improves on it, so it serves for goals and for walls alike.
    const ZERO: Self;
    const UNREACHED: Self;

    fn new(cost: u64, rank: usize) -> Self;
    fn cost(self) -> u64;
    fn rank(self) -> usize;
}

macro_rules! key {
    ($(#[$doc:meta])* $name:ident($word:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub $word);

        impl Key for $name {
            const ZERO: Self = Self(0);
            const UNREACHED: Self = Self(<$word>::MAX);

            #[inline]
            fn new(cost: u64, rank: usize) -> Self {
                Self((cost as $word) << RANK_BITS | rank as $word)
            }

            #[inline]
            fn cost(self) -> u64 {
                u64::from(self.0 >> RANK_BITS)
            }

            #[inline]
            fn rank(self) -> usize {
                self.0 as usize % (1 << RANK_BITS)
            }
        }
    };
}

key! {
    /// Holds the sum of two routes of unit steps, each below 2^27.
    NarrowKey(u32)
}

key! {
    /// Holds the sum of any two routes, each of under 2^27 steps that cost under 2^33.
    WideKey(u64)
}
