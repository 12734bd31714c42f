//! What "safe" means. Every checker takes its verdict from here.

use super::{
    answers::{solve, solved, with_graph},
    chase,
    containers::{bits::Bits, cell_set::CellSet},
    graph::{Graph, Step, all_open},
    level::{
        cells::{Level, WALL},
        grid::Grid,
    },
    solve::longest::{FOREVER, NO_ROUTE},
};
use crate::{
    error::{Result, error},
    run::Run,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Safety {
    Safe,
    Exploitable,
    NoRoute,
}

/// Its cells are by the caller's index.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    pub endless_start: Option<usize>,
    /// In a chase, where the player stands to make that start endless.
    pub target: Option<usize>,
    /// A start whose lack of a route counts against the maze.
    pub stranded_start: Option<usize>,
    /// It is 0 if a start is endless, and in a chase.
    pub most_steps: u32,
    pub gates_in_play: u32,
    pub gate_count: u32,
}

impl Verdict {
    pub fn safety(&self) -> Safety {
        // Then nothing was checked: the walls or the exits were probably misread.
        let has_only_idle_gates = self.gate_count > 0 && self.gates_in_play == 0;
        if self.stranded_start.is_some() || has_only_idle_gates {
            Safety::NoRoute
        } else if self.endless_start.is_some() {
            Safety::Exploitable
        } else {
            Safety::Safe
        }
    }
}

/// With no `starts`, every cell is one. If there are `moves`, they are filled as by a solve.
pub fn check(
    grid: &Grid,
    starts: &[usize],
    moves: Option<&mut [i32]>,
    run: &Run,
) -> Result<Verdict> {
    grid.level.check_starts(starts, run)?;
    let walks = match (moves, grid.rules.is_chase) {
        (None, true) => return check_chase(grid, run),
        (Some(_), true) => {
            return Err(error!(Invalid, "moves must be NULL in a chase, which has no exit"));
        }
        (None, false) => walks_from(grid, starts, run)?,
        (Some(moves), false) => {
            solve(grid, moves, run)?;
            Walks::read(moves, starts, run)?
        }
    };
    let level = &grid.level;
    let has_route = |lift| Ok(!walks.stranded.contains(level.padding.unpad(lift)));
    Ok(Verdict {
        endless_start: walks.endless_start,
        stranded_start: walks.stranded_start(starts, level.padding.shape.cells()),
        most_steps: walks.most_steps,
        ..count_gates(level, has_route, run)?
    })
}

fn check_chase(grid: &Grid, run: &Run) -> Result<Verdict> {
    let level = &grid.level;
    let counts = with_graph!(grid, run, |graph| {
        count_gates(level, |lift| is_entered_from_outside(graph, lift), run)?
    });
    let trap = chase::find_trap(grid, run)?;
    Ok(Verdict {
        endless_start: trap.map(|trap| level.padding.unpad(trap.start)),
        target: trap.map(|trap| level.padding.unpad(trap.target)),
        ..counts
    })
}

fn is_entered_from_outside(graph: &impl Graph, lift: usize) -> Result<bool> {
    let (level, mut is_entered) = (graph.level(), false);
    graph.steps_into(lift, all_open, |Step { from, .. }| {
        is_entered |= level.kinds[from] != WALL && level.gates.of(from) != level.gates.of(lift);
        Ok(())
    })?;
    Ok(is_entered)
}

/// A verdict with only its counts. A gate is in play if any of its lifts is.
fn count_gates(
    level: &Level,
    is_in_play: impl Fn(usize) -> Result<bool>,
    run: &Run,
) -> Result<Verdict> {
    let (mut in_play, mut gate_count) = (CellSet::new(level.len(), run)?, 0);
    level.lifts.for_all(run, |lift| {
        let gate = level.gates.of(lift);
        gate_count += u32::from(gate == lift);
        if is_in_play(lift)? { in_play.insert(gate) } else { Ok(()) }
    })?;
    Ok(Verdict { gates_in_play: in_play.members().len() as u32, gate_count, ..Verdict::default() })
}

/// How runners who head for the exits fare. Its cells are by the caller's index.
struct Walks<'a> {
    endless_start: Option<usize>,
    /// The longest from a start that has a route, or 0 if one is endless.
    most_steps: u32,
    /// The cells, other than walls, that have no route.
    stranded: Bits<'a>,
}

/// An endless start, or else the longest walk from the starts.
fn walks_from<'a>(grid: &Grid, starts: &[usize], run: &Run<'a>) -> Result<Walks<'a>> {
    Walks::read(&solved(grid, run)?, starts, run)
}

impl<'a> Walks<'a> {
    fn read(moves: &[i32], starts: &[usize], run: &Run<'a>) -> Result<Self> {
        let endless_start = first_start(starts, moves.len(), |start| moves[start] == FOREVER);
        let most_steps = match starts {
            _ if endless_start.is_some() => 0,
            [] => moves.iter().copied().fold(0, i32::max),
            _ => starts.iter().map(|&start| moves[start]).fold(0, i32::max),
        };
        let stranded = Bits::new(moves, |moves| moves == NO_ROUTE, run)?;
        Ok(Self { endless_start, most_steps: most_steps as u32, stranded })
    }

    /// Most levels have pockets that nobody walks in, so with no `starts` only a total lack counts.
    fn stranded_start(&self, starts: &[usize], cells: usize) -> Option<usize> {
        let anyone_walks = self.endless_start.is_some() || self.most_steps > 0;
        if starts.is_empty() && anyone_walks {
            return None;
        }
        first_start(starts, cells, |start| self.stranded.contains(start))
    }
}

/// The first of the `starts` that `is_wanted`, or with none, the first such of all the `cells`.
pub fn first_start(
    starts: &[usize],
    cells: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<usize> {
    match starts {
        [] => (0..cells).find(|&cell| is_wanted(cell)),
        _ => starts.iter().copied().find(|&start| is_wanted(start)),
    }
}
