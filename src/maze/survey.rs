//! Finds the steps that can be forced, one region at a time, from the exits outwards.
//!
//! Where an exit can be reached with every lift closed, that route bounds all others, and
//! `detours` finds the rest. Elsewhere a route leaves its region by some first way out, and a step
//! can be forced exactly when it can be with that way out as the only exit: the same problem again.
//! What remains is the lifts that are a way out of every region beside them, which are raced.

use super::{
    detours::Detours,
    field::{Field, Key},
    grid::{FLOOR, Grid, LIFT, ranks_in},
    ledger::Ledger,
    race::{Outcome, Race, Verdict},
    regions::{Door, Regions},
    share::Share,
};
use crate::{buffer::Buffer, error::Result, run::Run};

#[derive(Clone, Copy)]
pub enum Question {
    /// Enough steps to give the longest paths. Endless cells need no more.
    Moves,
    /// Every step, once the findings of all the shares are united.
    Steps(Share),
}

/// Returns the findings, and the cells that have a route, nearest first.
pub fn survey<'a>(
    grid: &'a Grid,
    question: Question,
    run: &Run<'a>,
) -> Result<(Ledger<'a>, Buffer<'a, u32>)> {
    run.stage(0.15, grid.shape.cells() as f64);
    let open = Field::all_open(grid, run)?;
    let (seeks_loops, share) = match question {
        Question::Moves => (true, Share::ALL),
        Question::Steps(share) => (false, share),
    };
    let mut ledger = Ledger::new(grid, &open, seeks_loops, run)?;
    if grid.lift_count > 0 {
        run.stage(0.9, open.reached().len() as f64);
        let (closed, detours) = (Field::new(grid, run)?, Detours::new(grid, run)?);
        let race = Race::new(grid, run)?;
        let mut survey = Survey { grid, ledger: &mut ledger, closed, detours, race, share, run };
        if survey.settle_unsealable(&open)? {
            survey.settle_sealable(&open)?;
        }
    }
    Ok((ledger, open.into_reached()))
}

struct Survey<'s, 'a> {
    grid: &'a Grid<'a>,
    ledger: &'s mut Ledger<'a>,
    closed: Field<'a>,
    detours: Detours<'a>,
    race: Race<'a>,
    share: Share,
    run: &'s Run<'a>,
}

/// The part of a region's progress that goes to its closed search, and not to its detours.
const CLOSED_PACE: f64 = 0.3;

impl Survey<'_, '_> {
    /// Returns whether any cell still needs work.
    fn settle_unsealable(&mut self, open: &Field) -> Result<bool> {
        let Self { grid, run, .. } = *self;
        self.closed.spread::<false>(grid, &grid.exits, CLOSED_PACE, run)?;
        run.for_each(self.closed.reached(), |cell| {
            self.ledger.mark_unsealable(cell as usize);
            self.ledger.prove(cell as usize, self.closed.keys[cell as usize].rank(), run)
        })?;
        let any_sealable = self.closed.reached().len() < open.reached().len();
        let sealing_wins = grid.rules.cut_off && self.ledger.seeks_loops;
        if any_sealable && sealing_wins {
            run.for_each(open.reached(), |cell| match self.ledger.is_unsealable(cell as usize) {
                true => Ok(()),
                false => self.ledger.mark_endless(cell as usize, run),
            })?;
        }
        let progress = (1.0 - CLOSED_PACE) * self.closed.reached().len() as f64;
        self.detours.prove(&self.closed, self.ledger, &mut self.race, self.share, progress, run)?;
        if !any_sealable || sealing_wins {
            return Ok(false);
        }
        run.for_each(self.closed.reached(), |cell| {
            self.ledger.settle(cell as usize);
            Ok(())
        })?;
        self.closed.clear(run)?;
        Ok(true)
    }

    fn settle_sealable(&mut self, open: &Field) -> Result<()> {
        let Self { grid, run, .. } = *self;
        let mut regions = Regions::new(grid, &open.keys, run)?;
        let mut all_resolved = false;
        run.for_each(open.reached(), |cell| {
            if !self.ledger.needs_work(cell as usize) {
                return Ok(());
            }
            // Going outwards, each gate in a series would explore all that lies behind it. Going
            // inwards, each is cut short by the last, but endless cells are not spared.
            if !all_resolved && regions.wasted > 4 * grid.lift_count {
                all_resolved = true;
                self.resolve_inwards(&mut regions, open)?;
            }
            match grid.cells[cell as usize] {
                LIFT => self.settle_lift(&mut regions, open, cell as usize),
                _ => self.settle_region(&mut regions, cell as usize),
            }
        })
    }

    fn resolve_inwards(&self, regions: &mut Regions, open: &Field) -> Result<()> {
        for cell in open.reached().iter().rev().map(|&cell| cell as usize) {
            self.run.tick(1)?;
            if self.ledger.is_unsealable(cell) {
                continue;
            } else if self.grid.cells[cell] == LIFT {
                regions.live_sides(cell, self.ledger, self.run)?;
            } else {
                regions.resolve(cell, self.ledger, self.run)?;
            }
        }
        Ok(())
    }

    /// Settles the region of a floor cell, and those of its doors that are not ways out.
    fn settle_region(&mut self, regions: &mut Regions, cell: usize) -> Result<()> {
        let run = self.run;
        let region = regions.resolve(cell, self.ledger, run)?;
        let (cells, (ways_out, inner_doors)) = (regions.cells(region), regions.doors(region));
        if self.ledger.seeks_loops && regions.is_endless(region) {
            run.for_each(cells, |cell| self.ledger.mark_endless(cell as usize, run))?;
        }
        let members = || {
            let doors = inner_doors.iter().map(|door| &door.cell);
            doors.chain(cells).map(|&cell| cell as usize)
        };
        self.set_keys(ways_out, Key::ZERO);
        for &door in ways_out {
            if !members().any(|cell| self.ledger.needs_work(cell)) {
                break;
            }
            let pace = 1.0 / ways_out.len() as f64;
            if ways_out.len() == 1 {
                self.prove_towards(door, self.share, cells.len(), pace)?;
            } else if self.share.has(door.cell as usize) {
                self.prove_towards(door, Share::ALL, cells.len(), pace * self.share.count as f64)?;
            }
        }
        self.set_keys(ways_out, Key::UNREACHED);
        members().try_for_each(|cell| {
            self.ledger.settle(cell);
            run.tick(1)
        })
    }

    fn set_keys(&mut self, doors: &[Door], key: Key) {
        doors.iter().for_each(|door| self.closed.keys[door.cell as usize] = key);
    }

    /// Proves the steps that can be forced with this way out as the only exit.
    fn prove_towards(&mut self, door: Door, share: Share, cells: usize, pace: f64) -> Result<()> {
        let Self { grid, run, .. } = *self;
        let beside = grid.neighbours(door.cell as usize);
        let saved = beside.map(|cell| self.closed.keys[cell]);
        ranks_in(door.outward).for_each(|rank| self.closed.keys[beside[rank]] = Key::ZERO);

        self.closed.spread::<false>(grid, &[door.cell], CLOSED_PACE * pace, run)?;
        run.for_each(self.closed.reached(), |cell| {
            self.ledger.prove(cell as usize, self.closed.keys[cell as usize].rank(), run)
        })?;
        let progress = (1.0 - CLOSED_PACE) * pace * cells as f64;
        self.detours.prove(&self.closed, self.ledger, &mut self.race, share, progress, run)?;
        self.closed.clear(run)?;

        ranks_in(door.outward).for_each(|rank| self.closed.keys[beside[rank]] = saved[rank]);
        Ok(())
    }

    fn settle_lift(&mut self, regions: &mut Regions, open: &Field, lift: usize) -> Result<()> {
        let Self { grid, run, .. } = *self;
        for cell in grid.neighbours(lift) {
            if grid.cells[cell] == FLOOR
                && !self.ledger.is_settled(cell)
                && self.ledger.needs_work(lift)
            {
                self.settle_region(regions, cell)?;
            }
        }
        run.advance(1.0);
        if !self.ledger.needs_work(lift) || !self.share.has(lift) {
            return Ok(());
        }
        let clear_from = regions.nearest_around(lift, run)?;
        for rank in ranks_in(regions.live_sides(lift, self.ledger, run)? & !self.ledger.steps(lift))
        {
            // No exit is within the rivals' reach, so all they can do is close the lifts around
            // them. Once our side is as near an exit as any of those, it has won.
            let outcome = self.race.run::<true>(lift, rank, run, |arrival| {
                let clear = arrival.ours && open.keys[arrival.cell].distance() <= clear_from;
                if clear { Verdict::Win } else { Verdict::Enter }
            })?;
            let closed = self.race.closed_lifts().chain([lift]);
            if outcome == Outcome::Won
                || outcome == Outcome::Unopposed
                    && regions.escapes(grid.after(lift, rank), closed, self.ledger, run)?
            {
                self.ledger.prove(lift, rank, run)?;
            }
        }
        self.ledger.settle(lift);
        Ok(())
    }
}
