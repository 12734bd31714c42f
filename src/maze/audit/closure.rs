//! What closing one gate does to the runner.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{
            key::Key,
            loop_search::{Follow, LoopSearch},
        },
        graph::Graph,
        search::{
            doorsteps::Doorsteps,
            field::for_runners_steps,
            growing::{COMPLETE, Growing, all_but},
        },
    },
    run::Run,
};

/// The fields with a gate open and closed, towards the same goals.
pub struct Fields<'f, K> {
    pub gate: usize,
    pub open: &'f mut dyn Growing<K>,
    pub closed: &'f mut dyn Growing<K>,
}

impl<K: Key> Fields<'_, K> {
    /// Follows the runner's steps from a cell, as far as they are known. No loop comes nearer to the
    /// goals than `floor`.
    fn follow(
        &self,
        graph: &impl Graph<Key = K>,
        cell: usize,
        floor: u64,
        follow: Follow,
    ) -> Result<()> {
        let (open, closed) = (self.open.keys(), self.closed.keys());
        if !(floor..self.open.horizon()).contains(&open[cell].cost()) {
            return Ok(());
        }
        let mut follow = |rank| follow(graph.head(cell, rank));
        let can_close = graph.level().gates.of(cell) != self.gate;
        if can_close && self.closed.knows(cell) {
            for_runners_steps(graph, closed, cell, all_but(Some(self.gate)), &mut follow)?;
        }
        for_runners_steps(graph, open, cell, all_but(None), follow)
    }
}

#[derive(Clone, Copy)]
pub struct Harm {
    /// In the caller's costs.
    pub detour: u64,
    pub seals: bool,
    /// If not, every step with the gate closed is a cheapest one with it open.
    may_loop: bool,
    /// The least cost from a doorstep. No route from nearer than that changes.
    floor: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    EndlessFrom(usize),
    Harmless,
    GaveUp,
}

pub struct Closure<'a, G> {
    graph: &'a G,
    pub doorsteps: Doorsteps<'a, G>,
    /// The doorsteps on which the keeper may seal the runner in.
    sealed: Buffer<'a, u32>,
    loops: LoopSearch<'a>,
    run: &'a Run<'a>,
}

impl<'a, G: Graph> Closure<'a, G> {
    pub fn new(graph: &'a G, run: &'a Run) -> Result<Self> {
        Ok(Self {
            graph,
            doorsteps: Doorsteps::new(graph, run)?,
            sealed: Buffer::new(run),
            loops: LoopSearch::new(graph.level().len(), run)?,
            run,
        })
    }

    pub fn find_doorsteps(&mut self, gate: usize) -> Result<()> {
        self.doorsteps.find(&[gate as u32], self.run)
    }

    /// `is_behind` picks doorsteps whose every route is known to enter the gate. It spares a search
    /// of all that lies there for another way.
    pub fn measure(
        &mut self,
        Fields { gate, open, closed }: &mut Fields<G::Key>,
        is_behind: &dyn Fn(usize) -> bool,
    ) -> Result<Harm> {
        let (level, run) = (self.graph.level(), self.run);
        let mut harm = Harm { detour: 0, seals: false, may_loop: false, floor: u64::MAX };
        let mut hides_detours = false;
        self.sealed.clear();
        for &doorstep in self.doorsteps.cells() {
            let (cell, is_behind) = (doorstep as usize, is_behind(doorstep as usize));
            let is_shut_in = is_behind && level.toll.is_none();
            let Some(before) = open.cost_from(cell, run)? else { continue };
            harm.floor = harm.floor.min(before);
            if let Some(after) = if is_shut_in { None } else { closed.cost_from(cell, run)? } {
                let paid_by_all = level.toll.filter(|_| is_behind).unwrap_or(0);
                harm.detour = harm.detour.max(after - before);
                harm.may_loop |= after - before != paid_by_all;
                continue;
            }
            hides_detours |= !is_behind;
            if level.cut_off {
                self.sealed.push(doorstep)?;
            }
        }
        // By one-way steps, a cell whose route led to a sealed doorstep may have another.
        for index in 0..if hides_detours { closed.met().len() } else { 0 } {
            let cell = closed.met()[index] as usize;
            if level.gates.of(cell) != *gate
                && let Some(after) = closed.cost_from(cell, run)?
            {
                let before = open.cost_from(cell, run)?.expect("opening takes no route away");
                harm.detour = harm.detour.max(after - before);
                harm.may_loop |= after > before;
            }
            run.tick(1)?;
        }
        let detour = harm.detour * self.graph.cost_unit();
        Ok(Harm { detour, seals: !self.sealed.is_empty(), ..harm })
    }

    /// Looks for an endless cell that `is_reached`, in ever wider circles, until the fields have
    /// grown by about `patience` cells.
    pub fn search(
        &mut self,
        fields: &mut Fields<G::Key>,
        harm: Harm,
        is_reached: &dyn Fn(usize) -> bool,
        patience: usize,
    ) -> Result<Search> {
        if !harm.may_loop && !harm.seals {
            return Ok(Search::Harmless);
        }
        let mut cells = 16;
        loop {
            self.loops.restart(&self.sealed, self.run)?;
            for &root in
                [&*self.sealed, self.doorsteps.cells(), fields.closed.met()].into_iter().flatten()
            {
                let root = root as usize;
                let steps = |cell, follow: Follow| {
                    fields.follow(self.graph, cell, harm.floor, follow).map(|()| false)
                };
                if is_reached(root) && self.loops.leads_to_loop(root, self.run, steps)? {
                    return Ok(Search::EndlessFrom(root));
                }
            }
            if fields.open.horizon().min(fields.closed.horizon()) == COMPLETE {
                return Ok(Search::Harmless);
            } else if cells > patience {
                return Ok(Search::GaveUp);
            }
            fields.open.grow(cells, self.run)?;
            fields.closed.grow(cells, self.run)?;
            cells = cells.saturating_mul(4);
        }
    }
}
