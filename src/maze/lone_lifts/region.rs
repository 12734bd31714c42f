//! Proves the steps from a region, and from those of its hatches that are not ways out.

use super::{hatches::Hatch, regions::Regions};
use crate::{
    error::Result,
    maze::{
        containers::{bits::ones, key::Key},
        graph::GridGraph,
        level::grid::Grid,
        search::field::Field,
        solve::prover::{Prover, Task},
    },
};

#[derive(Clone, Copy)]
pub struct Region<'r> {
    pub regions: &'r Regions<'r>,
    pub name: usize,
    pub ways_out: &'r [Hatch],
    pub inner_hatches: &'r [Hatch],
}

impl Region<'_> {
    pub fn size(&self) -> usize {
        self.regions.cells(self.name).map(|cells| cells.len()).sum()
    }

    /// Its cells and inner hatches.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        let inner_hatches = self.inner_hatches.iter().map(|hatch| hatch.cell as usize);
        inner_hatches.chain(self.regions.cells(self.name).flatten())
    }

    /// Whether some cell is beside every way out. If none is, the keeper can always aim the runner
    /// at a way out that is not yet beside him, and so hold him in the region for ever.
    pub fn has_shared_hatchestep(&self, grid: &Grid) -> bool {
        let is_beside = |cell, hatch: &Hatch| grid.beside(cell).any(|c| c == hatch.cell as usize);
        let is_shared = |cell| {
            self.regions.of(cell) == Some(self.name)
                && self.ways_out.iter().all(|hatch| is_beside(cell, hatch))
        };
        grid.beside(self.ways_out[0].cell as usize).any(is_shared)
    }

    /// Proves the steps that can be forced with this way out as the only exit. `closed` is a field
    /// with no search in it, and is left so.
    pub fn prove_towards<G: GridGraph>(
        &self,
        hatch: Hatch,
        prover: &mut Prover<G>,
        closed: &mut Field<G>,
    ) -> Result<()> {
        let (grid, goal, run) = (prover.graph.grid(), hatch.cell as usize, prover.run);
        let outside = ones(hatch.outward).map(|rank| grid.after(goal, rank));
        let ways_out = self.ways_out.iter().map(|hatch| hatch.cell as usize);
        closed.with_barred(ways_out.chain(outside), |closed| {
            closed.spread(&[hatch.cell], |_, _, gate| gate == goal, 0.0, run)?;
            run.for_each(closed.reached(), |cell| {
                let (cell, key) = (cell as usize, closed.keys[cell as usize]);
                prover.ledger.prove(cell, key.rank(), run)?;
                if prover.graph.is_gated(cell) { prover.prospects.seed(cell, key) } else { Ok(()) }
            })?;
            prover.prove(&Task::exact(closed, 1.0 / self.ways_out.len() as f64))?;
            prover.forget_task()?;
            closed.clear(run)
        })
    }
}
