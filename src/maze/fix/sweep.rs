//! Hands gates to the keeper one at a time, for mazes whose gates are too many to solve for one by
//! one. The farthest from the exits go first, so all that lies nearer is still open, and races are
//! short.
//!
//! The runner leaves the routes that he takes with every gate open only when a gate on them closes.
//! So holding those gates is a fix, and the keeper has all the others from the beginning.

use super::handover::Handover;
use crate::{
    error::Result,
    maze::{
        containers::{cell_set::CellSet, heap::Heap},
        graph::{Graph, all_open},
        search::{
            field::{Field, for_runners_steps},
            origins::Origins,
        },
    },
    run::Run,
};

/// The gates on which the open route from some start depends.
pub fn gates_on_routes<'a, G: Graph>(
    graph: &G,
    starts: &[usize],
    run: &Run<'a>,
) -> Result<CellSet<'a>> {
    let open = Field::<G>::all_open(graph, run)?;
    let origins = Origins::new(graph, &open.keys, starts, run)?;
    let mut gates = CellSet::new(open.keys.len(), run)?;
    run.for_each(open.reached(), |cell| match cell as usize {
        cell if origins.of(cell).is_none() => Ok(()),
        cell => for_runners_steps(graph, &open.keys, cell, all_open, |rank| {
            graph.gates_on(cell, rank).try_for_each(|gate| gates.insert(gate))
        }),
    })?;
    Ok(gates)
}

/// Tries each of these gates, and returns those that were seen to give the keeper a loop. Those
/// are kept back from him, unless a set is given to be `kept`.
pub fn sweep<'a, G: Graph>(
    graph: &G,
    starts: &[usize],
    gates: &[u32],
    kept: Option<&CellSet>,
    run: &Run<'a>,
) -> Result<CellSet<'a>> {
    let open = Field::<G>::all_open(graph, run)?;
    let mut handover = Handover::new(graph, &open, starts, gates, run)?;
    let (mut farthest_first, mut exploits) = (Heap::new(run), CellSet::new(open.keys.len(), run)?);
    run.for_each(gates, |gate| {
        farthest_first.push(u64::MAX - handover.approach(gate as usize)?, gate)
    })?;
    while let Some((_, gate)) = farthest_first.pop() {
        let gives_loop = handover.gives_loop(gate as usize)?;
        if gives_loop {
            exploits.insert(gate as usize)?;
        }
        if kept.map_or(gives_loop, |kept| kept.contains(gate as usize)) {
            handover.take_back(gate as usize);
        } else {
            handover.leave_with_keeper()?;
        }
    }
    Ok(exploits)
}
