//! Policy iteration (Howard): solve for a policy's turns, make every choice that those show to be
//! better, and repeat. These are the steps that `least_turns` and `exact` share.
//!
//! A round is one solve and one pass over the choices. Real games take a handful of rounds, though
//! a game can be built to need exponentially many.

use super::compare::{Doubting, FasterWide, Sure, Ties};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        linear::{any_chain::AnyChain, system::System},
        number::{
            modular::Modular,
            wide::{Wide, Wides},
        },
        policy::{DecisionProcess, Pace},
    },
    run::Run,
};

/// This stops rounding from making two policies alternate for ever. It leaves out rounds of
/// elimination, in which every change is a true gain.
pub const MAX_ROUNDS: usize = 1000;

/// Two fractions that agree modulo this are taken to be equal.
const PRIME: u64 = 6_364_136_223_846_793_061;

pub struct PolicyIteration<'a, C> {
    pub chain: &'a mut C,
    pub sure: Sure<'a>,
    /// The nodes, short of the goal, that are sure to finish.
    pub active: &'a [bool],
    pub pace: Pace,
    pub run: &'a Run<'a>,
}

/// What one round of improvement found.
#[derive(PartialEq)]
pub enum Improvement {
    Changed,
    /// Nothing changed, but some choice was within the error of another.
    InDoubt,
    Clear,
}

impl<'a, C: DecisionProcess> PolicyIteration<'a, C> {
    pub fn system(&self) -> System<'_, 'a> {
        System { chain: AnyChain::new(self.chain), active: self.active, run: self.run }
    }

    pub fn improve_by(&mut self, mut criterion: impl Doubting) -> Result<Improvement> {
        Ok(match self.chain.improve(&mut criterion, self.run)? {
            true => Improvement::Changed,
            false if criterion.take_doubt() => Improvement::InDoubt,
            false => Improvement::Clear,
        })
    }

    /// Policy iteration in wide numbers, to its end. `None` if it would cost too much.
    pub fn improve_in_wide<const LIMBS: usize>(
        &mut self,
        turns: &mut [Wide<LIMBS>],
    ) -> Result<Option<Improvement>> {
        let wides = &Wides::default();
        while self.system().solve_in(wides, &|draw| draw.turns.into(), turns)? {
            let (sure, looks_ahead) = (self.sure, self.may_look_ahead(turns)?);
            let criterion = FasterWide { sure, wides, turns, looks_ahead, was_in_doubt: false };
            match self.improve_by(criterion)? {
                Improvement::Changed => {}
                outcome => return Ok(Some(outcome)),
            }
        }
        Ok(None)
    }

    fn may_look_ahead<const LIMBS: usize>(&self, turns: &[Wide<LIMBS>]) -> Result<bool> {
        let mut longest = Wide::ZERO;
        self.run.for_each(turns, |mean| {
            longest = if mean > longest { mean } else { longest };
            Ok(())
        })?;
        let error = (longest * Wides::BLUR).to_f64();
        Ok(!self.pace.has_free_loops && self.pace.outweighs(error))
    }

    /// Whether all the choices that this criterion cannot tell apart are shown to be exactly tied.
    pub fn has_only_ties(&mut self, rounded: impl Doubting) -> Result<bool> {
        let modular = &Modular::new(PRIME);
        let mut residues = Buffer::filled(self.run, self.active.len(), 0)?;
        if !self.system().solve_in(modular, &|draw| draw.turns.into(), &mut residues)? {
            return Ok(false);
        }
        let mut ties = Ties { rounded, modular, residues: &residues, are_exact: true };
        self.chain.improve(&mut ties, self.run)?;
        Ok(ties.are_exact && !modular.lacked_a_reciprocal())
    }
}
