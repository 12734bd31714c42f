//! The race, which decides whether one step can be forced.
//!
//! One breadth-first search from the cell, in rank order, colours each cell by the first step that
//! reached it. A lift opens if the wanted step gets there first, and closes if a rival does. The
//! step can be forced exactly when it is first to an exit: only the lifts on its own route need be
//! open, a rival that reached one of them first would follow that route and win, and arriving
//! earlier never hurts.

use super::grid::{FLOOR, Grid, LIFT, WALL};
use crate::{buffer::Buffer, error::Result, run::Run};

/// The search's first arrival at a cell.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub from: usize,
    pub rank: usize,
    pub cell: usize,
    pub depth: u32,
    /// Whether it began with the wanted step.
    pub ours: bool,
}

/// What a judge makes of an arrival. Callers with bounds use them to end a race early.
pub enum Verdict {
    Enter,
    Ignore,
    Win,
    Lose,
}

#[derive(PartialEq)]
pub enum Outcome {
    Won,
    Lost,
    /// The rivals have nowhere left to go.
    Unopposed,
}

const OURS: u32 = 1 << 31;

pub struct Race<'a> {
    grid: &'a Grid<'a>,
    seen: Buffer<'a, bool>,
    queue: Buffer<'a, u32>,
}

impl<'a> Race<'a> {
    pub fn new(grid: &'a Grid, run: &Run<'a>) -> Result<Self> {
        let seen = Buffer::mapped(run, &grid.cells, |kind| kind == WALL)?;
        Ok(Self { grid, seen, queue: Buffer::new(run) })
    }

    /// Races the step of rank `wanted` from `start`, to the end unless `UNTIL_UNOPPOSED`.
    pub fn run<const UNTIL_UNOPPOSED: bool>(
        &mut self,
        start: usize,
        wanted: usize,
        run: &Run,
        mut judge: impl FnMut(Arrival) -> Verdict,
    ) -> Result<Outcome> {
        let (grid, seen) = (self.grid, &mut *self.seen);
        run.for_each(&self.queue, |entry| {
            seen[(entry & !OURS) as usize] = false;
            Ok(())
        })?;
        self.queue.clear();
        self.queue.push(start as u32 | OURS)?;
        seen[start] = true;

        let (mut head, mut depth) = (0, 0);
        loop {
            depth += 1;
            let (level_end, mut our_count) = (self.queue.len(), 0);
            for entry in head..level_end {
                let (from, colour) = ((self.queue[entry] & !OURS) as usize, self.queue[entry]);
                if colour < OURS && grid.cells[from] != FLOOR {
                    continue;
                }
                for (rank, cell) in grid.neighbours(from).into_iter().enumerate() {
                    if seen[cell] {
                        continue;
                    }
                    let ours = colour >= OURS && (depth > 1 || rank == wanted);
                    match judge(Arrival { from, rank, cell, depth, ours }) {
                        Verdict::Enter => {}
                        Verdict::Ignore => continue,
                        Verdict::Win => return Ok(Outcome::Won),
                        Verdict::Lose => return Ok(Outcome::Lost),
                    }
                    seen[cell] = true;
                    self.queue.push(cell as u32 | if ours { OURS } else { 0 })?;
                    our_count += usize::from(ours);
                }
            }
            run.tick(level_end - head)?;
            head = level_end;
            if our_count == 0 {
                return Ok(Outcome::Lost);
            }
            if UNTIL_UNOPPOSED && our_count == self.queue.len() - head {
                return Ok(Outcome::Unopposed);
            }
        }
    }

    /// The lifts that rivals reached first in the last race.
    pub fn closed_lifts(&self) -> impl Iterator<Item = usize> {
        let rivals = self.queue.iter().filter(|&&entry| entry < OURS);
        rivals.map(|&cell| cell as usize).filter(|&cell| self.grid.cells[cell] == LIFT)
    }
}
