//! Finds the steps that can be forced, on any graph.
//!
//! The steps with every gate open are forced, and a look `outwards` mostly shows that no others
//! matter. Failing that, the steps with every gate closed are forced too. Where a cell has a route
//! that is always there, that route bounds all others, and the `prover` finds the rest.

use super::{
    focus::{Focus, reach},
    ledger::{Ledger, Question},
    prover::{Prover, Task},
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::Graph,
        pruning::{bottlenecks::Bottlenecks, outwards::look_outwards, prospects::Bounds},
        search::field::Field,
    },
    run::Run,
};

/// The proven steps, and a field that has settled every cell with a route, unless it is endless.
pub type Survey<'a, G> = (Ledger<'a, G>, Field<'a, G>);

pub fn survey<'a, G: Graph>(
    graph: &'a G,
    question: Question,
    focus: Option<Focus>,
    run: &'a Run,
) -> Result<Survey<'a, G>> {
    let mut open = Field::all_open(graph, run)?;
    let mut ledger = Ledger::new(graph, question, open.open_steps(run)?, run)?;
    let with_route = open.reached().len();
    let found = look_outwards(&mut open, &mut ledger, run)?;
    let named = focus.filter(|focus| !focus.starts.is_empty());
    let starts = named.map(|focus| open.with_routes(focus.starts, run)).transpose()?;
    let starts = starts.as_deref();
    let is_answered = match starts {
        _ if ledger.is_plain => true,
        Some(starts) => {
            starts.iter().any(|&start| ledger.is_endless(start as usize))
                || !reach(&ledger, starts, None, run)?.needs_work
        }
        None => focus.is_some() && found.any_endless,
    };
    if is_answered {
        return Ok((ledger, open));
    }
    if focus.is_some_and(|focus| focus.one_is_enough) {
        ledger.watch(starts);
    }
    let mut prover = Prover::new(graph, ledger, run)?;
    prove_the_rest(&mut prover, (open.reached(), with_route), found.bottlenecks, starts)?;
    Ok((prover.ledger, open))
}

/// `cells` are those with a route, less some that are endless. The count is of them all.
fn prove_the_rest<G: Graph>(
    prover: &mut Prover<G>,
    (cells, with_route): (&[u32], usize),
    bottlenecks: Option<Bottlenecks>,
    starts: Option<&[u32]>,
) -> Result<()> {
    let Prover { graph, run, .. } = *prover;
    let sealing_wins = prover.ledger.sealing_wins();
    let mut closed = close_every_gate(prover)?;
    if prover.ledger.is_answered() {
        return Ok(());
    }
    let bottlenecks = || bottlenecks.map_or_else(|| Bottlenecks::new(graph, run), Ok);
    let any_sealable = closed.reached().len() < with_route;
    let mut net = None;
    if let Some(toll) = graph.level().toll {
        net = Some(bottlenecks()?.less_tolls(&closed.keys, toll, run)?);
    } else if any_sealable && !sealing_wins {
        open_needed_gates(&mut closed, &bottlenecks()?, prover)?;
    }
    let mut unbounded = Buffer::new(run);
    run.for_each(cells, |cell| match closed.keys[cell as usize] == Key::UNREACHED {
        // A lift whose own gate leads on only through such cells counts: he can be sent there.
        true if sealing_wins => prover.ledger.mark_endless(cell as usize, run),
        true => unbounded.push(cell),
        false => Ok(()),
    })?;
    let net = net.as_ref().unwrap_or(&closed.keys);
    let bounds = Bounds { closed: &closed.keys, net, are_exact: false };
    let task = Task { closed: &closed, bounds, unbounded: &unbounded, starts, pace: 1.0 };
    seed_prospects(&task, prover)?;
    prover.prove(&task)
}

/// The routes with every gate closed, but for the one that the runner stands on.
fn close_every_gate<'a, G: Graph>(prover: &mut Prover<'a, G>) -> Result<Field<'a, G>> {
    let (graph, level, run) = (prover.graph, prover.graph.level(), prover.run);
    // A route may pay its way across a closed gate, so then not even that one counts as open.
    let is_open = |from, _, gate| level.toll.is_none() && gate == level.gates.of(from);
    let mut closed = Field::new(graph, run)?;
    closed.spread(&level.exits, is_open, 0.0, run)?;
    let steps = closed.steps(is_open, run)?;
    run.for_each(closed.reached(), |cell| match cell as usize {
        lift if level.is_lift(lift) => Ok(()),
        cell => graph
            .ranks(cell, Some(&steps))
            .try_for_each(|rank| prover.ledger.prove(cell, rank, run)),
    })?;
    prover.prospects.candidates = steps;
    Ok(closed)
}

/// The keeper must leave a route, so a gate that every route from a cell needs is open for it.
fn open_needed_gates<'a, G: Graph>(
    closed: &mut Field<G>,
    bottlenecks: &Bottlenecks,
    prover: &mut Prover<'a, G>,
) -> Result<()> {
    let (level, run) = (prover.graph.level(), prover.run);
    let is_open = |from, _, gate| gate == level.gates.of(from) || bottlenecks.is_behind(from, gate);
    closed.clear(run)?;
    closed.spread(&level.exits, is_open, 0.0, run)?;
    prover.prospects.candidates = closed.steps(is_open, run)?;
    Ok(())
}

/// A closed step that is in doubt becomes a start too, and so gets raced like the others.
fn seed_prospects<G: Graph>(task: &Task<G>, prover: &mut Prover<G>) -> Result<()> {
    let Prover { graph, ref ledger, ref mut prospects, run, .. } = *prover;
    let (level, net) = (graph.level(), task.bounds.net);
    prospects.lift_horizon();
    run.for_each(task.closed.settled(), |cell| {
        let cell = cell as usize;
        if graph.is_gated(cell) {
            prospects.seed(cell, net[cell])?;
        }
        // Past a barrier, one toll more may be taken off, so the closed route may look like a
        // prospect.
        if level.toll.is_some() && level.is_lift(cell) {
            let heads = graph.ranks(cell, None).map(|rank| graph.head(cell, rank));
            let mut heads = heads.filter(|&to| !level.is_lift(to) && net[to] != Key::UNREACHED);
            heads.try_for_each(|to| prospects.seed(to, net[to]))?;
        }
        prospects.seed_candidates(cell, net[cell].cost(), |rank| ledger.is_in_doubt(cell, rank))
    })
}
