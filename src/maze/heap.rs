//! A radix heap: a priority queue for searches, whose priorities never fall below the last taken.
//!
//! An entry waits in the bucket of the highest bit in which it differs from the last priority
//! taken. Of equal priorities the latest mostly comes first, so a search runs straight down a tie.

use crate::{buffer::Buffer, error::Result, run::Run};

const BUCKETS: usize = u64::BITS as usize + 1;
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
    heads: [u32; BUCKETS],
    least: [u64; BUCKETS],
    /// A bit for each bucket after the first that has entries.
    occupied: u64,
    last: u64,
}

impl<'a, T: Copy> Heap<'a, T> {
    pub fn new(run: &Run<'a>) -> Self {
        let (heads, least) = ([END; BUCKETS], [u64::MAX; BUCKETS]);
        Self { entries: Buffer::new(run), spare: END, heads, least, occupied: 0, last: 0 }
    }

    #[inline]
    pub fn push(&mut self, priority: u64, item: T) -> Result<()> {
        debug_assert!(priority >= self.last);
        let entry = Entry { priority, item, next: END };
        let slot = match self.entries.get_mut(self.spare as usize) {
            Some(spare) => std::mem::replace(&mut self.spare, std::mem::replace(spare, entry).next),
            None => {
                self.entries.push(entry)?;
                self.entries.len() as u32 - 1
            }
        };
        self.file(slot);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, T)> {
        if self.heads[0] == END {
            let mut slot = self.take_lowest_bucket()?;
            while slot != END {
                slot = self.file(slot);
            }
        }
        let slot = self.heads[0];
        let entry = &mut self.entries[slot as usize];
        self.heads[0] = std::mem::replace(&mut entry.next, self.spare);
        self.spare = slot;
        Some((entry.priority, entry.item))
    }

    pub fn clear(&mut self) {
        while self.take_lowest_bucket().is_some() {}
        self.entries.clear();
        (self.heads[0], self.spare, self.last) = (END, END, 0);
    }

    /// Empties the lowest bucket after the first, moves `last` up to it, and returns its list.
    #[inline]
    fn take_lowest_bucket(&mut self) -> Option<u32> {
        let bit = (self.occupied != 0).then(|| self.occupied.trailing_zeros() as usize)?;
        self.occupied ^= 1 << bit;
        self.last = std::mem::replace(&mut self.least[bit + 1], u64::MAX);
        Some(std::mem::replace(&mut self.heads[bit + 1], END))
    }

    /// Links an entry into its bucket, and returns the one that used to follow it.
    #[inline]
    fn file(&mut self, slot: u32) -> u32 {
        let entry = &mut self.entries[slot as usize];
        let bucket = (u64::BITS - (entry.priority ^ self.last).leading_zeros()) as usize;
        self.least[bucket] = self.least[bucket].min(entry.priority);
        self.occupied |= u64::from(bucket > 0) << (bucket.wrapping_sub(1) % 64);
        std::mem::replace(&mut entry.next, std::mem::replace(&mut self.heads[bucket], slot))
    }
}
