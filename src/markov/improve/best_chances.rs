//! Policy iteration for the greatest chance of finishing, where no choice is sure to.
//!
//! Each round solves for the chances once. A game with no such choice costs one pass at most.

use super::{
    compare::{Gambles, Likelier, Sure},
    policy_iteration::MAX_ROUNDS,
};
use crate::{
    error::{Result, error},
    markov::{
        linear::{absorption::finish_chances, any_chain::Decided, system::TOLERANCE},
        policy::{DecisionProcess, Policy},
    },
    run::Run,
};

pub fn best_chances(policy: &mut Policy<impl DecisionProcess>, run: &Run) -> Result<()> {
    if !policy.chain.has_choices() || Sure::new(&policy.fates, run)?.is_everywhere() {
        return Ok(());
    }
    let mut rounds = 0;
    while rounds < MAX_ROUNDS {
        let mut gambles = Gambles { sure: Sure::new(&policy.fates, run)?, found: false };
        policy.chain.improve(&mut gambles, run)?;
        if !gambles.found {
            return Ok(());
        }
        let (chances, margin) = finish_chances(&Decided::new(policy), run)?;
        if !policy.chain.improve(&mut Likelier { chances: &chances, margin }, run)? {
            return Ok(());
        }
        // Only iteration has so wide a margin.
        rounds += usize::from(margin.relative >= TOLERANCE);
    }
    Err(error!(Inaccurate, "the best choices had not settled after {MAX_ROUNDS} rounds"))
}
