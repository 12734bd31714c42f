//! The maze's calls on a test's maze, and the tests of each.

mod audit;
mod chase;
mod families;
mod fix;
mod graphs;
mod naive;
mod play;
mod refusals;
mod solve;
mod telling;
mod verdict;

use super::{cases, run};
use crate::{
    error::Result,
    maze::{self, Action, Finding, Grid, Rules},
    run::Run,
    shape::Shape,
};
use naive::Maze;
use std::fmt::Debug;

fn grid<'a>(maze: &'a Maze, run: &Run<'a>) -> Result<Grid<'a>> {
    let rules = Rules {
        costs: maze.costs.as_deref(),
        gates: maze.numbers.as_deref(),
        links: &maze.links,
        ..maze.rules
    };
    Grid::new(&maze.cells, Shape::new(maze.rows, maze.cols)?, rules, run)
}

fn try_solve(maze: &Maze) -> Result<Vec<i32>> {
    let mut moves = vec![0; maze.cells.len()];
    run(|run| maze::solve(&grid(maze, run)?, &mut moves, run)).map(|()| moves)
}

fn solve(maze: &Maze) -> Vec<i32> {
    try_solve(maze).unwrap()
}

fn steps(maze: &Maze) -> Vec<u8> {
    let mut steps = vec![0; maze.cells.len() + maze.links.len()];
    run(|run| maze::steps(&grid(maze, run)?, &mut steps, run)).unwrap();
    steps
}

fn best_move(maze: &Maze, moves: &[i32], cell: usize) -> Result<(usize, Vec<u8>)> {
    let mut setting = vec![0; maze.cells.len()];
    let next = run(|run| maze::best_move(&grid(maze, run)?, moves, cell, &mut setting, run))?;
    Ok((next, setting))
}

type Events = Vec<(Action, usize)>;

fn play(maze: &Maze, start: usize) -> Result<(Events, Option<usize>)> {
    run(|run| {
        let script = maze::play(&grid(maze, run)?, start, run)?;
        let events = script.events.iter().map(|event| (event.action, event.cell as usize));
        Ok((events.collect(), script.loop_start))
    })
}

fn fix(maze: &Maze, starts: &[usize]) -> Result<Maze> {
    let mut fixed = maze.clone();
    run(|run| maze::fix(grid(maze, run)?, starts, &mut fixed.cells, run)).map(|()| fixed)
}

fn audit(maze: &Maze, starts: &[usize]) -> Vec<Finding> {
    findings(maze, |grid, run| Ok(maze::audit(grid, starts, run)?.to_vec()))
}

fn audit_beside_gates(maze: &Maze) -> Vec<Finding> {
    findings(maze, |grid, run| Ok(maze::audit_beside_gates(grid, run)?.to_vec()))
}

/// With the caller's cells.
fn findings(maze: &Maze, audit: impl Fn(&Grid, &Run) -> Result<Vec<Finding>>) -> Vec<Finding> {
    run(|run| {
        let grid = grid(maze, run).unwrap();
        let unpad = |cell| grid.level.padding.unpad(cell);
        let unpadded = |&found: &Finding| {
            let (gate, start) = (unpad(found.gate), unpad(found.start));
            Finding { gate, start, target: found.target.map(unpad), ..found }
        };
        audit(&grid, run).unwrap().iter().map(unpadded).collect()
    })
}

/// Checks the usual number of seeds, and goes on until each of the `kinds` of case has come up.
fn check_every_kind<K: PartialEq + Debug>(usual: u64, kinds: &[K], check: impl Fn(u64) -> K) {
    let mut missing: Vec<&K> = kinds.iter().collect();
    for seed in 0..cases(usual).end.max(usual) {
        if seed >= cases(usual).end && missing.is_empty() {
            break;
        }
        let kind = check(seed);
        missing.retain(|&other| *other != kind);
    }
    assert!(missing.is_empty(), "no case is {missing:?}");
}
