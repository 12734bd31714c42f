//! The figures that come from solving equations, and so are quick however long the game.

use super::{
    fate::Fate,
    game::Game,
    optimise::optimal_play,
    play::Play,
    system::{System, squares_where},
};
use crate::{buffer::Buffer, error::Result, run::Run};

#[derive(Debug)]
pub struct Summary {
    pub mean: f64,
    pub variance: f64,
    pub fewest_turns: f64,
    pub finish_chance: f64,
}

pub fn summary(game: &Game, start: usize, run: &Run) -> Result<Summary> {
    game.check_start(start)?;
    let mut turns = Buffer::filled(run, game.squares(), 0.0)?;
    let play = optimal_play(game, &mut turns, run)?;
    let (variance, finish_chance) = match play.fates[start] {
        Fate::Sure => (variance(&play, &turns, start, run)?, 1.0),
        Fate::Maybe => (f64::INFINITY, finish_chances(&play, run)?[start]),
        Fate::Never => (f64::INFINITY, 0.0),
    };
    let fewest_turns = fewest_turns(&play, start, run)?;
    Ok(Summary { mean: turns[start], variance, fewest_turns, finish_chance })
}

/// By square, the chance of ever finishing.
pub fn finish_chances<'a>(play: &Play, run: &Run<'a>) -> Result<Buffer<'a, f64>> {
    let active = squares_where(play, |fate| fate == Fate::Maybe, run)?;
    let system = System { play, active: &active, run };
    let sure = |square: usize| f64::from(play.fates[square] == Fate::Sure);
    let chances = system.solve_closely(&system.expected(|_, next, _| sure(next))?)?;
    Buffer::from_fn(run, chances.len(), |square| (chances[square] + sure(square)).clamp(0.0, 1.0))
}

/// By square, the mean of the square of the number of turns, given the mean number.
pub fn second_moments<'a>(system: &System<'_, 'a>, turns: &[f64]) -> Result<Buffer<'a, f64>> {
    system.solve_closely(
        &system.expected(|_, next, ends| f64::from(ends) * (1.0 + 2.0 * turns[next]))?,
    )
}

fn variance(play: &Play, turns: &[f64], start: usize, run: &Run) -> Result<f64> {
    let active = squares_where(play, |fate| fate == Fate::Sure, run)?;
    let system = System { play, active: &active, run };
    let second_moment = second_moments(&system, turns)?[start];
    let variance = second_moment - turns[start] * turns[start];
    if variance >= second_moment / 100.0 {
        return Ok(variance);
    }
    // That cancelled, so add up each roll's surprise. At huge means it is this way that would fail.
    let surprise = |square: usize, next: usize, ends: bool| {
        (f64::from(ends) + (turns[next] - turns[square])).powi(2)
    };
    Ok(system.solve_closely(&system.expected(surprise)?)?[start].max(0.0))
}

/// A breadth-first search by turns, in which an extra roll stays within its turn.
fn fewest_turns(play: &Play, start: usize, run: &Run) -> Result<f64> {
    let game = play.game;
    let mut seen = Buffer::filled(run, game.squares(), false)?;
    let (mut this_turn, mut next_turn) = (Buffer::new(run), Buffer::new(run));
    let mut turn = 0.0;
    if start == game.goal {
        return Ok(turn);
    }
    seen[start] = true;
    next_turn.push(start as u32)?;
    while !next_turn.is_empty() {
        turn += 1.0;
        std::mem::swap(&mut this_turn, &mut next_turn);
        // All the extra rolls go first, so that no square is put off to a later turn than need be.
        let mut index = 0;
        while let (Some(&square), Some(face)) = (this_turn.get(index), game.extra) {
            let next = play.next(square as usize, face);
            if next == game.goal {
                return Ok(turn);
            } else if !std::mem::replace(&mut seen[next], true) {
                this_turn.push(next as u32)?;
            }
            index += 1;
        }
        while let Some(square) = this_turn.pop() {
            run.tick(game.chances.len())?;
            for next in game.faces().map(|(face, _)| play.next(square as usize, face)) {
                if next == game.goal {
                    return Ok(turn);
                } else if !std::mem::replace(&mut seen[next], true) {
                    next_turn.push(next as u32)?;
                }
            }
        }
    }
    Ok(f64::INFINITY)
}
