//! Finds every step. The work is planned first, so that threads can share it where that pays.

use super::{
    Sealed, dead_ends::settle_dead_ends, doors::Doors, lift::race_from_lift, ways_out::WaysOut,
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        movement::Movement,
        search::field::Field,
        solve::{ledger::Ledger, prover::Prover},
    },
    run::Run,
};
use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

// What each thread must have to itself: visits to cells enough to repay its start and its own
// arrays, and so much of the memory limit that it cannot make a call fail that one thread could do.
const THREAD_VISITS: usize = 1 << 17;
const THREAD_VISITS_PER_CELL: usize = 1;
const THREAD_BYTES_PER_CELL: usize = 128;

/// About how many cells a short race visits.
const RACE_VISITS: usize = 32;
/// Threads take about this many turns each at the list of jobs.
const TURNS: usize = 64;

#[derive(Clone, Copy)]
enum Job {
    WayOut { region: u32, door: u32 },
    CrowdedRegion(u32),
    Lift { lift: u32, ranks: u8 },
}

struct Plan<'a> {
    jobs: Buffer<'a, Job>,
    visits: usize,
}

pub fn prove_every_step<M: Movement>(
    movement: &M,
    sealed: &Sealed<M>,
    ledger: &mut Ledger<M>,
    run: &Run,
) -> Result<()> {
    let (grid, cells) = (movement.grid(), sealed.open.len());
    settle_dead_ends(movement, sealed, ledger, run)?;
    let doors = Doors::new(&sealed.regions, cells, run)?;
    let mut ways_out = WaysOut::new(grid, &sealed.regions, sealed.open, doors, run)?;
    let plan = Plan::new(sealed, ledger, &mut ways_out, run)?;
    if plan.jobs.is_empty() {
        return Ok(());
    }
    let doors = ways_out.into_doors();
    let useful = plan.visits / (THREAD_VISITS + THREAD_VISITS_PER_CELL * cells);
    let affordable = run.resources.memory_left() / cells.saturating_mul(THREAD_BYTES_PER_CELL);
    let threads = run.resources.threads.min(useful).min(affordable).min(plan.jobs.len()).max(1);
    let turn = plan.jobs.len().div_ceil(threads * TURNS);
    let (next_turn, ledger) = (AtomicUsize::new(0), Mutex::new(ledger));
    let common_ledger = || ledger.lock().expect("never poisoned");
    run.parallel(threads, &|run| {
        let mut worker = Worker {
            prover: Prover::new(movement, common_ledger().copy(movement, run)?, run)?,
            ways_out: WaysOut::new(grid, &sealed.regions, sealed.open, doors.copy(run)?, run)?,
            closed: Field::new(movement, run)?,
        };
        while let Some(jobs) = plan.jobs.chunks(turn).nth(next_turn.fetch_add(1, Relaxed)) {
            run.for_each(jobs, |job| worker.work(job))?;
        }
        common_ledger().merge(&worker.prover.ledger, run)
    })
}

impl<'a> Plan<'a> {
    /// Going inwards, the search behind each door is cut short by the ways out already known there.
    fn new<M: Movement>(
        sealed: &Sealed<M>,
        ledger: &mut Ledger<M>,
        ways_out: &mut WaysOut<M::Key>,
        run: &Run<'a>,
    ) -> Result<Self> {
        let mut plan = Self { jobs: Buffer::new(run), visits: 0 };
        let mut is_planned = Buffer::<bool>::zeroed(run, sealed.open.len())?;
        let mut lifts = Buffer::new(run);
        for cell in sealed.order.iter().rev().map(|&cell| cell as usize) {
            run.tick(1)?;
            ledger.prove(cell, sealed.open[cell].rank(), run)?;
            match sealed.regions.of(cell) {
                _ if !ledger.needs_work(cell) => {}
                Some(region) => plan.add_region(region, ways_out, &mut is_planned)?,
                None => lifts.push(cell as u32)?,
            }
        }
        run.for_each(&lifts, |lift| {
            let sides =
                if is_planned[lift as usize] { 0 } else { ways_out.live_sides(lift as usize)? };
            let ranks = sides & !ledger.steps(lift as usize);
            if ranks == 0 { Ok(()) } else { plan.add(Job::Lift { lift, ranks }, RACE_VISITS) }
        })?;
        Ok(plan)
    }

    /// `is_planned` marks a region by its first cell, and the lifts that its jobs account for.
    #[inline]
    fn add_region(
        &mut self,
        name: usize,
        ways_out: &mut WaysOut<impl Key>,
        is_planned: &mut [bool],
    ) -> Result<()> {
        if std::mem::replace(&mut is_planned[ways_out.regions.first_cell(name)], true) {
            return Ok(());
        }
        let offers_a_choice = ways_out.offers_a_choice(name)?;
        let region = ways_out.region(name)?;
        region.inner_doors.iter().for_each(|door| is_planned[door.cell as usize] = true);
        if !offers_a_choice {
            return Ok(());
        }
        let size = region.size();
        if region.is_crowded() {
            return self.add(Job::CrowdedRegion(name as u32), size.saturating_mul(RACE_VISITS));
        }
        (0..region.ways_out.len() as u32)
            .try_for_each(|door| self.add(Job::WayOut { region: name as u32, door }, size))
    }

    fn add(&mut self, job: Job, visits: usize) -> Result<()> {
        self.visits = self.visits.saturating_add(visits);
        self.jobs.push(job)
    }
}

struct Worker<'a, M: Movement> {
    prover: Prover<'a, M>,
    ways_out: WaysOut<'a, M::Key>,
    closed: Field<'a, M>,
}

impl<M: Movement> Worker<'_, M> {
    fn work(&mut self, job: Job) -> Result<()> {
        let Self { prover, ways_out, closed } = self;
        match job {
            Job::WayOut { region, door } => {
                let region = ways_out.region(region as usize)?;
                region.prove_towards(region.ways_out[door as usize], prover, closed)
            }
            Job::CrowdedRegion(region) => {
                ways_out.region(region as usize)?.race_each_step(prover, closed)
            }
            Job::Lift { lift, ranks } => race_from_lift(lift as usize, ranks, prover, ways_out),
        }
    }
}
