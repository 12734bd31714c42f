//! The criteria that compare choices: by their turns at three precisions, and by their chances.

use crate::{
    error::Result,
    markov::{
        chain::{Draw, mean_turns, weighted_sum},
        graph::reachability::Fate,
        linear::{residual::residual_at, system::Margin},
        number::{
            arithmetic::{Arithmetic, Doubles},
            modular::Modular,
            wide::{Wide, Wides},
        },
        policy::Criterion,
    },
    run::Run,
    vector::prefetch,
};

/// Tells whether a choice is sure to finish.
#[derive(Clone, Copy)]
pub struct Sure<'a> {
    fates: &'a [Fate],
    is_everywhere: bool,
}

impl<'a> Sure<'a> {
    pub fn new(fates: &'a [Fate], run: &Run) -> Result<Self> {
        let mut is_everywhere = true;
        run.for_each(fates, |fate| {
            is_everywhere &= fate == Fate::Sure;
            Ok(())
        })?;
        Ok(Self { fates, is_everywhere })
    }

    pub fn is_everywhere(self) -> bool {
        self.is_everywhere
    }

    #[inline(always)]
    fn holds(self, mut draws: impl Iterator<Item = Draw>) -> bool {
        self.is_everywhere || draws.all(|draw| self.fates[draw.target] == Fate::Sure)
    }
}

/// A criterion that may be unable to tell two choices apart.
pub trait Doubting: Criterion {
    /// Whether that has happened since this was last asked.
    fn take_doubt(&mut self) -> bool;
}

/// The fewest turns, in doubles.
pub struct Faster<'a> {
    pub sure: Sure<'a>,
    pub turns: &'a mut [f64],
    pub margin: Margin,
    /// Lets a gain count at once for the nodes below, which saves rounds.
    pub looks_ahead: bool,
    pub was_in_doubt: bool,
}

impl<'a> Faster<'a> {
    pub fn new(sure: Sure<'a>, turns: &'a mut [f64], margin: Margin) -> Self {
        Self { sure, turns, margin, looks_ahead: false, was_in_doubt: false }
    }
}

impl Doubting for Faster<'_> {
    fn take_doubt(&mut self) -> bool {
        std::mem::take(&mut self.was_in_doubt)
    }
}

impl Criterion for Faster<'_> {
    type Worth = f64;

    #[inline(always)]
    fn worth(&self, _: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<f64> {
        let turns = |draw: Draw| f64::from(draw.turns) + self.turns[draw.target];
        self.sure.holds(draws.clone()).then(|| weighted_sum(&Doubles, draws, turns))
    }

    #[inline]
    fn prefers(&mut self, other: f64, current: f64) -> bool {
        let margin = self.margin.at(current);
        self.was_in_doubt |= (other - current).abs() <= margin && current > 0.0;
        other + margin < current
    }

    #[inline]
    fn expect(&self, targets: &[u32]) {
        targets.iter().for_each(|&node| prefetch(self.turns.as_ptr().wrapping_add(node as usize)));
    }

    fn looks_ahead(&self) -> bool {
        self.looks_ahead
    }

    #[inline]
    fn note(&mut self, node: usize, worth: f64) {
        if self.looks_ahead && worth + self.margin.at(worth) < self.turns[node] {
            self.turns[node] = worth;
        }
    }
}

/// Changes nothing, and finds whether the choices that a rounded criterion cannot tell apart are
/// exactly tied, as they are if they agree modulo a large prime.
pub struct Ties<'a, J> {
    pub rounded: J,
    pub modular: &'a Modular,
    pub residues: &'a [u64],
    pub are_exact: bool,
}

impl<J: Doubting> Criterion for Ties<'_, J> {
    /// Rounded; and modulo the prime, as a sum and the weight to divide it by.
    type Worth = (J::Worth, u64, u64);

    #[inline(never)]
    fn worth(&self, node: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<Self::Worth> {
        let modular = self.modular;
        let turns = |draw: Draw| modular.add(draw.turns.into(), self.residues[draw.target]);
        let rounded = self.rounded.worth(node, draws.clone())?;
        Some((
            rounded,
            weighted_sum(modular, draws.clone(), turns),
            weighted_sum(modular, draws, |_| 1),
        ))
    }

    fn prefers(&mut self, other: Self::Worth, current: Self::Worth) -> bool {
        self.rounded.prefers(other.0, current.0);
        if self.rounded.take_doubt() {
            let cross = |sum, weight| self.modular.mul(sum, weight);
            self.are_exact &= cross(other.1, current.2) == cross(current.1, other.2);
        }
        false
    }
}

/// The fewest turns, in doubles plus a correction. A worth is counted from the node's own turns.
pub struct FasterCorrected<'a> {
    pub sure: Sure<'a>,
    pub turns: &'a [f64],
    /// Empty for none.
    pub correction: &'a [f64],
    pub margin: f64,
}

impl Criterion for FasterCorrected<'_> {
    type Worth = f64;

    fn worth(&self, node: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<f64> {
        self.sure.holds(draws.clone()).then(|| {
            let (cost, allowed) = (mean_turns(draws.clone()), self.margin / 8.0);
            let rounded = residual_at(cost, self.turns[node], draws.clone(), self.turns, allowed).0;
            match self.correction.get(node) {
                Some(&own) => residual_at(rounded, own, draws, self.correction, allowed).0,
                None => rounded,
            }
        })
    }

    fn prefers(&mut self, other: f64, current: f64) -> bool {
        current - other > self.margin
    }
}

/// The fewest turns, in wide numbers.
pub struct FasterWide<'a, const LIMBS: usize> {
    pub sure: Sure<'a>,
    pub wides: &'a Wides<LIMBS>,
    pub turns: &'a mut [Wide<LIMBS>],
    /// As for [`Faster`].
    pub looks_ahead: bool,
    pub was_in_doubt: bool,
}

fn is_surely_below<const LIMBS: usize>(one: Wide<LIMBS>, other: Wide<LIMBS>) -> bool {
    one + one * Wides::BLUR < other
}

impl<const LIMBS: usize> Doubting for FasterWide<'_, LIMBS> {
    fn take_doubt(&mut self) -> bool {
        std::mem::take(&mut self.was_in_doubt)
    }
}

impl<const LIMBS: usize> Criterion for FasterWide<'_, LIMBS> {
    type Worth = Wide<LIMBS>;

    fn worth(&self, _: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<Wide<LIMBS>> {
        let turns = |draw: Draw| Wide::from_f64(draw.turns.into()) + self.turns[draw.target];
        self.sure.holds(draws.clone()).then(|| {
            let total = weighted_sum(self.wides, draws.clone(), |_| Wide::from_f64(1.0));
            weighted_sum(self.wides, draws, turns) * self.wides.recip(total)
        })
    }

    fn prefers(&mut self, other: Wide<LIMBS>, current: Wide<LIMBS>) -> bool {
        let prefers = is_surely_below(other, current);
        self.was_in_doubt |= !prefers && !is_surely_below(current, other) && current != Wide::ZERO;
        prefers
    }

    fn looks_ahead(&self) -> bool {
        self.looks_ahead
    }

    fn note(&mut self, node: usize, worth: Wide<LIMBS>) {
        if self.looks_ahead && is_surely_below(worth, self.turns[node]) {
            self.turns[node] = worth;
        }
    }
}

/// The greatest chance of ever finishing.
pub struct Likelier<'a> {
    pub chances: &'a [f64],
    pub margin: Margin,
}

impl Criterion for Likelier<'_> {
    type Worth = f64;

    fn worth(&self, _: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<f64> {
        Some(draws.map(|draw| draw.chance * self.chances[draw.target]).sum())
    }

    fn prefers(&mut self, other: f64, current: f64) -> bool {
        other > current + self.margin.at(current)
    }
}

/// Another criterion, held to the choices that are sure to finish.
pub struct OnlySure<'a, J>(pub Sure<'a>, pub J);

impl<J: Criterion> Criterion for OnlySure<'_, J> {
    type Worth = J::Worth;

    fn worth(&self, node: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<J::Worth> {
        self.0.holds(draws.clone()).then(|| self.1.worth(node, draws))?
    }

    fn prefers(&mut self, other: J::Worth, current: J::Worth) -> bool {
        self.1.prefers(other, current)
    }
}

/// Changes nothing, and finds whether there is a choice between two that may finish and may not.
pub struct Gambles<'a> {
    pub sure: Sure<'a>,
    pub found: bool,
}

impl Criterion for Gambles<'_> {
    type Worth = ();

    fn worth(&self, _: usize, draws: impl Iterator<Item = Draw> + Clone) -> Option<()> {
        let may_finish = draws.clone().any(|draw| self.sure.fates[draw.target] != Fate::Never);
        (may_finish && !self.sure.holds(draws)).then_some(())
    }

    fn prefers(&mut self, _: (), _: ()) -> bool {
        self.found = true;
        false
    }
}
