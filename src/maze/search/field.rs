//! One search from the goal, which gives every cell the runner's route under one setting of the
//! gates. Each first step in it can therefore be forced.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{frontier::Frontier, key::Key},
        graph::{Graph, Setting, Step, StepSet, all_open},
        level::cells::{EXIT, WALL},
    },
    run::{Run, STRIDE},
};

pub struct Field<'a, G: Graph, F = <G as Graph>::Frontier<'a>> {
    graph: &'a G,
    pub keys: Buffer<'a, G::Key>,
    frontier: F,
    goals: usize,
}

impl<'a, G: Graph, F: Frontier<'a>> Field<'a, G, F> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        Self::with_costs(graph, graph.open_steps_cost_alike() && graph.level().toll.is_none(), run)
    }

    fn with_costs(graph: &'a G, costs_are_alike: bool, run: &Run<'a>) -> Result<Self> {
        let level = graph.level();
        let keys = Buffer::mapped(run, &level.kinds, key_before_search)?;
        let room = level.padding.shape.cells() + level.lift_count;
        let frontier = Frontier::new(room, costs_are_alike, run)?;
        Ok(Self { graph, keys, frontier, goals: 0 })
    }

    /// The field towards the exits with every gate open.
    pub fn all_open(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let mut field = Self::with_costs(graph, graph.open_steps_cost_alike(), run)?;
        field.spread(&graph.level().exits, all_open, 1.0, run)?;
        Ok(field)
    }

    /// The cells to which the last search gave a route, nearest first, without its goals.
    pub fn reached(&self) -> &[u32] {
        &self.frontier.settled()[self.goals..]
    }

    pub fn goals(&self) -> &[u32] {
        &self.frontier.settled()[..self.goals]
    }

    /// Every cell that has a key from a search, some of them twice.
    pub fn settled(&self) -> &[u32] {
        self.frontier.settled()
    }

    pub fn settled_and_keys(&mut self) -> (&[u32], &mut [G::Key]) {
        (self.frontier.settled(), &mut self.keys)
    }

    /// The runner's steps from every cell reached, under the setting of the last search.
    pub fn steps<'r>(&self, is_open: impl Setting, run: &Run<'r>) -> Result<StepSet<'r>> {
        let level = self.graph.level();
        let mut steps = StepSet::of_directions(&self.keys, level, run)?;
        if level.any_ties || level.link_count > 0 {
            run.for_each(self.reached(), |cell| {
                for_runners_steps(self.graph, &self.keys, cell as usize, &is_open, |rank| {
                    steps.insert(cell as usize, rank);
                    Ok(())
                })
            })?;
        }
        Ok(steps)
    }

    /// The same after a search with every gate open.
    pub fn open_steps<'r>(&self, run: &Run<'r>) -> Result<StepSet<'r>> {
        self.graph.open_steps(&self.keys, run).unwrap_or_else(|| self.steps(all_open, run))
    }

    /// Those of the caller's cells that have a route, padded.
    pub fn with_routes<'r>(&self, cells: &[usize], run: &Run<'r>) -> Result<Buffer<'r, u32>> {
        let mut found = Buffer::new(run);
        run.for_each(cells, |cell| {
            let cell = self.graph.level().padding.pad(cell);
            if self.keys[cell] == Key::UNREACHED { Ok(()) } else { found.push(cell as u32) }
        })?;
        Ok(found)
    }

    /// Keeps only this many of the cells reached.
    pub fn keep_nearest(&mut self, count: usize) {
        self.frontier.truncate(self.goals + count);
    }

    /// Searches from `goals`. A closed lift still gets a key, since the
    /// runner may be standing on it. Each cell reached adds `pace` to the progress.
    pub fn spread(
        &mut self,
        goals: &[u32],
        is_open: impl Setting,
        pace: f64,
        run: &Run,
    ) -> Result<()> {
        run.for_each(goals, |goal| self.offer(goal as usize, Key::ZERO))?;
        self.goals = goals.len();
        self.settle_all(is_open, pace, run)
    }

    /// Goes on from the closed `lifts` that the search met, as new goals with all gates open. They
    /// get a key, which is returned, above that of every cell so far.
    pub fn spread_beyond(&mut self, lifts: &[u32], pace: f64, run: &Run) -> Result<G::Key> {
        let farthest = self.settled()[self.settled().len() - 1];
        let threshold = G::Key::new(self.keys[farthest as usize].cost() + 1, 0);
        self.goals = self.settled().len() + lifts.len();
        self.frontier.truncate(self.settled().len());
        run.for_each(lifts, |lift| self.offer(lift as usize, threshold))?;
        self.settle_all(all_open, pace, run).map(|()| threshold)
    }

    fn settle_all(&mut self, is_open: impl Setting, pace: f64, run: &Run) -> Result<()> {
        loop {
            let count = settle_some(self.graph, &mut self.keys, &mut self.frontier, &is_open)?;
            run.advance(pace * count as f64);
            run.tick(count)?;
            if count < STRIDE {
                return Ok(());
            }
        }
    }

    /// Undoes the last search, at a cost in proportion to it.
    pub fn clear(&mut self, run: &Run) -> Result<()> {
        let kinds = &*self.graph.level().kinds;
        let mut forget =
            |cell: u32| self.keys[cell as usize] = key_before_search(kinds[cell as usize]);
        run.for_each(self.frontier.settled(), |cell| {
            forget(cell);
            Ok(())
        })?;
        self.frontier.for_each_waiting(forget);
        self.frontier.truncate(0);
        self.goals = 0;
        Ok(())
    }

    /// Lets a search start from a cell with this route.
    pub fn offer(&mut self, cell: usize, key: G::Key) -> Result<()> {
        self.keys[cell] = key;
        self.frontier.offer(cell, key.cost(), key != Key::UNREACHED)
    }

    /// Settles and returns the nearest cell that is left. Only the routes that `matter` go on.
    #[inline(always)]
    pub fn settle_next(
        &mut self,
        is_open: impl Setting,
        matter: impl Fn(Step, G::Key) -> bool,
    ) -> Result<Option<usize>> {
        settle_one(self.graph, &mut self.keys, &mut self.frontier, is_open, matter)
    }

    /// Runs a search that may not change the keys of these cells, nor pass them.
    pub fn with_barred<T>(
        &mut self,
        cells: impl Iterator<Item = usize> + Clone,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let kinds = &self.graph.level().kinds;
        cells.clone().for_each(|cell| self.keys[cell] = Key::ZERO);
        let found = search(self);
        cells.for_each(|cell| self.keys[cell] = key_before_search(kinds[cell]));
        found
    }
}

/// Visits the rank of the runner's step from a cell whose key under this setting is final. Under any
/// ties, it visits each that begins a cheapest route. A goal has none.
#[inline(always)]
pub fn for_runners_steps<G: Graph>(
    graph: &G,
    keys: &[G::Key],
    cell: usize,
    is_open: impl Setting,
    mut visit: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let key = keys[cell];
    if !key.has_step() {
        return Ok(());
    }
    if !graph.level().any_ties {
        return visit(key.rank());
    }
    let is_cheapest = |step: Step| keys[step.to].cost() + step.cost == key.cost();
    let ranks = graph.ranks(cell, None);
    ranks
        .filter(|&rank| graph.step(cell, rank, &is_open).is_some_and(is_cheapest))
        .try_for_each(visit)
}

/// Whether the runner may take this step, given final keys under the setting that it has its cost by.
#[inline(always)]
pub fn is_runners_step<G: Graph>(graph: &G, keys: &[G::Key], step: Step) -> bool {
    let (key, onward) = (keys[step.from], keys[step.to]);
    let wins_ties = graph.level().any_ties || key.rank() == step.rank;
    wins_ties && onward != Key::UNREACHED && onward.cost() + step.cost == key.cost()
}

/// Whether he may turn straight back after a step, given the keys with every gate open.
pub fn turns_back<G: Graph>(graph: &G, open: &[G::Key], Step { from, to, rank, .. }: Step) -> bool {
    let back = graph.reverse(from, rank).and_then(|back| graph.step(to, back, all_open));
    back.is_some_and(|back| is_runners_step(graph, open, back))
}

/// Whether he may do so after each step that a setting leaves him. Then it gives the keeper a loop,
/// if it leaves a route too.
pub fn only_turns_back<G: Graph>(
    graph: &G,
    open: &[G::Key],
    cell: usize,
    is_open: impl Setting,
) -> bool {
    graph.steps_from(cell, is_open).all(|step| turns_back(graph, open, step))
}

fn key_before_search<K: Key>(kind: u8) -> K {
    if (kind == WALL) | (kind == EXIT) { K::ZERO } else { K::UNREACHED }
}

/// Settles up to a stride of cells, and returns how many. As a function of its own, it tells the
/// compiler that the keys and the frontier do not overlap.
#[inline(never)]
fn settle_some<'a, G: Graph>(
    graph: &G,
    keys: &mut [G::Key],
    frontier: &mut impl Frontier<'a>,
    is_open: &impl Setting,
) -> Result<usize> {
    for count in 0..STRIDE {
        if settle_one(graph, keys, frontier, is_open, |_, _| true)?.is_none() {
            return Ok(count);
        }
    }
    Ok(STRIDE)
}

#[inline(always)]
fn settle_one<'a, G: Graph>(
    graph: &G,
    keys: &mut [G::Key],
    frontier: &mut impl Frontier<'a>,
    is_open: impl Setting,
    matter: impl Fn(Step, G::Key) -> bool,
) -> Result<Option<usize>> {
    let Some(cell) = frontier.settle(keys) else { return Ok(None) };
    let onward = keys[cell].cost();
    graph.steps_into(cell, is_open, |step| {
        let (known, cost) = (keys[step.from], onward + step.cost);
        let key = Key::new(cost, step.rank);
        if !matter(step, key) {
            return Ok(());
        }
        keys[step.from] = known.min(key);
        frontier.offer(step.from, cost, known >= Key::new(cost + 1, 0))
    })?;
    Ok(Some(cell))
}
