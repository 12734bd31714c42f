//! A way past a policy whose games are too long to be solved for, though the best one's may be short.
//!
//! Each sweep, from zeros, gives the chance of finishing with one more move down allowed. Choosing
//! by those chances needs no equations solved, and soon leads to a policy that iteration is quick
//! on. Policy iteration only shortens the games from there.

use super::{
    compare::{Likelier, Margin, OnlySure},
    policy_iteration::Search,
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        linear::{any_chain::Cost, system::TOLERANCE},
        odds::visits::traps,
        policy::Decisions,
    },
};

const MAX_ROUNDS: usize = 250;
const SWEEPS_IN_A_ROUND: usize = 4;

/// Returns whether the new choices are sure to finish, as only rounding could prevent.
pub fn hasten(search: &mut Search<impl Decisions>) -> Result<bool> {
    let (active, goal, run) = (search.active, search.chain.goal(), search.run);
    let chances = &mut *Buffer::filled(run, active.len(), 0.0)?;
    for _ in 0..MAX_ROUNDS {
        let system = search.system();
        let finishing = system.expected(|_, draw| f64::from(draw.target == goal))?;
        chances[goal] = 0.0;
        for _ in 0..SWEEPS_IN_A_ROUND {
            system.chain.loops.sweep(active, Cost::ByNode(&finishing), chances, run)?;
        }
        let mut is_quick = true;
        run.zip(chances, active, |chance, is_active| is_quick &= !is_active || *chance > 0.5)?;
        if is_quick {
            break;
        }
        chances[goal] = 1.0;
        let margin = Margin { relative: TOLERANCE, absolute: f64::MIN_POSITIVE };
        search.chain.improve(&mut OnlySure(search.sure, Likelier { chances, margin }), run)?;
    }
    Ok(traps(&search.system().chain, active, run)?.is_empty())
}
