//! Which regions and lifts every route from a cell must pass: the cut nodes of the graph that they
//! form.

use super::regions::Regions;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{
            bits::Numbering,
            cut_tree::{CutTree, Edges, Place},
        },
        level::{
            cells::{LIFT, WALL},
            grid::Grid,
        },
    },
    run::Run,
};

/// The node of all the floor that reaches an exit with every lift closed.
const HOME: u32 = 0;

pub struct Cuts<'a> {
    kinds: &'a [u8],
    regions: &'a Regions<'a>,
    lifts: Numbering<'a>,
    /// By node.
    places: Buffer<'a, Place>,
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
        let (kinds, lifts) = (&*grid.level.kinds, Numbering::new(&grid.level.lifts, run)?);
        let mut edges = Edges::new(1 + regions.names() + lifts.count(), run)?;
        let mut cuts = Self { kinds, regions, lifts, places: Buffer::new(run) };
        grid.level.lifts.for_all(run, |lift| {
            let node = cuts.node(lift);
            // Two lifts are joined in the turn of the later one.
            let is_new = |&cell: &usize| match kinds[cell] {
                LIFT => cell < lift,
                kind => kind != WALL,
            };
            grid.beside(lift).filter(is_new).try_for_each(|cell| edges.join(node, cuts.node(cell)))
        })?;
        cuts.places = CutTree::new(edges, [HOME].into_iter(), run)?.places;
        Ok(cuts)
    }

    /// Whether every route from `cell` passes the region or the lift of its neighbour `beside`.
    pub fn is_behind(&self, cell: usize, beside: usize) -> bool {
        self.place(cell).guard == self.node(beside)
    }

    #[inline(always)]
    pub fn place(&self, cell: usize) -> Place {
        self.places[self.node(cell) as usize]
    }

    #[inline(always)]
    fn node(&self, cell: usize) -> u32 {
        let after_home = match self.kinds[cell] {
            LIFT => Some(self.regions.names() + self.lifts.latest(cell)),
            _ => self.regions.of(cell),
        };
        after_home.map_or(HOME, |node| 1 + node as u32)
    }
}
