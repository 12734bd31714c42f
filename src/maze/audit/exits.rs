//! The audit of a maze whose runner heads for the exits.

use super::{
    Finding,
    closure::{Closure, Fields, Search},
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::Graph,
        pruning::bottlenecks::Bottlenecks,
        search::{
            field::only_turns_back,
            growing::{Growing, Spreading, all_but},
            origins::Origins,
            repair::Repair,
        },
    },
    run::Run,
};

/// Whether the findings must have their detours and their `seals`, which takes a search for each.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Full,
    GatesOnly,
}

/// In the order of their gates. With no `starts`, which are the caller's cells, every cell is one.
pub fn audit<'a, G: Graph>(
    graph: &G,
    starts: &[usize],
    detail: Detail,
    run: &Run<'a>,
) -> Result<Buffer<'a, Finding>> {
    let (level, mut findings) = (graph.level(), Buffer::new(run));
    let mut open = run.share(0.0, || Spreading::all_open(graph, run))?;
    let origins = Origins::new(graph, open.keys(), starts, run)?;
    let is_reached = &|cell| origins.of(cell).is_some();
    let (bottlenecks, mut closure) = (Bottlenecks::new(graph, run)?, Closure::new(graph, run)?);
    let mut closed = Repair::new(graph, open.keys(), run)?;
    level.for_each_gate(run, |gate| {
        closure.find_doorsteps(gate)?;
        let doorsteps = closure.doorsteps.cells().iter().map(|&cell| cell as usize);
        let mut reached = doorsteps.filter(|&cell| is_reached(cell)).peekable();
        if reached.peek().is_none() {
            return Ok(());
        }
        let finding = |cell, seals, detour| {
            let start = origins.of(cell).expect("it is reached");
            Finding { gate, start, target: None, seals, detour }
        };
        let members = &closure.doorsteps.members;
        let may_close =
            |cell| level.cut_off || bottlenecks.way_round(graph, cell, gate, members) == Some(true);
        let loops = |&cell: &usize| {
            open.keys()[cell].has_step()
                && only_turns_back(graph, open.keys(), cell, all_but(Some(gate)))
                && may_close(cell)
        };
        if detail == Detail::GatesOnly
            && let Some(cell) = reached.find(loops)
        {
            return findings.push(finding(cell, false, 0));
        }
        closed.restart(&[gate as u32], &closure.doorsteps, open.keys(), run)?;
        let fields = &mut Fields { gate, open: &mut open, closed: &mut closed };
        let harm = closure.measure(fields, &|cell| bottlenecks.is_behind(cell, gate))?;
        match closure.search(fields, harm, is_reached, usize::MAX)? {
            Search::EndlessFrom(cell) => findings.push(finding(cell, harm.seals, harm.detour)),
            _ => Ok(()),
        }
    })?;
    Ok(findings)
}
