//! A set of cells as a row of bits, which can number its members.

use crate::{buffer::Buffer, error::Result, run::Run};
use std::ops::Range;

pub const WORD: usize = u64::BITS as usize;

pub struct Bits<'a> {
    /// With a spare word at the end, so that a window may start at any cell.
    words: Buffer<'a, u64>,
}

impl<'a> Bits<'a> {
    pub fn of_kind(cells: &[u8], is_member: impl Fn(u8) -> bool, run: &Run<'a>) -> Result<Self> {
        let (whole, rest) = cells.as_chunks::<WORD>();
        let mut last = [0; WORD];
        last[..rest.len()].copy_from_slice(rest);
        let word = |index: usize| pack(whole.get(index).unwrap_or(&last).map(&is_member));
        let mut words = Buffer::from_fn(run, whole.len() + 2, word)?;
        words[whole.len() + 1] = 0;
        Ok(Self { words })
    }

    /// The members that do not follow a member.
    pub fn run_starts(&self, run: &Run<'a>) -> Result<Self> {
        let carry = |index: usize| index.checked_sub(1).map_or(0, |last| self.words[last] >> 63);
        let starts = |index: usize| self.words[index] & !(self.words[index] << 1 | carry(index));
        Ok(Self { words: Buffer::from_fn(run, self.words.len(), starts)? })
    }

    /// The word of bits that begins at a cell.
    #[inline]
    pub fn window(&self, first: usize) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.words[first / WORD + next]));
        ((high << WORD | low) >> (first % WORD)) as u64
    }

    /// The first cell from here on that is not a member.
    #[inline]
    pub fn run_end(&self, mut cell: usize) -> usize {
        while self.window(cell) == u64::MAX {
            cell += WORD;
        }
        cell + self.window(cell).trailing_ones() as usize
    }

    #[inline]
    pub fn members(&self, cells: Range<usize>) -> impl Iterator<Item = usize> {
        cells.clone().step_by(WORD).flat_map(move |first| {
            let within = u64::MAX >> WORD.saturating_sub(cells.end - first);
            ones(self.window(first) & within).map(move |bit| first + bit)
        })
    }
}

/// A set whose members are numbered from 0, in the order of their cells.
pub struct Numbered<'a> {
    pub bits: Bits<'a>,
    before_word: Buffer<'a, u32>,
}

impl<'a> Numbered<'a> {
    pub fn new(bits: Bits<'a>, run: &Run<'a>) -> Result<Self> {
        let mut count = 0;
        let before_word = Buffer::from_fn(run, bits.words.len(), |index| {
            let after = count + bits.words[index].count_ones();
            std::mem::replace(&mut count, after)
        })?;
        Ok(Self { bits, before_word })
    }

    pub fn count(&self) -> usize {
        self.before_word[self.before_word.len() - 1] as usize
    }

    /// The number of the last member at or before a cell.
    #[inline]
    pub fn latest(&self, cell: usize) -> usize {
        let up_to_cell = self.bits.words[cell / WORD] << (WORD - 1 - cell % WORD);
        (self.before_word[cell / WORD] + up_to_cell.count_ones() - 1) as usize
    }
}

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[inline]
fn pack(flags: [bool; WORD]) -> u64 {
    // Multiplying by this brings the low bits of eight bytes together in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let bytes = flags.map(u8::from);
    let gathered = |&eight: &[u8; 8]| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gathered(eight))
}
