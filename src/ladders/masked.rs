//! The sweep over a group of boards that picks all the lanes' ladder tops at once, with a masked
//! load of each row above. That costs more with every row, so it is only for short boards.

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
    vector::{
        prefetch,
        select::{BLOCK, Select},
    },
};

/// A key holds four bits of a height.
const MAX_ROWS: usize = 16;
/// A column has room for [`MAX_ROWS`] whatever the rows, so this bounds the waste.
const MAX_COLS: usize = 128;
/// With this many, only the top two rows are near the goal.
const MIN_COLS: usize = NEAR_GOAL / 2;

/// The turns down a column, among which are the tops that a ladder may have. The fixed length saves
/// all arithmetic and checks in finding one. The spare keeps the columns in different cache sets.
type Column<V> = [V; MAX_ROWS + 1];

pub struct Masked<'a, const N: usize, V: Select<N>> {
    shape: Shape,
    /// The greatest height that each cell may have, four times over.
    limits: Buffer<'a, [u8; 4]>,
    heights: Buffer<'a, V::Key>,
    turns: Buffer<'a, Column<V>>,
}

impl<'a, const N: usize, V: Select<N>> Group<'a, N, V> for Masked<'a, N, V> {
    fn memory(shape: Shape) -> Option<usize> {
        let Shape { rows, cols } = shape;
        let suits =
            rows <= MAX_ROWS && (MIN_COLS..=MAX_COLS).contains(&cols) && rows * cols >= BLOCK;
        let bytes_per_cell = size_of::<[u8; 4]>() + size_of::<V::Key>();
        suits.then(|| cols * (rows * bytes_per_cell + size_of::<Column<V>>()))
    }

    fn new(level: V, shape: Shape, run: &Run<'a>) -> Result<Self> {
        let mut limits =
            Buffer::from_fn(run, shape.cells(), |cell| [(cell / shape.cols) as u8; 4])?;
        limits[start_cell(shape)] = [0; 4];
        let heights = Buffer::filled(run, shape.cells(), V::Key::default())?;
        Ok(Self { shape, limits, heights, turns: Buffer::filled(run, shape.cols, [level; _])? })
    }

    fn solve(&mut self, boards: &[i32]) -> Option<[f64; N]> {
        let Self { shape, limits, heights, turns } = self;
        let level = turns[0][0];
        level.run(
            #[inline(always)]
            || {
                pack(level, boards, limits, heights)?;
                sweep(*shape, heights, turns, boards.as_ptr().wrapping_add(N * shape.cells()));
                Some(turns[0][shape.rows - 1].values())
            },
        )
    }
}

/// Makes each cell's key, or returns `None` if a height is bad.
#[inline(always)]
fn pack<const N: usize, V: Select<N>>(
    level: V,
    boards: &[i32],
    limits: &[[u8; 4]],
    keys: &mut [V::Key],
) -> Option<()> {
    let cells = keys.len();
    let group = by_lane::<N, _>(boards, cells);
    for block in 0..cells.div_ceil(BLOCK) {
        // The last block overlaps the one before it, rather than run past the board.
        let first = (block * BLOCK).min(cells - BLOCK);
        let mut tile = [&[0; BLOCK]; N];
        for lane in 0..N {
            tile[lane] = group[lane][first..].first_chunk()?;
        }
        level.pack(tile, limits[first..].first_chunk()?, keys[first..].first_chunk_mut()?)?;
    }
    Some(())
}

#[inline(always)]
fn sweep<const N: usize, V: Select<N>>(
    shape: Shape,
    heights: &[V::Key],
    turns: &mut [Column<V>],
    next_group: *const i32,
) {
    let window = &mut Window::new(turns[0][0]);
    // Each row gets code of its own, with the choice among the rows above it unrolled.
    macro_rules! rows {
        ($($row:literal)*) => {
            const { assert!([$($row),*].len() == MAX_ROWS) };
            $(if $row == shape.rows {
                return;
            }
            settle_row(shape, $row, heights, window, turns, next_group);)*
        };
    }
    rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

#[inline(always)]
fn settle_row<const N: usize, V: Select<N>>(
    shape: Shape,
    row: usize,
    heights: &[V::Key],
    window: &mut Window<N, V>,
    turns: &mut [Column<V>],
    next_group: *const i32,
) {
    let cols = turns.len();
    let (heights, ahead) =
        (&heights[row * cols..][..cols], next_group.wrapping_add(N * row * cols));
    let (mut col, step) = if runs_right(shape, row) { (cols - 1, -1) } else { (0, 1) };
    let (mut from_goal, may_be_near_goal) = (row * cols, row * MIN_COLS < NEAR_GOAL);
    macro_rules! settle_next {
        () => {
            let Some(heights) = heights.get(col) else { return };
            let column = &mut turns[col];
            let top = ladder_tops(heights, row, column);
            column[row] = window.settle(top, if may_be_near_goal { from_goal } else { NEAR_GOAL });
            // A group reads its boards in strides, which the hardware does not foresee.
            prefetch(ahead.wrapping_add(N * col));
            (col, from_goal) = (col.wrapping_add_signed(step), from_goal + 1);
        };
    }
    // Two at a time, the window's values come back round to the registers that they began in.
    loop {
        settle_next!();
        settle_next!();
    }
}

/// The turns from each lane's ladder top, or infinity for none. It is a knockout among the heights
/// up to `row`, in which each bit decides one round.
#[inline(always)]
fn ladder_tops<const N: usize, V: Select<N>>(
    heights: &V::Key,
    row: usize,
    column: &Column<V>,
) -> V {
    macro_rules! winner {
        ($least:expr;) => {
            if $least == 0 { column[0].splat(f64::INFINITY) } else { column[row - $least] }
        };
        ($least:expr; $bit:literal $($lower:literal)*) => {{
            let (clear, least_if_set) = (winner!($least; $($lower)*), $least + (1 << $bit));
            match least_if_set <= row {
                true => clear.replace(heights, $bit, winner!(least_if_set; $($lower)*)),
                false => clear,
            }
        }};
    }
    winner!(0; 3 2 1 0)
}
