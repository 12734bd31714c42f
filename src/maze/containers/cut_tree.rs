//! The cut nodes of a graph whose edges run both ways: those that every path from some node to the
//! root must pass. One depth-first search finds them all, after Hopcroft and Tarjan.

use crate::{buffer::Buffer, error::Result, run::Run};

const NONE: u32 = u32::MAX;

/// Where a node lies in the search's tree.
#[derive(Clone, Copy)]
pub struct Place {
    pub depth: u32,
    /// The least depth that it, or a node below it, has an edge to.
    pub reach: u32,
    /// The nearest node that all its paths to the root pass. A root's is past the last node.
    pub guard: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    next: u32,
}

/// Each node's edges, as a list.
pub struct Edges<'a> {
    first: Buffer<'a, u32>,
    edges: Buffer<'a, Edge>,
}

pub struct CutTree<'a> {
    /// By node.
    pub places: Buffer<'a, Place>,
    /// The nodes below the roots, in the order of the search, so each is after its guard.
    pub order: Buffer<'a, u32>,
}

impl<'a> Edges<'a> {
    pub fn new(nodes: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self {
            first: Buffer::filled(run, nodes, NONE)?,
            edges: Buffer::with_capacity(run, 2 * nodes)?,
        })
    }

    pub fn join(&mut self, one: u32, other: u32) -> Result<()> {
        for (from, to) in [(one, other), (other, one)] {
            let next = std::mem::replace(&mut self.first[from as usize], self.edges.len() as u32);
            self.edges.push(Edge { to, next })?;
        }
        Ok(())
    }

    fn take(&mut self, from: u32) -> Option<u32> {
        let edge = self.edges.get(self.first[from as usize] as usize)?;
        self.first[from as usize] = edge.next;
        Some(edge.to)
    }
}

impl<'a> CutTree<'a> {
    /// Each of `roots` is one unless it is connected to an earlier one.
    pub fn new(mut edges: Edges, roots: impl Iterator<Item = u32>, run: &Run<'a>) -> Result<Self> {
        let nodes = edges.first.len();
        let mut tree = Self {
            places: Buffer::filled(run, nodes, Place { depth: NONE, reach: NONE, guard: NONE })?,
            order: Buffer::with_capacity(run, nodes)?,
        };
        for root in roots {
            if tree.places[root as usize].depth == NONE {
                tree.search(root, &mut edges, run)?;
            }
        }
        let places = &mut tree.places;
        run.for_each(&tree.order, |node| {
            let (node, parent) = (node as usize, places[places[node as usize].guard as usize]);
            let gets_round_parent = places[node].reach < parent.depth;
            if gets_round_parent {
                places[node].guard = parent.guard;
            }
            Ok(())
        })?;
        Ok(tree)
    }

    /// Leaves each node's parent in `guard`.
    fn search(&mut self, mut node: u32, edges: &mut Edges, run: &Run) -> Result<()> {
        let places = &mut *self.places;
        places[node as usize] = Place { depth: 0, reach: 0, guard: NONE };
        while node != NONE {
            run.tick(1)?;
            let Place { depth, reach, guard: parent } = places[node as usize];
            match edges.take(node) {
                Some(next) if places[next as usize].depth == NONE => {
                    places[next as usize] = Place { depth: depth + 1, reach: depth, guard: node };
                    self.order.push(next)?;
                    node = next;
                }
                Some(next) => places[node as usize].reach = reach.min(places[next as usize].depth),
                None => {
                    if let Some(parent) = places.get_mut(parent as usize) {
                        parent.reach = parent.reach.min(reach);
                    }
                    node = parent;
                }
            }
        }
        Ok(())
    }
}
