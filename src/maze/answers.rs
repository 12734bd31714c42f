//! The maze's questions, each put to the fastest graph that follows the caller's rules.

use super::{
    audit::{
        Finding,
        exits::{self, Detail},
        sort_worst_first,
    },
    containers::bits::ones,
    exploit::{
        keeper::Keeper,
        play::{self, Script},
    },
    graph::{ContestSteps, Graph, Ruled, StepSet},
    level::grid::Grid,
    lone_lifts,
    solve::{
        focus::Focus,
        ledger::Question,
        longest::longest_paths,
        survey::{Survey, survey},
        walks::Walks,
    },
};
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    run::Run,
};

/// Evaluates the expression with a graph for any rules.
macro_rules! with_graph {
    ($grid:expr, $run:expr, |$graph:ident| $body:expr) => {
        if let Some(links) = &$grid.links {
            let $graph = &$crate::maze::graph::Linked::new($grid, links, $run)?;
            $body
        } else if let Some($graph) = &<$crate::maze::graph::UnitSteps>::new($grid) {
            $body
        } else {
            let $graph = &$crate::maze::graph::Ruled::new($grid, $run)?;
            $body
        }
    };
}
pub(super) use with_graph;

/// Evaluates the expression with the fastest survey of the grid.
macro_rules! with_survey {
    ($grid:expr, $question:expr, $focus:expr, $run:expr, |$survey:ident| $body:expr) => {{
        $run.stage(0.9, 2.0 * $grid.level.len() as f64);
        if let Some(graph) = &ContestSteps::new($grid) {
            let $survey = lone_lifts::survey::survey(graph, $question, $run)?;
            $body
        } else if lone_lifts::survey::suits($grid) {
            let graph = &Ruled::new($grid, $run)?;
            let $survey = lone_lifts::survey::survey(graph, $question, $run)?;
            $body
        } else {
            with_graph!($grid, $run, |graph| {
                let $survey = survey(graph, $question, $focus, $run)?;
                $body
            })
        }
    }};
}

/// The most moves that the keeper can force from each cell.
pub fn solve(grid: &Grid, moves: &mut [i32], run: &Run) -> Result<()> {
    solve_with(grid, None, moves, run)
}

fn solve_with(grid: &Grid, focus: Option<Focus>, moves: &mut [i32], run: &Run) -> Result<()> {
    with_survey!(grid, Question::Moves, focus, run, |found| write_moves(found, moves, run))
}

/// How the runner fares from the `starts`, or with none from every cell. It does no more than that
/// needs, unless there are `moves` to fill in.
pub fn walks<'a>(
    grid: &Grid,
    starts: &[usize],
    moves: Option<&mut [i32]>,
    run: &Run<'a>,
) -> Result<Walks<'a>> {
    let focus = moves.is_none().then_some(Focus { starts, one_is_enough: true });
    with_survey!(grid, Question::Moves, focus, run, |found| Walks::new(found, starts, moves, run))
}

fn write_moves<G: Graph>(found: Survey<G>, moves: &mut [i32], run: &Run) -> Result<()> {
    let (ledger, mut field) = found;
    let (order, room) = field.settled_and_keys();
    longest_paths(&ledger, order, room, run)?.write_moves(ledger.graph.level(), moves, run)
}

/// The direction bits of every step that the keeper can force from each cell, and then a 1 for each
/// link that he can.
pub fn steps(grid: &Grid, steps: &mut [u8], run: &Run) -> Result<()> {
    with_survey!(grid, Question::Steps, None, run, |found| write_steps(
        grid,
        &found.0.proven,
        steps,
        run
    ))
}

/// [`steps`] with nothing spared: one race for each step.
#[cfg(test)]
pub fn steps_by_plain_race(grid: &Grid, steps: &mut [u8], run: &Run) -> Result<()> {
    use super::search::{course::OpenCourse, field::Field, forcing::*};
    with_graph!(grid, run, |graph| {
        let (open, mut forcing) = (Field::<_>::all_open(graph, run)?, Forcing::new(graph, run)?);
        let (course, mut proven) = (OpenCourse(&open.keys), StepSet::new(&grid.level, run)?);
        for cell in open.reached().iter().map(|&cell| cell as usize) {
            for rank in graph.ranks(cell, None) {
                match forcing.force((cell, rank), MAX_SEARCHES, &course, run)? {
                    Verdict::Forced => proven.insert(cell, rank),
                    Verdict::Refuted => {}
                    Verdict::Undecided => return Err(too_entangled(graph, cell)),
                }
            }
        }
        write_steps(grid, &proven, steps, run)
    })
}

fn write_steps(grid: &Grid, proven: &StepSet, steps: &mut [u8], run: &Run) -> Result<()> {
    let (by_cell, by_link) = steps.split_at_mut(grid.level.padding.shape.cells());
    let by_rank = grid.rules.directions();
    let directions: [u8; 256] =
        std::array::from_fn(|ranks| ones(ranks as u8).map(|rank| by_rank[rank]).sum());
    grid.level.padding.for_each_span(run, |cells, padded| {
        for (out, cell) in by_cell[cells].iter_mut().zip(padded) {
            *out = directions[proven.directions(cell) as usize];
        }
    })?;
    let Some(links) = &grid.links else { return Ok(()) };
    run.for_range(0..by_link.len(), |place| {
        by_link[links.index_of(place)] = proven.links[place].into();
        Ok(())
    })
}

pub fn play<'a>(grid: &Grid, start: usize, run: &Run<'a>) -> Result<Script<'a>> {
    let start = grid.level.runner_at(format_args!("start"), start)?;
    let moves = run.share(0.6, || solved(grid, None, run))?;
    with_graph!(grid, run, |graph| play::play(graph, &moves, start, run))
}

/// Returns the runner's next cell, which is `cell` itself if he does not move.
pub fn best_move(
    grid: &Grid,
    moves: &[i32],
    cell: usize,
    setting: &mut [u8],
    run: &Run,
) -> Result<usize> {
    check_moves(grid, moves, run)?;
    keepers_move(grid, moves, cell, setting, run)
}

/// [`best_move`], with `moves` taken on trust.
pub fn keepers_move(
    grid: &Grid,
    moves: &[i32],
    cell: usize,
    setting: &mut [u8],
    run: &Run,
) -> Result<usize> {
    let cell = grid.level.runner_at(format_args!("cell"), cell)?;
    let next = with_graph!(grid, run, |graph| {
        Keeper::new(graph, moves, run)?.best_move(cell, setting, run)?
    });
    Ok(grid.level.padding.unpad(next))
}

/// Nothing short of solving again tells this maze's answers from those of a maze much like it.
fn check_moves(grid: &Grid, moves: &[i32], run: &Run) -> Result<()> {
    let solved = solved(grid, None, run)?;
    let Some(bad) = (0..moves.len()).find(|&cell| moves[cell] != solved[cell]) else {
        return Ok(());
    };
    let (place, given, right) = (grid.level.padding.place(bad), moves[bad], solved[bad]);
    let error = error!(
        Invalid,
        "moves does not belong to this maze and rules: at {place} it holds {given}, not {right}"
    );
    Err(error.at(Array::Moves, bad))
}

pub fn solved<'a>(grid: &Grid, focus: Option<Focus>, run: &Run<'a>) -> Result<Buffer<'a, i32>> {
    let mut moves = Buffer::zeroed(run, grid.level.padding.shape.cells())?;
    solve_with(grid, focus, &mut moves, run).map(|()| moves)
}

/// The gates that are an exploit by themselves, worst first. With no `starts`, every cell is one.
pub fn audit<'a>(grid: &Grid, starts: &[usize], run: &Run<'a>) -> Result<Buffer<'a, Finding>> {
    grid.level.check_starts(starts, run)?;
    let mut findings =
        with_graph!(grid, run, |graph| exits::audit(graph, starts, Detail::Full, run)?);
    sort_worst_first(&mut findings);
    Ok(findings)
}
