//! Proves the steps from a region, and from those of its doors that are not ways out.

use super::doors::Door;
use crate::{
    error::Result,
    maze::{
        containers::{bits::ones, key::Key},
        level::{
            grid::{EXIT, Grid},
            regions::Regions,
        },
        movement::Movement,
        search::{
            course::{Arrival, Course},
            field::Field,
            race::{Entry, GateState},
        },
        solve::prover::{Prover, Task},
    },
};

/// A region is crowded if its ways out, squared, are this many times its cells.
const CROWDED: usize = 4;

#[derive(Clone, Copy)]
pub struct Region<'r> {
    pub regions: &'r Regions<'r>,
    pub name: usize,
    pub ways_out: &'r [Door],
    pub inner_doors: &'r [Door],
}

impl Region<'_> {
    pub fn size(&self) -> usize {
        self.regions.cells(self.name).map(|cells| cells.len()).sum()
    }

    /// Its cells and inner doors.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        let inner_doors = self.inner_doors.iter().map(|door| door.cell as usize);
        inner_doors.chain(self.regions.cells(self.name).flatten())
    }

    /// Whether ways out are so near every cell that a race for each step beats a search for each.
    pub fn is_crowded(&self) -> bool {
        self.ways_out.len().saturating_pow(2) > CROWDED * self.size()
    }

    /// A *hub* is a cell beside every way out. Without one, the keeper can always aim the runner at
    /// a way out that is not yet beside him, and so hold him in the region for ever.
    pub fn has_hub(&self, grid: &Grid) -> bool {
        let is_beside = |cell, door: &Door| grid.linked(cell).any(|c| c == door.cell as usize);
        let is_hub = |cell| {
            self.regions.of(cell) == Some(self.name)
                && self.ways_out.iter().all(|door| is_beside(cell, door))
        };
        grid.linked(self.ways_out[0].cell as usize).any(is_hub)
    }

    /// Proves the steps that can be forced with this way out as the only exit. `closed` is a field
    /// with no search in it, and is left so.
    pub fn prove_towards<M: Movement>(
        &self,
        door: Door,
        prover: &mut Prover<M>,
        closed: &mut Field<M>,
    ) -> Result<()> {
        let (grid, goal, run) = (prover.movement.grid(), door.cell as usize, prover.run);
        let outside = ones(door.outward).map(|rank| grid.after(goal, rank));
        let barred = self.way_out_cells().chain(outside.filter(|&cell| grid.cells[cell] != EXIT));
        barred.clone().for_each(|cell| closed.keys[cell] = Key::ZERO);
        closed.spread(&[door.cell], |_, _, gate| gate == goal, 0.0, run)?;
        run.for_each(closed.reached(), |cell| {
            let (cell, key) = (cell as usize, closed.keys[cell as usize]);
            prover.ledger.prove(cell, key.rank(), run)?;
            if prover.movement.is_gated(cell) { prover.detours.seed(cell, key) } else { Ok(()) }
        })?;
        prover.prove(&Task { closed, unbounded: &[], pace: 1.0 / self.ways_out.len() as f64 })?;
        prover.detours.clear(run)?;
        barred.for_each(|cell| closed.keys[cell] = Key::UNREACHED);
        closed.clear(run)
    }

    /// Races every step that is not yet proven. `closed` is as above.
    pub fn race_each_step<M: Movement>(
        &self,
        prover: &mut Prover<M>,
        closed: &mut Field<M>,
    ) -> Result<()> {
        let (ranks, run) = (prover.movement.ranks(), prover.run);
        self.way_out_cells().for_each(|cell| closed.keys[cell] = Key::ZERO);
        for (cell, rank) in self.members().flat_map(|cell| (0..ranks).map(move |rank| (cell, rank)))
        {
            run.advance(1.0 / ranks as f64);
            if prover.ledger.is_proven(cell, rank) {
                continue;
            }
            let (entry, mut course) = (Entry::of_step(cell, rank), ToAnyWayOut(&closed.keys));
            let outcome =
                prover.forcing()?.race.run(entry, |_| GateState::Free, &mut course, run)?;
            if outcome.winner() == Some(rank) {
                prover.ledger.prove(cell, rank, run)?;
            }
        }
        self.way_out_cells().for_each(|cell| closed.keys[cell] = Key::UNREACHED);
        Ok(())
    }

    fn way_out_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.ways_out.iter().map(|door| door.cell as usize)
    }
}

/// We win by being first to a way out, whose key is zero.
struct ToAnyWayOut<'k, K>(&'k [K]);

impl<K: Key> Course for ToAnyWayOut<'_, K> {
    fn is_guided(&self) -> bool {
        false
    }

    #[inline]
    fn estimate(&self, _: Arrival) -> Option<u64> {
        Some(0)
    }

    #[inline]
    fn is_finish(&self, cell: usize, _: u64, _: usize, ours: bool) -> bool {
        ours && self.0[cell] == K::ZERO
    }
}
