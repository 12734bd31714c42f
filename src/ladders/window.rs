//! The recurrence, for `N` boards side by side.

use crate::vector::Vector;

/// What the next squares have gathered so far of their six landings. The nearest is added last,
/// which leaves one multiply-add and one minimum between a square and the next. The farthest four
/// are added in pairs, each of which serves two squares.
pub struct Window<const N: usize, V> {
    from_goal: usize,
    /// The values of landing on the two squares settled last, where their ladders are on offer.
    landings: [V; 2],
    sums: [V; 4],
}

impl<const N: usize, V: Vector<N>> Window<N, V> {
    #[inline(always)]
    pub fn new(level: V) -> Self {
        Self { from_goal: 0, landings: [level.with([0.0; N]); 2], sums: [level.with([1.0; N]); 4] }
    }

    /// Returns the turns from the next square back, given those from its ladder's top.
    #[inline(always)]
    pub fn settle(&mut self, top: V) -> V {
        // Near the goal only some rolls move; the rest repeat the turn.
        const REPEATS: [f64; 6] = [0.0, 6.0, 3.0, 2.0, 1.5, 1.2];
        let (sixth, one) = (top.with([1.0 / 6.0; N]), top.with([1.0; N]));
        let ([nearest, second], [a, b, c, d]) = (self.landings, self.sums);
        let pair = nearest.add(second);
        let mut turns = nearest.mul_add(sixth, a);
        self.sums =
            [nearest.mul_add(sixth, b), pair.mul_add(sixth, c), d, pair.mul_add(sixth, one)];
        if let Some(&repeats) = REPEATS.get(self.from_goal) {
            turns = turns.mul(top.with([repeats; N]));
        }
        self.landings = [turns.min(top), nearest];
        self.from_goal += 1;
        turns
    }
}
