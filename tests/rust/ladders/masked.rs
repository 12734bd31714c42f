//! Only AVX-512 takes the masked sweep. With plain doubles standing in, any CPU can test it.

use super::{naive, random_board};
use crate::{
    ladders::{group::Group, masked::Masked},
    shape::Shape,
    tests::{Random, assert_close, cases, run},
    vector::select::{BLOCK, Select},
};
use std::array::from_fn;

const LANES: usize = 3;

impl Select<LANES> for [f64; LANES] {
    type Key = [i32; LANES];

    fn pack(
        self,
        lanes: [&[i32; BLOCK]; LANES],
        limits: &[[u8; 4]; BLOCK],
        keys: &mut [Self::Key; BLOCK],
    ) -> Option<()> {
        *keys = from_fn(|at| lanes.map(|numbers| numbers[at]));
        let is_within = |at: usize, number: &i32| (0..=limits[at][0].into()).contains(number);
        (0..BLOCK).all(|at| keys[at].iter().all(|number| is_within(at, number))).then_some(())
    }

    fn replace(self, key: &Self::Key, bit: usize, other: Self) -> Self {
        from_fn(|lane| if key[lane] & 1 << bit == 0 { self[lane] } else { other[lane] })
    }
}

#[test]
fn the_masked_sweep_matches_the_rules_and_finds_a_bad_height() {
    for seed in cases(500) {
        let random = &mut Random(seed);
        let shape = Shape::new(random.between(1, 18), random.between(1, 20)).unwrap();
        if Masked::<LANES, [f64; LANES]>::memory(shape).is_none() {
            continue;
        }
        let boards = [(); LANES].map(|()| random_board(random, shape));
        let mut heights = boards.concat();
        run(|run| {
            let mut group = Masked::new([0.0; LANES], shape, run).unwrap();
            for (got, board) in group.solve(&heights).unwrap().into_iter().zip(&boards) {
                assert_close(got, naive(board, shape).1, 1e-13, seed);
            }
            let bad = random.below(heights.len());
            let (row, col) = shape.row_and_col(bad % shape.cells());
            heights[bad] = if (row, col) == (shape.rows - 1, 0) { 1 } else { row as i32 + 1 };
            assert_eq!(group.solve(&heights), None, "seed {seed}");
        });
    }
}
