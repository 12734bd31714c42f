//! A route's cost and the rank of its first step, in one word. The runner takes the smallest.

use bytemuck::Zeroable;
use std::cmp::Ordering;

pub trait Key: Copy + Ord + Sync + Zeroable {
    /// Nothing improves on it, so it serves for goals and for walls alike.
    const ZERO: Self;
    /// It is stored as zero bits, so fresh memory holds it.
    const UNREACHED: Self;

    fn new(cost: u64, rank: usize) -> Self;
    fn cost(self) -> u64;
    fn rank(self) -> usize;

    /// Goals, walls and cells with no route have none.
    #[inline(always)]
    fn has_step(self) -> bool {
        (self != Self::UNREACHED) & (self != Self::ZERO)
    }
}

macro_rules! key {
    ($(#[$doc:meta])* $name:ident($word:ty, rank_bits = $bits:literal)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
        pub struct $name {
            inverted: $word,
        }

        impl Key for $name {
            const ZERO: Self = Self { inverted: !0 };
            const UNREACHED: Self = Self { inverted: 0 };

            fn new(cost: u64, rank: usize) -> Self {
                Self { inverted: !(((cost as $word) << $bits) + rank as $word) }
            }

            fn cost(self) -> u64 {
                (!self.inverted >> $bits) as u64
            }

            fn rank(self) -> usize {
                (!self.inverted % (1 << $bits)) as usize
            }
        }

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                other.inverted.cmp(&self.inverted)
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
    };
}

key! {
    /// Holds the sum of two routes of unit steps, each below 2^27.
    NarrowKey(u32, rank_bits = 3)
}

key! {
    /// Holds the sum of any two routes, each of under 2^27 steps that cost under 2^33.
    WideKey(u64, rank_bits = 3)
}

key! {
    /// Holds the same costs, and the rank of any link.
    LinkKey(u128, rank_bits = 67)
}
