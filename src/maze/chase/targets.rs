//! Tries the player on one cell after another, on the caller's threads.

use super::neutral::live_gates;
use crate::{
    error::{Kind, Result},
    maze::{
        answers::with_graph,
        containers::cell_set::CellSet,
        graph::Graph,
        level::{cells::WALL, grid::Grid},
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
    grid: &'a Grid<'a>,
    live: CellSet<'a>,
    /// Those beside the live gates come first.
    cells: CellSet<'a>,
}

impl<'a> Targets<'a> {
    pub fn new(grid: &'a Grid, may_stand: &dyn Fn(usize) -> bool, run: &Run<'a>) -> Result<Self> {
        with_graph!(grid, run, |graph| {
            let live = run.share(0.0, || live_gates(graph, run))?;
            Ok(Self { cells: list(graph, &live, may_stand, run)?, grid, live })
        })
    }

    /// The answer for the first target that has one, however many threads there are.
    pub fn find<T: Send>(&self, run: &Run, question: Question<T>) -> Result<Option<T>> {
        let (targets, level) = (self.cells.members(), &self.grid.level);
        if targets.is_empty() {
            return Ok(None);
        }
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(targets.len()));
        let first = Mutex::new(Ok(None));
        let threads = targets.len().saturating_mul(level.len()) / WORK_FOR_A_THREAD;
        run.parallel(threads, &|run| {
            let mut grid =
                self.grid.holding(|gate| level.any_ties && !self.live.contains(gate), run)?;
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

/// The cells that a runner can reach from a live gate, nearest first. No other needs trying.
fn list<'a>(
    graph: &impl Graph,
    live: &CellSet,
    may_stand: &dyn Fn(usize) -> bool,
    run: &Run<'a>,
) -> Result<CellSet<'a>> {
    let level = graph.level();
    let (mut reached, mut targets) =
        (CellSet::new(level.len(), run)?, CellSet::new(level.len(), run)?);
    level.lifts.for_all(run, |lift| {
        if live.contains(level.gates.of(lift)) { reached.insert(lift) } else { Ok(()) }
    })?;
    for index in 0.. {
        let Some(cell) = reached.members().get(index).map(|&cell| cell as usize) else { break };
        if may_stand(cell) {
            targets.insert(cell)?;
        }
        let heads = graph.ranks(cell, None).map(|rank| graph.head(cell, rank));
        heads.filter(|&to| level.kinds[to] != WALL).try_for_each(|to| reached.insert(to))?;
        run.tick(1)?;
    }
    Ok(targets)
}
