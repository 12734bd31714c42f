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

pub struct UnitSteps<'a> {
    grid: &'a Grid<'a>,
    /// The grid's own, kept at hand for the inner loops.
    cells: &'a [u8],
    offsets: [usize; 4],
    /// For each rank, the side towards which rank order alone would allow a U-turn.
    hug_side: [Option<usize>; 4],
}

impl<'a> UnitSteps<'a> {
    /// If the grid's rules amount to this.
    pub fn new(grid: &'a Grid) -> Option<Self> {
        let is_plain = grid.rules.diagonals == Diagonals::Never
            && grid.rules.closed_lifts_are_walls()
            && grid.is_even
            && grid.gates.are_lone();
        let hug_side = |rank| (rank + 1..4).find(|&side| grid.opposite[side] < rank);
        is_plain.then(|| Self {
            grid,
            cells: &grid.cells,
            offsets: std::array::from_fn(|rank| grid.offsets[rank]),
            hug_side: std::array::from_fn(hug_side),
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
            if self.cells[to] != WALL && (self.cells[to] != LIFT || is_open(from, to, to)) {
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
        let is_lift = self.cells[to] == LIFT;
        for (rank, offset) in self.offsets.into_iter().enumerate() {
            let from = to.wrapping_sub(offset);
            if !is_lift || is_open(from, to, to) {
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
    fn taut(&self, Step { from, to, rank, .. }: Step, onward: Start) -> Option<Start> {
        let floor_beside = |cell, side| self.cells[self.grid.after(cell, side)] == FLOOR;
        let start = |hugs| Start { cell: from as u32, rank: rank as u8, hugs };
        let then = usize::from(onward.rank);
        if rank == then {
            let beside_floor = || self.hug_side[rank].is_some_and(|side| floor_beside(to, side));
            return Some(start(onward.hugs && beside_floor()));
        }
        let back = self.grid.opposite[rank];
        let turns_back = back == then || onward.hugs && self.hug_side[then] == Some(back);
        let could_turn_sooner = then < rank && floor_beside(from, then);
        (!turns_back && !could_turn_sooner).then(|| start(self.hug_side[rank] == Some(then)))
    }
}
