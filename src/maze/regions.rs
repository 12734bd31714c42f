//! The floor that lifts can seal off, split into regions, and the ways out of each.
//!
//! A *region* is a connected stretch of floor, and its *doors* are the lifts beside it. A door is a
//! *way out* if it reaches an exit without the region or its other doors. That is a question of
//! connection alone, so the search for it treats a whole region as one node, named by its first
//! cell. Regions are traced only when something asks about them.

use super::{
    field::Key,
    grid::{FLOOR, Grid, LIFT, WALL, ranks_in},
    ledger::Ledger,
};
use crate::{buffer::Buffer, error::Result, run::Run};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Door {
    pub cell: u32,
    /// A bit for each rank of step from the door that leads on to an exit.
    pub outward: u8,
}

#[derive(Clone, Copy)]
struct Region {
    first_cell: u32,
    first_door: u32,
    /// The least all-open distance of its cells.
    nearest: u32,
    /// How many of its doors are ways out; they come first. Zero until that is known.
    ways_out: u32,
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

const UNTRACED: u32 = u32::MAX;

pub struct Regions<'a> {
    grid: &'a Grid<'a>,
    open: &'a [Key],
    /// By cell: the region of a floor cell, or the last to list a lift as its door.
    owner: Buffer<'a, u32>,
    regions: Buffer<'a, Region>,
    cells: Buffer<'a, u32>,
    doors: Buffer<'a, Door>,
    /// By cell, for lifts: the ranks of step that reach an exit only by coming back.
    dead_sides: Buffer<'a, u8>,
    marks: Buffer<'a, Mark>,
    marked: Buffer<'a, u32>,
    downhill: Buffer<'a, u32>,
    /// The least all-open distance of a blocked lift. From there down, the way is clear.
    clear_from: u32,
    /// Nodes visited by searches that found no exit.
    pub wasted: usize,
}

impl<'a> Regions<'a> {
    pub fn new(grid: &'a Grid, open: &'a [Key], run: &Run<'a>) -> Result<Self> {
        Ok(Self {
            grid,
            open,
            owner: Buffer::filled(run, open.len(), UNTRACED)?,
            regions: Buffer::new(run),
            cells: Buffer::with_capacity(run, grid.shape.cells() - grid.lift_count)?,
            doors: Buffer::new(run),
            dead_sides: Buffer::filled(run, open.len(), 0)?,
            marks: Buffer::filled(run, open.len(), Mark::Unknown)?,
            marked: Buffer::new(run),
            downhill: Buffer::new(run),
            clear_from: u32::MAX,
            wasted: 0,
        })
    }

    pub fn cells(&self, region: usize) -> &[u32] {
        let end = self.regions.get(region + 1).map_or(self.cells.len(), |r| r.first_cell as usize);
        &self.cells[self.regions[region].first_cell as usize..end]
    }

    /// A resolved region's ways out, and its other doors.
    pub fn doors(&self, region: usize) -> (&[Door], &[Door]) {
        self.doors[self.door_range(region)].split_at(self.regions[region].ways_out as usize)
    }

    fn door_range(&self, region: usize) -> Range<usize> {
        let end = self.regions.get(region + 1).map_or(self.doors.len(), |r| r.first_door as usize);
        self.regions[region].first_door as usize..end
    }

    /// Whether the keeper can always aim the runner at a way out that is not yet beside him, and so
    /// hold him in the region for ever.
    pub fn is_endless(&self, region: usize) -> bool {
        let (ways_out, _) = self.doors(region);
        let is_hub = |&cell: &usize| {
            let beside = |door: &Door| self.grid.neighbours(cell).contains(&(door.cell as usize));
            self.grid.cells[cell] == FLOOR
                && self.owner[cell] == region as u32
                && ways_out.iter().all(beside)
        };
        !self.grid.neighbours(ways_out[0].cell as usize).iter().any(is_hub)
    }

    /// Returns the region of a floor cell, with its ways out found.
    pub fn resolve(&mut self, cell: usize, ledger: &Ledger, run: &Run) -> Result<usize> {
        let region = self.trace(cell, run)?;
        if self.regions[region].ways_out > 0 {
            return Ok(region);
        }
        let doors = self.door_range(region);
        self.forget(run)?;
        self.block(self.cells(region)[0] as usize)?;
        for door in doors.clone() {
            self.block(self.doors[door].cell as usize)?;
        }
        let mut ways_out = 0;
        for door in doors.clone() {
            self.doors[door].outward = self.outward(self.doors[door].cell as usize, ledger, run)?;
            if self.doors[door].outward != 0 {
                self.doors.swap(doors.start + ways_out, door);
                ways_out += 1;
            }
        }
        self.regions[region].ways_out = ways_out as u32;
        Ok(region)
    }

    /// The ranks of step from a lift that can reach an exit without coming back.
    pub fn live_sides(&mut self, lift: usize, ledger: &Ledger, run: &Run) -> Result<u8> {
        self.forget(run)?;
        self.block(lift)?;
        let outward = self.outward(lift, ledger, run)?;
        self.dead_sides[lift] = !outward;
        Ok(outward)
    }

    /// A lower bound on the all-open distance of every lift that a lift-free walk from here meets.
    pub fn nearest_around(&mut self, lift: usize, run: &Run) -> Result<u32> {
        let mut nearest = self.open[lift].distance();
        for cell in self.grid.neighbours(lift) {
            if self.grid.cells[cell] == FLOOR {
                let region = self.trace(cell, run)?;
                nearest = nearest.min(self.regions[region].nearest);
            }
        }
        Ok(nearest - 1)
    }

    /// Whether `cell` reaches an exit without the `closed` lifts.
    pub fn escapes(
        &mut self,
        cell: usize,
        mut closed: impl Iterator<Item = usize>,
        ledger: &Ledger,
        run: &Run,
    ) -> Result<bool> {
        self.forget(run)?;
        closed.try_for_each(|lift| self.block(lift))?;
        self.search(cell, ledger, run)
    }

    fn trace(&mut self, start: usize, run: &Run) -> Result<usize> {
        if self.owner[start] != UNTRACED {
            return Ok(self.owner[start] as usize);
        }
        let (id, first_cell) = (self.regions.len() as u32, self.cells.len());
        let (first_door, mut nearest) = (self.doors.len() as u32, Key::UNREACHED);
        self.owner[start] = id;
        self.cells.push(start as u32)?;
        let mut head = first_cell;
        while let Some(&cell) = self.cells.get(head) {
            head += 1;
            run.tick(1)?;
            nearest = nearest.min(self.open[cell as usize]);
            for next in self.grid.neighbours(cell as usize) {
                if self.owner[next] != id && self.grid.cells[next] != WALL {
                    self.owner[next] = id;
                    match self.grid.cells[next] {
                        LIFT => self.doors.push(Door { cell: next as u32, outward: 0 })?,
                        _ => self.cells.push(next as u32)?,
                    }
                }
            }
        }
        let (first_cell, nearest) = (first_cell as u32, nearest.distance());
        self.regions.push(Region { first_cell, first_door, nearest, ways_out: 0 })?;
        Ok(id as usize)
    }

    /// Starts a new question.
    fn forget(&mut self, run: &Run) -> Result<()> {
        run.for_each(&self.marked, |node| {
            self.marks[node as usize] = Mark::Unknown;
            Ok(())
        })?;
        self.marked.clear();
        self.clear_from = u32::MAX;
        Ok(())
    }

    fn block(&mut self, node: usize) -> Result<()> {
        self.marks[node] = Mark::Blocked;
        self.clear_from = self.clear_from.min(self.open[node].distance());
        self.marked.push(node as u32)
    }

    fn outward(&mut self, lift: usize, ledger: &Ledger, run: &Run) -> Result<u8> {
        ranks_in(!self.dead_sides[lift]).try_fold(0, |sides, rank| {
            let leads_out = self.search(self.grid.after(lift, rank), ledger, run)?;
            Ok(sides | u8::from(leads_out) << rank)
        })
    }

    /// Whether `start` reaches an exit past the blocked nodes. Nodes nearer the exit go first.
    fn search(&mut self, start: usize, ledger: &Ledger, run: &Run) -> Result<bool> {
        let first = self.marked.len();
        let mut head = first;
        self.downhill.clear();
        let mut found = self.visit(start, 0, ledger, run)?;
        while !found && head < self.marked.len() {
            let node = self.downhill.pop().unwrap_or_else(|| {
                head += 1;
                self.marked[head - 1]
            });
            found = self.expand(node as usize, ledger, run)?;
        }
        let mark = if found { Mark::LeadsOut } else { Mark::DeadEnd };
        run.for_each(&self.marked[first..], |node| {
            self.marks[node as usize] = mark;
            Ok(())
        })?;
        self.wasted += if found { 0 } else { head - first };
        Ok(found)
    }

    /// Visits a node's neighbours, except those already known not to lead to an exit.
    fn expand(&mut self, node: usize, ledger: &Ledger, run: &Run) -> Result<bool> {
        if self.grid.cells[node] == LIFT {
            for rank in ranks_in(!self.dead_sides[node]) {
                if self.visit(
                    self.grid.after(node, rank),
                    self.open[node].distance(),
                    ledger,
                    run,
                )? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        let id = self.owner[node] as usize;
        let Region { nearest, ways_out, .. } = self.regions[id];
        let count = if ways_out > 0 { ways_out as usize } else { usize::MAX };
        for door in self.door_range(id).take(count) {
            if self.visit(self.doors[door].cell as usize, nearest, ledger, run)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether the cell is sure to reach an exit, and otherwise queues its node.
    fn visit(
        &mut self,
        cell: usize,
        from_distance: u32,
        ledger: &Ledger,
        run: &Run,
    ) -> Result<bool> {
        run.tick(1)?;
        let (node, distance) = match self.grid.cells[cell] {
            WALL => return Ok(false),
            LIFT => (cell, self.open[cell].distance()),
            _ if ledger.is_unsealable(cell) => return Ok(true),
            _ => {
                let id = self.trace(cell, run)?;
                (self.cells(id)[0] as usize, self.regions[id].nearest)
            }
        };
        if self.marks[node] != Mark::Unknown {
            return Ok(self.marks[node] == Mark::LeadsOut);
        }
        self.marks[node] = Mark::Visited;
        self.marked.push(node as u32)?;
        if distance < from_distance {
            self.downhill.push(node as u32)?;
        }
        Ok(distance <= self.clear_from)
    }
}
