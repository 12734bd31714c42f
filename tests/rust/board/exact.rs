//! Boards solved in exact rational arithmetic, by trying every play. Nothing here is shared with
//! the real solver.

use crate::board::{Jump, Move, Overshoot, Rules};
pub use num_rational::BigRational as Exact;
use num_traits::{One, ToPrimitive, Zero};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Board {
    pub rules: Rules,
    pub jumps: Vec<Jump>,
    pub weights: Vec<f64>,
}

/// A table of moves.
#[derive(Clone, Debug)]
pub struct Rows {
    pub goal: usize,
    pub moves: Vec<Move>,
}

#[derive(Clone)]
pub struct Roll {
    pub chance: Exact,
    pub next: usize,
    pub turns: u32,
}

/// The rolls from each square under one play. The goal has none.
pub struct Chain(pub Vec<Vec<Roll>>);

pub fn to_float(value: &Option<Exact>) -> f64 {
    value.as_ref().map_or(f64::INFINITY, |value| value.to_f64().unwrap())
}

impl Board {
    pub fn with_fair_die(goal: usize, overshoot: Overshoot, jumps: Vec<Jump>) -> Self {
        let rules = Rules { goal, overshoot, chain: false, extra_roll_face: 0 };
        Self { rules, jumps, weights: vec![1.0; 6] }
    }

    /// `None` if the jumps taken go round for ever.
    fn rest(&self, mut square: usize, take: &[u8]) -> Option<usize> {
        for _ in 0..=self.jumps.len() {
            match self.jumps.iter().position(|jump| jump.source as usize == square) {
                Some(jump) if take[jump] == 1 => square = self.jumps[jump].target as usize,
                _ => return Some(square),
            }
            if !self.rules.chain {
                return Some(square);
            }
        }
        None
    }

    pub fn chain(&self, take: &[u8]) -> Option<Chain> {
        let Rules { goal, overshoot, extra_roll_face, .. } = self.rules;
        let rest: Vec<usize> =
            (0..=goal).map(|square| self.rest(square, take)).collect::<Option<_>>()?;
        let weights: Vec<Exact> =
            self.weights.iter().map(|&w| Exact::from_float(w).unwrap()).collect();
        let total: Exact = weights.iter().sum();
        let roll = |square: usize, face: usize| {
            let next = match (square + face <= goal, overshoot) {
                (true, _) => rest[square + face],
                (_, Overshoot::Stay) => square,
                (_, Overshoot::Win) => goal,
                (_, Overshoot::Bounce) => rest[2 * goal - square - face],
            };
            let turns = u32::from(face != extra_roll_face || next == goal);
            Roll { chance: &weights[face - 1] / &total, next, turns }
        };
        let faces = |square| {
            (1..=weights.len()).filter(move |&face| square < goal && self.weights[face - 1] > 0.0)
        };
        Some(Chain(
            (0..=goal)
                .map(|square| faces(square).map(|face| roll(square, face)).collect())
                .collect(),
        ))
    }

    pub fn every_play(&self) -> Vec<Chain> {
        let plays = self.jumps.iter().fold(vec![vec![]], |plays: Vec<Vec<u8>>, jump| {
            let choices = u8::from(!jump.optional)..=1;
            choices
                .flat_map(|take| plays.iter().map(move |play| [play, &[take][..]].concat()))
                .collect()
        });
        plays.iter().filter_map(|take| self.chain(take)).collect()
    }
}

impl Rows {
    /// `chosen` has each square's choice, or `None` for a dead end.
    pub fn chain(&self, chosen: &[Option<u32>]) -> Chain {
        let mut rolls = vec![Vec::new(); self.goal + 1];
        for row in &self.moves {
            if chosen[row.source as usize] == Some(row.choice) && row.weight > 0.0 {
                let (chance, next) = (Exact::from_float(row.weight).unwrap(), row.target as usize);
                rolls[row.source as usize].push(Roll { chance, next, turns: row.turns });
            }
        }
        for rolls in &mut rolls {
            let total: Exact = rolls.iter().map(|roll| &roll.chance).sum();
            rolls.iter_mut().for_each(|roll| roll.chance /= &total);
        }
        Chain(rolls)
    }

    pub fn every_play(&self) -> Vec<Chain> {
        let mut plays = vec![vec![]];
        for square in 0..self.goal as u32 {
            let rows = self.moves.iter().filter(|row| row.source == square);
            let mut choices: BTreeSet<_> = rows.map(|row| Some(row.choice)).collect();
            if choices.is_empty() {
                choices.insert(None);
            }
            let with =
                |choice| plays.iter().map(move |play: &Vec<_>| [play, &[choice][..]].concat());
            plays = choices.into_iter().flat_map(with).collect();
        }
        plays.iter().map(|chosen| self.chain(chosen)).collect()
    }
}

impl Chain {
    /// For each square, which squares it can reach, itself included.
    pub fn reach(&self) -> Vec<Vec<bool>> {
        let from = |start: usize| {
            let (mut seen, mut pending) = (vec![false; self.0.len()], vec![start]);
            while let Some(square) = pending.pop() {
                if !std::mem::replace(&mut seen[square], true) {
                    pending.extend(self.0[square].iter().map(|roll| roll.next));
                }
            }
            seen
        };
        (0..self.0.len()).map(from).collect()
    }

    /// The expected sum of `cost` over the rolls made until the piece is not on an `inside` square.
    pub fn total(&self, inside: &[bool], cost: impl Fn(usize, &Roll) -> Exact) -> Vec<Exact> {
        let size = self.0.len();
        let mut rows = vec![vec![Exact::zero(); size + 1]; size];
        for (square, row) in rows.iter_mut().enumerate() {
            row[square] = Exact::one();
            for roll in self.0[square].iter().filter(|_| inside[square]) {
                row[roll.next] -= &roll.chance;
                row[size] += &roll.chance * cost(square, roll);
            }
        }
        for pivot in (0..size).rev() {
            let terms = rows[pivot].iter().enumerate().filter(|(_, value)| !value.is_zero());
            let terms: Vec<_> =
                terms.map(|(col, value)| (col, value / &rows[pivot][pivot])).collect();
            for row in (0..size).filter(|&row| row != pivot) {
                let factor = rows[row][pivot].clone();
                if !factor.is_zero() {
                    terms.iter().for_each(|(col, value)| rows[row][*col] -= &factor * value);
                }
            }
        }
        rows.iter().enumerate().map(|(square, row)| &row[size] / &row[square]).collect()
    }

    fn sure(&self) -> Vec<bool> {
        let (reach, goal) = (self.reach(), self.0.len() - 1);
        reach
            .iter()
            .map(|from| (0..=goal).all(|square| !from[square] || reach[square][goal]))
            .collect()
    }

    /// `None` is infinite.
    pub fn means(&self) -> Vec<Option<Exact>> {
        let sure = self.sure();
        let means = self.total(&sure, |_, roll| whole(roll.turns));
        means.into_iter().zip(sure).map(|(mean, sure)| sure.then_some(mean)).collect()
    }

    pub fn variance(&self, start: usize) -> Option<Exact> {
        let means = self.means();
        let mean = means[start].as_ref()?;
        let squares = self.total(&self.sure(), |_, roll| {
            let onward = means[roll.next].as_ref().unwrap();
            whole(roll.turns) * (whole(roll.turns) + onward + onward)
        });
        Some(&squares[start] - mean * mean)
    }

    pub fn finish_chances(&self) -> Vec<f64> {
        let goal = self.0.len() - 1;
        let hopeful: Vec<bool> = self.reach().iter().map(|from| from[goal]).collect();
        let mut chances = self.total(&hopeful, |_, roll| whole(roll.next == goal));
        chances[goal] = Exact::one();
        chances.iter().map(|chance| chance.to_f64().unwrap()).collect()
    }

    /// The rolls made on `square`, which is not the goal.
    pub fn visits(&self, start: usize, square: usize) -> Option<Exact> {
        let reach = self.reach();
        let escapes = |from: usize| (0..reach.len()).any(|to| reach[from][to] && !reach[to][from]);
        if !escapes(square) {
            return (!reach[start][square] || self.0[square].is_empty()).then(Exact::zero);
        }
        let passing: Vec<bool> = (0..reach.len()).map(escapes).collect();
        Some(self.total(&passing, |from, _| whole(from == square)).swap_remove(start))
    }

    /// The chance of finishing on each turn from 0, by pushing the piece's whereabouts forwards.
    pub fn distribution(&self, start: usize, turns: usize) -> Vec<f64> {
        let goal = self.0.len() - 1;
        let rolls = self.0.iter().enumerate().flat_map(|(square, rolls)| {
            rolls.iter().map(move |roll| (square, roll, roll.chance.to_f64().unwrap()))
        });
        let hopeful: Vec<bool> = self.reach().iter().map(|from| from[goal]).collect();
        let rolls: Vec<_> = rolls.filter(|(_, roll, _)| hopeful[roll.next]).collect();
        let mut waiting = vec![vec![0.0; goal + 1]; turns + 1];
        waiting[0][start] = 1.0;
        let turn = |turn: usize| {
            let mut finished = 0.0;
            // Free rolls fade geometrically.
            while waiting[turn].iter().any(|&chance| chance > 1e-60) {
                let rolling = std::mem::replace(&mut waiting[turn], vec![0.0; goal + 1]);
                finished += rolling[goal];
                for &(square, roll, chance) in &rolls {
                    let due = turns.min(turn + roll.turns as usize);
                    waiting[due][roll.next] += rolling[square] * chance;
                }
            }
            finished
        };
        (0..turns).map(turn).collect()
    }
}

pub fn whole(number: impl Into<u64>) -> Exact {
    Exact::from_integer(number.into().into())
}
