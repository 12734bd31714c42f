//! Four steps of one cost, among lifts that move alone and are walls when closed.

use super::{Movement, Setting, Start, Step};
use crate::{
    error::Result,
    maze::{
        containers::{bits::ones, frontier::FirstMet, key::NarrowKey},
        level::{
            grid::{FLOOR, Grid, LIFT, WALL},
            rules::Diagonals,
        },
    },
};
use std::array::from_fn;

pub struct UnitSteps<'a> {
    grid: &'a Grid<'a>,
    /// The grid's own, kept at hand for the inner loops.
    cells: &'a [u8],
    offsets: [usize; 4],
    /// By the ranks of two steps in a row.
    bends: [[Bend; 4]; 4],
}

impl<'a> UnitSteps<'a> {
    /// If the grid's rules amount to this.
    pub fn new(grid: &'a Grid) -> Option<Self> {
        let is_plain = grid.rules.diagonals == Diagonals::Never
            && grid.rules.closed_lifts_are_walls()
            && grid.is_even
            && grid.gates.are_lone();
        is_plain.then(|| Self {
            grid,
            cells: &grid.cells,
            offsets: from_fn(|rank| grid.offsets[rank]),
            bends: from_fn(|rank| from_fn(|then| Bend::new(grid, rank, then))),
        })
    }
}

impl Movement for UnitSteps<'_> {
    type Key = NarrowKey;
    type Frontier<'a> = FirstMet<'a>;

    const STEPS_COST_ALIKE: bool = true;

    #[inline]
    fn grid(&self) -> &Grid<'_> {
        self.grid
    }

    #[inline]
    fn ranks(&self) -> usize {
        4
    }

    #[inline]
    fn lifts_are_independent(&self) -> bool {
        true
    }

    fn dearest_step(&self) -> u64 {
        1
    }

    #[inline(always)]
    fn steps_from(
        &self,
        from: usize,
        ranks: u8,
        is_open: impl Setting,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        for rank in ones(ranks & 0b1111) {
            let to = from.wrapping_add(self.offsets[rank]);
            // Without a branch on lifts, which are as likely as not where searches are long.
            let kind = self.cells[to];
            if (kind != WALL) & ((kind != LIFT) | is_open(from, to, to)) {
                visit(Step { from, to, rank, cost: 1 })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        let is_plain = self.cells[to] != LIFT;
        for (rank, offset) in self.offsets.into_iter().enumerate() {
            let from = to.wrapping_sub(offset);
            if is_plain | is_open(from, to, to) {
                visit(Step { from, to, rank, cost: 1 })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn is_gated(&self, cell: usize) -> bool {
        self.cells[cell] == LIFT
    }

    #[inline]
    fn taut(&self, Step { from, rank, .. }: Step, onward: Start) -> Option<Start> {
        let bend = &self.bends[rank][usize::from(onward.rank) % 4];
        let is_floor = self.cells[from.wrapping_add(bend.beside)] == FLOOR;
        let hugs = bend.hugs_if_taut[usize::from(onward.hugs)][usize::from(is_floor)]?;
        Some(Start { cell: from as u32, rank: rank as u8, hugs })
    }
}

/// Whether two steps in a row are taut. It is worked out beforehand, to spare a search the branches.
struct Bend {
    /// From the first cell to the one whose being floor decides it.
    beside: usize,
    /// By whether the route onward hugs, and whether that cell is floor.
    hugs_if_taut: [[Option<bool>; 2]; 2],
}

impl Bend {
    fn new(grid: &Grid, rank: usize, then: usize) -> Self {
        // The side towards which rank order alone would allow a U-turn.
        let hug_side = |rank| (rank + 1..4).find(|&side| grid.opposite[side] < rank);
        let back = grid.opposite[rank];
        let straight_on = |hugs, is_floor| Some(hugs && is_floor && hug_side(rank).is_some());
        let turning = |hugs, is_floor| {
            let turns_back = back == then || hugs && hug_side(then) == Some(back);
            let could_turn_sooner = then < rank && is_floor;
            (!turns_back && !could_turn_sooner).then_some(hug_side(rank) == Some(then))
        };
        let (beside, judge): (_, &dyn Fn(bool, bool) -> _) = if rank == then {
            (grid.after(grid.offsets[rank], hug_side(rank).unwrap_or(back)), &straight_on)
        } else {
            (grid.offsets[then], &turning)
        };
        Self {
            beside,
            hugs_if_taut: [false, true]
                .map(|hugs| [false, true].map(|is_floor| judge(hugs, is_floor))),
        }
    }
}
