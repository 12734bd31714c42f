//! Which regions and gates every route from a cell must pass: the cut nodes of the graph that they
//! form. One depth-first search from the exits finds them all, after Hopcroft and Tarjan.

use super::{
    grid::{Grid, LIFT, WALL},
    regions::Regions,
};
use crate::{buffer::Buffer, error::Result, run::Run};

const NONE: u32 = u32::MAX;

pub struct Cuts<'a> {
    grid: &'a Grid<'a>,
    regions: &'a Regions<'a>,
    /// By node: the nearest node that all its routes pass.
    guard: Buffer<'a, u32>,
}

impl<'a> Cuts<'a> {
    pub fn new(grid: &'a Grid, regions: &'a Regions, run: &Run<'a>) -> Result<Self> {
        let mut cuts = Self { grid, regions, guard: Buffer::new(run) };
        let mut graph = Graph::new(regions.names() + regions.lifts.count(), run)?;
        for lift in regions.lifts.bits.members(0..grid.cells.len()) {
            let gate = cuts.node(lift);
            for cell in grid.linked(lift).filter(|&cell| grid.cells[cell] != WALL) {
                let other = cuts.node(cell);
                graph.link(gate, other)?;
                // Another lift links back in its own turn.
                if grid.cells[cell] != LIFT {
                    graph.link(other, gate)?;
                }
            }
            run.tick(8)?;
        }
        cuts.guard = graph.guards(regions.home as u32, run)?;
        Ok(cuts)
    }

    /// Whether every route from `cell` passes the region or the gate of its neighbour `beside`.
    #[inline]
    pub fn is_behind(&self, cell: usize, beside: usize) -> bool {
        self.guard[self.node(cell) as usize] == self.node(beside)
    }

    #[inline]
    fn node(&self, cell: usize) -> u32 {
        let node = match self.grid.cells[cell] {
            LIFT => self.regions.names() + self.regions.lifts.latest(self.grid.gates.of(cell)),
            _ => self.regions.of(cell),
        };
        node as u32
    }
}

#[derive(Clone, Copy)]
struct Link {
    to: u32,
    next: u32,
}

/// Each node's links, as a list.
struct Graph<'a> {
    first_link: Buffer<'a, u32>,
    links: Buffer<'a, Link>,
}

impl<'a> Graph<'a> {
    fn new(nodes: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { first_link: Buffer::filled(run, nodes, NONE)?, links: Buffer::new(run) })
    }

    fn link(&mut self, from: u32, to: u32) -> Result<()> {
        let next = std::mem::replace(&mut self.first_link[from as usize], self.links.len() as u32);
        self.links.push(Link { to, next })
    }

    fn take_link(&mut self, from: u32) -> Option<u32> {
        let link = self.links.get(self.first_link[from as usize] as usize)?;
        self.first_link[from as usize] = link.next;
        Some(link.to)
    }

    /// By node, the nearest other that lies on all its paths to the root.
    fn guards(mut self, root: u32, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
        let mut guard = Buffer::filled(run, self.first_link.len(), NONE)?;
        let mut depth = Buffer::filled(run, self.first_link.len(), NONE)?;
        // Each node on the path comes with the least depth that it, or one below it, links to.
        let (mut path, mut unguarded) = (Buffer::new(run), Buffer::new(run));
        depth[root as usize] = 0;
        path.push((root, 0))?;
        while let Some((node, highest)) = path.pop() {
            run.tick(1)?;
            if let Some(next) = self.take_link(node) {
                path.push((node, highest.min(depth[next as usize])))?;
                if depth[next as usize] == NONE {
                    depth[next as usize] = path.len() as u32;
                    path.push((next, path.len() as u32))?;
                    unguarded.push(next)?;
                }
            } else if let Some((parent, parents_highest)) = path.last_mut() {
                *parents_highest = highest.min(*parents_highest);
                let is_cut = highest >= depth[*parent as usize];
                while is_cut && guard[node as usize] == NONE {
                    guard[unguarded.pop().expect("the node is there") as usize] = *parent;
                }
            }
        }
        Ok(guard)
    }
}
