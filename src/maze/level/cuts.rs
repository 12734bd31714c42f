//! Which regions and gates every route from a cell must pass: the cut nodes of the graph that they
//! form. One depth-first search from the exits finds them all, after Hopcroft and Tarjan.

use super::{
    grid::{Grid, LIFT, WALL},
    regions::Regions,
};
use crate::{buffer::Buffer, error::Result, maze::containers::bits::Numbering, run::Run};

const NONE: u32 = u32::MAX;

/// The node of all the floor that reaches an exit with every gate closed.
const HOME: u32 = 0;

pub struct Cuts<'a> {
    grid: &'a Grid<'a>,
    regions: &'a Regions<'a>,
    lifts: Numbering<'a>,
    /// By node.
    places: Buffer<'a, Place>,
}

/// Where a node lies in the search's tree.
#[derive(Clone, Copy)]
pub struct Place {
    depth: u32,
    /// The least depth that it, or a node below it, is linked to.
    reach: u32,
    /// The nearest node that all its routes pass.
    guard: u32,
}

/// The depths between which some closed nodes lie.
#[derive(Clone, Copy)]
pub struct Band {
    top: u32,
    bottom: u32,
}

impl Band {
    pub const EMPTY: Self = Self { top: u32::MAX, bottom: 0 };
    pub const UNKNOWN: Self = Self { top: 0, bottom: u32::MAX };

    pub fn with(self, place: Place) -> Self {
        Self { top: self.top.min(place.depth), bottom: self.bottom.max(place.depth) }
    }

    /// Whether the tree shows a way home from there that misses the band.
    pub fn is_avoided_from(self, place: Place) -> bool {
        place.depth < self.top || place.depth > self.bottom && place.reach < self.top
    }
}

impl<'a> Cuts<'a> {
    pub fn new(grid: &'a Grid, regions: &'a Regions, run: &Run<'a>) -> Result<Self> {
        let lifts = Numbering::new(&grid.lifts, run)?;
        let mut graph = Graph::new(1 + regions.names() + lifts.count(), 2 * lifts.count(), run)?;
        let mut cuts = Self { grid, regions, lifts, places: Buffer::new(run) };
        grid.lifts.for_all(run, |lift| {
            let gate = cuts.node(lift);
            // Two lifts are linked in the turn of the later one.
            let is_new = |&cell: &usize| match grid.cells[cell] {
                LIFT => cell < lift,
                kind => kind != WALL,
            };
            grid.linked(lift).filter(is_new).try_for_each(|cell| graph.link(gate, cuts.node(cell)))
        })?;
        cuts.places = graph.search(run)?;
        Ok(cuts)
    }

    /// Whether every route from `cell` passes the region or the gate of its neighbour `beside`.
    #[inline]
    pub fn is_behind(&self, cell: usize, beside: usize) -> bool {
        self.place(cell).guard == self.node(beside)
    }

    #[inline(always)]
    pub fn place(&self, cell: usize) -> Place {
        self.places[self.node(cell) as usize]
    }

    #[inline(always)]
    fn node(&self, cell: usize) -> u32 {
        let after_home = match self.grid.cells[cell] {
            LIFT => Some(self.regions.names() + self.lifts.latest(self.grid.gates.of(cell))),
            _ => self.regions.of(cell),
        };
        after_home.map_or(HOME, |node| 1 + node as u32)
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
    fn new(nodes: usize, least_links: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self {
            first_link: Buffer::filled(run, nodes, NONE)?,
            links: Buffer::with_capacity(run, least_links)?,
        })
    }

    #[inline]
    fn link(&mut self, one: u32, other: u32) -> Result<()> {
        for (from, to) in [(one, other), (other, one)] {
            let next =
                std::mem::replace(&mut self.first_link[from as usize], self.links.len() as u32);
            self.links.push(Link { to, next })?;
        }
        Ok(())
    }

    fn take_link(&mut self, from: u32) -> Option<u32> {
        let link = self.links.get(self.first_link[from as usize] as usize)?;
        self.first_link[from as usize] = link.next;
        Some(link.to)
    }

    fn search(mut self, run: &Run<'a>) -> Result<Buffer<'a, Place>> {
        let nodes = self.first_link.len();
        let mut places =
            Buffer::filled(run, nodes, Place { depth: NONE, reach: NONE, guard: NONE })?;
        let mut found = Buffer::with_capacity(run, nodes)?;
        // While the search runs, `guard` holds each node's parent.
        let mut node = HOME;
        places[HOME as usize] = Place { depth: 0, reach: 0, guard: NONE };
        while node != NONE {
            run.tick(1)?;
            let Place { depth, reach, guard: parent } = places[node as usize];
            match self.take_link(node) {
                Some(next) if places[next as usize].depth == NONE => {
                    places[next as usize] = Place { depth: depth + 1, reach: depth, guard: node };
                    found.push(next)?;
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
        run.for_each(&found, |node| {
            let (node, parent) = (node as usize, places[places[node as usize].guard as usize]);
            let gets_round_parent = places[node].reach < parent.depth;
            if gets_round_parent {
                places[node].guard = parent.guard;
            }
            Ok(())
        })?;
        Ok(places)
    }
}
