//! A grid under any rules: diagonals, costs, gates, and lifts that can be forced at a price.

use super::{Graph, GridGraph, Setting, Shortcut, Step, StepSet};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{bits::ones, frontier::Suited, key::WideKey},
        level::{
            cells::{EXIT, LIFT, Level, WALL},
            grid::Grid,
            rules::Diagonals,
        },
    },
    run::{Run, STRIDE},
};
use std::ops::RangeInclusive;

pub struct Ruled<'a> {
    grid: &'a Grid<'a>,
    lengths: [u64; 8],
    terrain: Buffer<'a, u16>,
    /// By cell: a bit for each rank of step that can be taken, either way, with every gate open.
    possible: Buffer<'a, u8>,
    /// By cell: whether a gate bears on any of those steps, either way.
    near_lift: Buffer<'a, bool>,
    /// By the ranks of two steps: the other ways to the same cell that might be better.
    shortcuts: [[Ways; 8]; 8],
}

/// A rank for the first step, and one for the second if there is one.
type Way = (u8, Option<u8>);
/// Two cells have at most four neighbours in common, and may be neighbours themselves.
type Ways = [Option<Way>; 5];

impl<'a> Ruled<'a> {
    pub fn new(grid: &'a Grid, run: &Run<'a>) -> Result<Self> {
        let (len, padding, ranks) = (grid.level.len(), grid.level.padding, grid.directions());
        let mut graph = Self {
            grid,
            lengths: grid.rules.lengths(),
            terrain: Buffer::filled(run, len, 1)?,
            possible: Buffer::filled(run, len, 0)?,
            near_lift: Buffer::filled(run, len, false)?,
            shortcuts: Default::default(),
        };
        if let Some(costs) = grid.rules.costs {
            let terrain = &mut graph.terrain;
            padding.for_each_span(run, |cells, padded| {
                terrain[padded].copy_from_slice(&costs[cells])
            })?;
        }
        let inside = padding.inside();
        for first in inside.clone().step_by(STRIDE) {
            let len = STRIDE.min(inside.end - first);
            (0..ranks).for_each(|rank| graph.note_steps(first, len, rank));
            run.tick(len)?;
        }
        for (rank, then) in (0..ranks.pow(2)).map(|n| (n / ranks, n % ranks)) {
            graph.shortcuts[rank][then] = graph.list_shortcuts(rank, then);
        }
        Ok(graph)
    }

    /// Fills in one rank of step for a run of cells.
    fn note_steps(&mut self, first: usize, len: usize, rank: usize) {
        let grid = self.grid;
        let kinds = |first: usize| &grid.level.kinds[first..][..len];
        let (from, to) = (kinds(first), kinds(grid.after(first, rank)));
        let [one, other] = if rank < 4 { [to, to] } else { grid.corners(first, rank).map(kinds) };
        let mode = if rank < 4 { Diagonals::Always } else { grid.rules.diagonals };
        let possible = &mut self.possible[first..][..len];
        let near_lift = &mut self.near_lift[first..][..len];
        let (from, to, one, other) = (&from[..len], &to[..len], &one[..len], &other[..len]);
        for at in 0..len {
            let passes_corners = mode.allow(one[at] != WALL, other[at] != WALL);
            possible[at] |=
                u8::from((from[at] != WALL) & (to[at] != WALL) & passes_corners) << rank;
            near_lift[at] |= (from[at] == LIFT) | (to[at] == LIFT);
        }
    }

    fn list_shortcuts(&self, rank: usize, then: usize) -> Ways {
        let (grid, lengths) = (self.grid, self.lengths);
        let target = grid.moved(&[rank, then]);
        let shortcut = |first: usize| {
            let second =
                (0..grid.directions()).find(|&second| grid.moved(&[first, second]) == target);
            let length = lengths[first] + second.map_or(0, |second| lengths[second]);
            let arrives = second.is_some() || grid.moved(&[first]) == target;
            let may_win_tie = grid.level.any_ties || first < rank;
            let own_length = lengths[rank] + lengths[then];
            let may_win = !grid.is_even() || length < own_length + u64::from(may_win_tie);
            (arrives && may_win).then_some((first as u8, second.map(|second| second as u8)))
        };
        let mut found = (0..grid.directions()).filter(|&first| first != rank).filter_map(shortcut);
        std::array::from_fn(|_| found.next())
    }

    /// A step that is possible with every gate open.
    fn open_step(&self, from: usize, to: usize, rank: usize) -> Step {
        Step { from, to, rank, cost: self.lengths[rank] * u64::from(self.terrain[to]) }
    }

    /// What becomes of such a step under a setting. `end` is either of its cells.
    #[inline(always)]
    fn under(&self, step: Step, end: usize, is_open: &impl Setting) -> Option<Step> {
        let Step { from, to, rank, cost } = step;
        let toll = if self.near_lift[end] { self.toll(from, to, rank, is_open)? } else { 0 };
        Some(Step { cost: cost + toll, ..step })
    }

    /// What closed gates add to a step's cost, unless they forbid it.
    fn toll(&self, from: usize, to: usize, rank: usize, is_open: &impl Setting) -> Option<u64> {
        let grid = self.grid;
        let is_closed =
            |cell| grid.level.kinds[cell] == LIFT && !is_open(from, to, grid.level.gates.of(cell));
        if let Some(toll) = grid.level.toll {
            return Some(if is_closed(to) { toll } else { 0 });
        }
        let passes_corners = rank < 4 || {
            let is_clear = |corner| grid.level.kinds[corner] != WALL && !is_closed(corner);
            let [one, other] = grid.corners(from, rank).map(is_clear);
            grid.rules.diagonals.allow(one, other)
        };
        (passes_corners && !is_closed(to)).then_some(0)
    }

    /// A step in place of one into `stands_for`. If both enter one gate, it treats both alike.
    #[inline(always)]
    fn sure_step(&self, from: usize, rank: u8, stands_for: usize) -> Option<Step> {
        if self.possible[from] & 1 << rank == 0 {
            return None;
        }
        self.step(from, rank.into(), |_, _, gate| gate == self.grid.level.gates.of(stands_for))
    }

    /// Whether a shortcut beats these two steps under every setting that allows them.
    fn has_shortcut(&self, step: Step, then: Step, wins_tie: impl Fn(Shortcut) -> bool) -> bool {
        let shortcut = |(first, second): Way| match second {
            None => self.sure_step(step.from, first, then.to).map(Shortcut::direct),
            Some(second) => {
                let first = self.sure_step(step.from, first, step.to)?;
                Some(Shortcut::by(first, self.sure_step(first.to, second, then.to)?))
            }
        };
        let ways = self.shortcuts[step.rank][then.rank].into_iter().map_while(|way| way);
        ways.filter_map(shortcut).any(|way| way.beats(step.cost + then.cost, &wins_tie))
    }
}

impl Graph for Ruled<'_> {
    type Key = WideKey;
    type Frontier<'a> = Suited<'a>;

    fn level(&self) -> &Level<'_> {
        &self.grid.level
    }

    #[inline(always)]
    fn ranks(&self, from: usize, among: Option<&StepSet>) -> impl Iterator<Item = usize> {
        ones(among.map_or_else(|| self.possible[from], |steps| steps.directions(from)))
    }

    #[inline(always)]
    fn head(&self, from: usize, rank: usize) -> usize {
        self.grid.after(from, rank)
    }

    #[inline(always)]
    fn step(&self, from: usize, rank: usize, is_open: impl Setting) -> Option<Step> {
        self.under(self.open_step(from, self.head(from, rank), rank), from, &is_open)
    }

    #[inline(always)]
    fn steps_into(
        &self,
        to: usize,
        is_open: impl Setting,
        mut visit: impl FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        for back in ones(self.possible[to]) {
            let step = self.open_step(self.head(to, back), to, self.grid.opposite[back]);
            if let Some(step) = self.under(step, to, &is_open) {
                visit(step)?;
            }
        }
        Ok(())
    }

    fn lifts_passed(&self, from: usize, rank: usize) -> impl Iterator<Item = usize> {
        self.grid.corner_lifts(from, rank)
    }

    fn is_gated(&self, cell: usize) -> bool {
        self.near_lift[cell] && (self.level().is_lift(cell) || self.grid.rules.lifts_have_corners())
    }

    fn step_costs(&self) -> RangeInclusive<u64> {
        self.grid.step_costs()
    }

    const STEPS_RUN_BOTH_WAYS: bool = true;

    fn reverse(&self, _: usize, rank: usize) -> Option<usize> {
        Some(self.grid.opposite[rank])
    }

    fn is_taut(&self, step: Step, then: usize, wins_tie: impl Fn(Shortcut) -> bool) -> bool {
        self.level().kinds[step.to] == EXIT || {
            let then = self.open_step(step.to, self.head(step.to, then), then);
            then.to != step.from && !self.has_shortcut(step, then, wins_tie)
        }
    }
}

impl GridGraph for Ruled<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.grid
    }
}
