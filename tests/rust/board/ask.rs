//! Puts the library's questions to a game in either form.

use super::exact::{Board, Chain, Rows};
use crate::{
    board::{self, Dice, Game, Length, Move, Summary, Table},
    error::Result,
    run::Run,
    tests::run,
};

pub trait Ask: std::fmt::Debug {
    fn game<'a>(&'a self, run: &Run<'a>) -> Result<Game<'a>>;

    fn goal(&self) -> usize;

    /// The exact chain of the choices that `solve` wrote.
    fn chain_of(&self, take: &[u8]) -> Chain;

    fn every_chain(&self) -> Vec<Chain>;

    fn best_chain(&self) -> Chain {
        self.chain_of(&self.solve().unwrap().1)
    }

    fn ask<T>(&self, question: impl FnOnce(&Game, &Run) -> Result<T>) -> Result<T> {
        run(|run| question(&self.game(run)?, run))
    }

    /// For a question that fills an array.
    fn ask_for<T: Clone + Default>(
        &self,
        len: usize,
        question: impl FnOnce(&Game, &mut [T], &Run) -> Result<()>,
    ) -> Result<Vec<T>> {
        let mut values = vec![T::default(); len];
        self.ask(|game, run| question(game, &mut values, run)).map(|()| values)
    }

    fn solve(&self) -> Result<(Vec<f64>, Vec<u8>)> {
        let mut take = Vec::new();
        let turns = self.ask_for(self.goal() + 1, |game, turns, run| {
            take.resize(game.entries(), 0);
            board::solve(game, turns, &mut take, run)
        })?;
        Ok((turns, take))
    }

    fn modulo(&self, modulus: u64) -> Result<Vec<u64>> {
        self.ask_for(self.goal() + 1, |game, out, run| board::solve_modulo(game, modulus, out, run))
    }

    fn summary(&self, start: usize) -> Summary {
        self.ask(|game, run| board::summary(game, start, run)).unwrap()
    }

    fn distribution(&self, start: usize, count: usize) -> (Vec<f64>, f64) {
        let mut chances = vec![0.0; count];
        let left = self.ask(|game, run| board::distribution(game, start, &mut chances, run));
        (chances, left.unwrap())
    }

    fn quantiles(&self, start: usize, levels: &[f64]) -> Result<Vec<f64>> {
        self.ask_for(levels.len(), |game, out, run| board::quantiles(game, start, levels, out, run))
    }

    fn mode(&self, start: usize) -> Result<f64> {
        self.ask(|game, run| board::mode(game, start, run))
    }

    fn win_chances(&self, positions: &[u32]) -> Result<Vec<f64>> {
        self.ask_for(positions.len(), |game, out, run| {
            board::win_chances(game, positions, out, run)
        })
    }

    fn length(&self, positions: &[u32], levels: &[f64]) -> Result<(Length, Vec<f64>)> {
        let mut turns = vec![0.0; levels.len()];
        let length =
            self.ask(|game, run| board::length(game, positions, levels, &mut turns, run))?;
        Ok((length, turns))
    }

    fn visits(&self, start: usize) -> Vec<f64> {
        self.ask_for(self.goal() + 1, |game, out, run| board::visits(game, start, out, run))
            .unwrap()
    }

    fn uses(&self, start: usize) -> Vec<f64> {
        let entries = self.ask(|game, _| Ok(game.entries())).unwrap();
        self.ask_for(entries, |game, out, run| board::uses(game, start, out, run)).unwrap()
    }
}

impl Ask for Board {
    fn game<'a>(&'a self, run: &Run<'a>) -> Result<Game<'a>> {
        Dice::new(self.rules, &self.jumps, &self.weights, run).map(Game::Dice)
    }

    fn goal(&self) -> usize {
        self.rules.goal
    }

    fn chain_of(&self, take: &[u8]) -> Chain {
        let mut choices = self.jumps.iter().zip(take);
        assert!(choices.all(|(jump, &take)| take == 1 || take == 0 && jump.optional), "{self:?}");
        self.chain(take).unwrap()
    }

    fn every_chain(&self) -> Vec<Chain> {
        self.every_play()
    }
}

impl Ask for Rows {
    fn game<'a>(&'a self, run: &Run<'a>) -> Result<Game<'a>> {
        Table::new(self.goal as u32, &self.moves, run).map(Game::Table)
    }

    fn goal(&self) -> usize {
        self.goal
    }

    fn chain_of(&self, take: &[u8]) -> Chain {
        let mut chosen = vec![None; self.goal];
        for (row, _) in self.moves.iter().zip(take).filter(|&(_, &take)| take == 1) {
            chosen[row.source as usize] = Some(row.choice);
        }
        let is_chosen = |row: &Move| u8::from(chosen[row.source as usize].unwrap() == row.choice);
        assert_eq!(self.moves.iter().map(is_chosen).collect::<Vec<_>>(), take, "{self:?}");
        self.chain(&chosen)
    }

    fn every_chain(&self) -> Vec<Chain> {
        self.every_play()
    }
}
