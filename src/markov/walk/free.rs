//! The draws that take no turns. They happen within one step of a walk, so each step solves their
//! equations, by repeating one elimination.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Amount, Chain, Draw},
        components::{Components, Draws},
        factors::Factors,
        order::{breadth_first_within, numbers},
        plan::Plan,
    },
    run::Run,
};

/// The chain of those draws alone, renumbered so that only its cycles make hubs. It has one more
/// node, its goal, where all other draws go.
struct FreeChain<'a> {
    /// Where each node's draws begin, and then where the last end.
    bounds: Buffer<'a, usize>,
    /// The target and chance of each.
    draws: Buffer<'a, (u32, f64)>,
    widest: usize,
}

impl Chain for FreeChain<'_> {
    fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    fn degree(&self, node: usize) -> usize {
        self.bounds[node + 1] - self.bounds[node]
    }

    fn draw(&self, node: usize, index: usize) -> Draw {
        let (target, chance) = self.draws[self.bounds[node] + index];
        Draw { target: target as usize, turns: 0, chance, weight: chance }
    }

    fn widest(&self) -> usize {
        self.widest
    }

    fn size(&self) -> usize {
        self.draws.len()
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
        let mut chain =
            FreeChain { bounds: Buffer::filled(run, 1, 0)?, draws: Buffer::new(run), widest: 0 };
        for node in order.iter().rev().map(|&node| node as usize) {
            let (first, mut others) = (chain.draws.len(), 0.0);
            for draw in game.draws(node) {
                match is_free(node, draw) {
                    true => chain.draws.push((numbers[draw.target], draw.chance))?,
                    false => others += draw.chance,
                }
            }
            let count = chain.draws.len() - first;
            chain.draws.push((goal as u32, if count == 0 { 1.0 } else { others }))?;
            chain.bounds.push(chain.draws.len())?;
            chain.widest = chain.widest.max(count + 1);
            run.tick(1 + game.degree(node))?;
        }
        chain.bounds.push(chain.draws.len())?;
        let active = Buffer::from_fn(run, goal + 1, |node| node < goal)?;
        let factors = Factors::new(&chain, Plan::new(&chain, &active, None, run)?, run)?;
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
