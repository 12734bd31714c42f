//! The gates whose closing changes no cheapest route, wherever the player stands.
//!
//! A route that depends on a gate comes to it from a *doorstep*, and last leaves it for a *landing*.
//! The gate is *neutral* if, for every such pair, one of these holds:
//!
//! - The cost between them is the same with every gate closed as with every gate open.
//! - The gate parts them, and closing every gate adds only the one toll that all routes must pay.
//! - The gate parts them and is a wall when closed, and the keeper may not cut the runner off.
//!
//! Whatever the other gates do, the runner's step with this one closed then starts a route that is
//! also cheapest with it open. So a maze whose gates are all neutral is safe. Under any ties the
//! keeper can have that step anyway, so each neutral gate can be held open.

use crate::{
    error::Result,
    maze::{
        containers::{cell_set::CellSet, key::Key},
        graph::{Graph, Setting, Step, all_open},
        level::{cells::WALL, members::Members},
        pruning::bottlenecks::{Bottlenecks, Sides},
        search::field::Field,
    },
    run::Run,
};

/// The gates that are not neutral.
pub fn live_gates<'a>(graph: &impl Graph, run: &Run<'a>) -> Result<CellSet<'a>> {
    let level = graph.level();
    let mut judge = Judge {
        graph,
        members: Members::new(level, run)?,
        sides: Sides::new(Bottlenecks::new(graph, run)?, run)?,
        doorsteps: CellSet::new(level.len(), run)?,
        landings: CellSet::new(level.len(), run)?,
        open: Field::new(graph, run)?,
        closed: Field::new(graph, run)?,
        run,
    };
    let mut live = CellSet::new(level.len(), run)?;
    level.for_each_gate(
        run,
        |gate| if judge.is_neutral(gate)? { Ok(()) } else { live.insert(gate) },
    )?;
    Ok(live)
}

struct Judge<'a, G: Graph> {
    graph: &'a G,
    members: Members<'a>,
    sides: Sides<'a>,
    doorsteps: CellSet<'a>,
    landings: CellSet<'a>,
    /// The routes to the landing at hand with every gate open, and with every gate closed.
    open: Field<'a, G>,
    closed: Field<'a, G>,
    run: &'a Run<'a>,
}

impl<G: Graph> Judge<'_, G> {
    fn is_neutral(&mut self, gate: usize) -> Result<bool> {
        self.find_ends(gate)?;
        let is_one_barrier = self.sides.are_one_barrier(self.members.of(gate));
        for index in 0..self.landings.members().len() {
            let landing = self.landings.members()[index] as usize;
            self.find_routes_to(landing)?;
            let is_unharmed = |&doorstep: &u32| {
                let doorstep = doorstep as usize;
                let is_parted = is_one_barrier && self.sides.are_parted_by(gate, doorstep, landing);
                self.is_unharmed(doorstep, is_parted)
            };
            if !self.doorsteps.members().iter().all(is_unharmed) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_unharmed(&self, doorstep: usize, is_parted: bool) -> bool {
        let (level, open) = (self.graph.level(), self.open.keys[doorstep]);
        let costs_more_by = |added| self.closed.keys[doorstep].cost() == open.cost() + added;
        match level.toll {
            _ if open == Key::UNREACHED => true,
            _ if !is_parted => costs_more_by(0),
            Some(toll) => costs_more_by(toll),
            None => !level.cut_off,
        }
    }

    fn find_ends(&mut self, gate: usize) -> Result<()> {
        let Self { graph, ref members, ref mut doorsteps, ref mut landings, run, .. } = *self;
        let level = graph.level();
        let is_off_gate = |&cell: &usize| level.kinds[cell] != WALL && level.gates.of(cell) != gate;
        doorsteps.clear();
        landings.clear();
        members.of(gate).try_for_each(|lift| {
            run.tick(1)?;
            let heads = graph.ranks(lift, None).map(|rank| graph.head(lift, rank));
            heads.filter(is_off_gate).try_for_each(|to| landings.insert(to))?;
            graph.steps_into(lift, all_open, |Step { from, .. }| {
                if is_off_gate(&from) { doorsteps.insert(from) } else { Ok(()) }
            })
        })
    }

    /// Each field goes only as far as it takes to judge the doorsteps.
    fn find_routes_to(&mut self, landing: usize) -> Result<()> {
        let Self { graph, ref doorsteps, ref mut open, ref mut closed, run, .. } = *self;
        let farthest = search(open, landing, all_open, doorsteps, u64::MAX, run)?;
        let limit = farthest + graph.level().toll.unwrap_or(0);
        search(closed, landing, |_, _, _| false, doorsteps, limit, run).map(|_| ())
    }
}

/// Searches from a goal until it has settled the `wanted` cells, or passed a cost. Returns the last cost.
fn search<G: Graph>(
    field: &mut Field<G>,
    goal: usize,
    is_open: impl Setting,
    wanted: &CellSet,
    limit: u64,
    run: &Run,
) -> Result<u64> {
    field.clear(run)?;
    field.offer(goal, Key::ZERO)?;
    let (mut missing, mut cost) = (wanted.members().len(), 0);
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
