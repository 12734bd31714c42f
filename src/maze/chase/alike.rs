//! Targets that need no trying under any ties, because others stand for them. It only saves time.
//!
//! A *hall* is a large stretch of floor. The rest of the maze falls into *wings*, each joined to the hall
//! at the cells of its *rim*. Say that the player is in the hall, and that no gate shortens a route from
//! a rim to any cell of it. Then in the hall the runner only ever gets nearer, and what he can be made to
//! do in a wing depends only on how the costs from the cells of its rim differ. If the rims are farther
//! apart than they are wide, no loop passes through two wings. So it is enough to try, for each wing,
//! one target for each such pattern of costs, and there are few.

use super::steps::{all_closed, for_each_step, steps_from};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, partition::Partition},
        graph::{Graph, Setting, Step, all_open},
    },
    run::Run,
};

/// A hall has at least this part of the targets, so that there are few halls.
const HALL_SHARE: usize = 32;

const UNREACHED: u64 = u64::MAX;

/// Drops the targets that others stand for, and keeps the order of the rest.
pub fn thin_out(graph: &impl Graph, targets: &mut Buffer<u32>, run: &Run) -> Result<()> {
    let level = graph.level();
    let is_floor_to_floor = |Step { from, to, rank, .. }| {
        !level.is_lift(from) && !level.is_lift(to) && graph.step(from, rank, all_closed).is_some()
    };
    let stretches = connected(graph, is_floor_to_floor, run)?;
    let mut sizes = Buffer::<u32>::zeroed(run, level.len())?;
    targets.iter().for_each(|&target| sizes[stretches[target as usize] as usize] += 1);
    let mut is_spare = Buffer::zeroed(run, level.len())?;
    for name in (0..level.len()).filter(|&name| sizes[name] as usize * HALL_SHARE > targets.len()) {
        let hall = Hall::new(graph, |cell| stretches[cell] as usize == name, run)?;
        hall.mark_spare(targets, &mut is_spare, run)?;
    }
    targets.retain(|&target| !is_spare[target as usize]);
    Ok(())
}

struct Hall<'a, G, F> {
    graph: &'a G,
    contains: F,
    /// In order: the name of each wing, with each cell of its rim.
    rims: Buffer<'a, (u32, u32)>,
}

/// A target, as seen from the cells of one rim so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    /// It is the same for targets that those cells cannot tell apart.
    pattern: u32,
    /// The cost from the last of them, less that from the one before, with wrapping.
    difference: u64,
    cell: u32,
    last_cost: u64,
}

impl<'a, G: Graph, F: Fn(usize) -> bool> Hall<'a, G, F> {
    fn new(graph: &'a G, contains: F, run: &Run<'a>) -> Result<Self> {
        let wings = connected(graph, |step| !contains(step.from) && !contains(step.to), run)?;
        let mut rims = Buffer::new(run);
        for_each_step(graph, run, |Step { from, to, .. }| match (contains(from), contains(to)) {
            (true, false) => rims.push((wings[to], from as u32)),
            (false, true) => rims.push((wings[from], to as u32)),
            _ => Ok(()),
        })?;
        rims.sort_unstable();
        let mut last = None;
        rims.retain(|&pair| last.replace(pair) != Some(pair));
        Ok(Self { graph, contains, rims })
    }

    /// Marks those of its targets that are not the first of a pattern, if the argument above holds.
    fn mark_spare(&self, targets: &[u32], is_spare: &mut [bool], run: &Run) -> Result<()> {
        let mut inside = Buffer::mapped(run, targets, |cell| cell)?;
        inside.retain(|&cell| (self.contains)(cell as usize));
        inside.iter().for_each(|&cell| is_spare[cell as usize] = true);
        for rim in self.rims.chunk_by(|one, next| one.0 == next.0) {
            let Some(seen) = self.seen_from(rim, &inside, run)? else {
                inside.iter().for_each(|&cell| is_spare[cell as usize] = false);
                break;
            };
            for alike in seen.chunk_by(|one, next| one.pattern == next.pattern) {
                is_spare[alike[0].cell as usize] = false;
            }
        }
        Ok(())
    }

    /// The targets in the order of their patterns, unless the argument fails at this rim.
    fn seen_from<'r>(
        &self,
        rim: &[(u32, u32)],
        targets: &[u32],
        run: &Run<'r>,
    ) -> Result<Option<Buffer<'r, Sighting>>> {
        let unseen = |cell| Sighting { pattern: 0, difference: 0, cell, last_cost: 0 };
        let mut seen = Buffer::mapped(run, targets, unseen)?;
        let (mut width, mut gap) = (0, u64::MAX);
        for (index, &(wing, source)) in rim.iter().enumerate() {
            let Some(costs) = self.fixed_costs_from(source as usize, run)? else { return Ok(None) };
            for &(other, cell) in self.rims.iter() {
                let cost = costs[cell as usize];
                (width, gap) =
                    if other == wing { (width.max(cost), gap) } else { (width, gap.min(cost)) };
            }
            for sighting in seen.iter_mut() {
                let cost = costs[sighting.cell as usize];
                sighting.difference = cost.wrapping_sub(sighting.last_cost);
                sighting.last_cost = cost;
            }
            if index > 0 {
                split_patterns(&mut seen);
            }
        }
        Ok((gap > width).then_some(seen))
    }

    /// By cell, if every cell of the hall has a cost that no gate can change.
    fn fixed_costs_from<'r>(
        &self,
        source: usize,
        run: &Run<'r>,
    ) -> Result<Option<Buffer<'r, u64>>> {
        let open = costs_from(self.graph, source, all_open, run)?;
        let closed = costs_from(self.graph, source, all_closed, run)?;
        let is_fixed = |cell: usize| open[cell] != UNREACHED && open[cell] == closed[cell];
        Ok((0..open.len()).filter(|&cell| (self.contains)(cell)).all(is_fixed).then_some(open))
    }
}

/// Gives different patterns to the targets whose last differences are not the same.
fn split_patterns(seen: &mut [Sighting]) {
    seen.sort_unstable();
    let are_alike = |one: &Sighting, next: &Sighting| {
        (one.pattern, one.difference) == (next.pattern, next.difference)
    };
    for (alike, pattern) in seen.chunk_by_mut(are_alike).zip(0..) {
        alike.iter_mut().for_each(|sighting| sighting.pattern = pattern);
    }
}

/// Dijkstra's search along the steps, where a field goes against them.
fn costs_from<'a>(
    graph: &impl Graph,
    source: usize,
    is_open: impl Setting,
    run: &Run<'a>,
) -> Result<Buffer<'a, u64>> {
    let (mut costs, mut due) =
        (Buffer::filled(run, graph.level().len(), UNREACHED)?, Heap::new(run));
    due.push(0, source as u32)?;
    while let Some((cost, cell)) = due.pop() {
        run.tick(1)?;
        if costs[cell as usize] == UNREACHED {
            costs[cell as usize] = cost;
            let mut steps = steps_from(graph, cell as usize, &is_open)
                .filter(|step| costs[step.to] == UNREACHED);
            steps.try_for_each(|step| due.push(cost + step.cost, step.to as u32))?;
        }
    }
    Ok(costs)
}

/// By cell, the first of those that such steps connect it to, whichever way they run.
fn connected<'a>(
    graph: &impl Graph,
    connects: impl Fn(Step) -> bool,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let mut parts = Partition::new(graph.level().len(), run)?;
    for_each_step(graph, run, |step| {
        if connects(step) {
            parts.join(step.from, step.to);
        }
        Ok(())
    })?;
    parts.into_names(run)
}
