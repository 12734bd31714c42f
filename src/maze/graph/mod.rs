//! The seam between a map and the searches, which ask a `Graph` for steps and know no rule.
//!
//! A step is known by the cell that it leaves and by its *rank*. Where routes tie, the runner takes
//! the step of least rank, or under *any ties* whichever the keeper likes. Steps need not run both
//! ways.

mod linked;
mod ruled;
mod step_set;
mod unit;

pub use linked::Linked;
pub use ruled::Ruled;
pub use step_set::StepSet;
pub use unit::{ContestSteps, UnitSteps};

use crate::{
    error::Result,
    maze::{
        containers::{frontier::Frontier, key::Key},
        level::{cells::Level, grid::Grid},
    },
    run::Run,
};
use bytemuck::Zeroable;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    pub rank: usize,
    pub cost: u64,
}

/// A step as it is stored: the cell that it leaves, and its rank.
#[derive(Clone, Copy, Zeroable)]
pub struct StepName {
    pub cell: u32,
    pub rank: u32,
}

/// Says whether a gate is open, given the cells that a step leaves and enters, and then the gate.
pub trait Setting: Fn(usize, usize, usize) -> bool {}
impl<F: Fn(usize, usize, usize) -> bool> Setting for F {}

/// Another way between the ends of two steps.
#[derive(Clone, Copy)]
pub struct Shortcut {
    pub first_rank: usize,
    pub last: Step,
    pub cost: u64,
}

impl Shortcut {
    pub fn direct(step: Step) -> Self {
        Self { first_rank: step.rank, last: step, cost: step.cost }
    }

    pub fn by(first: Step, last: Step) -> Self {
        Self { first_rank: first.rank, last, cost: first.cost + last.cost }
    }

    fn beats(self, cost: u64, wins_tie: impl Fn(Self) -> bool) -> bool {
        self.cost < cost || self.cost == cost && wins_tie(self)
    }
}

pub fn all_open(_from: usize, _to: usize, _gate: usize) -> bool {
    true
}

pub fn all_closed(_from: usize, _to: usize, _gate: usize) -> bool {
    false
}

pub trait Graph: Sync {
    type Key: Key;
    type Frontier<'a>: Frontier<'a>;

    fn level(&self) -> &Level<'_>;

    /// The ranks of the steps from a cell, least first; or of those that are `among` a set.
    fn ranks(&self, from: usize, among: Option<&StepSet>) -> impl Iterator<Item = usize>;

    /// The cell to which a step leads.
    fn head(&self, from: usize, rank: usize) -> usize;

    /// A step with its cost under a setting, unless that forbids it.
    fn step(&self, from: usize, rank: usize, is_open: impl Setting) -> Option<Step>;

    /// The steps that a setting allows from a cell that is no wall.
    #[inline(always)]
    fn steps_from(&self, from: usize, is_open: impl Setting) -> impl Iterator<Item = Step> {
        self.ranks(from, None).filter_map(move |rank| self.step(from, rank, &is_open))
    }

    /// Visits the steps that enter a cell. Some may come from walls, which callers keep out anyway.
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()>;

    /// The lifts on which a step depends, apart from one that it enters. While the step can be
    /// taken, so can a way to the same cell that has no such lifts.
    fn lifts_passed(&self, from: usize, rank: usize) -> impl Iterator<Item = usize>;

    /// The gates on which a step depends, the one that it enters last.
    fn gates_on(&self, from: usize, rank: usize) -> impl Iterator<Item = usize> {
        let entered = Some(self.head(from, rank)).filter(|&to| self.level().is_lift(to));
        self.lifts_passed(from, rank).chain(entered).map(|lift| self.level().gates.of(lift))
    }

    /// Whether opening a gate can make some step into this cell cheaper, or possible.
    fn is_gated(&self, cell: usize) -> bool;

    /// The costs of the cheapest step and the dearest with every gate open, or bounds on them.
    fn step_costs(&self) -> RangeInclusive<u64>;

    /// What each unit of the graph's costs comes to in the caller's.
    fn cost_unit(&self) -> u64 {
        1
    }

    // The rest only saves time. A graph that leaves it as it is gets the same answers.

    /// Whether it is the contest's graph, where a race may leave cells in the order that it met them.
    const IS_CONTEST: bool = false;

    /// Whether each step has one back, which is there whenever the runner has just taken it.
    const STEPS_RUN_BOTH_WAYS: bool = false;

    /// If so, the cell that a search meets first is the nearest.
    fn open_steps_cost_alike(&self) -> bool {
        self.step_costs().start() == self.step_costs().end()
    }

    /// The runner's steps with every gate open, if there is a quicker way than cell by cell.
    fn open_steps<'r>(&self, _keys: &[Self::Key], _run: &Run<'r>) -> Option<Result<StepSet<'r>>> {
        None
    }

    /// As the level says, but an instance may know it at compile time.
    fn lifts_are_independent(&self) -> bool {
        self.level().lifts_are_independent
    }

    /// The rank of a step back, if one is known.
    fn reverse(&self, _from: usize, _rank: usize) -> Option<usize> {
        None
    }

    /// A step and the one after it are *taut* unless a way between their ends, which is there
    /// whenever they are, is cheaper or `wins_tie`. It need not notice every such way.
    fn is_taut(&self, _step: Step, _then: usize, _wins_tie: impl Fn(Shortcut) -> bool) -> bool {
        true
    }

    /// Whether a cell has so many steps that all routes through it count as taut.
    fn is_junction(&self, _cell: usize) -> bool {
        false
    }
}

/// A graph whose steps are those of a grid and no others, so that all of them run both ways.
pub trait GridGraph: Graph {
    fn grid(&self) -> &Grid<'_>;
}
