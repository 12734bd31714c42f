//! What a chain's cycles say about the turns on which it can finish.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::Chain,
        graph::components::{Components, Draws},
    },
    run::Run,
};

pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub struct Cycles<'a> {
    /// The least common multiple of the components' periods, in turns, or 1 if there are none.
    pub period: u64,
    components: Components<'a>,
    /// By component.
    longest_from: Buffer<'a, f64>,
}

impl<'a> Cycles<'a> {
    /// `watched` are the nodes, short of the goal, on the ways to it.
    pub fn new(chain: &impl Chain, watched: &[bool], run: &Run<'a>) -> Result<Self> {
        const UNSET: u64 = u64::MAX;
        let components = Components::new(&Draws(chain, |node, _| watched[node]), run)?;
        // The turns along some path from the first member of the node's component.
        let mut depths = Buffer::filled(run, chain.nodes(), UNSET)?;
        let mut longest_from = Buffer::filled(run, components.count(), 0.0)?;
        let mut common_period = 1_u64;
        for (index, members) in components.iter().enumerate() {
            let (mut period, mut longest) = (0, 0.0_f64);
            depths[members[0] as usize] = 0;
            for node in members.iter().map(|&node| node as usize).filter(|&node| watched[node]) {
                for draw in chain.draws(node) {
                    let (depth, target) = (depths[node] + u64::from(draw.turns), draw.target);
                    if components.are_together(node, target) && depths[target] == UNSET {
                        depths[target] = depth;
                    } else if components.are_together(node, target) && period != 1 {
                        period = gcd(period, depth.abs_diff(depths[target]));
                    } else if watched[target] || target == chain.goal() {
                        let onward = longest_from[components.of[target] as usize];
                        longest = longest.max(f64::from(draw.turns) + onward);
                    }
                }
                run.tick(chain.degree(node))?;
            }
            if period > 0 {
                common_period = common_period.saturating_mul(period / gcd(common_period, period));
                longest = f64::INFINITY;
            }
            longest_from[index] = longest;
            run.tick(1)?;
        }
        Ok(Self { period: common_period, components, longest_from })
    }

    /// The most turns in a game that finishes. It is infinite if a cycle on the way takes any.
    pub fn longest_from(&self, node: usize) -> f64 {
        self.longest_from[self.components.of[node] as usize]
    }
}
