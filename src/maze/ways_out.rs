//! Which lifts lead to an exit while others are closed, where lifts are independent.
//!
//! A region's *doors* are the lifts beside it. A door is a *way out* if it reaches an exit without
//! the region or its other doors. That is a question of connection alone, so the search for it
//! treats a whole region as one node, named by its first cell.

use super::{
    bits::ones,
    cuts::Cuts,
    grid::{FLOOR, Grid, LIFT, WALL},
    key::Key,
    regions::Regions,
};
use crate::{buffer::Buffer, error::Result, run::Run};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Door {
    pub cell: u32,
    /// A bit for each rank of step from the door that leads on to an exit.
    pub outward: u8,
}

/// A region's part of the list of doors.
#[derive(Clone, Copy)]
struct Doors {
    first: u32,
    count: u32,
    /// How many are ways out; they come first. Zero until that is known.
    ways_out: u32,
    /// The one nearest to an exit, with every lift open.
    nearest: u32,
}

impl Doors {
    fn range(self, count: u32) -> Range<usize> {
        self.first as usize..(self.first + count) as usize
    }
}

/// What the present question has found out about a node.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unknown,
    Blocked,
    Visited,
    LeadsOut,
    DeadEnd,
}

const UNLISTED: u32 = u32::MAX;

pub struct WaysOut<'a, K> {
    grid: &'a Grid<'a>,
    regions: &'a Regions<'a>,
    open: &'a [K],
    /// By region: its place in `listed`. Doors are listed only when something asks for them.
    listing: Buffer<'a, u32>,
    listed: Buffer<'a, Doors>,
    doors: Buffer<'a, Door>,
    is_listed_door: Buffer<'a, bool>,
    marks: Buffer<'a, Mark>,
    marked: Buffer<'a, u32>,
    downhill: Buffer<'a, u32>,
    /// The least all-open cost of a blocked lift. From there down, the way is clear.
    clear_from: u64,
    /// They keep searches out of dead ends, and are found once searches have cost as much.
    cuts: Option<Cuts<'a>>,
    effort: usize,
    run: &'a Run<'a>,
}

impl<'a, K: Key> WaysOut<'a, K> {
    pub fn new(grid: &'a Grid, regions: &'a Regions, open: &'a [K], run: &'a Run) -> Result<Self> {
        Ok(Self {
            grid,
            regions,
            open,
            listing: Buffer::filled(run, regions.names(), UNLISTED)?,
            listed: Buffer::new(run),
            doors: Buffer::new(run),
            is_listed_door: Buffer::filled(run, open.len(), false)?,
            marks: Buffer::filled(run, open.len(), Mark::Unknown)?,
            marked: Buffer::new(run),
            downhill: Buffer::new(run),
            clear_from: u64::MAX,
            cuts: None,
            effort: 0,
            run,
        })
    }

    /// A region's ways out, and its other doors.
    pub fn of(&mut self, region: usize) -> Result<(&[Door], &[Door])> {
        let mut doors = self.doors_of(region)?;
        if doors.ways_out == 0 {
            doors.ways_out = self.sort_doors(region, doors.range(doors.count))?;
            self.listed[self.listing[region] as usize] = doors;
        }
        Ok(self.doors[doors.range(doors.count)].split_at(doors.ways_out as usize))
    }

    /// The ranks of step from a lift that can reach an exit without coming back.
    pub fn live_sides(&mut self, lift: usize) -> Result<u8> {
        self.forget()?;
        let sides = self.sides_to_try(lift);
        if sides.count_ones() == 1 {
            return Ok(sides);
        }
        self.block(lift)?;
        self.outward(lift)
    }

    /// The least all-open cost of a lift that a lift-free walk from this one meets.
    pub fn nearest_around(&mut self, lift: usize) -> Result<u64> {
        let mut nearest = self.open[lift];
        for cell in self.grid.linked(lift) {
            match self.grid.cells[cell] {
                LIFT => nearest = nearest.min(self.open[cell]),
                FLOOR => {
                    let door = self.doors_of(self.regions.of(cell))?.nearest;
                    nearest = nearest.min(self.open[door as usize]);
                }
                _ => {}
            }
        }
        Ok(nearest.cost())
    }

    /// Whether `cell` reaches an exit without the `closed` lifts.
    pub fn escapes(
        &mut self,
        cell: usize,
        mut closed: impl Iterator<Item = usize>,
    ) -> Result<bool> {
        self.forget()?;
        closed.try_for_each(|lift| self.block(lift))?;
        self.search(cell)
    }

    fn doors_of(&mut self, region: usize) -> Result<Doors> {
        if self.listing[region] == UNLISTED {
            let doors = self.list_doors(region)?;
            self.listing[region] = self.listed.len() as u32;
            self.listed.push(doors)?;
        }
        Ok(self.listed[self.listing[region] as usize])
    }

    fn list_doors(&mut self, region: usize) -> Result<Doors> {
        let first = self.doors.len();
        for cells in self.regions.cells(region) {
            self.run.tick(1 + cells.len() / 8)?;
            self.regions.lifts_beside(cells).try_for_each(|lift| {
                let is_new = !std::mem::replace(&mut self.is_listed_door[lift], true);
                if is_new {
                    self.doors.push(Door { cell: lift as u32, outward: 0 })
                } else {
                    Ok(())
                }
            })?;
        }
        let cells = self.doors[first..].iter().map(|door| door.cell);
        cells.clone().for_each(|cell| self.is_listed_door[cell as usize] = false);
        let nearest = cells.min_by_key(|&cell| self.open[cell as usize]).expect("it has a route");
        let count = (self.doors.len() - first) as u32;
        Ok(Doors { first: first as u32, count, ways_out: 0, nearest })
    }

    /// Brings a region's ways out to the front of its doors, and counts them.
    fn sort_doors(&mut self, region: usize, doors: Range<usize>) -> Result<u32> {
        self.forget()?;
        let inside = self.regions.first_cell(region);
        self.mark(inside, Mark::Blocked)?;
        doors.clone().try_for_each(|door| self.block(self.doors[door].cell as usize))?;
        let mut ways_out = 0;
        for door in doors.clone() {
            let lift = self.doors[door].cell as usize;
            self.doors[door].outward =
                if self.is_behind(lift, inside) { 0 } else { self.outward(lift)? };
            if self.doors[door].outward != 0 {
                self.doors.swap(doors.start + ways_out, door);
                ways_out += 1;
            }
        }
        Ok(ways_out as u32)
    }

    /// Starts a new question.
    fn forget(&mut self) -> Result<()> {
        self.run.for_each(&self.marked, |node| {
            self.marks[node as usize] = Mark::Unknown;
            Ok(())
        })?;
        self.effort += self.marked.len();
        self.marked.clear();
        self.clear_from = u64::MAX;
        if self.cuts.is_none() && self.effort > self.grid.lift_count + self.regions.names() {
            self.cuts = Some(Cuts::new(self.grid, self.regions, self.run)?);
        }
        Ok(())
    }

    fn mark(&mut self, node: usize, mark: Mark) -> Result<()> {
        self.marks[node] = mark;
        self.marked.push(node as u32)
    }

    fn block(&mut self, lift: usize) -> Result<()> {
        self.clear_from = self.clear_from.min(self.open[lift].cost());
        self.mark(lift, Mark::Blocked)
    }

    /// Whether a cell is known to reach an exit only through the node beside it.
    #[inline]
    fn is_behind(&self, cell: usize, beside: usize) -> bool {
        self.cuts.as_ref().is_some_and(|cuts| cuts.is_behind(cell, beside))
    }

    /// The ranks of step from a lift that are not known to lead nowhere.
    #[inline]
    fn sides_to_try(&self, lift: usize) -> u8 {
        let may_lead_out = |cell| self.grid.cells[cell] != WALL && !self.is_behind(cell, lift);
        let sides = self.grid.linked(lift).enumerate();
        sides.map(|(rank, cell)| u8::from(may_lead_out(cell)) << rank).sum()
    }

    fn outward(&mut self, lift: usize) -> Result<u8> {
        ones(self.sides_to_try(lift)).try_fold(0, |sides, rank| {
            Ok(sides | u8::from(self.search(self.grid.after(lift, rank))?) << rank)
        })
    }

    /// Whether `start` reaches an exit past the blocked nodes. Nodes nearer the exit go first.
    fn search(&mut self, start: usize) -> Result<bool> {
        let first = self.marked.len();
        let mut head = first;
        self.downhill.clear();
        let mut found = self.visit(start, 0)?;
        while !found && head < self.marked.len() {
            let node = self.downhill.pop().unwrap_or_else(|| {
                head += 1;
                self.marked[head - 1]
            });
            found = self.expand(node as usize)?;
        }
        let mark = if found { Mark::LeadsOut } else { Mark::DeadEnd };
        self.run.for_each(&self.marked[first..], |node| {
            self.marks[node as usize] = mark;
            Ok(())
        })?;
        Ok(found)
    }

    /// Visits a node's neighbours, until one is sure to reach an exit.
    fn expand(&mut self, node: usize) -> Result<bool> {
        if self.grid.cells[node] == LIFT {
            for rank in ones(self.sides_to_try(node)) {
                if self.visit(self.grid.after(node, rank), self.open[node].cost())? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        let doors = self.doors_of(self.regions.of(node))?;
        if self.visit(doors.nearest as usize, u64::MAX)? {
            return Ok(true);
        }
        for door in doors.range(if doors.ways_out > 0 { doors.ways_out } else { doors.count }) {
            let lift = self.doors[door].cell as usize;
            if !self.is_behind(lift, node) && self.visit(lift, 0)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether the cell is sure to reach an exit, and otherwise queues its node. That goes
    /// ahead of the others if it is nearer to an exit than `level`.
    fn visit(&mut self, cell: usize, level: u64) -> Result<bool> {
        self.run.tick(1)?;
        let region = (self.grid.cells[cell] != LIFT).then(|| self.regions.of(cell));
        if region == Some(self.regions.home) {
            return Ok(true);
        }
        let node = region.map_or(cell, |region| self.regions.first_cell(region));
        if self.marks[node] != Mark::Unknown {
            return Ok(self.marks[node] == Mark::LeadsOut);
        }
        self.mark(node, Mark::Visited)?;
        let cost = self.open[cell].cost();
        if cost < level {
            self.downhill.push(node as u32)?;
        }
        Ok(cost <= self.clear_from)
    }
}
