//! The audit of a maze whose runner heads for the exits.

use super::{
    Finding,
    closure::{Closure, Search},
    growing::{Growing, Spreading},
    loops::Fields,
    repair::Repair,
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{graph::Graph, pruning::bottlenecks::Bottlenecks, search::origins::Origins},
    run::Run,
};

/// In the order of their gates. With no `starts`, which are the caller's cells, every cell is one.
pub fn audit<'a, G: Graph>(
    graph: &G,
    starts: &[usize],
    run: &Run<'a>,
) -> Result<Buffer<'a, Finding>> {
    let (level, mut findings) = (graph.level(), Buffer::new(run));
    let mut open = Spreading::new(graph, run)?;
    open.restart(&level.exits, None, run)?;
    open.grow(usize::MAX, run)?;
    let origins = Origins::new(graph, open.keys(), starts, run)?;
    let is_reached = &|cell| origins.of(cell).is_some();
    let (bottlenecks, mut closure) = (Bottlenecks::new(graph, run)?, Closure::new(graph, run)?);
    let mut closed = Repair::new(graph, open.keys(), run)?;
    level.for_each_gate(run, |gate| {
        closure.find_doorsteps(gate)?;
        let doorsteps = closure.doorsteps.members().iter().map(|&cell| cell as usize);
        if !doorsteps.clone().any(is_reached) {
            return Ok(());
        }
        closed.restart(gate, doorsteps.chain(closure.members.of(gate)), open.keys(), run)?;
        let fields = &mut Fields { gate, open: &mut open, closed: &mut closed };
        let harm = closure.measure(fields, &|cell| bottlenecks.is_behind(cell, gate))?;
        let Search::EndlessFrom(cell) = closure.search(fields, harm, is_reached, usize::MAX)?
        else {
            return Ok(());
        };
        let start = origins.of(cell).expect("it is reached");
        findings.push(Finding { gate, start, target: None, seals: harm.seals, detour: harm.detour })
    })?;
    Ok(findings)
}
