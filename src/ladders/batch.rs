//! Deals a batch of boards out to threads and vector lanes.
//!
//! Lanes and the single sweep do the same arithmetic, so the route that a board takes never shows
//! in its answer.

use super::{first_fault, lanes, solve};
use crate::{
    buffer::Buffer,
    error::{Error, Kind, Result, error},
    run::Run,
    shape::Shape,
};
use std::sync::Mutex;

/// Cells that a thread takes at a time: about the work that repays starting one.
const SHARE_CELLS: usize = 1 << 18;

/// The most boards in a group, by any method. No share of a batch in lanes has fewer.
const MAX_GROUP: usize = 16;

/// Past this many cells a group no longer fits in the cache, and lanes stop paying.
const MAX_LANE_CELLS: usize = 1 << 16;

pub fn solve_batch(heights: &[i32], shape: Shape, turns: &mut [f64], run: &Run) -> Result<()> {
    let (cells, count) = (shape.cells(), turns.len());
    let in_lanes = cells <= MAX_LANE_CELLS && count >= MAX_GROUP;
    let group = if in_lanes { MAX_GROUP } else { 1 };
    let share = SHARE_CELLS.div_ceil(cells).next_multiple_of(group);
    // Threads must not make a call fail that one thread could do within the limit.
    let memory = run.resources.memory_left();
    let threads = count.div_ceil(share).min(run.resources.threads).min(memory / (8 * cells)).max(1);
    let lane_memory = if in_lanes { memory / threads } else { 0 };

    run.stage(1.0, count as f64 / threads as f64);
    let left = Mutex::new((heights, turns));
    let next_share = || {
        let (heights, turns) = &mut *left.lock().expect("never poisoned");
        let count = if turns.len() < share + group { turns.len() } else { share };
        (count > 0).then_some((heights.split_off(..count * cells)?, turns.split_off_mut(..count)?))
    };
    let outcome = run.parallel(threads, &|run| work(shape, &next_share, lane_memory, run));
    // Whichever fault a thread met first, report the first in the batch.
    outcome.map_err(|error| match error.kind {
        Kind::Invalid => first_fault(heights, shape, true).expect("a thread met a bad height"),
        _ => error,
    })
}

type NextShare<'a, 'b> = dyn Fn() -> Option<(&'a [i32], &'a mut [f64])> + 'b;

/// One thread's work, by the fastest method that fits in `memory` bytes.
fn work(shape: Shape, next_share: &NextShare, memory: usize, run: &Run) -> Result<()> {
    let (cells, width) = (shape.cells(), run.resources.width);
    let fits = |bytes_per_cell: usize| cells <= memory / bytes_per_cell;
    #[cfg(target_arch = "x86_64")]
    {
        use super::masked;
        use crate::vector::x86::{Avx2, Avx512, Integers};
        let is_masked = masked::suits(shape) && fits(size_of::<(Avx512, Integers)>());
        if let Some(level) = Avx512::new(width).filter(|_| is_masked) {
            let mut heights = Buffer::filled(run, cells, level.integers([0; masked::GROUP]))?;
            let mut turns = Buffer::filled(run, cells, level)?;
            return in_groups(shape, next_share, run, |boards| {
                let answers = level.run(
                    #[inline(always)]
                    || masked::solve(boards, shape, &mut heights, &mut turns),
                );
                answers.ok_or_else(bad_height)
            });
        } else if let Some(level) = Avx2::new(width).filter(|_| fits(size_of::<Avx2>())) {
            let mut turns = Buffer::filled(run, cells, level)?;
            return in_groups(shape, next_share, run, |boards| {
                let answers = level.run(
                    #[inline(always)]
                    || lanes::solve(boards, shape, &mut turns),
                );
                answers.ok_or_else(bad_height)
            });
        }
    }
    in_groups(shape, next_share, run, |boards| Ok([solve(&boards[..cells], shape, run)?]))
}

fn bad_height() -> Error {
    error!(Invalid, "a bad height")
}

fn in_groups<const N: usize>(
    shape: Shape,
    next_share: &NextShare,
    run: &Run,
    mut solve_group: impl FnMut(&[i32]) -> Result<[f64; N]>,
) -> Result<()> {
    while let Some((heights, turns)) = next_share() {
        for first in (0..turns.len()).step_by(N) {
            // A ragged tail overlaps the group before it.
            let first = first.min(turns.len() - N);
            turns[first..][..N].copy_from_slice(&solve_group(&heights[first * shape.cells()..])?);
            run.advance(N as f64);
            run.tick(N.div_ceil(4) * shape.cells())?;
        }
    }
    Ok(())
}
