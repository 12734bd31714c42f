//! Where elimination will keep each node's row, which fixes its cost before any is spent.
//!
//! A node that is read only from just below it has a place in a short ring. The target of a leap
//! has a row of its own, from when it is first needed until it last is. So the cost follows how
//! many leaps overlap. The target of a leap down is a *hub*.

use super::{arithmetic::Arithmetic, chain::Chain};
use crate::{
    buffer::Buffer,
    error::{Error, Result, error},
    run::{Run, STRIDE},
};

/// The row of every node that is not active. The ring comes next.
pub const OUTSIDE: u32 = 0;

/// A row has this many lanes besides one for each waiting hub.
pub const FIXED_LANES: usize = 2;

/// Doubles are summed this many lanes at a time.
pub const CHUNK: usize = 8;

/// Past this many multiplications (some tens of seconds), or stored bytes, elimination is refused.
const MAX_WORK: f64 = 4e10;
const MAX_BYTES: f64 = 2e9;

#[derive(Clone, Copy)]
pub struct Leap {
    pub source: u32,
    pub target: u32,
}

pub struct Plan<'a> {
    /// From the goal down.
    pub hubs: Buffer<'a, u32>,
    /// The highest leap to each hub, by falling source.
    pub openings: Buffer<'a, Leap>,
    /// By node.
    pub row_of: Buffer<'a, u32>,
    pub rows: usize,
    /// The lanes in a row: whole chunks.
    pub width: usize,
    draws: usize,
}

/// Hands out the rows past the ring.
struct Rows<'a> {
    count: u32,
    reach: usize,
    /// The rows given back, each with the node within reach below which it may still be read.
    retired: Buffer<'a, (u32, u32)>,
    reused: usize,
}

impl Rows<'_> {
    fn take(&mut self, node: usize) -> u32 {
        match self.retired.get(self.reused) {
            Some(&(row, since)) if since as usize > node + self.reach => {
                self.reused += 1;
                row
            }
            _ => {
                self.count += 1;
                self.count - 1
            }
        }
    }
}

impl<'a> Plan<'a> {
    /// The row of `kept`, if any, lasts to the end.
    pub fn new(
        chain: &impl Chain,
        active: &[bool],
        kept: Option<usize>,
        run: &Run<'a>,
    ) -> Result<Self> {
        // Until a node has a row, this counts the leaps to it.
        let mut row_of = Buffer::filled(run, active.len(), 0_u32)?;
        let mut leaps = Buffer::new(run);
        let mut note = |source: usize, target: usize| {
            if !active[target] {
                return Ok(());
            }
            row_of[target] += 1;
            leaps.push(Leap { source: source.min(chain.goal()) as u32, target: target as u32 })
        };
        chain.for_each_leap(run, &mut note)?;
        kept.map_or(Ok(()), |kept| note(0, kept))?;

        let (hubs, openings) = (Buffer::new(run), Buffer::new(run));
        let mut plan = Self { hubs, openings, row_of, rows: 0, width: 0, draws: chain.size() };
        plan.assign_rows(active, &leaps, chain.reach(), run)?;
        Ok(plan)
    }

    fn assign_rows(
        &mut self,
        active: &[bool],
        leaps: &[Leap],
        reach: usize,
        run: &Run,
    ) -> Result<()> {
        /// Marks a row in `row_of` that is a hub's, until the hub is passed.
        const WAITING: u32 = 1 << 31;
        let ring = reach.min(active.len()).next_power_of_two() as u32;
        let mut rows = Rows { count: 1 + ring, reach, retired: Buffer::new(run), reused: 0 };
        // By row, the leaps yet to read it.
        let mut readers = Buffer::filled(run, rows.count as usize, 0_u32)?;
        let open = |node: usize, count: u32, rows: &mut Rows, readers: &mut Buffer<u32>| {
            let row = rows.take(node);
            match readers.get_mut(row as usize) {
                Some(readers) => *readers = count,
                None => readers.push(count)?,
            }
            Ok(row)
        };
        let (row_of, mut leaps) = (&mut *self.row_of, leaps);
        let mut most_waiting = 0;
        for node in (0..active.len()).rev() {
            let (entry, settled) = (row_of[node], self.hubs.len());
            if entry == 0 {
                row_of[node] = if active[node] { 1 + (node as u32 & (ring - 1)) } else { OUTSIDE };
            } else if entry & WAITING == 0 {
                row_of[node] = open(node, entry, &mut rows, &mut readers)?;
            } else {
                row_of[node] = entry - WAITING;
                self.hubs.push(node as u32)?;
                if readers[row_of[node] as usize] == 0 {
                    rows.retired.push((row_of[node], node as u32))?;
                }
            }
            while let Some((&leap, later)) = leaps.split_first()
                && leap.source as usize == node
            {
                let (target, goes_down) = (leap.target as usize, leap.target < leap.source);
                if goes_down && row_of[target] & WAITING == 0 {
                    row_of[target] = WAITING + open(node, row_of[target], &mut rows, &mut readers)?;
                    self.openings.push(leap)?;
                    most_waiting = most_waiting.max(self.openings.len() - settled);
                }
                let row = row_of[target] & !WAITING;
                readers[row as usize] -= 1;
                if readers[row as usize] == 0 && !goes_down {
                    rows.retired.push((row, leap.source))?;
                }
                leaps = later;
                run.tick(1)?;
            }
            if node % STRIDE == 0 {
                run.tick(STRIDE.min(active.len()))?;
            }
        }
        self.rows = rows.count as usize;
        self.width = (FIXED_LANES + most_waiting).next_multiple_of(CHUNK);
        Ok(())
    }

    fn work(&self) -> f64 {
        (self.draws as f64 + self.hubs.len() as f64 * self.rows as f64) * self.width as f64
    }

    /// Whether elimination costs no more than about what iteration would.
    pub fn is_cheap(&self) -> bool {
        let sweep = self.draws as f64 + 4.0 * self.row_of.len() as f64;
        self.hubs.is_empty() || self.work() <= 1e6 + 100.0 * sweep
    }

    pub fn is_affordable<A: Arithmetic>(&self) -> bool {
        let entries = (self.hubs.len() + self.rows) as f64 * self.width as f64;
        let bytes = entries * (8 + size_of::<A::Number>()) as f64;
        let is_modest = self.work() * A::COST as f64 <= MAX_WORK && bytes <= MAX_BYTES;
        is_modest || self.is_cheap() && size_of::<A::Number>() == size_of::<f64>()
    }
}

pub fn unaffordable() -> Error {
    error!(
        Inaccurate,
        "the games on this board are too long for iteration to vouch for, and too many of its jumps overlap for elimination"
    )
}
