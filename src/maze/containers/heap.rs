//! A radix heap: a priority queue for searches, whose priorities never fall below the last taken.
//!
//! Priorities are read as digits in base 64. An entry waits at the level of the highest digit in
//! which it differs from the last priority taken, in the bucket of its own digit there. Of equal
//! priorities the latest mostly comes first, so a search runs straight down a tie.

use crate::{buffer::Buffer, error::Result, run::Run};

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry<T> {
    priority: u64,
    item: T,
    next: u32,
}

pub struct Heap<'a, T> {
    /// Linked into a list for each bucket, and one of spares.
    entries: Buffer<'a, Entry<T>>,
    spare: u32,
    heads: [[u32; BASE]; LEVELS],
    /// By level: a bit for each bucket that has entries. The heads of the others mean nothing.
    occupied: [u64; LEVELS],
    last: u64,
}

impl<'a, T: Copy> Heap<'a, T> {
    pub fn new(run: &Run<'a>) -> Self {
        let (heads, occupied) = ([[END; BASE]; LEVELS], [0; LEVELS]);
        Self { entries: Buffer::new(run), spare: END, heads, occupied, last: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u64, item: T) -> Result<()> {
        debug_assert!(priority >= self.last);
        if self.spare == END {
            self.spare = self.entries.len() as u32;
            self.entries.push(Entry { priority, item, next: END })?;
        }
        let entry = &mut self.entries[self.spare as usize];
        (entry.priority, entry.item) = (priority, item);
        self.spare = self.file(self.spare);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, T)> {
        while self.occupied[0] == 0 {
            self.spill_lowest_bucket()?;
        }
        let digit = self.occupied[0].trailing_zeros() as usize % BASE;
        let slot = self.heads[0][digit];
        let entry = &mut self.entries[slot as usize];
        self.heads[0][digit] = entry.next;
        self.occupied[0] ^= u64::from(entry.next == END) << digit;
        (entry.next, self.spare) = (self.spare, slot);
        Some((entry.priority, entry.item))
    }

    /// Every item that waits, and perhaps some that have been taken.
    pub fn items(&self) -> impl Iterator<Item = T> {
        self.entries.iter().map(|entry| entry.item)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        (self.spare, self.occupied, self.last) = (END, [0; LEVELS], 0);
    }

    /// Moves `last` up to the lowest bucket, whose entries then belong at lower levels.
    #[inline(never)]
    fn spill_lowest_bucket(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] ^= 1 << digit;
        let (mut slot, lower_bits) = (self.heads[level][digit], level as u32 * DIGIT_BITS);
        self.last = self.entries[slot as usize].priority >> lower_bits << lower_bits;
        while slot != END {
            slot = self.file(slot);
        }
        Some(())
    }

    /// Links an entry into its bucket, and returns the one that used to follow it.
    #[inline(always)]
    fn file(&mut self, slot: u32) -> u32 {
        let entry = &mut self.entries[slot as usize];
        let level = ((entry.priority ^ self.last) | 1).ilog2() / DIGIT_BITS;
        let digit = (entry.priority >> (level * DIGIT_BITS)) as usize % BASE;
        let (occupied, heads) =
            (&mut self.occupied[level as usize], &mut self.heads[level as usize]);
        let head = if *occupied & 1 << digit == 0 { END } else { heads[digit] };
        *occupied |= 1 << digit;
        heads[digit] = slot;
        std::mem::replace(&mut entry.next, head)
    }
}
