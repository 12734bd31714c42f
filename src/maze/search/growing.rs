//! A field that is worked out a little at a time, cheapest routes first.

use crate::{
    error::Result,
    maze::{
        containers::key::Key,
        graph::{Graph, Setting},
        search::field::Field,
    },
    run::Run,
};

/// The horizon of a field that is complete.
pub const COMPLETE: u64 = u64::MAX;

pub trait Growing<K: Key> {
    /// By cell.
    fn keys(&self) -> &[K];

    /// The keys that cost less than this are final.
    fn horizon(&self) -> u64;

    /// The cells that it has worked on.
    fn met(&self) -> &[u32];

    /// Works on about this many more.
    fn grow(&mut self, cells: usize, run: &Run) -> Result<()>;

    /// Whether a cell's key is final.
    fn knows(&self, cell: usize) -> bool {
        self.keys()[cell].cost() < self.horizon()
    }

    /// Grows until it knows the cost of a cell's route, if that has one.
    fn cost_from(&mut self, cell: usize, run: &Run) -> Result<Option<u64>> {
        while !self.knows(cell) {
            self.grow(16, run)?;
        }
        Ok(Some(self.keys()[cell]).filter(|&key| key != K::UNREACHED).map(K::cost))
    }
}

/// The setting with this gate closed, if it is one, and every other open.
pub fn all_but(closed: Option<usize>) -> impl Setting + Copy {
    move |_, _, gate| Some(gate) != closed
}

/// A field that spreads from its goals.
pub struct Spreading<'a, G: Graph> {
    field: Field<'a, G>,
    closed: Option<usize>,
    horizon: u64,
}

impl<'a, G: Graph> Spreading<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        Ok(Self { field: Field::new(graph, run)?, closed: None, horizon: 0 })
    }

    /// The complete field towards the exits with every gate open.
    pub fn all_open(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        Ok(Self { field: Field::all_open(graph, run)?, closed: None, horizon: COMPLETE })
    }

    /// Starts again from these goals, with one gate closed or none.
    pub fn restart(&mut self, goals: &[u32], closed: Option<usize>, run: &Run) -> Result<()> {
        self.field.clear(run)?;
        (self.closed, self.horizon) = (closed, 0);
        run.for_each(goals, |goal| self.field.offer(goal as usize, Key::ZERO))
    }
}

impl<G: Graph> Growing<G::Key> for Spreading<'_, G> {
    fn keys(&self) -> &[G::Key] {
        &self.field.keys
    }

    fn horizon(&self) -> u64 {
        self.horizon
    }

    fn met(&self) -> &[u32] {
        self.field.settled()
    }

    fn grow(&mut self, cells: usize, run: &Run) -> Result<()> {
        for _ in 0..cells {
            let Some(cell) = self.field.settle_next(all_but(self.closed), |_, _| true)? else {
                self.horizon = COMPLETE;
                break;
            };
            self.horizon = self.field.keys[cell].cost() + 1;
            run.tick(1)?;
        }
        Ok(())
    }
}
