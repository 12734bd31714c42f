//! Where elimination will keep each node's row, which fixes its cost before any is spent.
//!
//! A node that is read only from just below it has a slot in a short ring. The target of a leap has
//! a slot of its own, from when it is first needed until it last is. The target of a leap down is a
//! *hub*. Here a piece goes up by one or two squares, and from square 4 it may slide down to 1:
//!
//! ```text
//!                 +--------snake-------+
//!                 v                    |
//! square   0      1      2      3      4      5
//!                hub                         goal
//! slot     1      3      1      2      1      0
//!                 |<---the hub waits---|
//! ```
//!
//! Elimination goes from right to left. The goal is [`OUTSIDE`], and slots 1 and 2 are the ring:
//! square 2 is the last to read square 4's row, and writes its own over it. The hub takes slot 3 at
//! square 4, which reads it first. While it waits, each row has a lane for the chance of coming to
//! it. So the cost follows how many leaps overlap, and not how many there are.
//!
//! Finding the slots takes O(n + m).

use crate::{
    buffer::Buffer,
    error::{Error, Result, error},
    markov::{chain::Chain, number::arithmetic::Arithmetic},
    run::{Run, STRIDE},
};

/// The row of every node that is not active. The ring comes next.
pub const OUTSIDE: u32 = 0;

/// A row has this many lanes besides one for each waiting hub.
pub const FIXED_LANES: usize = 2;

/// Doubles are summed this many lanes at a time.
pub const CHUNK: usize = 8;

/// Past this many multiplications (some tens of seconds), or stored bytes, elimination is refused.
pub const MAX_WORK: f64 = 4e10;
pub const MAX_BYTES: f64 = 2e9;

#[derive(Clone, Copy)]
pub struct Leap {
    pub source: u32,
    pub target: u32,
}

pub struct RowSlots<'a> {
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
    /// By row, the leaps yet to read it.
    readers: Buffer<'a, u32>,
    reach: usize,
    /// The rows given back, each with the node within reach below which it may still be read.
    retired: Buffer<'a, (u32, u32)>,
    reused: usize,
}

impl Rows<'_> {
    #[inline(always)]
    fn take(&mut self, node: usize, readers: u32) -> Result<u32> {
        match self.retired.get(self.reused) {
            Some(&(row, since)) if since as usize > node + self.reach => {
                (self.readers[row as usize], self.reused) = (readers, self.reused + 1);
                Ok(row)
            }
            _ => self.readers.push(readers).map(|()| self.readers.len() as u32 - 1),
        }
    }

    /// For a row whose node has been passed.
    #[inline(always)]
    fn retire_if_unread(&mut self, row: u32, node: usize) -> Result<()> {
        if self.readers[row as usize] == 0 { self.retired.push((row, node as u32)) } else { Ok(()) }
    }
}

/// The hubs from the goal down, which is all that iteration needs to know.
pub fn hubs<'a>(chain: &impl Chain, active: &[bool], run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    let (mut bits, mut hubs) =
        (Buffer::filled(run, active.len().div_ceil(64), 0_u64)?, Buffer::new(run));
    chain.for_each_leap(run, |source, target| {
        bits[target / 64] |= u64::from((target < source) & active[target]) << (target % 64);
        Ok(())
    })?;
    for (index, word) in bits.iter_mut().enumerate().rev() {
        while let Some(bit) = word.checked_ilog2() {
            hubs.push(64 * index as u32 + bit)?;
            *word -= 1 << bit;
        }
        run.tick(8)?;
    }
    Ok(hubs)
}

impl<'a> RowSlots<'a> {
    /// The row of `kept`, if any, lasts to the end.
    #[inline(never)]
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
        let mut slots = Self { hubs, openings, row_of, rows: 0, width: 0, draws: chain.size() };
        slots.assign_rows(active, &leaps, chain.reach(), run)?;
        Ok(slots)
    }

    /// Turns each count in `row_of` into a row, from the goal down, and lists the hubs on the way.
    fn assign_rows(
        &mut self,
        active: &[bool],
        leaps: &[Leap],
        reach: usize,
        run: &Run,
    ) -> Result<()> {
        /// Marks a row in `row_of` that is a hub's, until the hub is passed.
        const WAITING: u32 = 1 << 31;
        let ring = reach.min(active.len()).next_power_of_two();
        let readers = Buffer::filled(run, 1 + ring, 0)?;
        let mut rows = Rows { readers, reach, retired: Buffer::new(run), reused: 0 };
        let (row_of, mut leaps) = (&mut self.row_of[..active.len()], leaps.iter().peekable());
        let mut most_waiting = 0;
        for node in (0..active.len()).rev() {
            let entry = row_of[node];
            if entry == 0 {
                row_of[node] = if active[node] { 1 + (node & (ring - 1)) as u32 } else { OUTSIDE };
            } else if entry < WAITING {
                row_of[node] = rows.take(node, entry)?;
            } else {
                row_of[node] = entry - WAITING;
                self.hubs.push(node as u32)?;
                rows.retire_if_unread(row_of[node], node)?;
            }
            while let Some(&leap) = leaps.next_if(|leap| leap.source as usize == node) {
                let (target, goes_down) = (leap.target as usize, leap.target < leap.source);
                if goes_down && row_of[target] < WAITING {
                    row_of[target] = WAITING + rows.take(node, row_of[target])?;
                    self.openings.push(leap)?;
                    // A hub keeps its lane until its own leaps have theirs.
                    let waiting =
                        self.openings.len() - self.hubs.len() + usize::from(entry >= WAITING);
                    most_waiting = most_waiting.max(waiting);
                }
                rows.readers[(row_of[target] & !WAITING) as usize] -= 1;
                if !goes_down {
                    rows.retire_if_unread(row_of[target], node)?;
                }
                run.tick(1)?;
            }
            if node % STRIDE == 0 {
                run.tick(STRIDE.min(active.len()))?;
            }
        }
        self.rows = rows.readers.len();
        self.width = (FIXED_LANES + most_waiting).next_multiple_of(CHUNK);
        Ok(())
    }

    /// The multiplications in an elimination.
    pub fn work(&self) -> f64 {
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

pub fn too_entangled() -> Error {
    error!(Limit, "too many of this board's jumps overlap for exact elimination")
}
