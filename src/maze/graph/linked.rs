//! A grid's steps, if it has any, and then the caller's links.

use super::{Graph, Ruled, Setting, Shortcut, Step, StepSet, all_open, step_set::FIRST_LINK};
use crate::{
    error::Result,
    maze::{
        containers::{frontier::Suited, key::LinkKey},
        level::{
            cells::{EXIT, Level},
            grid::Grid,
            links::Links,
            rules::Link,
        },
    },
    run::Run,
};
use std::ops::RangeInclusive;

/// A cell with more links than this is a junction. Nothing that only saves time reads them all.
const FEW_LINKS: usize = 16;

pub struct Linked<'a> {
    grid: Ruled<'a>,
    links: &'a Links<'a>,
    step_costs: RangeInclusive<u64>,
}

impl<'a> Linked<'a> {
    pub fn new(grid: &'a Grid, links: &'a Links, run: &Run<'a>) -> Result<Self> {
        let (mut least, mut most) = grid.step_costs().into_inner();
        run.for_each(&links.placed, |Link { cost, .. }| {
            (least, most) = (least.min(cost.into()), most.max(cost.into()));
            Ok(())
        })?;
        Ok(Self { grid: Ruled::new(grid, run)?, links, step_costs: least..=most })
    }

    #[inline(always)]
    fn link_step(&self, place: usize, is_open: impl Setting) -> Option<Step> {
        let (level, Link { source, target, cost }) = (self.level(), self.links.placed[place]);
        let (from, to) = (source as usize, target as usize);
        let is_closed = level.is_lift(to) && !is_open(from, to, level.gates.of(to));
        let toll = if is_closed { level.toll? } else { 0 };
        Some(Step { from, to, rank: FIRST_LINK + place, cost: u64::from(cost) + toll })
    }

    /// The rank of the first step between two cells that `is_wanted`.
    #[inline(always)]
    fn find_rank(
        &self,
        from: usize,
        to: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut on_grid = self.grid.ranks(from, None);
        on_grid.find(|&rank| self.grid.head(from, rank) == to && is_wanted(rank)).or_else(|| {
            let places = self.links.places_from(from);
            let mut links = (FIRST_LINK + places.start..).zip(&self.links.placed[places]);
            Some(links.find(|&(rank, link)| link.target as usize == to && is_wanted(rank))?.0)
        })
    }

    /// A step in place of one into `stands_for`. If both enter one gate, it treats both alike.
    #[inline(always)]
    fn sure_step(&self, from: usize, rank: usize, stands_for: usize) -> Option<Step> {
        self.step(from, rank, |_, _, gate| gate == self.level().gates.of(stands_for))
    }

    /// Whether a shortcut beats these two steps under every setting that allows them.
    #[inline(always)]
    fn has_shortcut(&self, step: Step, then: Step, wins_tie: impl Fn(Shortcut) -> bool) -> bool {
        let wins = |way: Shortcut| way.beats(step.cost + then.cost, &wins_tie);
        let wins_directly =
            |rank| self.sure_step(step.from, rank, then.to).map(Shortcut::direct).is_some_and(wins);
        if self.find_rank(step.from, then.to, wins_directly).is_some() {
            return true;
        }
        for rank in self.ranks(step.from, None) {
            let middle = self.head(step.from, rank);
            let by = |last| {
                let first = self.sure_step(step.from, rank, step.to)?;
                Some(Shortcut::by(first, self.sure_step(middle, last, then.to)?))
            };
            if rank != step.rank
                && !self.is_junction(middle)
                && self.find_rank(middle, then.to, |last| by(last).is_some_and(wins)).is_some()
            {
                return true;
            }
        }
        false
    }
}

impl Graph for Linked<'_> {
    type Key = LinkKey;
    type Frontier<'a> = Suited<'a>;

    fn level(&self) -> &Level<'_> {
        self.grid.level()
    }

    #[inline(always)]
    fn ranks(&self, from: usize, among: Option<&StepSet>) -> impl Iterator<Item = usize> {
        let links = self.links.places_from(from).map(|place| FIRST_LINK + place);
        let is_wanted = move |&rank: &usize| among.is_none_or(|steps| steps.contains(from, rank));
        self.grid.ranks(from, among).chain(links.filter(is_wanted))
    }

    #[inline(always)]
    fn head(&self, from: usize, rank: usize) -> usize {
        match rank.checked_sub(FIRST_LINK) {
            Some(place) => self.links.placed[place].target as usize,
            None => self.grid.head(from, rank),
        }
    }

    #[inline(always)]
    fn step(&self, from: usize, rank: usize, is_open: impl Setting) -> Option<Step> {
        match rank.checked_sub(FIRST_LINK) {
            Some(place) => self.link_step(place, is_open),
            None => self.grid.step(from, rank, is_open),
        }
    }

    #[inline(always)]
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        self.grid.steps_into(to, &is_open, &mut visit)?;
        for &place in self.links.places_into(to) {
            if let Some(step) = self.link_step(place as usize, &is_open) {
                visit(step)?;
            }
        }
        Ok(())
    }

    fn lifts_passed(&self, from: usize, rank: usize) -> impl Iterator<Item = usize> {
        self.grid.lifts_passed(from, rank)
    }

    fn is_gated(&self, cell: usize) -> bool {
        self.level().is_lift(cell) || self.grid.is_gated(cell)
    }

    fn step_costs(&self) -> RangeInclusive<u64> {
        self.step_costs.clone()
    }

    fn reverse(&self, from: usize, rank: usize) -> Option<usize> {
        let to = self.head(from, rank);
        if self.is_junction(to) { None } else { self.find_rank(to, from, |_| true) }
    }

    fn is_taut(&self, step: Step, then: usize, wins_tie: impl Fn(Shortcut) -> bool) -> bool {
        let is_junction = self.is_junction(step.from) || self.is_junction(step.to);
        if is_junction || self.level().kinds[step.to] == EXIT {
            return true;
        }
        if step.rank.max(then) < FIRST_LINK {
            return self.grid.is_taut(step, then, wins_tie);
        }
        let then = self.step(step.to, then, all_open).expect("a route took it");
        then.to != step.from && !self.has_shortcut(step, then, wins_tie)
    }

    fn is_junction(&self, cell: usize) -> bool {
        self.links.places_from(cell).len() > FEW_LINKS
    }
}
