//! Any race game: the best play, and the odds under it.
//!
//! A game is `dice` and jumps, or a `table` of moves. Either makes a `model::Play`, which is all
//! that the solvers in `markov` see. Every array that a function here fills arrives as zeros.

mod dice;
mod face;
mod model;
mod table;

pub use crate::markov::odds::{
    summary::{NO_RESIDUE, Summary},
    walk::{Length, MAX_WALK},
};
pub use dice::{Dice, Jump, MAX_FACES, Overshoot, Rules};
pub use table::{Move, Table};

use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    markov::{
        linear::any_chain::Decided,
        number::modular::MODULI,
        odds::{self, walk},
    },
    run::Run,
    shape::MAX_CELLS,
};
use model::{Play, by_square, decide, decide_exactly, nodes_of, optimise};

pub enum Game<'a> {
    Dice(Dice<'a>),
    Table(Table<'a>),
}

/// Evaluates `$body` with `$policy` as a first policy for the game, whichever its form.
macro_rules! with_policy {
    ($game:expr, $run:expr, |$policy:ident| $body:expr) => {{
        // As much as a few rounds of elimination, or one of iteration.
        $run.stage(0.6, 40.0 * $game.squares() as f64);
        match $game {
            Game::Dice(dice) => {
                let $policy = &mut dice::first_policy(dice, $run)?;
                $body
            }
            Game::Table(table) => {
                let $policy = &mut table::first_policy(table, $run)?;
                $body
            }
        }
    }};
}

/// The checks that must pass before the arrays are read.
pub fn check_sizes(goal: usize, jump_count: usize, faces: usize, move_count: usize) -> Result<()> {
    if goal >= MAX_CELLS {
        Err(error!(Limit, "the goal is {goal}; the limit is {MAX_CELLS} squares"))
    } else if jump_count > MAX_CELLS {
        Err(error!(Limit, "jump_count is {jump_count}; the limit is {MAX_CELLS}"))
    } else if faces > MAX_FACES {
        Err(error!(Limit, "the die has {faces} faces; the limit is {MAX_FACES}"))
    } else if move_count > MAX_CELLS {
        Err(error!(Limit, "move_count is {move_count}; the limit is {MAX_CELLS}"))
    } else {
        Ok(())
    }
}

impl Game<'_> {
    pub fn squares(&self) -> usize {
        match self {
            Self::Dice(dice) => dice.goal + 1,
            Self::Table(table) => table.squares(),
        }
    }

    /// How many jumps or rows it was given.
    pub fn entries(&self) -> usize {
        match self {
            Self::Dice(dice) => dice.jumps.len(),
            Self::Table(table) => table.rows(),
        }
    }

    fn check_start(&self, start: usize) -> Result<()> {
        let goal = self.squares() - 1;
        if start > goal {
            return Err(error!(Invalid, "the start, square {start}, is past the goal at {goal}"));
        }
        Ok(())
    }

    fn check_positions(&self, positions: &[u32], run: &Run) -> Result<()> {
        let goal = self.squares() - 1;
        run.for_range(0..positions.len(), |player| match positions[player] {
            square if square as usize <= goal => Ok(()),
            square => Err(error!(
                Invalid,
                "player {player} is on square {square}, past the goal at {goal}"
            )
            .at(Array::Positions, player)),
        })
    }
}

fn check_levels(levels: &[f64], run: &Run) -> Result<()> {
    run.for_range(0..levels.len(), |index| match levels[index] {
        level if level > 0.0 && level < 1.0 => Ok(()),
        level => Err(error!(Invalid, "level {index} is {level:?}; it must be above 0 and below 1")
            .at(Array::Levels, index)),
    })
}

/// The least expected turns from every square, and unless `take` is empty the choices made.
pub fn solve(game: &Game, turns: &mut [f64], take: &mut [u8], run: &Run) -> Result<()> {
    with_policy!(game, run, |policy| {
        optimise(policy, turns, run)?;
        by_square(&policy.chain, turns, run)?;
        if take.is_empty() { Ok(()) } else { policy.chain.write_take(take, run) }
    })
}

/// The exact expected turns from every square, modulo a number.
pub fn solve_modulo(game: &Game, modulus: u64, residues: &mut [u64], run: &Run) -> Result<()> {
    if !MODULI.contains(&modulus) {
        return Err(error!(Invalid, "the modulus is {modulus}; it must be from 2 to 2^63 - 1"));
    }
    match game {
        Game::Dice(dice) => dice.check_whole_weights()?,
        Game::Table(table) => table.check_whole_weights(run)?,
    }
    with_policy!(game, run, |policy| {
        odds::summary::means_modulo(&decide_exactly(policy, run)?, modulus, residues, run)?;
        by_square(&policy.chain, residues, run)
    })
}

pub fn summary(game: &Game, start: usize, run: &Run) -> Result<Summary> {
    game.check_start(start)?;
    let mut turns = Buffer::filled(run, game.squares(), 0.0)?;
    with_policy!(game, run, |policy| {
        optimise(policy, &mut turns, run)?;
        odds::summary::summary(&Decided::new(policy), &turns, policy.chain.node_of(start), run)
    })
}

/// The expected draws on each square.
pub fn visits(game: &Game, start: usize, visits: &mut [f64], run: &Run) -> Result<()> {
    game.check_start(start)?;
    with_policy!(game, run, |policy| {
        let start = policy.chain.node_of(start);
        odds::visits::visits(&decide(policy, run)?, start, visits, run)?;
        by_square(&policy.chain, visits, run)
    })
}

/// The expected rides on each jump, or draws of each row.
pub fn uses(game: &Game, start: usize, uses: &mut [f64], run: &Run) -> Result<()> {
    game.check_start(start)?;
    let mut visits = Buffer::filled(run, game.squares(), 0.0)?;
    with_policy!(game, run, |policy| {
        let start = policy.chain.node_of(start);
        odds::visits::visits(&decide(policy, run)?, start, &mut visits, run)?;
        policy.chain.write_uses(&visits, uses, run)
    })
}

/// Writes the chance of finishing on each turn from 0, and returns the chance that is left.
pub fn distribution(game: &Game, start: usize, chances: &mut [f64], run: &Run) -> Result<f64> {
    game.check_start(start)?;
    with_policy!(game, run, |policy| {
        let start = policy.chain.node_of(start);
        walk::distribution(&decide(policy, run)?, start, chances, run)
    })
}

/// For each level, the first turn by which the game is over with at least that chance.
pub fn quantiles(
    game: &Game,
    start: usize,
    levels: &[f64],
    turns: &mut [f64],
    run: &Run,
) -> Result<()> {
    game.check_start(start)?;
    check_levels(levels, run)?;
    with_policy!(game, run, |policy| {
        let start = policy.chain.node_of(start);
        walk::quantiles(&decide(policy, run)?, start, levels, turns, run)
    })
}

/// The earliest of the likeliest turns to finish on, or infinity if there is none.
pub fn mode(game: &Game, start: usize, run: &Run) -> Result<f64> {
    game.check_start(start)?;
    with_policy!(game, run, |policy| {
        let start = policy.chain.node_of(start);
        walk::mode(&decide(policy, run)?, start, run)
    })
}

/// Each player's chance of being first to finish, when they move in the order given.
pub fn win_chances(game: &Game, positions: &[u32], wins: &mut [f64], run: &Run) -> Result<()> {
    game.check_positions(positions, run)?;
    with_policy!(game, run, |policy| {
        let starts = nodes_of(&policy.chain, positions, run)?;
        walk::win_chances(&decide(policy, run)?, &starts, wins, run)
    })
}

/// How long a game lasts among these players, with the quantiles of everybody's turns.
pub fn length(
    game: &Game,
    positions: &[u32],
    levels: &[f64],
    turns: &mut [f64],
    run: &Run,
) -> Result<Length> {
    if positions.is_empty() {
        return Err(error!(Invalid, "players is 0; a game needs at least one"));
    }
    game.check_positions(positions, run)?;
    check_levels(levels, run)?;
    with_policy!(game, run, |policy| {
        let starts = nodes_of(&policy.chain, positions, run)?;
        walk::length(&decide(policy, run)?, &starts, levels, turns, run)
    })
}
