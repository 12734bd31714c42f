//! Whether one more gate gives the keeper a loop, asked only of the cells that it can affect.
//!
//! The gate can give new steps only to cells that lead to it by way of no `firm` cell. Those are
//! raced, nearest first, and so is each cell to which they lead. A loop that is found is real. One
//! may be missed, above all when the allowance runs out.

use super::{firm::FirmCourse, racer::Racer};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{cell_set::CellSet, heap::Heap, key::Key, loop_search::LoopSearch},
        graph::{Graph, all_open},
        search::{
            doorsteps::Doorsteps,
            field::{Field, is_runners_step},
        },
    },
    run::Run,
};

/// How many cells may be searched for each gate. What one leaves, the next may use.
fn cells_for_a_gate(goes_upstream: bool, cells: i64, gates: i64) -> i64 {
    // From a few starts, each loop that is missed costs a solve or two. With every cell for a start,
    // one solve finds many.
    if goes_upstream { 16_000 + (8 * cells).min(256 * cells / gates.max(1)) } else { 300 }
}

pub struct Handover<'a, G: Graph> {
    racer: Racer<'a, G>,
    /// With every cell for a start, there are too many to race them all.
    goes_upstream: bool,
    cells_for_a_gate: i64,
    doorsteps: Doorsteps<'a, G>,
    /// The cells that the gate at hand may affect. Each is due at its cost, or else at once.
    affected: CellSet<'a>,
    due: Heap<'a, u32>,
    /// Those of them that were firm without it.
    loosened: Buffer<'a, u32>,
    loops: LoopSearch<'a>,
}

impl<'a, G: Graph> Handover<'a, G> {
    /// The keeper begins with every gate but those `held`.
    pub fn new(
        graph: &'a G,
        open: &'a Field<G>,
        starts: &[usize],
        held: &[u32],
        run: &'a Run,
    ) -> Result<Self> {
        let len = open.keys.len();
        let racer = Racer::new(FirmCourse::new(graph, open, held, run)?, starts, run)?;
        Ok(Self {
            racer,
            goes_upstream: !starts.is_empty(),
            cells_for_a_gate: cells_for_a_gate(!starts.is_empty(), len as i64, held.len() as i64),
            doorsteps: Doorsteps::new(graph, run)?,
            affected: CellSet::new(len, run)?,
            due: Heap::new(run),
            loosened: Buffer::new(run),
            loops: LoopSearch::new(len, run)?,
        })
    }

    /// Finds a gate's doorsteps, and returns the least cost from any of them or from its lifts.
    pub fn approach(&mut self, gate: usize) -> Result<u64> {
        self.doorsteps.find(&[gate as u32], self.racer.run)?;
        Ok(self.doorsteps.floor(&[gate as u32], self.racer.course.open))
    }

    /// Lends the keeper a gate. The caller must then take it back, or leave it with him.
    pub fn gives_loop(&mut self, gate: usize) -> Result<bool> {
        self.racer.floor = self.approach(gate)?;
        self.racer.allowance += self.cells_for_a_gate;
        self.racer.new_steps.clear();
        self.racer.course.is_held[gate] = false;
        self.loosened.clear();
        self.affected.clear();
        self.due.clear();
        self.loops.restart(&[], self.racer.run)?;
        let Self { doorsteps, affected, due, racer, .. } = self;
        doorsteps
            .with_lifts(&[gate as u32])
            .try_for_each(|cell| affect(cell, racer.course.open, 0, affected, due))?;
        while self.racer.allowance > 0
            && let Some(cell) = self.next_loose_cell()?
        {
            let Self { racer, loops, doorsteps, .. } = self;
            let is_root = self.goes_upstream || doorsteps.contains(cell);
            if is_root
                && racer.origins.of(cell).is_some()
                && loops.leads_to_loop(cell, racer.run, |cell, follow| racer.steer(cell, follow))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn take_back(&mut self, gate: usize) {
        let course = &mut self.racer.course;
        course.is_held[gate] = true;
        self.loosened.iter().for_each(|&cell| course.is_firm[cell as usize] = true);
    }

    pub fn leave_with_keeper(&mut self) -> Result<()> {
        while self.next_loose_cell()?.is_some() {}
        self.racer.keep_new_steps()
    }

    /// The nearest affected cell that is not firm. It goes on past a cell that never was, only while
    /// there is more to race upstream.
    fn next_loose_cell(&mut self) -> Result<Option<usize>> {
        let Self { racer, affected, due, loosened, .. } = self;
        let FirmCourse { graph, open, .. } = racer.course;
        while let Some((cost, cell)) = due.pop().map(|(cost, cell)| (cost, cell as usize)) {
            racer.run.tick(2)?;
            racer.course.horizon = cost;
            let was_firm = racer.course.is_firm[cell];
            if was_firm && racer.course.has_firm_step(cell)? {
                continue;
            }
            let races_upstream =
                self.goes_upstream && racer.allowance > 0 && racer.origins.of(cell).is_some();
            if was_firm {
                racer.course.is_firm[cell] = false;
                loosened.push(cell as u32)?;
            } else if !races_upstream {
                return Ok(Some(cell));
            }
            graph.steps_into(cell, all_open, |step| {
                let leads_here = racer.forced.contains(step.from, step.rank)
                    || is_runners_step(graph, open, step);
                if leads_here { affect(step.from, open, cost, affected, due) } else { Ok(()) }
            })?;
            return Ok(Some(cell));
        }
        Ok(None)
    }
}

fn affect<K: Key>(
    cell: usize,
    open: &[K],
    now: u64,
    affected: &mut CellSet,
    due: &mut Heap<u32>,
) -> Result<()> {
    if affected.contains(cell) || !open[cell].has_step() {
        return Ok(());
    }
    affected.insert(cell)?;
    due.push(open[cell].cost().max(now), cell as u32)
}
