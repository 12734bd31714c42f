//! Four steps of one cost, among lifts that are walls when closed. These are the rules that every
//! checker takes by default.

use super::{Graph, GridGraph, Setting, Shortcut, Step, StepSet};
use crate::{
    error::Result,
    maze::{
        containers::{
            bits::ones,
            frontier::FirstMet,
            key::{Key, NarrowKey},
        },
        level::{
            cells::{FLOOR, LIFT, Level, WALL},
            grid::Grid,
        },
    },
    run::{Run, STRIDE},
};
use std::{array::from_fn, iter, ops::RangeInclusive};

/// Under the contest's rules, it is known at compile time that lifts move alone and that ties fall
/// in order.
pub type ContestSteps<'a> = UnitSteps<'a, true>;

pub struct UnitSteps<'a, const IS_CONTEST: bool = false> {
    grid: &'a Grid<'a>,
    /// The grid's own, kept at hand for the inner loops.
    kinds: &'a [u8],
    offsets: [usize; 4],
    opposite: [usize; 4],
}

impl<'a, const IS_CONTEST: bool> UnitSteps<'a, IS_CONTEST> {
    /// If the grid's rules amount to this.
    pub fn new(grid: &'a Grid) -> Option<Self> {
        let level = &grid.level;
        let has_unit_steps = grid.directions() == 4
            && grid.links.is_none()
            && grid.is_even()
            && level.toll.is_none();
        let is_contest = !level.any_ties && level.gates.are_lone();
        (has_unit_steps && (is_contest || !IS_CONTEST)).then(|| Self {
            grid,
            kinds: &level.kinds,
            offsets: from_fn(|rank| grid.offsets[rank]),
            opposite: from_fn(|rank| grid.opposite[rank]),
        })
    }

    /// Whether a step may enter a cell of a kind that is no wall.
    #[inline(always)]
    fn may_enter(&self, from: usize, to: usize, kind: u8, is_open: impl Setting) -> bool {
        match IS_CONTEST {
            // Without a branch on lifts, which are as likely as not where races are long.
            true => (kind != LIFT) | is_open(from, to, to),
            false => kind != LIFT || is_open(from, to, self.level().gates.of(to)),
        }
    }

    /// A bit for each step from a cell that meets no wall.
    #[inline(always)]
    fn ways(&self, from: usize) -> u8 {
        (0..4).map(|rank| u8::from(self.kinds[self.head(from, rank)] != WALL) << rank).sum()
    }

    /// Writes the cheapest steps of a run of cells, in a loop that the compiler can vectorise.
    #[inline(always)]
    fn note_cheapest(&self, keys: &[NarrowKey], first: usize, steps: &mut [u8]) {
        let (len, cost) = (steps.len(), |key: NarrowKey| key.cost() as u32);
        let own = &keys[first..][..len];
        for rank in 0..4 {
            let head = self.head(first, rank);
            let (keys, kinds) = (&keys[head..][..len], &self.kinds[head..][..len]);
            for at in 0..len {
                let is_cheapest = (cost(keys[at]) + 1 == cost(own[at])) & (kinds[at] != WALL);
                steps[at] |= u8::from(is_cheapest) << rank;
            }
        }
    }

    fn all_cheapest<'r>(&self, keys: &[NarrowKey], run: &Run<'r>) -> Result<StepSet<'r>> {
        let (mut steps, inside) = (StepSet::new(self.level(), run)?, self.level().padding.inside());
        let parts = steps.directions_mut()[inside.clone()].chunks_mut(STRIDE / 4);
        for (part, first) in parts.zip(inside.step_by(STRIDE / 4)) {
            run.for_this_cpu(
                #[inline(always)]
                |_| self.note_cheapest(keys, first, part),
            );
            run.tick(part.len())?;
        }
        Ok(steps)
    }
}

impl<const IS_CONTEST: bool> Graph for UnitSteps<'_, IS_CONTEST> {
    type Key = NarrowKey;
    type Frontier<'a> = FirstMet<'a>;

    fn level(&self) -> &Level<'_> {
        &self.grid.level
    }

    #[inline(always)]
    fn ranks(&self, from: usize, among: Option<&StepSet>) -> impl Iterator<Item = usize> {
        // The contest's searches all look for walls as they step.
        let all = || if IS_CONTEST { 0b1111 } else { self.ways(from) };
        ones(among.map_or_else(all, |steps| steps.directions(from)))
    }

    #[inline(always)]
    fn head(&self, from: usize, rank: usize) -> usize {
        from.wrapping_add(self.offsets[rank % 4])
    }

    #[inline(always)]
    fn step(&self, from: usize, rank: usize, is_open: impl Setting) -> Option<Step> {
        let to = self.head(from, rank);
        let kind = self.kinds[to];
        let is_clear = (kind != WALL) & self.may_enter(from, to, kind, is_open);
        is_clear.then_some(Step { from, to, rank, cost: 1 })
    }

    #[inline(always)]
    fn steps_from(&self, from: usize, is_open: impl Setting) -> impl Iterator<Item = Step> {
        (0..4).filter_map(move |rank| self.step(from, rank, &is_open))
    }

    #[inline(always)]
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        let kind = self.kinds[to];
        for (back, offset) in self.offsets.into_iter().enumerate() {
            let (from, rank) = match IS_CONTEST {
                true => (to.wrapping_sub(offset), back),
                false => (to.wrapping_add(offset), self.opposite[back]),
            };
            if self.may_enter(from, to, kind, &is_open) {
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

    fn step_costs(&self) -> RangeInclusive<u64> {
        1..=1
    }

    fn cost_unit(&self) -> u64 {
        *self.grid.step_costs().start()
    }

    const IS_CONTEST: bool = IS_CONTEST;
    const STEPS_RUN_BOTH_WAYS: bool = true;

    fn open_steps<'r>(&self, keys: &[NarrowKey], run: &Run<'r>) -> Option<Result<StepSet<'r>>> {
        self.level().any_ties.then(|| self.all_cheapest(keys, run))
    }

    fn lifts_are_independent(&self) -> bool {
        IS_CONTEST || self.level().lifts_are_independent
    }

    fn reverse(&self, _: usize, rank: usize) -> Option<usize> {
        Some(self.opposite[rank % 4])
    }

    fn is_taut(
        &self,
        Step { from, to, rank, .. }: Step,
        then: usize,
        wins_tie: impl Fn(Shortcut) -> bool,
    ) -> bool {
        let (turns_back, middle) = (self.opposite[rank] == then, self.head(from, then));
        let last = Step { from: middle, to: self.head(to, then), rank, cost: 1 };
        let would_turn_sooner = match IS_CONTEST {
            true => then < rank,
            false => then != rank && wins_tie(Shortcut { first_rank: then, last, cost: 2 }),
        };
        !(turns_back | (would_turn_sooner & (self.kinds[middle] == FLOOR)))
    }
}

impl GridGraph for ContestSteps<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.grid
    }
}
