//! Lanes for AVX-512, which picks the ladder tops of sixteen boards with masked loads of each row
//! above. That costs more with every row, so it is only for short boards.

use super::lanes::{Sweep, first_group};
use crate::{
    shape::Shape,
    vector::{
        Vector,
        x86::{Avx512, Integers},
    },
};

pub const GROUP: usize = 16;
const MAX_ROWS: usize = 16;

pub fn suits(shape: Shape) -> bool {
    shape.rows <= MAX_ROWS && shape.cells() >= GROUP
}

/// Solves the group at the front of `boards`. Each of the others has room for a value a cell.
#[inline(always)]
pub fn solve(
    boards: &[i32],
    shape: Shape,
    heights: &mut [Integers],
    turns: &mut [Avx512],
) -> Option<[f64; GROUP]> {
    let level = turns[0];
    transpose(level, boards, heights);
    let mut sweep = Sweep::new(boards, shape, turns);
    // Each row gets code of its own, with the loop over the rows above it unrolled.
    macro_rules! rows {
        ($($row:literal)*) => {
            const { assert!([$($row),*].len() == MAX_ROWS) };
            $(if $row < shape.rows {
                settle_row(level, &mut sweep, $row, &heights[$row * shape.cols..][..shape.cols])?;
            })*
        };
    }
    rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    sweep.finish()
}

#[inline(always)]
fn settle_row(
    level: Avx512,
    sweep: &mut Sweep<GROUP, Avx512>,
    row: usize,
    heights: &[Integers],
) -> Option<()> {
    let mut tallest = level.integers([0; GROUP]);
    sweep.row(
        row,
        heights.iter(),
        #[inline(always)]
        |&heights, column| {
            tallest = tallest.max_unsigned(heights);
            // A knockout, in which each bit of the height decides one round.
            macro_rules! top {
                ($from:expr;) => {
                    if $from == 0 { level.with([f64::INFINITY; GROUP]) } else { column[$from] }
                };
                ($from:expr; $bit:literal $($lower:literal)*) => {{
                    let clear = top!($from; $($lower)*);
                    match row.checked_sub($from + $bit).is_some() {
                        true => clear.replace(heights, $bit, top!($from + $bit; $($lower)*)),
                        false => clear,
                    }
                }};
            }
            Some(top!(0; 8 4 2 1))
        },
    )?;
    tallest.at_most_unsigned(row as i32).then_some(())
}

#[inline(always)]
fn transpose(level: Avx512, boards: &[i32], heights: &mut [Integers]) {
    let cells = heights.len();
    let group = first_group::<GROUP>(boards, cells);
    for block in 0..cells.div_ceil(GROUP) {
        // The last block overlaps the one before it, rather than run past the board.
        let first = (block * GROUP).min(cells - GROUP);
        let mut tile = [heights[0]; GROUP];
        for lane in 0..GROUP {
            tile[lane] = level.integers(*group[lane][first..].first_chunk().expect("a whole tile"));
        }
        heights[first..][..GROUP].copy_from_slice(&Integers::transpose(tile));
    }
}
