//! A cell is *firm* if an open route from it needs none of the keeper's gates. The runner takes only
//! his open steps there, and a race that gets there is over.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::{Graph, all_open},
        search::{
            course::{Arrival, Course, OpenCourse},
            field::{Field, for_runners_steps},
        },
    },
    run::Run,
};

pub struct FirmCourse<'a, G: Graph> {
    pub graph: &'a G,
    pub open: &'a [G::Key],
    /// By gate: whether it is kept from the keeper.
    pub is_held: Buffer<'a, bool>,
    /// By cell.
    pub is_firm: Buffer<'a, bool>,
    /// Cells whose open routes cost this or more may be firm no longer.
    pub horizon: u64,
}

impl<'a, G: Graph> FirmCourse<'a, G> {
    pub fn new(graph: &'a G, open: &'a Field<G>, held: &[u32], run: &Run<'a>) -> Result<Self> {
        let mut is_held = Buffer::zeroed(run, open.keys.len())?;
        held.iter().for_each(|&gate| is_held[gate as usize] = true);
        let is_firm = Buffer::mapped(run, &open.keys, |key| key == Key::ZERO)?;
        let mut course = Self { graph, open: &open.keys, is_held, is_firm, horizon: 0 };
        run.for_each(open.reached(), |cell| {
            course.is_firm[cell as usize] = course.has_firm_step(cell as usize)?;
            Ok(())
        })?;
        Ok(course)
    }

    pub fn has_firm_step(&self, cell: usize) -> Result<bool> {
        let (graph, mut is_firm) = (self.graph, false);
        for_runners_steps(graph, self.open, cell, all_open, |rank| {
            let is_sure = || graph.gates_on(cell, rank).all(|gate| self.is_held[gate]);
            is_firm = is_firm || self.is_firm[graph.head(cell, rank)] && is_sure();
            Ok(())
        })?;
        Ok(is_firm)
    }

    pub fn is_surely_firm(&self, cell: usize) -> bool {
        self.is_firm[cell] && self.open[cell].cost() < self.horizon
    }
}

impl<G: Graph> Course for FirmCourse<'_, G> {
    fn holds_open(&self, gate: usize) -> bool {
        self.is_held[gate]
    }

    fn estimate(&self, arrival: Arrival) -> Option<u64> {
        OpenCourse(self.open).estimate(arrival)
    }

    /// A rival who is first into one of the keeper's lifts has yet to find it closed.
    fn is_finish(&self, cell: usize, _: u64, _: usize) -> bool {
        let level = self.graph.level();
        self.is_surely_firm(cell) && (!level.is_lift(cell) || self.is_held[level.gates.of(cell)])
    }
}
