//! Finds the steps that can be forced, from the exits outwards.
//!
//! Where a cell has a route that is always there, that route bounds all others, and the `prover`
//! finds the rest. Independent lifts let `sealed` solve what lies beyond, a region at a time.
//! Entangled gates do not, but there a gate that every route needs is as good as open.

use super::{
    cuts::Cuts,
    field::Field,
    grid::LIFT,
    key::Key,
    ledger::Ledger,
    movement::Movement,
    prover::{CLOSED_PACE, Prover},
    regions::Regions,
    sealed,
    share::Share,
};
use crate::{error::Result, run::Run};

#[derive(Clone, Copy)]
pub enum Question {
    /// Enough steps to give the longest paths. Endless cells need no more.
    Moves,
    /// Every step, once the findings of all the shares are united.
    Steps(Share),
}

pub fn survey<'a, M: Movement>(
    movement: &'a M,
    open: &Field<M>,
    question: Question,
    run: &'a Run,
) -> Result<Ledger<'a, M>> {
    let grid = movement.grid();
    let (seeks_loops, share) = match question {
        Question::Moves => (true, Share::ALL),
        Question::Steps(share) => (false, share),
    };
    let ledger = Ledger::new(movement, open, seeks_loops, run)?;
    if grid.lift_count == 0 {
        return Ok(ledger);
    }
    run.stage(0.9, open.reached().len() as f64);
    let mut prover = Prover::new(movement, ledger, run)?;
    let sealing_wins = grid.rules.cut_off && seeks_loops;
    let solves_at_once =
        !grid.lifts_are_independent() && grid.rules.closed_lifts_are_walls() && !sealing_wins;
    if solves_at_once {
        spread_past_needed_gates(&mut prover)?;
        prover.detours.lift_horizon();
    } else {
        spread_closed(&mut prover)?;
    }
    let any_sealable = prover.closed.reached().len() < open.reached().len();
    if any_sealable && sealing_wins {
        mark_sealable_endless(&mut prover, open)?;
    }
    let progress = (1.0 - CLOSED_PACE) * prover.closed.reached().len() as f64;
    prover.race_detours(|closed| solves_at_once || closed != Key::UNREACHED, share, progress)?;
    if any_sealable && !sealing_wins && !solves_at_once {
        sealed::settle(&mut prover, open, share)?;
    }
    Ok(prover.ledger)
}

/// Finds the routes with every gate closed, but for the one that the runner stands on.
fn spread_closed<M: Movement>(prover: &mut Prover<M>) -> Result<()> {
    let grid = prover.movement.grid();
    // A route may pay its way across a closed gate, so then not even that one counts as open.
    let keeps_own_gate = !grid.gates.are_lone() && grid.rules.closed_lifts_are_walls();
    let is_open = |from, _, gate| keeps_own_gate && gate == grid.gates.of(from);
    prover.closed.spread(&grid.exits, is_open, CLOSED_PACE, prover.run)?;
    let is_independent = grid.lifts_are_independent();
    prover.take_closed_steps(|cell| is_independent || grid.cells[cell] != LIFT)?;
    seed_exits(prover)
}

/// The same, but the keeper must leave a route, so the gates that a cell needs are open too.
fn spread_past_needed_gates<M: Movement>(prover: &mut Prover<M>) -> Result<()> {
    let (grid, run) = (prover.movement.grid(), prover.run);
    let regions = Regions::new(grid, run)?;
    let cuts = Cuts::new(grid, &regions, run)?;
    let is_open = |from, _, gate| gate == grid.gates.of(from) || cuts.is_behind(from, gate);
    prover.closed.spread(&grid.exits, is_open, CLOSED_PACE, run)?;
    prover
        .take_closed_steps(|cell| grid.cells[cell] != LIFT && regions.of(cell) == regions.home)?;
    seed_exits(prover)
}

/// A detour may end by passing a lift's corner.
fn seed_exits<M: Movement>(prover: &mut Prover<M>) -> Result<()> {
    prover.run.for_each(&prover.movement.grid().exits, |exit| {
        let is_gated = prover.movement.is_gated(exit as usize);
        if is_gated { prover.detours.seed(exit as usize, Key::ZERO) } else { Ok(()) }
    })
}

/// A lift whose own gate leads on only through such cells counts too: he can be sent there.
fn mark_sealable_endless<M: Movement>(prover: &mut Prover<M>, open: &Field<M>) -> Result<()> {
    prover.run.for_each(open.reached(), |cell| {
        let is_sealable = prover.closed.keys[cell as usize] == Key::UNREACHED;
        if is_sealable { prover.ledger.mark_endless(cell as usize, prover.run) } else { Ok(()) }
    })
}
