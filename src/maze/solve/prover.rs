//! Proves the steps that can be forced on the way to one goal: the exits, or a way out.
//!
//! A closed field bounds the runner's routes, and `detours` lists those that might beat it. The
//! best from each cell is the one with every gate open. The others are raced, cheapest first.

use super::ledger::Ledger;
use crate::{
    error::Result,
    maze::{
        containers::key::Key,
        movement::{Movement, Start},
        search::{
            bounded::BoundedCourse,
            detours::Detours,
            field::Field,
            forcing::Forcing,
            trial::{Allowance, Trial},
        },
    },
    run::Run,
};

pub struct Task<'t, 'a, M: Movement> {
    /// Routes that are always there. Its cells are the ones in question.
    pub closed: &'t Field<'a, M>,
    /// More cells in question, which have no such route.
    pub unbounded: &'t [u32],
    /// How much the task adds to the progress for each cell.
    pub pace: f64,
}

impl<M: Movement> Task<'_, '_, M> {
    fn size(&self) -> usize {
        self.closed.reached().len() + self.unbounded.len()
    }

    #[inline]
    fn asks_about(&self, cell: usize) -> bool {
        let key = self.closed.keys[cell];
        key != Key::ZERO && (key != Key::UNREACHED || !self.unbounded.is_empty())
    }
}

pub struct Prover<'a, M: Movement> {
    pub movement: &'a M,
    pub ledger: Ledger<'a, M>,
    pub detours: Detours<'a, M>,
    /// These two are made when first needed.
    forcing: Option<Forcing<'a, M>>,
    trial: Option<Trial<'a, M>>,
    allowance: Allowance,
    pub run: &'a Run<'a>,
}

impl<'a, M: Movement> Prover<'a, M> {
    pub fn new(movement: &'a M, ledger: Ledger<'a, M>, run: &'a Run) -> Result<Self> {
        let detours = Detours::new(movement, run)?;
        Ok(Self {
            movement,
            ledger,
            detours,
            forcing: None,
            trial: None,
            allowance: Allowance::default(),
            run,
        })
    }

    /// Gives back the rest of its memory.
    pub fn into_ledger(self) -> Ledger<'a, M> {
        self.ledger
    }

    pub fn forcing(&mut self) -> Result<&mut Forcing<'a, M>> {
        made(&mut self.forcing, || Forcing::new(self.movement, self.run))
    }

    /// Decides the steps of the cells in question, once the detours have their seeds. They must be
    /// cleared before another task.
    pub fn prove(&mut self, task: &Task<M>) -> Result<()> {
        if !task.unbounded.is_empty() {
            self.detours.lift_horizon();
        }
        self.list_detours(task)?;
        let pace = task.pace * task.size() as f64 / self.detours.starts.len() as f64;
        self.run.for_range(0..self.detours.starts.len(), |index| {
            self.run.advance(pace);
            let Start { cell, rank, .. } = self.detours.starts[index];
            let (cell, rank) = (cell as usize, usize::from(rank));
            if self.ledger.is_in_doubt(cell, rank) && task.asks_about(cell) {
                self.decide(cell, rank, task)?;
            }
            Ok(())
        })
    }

    /// Lists them, and proves the best from each cell, until the cells farther out need no work.
    fn list_detours(&mut self, task: &Task<M>) -> Result<()> {
        let closed = &*task.closed.keys;
        for &farthest in task.closed.reached().iter().chain(task.unbounded).rev() {
            self.run.tick(1)?;
            while self.ledger.needs_work(farthest as usize) {
                self.run.tick(2)?;
                let limit = closed[farthest as usize].cost();
                let Some(cell) = self.detours.list_next(limit, closed)? else { return Ok(()) };
                if task.asks_about(cell) {
                    let best = self.detours.open_key(cell, closed);
                    self.ledger.prove(cell, best.rank(), self.run)?;
                }
            }
        }
        Ok(())
    }

    fn decide(&mut self, cell: usize, rank: usize, task: &Task<M>) -> Result<()> {
        let closed = &*task.closed.keys;
        if !self.detours.is_candidate(cell, rank, closed) {
            return Ok(());
        }
        let forcing = made(&mut self.forcing, || Forcing::new(self.movement, self.run))?;
        let mut course = BoundedCourse::new(&mut self.detours, closed, cell);
        if !forcing.force(cell, rank, &mut course, self.run)? {
            self.detours.refute(cell, rank);
            return Ok(());
        }
        self.allowance.earn(forcing.effort);
        self.ledger.prove(cell, rank, self.run)?;
        self.try_last_setting(task)
    }

    fn try_last_setting(&mut self, task: &Task<M>) -> Result<()> {
        let (grid, closed, run) = (self.movement.grid(), &*task.closed.keys, self.run);
        // Entangled gates have no exact closed field to start from, so their trial is of all cells.
        let is_local = grid.lifts_are_independent();
        let budget = self.allowance.cells();
        if !is_local && budget < task.size() || !grid.affords_aids(run) {
            return Ok(());
        }
        let trial = made(&mut self.trial, || Trial::new(self.movement, run))?;
        let forcing = self.forcing.as_ref().expect("it won");
        for &cell in if is_local { forcing.decided() } else { task.closed.goals() } {
            trial.offer(cell as usize, closed[cell as usize])?;
        }
        let is_open = |_, _, gate| forcing.opens(gate);
        let (mut settled, mut proven) = (0, 0);
        while settled < budget
            && let Some((cell, rank)) = trial.settle_next(&self.detours, closed, is_open)?
        {
            let in_doubt = self.ledger.is_in_doubt(cell, rank) && task.asks_about(cell);
            if in_doubt && grid.runner_can_stand(cell, |gate| forcing.opens(gate)) {
                self.ledger.prove(cell, rank, run)?;
                proven += 1;
            }
            settled += 1;
            run.tick(2)?;
        }
        self.allowance.spend(settled, proven);
        trial.clear(run)
    }
}

/// What the slot holds, once it is filled.
pub fn made<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    match slot {
        Some(value) => Ok(value),
        None => Ok(slot.insert(make()?)),
    }
}
