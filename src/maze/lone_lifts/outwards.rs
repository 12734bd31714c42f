//! Finds enough steps for the longest paths. Going outwards spares all that lies behind an endless
//! cell.

use super::{
    dead_ends::settle_dead_ends, hatches::Hatches, lift::race_from_lift, regions::Sealed,
    ways_out::WaysOut,
};
use crate::{
    error::Result,
    maze::{
        containers::key::Key,
        graph::GridGraph,
        search::field::Field,
        solve::prover::{Prover, made},
    },
};

/// Stops at a band of endless cells that no step can cross, and returns how many cells came before.
pub fn settle_outwards<G: GridGraph>(sealed: &Sealed<G>, prover: &mut Prover<G>) -> Result<usize> {
    let (graph, run, open) = (prover.graph, prover.run, sealed.open);
    settle_dead_ends(graph, sealed, &mut prover.ledger, run)?;
    let hatches = Hatches::new(&sealed.regions, open.len(), run)?;
    let ways_out = WaysOut::new(graph.grid(), &sealed.regions, open, hatches, run)?;
    let mut settler = Settler { prover, ways_out, closed: None };
    let (mut last_finite, band) = (sealed.threshold, *graph.step_costs().end());
    for (index, cell) in sealed.order.iter().map(|&cell| cell as usize).enumerate() {
        if open[cell].cost() > last_finite.cost() + band {
            return Ok(index);
        }
        run.step(1)?;
        settler.prover.ledger.prove(cell, open[cell].rank(), run)?;
        if settler.prover.ledger.needs_work(cell) {
            settler.settle(cell)?;
        }
        if !settler.prover.ledger.is_endless(cell) {
            last_finite = open[cell];
        }
    }
    Ok(sealed.order.len())
}

struct Settler<'s, 'a, G: GridGraph> {
    prover: &'s mut Prover<'a, G>,
    ways_out: WaysOut<'s, G::Key>,
    /// The field towards one way out. Many mazes never need it.
    closed: Option<Field<'a, G>>,
}

impl<G: GridGraph> Settler<'_, '_, G> {
    fn settle(&mut self, cell: usize) -> Result<()> {
        match self.ways_out.regions.of(cell) {
            Some(region) => self.settle_region(region),
            None => self.settle_lift(cell),
        }
    }

    fn settle_region(&mut self, name: usize) -> Result<()> {
        let Prover { graph, run, .. } = *self.prover;
        let mut runs = self.ways_out.regions.cells(name);
        if !self.ways_out.region(name)?.has_shared_hatchestep(graph.grid()) {
            return runs.try_for_each(|cells| self.prover.ledger.mark_all_endless(cells, run));
        }
        let offers_a_choice = self.ways_out.offers_a_choice(name)?;
        let region = self.ways_out.region(name)?;
        for &hatch in region.ways_out {
            if offers_a_choice && region.members().any(|cell| self.prover.ledger.needs_work(cell)) {
                let closed = made(&mut self.closed, || Field::new(graph, run))?;
                region.prove_towards(hatch, self.prover, closed)?;
            }
        }
        region
            .inner_hatches
            .iter()
            .for_each(|hatch| self.prover.ledger.settle(hatch.cell as usize));
        runs.try_for_each(|cells| self.prover.ledger.settle_all(cells, run))
    }

    /// The regions beside it go first, since any of them may settle it.
    fn settle_lift(&mut self, lift: usize) -> Result<()> {
        for cell in self.prover.graph.grid().beside(lift) {
            if let Some(region) = self.ways_out.regions.of(cell)
                && self.prover.ledger.needs_work(cell)
                && self.prover.ledger.needs_work(lift)
            {
                self.settle_region(region)?;
            }
        }
        if self.prover.ledger.needs_work(lift) {
            race_from_lift(lift, self.ways_out.live_sides(lift)?, self.prover, &mut self.ways_out)?;
        }
        self.prover.ledger.settle(lift);
        Ok(())
    }
}
