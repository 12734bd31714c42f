//! The chances of finishing from every node, one step of the count after another.
//!
//! A step takes O(n + m), and one use of the factors if some draws take no turns.

use super::{cycles::gcd, delays::Delays, free::FreeDraws};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, for_active, reachable},
        graph::reachability::Fate,
        linear::any_chain::Decided,
        number::chances::Chances,
    },
    run::Run,
};

pub struct Walk<'a> {
    pub policy: &'a Decided<'a>,
    pub run: &'a Run<'a>,
    /// The nodes, short of the goal, on the ways from the starts to it. No others' chances count.
    pub watched: Buffer<'a, bool>,
    /// The turns in a step: every draw takes a multiple of them.
    pub unit: u32,
    pub step: usize,
    /// By node.
    pub chances: Buffer<'a, Chances>,
    before: Buffer<'a, Chances>,
    scratch: Buffer<'a, Chances>,
    /// The nodes that the starts lead to and that cannot finish. Their chances never change.
    hopeless: Buffer<'a, u32>,
    delays: Option<Delays<'a, Chances>>,
    free: Option<FreeDraws<'a, Chances>>,
}

impl<'a> Walk<'a> {
    /// The walk at turn 0. `ever` is each node's chance of finishing. If it is 1 everywhere
    /// instead, `later` takes in the games that never finish.
    pub fn new(policy: &'a Decided, starts: &[u32], ever: &[f64], run: &'a Run) -> Result<Self> {
        let (chain, nodes) = (&policy.chain, policy.chain.nodes());
        let (mut watched, mut hopeless) = (reachable(chain, starts, run)?, Buffer::new(run));
        run.for_range(0..nodes, |node| {
            if watched[node] && policy.fates[node] == Fate::Never {
                hopeless.push(node as u32)?;
            }
            watched[node] &= policy.fates[node] != Fate::Never && node != chain.goal();
            Ok(())
        })?;
        let (mut unit, mut least, mut most) = (0, u32::MAX, 0);
        for_active(chain, &watched, run, |node| {
            chain.draws(node).for_each(|draw| {
                (least, most) = (least.min(draw.turns), most.max(draw.turns));
                if unit != 1 {
                    unit = gcd(unit.into(), draw.turns.into()) as u32;
                }
            })
        })?;
        let unit = unit.max(1);
        let mut walk = Self {
            policy,
            run,
            unit,
            step: 0,
            chances: Buffer::mapped(run, ever, |later| Chances { now: 0.0, later })?,
            before: Buffer::filled(run, nodes, Chances::default())?,
            scratch: Buffer::new(run),
            delays: (most > unit).then(|| Delays::new(chain, &watched, unit, run)).transpose()?,
            free: (least == 0).then(|| FreeDraws::new(chain, &watched, run)).transpose()?,
            watched,
            hopeless,
        };
        walk.compute()?;
        Ok(walk)
    }

    pub fn turn(&self) -> f64 {
        self.step as f64 * f64::from(self.unit)
    }

    /// So many steps in a row decide all the later ones.
    pub fn depth(&self) -> usize {
        self.delays.as_ref().map_or(1, |delays| delays.depth)
    }

    pub fn advance(&mut self) -> Result<()> {
        self.step += 1;
        self.run.advance(1.0);
        self.compute()
    }

    fn compute(&mut self) -> Result<()> {
        std::mem::swap(&mut self.chances, &mut self.before);
        let (chain, run, chances) = (&self.policy.chain, self.run, &mut *self.chances);
        chain.loops.carry(self.unit, &self.before, chances, &mut self.scratch, run)?;
        chances[chain.goal()] = Chances { now: f64::from(self.step == 0), later: 0.0 };
        run.for_each(&self.hopeless, |node| {
            chances[node as usize] = self.before[node as usize];
            Ok(())
        })?;
        if let Some(delays) = &mut self.delays {
            delays.add(self.step, &self.before, chances, run)?;
        }
        if let Some(free) = &mut self.free {
            free.add(chances, run)?;
        }
        // Subnormal numbers are very slow on some processors.
        let flush = |chance: f64| if chance < 1e-300 { 0.0 } else { chance };
        run.for_range(0..chances.len(), |node| {
            let Chances { now, later } = chances[node];
            chances[node] = Chances { now: flush(now), later: flush(later) };
            Ok(())
        })?;
        run.tick(8)
    }
}
