//! A way past a policy whose games are too long to be solved for, though the best one's may be
//! short.
//!
//! Each sweep, from zeros, gives the chance of finishing with one more move down allowed. Choosing
//! by those chances needs no equations solved, and soon leads to a policy that iteration is quick
//! on. Policy iteration only shortens the games from there.
//!
//! This is value iteration, and takes at most a thousand sweeps. Without it, a large game would be
//! refused if its first guess risked a long fall again and again.

use super::{
    compare::{Likelier, OnlySure},
    policy_iteration::PolicyIteration,
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        graph::components::bottom_components,
        linear::{
            any_chain::Cost,
            system::{Margin, TOLERANCE},
        },
        policy::DecisionProcess,
    },
};

const MAX_ROUNDS: usize = 250;
const SWEEPS_IN_A_ROUND: usize = 4;

/// Returns whether the new choices are sure to finish, as only rounding could prevent.
pub fn hasten(iteration: &mut PolicyIteration<impl DecisionProcess>) -> Result<bool> {
    let (active, goal, run) = (iteration.active, iteration.chain.goal(), iteration.run);
    let chances = &mut *Buffer::filled(run, active.len(), 0.0)?;
    for _ in 0..MAX_ROUNDS {
        let system = iteration.system();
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
        iteration
            .chain
            .improve(&mut OnlySure(iteration.sure, Likelier { chances, margin }), run)?;
    }
    Ok(bottom_components(&iteration.system().chain, active, run)?.is_empty())
}
