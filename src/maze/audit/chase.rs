//! The audit of a maze whose runner hunts a player, who stands by a gate and works it.

use super::{
    Finding,
    closure::{Closure, Fields, Search},
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::cell_set::CellSet,
        graph::Graph,
        pruning::bottlenecks::{Bottlenecks, Sides},
        search::growing::Spreading,
    },
    run::Run,
};

/// To show that a target has no loop can take a search of the whole maze. So that is put off after
/// about this many cells, and is spared if a target with as long a detour has one.
const PATIENCE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Every gate at fault, each with its longest detour.
    Thorough,
    /// One gate at most, and only by a loop that is near it.
    Glance,
}

/// In the order of their gates. The player is tried only where he `may_stand`.
pub fn chase<'a, G: Graph>(
    graph: &G,
    may_stand: &dyn Fn(usize) -> bool,
    effort: Effort,
    run: &Run<'a>,
) -> Result<Buffer<'a, Finding>> {
    let (level, mut findings) = (graph.level(), Buffer::new(run));
    let mut chaser = Chaser {
        sides: Sides::new(Bottlenecks::new(graph, run)?, run)?,
        closure: Closure::new(graph, run)?,
        open: Spreading::new(graph, run)?,
        closed: Spreading::new(graph, run)?,
        worst: None,
        run,
    };
    let (mut targets, mut put_off) = (CellSet::new(level.len(), run)?, Buffer::new(run));
    level.for_each_gate(run, |gate| {
        if effort == Effort::Glance && !findings.is_empty() {
            return Ok(());
        }
        targets.clear();
        for landing in chaser.closure.doorsteps.landings(gate).filter(|&cell| may_stand(cell)) {
            targets.insert(landing)?;
        }
        chaser.closure.find_doorsteps(gate)?;
        for &target in targets.members() {
            if let Some(detour) = chaser.try_target(gate, target, PATIENCE)? {
                put_off.push((target, detour))?;
            }
        }
        while let Some((target, detour)) = put_off.pop() {
            if effort == Effort::Thorough && chaser.would_be_worst(detour) {
                chaser.try_target(gate, target, usize::MAX)?;
            }
        }
        chaser.worst.take().map_or(Ok(()), |finding| findings.push(finding))
    })?;
    Ok(findings)
}

struct Chaser<'a, G: Graph> {
    sides: Sides<'a>,
    closure: Closure<'a, G>,
    open: Spreading<'a, G>,
    closed: Spreading<'a, G>,
    /// For the gate at hand, the exploit with the longest detour so far.
    worst: Option<Finding>,
    run: &'a Run<'a>,
}

impl<G: Graph> Chaser<'_, G> {
    fn would_be_worst(&self, detour: u64) -> bool {
        self.worst.is_none_or(|worst| detour > worst.detour)
    }

    /// Returns the target's detour if the search for a loop gave up.
    fn try_target(&mut self, gate: usize, target: u32, patience: usize) -> Result<Option<u64>> {
        self.open.restart(&[target], None, self.run)?;
        self.closed.restart(&[target], Some(gate), self.run)?;
        let target = target as usize;
        let is_one_barrier = self.sides.are_one_barrier(self.closure.doorsteps.members.of(gate));
        let is_behind = &|cell| is_one_barrier && self.sides.are_parted_by(gate, cell, target);
        let fields = &mut Fields { gate, open: &mut self.open, closed: &mut self.closed };
        let harm = self.closure.measure(fields, is_behind)?;
        if !self.would_be_worst(harm.detour) {
            return Ok(None);
        }
        let fields = &mut Fields { gate, open: &mut self.open, closed: &mut self.closed };
        let search = self.closure.search(fields, harm, &|_| true, patience)?;
        if let Search::EndlessFrom(start) = search {
            let (target, seals, detour) = (Some(target), harm.seals, harm.detour);
            self.worst = Some(Finding { gate, start, target, seals, detour });
        }
        Ok((search == Search::GaveUp).then_some(harm.detour))
    }
}
