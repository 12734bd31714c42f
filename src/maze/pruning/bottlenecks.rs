//! The barriers that every route from a cell must pass.
//!
//! A *barrier* is a connected set of lifts of one gate. Barriers and the floor between them are the
//! nodes of a smaller graph, and its cut nodes are the answer. Steps count here as running both
//! ways, which can hide a bottleneck but never makes one up.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{
            bits::{Bits, Numbering},
            cut_tree::{CutTree, Edges},
            key::Key,
            partition::Partition,
        },
        graph::{Graph, Step, all_open},
        level::{
            cells::{Level, WALL},
            members::Members,
        },
    },
    run::Run,
};
use std::iter;

const FLOOR: u32 = u32::MAX;

pub struct Bottlenecks<'a> {
    /// A *run* is a lift, or floor that follows on in a row. With links, it is any one cell.
    runs: Numbering<'a>,
    /// By run: its barrier or its stretch of floor.
    nodes: Buffer<'a, u32>,
    /// By node: the gate of a barrier, or `FLOOR`.
    gates: Buffer<'a, u32>,
    tree: CutTree<'a>,
}

impl<'a> Bottlenecks<'a> {
    pub fn new(graph: &impl Graph, run: &Run<'a>) -> Result<Self> {
        let level = graph.level();
        let gate_at = |cell| if level.is_lift(cell) { level.gates.of(cell) as u32 } else { FLOOR };
        let starts = run_starts(level, run)?;
        let runs = Numbering::new(&starts, run)?;
        let mut nodes = join_alike(graph, &starts, &runs, gate_at, run)?;
        let (mut gates, mut index) = (Buffer::new(run), 0);
        starts.for_all(run, |cell| {
            nodes[index] = match nodes[index] as usize {
                first if first < index => nodes[first],
                _ => gates.push(gate_at(cell)).map(|()| gates.len() as u32 - 1)?,
            };
            index += 1;
            Ok(())
        })?;
        let node = |cell| nodes[runs.latest(cell)];

        let mut edges = Edges::new(gates.len(), run)?;
        level.lifts.for_all(run, |lift| {
            let mut join = |from: usize, rank, to: usize| {
                let is_new = connects(graph, from, rank, to) && node(from) != node(to);
                if is_new { edges.join(node(from), node(to)) } else { Ok(()) }
            };
            graph
                .ranks(lift, None)
                .try_for_each(|rank| join(lift, rank, graph.head(lift, rank)))?;
            graph.steps_into(lift, all_open, |Step { from, rank, .. }| {
                if graph.reverse(from, rank).is_some() { Ok(()) } else { join(from, rank, lift) }
            })
        })?;
        let home = level.exits.first().map(|&exit| node(exit as usize));
        let tree = CutTree::new(edges, home.into_iter().chain(0..gates.len() as u32), run)?;
        Ok(Self { runs, nodes, gates, tree })
    }

    /// For a wall it means nothing.
    fn node(&self, cell: usize) -> u32 {
        self.nodes[self.runs.latest(cell)]
    }

    pub fn are_one_barrier(&self, mut lifts: impl Iterator<Item = usize>) -> bool {
        lifts.next().is_some_and(|first| lifts.all(|lift| self.node(lift) == self.node(first)))
    }

    /// Whether the first thing that every route from a cell must pass is a barrier of this gate.
    pub fn is_behind(&self, cell: usize, gate: usize) -> bool {
        let guard = self.tree.places[self.node(cell) as usize].guard;
        self.gates.get(guard as usize) == Some(&(gate as u32))
    }

    /// Whether a cell that has a route still has one with this gate for a wall, if that can be told.
    pub fn way_round<G: Graph>(
        &self,
        graph: &G,
        cell: usize,
        gate: usize,
        members: &Members,
    ) -> Option<bool> {
        if self.is_behind(cell, gate) {
            return Some(false);
        }
        // Only the first barrier on the way is known, so no other may lie between.
        let is_next_to_gate =
            || graph.ranks(cell, None).any(|rank| graph.gates_on(cell, rank).eq([gate]));
        (G::STEPS_RUN_BOTH_WAYS && is_next_to_gate() && self.are_one_barrier(members.of(gate)))
            .then_some(true)
    }

    /// Each key less a toll for every barrier that all routes from its cell must enter.
    pub fn less_tolls<'r, K: Key>(
        &self,
        keys: &[K],
        toll: u64,
        run: &Run<'r>,
    ) -> Result<Buffer<'r, K>> {
        let mut tolls = Buffer::<u64>::zeroed(run, self.gates.len())?;
        run.for_each(&self.tree.order, |node| {
            let guard = self.tree.places[node as usize].guard as usize;
            tolls[node as usize] = tolls[guard] + if self.gates[guard] == FLOOR { 0 } else { toll };
            Ok(())
        })?;
        Buffer::from_fn(run, keys.len(), |cell| match keys[cell] {
            key if !key.has_step() => key,
            key => K::new(key.cost() - tolls[self.node(cell) as usize], key.rank()),
        })
    }
}

/// Tells the sides of a barrier apart, wherever the goal is.
pub struct Sides<'a> {
    bottlenecks: Bottlenecks<'a>,
    /// By node: the first node below its guard on the way to it. Nodes that differ in this are
    /// connected only through that guard.
    branches: Buffer<'a, u32>,
}

impl<'a> Sides<'a> {
    pub fn new(bottlenecks: Bottlenecks<'a>, run: &Run<'a>) -> Result<Self> {
        let CutTree { places, order } = &bottlenecks.tree;
        let mut branches = Buffer::zeroed(run, places.len())?;
        let mut path = Buffer::zeroed(run, places.len())?;
        run.for_each(order, |node| {
            let place = places[node as usize];
            path[place.depth as usize] = node;
            branches[node as usize] = path[places[place.guard as usize].depth as usize + 1];
            Ok(())
        })?;
        Ok(Self { bottlenecks, branches })
    }

    pub fn are_one_barrier(&self, lifts: impl Iterator<Item = usize>) -> bool {
        self.bottlenecks.are_one_barrier(lifts)
    }

    /// Whether every way between two cells near a lift passes its barrier.
    pub fn are_parted_by(&self, lift: usize, one: usize, other: usize) -> bool {
        let place = |node: u32| self.bottlenecks.tree.places[node as usize];
        let barrier = self.bottlenecks.node(lift);
        let side = |cell: usize| {
            let mut guards = iter::successors(Some(self.bottlenecks.node(cell)), |&node| {
                (place(node).depth > place(barrier).depth).then(|| place(node).guard)
            });
            guards
                .find(|&node| place(node).guard == barrier)
                .map(|node| self.branches[node as usize])
        };
        side(one) != side(other)
    }
}

fn run_starts<'a>(level: &Level, run: &Run<'a>) -> Result<Bits<'a>> {
    if level.link_count > 0 || level.padding.is_bare() {
        return Bits::new(&level.kinds, |kind| kind != WALL, run);
    }
    let floor = Bits::new(&level.kinds, |kind| kind != WALL, run)?.without(&level.lifts);
    Ok(floor.run_starts(run)?.with(&level.lifts))
}

/// By run, the first run of its barrier or its stretch of floor. The exits are all one stretch.
/// Where two runs touch, one of them starts, so only the steps from the starts are looked at.
fn join_alike<'a>(
    graph: &impl Graph,
    starts: &Bits,
    runs: &Numbering,
    gate_at: impl Fn(usize) -> u32,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let (level, mut alike) = (graph.level(), Partition::new(runs.count(), run)?);
    let mut join = |one: usize, other: usize| alike.join(runs.latest(one), runs.latest(other));
    starts.for_all(run, |from| {
        let gate = gate_at(from);
        for rank in graph.ranks(from, None) {
            let to = graph.head(from, rank);
            let comes_up_later =
                || to > from && starts.contains(to) && graph.reverse(from, rank).is_some();
            if gate_at(to) == gate && !comes_up_later() && connects(graph, from, rank, to) {
                join(from, to);
            }
        }
        Ok(())
    })?;
    level.exits.iter().for_each(|&exit| join(level.exits[0] as usize, exit as usize));
    alike.into_names(run)
}

/// A step past a lift connects nothing new, and would hide that the lift is needed.
fn connects(graph: &impl Graph, from: usize, rank: usize, to: usize) -> bool {
    let passes_a_lift = graph.is_gated(to) && graph.lifts_passed(from, rank).next().is_some();
    graph.level().kinds[to] != WALL && !passes_a_lift
}
