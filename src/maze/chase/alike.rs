//! Targets that need no trying under any ties, because others stand for them. It only saves time.
//!
//! A *hall* is a large stretch of floor. The rest of the maze falls into *wings*, each joined to the
//! hall at the cells of its *rim*. Say that the player is in the hall, and that no gate shortens the
//! route to him from any rim. Then in the hall the runner only ever gets nearer, and what he can be made
//! to do in a wing depends only on how the costs from the cells of its rim differ. If the rims are
//! farther apart than they are wide, no loop passes through two wings. So of such targets it is enough
//! to try, for each wing, one for each pattern of those costs, and there are few.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{heap::Heap, partition::Partition},
        graph::{Graph, Setting, Step, all_closed, all_open},
        level::cells::WALL,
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
        let is_inside = |cell: usize| stretches[cell] as usize == name;
        let mut inside = Buffer::mapped(run, targets, |cell| cell)?;
        inside.retain(|&cell| is_inside(cell as usize));
        let rims = rims(graph, is_inside, run)?;
        keep_those_that_suit(graph, &rims, &mut inside, run)?;
        inside.iter().for_each(|&cell| is_spare[cell as usize] = true);
        for rim in rims.chunk_by(|one, next| one.wing == next.wing).filter(|_| !inside.is_empty()) {
            for alike in seen_from(graph, rim, &inside, run)?
                .chunk_by(|one, next| one.pattern == next.pattern)
            {
                is_spare[alike[0].cell as usize] = false;
            }
        }
    }
    targets.retain(|&target| !is_spare[target as usize]);
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RimCell {
    wing: u32,
    cell: u32,
}

/// The rims of the hall, one wing's after another's.
fn rims<'a>(
    graph: &impl Graph,
    is_inside: impl Fn(usize) -> bool,
    run: &Run<'a>,
) -> Result<Buffer<'a, RimCell>> {
    let wings = connected(graph, |step| !is_inside(step.from) && !is_inside(step.to), run)?;
    let mut rims = Buffer::new(run);
    for_each_step(graph, run, |Step { from, to, .. }| match (is_inside(from), is_inside(to)) {
        (true, false) => rims.push(RimCell { wing: wings[to], cell: from as u32 }),
        (false, true) => rims.push(RimCell { wing: wings[from], cell: to as u32 }),
        _ => Ok(()),
    })?;
    rims.sort_unstable();
    let mut last = None;
    rims.retain(|&cell| last.replace(cell) != Some(cell));
    Ok(rims)
}

/// Keeps the targets whose costs from the rims no gate changes, or none if two rims are too near.
fn keep_those_that_suit(
    graph: &impl Graph,
    rims: &[RimCell],
    targets: &mut Buffer<u32>,
    run: &Run,
) -> Result<()> {
    for rim in rims.chunk_by(|one, next| one.wing == next.wing) {
        let (mut width, mut gap) = (0, u64::MAX);
        for source in rim {
            let open = costs_from(graph, source.cell, all_open, run)?;
            let closed = costs_from(graph, source.cell, all_closed, run)?;
            let is_fixed = |cell: usize| open[cell] != UNREACHED && open[cell] == closed[cell];
            targets.retain(|&target| is_fixed(target as usize));
            for &RimCell { wing, cell } in rims {
                match wing == source.wing {
                    true => width = open[cell as usize].max(width),
                    false => gap = open[cell as usize].min(gap),
                }
            }
            if gap <= width || targets.is_empty() {
                targets.clear();
                return Ok(());
            }
        }
    }
    Ok(())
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

/// The targets in the order of their patterns.
fn seen_from<'a>(
    graph: &impl Graph,
    rim: &[RimCell],
    targets: &[u32],
    run: &Run<'a>,
) -> Result<Buffer<'a, Sighting>> {
    let unseen = |cell| Sighting { pattern: 0, difference: 0, cell, last_cost: 0 };
    let mut seen = Buffer::mapped(run, targets, unseen)?;
    for (index, source) in rim.iter().enumerate() {
        let costs = costs_from(graph, source.cell, all_open, run)?;
        for sighting in seen.iter_mut() {
            let cost = costs[sighting.cell as usize];
            (sighting.difference, sighting.last_cost) =
                (cost.wrapping_sub(sighting.last_cost), cost);
        }
        if index > 0 {
            split_patterns(&mut seen);
        }
    }
    Ok(seen)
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
    source: u32,
    is_open: impl Setting,
    run: &Run<'a>,
) -> Result<Buffer<'a, u64>> {
    let (mut costs, mut due) =
        (Buffer::filled(run, graph.level().len(), UNREACHED)?, Heap::new(run));
    due.push(0, source)?;
    while let Some((cost, cell)) = due.pop() {
        run.tick(1)?;
        if costs[cell as usize] == UNREACHED {
            costs[cell as usize] = cost;
            let mut steps = graph
                .steps_from(cell as usize, &is_open)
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

/// With every gate open.
fn for_each_step(
    graph: &impl Graph,
    run: &Run,
    mut visit: impl FnMut(Step) -> Result<()>,
) -> Result<()> {
    let level = graph.level();
    run.for_range(0..level.len(), |from| match level.kinds[from] {
        WALL => Ok(()),
        _ => graph.steps_from(from, all_open).try_for_each(&mut visit),
    })
}
