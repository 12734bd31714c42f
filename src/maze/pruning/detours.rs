//! Lists the steps that opening gates might force, given a *closed* field of routes that are always
//! there.
//!
//! The runner's route is the best under its setting from every cell along it. So from each of them
//! it beats the closed route or is that route, and it is taut: it never turns where open floor
//! offers a cheaper or preferred way. A search backwards from the gates over routes with those two
//! properties visits only the cells that gates can help, and lists every step that might be forced.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, key::Key},
        graph::{Graph, StepName, StepSet, all_open},
    },
    run::Run,
};

/// What is known of the runner's routes, whatever the setting.
#[derive(Clone, Copy)]
pub struct Bounds<'k, K> {
    /// By cell: a route that is always there.
    pub closed: &'k [K],
    /// Whether that is the route with every gate closed, and the lifts are independent.
    pub are_exact: bool,
}

pub struct Detours<'a, G: Graph> {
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
    /// Where there is no closed route to beat, a detour must still beat this.
    horizon: G::Key,
}

impl<'a, G: Graph> Detours<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let len = graph.level().len();
        Ok(Self {
            graph,
            waiting: Heap::new(run),
            starts: Buffer::new(run),
            listed: StepSet::new(len, run)?,
            candidates: StepSet::new(len, run)?,
            best: Buffer::zeroed(run, len)?,
            horizon: Key::ZERO,
        })
    }

    /// Takes a closed route from a cell as one that detours may join.
    pub fn seed(&mut self, cell: usize, closed: G::Key) -> Result<()> {
        // Where steps run both ways, a detour comes to cells with no closed route only through
        // some seed, and beats the route from there.
        self.horizon = self.horizon.max(Key::new(closed.cost(), 0));
        self.waiting.push(closed.cost(), StepName { cell: cell as u32, rank: closed.rank() as u32 })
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
        let graph = self.graph;
        graph.steps_into(onward.cell as usize, all_open, |step| {
            let (key, closed) =
                (G::Key::new(cost + step.cost, step.rank), bounds.closed[step.from]);
            let to_beat = if closed == Key::UNREACHED { self.horizon } else { closed };
            if key < to_beat
                && !self.listed.contains(step.from, step.rank)
                && graph.is_taut(step, onward.rank as usize)
            {
                self.listed.insert(step.from, step.rank);
                self.candidates.insert(step.from, step.rank);
                self.best[step.from] = self.best[step.from].min(key);
                let start = StepName { cell: step.from as u32, rank: step.rank as u32 };
                self.waiting.push(key.cost(), start)?;
            }
            Ok(())
        })?;
        Ok(Some(onward.cell as usize))
    }

    /// The runner's route with every gate open.
    pub fn open_key(&self, cell: usize, bounds: Bounds<G::Key>) -> G::Key {
        self.best[cell].min(bounds.closed[cell])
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

    /// Undoes the listing, and tells `forget` of each cell that it touched.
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
