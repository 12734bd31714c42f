//! Finds the steps that opening lifts can force, given the routes with all lifts closed.
//!
//! The runner's route is the best under its setting from every cell along it. So from each of them
//! it beats the closed route, and it is *taut*: it never turns where open floor offers a shorter
//! or preferred way. A search backwards from the lifts over routes with those two properties visits
//! only the cells that lifts can help, and lists every step that might be forced. Those that are
//! not simply the best are then raced, shortest route first, so that one refutation cuts short the
//! races of all the routes that would have run through it.

use super::{
    field::{Field, Key},
    grid::{FLOOR, Grid},
    ledger::Ledger,
    race::{Arrival, Outcome, Race, Verdict},
    share::Share,
};
use crate::{buffer::Buffer, error::Result, run::Run};

/// Cells are shared out in bands of this many, since neighbours' refutations help each other.
const BAND: usize = 1 << 13;

/// How a route begins: its cell, its first step, and whether it *hugs*. A hugging route runs
/// straight beside open floor and then turns to that side, so to arrive from there is a U-turn.
#[derive(Clone, Copy)]
struct Start(u32);

impl Start {
    fn new(cell: usize, rank: usize, hugs: bool) -> Self {
        Self((cell << 3 | usize::from(hugs) << 2 | rank) as u32)
    }

    fn parts(self) -> (usize, usize, bool) {
        (self.0 as usize >> 3, self.0 as usize & 3, self.0 & 4 != 0)
    }
}

pub struct Detours<'a> {
    grid: &'a Grid<'a>,
    /// For each rank, the side towards which rank order alone would allow a U-turn.
    hug_side: [Option<usize>; 4],
    /// In order of length.
    starts: Buffer<'a, Start>,
    /// By cell: a bit for each rank in `starts`, and above those a bit for each that hugs.
    listed: Buffer<'a, u8>,
    /// By cell: the best listed route, which is the runner's with every lift open.
    best: Buffer<'a, Key>,
}

impl<'a> Detours<'a> {
    pub fn new(grid: &'a Grid, run: &Run<'a>) -> Result<Self> {
        let hug_side =
            std::array::from_fn(|rank| (rank + 1..4).find(|&side| grid.opposite[side] < rank));
        let listed = Buffer::filled(run, grid.cells.len(), 0)?;
        let best = Buffer::filled(run, grid.cells.len(), Key::UNREACHED)?;
        Ok(Self { grid, hug_side, starts: Buffer::new(run), listed, best })
    }

    /// Proves every step towards the goal of `closed`, from the cells in it that need work.
    /// Races only the cells in `share`, and adds `progress` to the run.
    pub fn prove(
        &mut self,
        closed: &Field,
        ledger: &mut Ledger,
        race: &mut Race,
        share: Share,
        progress: f64,
        run: &Run,
    ) -> Result<()> {
        self.list(closed, run)?;
        let wanted = |cell: usize| closed.keys[cell] != Key::UNREACHED;
        run.for_each(&self.starts, |start| {
            let (cell, ..) = start.parts();
            let best = self.best[cell].min(closed.keys[cell]);
            if wanted(cell) { ledger.prove(cell, best.rank(), run) } else { Ok(()) }
        })?;
        let pace = progress / self.starts.len() as f64;
        for index in 0..self.starts.len() {
            run.advance(pace);
            run.tick(1)?;
            let (cell, rank, _) = self.starts[index].parts();
            let in_doubt = self.is_listed(cell, rank) && ledger.steps(cell) >> rank & 1 == 0;
            if !(in_doubt && wanted(cell) && ledger.needs_work(cell) && share.has(cell / BAND)) {
                continue;
            }
            let judge = |arrival| self.judge(arrival, closed, closed.keys[cell], rank);
            if race.run::<false>(cell, rank, run, judge)? == Outcome::Won {
                ledger.prove(cell, rank, run)?;
            } else {
                self.listed[cell] &= !(0x11 << rank);
            }
        }
        run.for_each(&self.starts, |start| {
            let (cell, ..) = start.parts();
            (self.listed[cell], self.best[cell]) = (0, Key::UNREACHED);
            Ok(())
        })?;
        self.starts.clear();
        Ok(())
    }

    #[inline]
    fn is_listed(&self, cell: usize, rank: usize) -> bool {
        self.listed[cell] & 0x11 << rank != 0
    }

    fn list(&mut self, closed: &Field, run: &Run) -> Result<()> {
        let Some(&farthest) = closed.lifts.last() else { return Ok(()) };
        // Behind a lift there may be no closed route to beat, but a detour has to come back
        // through another lift, and beat the closed route there.
        let horizon = Key::new(closed.keys[farthest as usize].distance(), 0);
        let mut lifts = closed.lifts.iter().map(|&lift| lift as usize).peekable();
        let (mut head, mut length) = (0, 0);
        loop {
            if head == self.starts.len() {
                let Some(&lift) = lifts.peek() else { return Ok(()) };
                length = closed.keys[lift].distance();
            }
            while let Some(lift) = lifts.next_if(|&lift| closed.keys[lift].distance() == length) {
                self.starts.push(Start::new(lift, closed.keys[lift].rank(), false))?;
            }
            length += 1;
            let level_end = self.starts.len();
            for index in head..level_end {
                let start = self.starts[index];
                for rank in 0..4 {
                    let from = self.grid.before(start.parts().0, rank);
                    let (key, to_beat) = (Key::new(length, rank), closed.keys[from]);
                    if key < if to_beat == Key::UNREACHED { horizon } else { to_beat }
                        && let Some(hugs) = self.stays_taut(from, rank, start)
                        && self.listed[from] & (1 + 16 * u8::from(hugs)) << rank == 0
                    {
                        self.listed[from] |= if hugs { 16 } else { 1 } << rank;
                        self.best[from] = self.best[from].min(key);
                        self.starts.push(Start::new(from, rank, hugs))?;
                    }
                }
            }
            run.tick(level_end - head)?;
            head = level_end;
        }
    }

    /// If a step from `from` may lead into the route `onward`, whether the longer route hugs.
    #[inline]
    fn stays_taut(&self, from: usize, rank: usize, onward: Start) -> Option<bool> {
        let (grid, (cell, then, hugs)) = (self.grid, onward.parts());
        let floor_beside = |cell, side| grid.cells[grid.after(cell, side)] == FLOOR;
        if rank == then {
            return Some(hugs && self.hug_side[rank].is_some_and(|side| floor_beside(cell, side)));
        }
        let back = grid.opposite[rank];
        let turns_back = back == then || hugs && self.hug_side[then] == Some(back);
        let could_turn_sooner = then < rank && floor_beside(from, then);
        (!turns_back && !could_turn_sooner).then_some(self.hug_side[rank] == Some(then))
    }

    /// The rivals' best is the closed route, `to_beat`. Our side keeps to listed steps, wins once
    /// it could finish sooner with no more lifts, and nobody goes where it is too late to matter.
    #[inline]
    fn judge(&self, arrival: Arrival, closed: &Field, to_beat: Key, wanted: usize) -> Verdict {
        let Arrival { from, rank, cell, depth, ours } = arrival;
        let in_time =
            |key: Key| key != Key::UNREACHED && Key::new(depth + key.distance(), wanted) < to_beat;
        if ours && !self.is_listed(from, rank) {
            Verdict::Ignore
        } else if ours && in_time(closed.keys[cell]) {
            Verdict::Win
        } else if in_time(self.best[cell].min(closed.keys[cell])) {
            Verdict::Enter
        } else {
            Verdict::Ignore
        }
    }
}
