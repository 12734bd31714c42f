//! The draws that take no turns. They happen within one step of a walk, so each step solves their
//! equations, by repeating one elimination.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Amount, Chain, Draw, Face, Outcomes},
        graph::{
            components::{Components, Draws},
            renumber::{breadth_first_within, numbers},
        },
        linear::band::{factors::Factors, row_slots::RowSlots},
    },
    run::Run,
};

/// The chain of those draws alone, renumbered so that only its cycles make hubs. It has one more
/// node, its goal, where all other draws go.
struct FreeChain<'a> {
    /// Where each node's draws begin, and then where the last end.
    bounds: Buffer<'a, usize>,
    faces: Buffer<'a, Face>,
    targets: Buffer<'a, u32>,
    widest: usize,
}

impl FreeChain<'_> {
    fn push(&mut self, target: u32, chance: f64) -> Result<()> {
        self.faces.push(Face { chance, weight: chance, turns: 0 })?;
        self.targets.push(target)
    }
}

impl Chain for FreeChain<'_> {
    fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    fn on(&self, node: usize) -> Outcomes<'_> {
        let draws = self.bounds[node]..self.bounds[node + 1];
        let (faces, targets) = (&self.faces[draws.clone()], &self.targets[draws]);
        Outcomes { node, faces, targets, ends_turn: None }
    }

    fn widest(&self) -> usize {
        self.widest
    }

    fn size(&self) -> usize {
        self.faces.len()
    }
}

pub struct FreeDraws<'a, T> {
    chain: FreeChain<'a>,
    factors: Factors<'a>,
    /// The game's nodes, in the free chain's order from the last down.
    order: Buffer<'a, u32>,
    solution: Buffer<'a, T>,
    scratch: Buffer<'a, T>,
}

impl<'a, T: Amount> FreeDraws<'a, T> {
    /// For the watched nodes, none of which is on a loop of such draws that never ends.
    pub fn new(game: &impl Chain, watched: &[bool], run: &Run<'a>) -> Result<Self> {
        let is_free = |node: usize, draw: Draw| watched[node] && draw.turns == 0;
        let graph = Draws(game, is_free);
        let order = breadth_first_within(&graph, &Components::new(&graph, run)?, run)?;
        let (numbers, goal) = (numbers(&order, run)?, order.len());
        let mut chain = FreeChain {
            bounds: Buffer::filled(run, 1, 0)?,
            faces: Buffer::new(run),
            targets: Buffer::new(run),
            widest: 0,
        };
        for node in order.iter().rev().map(|&node| node as usize) {
            let (first, mut others) = (chain.faces.len(), 0.0);
            for draw in game.draws(node) {
                match is_free(node, draw) {
                    true => chain.push(numbers[draw.target], draw.chance)?,
                    false => others += draw.chance,
                }
            }
            let count = chain.faces.len() - first;
            chain.push(goal as u32, if count == 0 { 1.0 } else { others })?;
            chain.bounds.push(chain.faces.len())?;
            chain.widest = chain.widest.max(count + 1);
            run.tick(1 + game.degree(node))?;
        }
        chain.bounds.push(chain.faces.len())?;
        let active = Buffer::from_fn(run, goal + 1, |node| node < goal)?;
        let factors = Factors::new(&chain, RowSlots::new(&chain, &active, None, run)?, run)?;
        let zeros = || Buffer::filled(run, goal + 1, T::default());
        Ok(Self { chain, factors, order, solution: zeros()?, scratch: zeros()? })
    }

    /// Adds what these draws bring to values that hold what the others do.
    pub fn add(&mut self, values: &mut [T], run: &Run) -> Result<()> {
        let Self { chain, factors, order, solution, scratch } = self;
        let goal = order.len();
        let known = |node: usize| {
            if node < goal { values[order[goal - 1 - node] as usize] } else { T::default() }
        };
        factors.solve(chain, known, solution, scratch, run)?;
        run.for_range(0..goal, |node| {
            values[order[goal - 1 - node] as usize] = solution[node];
            Ok(())
        })
    }
}
