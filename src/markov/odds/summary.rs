//! The figures that come from solving equations, and so are quick however long the game.
//!
//! Given the means, a summary takes one or two more solves, and a search for the fewest turns.

use crate::{
    buffer::Buffer,
    error::{Result, error},
    markov::{
        graph::{
            reachability::{Fate, nodes_where},
            shortest::fewest_turns,
        },
        linear::{
            absorption::finish_chances, any_chain::Decided, band::row_slots::too_entangled,
            system::System,
        },
        number::modular::Modular,
    },
    run::Run,
};

/// Stands for an infinite mean among residues.
pub const NO_RESIDUE: u64 = u64::MAX;

#[derive(Debug)]
pub struct Summary {
    pub mean: f64,
    pub variance: f64,
    pub fewest_turns: f64,
    pub finish_chance: f64,
}

/// `turns` holds the policy's means.
pub fn summary(policy: &Decided, turns: &[f64], start: usize, run: &Run) -> Result<Summary> {
    let (variance, finish_chance) = match policy.fates[start] {
        Fate::Sure => (variance(policy, turns, start, run)?, 1.0),
        Fate::Maybe => (f64::INFINITY, finish_chances(policy, run)?.0[start]),
        Fate::Never => (f64::INFINITY, 0.0),
    };
    let fewest_turns = fewest_turns(&policy.chain, start, run)?;
    Ok(Summary { mean: turns[start], variance, fewest_turns, finish_chance })
}

/// By node, the mean of the square of the number of turns, given the mean number.
pub fn second_moments<'a>(system: &System<'_, 'a>, turns: &[f64]) -> Result<Buffer<'a, f64>> {
    let costs = system.expected(|_, draw| {
        f64::from(draw.turns) * (f64::from(draw.turns) + 2.0 * turns[draw.target])
    })?;
    Ok(system.solve_closely(&costs)?.0)
}

fn variance(policy: &Decided, turns: &[f64], start: usize, run: &Run) -> Result<f64> {
    let active = nodes_where(policy.fates, |fate| fate == Fate::Sure, run)?;
    let system = System { chain: policy.chain, active: &active, run };
    let second_moment = second_moments(&system, turns)?[start];
    let variance = second_moment - turns[start] * turns[start];
    if variance >= second_moment / 100.0 {
        return Ok(variance);
    }
    // That cancelled, so add up each draw's surprise. At huge means it is this way that would fail.
    let surprises = system.expected(|node, draw| {
        (f64::from(draw.turns) + (turns[draw.target] - turns[node])).powi(2)
    })?;
    Ok(system.solve_closely(&surprises)?.0[start].max(0.0))
}

/// Writes each exact mean modulo a number over the zeros in `residues`. The weights are whole.
pub fn means_modulo(policy: &Decided, modulus: u64, residues: &mut [u64], run: &Run) -> Result<()> {
    let active = nodes_where(policy.fates, |fate| fate == Fate::Sure, run)?;
    let system = System { chain: policy.chain, active: &active, run };
    let modular = Modular::new(modulus);
    if !system.solve_in(&modular, &|draw| draw.turns.into(), residues)? {
        return Err(too_entangled());
    }
    if modular.lacked_a_reciprocal() {
        return Err(error!(
            Inaccurate,
            "a pivot has no inverse modulo {modulus}; try another prime"
        ));
    }
    run.for_range(0..residues.len(), |node| {
        if policy.fates[node] != Fate::Sure {
            residues[node] = NO_RESIDUE;
        }
        Ok(())
    })
}
