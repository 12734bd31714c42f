//! Which gates can matter in a chase, judged near each gate and for all targets at once.
//!
//! A route that depends on a gate comes to it from a *doorstep*, and last leaves it for a *landing*.
//! The gate's *harm* is the most that closing every gate adds to the cost between such a pair. If the
//! gate parts the pair, the toll that all routes must pay does not count, and nor does a closing that
//! the keeper may not make. Wherever the player stands, closing the gate adds no more to any route.
//!
//! - A gate of no harm is *neutral*. Whatever the others do, the runner's step with it closed starts a
//!   route that is also cheapest with it open. Under any ties the keeper can have that step anyway,
//!   so the gate can be held open. What is safe under any ties is safe in every order.
//! - A gate is *weak* if its harm is less than twice the cheapest step. Alone it makes no loop, since
//!   each step lowers the sum of the runner's costs with it open and with it closed.

use crate::{
    error::Result,
    maze::{
        containers::{cell_set::CellSet, key::Key},
        graph::{Graph, Setting, all_closed, all_open},
        pruning::bottlenecks::{Bottlenecks, Sides},
        search::{doorsteps::Doorsteps, field::Field},
    },
    run::Run,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Neutral,
    Weak,
    Strong,
}

/// The gates whose threat is at least so great. There are none if all together are harmless.
pub fn live_gates<'a>(graph: &impl Graph, least: Threat, run: &Run<'a>) -> Result<CellSet<'a>> {
    let level = graph.level();
    let mut judge = Judge {
        graph,
        strong_harm: graph.step_costs().start().saturating_mul(2),
        sides: Sides::new(Bottlenecks::new(graph, run)?, run)?,
        doorsteps: Doorsteps::new(graph, run)?,
        landings: CellSet::new(level.len(), run)?,
        open: Field::new(graph, run)?,
        closed: Field::new(graph, run)?,
        run,
    };
    let (mut live, mut worst) = (CellSet::new(level.len(), run)?, Threat::Neutral);
    level.for_each_gate(run, |gate| {
        let threat = judge.threat_of(gate)?;
        worst = worst.max(threat);
        if threat >= least { live.insert(gate) } else { Ok(()) }
    })?;
    if worst == Threat::Weak && live.members().len() == 1 {
        live.clear();
    }
    Ok(live)
}

struct Judge<'a, G: Graph> {
    graph: &'a G,
    /// The least harm of a strong gate.
    strong_harm: u64,
    sides: Sides<'a>,
    doorsteps: Doorsteps<'a, G>,
    landings: CellSet<'a>,
    /// The routes to the landing at hand with every gate open, and with every gate closed.
    open: Field<'a, G>,
    closed: Field<'a, G>,
    run: &'a Run<'a>,
}

impl<G: Graph> Judge<'_, G> {
    fn threat_of(&mut self, gate: usize) -> Result<Threat> {
        self.find_ends(gate)?;
        let is_one_barrier = self.sides.are_one_barrier(self.doorsteps.members.of(gate));
        let (lifts_to_ask, mut harm) = (if is_one_barrier { 1 } else { usize::MAX }, 0);
        for index in 0..self.landings.members().len() {
            let landing = self.landings.members()[index] as usize;
            self.find_routes_to(landing)?;
            for doorstep in self.doorsteps.cells().iter().map(|&cell| cell as usize) {
                let mut lifts = self.doorsteps.members.of(gate).take(lifts_to_ask);
                let is_parted = lifts.any(|lift| self.sides.are_parted_by(lift, doorstep, landing));
                self.run.tick(self.landings.members().len())?;
                harm = harm.max(self.harm_from(doorstep, is_parted));
            }
            if harm >= self.strong_harm {
                return Ok(Threat::Strong);
            }
        }
        Ok(if harm == 0 { Threat::Neutral } else { Threat::Weak })
    }

    /// On the way to the landing at hand.
    fn harm_from(&self, doorstep: usize, is_parted: bool) -> u64 {
        let level = self.graph.level();
        let (open, closed) = (self.open.keys[doorstep], self.closed.keys[doorstep]);
        let may_not_close = is_parted && level.toll.is_none() && !level.cut_off;
        if open == Key::UNREACHED || may_not_close {
            0
        } else if closed == Key::UNREACHED {
            u64::MAX
        } else {
            closed.cost() - open.cost() - level.toll.filter(|_| is_parted).unwrap_or(0)
        }
    }

    fn find_ends(&mut self, gate: usize) -> Result<()> {
        self.doorsteps.find(&[gate as u32], self.run)?;
        self.landings.clear();
        self.doorsteps.landings(gate).try_for_each(|landing| self.landings.insert(landing))
    }

    /// Each field goes only as far as it takes to judge the doorsteps.
    fn find_routes_to(&mut self, landing: usize) -> Result<()> {
        let Self { graph, ref doorsteps, ref mut open, ref mut closed, run, .. } = *self;
        let farthest = search(open, landing, all_open, doorsteps, u64::MAX, run)?;
        let limit = self.strong_harm.saturating_add(farthest + graph.level().toll.unwrap_or(0));
        search(closed, landing, all_closed, doorsteps, limit, run).map(|_| ())
    }
}

/// Searches from a goal until it has settled the `wanted` cells, or passed a cost. Returns the last cost.
fn search<G: Graph>(
    field: &mut Field<G>,
    goal: usize,
    is_open: impl Setting,
    wanted: &Doorsteps<G>,
    limit: u64,
    run: &Run,
) -> Result<u64> {
    field.clear(run)?;
    field.offer(goal, Key::ZERO)?;
    let (mut missing, mut cost) = (wanted.cells().len(), 0);
    while missing > 0
        && cost <= limit
        && let Some(cell) = field.settle_next(&is_open, |_, _| true)?
    {
        missing -= usize::from(wanted.contains(cell));
        cost = field.keys[cell].cost();
        run.tick(1)?;
    }
    Ok(cost)
}
