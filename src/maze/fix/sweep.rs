//! A quick look for a loop by each gate, for mazes whose gates are too many to solve for one by
//! one.
//!
//! Every gate starts held, and they are handed to the keeper in turn, farthest from the exits
//! first. So all that lies nearer is still open, and a race is over as soon as it gets there. A
//! loop that is found is real. One that is long, or far from its gate, may be missed.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{cell_set::CellSet, heap::Heap, key::Key},
        graph::{Graph, all_open},
        level::members::Members,
        search::{
            course::{Arrival, Course},
            field::Field,
            forcing::{FEW_SEARCHES, Forcing, Verdict},
            origins::Origins,
        },
    },
    run::Run,
};

/// A gate's search ends after this many cells.
const MOST_CELLS: usize = 32;
/// A race follows routes that are longer than the open one by at most this many of its first step.
const MOST_EXTRA_STEPS: u64 = 8;

/// `stays_held` is given each gate, and whether the keeper was seen to hold a start for ever with
/// that gate and those already handed to him.
pub fn sweep<G: Graph>(
    graph: &G,
    starts: &[usize],
    run: &Run,
    stays_held: &mut dyn FnMut(usize, bool) -> Result<bool>,
) -> Result<()> {
    let (level, open) = (graph.level(), Field::<G>::all_open(graph, run)?);
    let mut sweep = Sweep {
        graph,
        course: NearCourse {
            open: &open.keys,
            is_free: Buffer::zeroed(run, level.len())?,
            floor: 0,
            ceiling: 0,
        },
        members: Members::new(level, run)?,
        origins: Origins::new(graph, &open.keys, starts, run)?,
        forcing: Forcing::new(graph, run)?,
        doorsteps: CellSet::new(level.len(), run)?,
        seen: CellSet::new(level.len(), run)?,
        path: Buffer::new(run),
        run,
    };
    let mut farthest_first = Heap::new(run);
    let mut enlist = |gate| farthest_first.push(u64::MAX - sweep.approach(gate)?, gate as u32);
    run.share(0.0, || level.for_each_gate(run, &mut enlist))?;
    run.stage(1.0, level.lift_count as f64);
    while let Some((_, gate)) = farthest_first.pop() {
        run.advance(1.0);
        sweep.try_gate(gate as usize, stays_held)?;
    }
    Ok(())
}

/// The course as far as the cells whose open routes the keeper cannot change.
struct NearCourse<'a, K> {
    open: &'a [K],
    /// By gate: whether the keeper has it.
    is_free: Buffer<'a, bool>,
    /// None of his gates bears on a route that costs less than this.
    floor: u64,
    /// Routes that cost more than this are not followed.
    ceiling: u64,
}

impl<K: Key> Course for NearCourse<'_, K> {
    fn holds_open(&self, gate: usize) -> bool {
        !self.is_free[gate]
    }

    fn estimate(&self, Arrival { step, cost, .. }: Arrival) -> Option<u64> {
        let ahead = self.open[step.to];
        (ahead != K::UNREACHED && cost + ahead.cost() <= self.ceiling).then_some(ahead.cost())
    }

    fn is_finish(&self, cell: usize, _: u64, _: usize) -> bool {
        self.open[cell].cost() < self.floor
    }
}

struct Sweep<'a, G: Graph> {
    graph: &'a G,
    course: NearCourse<'a, G::Key>,
    members: Members<'a>,
    origins: Origins<'a>,
    forcing: Forcing<'a, G>,
    /// The cells with a step into the gate at hand, and with a route to an exit.
    doorsteps: CellSet<'a>,
    /// The cells to which the runner can be steered from those, and his way to the latest.
    seen: CellSet<'a>,
    path: Buffer<'a, usize>,
    run: &'a Run<'a>,
}

impl<G: Graph> Sweep<'_, G> {
    /// Lists a gate's doorsteps, and returns the least cost from any of them or from its lifts.
    fn approach(&mut self, gate: usize) -> Result<u64> {
        let (open, mut floor) = (self.course.open, u64::MAX);
        self.doorsteps.clear();
        for lift in self.members.of(gate) {
            self.run.tick(1)?;
            floor = floor.min(open[lift].cost());
            self.graph.steps_into(lift, all_open, |step| {
                if [Key::ZERO, Key::UNREACHED].contains(&open[step.from]) {
                    return Ok(());
                }
                floor = floor.min(open[step.from].cost());
                self.doorsteps.insert(step.from)
            })?;
        }
        Ok(floor)
    }

    fn try_gate(
        &mut self,
        gate: usize,
        stays_held: &mut dyn FnMut(usize, bool) -> Result<bool>,
    ) -> Result<()> {
        self.course.floor = self.approach(gate)?;
        self.course.is_free[gate] = true;
        let is_exploit = self.is_exploit()?;
        if stays_held(gate, is_exploit)? {
            self.course.is_free[gate] = false;
            return Ok(());
        }
        // Which start it is that leads there does not matter.
        self.run.for_each(self.seen.members(), |cell| {
            let cell = cell as usize;
            self.origins.add(self.graph, self.course.open, (cell, cell), self.run)
        })
    }

    fn is_exploit(&mut self) -> Result<bool> {
        self.seen.clear();
        self.path.clear();
        for index in 0..self.doorsteps.members().len() {
            let cell = self.doorsteps.members()[index] as usize;
            if self.origins.of(cell).is_some() && (self.can_seal(cell)? || self.loops(cell)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn can_seal(&mut self, cell: usize) -> Result<bool> {
        self.course.ceiling = u64::MAX;
        let is_worth_trying = self.seen.members().len() < MOST_CELLS;
        Ok(is_worth_trying && self.forcing.can_seal(cell, &self.course, self.run)?)
    }

    /// Whether steps that can be forced lead from a cell back to the path. It recurses no deeper
    /// than `MOST_CELLS`.
    fn loops(&mut self, cell: usize) -> Result<bool> {
        if self.seen.contains(cell) {
            return Ok(self.path.contains(&cell));
        }
        let graph = self.graph;
        let is_past_gates = self.course.open[cell].cost() < self.course.floor;
        if self.seen.members().len() >= MOST_CELLS || graph.is_junction(cell) {
            return Ok(false);
        }
        self.seen.insert(cell)?;
        if is_past_gates {
            return Ok(false);
        }
        self.path.push(cell)?;
        for rank in graph.ranks(cell, None) {
            if self.is_forced(cell, rank)? && self.loops(graph.head(cell, rank))? {
                return Ok(true);
            }
        }
        self.path.pop();
        Ok(false)
    }

    fn is_forced(&mut self, cell: usize, rank: usize) -> Result<bool> {
        let Some(step) = self.graph.step(cell, rank, all_open) else { return Ok(false) };
        self.course.ceiling = self.course.open[cell].cost() + MOST_EXTRA_STEPS * step.cost;
        let verdict = self.forcing.force((cell, rank), FEW_SEARCHES, &self.course, self.run)?;
        Ok(verdict == Verdict::Forced)
    }
}
