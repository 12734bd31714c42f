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
            cut_tree::{CutTree, Edges},
            key::Key,
            partition::Partition,
        },
        graph::{Graph, Step, all_open},
        level::cells::WALL,
    },
    run::Run,
};
use std::iter;

const FLOOR: u32 = u32::MAX;

pub struct Bottlenecks<'a> {
    /// By cell: its barrier or its stretch of floor.
    nodes: Buffer<'a, u32>,
    /// By node: the gate of a barrier, or `FLOOR`.
    gates: Buffer<'a, u32>,
    tree: CutTree<'a>,
}

impl<'a> Bottlenecks<'a> {
    pub fn new(graph: &impl Graph, run: &Run<'a>) -> Result<Self> {
        let level = graph.level();
        let gate_at = |cell| if level.is_lift(cell) { level.gates.of(cell) as u32 } else { FLOOR };
        let mut nodes = join_alike(graph, gate_at, run)?;
        let mut gates = Buffer::new(run);
        // The walls share the first node, which has no edges.
        gates.push(FLOOR)?;
        run.for_range(0..nodes.len(), |cell| {
            nodes[cell] = match nodes[cell] as usize {
                _ if level.kinds[cell] == WALL => 0,
                first if first < cell => nodes[first],
                _ => gates.push(gate_at(cell)).map(|()| gates.len() as u32 - 1)?,
            };
            Ok(())
        })?;

        let mut edges = Edges::new(gates.len(), run)?;
        level.lifts.for_all(run, |lift| {
            let mut join = |from: usize, rank, to: usize| {
                let is_new = nodes[from] != nodes[to] && connects(graph, from, rank, to);
                if is_new { edges.join(nodes[from], nodes[to]) } else { Ok(()) }
            };
            graph
                .ranks(lift, None)
                .try_for_each(|rank| join(lift, rank, graph.head(lift, rank)))?;
            graph.steps_into(lift, all_open, |Step { from, rank, .. }| {
                if graph.reverse(from, rank).is_some() { Ok(()) } else { join(from, rank, lift) }
            })
        })?;
        let home = level.exits.first().map_or(0, |&exit| nodes[exit as usize]);
        let tree = CutTree::new(edges, iter::once(home).chain(0..gates.len() as u32), run)?;
        Ok(Self { nodes, gates, tree })
    }

    /// Whether the first thing that every route from a cell must pass is a barrier of this gate.
    pub fn is_behind(&self, cell: usize, gate: usize) -> bool {
        let guard = self.tree.places[self.nodes[cell] as usize].guard;
        self.gates.get(guard as usize) == Some(&(gate as u32))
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
            key if key == K::UNREACHED => key,
            key => K::new(key.cost() - tolls[self.nodes[cell] as usize], key.rank()),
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

    pub fn are_one_barrier(&self, mut lifts: impl Iterator<Item = usize>) -> bool {
        let nodes = &self.bottlenecks.nodes;
        lifts.next().is_some_and(|first| lifts.all(|lift| nodes[lift] == nodes[first]))
    }

    /// Whether every way between two cells near a lift passes its barrier.
    pub fn are_parted_by(&self, lift: usize, one: usize, other: usize) -> bool {
        let Bottlenecks { nodes, tree: CutTree { places, .. }, .. } = &self.bottlenecks;
        let (barrier, place) = (nodes[lift], |node: u32| places[node as usize]);
        let side = |cell: usize| {
            let mut guards = iter::successors(Some(nodes[cell]), |&node| {
                (place(node).depth > place(barrier).depth).then(|| place(node).guard)
            });
            guards
                .find(|&node| place(node).guard == barrier)
                .map(|node| self.branches[node as usize])
        };
        side(one) != side(other)
    }
}

/// By cell, the first cell of its barrier or its stretch of floor. The exits are all one stretch.
fn join_alike<'a>(
    graph: &impl Graph,
    gate_at: impl Fn(usize) -> u32,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let level = graph.level();
    let mut alike = Partition::new(level.len(), run)?;
    run.for_range(0..level.len(), |from| {
        if level.kinds[from] == WALL {
            return Ok(());
        }
        let gate = gate_at(from);
        for rank in graph.ranks(from, None) {
            let to = graph.head(from, rank);
            let comes_up_later = to > from && graph.reverse(from, rank).is_some();
            if !comes_up_later && gate_at(to) == gate && connects(graph, from, rank, to) {
                alike.join(from, to);
            }
        }
        Ok(())
    })?;
    level.exits.iter().for_each(|&exit| alike.join(level.exits[0] as usize, exit as usize));
    alike.into_names(run)
}

/// A step past a lift connects nothing new, and would hide that the lift is needed.
fn connects(graph: &impl Graph, from: usize, rank: usize, to: usize) -> bool {
    let passes_a_lift = graph.is_gated(to) && graph.lifts_passed(from, rank).next().is_some();
    graph.level().kinds[to] != WALL && !passes_a_lift
}
