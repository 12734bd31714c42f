//! A graph's steps, looked at from the cells that they leave.

use crate::{
    error::Result,
    maze::{
        graph::{Graph, Setting, Step, all_open},
        level::cells::WALL,
    },
    run::Run,
};

/// Those that a setting allows from a cell that is no wall.
pub fn steps_from(
    graph: &impl Graph,
    from: usize,
    is_open: impl Setting,
) -> impl Iterator<Item = Step> {
    let steps = graph.ranks(from, None).filter_map(move |rank| graph.step(from, rank, &is_open));
    steps.filter(|step| graph.level().kinds[step.to] != WALL)
}

/// With every gate open.
pub fn for_each_step(
    graph: &impl Graph,
    run: &Run,
    mut visit: impl FnMut(Step) -> Result<()>,
) -> Result<()> {
    let level = graph.level();
    run.for_range(0..level.len(), |from| match level.kinds[from] {
        WALL => Ok(()),
        _ => steps_from(graph, from, all_open).try_for_each(&mut visit),
    })
}

pub fn all_closed(_from: usize, _to: usize, _gate: usize) -> bool {
    false
}
