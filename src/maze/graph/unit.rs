//! The contest's graph: four steps of one cost with ties in order, among lifts that move alone and
//! are walls when closed.

use super::{Graph, GridGraph, Setting, Shortcut, Step, StepSet};
use crate::{
    error::Result,
    maze::{
        containers::{bits::ones, frontier::FirstMet, key::NarrowKey},
        level::{
            cells::{FLOOR, LIFT, Level, WALL},
            grid::Grid,
        },
    },
};
use std::{array::from_fn, iter};

pub struct UnitSteps<'a> {
    grid: &'a Grid<'a>,
    /// The grid's own, kept at hand for the inner loops.
    kinds: &'a [u8],
    offsets: [usize; 4],
    opposite: [usize; 4],
}

impl<'a> UnitSteps<'a> {
    /// If the grid's rules amount to this.
    pub fn new(grid: &'a Grid) -> Option<Self> {
        let level = &grid.level;
        let is_plain = grid.directions() == 4
            && grid.links.is_none()
            && !level.any_ties
            && grid.is_even
            && level.toll.is_none()
            && level.gates.are_lone();
        is_plain.then(|| Self {
            grid,
            kinds: &level.kinds,
            offsets: from_fn(|rank| grid.offsets[rank]),
            opposite: from_fn(|rank| grid.opposite[rank]),
        })
    }
}

impl Graph for UnitSteps<'_> {
    type Key = NarrowKey;
    type Frontier<'a> = FirstMet<'a>;

    fn level(&self) -> &Level<'_> {
        &self.grid.level
    }

    #[inline(always)]
    fn ranks(&self, from: usize, among: Option<&StepSet>) -> impl Iterator<Item = usize> {
        ones(among.map_or(0b1111, |steps| steps.directions(from)))
    }

    #[inline(always)]
    fn head(&self, from: usize, rank: usize) -> usize {
        from.wrapping_add(self.offsets[rank % 4])
    }

    #[inline(always)]
    fn step(&self, from: usize, rank: usize, is_open: impl Setting) -> Option<Step> {
        let to = self.head(from, rank);
        // Without a branch on lifts, which are as likely as not where searches are long.
        let kind = self.kinds[to];
        let is_clear = (kind != WALL) & ((kind != LIFT) | is_open(from, to, to));
        is_clear.then_some(Step { from, to, rank, cost: 1 })
    }

    #[inline(always)]
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        let is_plain = self.kinds[to] != LIFT;
        for (rank, offset) in self.offsets.into_iter().enumerate() {
            let from = to.wrapping_sub(offset);
            if is_plain | is_open(from, to, to) {
                visit(Step { from, to, rank, cost: 1 })?;
            }
        }
        Ok(())
    }

    fn lifts_passed(&self, _: usize, _: usize) -> impl Iterator<Item = usize> {
        iter::empty()
    }

    fn is_gated(&self, cell: usize) -> bool {
        self.kinds[cell] == LIFT
    }

    const STEPS_COST_ALIKE: bool = true;

    fn lifts_are_independent(&self) -> bool {
        true
    }

    fn reverse(&self, _: usize, rank: usize) -> Option<usize> {
        Some(self.opposite[rank % 4])
    }

    fn is_taut(
        &self,
        Step { from, rank, .. }: Step,
        then: usize,
        _: impl Fn(Shortcut) -> bool,
    ) -> bool {
        let turns_back = self.opposite[rank] == then;
        let could_turn_sooner = (then < rank) & (self.kinds[self.head(from, then)] == FLOOR);
        !(turns_back | could_turn_sooner)
    }
}

impl GridGraph for UnitSteps<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.grid
    }

    fn dearest_step(&self) -> u64 {
        1
    }
}
