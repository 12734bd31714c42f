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
    maze::{
        graph::{Graph, all_open},
        pruning::bottlenecks::Bottlenecks,
        search::field::for_runners_steps,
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

/// Where the runner can come from the starts with every gate open.
pub struct Origins<'a> {
    /// By cell: one more than a start that leads there, or 0. Empty if every cell is a start.
    starts: Buffer<'a, u32>,
}

impl<'a> Origins<'a> {
    pub fn new<G: Graph>(
        graph: &G,
        open: &[G::Key],
        starts: &[usize],
        run: &Run<'a>,
    ) -> Result<Self> {
        let mut origins = Buffer::zeroed(run, if starts.is_empty() { 0 } else { open.len() })?;
        let mut pending = Buffer::new(run);
        run.for_each(starts, |start| {
            let start = graph.level().padding.pad(start);
            pending.push(start)?;
            while let Some(cell) = pending.pop() {
                run.tick(1)?;
                if origins[cell] == 0 {
                    origins[cell] = start as u32 + 1;
                    let follow = |rank| pending.push(graph.head(cell, rank));
                    for_runners_steps(graph, open, cell, all_open, follow)?;
                }
            }
            Ok(())
        })?;
        Ok(Self { starts: origins })
    }

    /// A start that leads to the cell.
    pub fn of(&self, cell: usize) -> Option<usize> {
        self.starts.get(cell).map_or(Some(cell), |&start| (start as usize).checked_sub(1))
    }
}
