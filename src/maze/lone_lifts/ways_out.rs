//! Which lifts lead to an exit while others are closed.
//!
//! A region's hatch is a *way out* if it reaches an exit without the region or its other hatches.
//! That is a question of connection alone, so the search treats a region as one node: its first
//! cell.

use super::{
    cuts::{Band, Cuts},
    hatches::{Hatches, Listing},
    region::Region,
    regions::Regions,
};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{bits::ones, key::Key},
        level::{
            cells::{LIFT, WALL},
            grid::Grid,
        },
    },
    run::Run,
};
use bytemuck::Zeroable;
use std::ops::Range;

/// The cuts are found once searches have expanded this part of the nodes.
const CUTS_SHARE: usize = 16;

/// What the present question has found out about a node.
#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(u8)]
enum Mark {
    Unknown,
    Blocked,
    Visited,
    LeadsOut,
    DeadEnd,
}

/// Where a node waits to be expanded.
#[derive(Clone, Copy, PartialEq)]
enum Queue {
    Front,
    Back,
}

pub struct WaysOut<'a, K> {
    grid: &'a Grid<'a>,
    pub regions: &'a Regions<'a>,
    pub open: &'a [K],
    hatches: Hatches<'a>,
    marks: Buffer<'a, Mark>,
    marked: Buffer<'a, u32>,
    downhill: Buffer<'a, u32>,
    /// The least all-open cost of a blocked lift. From there down, the way is clear.
    clear_from: u64,
    /// They keep searches out of dead ends, and from going all the way round a loop.
    cuts: Option<Cuts<'a>>,
    blocked: Band,
    effort: usize,
    run: &'a Run<'a>,
}

impl<'a, K: Key> WaysOut<'a, K> {
    pub fn new(
        grid: &'a Grid,
        regions: &'a Regions,
        open: &'a [K],
        hatches: Hatches<'a>,
        run: &'a Run,
    ) -> Result<Self> {
        Ok(Self {
            grid,
            regions,
            open,
            hatches,
            marks: Buffer::zeroed(run, open.len())?,
            marked: Buffer::new(run),
            downhill: Buffer::new(run),
            clear_from: u64::MAX,
            cuts: None,
            blocked: Band::UNKNOWN,
            effort: 0,
            run,
        })
    }

    /// With all that has been found out about them.
    pub fn into_hatches(self) -> Hatches<'a> {
        self.hatches
    }

    /// A region, with its ways out found.
    pub fn region(&mut self, name: usize) -> Result<Region<'_>> {
        let mut hatches = *self.hatches_of(name)?;
        if hatches.ways_out == 0 {
            hatches.ways_out = self.sort_hatches(name, hatches.all())?;
            *self.hatches_of(name)? = hatches;
        }
        let (ways_out, inner_hatches) =
            self.hatches.list[hatches.all()].split_at(hatches.ways_out as usize);
        Ok(Region { regions: self.regions, name, ways_out, inner_hatches })
    }

    /// Whether any lift can change a route from a region or its hatches. None can if it has one way
    /// out, and each other hatch leads on only by one step back in.
    pub fn offers_a_choice(&mut self, region: usize) -> Result<bool> {
        if self.region(region)?.ways_out.len() > 1 {
            return Ok(true);
        }
        for hatch in self.hatches_of(region)?.all().skip(1) {
            if self.live_sides(self.hatches.list[hatch].cell as usize)?.count_ones() > 1 {
                return Ok(true);
            }
        }
        Ok(false)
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
        for cell in self.grid.beside(lift) {
            if let Some(region) = self.regions.of(cell) {
                let hatch = self.hatches_of(region)?.nearest;
                nearest = nearest.min(self.open[hatch as usize]);
            } else if self.grid.level.kinds[cell] == LIFT {
                nearest = nearest.min(self.open[cell]);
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

    fn hatches_of(&mut self, region: usize) -> Result<&mut Listing> {
        self.hatches.of(region, self.regions, self.open, self.run)
    }

    /// Brings a region's ways out to the front of its hatches, and counts them.
    fn sort_hatches(&mut self, region: usize, hatches: Range<usize>) -> Result<u32> {
        self.forget()?;
        let inside = self.regions.first_cell(region);
        self.block(inside)?;
        hatches.clone().try_for_each(|hatch| self.block(self.hatches.list[hatch].cell as usize))?;
        let mut ways_out = 0;
        for hatch in hatches.clone() {
            let lift = self.hatches.list[hatch].cell as usize;
            self.hatches.list[hatch].outward =
                if self.is_behind(lift, inside) { 0 } else { self.outward(lift)? };
            if self.hatches.list[hatch].outward != 0 {
                self.hatches.list.swap(hatches.start + ways_out, hatch);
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
        self.marked.clear();
        self.clear_from = u64::MAX;
        self.blocked = if self.cuts.is_some() { Band::EMPTY } else { Band::UNKNOWN };
        Ok(())
    }

    fn mark(&mut self, node: usize, mark: Mark) -> Result<()> {
        self.marks[node] = mark;
        self.marked.push(node as u32)
    }

    fn block(&mut self, node: usize) -> Result<()> {
        self.clear_from = self.clear_from.min(self.open[node].cost());
        if let Some(cuts) = &self.cuts {
            self.blocked = self.blocked.with(cuts.place(node));
        }
        self.mark(node, Mark::Blocked)
    }

    /// Whether a cell is known to reach an exit only through the node beside it.
    fn is_behind(&self, cell: usize, beside: usize) -> bool {
        self.cuts.as_ref().is_some_and(|cuts| cuts.is_behind(cell, beside))
    }

    /// The ranks of step from a lift that are not known to lead nowhere.
    fn sides_to_try(&self, lift: usize) -> u8 {
        let may_lead_out =
            |cell| self.grid.level.kinds[cell] != WALL && !self.is_behind(cell, lift);
        let sides = self.grid.beside(lift).enumerate();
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
        let mut found = self.visit(start, Queue::Back)?;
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
        self.effort += 1;
        let cuts_are_due =
            self.effort == 1 + (self.grid.level.lift_count + self.regions.names()) / CUTS_SHARE;
        if cuts_are_due {
            self.cuts = Some(Cuts::new(self.grid, self.regions, self.run)?);
        }
        let Some(region) = self.regions.of(node) else {
            for rank in ones(self.sides_to_try(node)) {
                let next = self.grid.after(node, rank);
                let is_nearer = self.open[next].cost() < self.open[node].cost();
                if self.visit(next, if is_nearer { Queue::Front } else { Queue::Back })? {
                    return Ok(true);
                }
            }
            return Ok(false);
        };
        let hatches = *self.hatches_of(region)?;
        if self.visit(hatches.nearest as usize, Queue::Front)? {
            return Ok(true);
        }
        for hatch in hatches.hopeful() {
            let lift = self.hatches.list[hatch].cell as usize;
            if !self.is_behind(lift, node) && self.visit(lift, Queue::Back)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether the cell is sure to reach an exit, and otherwise queues its node.
    fn visit(&mut self, cell: usize, queue: Queue) -> Result<bool> {
        self.run.tick(1)?;
        let node = match self.regions.of(cell) {
            Some(region) => self.regions.first_cell(region),
            None if self.grid.level.kinds[cell] == LIFT => cell,
            None => return Ok(true),
        };
        if self.marks[node] != Mark::Unknown {
            return Ok(self.marks[node] == Mark::LeadsOut);
        }
        self.mark(node, Mark::Visited)?;
        let cost = self.open[cell].cost();
        if queue == Queue::Front {
            self.downhill.push(node as u32)?;
        }
        let has_way_round = |cuts: &Cuts| self.blocked.is_avoided_from(cuts.place(node));
        Ok(cost <= self.clear_from || self.cuts.as_ref().is_some_and(has_way_round))
    }
}
