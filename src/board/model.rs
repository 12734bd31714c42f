//! The one model of a game, whatever its form.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        graph::reachability::Fate,
        improve::{best_chances::best_chances, exact::exact_choices, least_turns::least_turns},
        linear::any_chain::Decided,
        policy::{DecisionProcess, Policy},
    },
    run::Run,
};

/// A game with a choice made everywhere: a chain whose nodes are its squares.
pub trait Play: DecisionProcess {
    /// By square, its node, unless they are numbered alike.
    fn numbers(&self) -> Option<&[u32]> {
        None
    }

    fn node_of(&self, square: usize) -> usize {
        self.numbers().map_or(square, |numbers| numbers[square] as usize)
    }

    /// Whether the first turn lasts until the goal, so that no choice is faster than another.
    fn is_one_turn(&self) -> bool {
        false
    }

    /// Writes 1 for each jump or row that is chosen.
    fn write_take(&self, take: &mut [u8], run: &Run) -> Result<()>;

    /// Writes how often each jump or row is used, given the draws on each node.
    fn write_uses(&self, visits: &[f64], uses: &mut [f64], run: &Run) -> Result<()>;
}

/// Makes the best choices, and writes their expected turns from each node over zeros.
#[inline(never)]
pub fn optimise(policy: &mut Policy<impl Play>, turns: &mut [f64], run: &Run) -> Result<()> {
    if policy.chain.is_one_turn() {
        run.for_range(0..policy.chain.goal(), |node| {
            turns[node] = if policy.fates[node] == Fate::Sure { 1.0 } else { f64::INFINITY };
            Ok(())
        })?;
    } else {
        least_turns(policy, turns, run)?;
    }
    best_chances(policy, run)
}

/// Makes the best choices, without solving for the turns if there is nothing to choose.
#[inline(never)]
pub fn decide<'p>(policy: &'p mut Policy<impl Play>, run: &Run) -> Result<Decided<'p>> {
    if policy.chain.has_choices() {
        optimise(policy, &mut Buffer::filled(run, policy.chain.nodes(), 0.0)?, run)?;
    }
    Ok(Decided::new(policy))
}

/// [`decide`], so that no other play is faster by however little.
pub fn decide_exactly<'p>(policy: &'p mut Policy<impl Play>, run: &Run) -> Result<Decided<'p>> {
    decide(policy, run)?;
    if policy.chain.has_choices() && !policy.chain.is_one_turn() {
        exact_choices(policy, run)?;
    }
    Ok(Decided::new(policy))
}

/// Puts values that are by node in the order of the squares.
pub fn by_square<T: Copy>(play: &impl Play, values: &mut [T], run: &Run) -> Result<()> {
    let Some(numbers) = play.numbers() else { return Ok(()) };
    let by_node = Buffer::mapped(run, values, |value| value)?;
    run.for_range(0..values.len(), |square| {
        values[square] = by_node[numbers[square] as usize];
        Ok(())
    })
}

pub fn nodes_of<'a>(play: &impl Play, squares: &[u32], run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    Buffer::mapped(run, squares, |square| play.node_of(square as usize) as u32)
}
