//! Finds every step. The work is planned first, so that threads can share it where that pays.

use super::{
    dead_ends::settle_dead_ends, hatches::Hatches, lift::race_from_lift, regions::Sealed,
    ways_out::WaysOut,
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::GridGraph,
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
    WayOut { region: u32, hatch: u32 },
    Lift { lift: u32, ranks: u8 },
}

struct Plan<'a> {
    jobs: Buffer<'a, Job>,
    visits: usize,
}

pub fn prove_every_step<'a, G: GridGraph>(
    graph: &'a G,
    sealed: &Sealed<G>,
    mut ledger: Ledger<'a, G>,
    run: &'a Run,
) -> Result<Ledger<'a, G>> {
    let cells = sealed.open.len();
    settle_dead_ends(graph, sealed, &mut ledger, run)?;
    let hatches = Hatches::new(&sealed.regions, cells, run)?;
    let mut ways_out = WaysOut::new(graph.grid(), &sealed.regions, sealed.open, hatches, run)?;
    let plan = Plan::new(sealed, &mut ledger, &mut ways_out, run)?;
    match plan.threads(cells, run) {
        0 => Ok(ledger),
        1 => {
            let mut worker = Worker::new(graph, ledger, ways_out, run)?;
            run.for_each(&plan.jobs, |job| worker.work(job))?;
            Ok(worker.prover.into_ledger())
        }
        threads => {
            share(&plan, threads, graph, sealed, &ways_out.into_hatches(), &mut ledger, run)?;
            Ok(ledger)
        }
    }
}

/// Each thread works on its own copies of the hatches and the ledger.
fn share<G: GridGraph>(
    plan: &Plan,
    threads: usize,
    graph: &G,
    sealed: &Sealed<G>,
    hatches: &Hatches,
    ledger: &mut Ledger<G>,
    run: &Run,
) -> Result<()> {
    let turn = plan.jobs.len().div_ceil(threads * TURNS);
    let (next_turn, ledger) = (AtomicUsize::new(0), Mutex::new(ledger));
    let common_ledger = || ledger.lock().expect("never poisoned");
    run.parallel(threads, &|run| {
        let (ledger, hatches) = (common_ledger().copy(graph, run)?, hatches.copy(run)?);
        let ways_out = WaysOut::new(graph.grid(), &sealed.regions, sealed.open, hatches, run)?;
        let mut worker = Worker::new(graph, ledger, ways_out, run)?;
        while let Some(jobs) = plan.jobs.chunks(turn).nth(next_turn.fetch_add(1, Relaxed)) {
            run.for_each(jobs, |job| worker.work(job))?;
        }
        common_ledger().proven.add_all(&worker.prover.ledger.proven, run)
    })
}

impl<'a> Plan<'a> {
    /// Going inwards, the search behind each hatch is cut short by the ways out already known
    /// there.
    fn new<G: GridGraph>(
        sealed: &Sealed<G>,
        ledger: &mut Ledger<G>,
        ways_out: &mut WaysOut<G::Key>,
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
            let ranks = sides & !ledger.proven.directions(lift as usize);
            if ranks == 0 { Ok(()) } else { plan.add(Job::Lift { lift, ranks }, RACE_VISITS) }
        })?;
        Ok(plan)
    }

    /// `is_planned` marks a region by its first cell, and the lifts that its jobs account for.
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
        region.inner_hatches.iter().for_each(|hatch| is_planned[hatch.cell as usize] = true);
        if !offers_a_choice {
            return Ok(());
        }
        let size = region.size();
        (0..region.ways_out.len() as u32)
            .try_for_each(|hatch| self.add(Job::WayOut { region: name as u32, hatch }, size))
    }

    /// How many are worth using. That is none if there are no jobs.
    fn threads(&self, cells: usize, run: &Run) -> usize {
        let useful = self.visits / (THREAD_VISITS + THREAD_VISITS_PER_CELL * cells);
        let affordable = run.resources.memory_left() / cells.saturating_mul(THREAD_BYTES_PER_CELL);
        run.resources.threads.min(useful).min(affordable).max(1).min(self.jobs.len())
    }

    fn add(&mut self, job: Job, visits: usize) -> Result<()> {
        self.visits = self.visits.saturating_add(visits);
        self.jobs.push(job)
    }
}

struct Worker<'s, 'a, G: GridGraph> {
    prover: Prover<'a, G>,
    ways_out: WaysOut<'s, G::Key>,
    closed: Field<'a, G>,
}

impl<'s, 'a, G: GridGraph> Worker<'s, 'a, G> {
    fn new(
        graph: &'a G,
        ledger: Ledger<'a, G>,
        ways_out: WaysOut<'s, G::Key>,
        run: &'a Run,
    ) -> Result<Self> {
        Ok(Self {
            prover: Prover::new(graph, ledger, run)?,
            ways_out,
            closed: Field::new(graph, run)?,
        })
    }

    fn work(&mut self, job: Job) -> Result<()> {
        let Self { prover, ways_out, closed } = self;
        match job {
            Job::WayOut { region, hatch } => {
                let region = ways_out.region(region as usize)?;
                region.prove_towards(region.ways_out[hatch as usize], prover, closed)
            }
            Job::Lift { lift, ranks } => race_from_lift(lift as usize, ranks, prover, ways_out),
        }
    }
}
