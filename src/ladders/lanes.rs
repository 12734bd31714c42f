//! The sweep over a group of `N` boards at once, one in each vector lane, at any vector level.
//!
//! Each lane's ladder top is loaded by itself. Where it lies is worked out beforehand, for whole
//! boards at a time, which leaves little in the loop but the recurrence.

use super::{
    group::{Group, by_lane},
    runs_right, start_cell,
    window::{NEAR_GOAL, Window},
};
use crate::{
    buffer::Buffer,
    error::Result,
    run::Run,
    shape::Shape,
    vector::{Vector, prefetch},
};

pub struct Lanes<'a, const N: usize, V> {
    shape: Shape,
    /// The cells, from the goal back to the start.
    path: Buffer<'a, u32>,
    /// By board and then cell, where its ladder's top is among the doubles of `turns`.
    tops: Buffer<'a, u32>,
    /// By cell, and then infinity, which is the top where there is no ladder.
    turns: Buffer<'a, V>,
}

impl<'a, const N: usize, V: Vector<N>> Group<'a, N, V> for Lanes<'a, N, V> {
    fn memory(shape: Shape) -> Option<usize> {
        let bytes_per_cell = (1 + N) * size_of::<u32>() + size_of::<V>();
        shape.cells().checked_mul(bytes_per_cell)?.checked_add(size_of::<V>())
    }

    fn new(level: V, shape: Shape, run: &Run<'a>) -> Result<Self> {
        let mut path = Buffer::from_fn(run, shape.cells(), |cell| cell as u32)?;
        for (row, cells) in path.chunks_exact_mut(shape.cols).enumerate() {
            if runs_right(shape, row) {
                cells.reverse();
            }
        }
        let tops = Buffer::filled(run, N * shape.cells(), 0)?;
        let turns = Buffer::filled(run, shape.cells() + 1, level.splat(f64::INFINITY))?;
        Ok(Self { shape, path, tops, turns })
    }

    fn solve(&mut self, boards: &[i32]) -> Option<[f64; N]> {
        let Self { shape, path, tops, turns } = self;
        let (group, start) = (by_lane::<N, _>(boards, shape.cells()), start_cell(*shape));
        let next_group = boards.as_ptr().wrapping_add(tops.len());
        turns[0].run(
            #[inline(always)]
            || {
                find_tops(group, *shape, tops);
                sweep(path, tops, turns, next_group)
            },
        )?;
        group.iter().all(|heights| heights[start] == 0).then(|| turns[start].values())
    }
}

/// A bad height gets a place that is out of range.
#[inline(always)]
fn find_tops<const N: usize>(group: [&[i32]; N], shape: Shape, tops: &mut [u32]) {
    let (cells, too_tall, row_apart) = (shape.cells(), shape.rows as u32, (N * shape.cols) as u32);
    let no_ladder = (N * cells) as u32;
    for (lane, heights) in group.into_iter().enumerate() {
        let mut foot = lane as u32;
        for (top, &height) in tops[lane * cells..][..cells].iter_mut().zip(heights) {
            let climbed = foot.wrapping_sub((height as u32).min(too_tall) * row_apart);
            *top = if height == 0 { no_ladder } else { climbed };
            foot += N as u32;
        }
    }
}

#[inline(always)]
fn sweep<const N: usize, V: Vector<N>>(
    path: &[u32],
    tops: &[u32],
    turns: &mut [V],
    next_group: *const i32,
) -> Option<()> {
    let (tops, window) = (by_lane(tops, path.len()), &mut Window::new(turns[0]));
    let turns = &mut turns[..=path.len()];
    let (near, far) = path.split_at(NEAR_GOAL.min(path.len()));
    for (from_goal, &cell) in near.iter().enumerate() {
        settle(cell as usize, from_goal, tops, window, turns)?;
    }
    // Two at a time, the window's values come back round to the registers that they began in.
    let (pairs, odd) = far.as_chunks();
    for &[first, second] in pairs {
        settle(first as usize, NEAR_GOAL, tops, window, turns)?;
        settle(second as usize, NEAR_GOAL, tops, window, turns)?;
        prefetch(next_group.wrapping_add(N * second as usize));
    }
    for &cell in odd {
        settle(cell as usize, NEAR_GOAL, tops, window, turns)?;
    }
    Some(())
}

#[inline(always)]
fn settle<const N: usize, V: Vector<N>>(
    cell: usize,
    from_goal: usize,
    tops: [&[u32]; N],
    window: &mut Window<N, V>,
    turns: &mut [V],
) -> Option<()> {
    let mut top = [0.0; N];
    for lane in 0..N {
        top[lane] = *V::flatten(turns).get(tops[lane][cell] as usize)?;
    }
    turns[cell] = window.settle(turns[cell].with(top), from_goal);
    Some(())
}
