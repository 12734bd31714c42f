//! Lists the steps that opening gates might force, given a *closed* field of routes that are always
//! there.
//!
//! The runner's route is the best under its setting from every cell along it. So from each of them
//! it beats the closed route or is that route, and it is taut: it never turns where open floor
//! offers a cheaper or preferred way. A search backwards from the gates over routes with those two
//! properties visits only the cells that gates can help, and lists every step that might be forced.
//!
//! Under any ties a route may also tie with the closed one, or with a shortcut. But then it is a
//! cheapest route only if the shortcut is too, so the shortcut's last step must be listed as well.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, key::Key},
        graph::{Graph, Shortcut, Step, StepName, StepSet, all_open},
    },
    run::Run,
};

/// What is known of the runner's routes, whatever the setting.
#[derive(Clone, Copy)]
pub struct Bounds<'k, K> {
    /// By cell: a route that is always there.
    pub closed: &'k [K],
    /// By cell: that route, less the tolls of the barriers that every route from there must pass.
    /// The runner's route would cost no more than this with every gate open.
    pub net: &'k [K],
    /// Whether `closed` is the route with every gate closed, and the lifts are independent.
    pub are_exact: bool,
}

pub struct Prospects<'a, G: Graph> {
    pub graph: &'a G,
    waiting: Heap<'a, StepName>,
    /// The first step of each listed route, cheapest route first.
    pub starts: Buffer<'a, StepName>,
    listed: StepSet<'a>,
    /// The steps that a race may need: the listed ones and, unless the bounds are exact, the closed
    /// ones, less those that have been refuted.
    pub candidates: StepSet<'a>,
    /// By cell: the best listed route.
    best: Buffer<'a, G::Key>,
    /// Where there is no closed route to beat, a prospect must still beat this.
    horizon: G::Key,
    /// The junctions from which a route has been extended. The first is the cheapest.
    junctions_passed: Buffer<'a, bool>,
    /// The steps into the latest cell that were listed before, with their costs by the latest
    /// route.
    listed_before: Buffer<'a, (u64, StepName)>,
}

impl<'a, G: Graph> Prospects<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let (level, len) = (graph.level(), graph.level().len());
        Ok(Self {
            graph,
            waiting: Heap::new(run),
            starts: Buffer::new(run),
            listed: StepSet::new(level, run)?,
            candidates: StepSet::new(level, run)?,
            best: Buffer::zeroed(run, len)?,
            horizon: Key::ZERO,
            junctions_passed: Buffer::zeroed(run, if level.link_count > 0 { len } else { 0 })?,
            listed_before: Buffer::new(run),
        })
    }

    /// Takes a closed route from a cell as one that prospects may join.
    pub fn seed(&mut self, cell: usize, closed: G::Key) -> Result<()> {
        // Where steps run both ways, a prospect comes to cells with no closed route only through
        // some seed, and beats the route from there.
        self.horizon = self.horizon.max(Key::new(closed.cost(), 0));
        self.waiting.push(closed.cost(), StepName { cell: cell as u32, rank: closed.rank() as u32 })
    }

    /// Makes starts of the closed steps from a cell that `are_wanted`.
    pub fn seed_candidates(
        &mut self,
        cell: usize,
        cost: u64,
        are_wanted: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let ranks = self.graph.ranks(cell, Some(&self.candidates));
        let start = |rank| StepName { cell: cell as u32, rank: rank as u32 };
        ranks
            .filter(|&rank| are_wanted(rank))
            .try_for_each(|rank| self.waiting.push(cost, start(rank)))
    }

    /// Wants every route through the cells that have no closed one.
    pub fn lift_horizon(&mut self) {
        self.horizon = Key::UNREACHED;
    }

    /// Lists the cheapest waiting route, unless it costs more than `limit`, and returns its cell.
    #[inline(always)]
    pub fn list_next(&mut self, limit: u64, bounds: Bounds<G::Key>) -> Result<Option<usize>> {
        let Some((cost, onward)) = self.waiting.pop() else { return Ok(None) };
        self.starts.push(onward)?;
        if cost > limit {
            return Ok(None);
        }
        let (graph, cell) = (self.graph, onward.cell as usize);
        if graph.is_junction(cell) && std::mem::replace(&mut self.junctions_passed[cell], true) {
            return Ok(Some(cell));
        }
        let mut any_new = false;
        graph.steps_into(cell, all_open, |step| {
            any_new |= self.list(step, cost + step.cost, onward.rank as usize, bounds)?;
            Ok(())
        })?;
        // A route by one of those may have lost a tie to a step that was not listed yet.
        while let Some((cost, start)) = self.listed_before.pop() {
            if any_new {
                self.waiting.push(cost, start)?;
            }
        }
        Ok(Some(cell))
    }

    /// Lists a step, if a route of this cost by it and `then` might be the runner's. Returns
    /// whether that makes it a candidate for the first time.
    #[inline(always)]
    fn list(&mut self, step: Step, cost: u64, then: usize, bounds: Bounds<G::Key>) -> Result<bool> {
        let Step { from, rank, .. } = step;
        let (key, net) = (G::Key::new(cost, rank), bounds.net[from]);
        let any_ties = self.graph.level().any_ties;
        let only_ties = any_ties && cost == net.cost();
        if !only_ties && key >= if net == Key::UNREACHED { self.horizon } else { net } {
            return Ok(false);
        }
        let start = StepName { cell: from as u32, rank: rank as u32 };
        if self.listed.contains(from, rank) {
            if any_ties && !only_ties {
                self.listed_before.push((cost, start))?;
            }
            return Ok(false);
        }
        let wins_tie = |Shortcut { first_rank, last, .. }| match any_ties {
            true => !self.candidates.contains(last.from, last.rank),
            false => first_rank < rank,
        };
        if !self.graph.is_taut(step, then, wins_tie) {
            return Ok(false);
        }
        let is_new = !self.candidates.contains(from, rank);
        self.listed.insert(from, rank);
        self.candidates.insert(from, rank);
        self.best[from] = self.best[from].min(key);
        // A route that is no cheaper than the closed one helps no other cell.
        if only_ties {
            self.starts.push(start)?
        } else {
            self.waiting.push(cost, start)?
        };
        Ok(is_new)
    }

    /// The runner's route with every gate open.
    pub fn open_key(&self, cell: usize, bounds: Bounds<G::Key>) -> G::Key {
        self.best[cell].min(bounds.net[cell])
    }

    /// That cuts short the races of all the routes that would have taken the step.
    pub fn refute(&mut self, cell: usize, rank: usize) {
        let level = self.graph.level();
        // A route may still take the step if it can cross this gate closed, as the runner cannot.
        let is_crossed_closed = level.is_lift(cell) && level.toll.is_some();
        if level.gates.are_lone() || !is_crossed_closed {
            self.candidates.remove(cell, rank);
        }
    }

    /// Undoes a listing on a grid, and tells `forget` of each cell that it touched.
    pub fn clear(&mut self, mut forget: impl FnMut(usize), run: &Run) -> Result<()> {
        for StepName { cell, rank } in self.starts.iter().copied().chain(self.waiting.items()) {
            let (cell, rank) = (cell as usize, rank as usize);
            self.listed.remove(cell, rank);
            self.candidates.remove(cell, rank);
            self.best[cell] = Key::UNREACHED;
            forget(cell);
            run.tick(4)?;
        }
        self.starts.clear();
        self.waiting.clear();
        self.horizon = Key::ZERO;
        Ok(())
    }
}
