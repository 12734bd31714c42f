//! A validated maze with its rules of movement, and where each of the eight directions leads.

use super::{
    cells::{FLOOR, LIFT, Level, WALL},
    links::Links,
    padding::Padding,
    rules::{Diagonals, Rules},
};
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    run::Run,
    shape::Shape,
};
use std::ops::RangeInclusive;

/// The rows and columns moved, by the number of a direction's bit.
const MOVES: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

pub struct Grid<'a> {
    pub level: Level<'a>,
    pub rules: Rules<'a>,
    /// None if the runner has only the grid's steps.
    pub links: Option<Links<'a>>,
    /// The least and the most that a cell other than a wall costs to enter.
    terrain: (u16, u16),
    /// These three are by rank.
    moves: [(isize, isize); 8],
    /// To be added with wrapping.
    pub offsets: [usize; 8],
    pub opposite: [usize; 8],
}

impl<'a> Grid<'a> {
    pub fn new(text: &[u8], shape: Shape, rules: Rules<'a>, run: &Run<'a>) -> Result<Self> {
        let padding = if rules.links_only { Padding::bare(shape) } else { Padding::walled(shape) };
        let level = Level::new(text, padding, &rules, run)?;
        let has_links = rules.links_only || !rules.links.is_empty();
        let moves = rules.directions().map(|direction| MOVES[direction.ilog2() as usize]);
        let reverse = |(down, right): (isize, isize)| {
            moves.iter().position(|&other| other == (-down, -right)).expect("paired")
        };
        Ok(Self {
            links: has_links.then(|| Links::new(rules.links, &level, run)).transpose()?,
            level,
            rules,
            terrain: rules
                .costs
                .map_or(Ok((1, 1)), |costs| check_costs(text, costs, padding, run))?,
            moves,
            offsets: moves.map(|(down, right)| (down * padding.stride as isize + right) as usize),
            opposite: moves.map(reverse),
        })
    }

    /// A copy in which the gates that are held open are floor. Cells and other gates keep their names.
    pub fn holding<'r>(&self, is_held: impl Fn(usize) -> bool, run: &Run<'r>) -> Result<Grid<'r>>
    where
        'a: 'r,
    {
        let shape = self.level.padding.shape;
        let mut text = Buffer::zeroed(run, shape.cells())?;
        self.level.write(&mut text, run, |gate| if is_held(gate) { FLOOR } else { LIFT })?;
        Grid::new(&text, shape, self.rules, run)
    }

    /// How many directions the runner has.
    pub fn directions(&self) -> usize {
        match self.rules.diagonals {
            _ if self.rules.links_only => 0,
            Diagonals::Never => 4,
            _ => 8,
        }
    }

    pub fn is_even(&self) -> bool {
        self.terrain.0 == self.terrain.1
    }

    /// The costs of the grid's steps with every gate open lie in this range.
    pub fn step_costs(&self) -> RangeInclusive<u64> {
        let lengths = self.rules.lengths().into_iter().take(self.directions());
        let least = lengths.clone().map(|length| length * u64::from(self.terrain.0)).min();
        let most = lengths.map(|length| length * u64::from(self.terrain.1)).max();
        least.unwrap_or(u64::MAX)..=most.unwrap_or(0)
    }

    /// How many directions connect cells. A diagonal step with a clear corner joins nothing new.
    pub fn sides(&self) -> usize {
        if self.rules.diagonals == Diagonals::Always { 8 } else { 4 }
    }

    /// The neighbours in those directions.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.offsets[..self.sides()].iter().map(move |&offset| cell.wrapping_add(offset))
    }

    pub fn after(&self, cell: usize, rank: usize) -> usize {
        cell.wrapping_add(self.offsets[rank])
    }

    /// The rows and columns by which steps of these ranks move the runner.
    pub fn moved(&self, ranks: &[usize]) -> (isize, isize) {
        let moves = ranks.iter().map(|&rank| self.moves[rank]);
        moves.fold((0, 0), |(rows, cols), (down, right)| (rows + down, cols + right))
    }

    /// The two cells between which a diagonal step passes.
    pub fn corners(&self, from: usize, rank: usize) -> [usize; 2] {
        let sideways = self.moves[rank].1;
        [from.wrapping_add_signed(sideways), self.after(from, rank).wrapping_add_signed(-sideways)]
    }

    /// The lifts at a step's corners, if closing them can forbid it.
    pub fn corner_lifts(&self, from: usize, rank: usize) -> impl Iterator<Item = usize> {
        let has_corners = (4..8).contains(&rank) && self.rules.lifts_have_corners();
        let corners = has_corners.then(|| self.corners(from, rank));
        corners.into_iter().flatten().filter(|&cell| self.level.kinds[cell] == LIFT)
    }
}

/// Returns the least and the greatest.
fn check_costs(text: &[u8], costs: &[u16], padding: Padding, run: &Run) -> Result<(u16, u16)> {
    let (mut least, mut most) = (u16::MAX, 0);
    run.for_range(0..text.len(), |cell| {
        if text[cell] == WALL {
            return Ok(());
        }
        if costs[cell] == 0 {
            let place = padding.place(cell);
            let error = error!(Invalid, "{place}: rules->costs is 0; only a wall's may be");
            return Err(error.at(Array::Costs, cell));
        }
        (least, most) = (least.min(costs[cell]), most.max(costs[cell]));
        Ok(())
    })?;
    Ok((least, most))
}
