//! Finds the steps that can be forced where independent lifts can seal the runner off.
//!
//! A route leaves its region by some first way out, and a step can be forced exactly when it can be
//! with that way out as the only exit: the prover's problem again. What remains is the lifts that
//! are a way out of every region beside them, which are raced.

use super::{
    bits::ones,
    field::Field,
    grid::{FLOOR, Grid, LIFT},
    key::Key,
    movement::Movement,
    prover::{CLOSED_PACE, Prover},
    race::{Arrival, Course, Entry, GateState, Outcome},
    regions::Regions,
    share::Share,
    ways_out::{Door, WaysOut},
};
use crate::error::Result;

/// Takes over from a prover whose closed field leads to the exits.
pub fn settle<M: Movement>(prover: &mut Prover<M>, open: &Field<M>, share: Share) -> Result<()> {
    let (grid, run) = (prover.movement.grid(), prover.run);
    run.for_each(prover.closed.reached(), |cell| {
        prover.ledger.settle(cell as usize);
        Ok(())
    })?;
    prover.closed.clear(run)?;
    let regions = Regions::new(grid, run)?;
    let mut ways_out = WaysOut::new(grid, &regions, &open.keys, run)?;
    // Going outwards spares whatever lies behind an endless cell. Going inwards, the search behind
    // each door is cut short by the ways out already known there.
    let (order, outwards) = (open.reached(), prover.ledger.seeks_loops);
    let mut sealed = Sealed { grid, prover, regions: &regions, open: &open.keys, share };
    run.for_range(0..order.len(), |index| {
        let cell = order[if outwards { index } else { order.len() - 1 - index }] as usize;
        match (sealed.prover.ledger.needs_work(cell), grid.cells[cell]) {
            (false, _) => Ok(()),
            (true, LIFT) => sealed.settle_lift(cell, &mut ways_out),
            (true, _) => sealed.settle_region(regions.of(cell), &mut ways_out),
        }
    })
}

struct Sealed<'s, 'a, M: Movement> {
    grid: &'s Grid<'s>,
    prover: &'s mut Prover<'a, M>,
    regions: &'s Regions<'s>,
    open: &'s [M::Key],
    share: Share,
}

impl<M: Movement> Sealed<'_, '_, M> {
    /// Settles a region, and usually those of its doors that are not ways out.
    fn settle_region(&mut self, region: usize, doors: &mut WaysOut<M::Key>) -> Result<()> {
        let (run, regions) = (self.prover.run, self.regions);
        let (ways_out, inner_doors) = doors.of(region)?;
        if self.prover.ledger.seeks_loops && !self.has_hub(region, ways_out) {
            for cells in regions.cells(region) {
                run.for_range(cells, |cell| self.prover.ledger.mark_endless(cell, run))?;
            }
        } else if ways_out.len() > 1
            || inner_doors.iter().any(|door| self.is_shortcut(door, region))
        {
            self.try_each_way_out(region, ways_out, inner_doors)?;
            inner_doors.iter().for_each(|door| self.prover.ledger.settle(door.cell as usize));
        }
        regions.cells(region).try_for_each(|cells| {
            run.tick(cells.len())?;
            cells.for_each(|cell| self.prover.ledger.settle(cell));
            Ok(())
        })
    }

    /// A *hub* is a cell beside every way out. Without one, the keeper can always aim the runner at
    /// a way out that is not yet beside him, and so hold him in the region for ever.
    fn has_hub(&self, region: usize, ways_out: &[Door]) -> bool {
        let is_beside = |cell, door: &Door| self.grid.linked(cell).any(|c| c == door.cell as usize);
        self.cells_beside(&ways_out[0], region)
            .any(|cell| ways_out.iter().all(|door| is_beside(cell, door)))
    }

    /// Whether a route from the region takes this door when all are open. If the only one that any
    /// takes is its only way out, closing lifts changes nothing there.
    fn is_shortcut(&self, door: &Door, region: usize) -> bool {
        let next = |cell: usize| self.grid.after(cell, self.open[cell].rank());
        self.cells_beside(door, region).any(|cell| next(cell) == door.cell as usize)
    }

    fn cells_beside(&self, door: &Door, region: usize) -> impl Iterator<Item = usize> {
        let is_inside =
            move |&cell: &usize| self.grid.cells[cell] == FLOOR && self.regions.of(cell) == region;
        self.grid.linked(door.cell as usize).filter(is_inside)
    }

    fn try_each_way_out(&mut self, region: usize, ways_out: &[Door], inner: &[Door]) -> Result<()> {
        let regions = self.regions;
        let size: usize = regions.cells(region).map(|cells| cells.len()).sum();
        let pace = 1.0 / ways_out.len() as f64;
        self.set_keys(ways_out, Key::ZERO);
        for &door in ways_out {
            let inner_doors = inner.iter().map(|door| door.cell as usize);
            let mut members = inner_doors.chain(regions.cells(region).flatten());
            if !members.any(|cell| self.prover.ledger.needs_work(cell)) {
                break;
            }
            if ways_out.len() == 1 {
                self.prove_towards(door, self.share, size, pace)?;
            } else if self.share.has(door.cell as usize) {
                self.prove_towards(door, Share::ALL, size, pace * self.share.count as f64)?;
            }
        }
        self.set_keys(ways_out, Key::UNREACHED);
        Ok(())
    }

    fn set_keys(&mut self, doors: &[Door], key: M::Key) {
        doors.iter().for_each(|door| self.prover.closed.keys[door.cell as usize] = key);
    }

    /// Proves the steps that can be forced with this way out as the only exit.
    fn prove_towards(&mut self, door: Door, share: Share, size: usize, pace: f64) -> Result<()> {
        let (prover, goal) = (&mut *self.prover, door.cell as usize);
        let outside = || ones(door.outward).map(|rank| self.grid.after(goal, rank));
        outside().for_each(|cell| prover.closed.keys[cell] = Key::ZERO);
        let is_goal = |_, _, gate| gate == goal;
        prover.closed.spread(&[door.cell], is_goal, CLOSED_PACE * pace, prover.run)?;
        prover.take_closed_steps(|_| true)?;
        let progress = (1.0 - CLOSED_PACE) * pace * size as f64;
        prover.race_detours(|closed| closed != Key::UNREACHED, share, progress)?;
        prover.closed.clear(prover.run)?;
        let is_floor_or_lift = |&cell: &usize| self.open[cell] != Key::ZERO;
        outside().filter(is_floor_or_lift).for_each(|c| prover.closed.keys[c] = Key::UNREACHED);
        Ok(())
    }

    fn settle_lift(&mut self, lift: usize, doors: &mut WaysOut<M::Key>) -> Result<()> {
        for cell in self.grid.linked(lift) {
            let ledger = &self.prover.ledger;
            if self.grid.cells[cell] == FLOOR && !ledger.is_settled(cell) && ledger.needs_work(lift)
            {
                self.settle_region(self.regions.of(cell), doors)?;
            }
        }
        self.prover.run.advance(1.0);
        if self.prover.ledger.needs_work(lift) && self.share.has(lift) {
            for rank in ones(doors.live_sides(lift)? & !self.prover.ledger.steps(lift)) {
                if self.can_force(lift, rank, doors)? {
                    self.prover.ledger.prove(lift, rank, self.prover.run)?;
                }
            }
        }
        self.prover.ledger.settle(lift);
        Ok(())
    }

    /// No exit is within the rivals' reach, so all they can do is close the lifts around them.
    fn can_force(&mut self, lift: usize, rank: usize, doors: &mut WaysOut<M::Key>) -> Result<bool> {
        let course = Escape { open: self.open, clear_from: doors.nearest_around(lift)? };
        let entry = Entry { until_unopposed: true, ..Entry::of_step(lift, rank) };
        let race = &mut self.prover.forcing.race;
        match race.run(entry, |_| GateState::Free, &course, self.prover.run)? {
            Outcome::Unopposed => {
                doors.escapes(self.grid.after(lift, rank), race.rivals_lifts().chain([lift]))
            }
            outcome => Ok(outcome.winner() == Some(rank)),
        }
    }
}

/// We have won once we are as near an exit as any lift that a rival can take.
struct Escape<'k, K> {
    open: &'k [K],
    clear_from: u64,
}

impl<K: Key> Course for Escape<'_, K> {
    #[inline]
    fn estimate(&self, arrival: Arrival) -> Option<u64> {
        Some(self.open[arrival.step.to].cost())
    }

    #[inline]
    fn is_finish(&self, cell: usize, _: u64, _: usize, ours: bool) -> bool {
        ours && self.open[cell].cost() <= self.clear_from
    }
}
