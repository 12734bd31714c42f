//! Tries the player on one cell after another, on the caller's threads.

use super::{
    alike::thin_out,
    threat::{Threat, live_gates},
};
use crate::{
    buffer::Buffer,
    error::{Kind, Result},
    maze::{
        answers::with_graph,
        containers::cell_set::CellSet,
        graph::{Graph, all_open},
        level::grid::Grid,
    },
    run::Run,
};
use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

/// A thread is worth starting for this many targets times cells.
const WORK_FOR_A_THREAD: usize = 1 << 16;

/// Asks about a grid whose target is set.
pub type Question<'q, T> = &'q (dyn Fn(&Grid, &Run) -> Result<Option<T>> + Sync);

pub struct Targets<'a> {
    /// With the gates that cannot change an answer held open.
    grid: Grid<'a>,
    /// Those nearest to the live gates come first.
    cells: Buffer<'a, u32>,
}

impl<'a> Targets<'a> {
    /// For questions about the gates whose threat is at least so great: the weak ones too for a solve,
    /// and only the strong ones for an audit.
    pub fn new(
        grid: &'a Grid,
        least: Threat,
        may_stand: &dyn Fn(usize) -> bool,
        run: &Run<'a>,
    ) -> Result<Self> {
        let live =
            with_graph!(grid, run, |graph| run.share(0.0, || live_gates(graph, least, run))?);
        // In a fixed order, a neutral gate can still change which step wins a tie.
        let holds_the_rest = grid.level.any_ties || least == Threat::Strong;
        let grid = grid.holding(|gate| holds_the_rest && !live.contains(gate), run)?;
        let mut cells = Buffer::new(run);
        if !live.members().is_empty() {
            let grid = &grid;
            with_graph!(grid, run, |graph| {
                list_beyond(graph, &live, may_stand, &mut cells, run)?;
                if grid.level.any_ties {
                    thin_out(graph, &mut cells, run)?;
                }
            })
        }
        Ok(Self { grid, cells })
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The answer for the first target that has one, however many threads there are.
    pub fn find<T: Send>(&self, run: &Run, question: Question<T>) -> Result<Option<T>> {
        let (targets, level) = (&*self.cells, &self.grid.level);
        if targets.is_empty() {
            return Ok(None);
        }
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(targets.len()));
        let first = Mutex::new(Ok(None));
        let threads = targets.len().saturating_mul(level.len()) / WORK_FOR_A_THREAD;
        run.parallel(threads, &|run| {
            let mut grid = self.grid.holding(|_| false, run)?;
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) {
                    return Ok(());
                }
                grid.level.set_target(targets[index] as usize)?;
                let tried = index as f64 / targets.len() as f64;
                let outcome = match run.share(tried, || question(&grid, run)) {
                    Ok(None) => continue,
                    // A target that is too hard must not hide the answer of an earlier one.
                    Err(error) if error.kind != Kind::Limit => return Err(error),
                    outcome => outcome,
                };
                let mut first = first.lock().expect("never poisoned");
                if index < end.fetch_min(index, Relaxed) {
                    *first = outcome;
                }
            }
        })?;
        first.into_inner().expect("never poisoned")
    }
}

/// Lists the cells to which a route from a live gate leads, nearest first. No other needs trying.
fn list_beyond(
    graph: &impl Graph,
    live: &CellSet,
    may_stand: &dyn Fn(usize) -> bool,
    cells: &mut Buffer<u32>,
    run: &Run,
) -> Result<()> {
    let (level, mut reached) = (graph.level(), CellSet::new(graph.level().len(), run)?);
    level.lifts.for_all(run, |lift| {
        if live.contains(level.gates.of(lift)) { reached.insert(lift) } else { Ok(()) }
    })?;
    for index in 0.. {
        let Some(&cell) = reached.members().get(index) else { break };
        if may_stand(cell as usize) {
            cells.push(cell)?;
        }
        graph.steps_from(cell as usize, all_open).try_for_each(|step| reached.insert(step.to))?;
        run.tick(1)?;
    }
    Ok(())
}
