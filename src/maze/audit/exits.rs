//! The audit of a maze whose runner heads for the exits.

use super::{
    Finding,
    closure::{Closure, Search},
    loops::Fields,
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        graph::Graph,
        pruning::bottlenecks::Bottlenecks,
        search::{
            growing::{Growing, Spreading},
            origins::Origins,
            repair::Repair,
        },
    },
    run::Run,
};

/// In the order of their gates. With no `starts`, which are the caller's cells, every cell is one.
pub fn audit<'a, G: Graph>(
    graph: &G,
    starts: &[usize],
    run: &Run<'a>,
) -> Result<Buffer<'a, Finding>> {
    let (level, mut findings) = (graph.level(), Buffer::new(run));
    let mut open = Spreading::all_open(graph, run)?;
    let origins = Origins::new(graph, open.keys(), starts, run)?;
    let is_reached = &|cell| origins.of(cell).is_some();
    let (bottlenecks, mut closure) = (Bottlenecks::new(graph, run)?, Closure::new(graph, run)?);
    let mut closed = Repair::new(graph, open.keys(), run)?;
    level.for_each_gate(run, |gate| {
        closure.find_doorsteps(gate)?;
        if !closure.doorsteps.cells().iter().any(|&cell| is_reached(cell as usize)) {
            return Ok(());
        }
        closed.restart(&[gate as u32], &closure.doorsteps, open.keys(), run)?;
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
