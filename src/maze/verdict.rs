//! What "safe" means. Every checker takes its verdict from here.

use super::{
    answers::{walks, with_graph},
    chase,
    containers::cell_set::CellSet,
    graph::{Graph, Step, all_open},
    level::{
        cells::{Level, WALL},
        grid::Grid,
    },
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
    if grid.rules.is_chase {
        return match moves {
            None => check_chase(grid, run),
            Some(_) => Err(error!(Invalid, "moves must be NULL in a chase, which has no exit")),
        };
    }
    let (level, walks) = (&grid.level, walks(grid, starts, moves, run)?);
    let has_route = |lift| Ok(!walks.stranded.contains(lift));
    let gates_in_play = match walks.stranded.meets(&level.lifts) {
        true => count_in_play(level, has_route, run)?,
        false => level.gates.count,
    };
    // Most levels have pockets that nobody walks in, so with no `starts` only a total lack counts.
    let anyone_walks = walks.endless_start.is_some() || walks.most_steps > 0;
    let stranded_start = match starts {
        [] if anyone_walks => None,
        _ => level.padding.first_start(starts, |start| walks.stranded.contains(start)),
    };
    Ok(Verdict {
        endless_start: walks.endless_start,
        target: None,
        stranded_start,
        most_steps: walks.most_steps,
        gates_in_play,
        gate_count: level.gates.count,
    })
}

fn check_chase(grid: &Grid, run: &Run) -> Result<Verdict> {
    let level = &grid.level;
    let gates_in_play = with_graph!(grid, run, |graph| {
        count_in_play(level, |lift| is_entered_from_outside(graph, lift), run)?
    });
    let trap = chase::find_trap(grid, run)?;
    Ok(Verdict {
        endless_start: trap.map(|trap| level.padding.unpad(trap.start)),
        target: trap.map(|trap| level.padding.unpad(trap.target)),
        gates_in_play,
        gate_count: level.gates.count,
        ..Verdict::default()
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

/// A gate is in play if any of its lifts is.
fn count_in_play(
    level: &Level,
    is_in_play: impl Fn(usize) -> Result<bool>,
    run: &Run,
) -> Result<u32> {
    let mut in_play = CellSet::new(level.len(), run)?;
    level.lifts.for_all(run, |lift| {
        if is_in_play(lift)? { in_play.insert(level.gates.of(lift)) } else { Ok(()) }
    })?;
    Ok(in_play.members().len() as u32)
}
