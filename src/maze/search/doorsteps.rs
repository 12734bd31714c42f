//! A *doorstep* is a cell off a gate with a step into it. Every route that closing the gate changes
//! passes one first, so no cell loses more than they do, and none is sealed in unless one is.

use crate::{
    error::Result,
    maze::{
        containers::{cell_set::CellSet, key::Key},
        graph::{Graph, Step, all_open},
        level::{cells::WALL, members::Members},
    },
    run::Run,
};

pub struct Doorsteps<'a, G> {
    graph: &'a G,
    pub members: Members<'a>,
    cells: CellSet<'a>,
}

impl<'a, G: Graph> Doorsteps<'a, G> {
    pub fn new(graph: &'a G, run: &Run<'a>) -> Result<Self> {
        let level = graph.level();
        Ok(Self {
            graph,
            members: Members::new(level, run)?,
            cells: CellSet::new(level.len(), run)?,
        })
    }

    /// Those that were last found.
    pub fn cells(&self) -> &[u32] {
        self.cells.members()
    }

    /// Those and the gates' lifts: the cells with a step that depends on them.
    pub fn with_lifts(&self, gates: &[u32]) -> impl Iterator<Item = usize> {
        let lifts = gates.iter().flat_map(|&gate| self.members.of(gate as usize));
        self.cells().iter().map(|&cell| cell as usize).chain(lifts)
    }

    /// The gates whose doorsteps these are bear on no open route that costs less than this.
    pub fn floor(&self, gates: &[u32], open: &[G::Key]) -> u64 {
        let keys = self.with_lifts(gates).map(|cell| open[cell]);
        keys.filter(|&key| key != Key::ZERO).map(Key::cost).fold(u64::MAX, u64::min)
    }

    /// The cells off a gate that its steps lead to, some of them more than once.
    pub fn landings(&self, gate: usize) -> impl Iterator<Item = usize> {
        let graph = self.graph;
        let heads = move |lift| graph.ranks(lift, None).map(move |rank| graph.head(lift, rank));
        self.members.of(gate).flat_map(heads).filter(move |&to| graph.level().gates.of(to) != gate)
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.cells.contains(cell)
    }

    pub fn find(&mut self, gates: &[u32], run: &Run) -> Result<()> {
        let level = self.graph.level();
        self.cells.clear();
        for gate in gates.iter().map(|&gate| gate as usize) {
            for lift in self.members.of(gate) {
                run.tick(1)?;
                self.graph.steps_into(lift, all_open, |Step { from, .. }| {
                    let is_doorstep = level.kinds[from] != WALL && level.gates.of(from) != gate;
                    if is_doorstep { self.cells.insert(from) } else { Ok(()) }
                })?;
            }
        }
        Ok(())
    }
}
