//! Finds the steps that can be forced, from the exits outwards.
//!
//! Where a cell has a route that is always there, that route bounds all others, and the `prover`
//! finds the rest. Independent lifts let `sealed` solve what lies beyond, a region at a time.
//! Entangled gates do not, but there a gate that every route needs is as good as open.

use super::{
    ledger::Ledger,
    prover::{Prover, Task},
    sampling::sample,
    sealed::{Sealed, prove_every_step, settle_outwards},
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        level::{cuts::Cuts, grid::LIFT, regions::Regions},
        movement::Movement,
        search::field::Field,
    },
    run::Run,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// Enough steps to give the longest paths. Endless cells need no more.
    Moves,
    /// Every step.
    Steps,
}

/// The findings, and a field that has settled every cell with a route, unless it is endless.
type Findings<'a, M> = (Ledger<'a, M>, Field<'a, M>);

pub fn survey<'a, M: Movement>(
    movement: &'a M,
    question: Question,
    run: &'a Run,
) -> Result<Findings<'a, M>> {
    let grid = movement.grid();
    let seeks_loops = question == Question::Moves;
    run.stage(0.9, 2.0 * grid.shape.cells() as f64);
    let survey =
        Survey { movement, seeks_loops, sealing_wins: seeks_loops && grid.rules.cut_off, run };
    if grid.lifts_are_independent() {
        survey.among_independent_lifts()
    } else {
        survey.among_entangled_gates()
    }
}

struct Survey<'a, M> {
    movement: &'a M,
    seeks_loops: bool,
    /// Whether a cell that can be sealed off needs no more work.
    sealing_wins: bool,
    run: &'a Run<'a>,
}

impl<'a, M: Movement> Survey<'a, M> {
    fn among_independent_lifts(&self) -> Result<Findings<'a, M>> {
        let Self { movement, run, .. } = *self;
        let (grid, mut field) = (movement.grid(), Field::new(movement, run)?);
        field.spread(&grid.exits, |_, _, _| false, 1.0, run)?;
        let mut ledger = Ledger::new(movement, &field.keys, self.seeks_loops, run)?;
        self.sample_if_worthwhile(&mut ledger)?;
        let mut lifts_met = Buffer::new(run);
        grid.lifts.for_all(run, |lift| {
            if field.keys[lift] == Key::UNREACHED { Ok(()) } else { lifts_met.push(lift as u32) }
        })?;
        if lifts_met.is_empty() {
            return Ok((ledger, field));
        }
        let mut prover = Prover::new(movement, ledger, run)?;
        run.for_each(&lifts_met, |lift| {
            prover.detours.seed(lift as usize, field.keys[lift as usize])
        })?;
        prover.prove(&Task { closed: &field, unbounded: &[], pace: 1.0 })?;

        let brink = field.spread_beyond(&lifts_met, 1.0, run)?;
        if field.reached().is_empty() {
            Ok((prover.ledger, field))
        } else if self.seeks_loops {
            self.moves_where_sealed(prover, field, brink)
        } else {
            self.steps_where_sealed(prover.into_ledger(), field, brink)
        }
    }

    fn moves_where_sealed(
        &self,
        mut prover: Prover<'a, M>,
        mut field: Field<'a, M>,
        brink: M::Key,
    ) -> Result<Findings<'a, M>> {
        let mut examined = 0;
        if !self.sealing_wins {
            prover.detours.clear(self.run)?;
            examined = settle_outwards(
                &Sealed::new(self.movement, &field, brink, self.run)?,
                &mut prover,
            )?;
        }
        if let Some(&first_endless) = field.reached().get(examined) {
            let cost = field.keys[first_endless as usize].cost();
            prover.ledger.mark_endless_from(&field.keys, cost, self.run)?;
            field.keep_nearest(examined);
        }
        Ok((prover.ledger, field))
    }

    fn steps_where_sealed(
        &self,
        ledger: Ledger<'a, M>,
        field: Field<'a, M>,
        brink: M::Key,
    ) -> Result<Findings<'a, M>> {
        let Self { movement, run, .. } = *self;
        let ledger =
            prove_every_step(movement, &Sealed::new(movement, &field, brink, run)?, ledger, run)?;
        Ok((ledger, field))
    }

    fn among_entangled_gates(&self) -> Result<Findings<'a, M>> {
        let Self { movement, run, .. } = *self;
        let open = Field::all_open(movement, run)?;
        let ledger = Ledger::new(movement, &open.keys, self.seeks_loops, run)?;
        let mut prover = Prover::new(movement, ledger, run)?;
        let mut closed = self.closed_field(&mut prover.ledger)?;
        let any_sealable = closed.reached().len() < open.reached().len();
        if any_sealable && !self.sealing_wins {
            self.spread_past_needed_gates(&mut closed)?;
        }
        let mut unbounded = Buffer::new(run);
        run.for_each(open.reached(), |cell| match closed.keys[cell as usize] == Key::UNREACHED {
            // A lift whose own gate leads on only through such cells counts: he can be sent there.
            true if self.sealing_wins => prover.ledger.mark_endless(cell as usize, run),
            true => unbounded.push(cell),
            false => Ok(()),
        })?;
        self.sample_if_worthwhile(&mut prover.ledger)?;
        self.seed_detours(&mut prover, &closed)?;
        prover.prove(&Task { closed: &closed, unbounded: &unbounded, pace: 1.0 })?;
        Ok((prover.ledger, open))
    }

    /// Where lifts are dense, a search for loops ends too soon to gain by it.
    fn sample_if_worthwhile(&self, ledger: &mut Ledger<M>) -> Result<()> {
        if self.seeks_loops { Ok(()) } else { sample(self.movement, ledger, self.run) }
    }

    /// The routes with every gate closed, but for the one that the runner stands on.
    fn closed_field(&self, ledger: &mut Ledger<M>) -> Result<Field<'a, M>> {
        let (grid, run) = (self.movement.grid(), self.run);
        // A route may pay its way across a closed gate, so then not even that one counts as open.
        let keeps_own_gate = grid.rules.closed_lifts_are_walls();
        let is_open = |from, _, gate| keeps_own_gate && gate == grid.gates.of(from);
        let mut closed = Field::new(self.movement, run)?;
        closed.spread(&grid.exits, is_open, 0.0, run)?;
        run.for_each(closed.reached(), |cell| match cell as usize {
            lift if grid.cells[lift] == LIFT => Ok(()),
            cell => ledger.prove(cell, closed.keys[cell].rank(), run),
        })?;
        Ok(closed)
    }

    /// The keeper must leave a route, so the gates that a cell needs are open too.
    fn spread_past_needed_gates(&self, closed: &mut Field<M>) -> Result<()> {
        let (grid, run) = (self.movement.grid(), self.run);
        let regions = Regions::new(grid, &closed.keys, Key::UNREACHED, run)?;
        let cuts = Cuts::new(grid, &regions, run)?;
        let is_open = |from, _, gate| gate == grid.gates.of(from) || cuts.is_behind(from, gate);
        closed.clear(run)?;
        closed.spread(&grid.exits, is_open, 0.0, run)
    }

    /// A closed step that is in doubt becomes a start too, and so gets raced like the others.
    fn seed_detours(&self, prover: &mut Prover<M>, closed: &Field<M>) -> Result<()> {
        self.run.for_each(closed.settled(), |cell| {
            let (cell, key) = (cell as usize, closed.keys[cell as usize]);
            let in_doubt = prover.ledger.is_in_doubt(cell, key.rank());
            if in_doubt || self.movement.is_gated(cell) {
                prover.detours.seed(cell, key)
            } else {
                Ok(())
            }
        })
    }
}
