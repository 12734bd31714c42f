//! The recurrence, for `N` boards side by side.

use crate::vector::Vector;

/// The squares at the end of the path, the goal among them, from which some rolls do not move.
pub const NEAR_GOAL: usize = 6;

/// What the next squares have gathered so far of their six landings. The nearest is added last,
/// which leaves one multiply-add and one minimum between a square and the next. The farthest four
/// are added in pairs, each of which serves two squares.
pub struct Window<const N: usize, V> {
    /// The values of landing on the two squares settled last, where their ladders are on offer.
    landings: [V; 2],
    sums: [V; 4],
}

impl<const N: usize, V: Vector<N>> Window<N, V> {
    #[inline(always)]
    pub fn new(level: V) -> Self {
        Self { landings: [level.splat(0.0); 2], sums: [level.splat(1.0); 4] }
    }

    /// Returns the turns from the next square back, given those from its ladder's top. Any
    /// `from_goal` from [`NEAR_GOAL`] up means the same, so a hot loop passes that constant.
    #[inline(always)]
    pub fn settle(&mut self, top: V, from_goal: usize) -> V {
        // A roll that does not move repeats the turn.
        const REPEATS: [f64; NEAR_GOAL] = [0.0, 6.0, 3.0, 2.0, 1.5, 1.2];
        let (sixth, one) = (top.splat(1.0 / 6.0), top.splat(1.0));
        let ([nearest, second], [a, b, c, d]) = (self.landings, self.sums);
        let pair = nearest.add(second);
        let mut turns = nearest.mul_add(sixth, a);
        self.sums =
            [nearest.mul_add(sixth, b), pair.mul_add(sixth, c), d, pair.mul_add(sixth, one)];
        if let Some(&repeats) = REPEATS.get(from_goal) {
            turns = turns.mul(top.splat(repeats));
        }
        self.landings = [turns.min(top), nearest];
        turns
    }
}
