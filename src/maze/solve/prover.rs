//! Proves the steps that can be forced on the way to one goal: the exits, or a way out.
//!
//! A closed field bounds the runner's routes, and `prospects` lists those that might beat it. The
//! best from each cell is the one with every gate open. The others are raced, cheapest first.

use super::{
    focus::reach,
    ledger::{Ledger, Question},
    longest::mark_long_loops,
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{frontier::Cheapest, key::Key},
        graph::{Graph, Step, StepName},
        pruning::{
            allowance::Allowance,
            bounded::BoundedCourse,
            prospects::{Bounds, Prospects},
        },
        search::{
            field::{Field, for_runners_steps},
            forcing::{FEW_SEARCHES, Forcing, MAX_SEARCHES, Verdict, too_entangled},
        },
    },
    run::Run,
};

pub struct Task<'t, 'a, G: Graph> {
    /// Routes that are always there. Its cells are the ones in question.
    pub closed: &'t Field<'a, G>,
    pub bounds: Bounds<'t, G::Key>,
    /// More cells in question, which have no such route.
    pub unbounded: &'t [u32],
    /// If some cells are named, only those that they may lead to are in question.
    pub starts: Option<&'t [u32]>,
    /// How much the task adds to the progress for each cell.
    pub pace: f64,
}

impl<'t, 'a, G: Graph> Task<'t, 'a, G> {
    /// For independent lifts, and the field with all of them closed.
    pub fn exact(closed: &'t Field<'a, G>, pace: f64) -> Self {
        let bounds = Bounds { closed: &closed.keys, net: &closed.keys, are_exact: true };
        Self { closed, bounds, unbounded: &[], starts: None, pace }
    }

    fn size(&self) -> usize {
        self.closed.reached().len() + self.unbounded.len()
    }

    fn asks_about(&self, cell: usize) -> bool {
        let key = self.bounds.closed[cell];
        key != Key::ZERO && (key != Key::UNREACHED || !self.unbounded.is_empty())
    }
}

pub struct Prover<'a, G: Graph> {
    pub graph: &'a G,
    pub ledger: Ledger<'a, G>,
    pub prospects: Prospects<'a, G>,
    /// What races have found out about sliding, by cell.
    slides: Buffer<'a, u32>,
    /// These two are made when first needed.
    forcing: Option<Forcing<'a, G>>,
    trial: Option<Field<'a, G, Cheapest<'a>>>,
    allowance: Allowance,
    pub run: &'a Run<'a>,
}

impl<'a, G: Graph> Prover<'a, G> {
    pub fn new(graph: &'a G, ledger: Ledger<'a, G>, run: &'a Run) -> Result<Self> {
        let slide_count = if BoundedCourse::<G>::SLIDES { graph.level().len() } else { 0 };
        Ok(Self {
            graph,
            ledger,
            prospects: Prospects::new(graph, run)?,
            slides: Buffer::zeroed(run, slide_count)?,
            forcing: None,
            trial: None,
            allowance: Allowance::default(),
            run,
        })
    }

    /// Gives back the rest of its memory.
    pub fn into_ledger(self) -> Ledger<'a, G> {
        self.ledger
    }

    pub fn forcing(&mut self) -> Result<&mut Forcing<'a, G>> {
        made(&mut self.forcing, || Forcing::new(self.graph, self.run))
    }

    /// Decides the steps of the cells in question, once the prospects have their seeds.
    pub fn prove(&mut self, task: &Task<G>) -> Result<()> {
        self.list_prospects(task)?;
        if let Some(starts) = task.starts {
            let reach = reach(&self.ledger, starts, Some(&self.prospects.candidates), self.run)?;
            self.ledger.settle_all_but(&reach.is_reached, self.run)?;
        }
        let pace = task.pace * task.size() as f64 / self.prospects.starts.len() as f64;
        let mut put_off = Buffer::new(self.run);
        self.run.for_range(0..self.prospects.starts.len(), |index| {
            self.run.advance(pace);
            let start = self.prospects.starts[index];
            if self.decide(start, FEW_SEARCHES, task)? { Ok(()) } else { put_off.push(start) }
        })?;
        if !put_off.is_empty() && self.ledger.question == Question::Moves {
            mark_long_loops(&mut self.ledger, task.closed.reached(), self.run)?;
            mark_long_loops(&mut self.ledger, task.unbounded, self.run)?;
        }
        self.run.for_each(&put_off, |start| match self.decide(start, MAX_SEARCHES, task)? {
            true => Ok(()),
            false => Err(too_entangled(self.graph, start.cell as usize)),
        })
    }

    /// Makes way for another exact task.
    pub fn forget_task(&mut self) -> Result<()> {
        let slides = &mut *self.slides;
        self.prospects.clear(|cell| slides.get_mut(cell).map_or((), |slide| *slide = 0), self.run)
    }

    /// Lists them, and proves the best from each cell, until the cells farther out need no work.
    fn list_prospects(&mut self, task: &Task<G>) -> Result<()> {
        for &farthest in task.closed.reached().iter().chain(task.unbounded).rev() {
            self.run.tick(1)?;
            while self.ledger.needs_work(farthest as usize) {
                self.run.tick(2)?;
                let limit = task.bounds.closed[farthest as usize].cost();
                let Some(cell) = self.prospects.list_next(limit, task.bounds)? else {
                    return Ok(());
                };
                if task.bounds.are_exact && task.asks_about(cell) {
                    let best = self.prospects.open_key(cell, task.bounds);
                    self.ledger.prove(cell, best.rank(), self.run)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the step is now decided, or needs no deciding.
    #[inline(always)]
    fn decide(&mut self, start: StepName, searches: usize, task: &Task<G>) -> Result<bool> {
        let (cell, rank) = (start.cell as usize, start.rank as usize);
        let needs_race = self.ledger.is_in_doubt(cell, rank)
            && !self.ledger.is_answered()
            && task.asks_about(cell)
            && self.prospects.candidates.contains(cell, rank);
        Ok(!needs_race || self.race((cell, rank), searches, task)? != Verdict::Undecided)
    }

    fn race(&mut self, step: (usize, usize), searches: usize, task: &Task<G>) -> Result<Verdict> {
        let forcing = made(&mut self.forcing, || Forcing::new(self.graph, self.run))?;
        let course = BoundedCourse::new(&self.prospects, task.bounds, &mut self.slides, step);
        let verdict = forcing.force(step, searches, &course, self.run)?;
        match verdict {
            Verdict::Forced => {
                self.allowance.earn(forcing.effort);
                self.ledger.prove(step.0, step.1, self.run)?;
                self.try_last_setting(task)?;
            }
            Verdict::Refuted => self.prospects.refute(step.0, step.1),
            Verdict::Undecided => {}
        }
        Ok(verdict)
    }

    /// A trial: a field under the setting that has just won, which keeps to the candidate steps.
    fn try_last_setting(&mut self, task: &Task<G>) -> Result<()> {
        let (graph, closed, run) = (self.graph, task.bounds.closed, self.run);
        // Exact bounds let it start from the opened lifts. Otherwise it must start from the goals.
        let (is_local, budget) = (task.bounds.are_exact, self.allowance.cells());
        if !is_local && budget < task.size() {
            return Ok(());
        }
        let trial = made(&mut self.trial, || Field::new(graph, run))?;
        let forcing = self.forcing.as_ref().expect("it won");
        for &cell in if is_local { forcing.decided() } else { task.closed.goals() } {
            trial.offer(cell as usize, closed[cell as usize])?;
        }
        let candidates = &self.prospects.candidates;
        let is_open = |_, _, gate| forcing.opens(gate);
        let may_be_best = |step: Step, key: G::Key| {
            let may_tie = graph.level().any_ties && key.cost() == closed[step.from].cost();
            candidates.contains(step.from, step.rank) && (key <= closed[step.from] || may_tie)
        };
        let (mut settled, mut proven) = (0, 0);
        while settled < budget
            && let Some(cell) = trial.settle_next(is_open, may_be_best)?
        {
            if self.ledger.needs_work(cell) && task.asks_about(cell) && forcing.admits(cell) {
                for_runners_steps(graph, &trial.keys, cell, is_open, |rank| {
                    proven += usize::from(self.ledger.is_in_doubt(cell, rank));
                    self.ledger.prove(cell, rank, run)
                })?;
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
