//! Proves the steps from the floor that is joined to an exit, and then those from what is sealed
//! off.

use super::{every_step::prove_every_step, outwards::settle_outwards, regions::Sealed};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::{GridGraph, all_closed},
        level::grid::Grid,
        search::field::Field,
        solve::{
            ledger::{Ledger, Question},
            prover::{Prover, Task},
            survey::Survey,
        },
    },
    run::Run,
};

pub fn suits(Grid { level, links, .. }: &Grid) -> bool {
    level.lifts_are_independent && level.toll.is_none() && !level.any_ties && links.is_none()
}

pub fn survey<'a, G: GridGraph>(
    graph: &'a G,
    question: Question,
    run: &'a Run,
) -> Result<Survey<'a, G>> {
    let (level, mut field) = (graph.level(), Field::new(graph, run)?);
    field.spread(&level.exits, all_closed, 1.0, run)?;
    let ledger = Ledger::new(graph, question, field.steps(all_closed, run)?, run)?;
    let mut lifts_met = Buffer::new(run);
    level.lifts.for_all(run, |lift| {
        if field.keys[lift] == Key::UNREACHED { Ok(()) } else { lifts_met.push(lift as u32) }
    })?;
    if lifts_met.is_empty() {
        return Ok((ledger, field));
    }
    let mut prover = Prover::new(graph, ledger, run)?;
    run.for_each(&lifts_met, |lift| {
        prover.prospects.seed(lift as usize, field.keys[lift as usize])
    })?;
    prover.prove(&Task::exact(&field, 1.0))?;

    let threshold = field.spread_beyond(&lifts_met, 1.0, run)?;
    if field.reached().is_empty() {
        Ok((prover.ledger, field))
    } else if question == Question::Moves {
        moves_where_sealed(prover, field, threshold)
    } else {
        let ledger = prover.into_ledger();
        let ledger =
            prove_every_step(graph, &Sealed::new(graph, &field, threshold, run)?, ledger, run)?;
        Ok((ledger, field))
    }
}

fn moves_where_sealed<'a, G: GridGraph>(
    mut prover: Prover<'a, G>,
    mut field: Field<'a, G>,
    threshold: G::Key,
) -> Result<Survey<'a, G>> {
    let (graph, run, mut examined) = (prover.graph, prover.run, 0);
    if !prover.ledger.sealing_wins() {
        prover.forget_task()?;
        examined = settle_outwards(&Sealed::new(graph, &field, threshold, run)?, &mut prover)?;
    }
    if let Some(&first_endless) = field.reached().get(examined) {
        let cost = field.keys[first_endless as usize].cost();
        prover.ledger.mark_endless_from(&field.keys, cost, run)?;
        field.keep_nearest(examined);
    }
    Ok((prover.ledger, field))
}
