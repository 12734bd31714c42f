//! The gates that are worth holding for some starts.
//!
//! The runner leaves the routes that he takes with every gate open only when a gate on them closes.
//! So holding those gates is a fix, and a fix with none to spare lies among them.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        graph::{Graph, all_open},
        search::{
            field::{Field, for_runners_steps},
            origins::Origins,
        },
    },
    run::Run,
};

/// By gate: whether the open route from some start depends on it.
pub fn gates_on_routes<'a, G: Graph>(
    graph: &G,
    starts: &[usize],
    run: &Run<'a>,
) -> Result<Buffer<'a, bool>> {
    let (level, open) = (graph.level(), Field::<G>::all_open(graph, run)?);
    let origins = Origins::new(graph, &open.keys, starts, run)?;
    let mut is_on_route = Buffer::zeroed(run, level.len())?;
    run.for_each(open.reached(), |cell| {
        let cell = cell as usize;
        if origins.of(cell).is_none() {
            return Ok(());
        }
        for_runners_steps(graph, &open.keys, cell, all_open, |rank| {
            let entered = Some(graph.head(cell, rank)).filter(|&to| level.is_lift(to));
            for lift in graph.lifts_passed(cell, rank).chain(entered) {
                is_on_route[level.gates.of(lift)] = true;
            }
            Ok(())
        })
    })?;
    Ok(is_on_route)
}
