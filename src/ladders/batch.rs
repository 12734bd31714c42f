//! Deals a batch of boards out to threads and vector lanes.
//!
//! Lanes and the single sweep do the same arithmetic, so the route that a board takes never shows
//! in its answer.

use super::{first_fault, group::Group, lanes::Lanes, solve};
use crate::{
    error::{Kind, Result, error},
    run::Run,
    shape::Shape,
};
use std::sync::Mutex;

/// Cells for each thread, below which starting one would cost a good part of what it saves.
const THREAD_CELLS: usize = 1 << 19;

/// Cells that a thread takes at a time: few, so that none is left waiting for another at the end.
const SHARE_CELLS: usize = 1 << 15;

/// The most boards in a group, by any method. No share of a batch in lanes has fewer.
const MAX_GROUP: usize = 16;

/// Past this many cells a group no longer fits in the cache, and lanes stop paying.
pub const MAX_LANE_CELLS: usize = 1 << 16;

pub fn solve_batch(heights: &[i32], shape: Shape, turns: &mut [f64], run: &Run) -> Result<()> {
    let (cells, count) = (shape.cells(), turns.len());
    let in_lanes = cells <= MAX_LANE_CELLS && count >= MAX_GROUP;
    let group = if in_lanes { MAX_GROUP } else { 1 };
    let share = SHARE_CELLS.div_ceil(cells).next_multiple_of(group);
    let memory = run.resources.memory_left();
    let worthwhile = (heights.len() / THREAD_CELLS).min(count / share);
    // Threads must not make a call fail that one thread could do within the limit.
    let threads = run.resources.threads.min(worthwhile).min(memory / (8 * cells)).max(1);
    let lane_memory = if in_lanes { memory / threads } else { 0 };

    run.stage(1.0, count as f64 / threads as f64);
    let left = Mutex::new((heights, turns));
    let next_share = || {
        let (heights, turns) = &mut *left.lock().expect("never poisoned");
        let count = if turns.len() < share + group { turns.len() } else { share };
        (count > 0).then_some((heights.split_off(..count * cells)?, turns.split_off_mut(..count)?))
    };
    let work = |run: &Run| Worker { shape, next_share: &next_share, lane_memory, run }.work();
    // Whichever fault a thread met first, report the first in the batch.
    run.parallel(threads, &work).map_err(|error| match error.kind {
        Kind::Invalid => first_fault(heights, shape, true).expect("a thread met a bad height"),
        _ => error,
    })
}

/// Some boards, and room for their answers.
type Share<'a> = (&'a [i32], &'a mut [f64]);

/// One thread's part in a batch.
struct Worker<'a, 'b> {
    shape: Shape,
    next_share: &'a dyn Fn() -> Option<Share<'b>>,
    lane_memory: usize,
    run: &'a Run<'a>,
}

impl<'a> Worker<'a, '_> {
    /// Takes shares until none is left, by the fastest method that is open to it.
    fn work(&self) -> Result<()> {
        let (shape, run) = (self.shape, self.run);
        self.in_lanes().unwrap_or_else(|| {
            self.in_groups(|boards| Ok([solve(&boards[..shape.cells()], shape, run)?]))
        })
    }

    /// A wider level never falls back on the baseline's lanes, which round differently.
    fn in_lanes(&self) -> Option<Result<()>> {
        #[cfg(target_arch = "x86_64")]
        {
            use super::masked::Masked;
            use crate::vector::x86::{Avx2, Avx512};
            let width = self.run.resources.width;
            if let Some(avx2) = Avx2::new(width) {
                return Avx512::new(width)
                    .and_then(|avx512| self.by::<_, _, Masked<_, _>>(avx512))
                    .or_else(|| self.by::<_, _, Lanes<_, _>>(avx2));
            }
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = crate::vector::neon::Neon::new(self.run.resources.width) {
            return self.by::<_, _, Lanes<_, _>>(neon);
        }
        self.by::<_, _, Lanes<_, _>>([0.0; 4])
    }

    /// `None`, with no work done, if the method does not suit the shape or fit in the memory.
    fn by<const N: usize, V, G: Group<'a, N, V>>(&self, level: V) -> Option<Result<()>> {
        (G::memory(self.shape)? <= self.lane_memory).then(|| {
            let mut group = G::new(level, self.shape, self.run)?;
            self.in_groups(|boards| {
                group.solve(boards).ok_or_else(|| error!(Invalid, "a bad height"))
            })
        })
    }

    fn in_groups<const N: usize>(
        &self,
        mut solve_group: impl FnMut(&[i32]) -> Result<[f64; N]>,
    ) -> Result<()> {
        let cells = self.shape.cells();
        while let Some((heights, turns)) = (self.next_share)() {
            for first in (0..turns.len()).step_by(N) {
                // A ragged tail overlaps the group before it.
                let first = first.min(turns.len() - N);
                turns[first..][..N].copy_from_slice(&solve_group(&heights[first * cells..])?);
                self.run.advance(N as f64);
                self.run.tick(N.div_ceil(4) * cells)?;
            }
        }
        Ok(())
    }
}
