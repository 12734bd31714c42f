//! What the searches for the best choices have in common.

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
        policy::{Decisions, Pace},
    },
    run::Run,
};

/// Two fractions that agree modulo this are taken to be equal.
const PRIME: u64 = 6_364_136_223_846_793_061;

pub struct Search<'a, C> {
    pub chain: &'a mut C,
    pub sure: Sure<'a>,
    /// The nodes, short of the goal, that are sure to finish.
    pub active: &'a [bool],
    pub pace: Pace,
    pub run: &'a Run<'a>,
}

/// What one round of improvement found.
#[derive(PartialEq)]
pub enum Verdict {
    Changed,
    /// Nothing changed, but some choice was within the error of another.
    InDoubt,
    Clear,
}

impl<'a, C: Decisions> Search<'a, C> {
    pub fn system(&self) -> System<'_, 'a> {
        System { chain: AnyChain::new(self.chain), active: self.active, run: self.run }
    }

    pub fn verdict(&mut self, mut judge: impl Doubting) -> Result<Verdict> {
        Ok(match self.chain.improve(&mut judge, self.run)? {
            true => Verdict::Changed,
            false if judge.take_doubt() => Verdict::InDoubt,
            false => Verdict::Clear,
        })
    }

    /// Policy iteration in wide numbers, to its end. `None` if it would cost too much.
    pub fn improve_in_wide<const LIMBS: usize>(
        &mut self,
        turns: &mut [Wide<LIMBS>],
    ) -> Result<Option<Verdict>> {
        let wides = &Wides::default();
        while self.system().solve_in(wides, &|draw| draw.turns.into(), turns)? {
            let (sure, looks_ahead) = (self.sure, self.may_look_ahead(turns)?);
            let judge = FasterWide { sure, wides, turns, looks_ahead, was_in_doubt: false };
            match self.verdict(judge)? {
                Verdict::Changed => {}
                verdict => return Ok(Some(verdict)),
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

    /// Whether all the choices that this judge cannot tell apart are shown to be exactly tied.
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
