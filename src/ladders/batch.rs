//! Deals a batch of boards out to threads and vector lanes.
//!
//! Lanes and the single sweep do the same arithmetic, so the route that a board takes never shows
//! in its answer.

use super::{
    first_fault,
    lanes::{Lanes, MAX_GROUP},
    solve,
};
use crate::{
    error::{Kind, Result, error},
    run::Run,
    shape::Shape,
};
use fearless_simd::{Simd, dispatch};
use std::sync::Mutex;

/// Cells that a thread takes at a time: about the work that repays starting one.
const SHARE_CELLS: usize = 1 << 18;

/// Past this many cells a group no longer fits in the cache, and lanes stop paying.
const MAX_LANE_CELLS: usize = 1 << 16;

pub fn solve_batch(heights: &[i32], shape: Shape, turns: &mut [f64], run: &Run) -> Result<()> {
    let (cells, count) = (shape.cells(), turns.len());
    let in_lanes = cells <= MAX_LANE_CELLS && count >= MAX_GROUP;
    let share = SHARE_CELLS.div_ceil(cells).next_multiple_of(if in_lanes { MAX_GROUP } else { 1 });
    // Threads must not make a call fail that one thread could do within the limit.
    let memory = run.resources.memory_left();
    let threads = count.div_ceil(share).min(run.resources.threads).min(memory / (8 * cells)).max(1);
    let lane_memory = if in_lanes { memory / threads } else { 0 };

    run.stage(1.0, count as f64 / threads as f64);
    let shares =
        Mutex::new(heights.chunks(share.saturating_mul(cells)).zip(turns.chunks_mut(share)));
    let next_share = || shares.lock().expect("never poisoned").next();
    let outcome = run.parallel(threads, &|run| {
        let level = run.resources.width.level();
        dispatch!(level, simd => work(simd, shape, &next_share, lane_memory, run))
    });
    // Whichever fault a thread met first, report the first in the batch.
    outcome.map_err(|error| match error.kind {
        Kind::Invalid => first_fault(heights, shape, true).expect("a thread met a bad height"),
        _ => error,
    })
}

#[inline(always)]
fn work<'a, S: Simd>(
    simd: S,
    shape: Shape,
    next_share: &dyn Fn() -> Option<(&'a [i32], &'a mut [f64])>,
    lane_memory: usize,
    run: &Run,
) -> Result<()> {
    let (cells, group) = (shape.cells(), Lanes::<S>::GROUP);
    let fits = cells.saturating_mul(Lanes::<S>::BYTES_PER_CELL) <= lane_memory;
    let mut lanes = if fits { Some(Lanes::new(simd, shape, run)?) } else { None };
    while let Some((heights, turns)) = next_share() {
        let count = turns.len();
        match &mut lanes {
            Some(lanes) if count >= group => {
                for first in (0..count).step_by(group) {
                    // A ragged tail overlaps the group before it.
                    let first = first.min(count - group);
                    if !lanes.solve(&heights[first * cells..], &mut turns[first..][..group]) {
                        return Err(error!(Invalid, "a bad height"));
                    }
                    run.advance(group as f64);
                    run.tick(4 * cells)?;
                }
            }
            _ => {
                drop(lanes.take());
                for (board, turns) in heights.chunks_exact(cells).zip(turns) {
                    *turns = solve(board, shape, run)?;
                    run.advance(1.0);
                    run.tick(cells)?;
                }
            }
        }
    }
    Ok(())
}
