//! A set of cells as a row of bits, which can number its members.

use crate::{buffer::Buffer, error::Result, run::Run};
use std::ops::Range;

pub const WORD: usize = u64::BITS as usize;

pub struct Bits<'a> {
    /// With a spare word at the end, so that a window may start at any cell.
    words: Buffer<'a, u64>,
}

impl<'a> Bits<'a> {
    /// The cells whose item `is_member`.
    pub fn new<T: Copy>(items: &[T], is_member: impl Fn(T) -> bool, run: &Run<'a>) -> Result<Self> {
        let word = |index: usize| {
            let part = items.get(index * WORD..).unwrap_or_default();
            match part.first_chunk() {
                Some(whole) => pack(whole.map(&is_member)),
                None => {
                    part.iter().rev().fold(0, |word, &last| word << 1 | u64::from(is_member(last)))
                }
            }
        };
        Ok(Self { words: Buffer::from_fn(run, items.len() / WORD + 2, word)? })
    }

    pub fn meets(&self, other: &Bits) -> bool {
        self.words.iter().zip(other.words.iter()).any(|(word, other)| word & other != 0)
    }

    pub fn with(mut self, other: &Bits) -> Self {
        self.words.iter_mut().zip(other.words.iter()).for_each(|(word, other)| *word |= other);
        self
    }

    pub fn without(mut self, other: &Bits) -> Self {
        self.words.iter_mut().zip(other.words.iter()).for_each(|(word, other)| *word &= !other);
        self
    }

    /// The members that do not follow a member.
    pub fn run_starts(&self, run: &Run<'a>) -> Result<Self> {
        let carry = |index: usize| index.checked_sub(1).map_or(0, |last| self.words[last] >> 63);
        let starts = |index: usize| self.words[index] & !(self.words[index] << 1 | carry(index));
        Ok(Self { words: Buffer::from_fn(run, self.words.len(), starts)? })
    }

    /// The word of bits that begins at a cell.
    pub fn window(&self, first: usize) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.words[first / WORD + next]));
        ((high << WORD | low) >> (first % WORD)) as u64
    }

    /// The first cell from here on that is not a member.
    pub fn run_end(&self, mut cell: usize) -> usize {
        while self.window(cell) == u64::MAX {
            cell += WORD;
        }
        cell + self.window(cell).trailing_ones() as usize
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.words[cell / WORD] >> (cell % WORD) & 1 != 0
    }

    pub fn set(&mut self, cell: usize, is_member: bool) {
        let (word, bit) = (&mut self.words[cell / WORD], 1 << (cell % WORD));
        *word = if is_member { *word | bit } else { *word & !bit };
    }

    /// Visits the members among these cells, in order.
    #[inline(always)]
    pub fn for_each(
        &self,
        cells: Range<usize>,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let mut first = cells.start;
        while first < cells.end {
            let within = u64::MAX >> WORD.saturating_sub(cells.end - first);
            for bit in ones(self.window(first) & within) {
                visit(first + bit)?;
            }
            first += WORD;
        }
        Ok(())
    }

    /// Visits every member, in order, ticking for each.
    #[inline(always)]
    pub fn for_all(&self, run: &Run, mut visit: impl FnMut(usize) -> Result<()>) -> Result<()> {
        run.for_range(0..self.words.len(), |index| {
            ones(self.words[index])
                .try_for_each(|bit| run.tick(1).and_then(|()| visit(index * WORD + bit)))
        })
    }
}

/// Numbers the members of a set from 0, in the order of their cells.
pub struct Numbering<'a> {
    /// Each word of the set, with the count of members before it.
    words: Buffer<'a, (u64, u32)>,
}

impl<'a> Numbering<'a> {
    pub fn new(bits: &Bits, run: &Run<'a>) -> Result<Self> {
        let mut count = 0;
        let words = Buffer::from_fn(run, bits.words.len(), |index| {
            let after = count + bits.words[index].count_ones();
            (bits.words[index], std::mem::replace(&mut count, after))
        })?;
        Ok(Self { words })
    }

    pub fn count(&self) -> usize {
        self.words[self.words.len() - 1].1 as usize
    }

    /// The number of the last member at or before a cell, or 0 if there is none.
    pub fn latest(&self, cell: usize) -> usize {
        let (word, before) = self.words[cell / WORD];
        let up_to_cell = word << (WORD - 1 - cell % WORD);
        (before + up_to_cell.count_ones()).saturating_sub(1) as usize
    }
}

/// The places of the set bits, lowest first.
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

fn pack(flags: [bool; WORD]) -> u64 {
    // Multiplying by this brings the low bits of eight bytes together in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let bytes = flags.map(u8::from);
    let gathered = |&eight: &[u8; 8]| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gathered(eight))
}
