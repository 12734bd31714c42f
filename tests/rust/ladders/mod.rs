//! The contest's board, alone and in batches.

mod masked;

use super::{Random, assert_close, cases, run_with, widths};
use crate::{
    error::{Array, Kind},
    ladders::{self, batch::MAX_LANE_CELLS},
    shape::Shape,
};

pub fn random_board(random: &mut Random, shape: Shape) -> Vec<i32> {
    let density = random.pick(&[0, 20, 60, 100]);
    let mut heights: Vec<i32> = (0..shape.cells())
        .map(|cell| {
            (random.below(cell / shape.cols + 1) * usize::from(random.percent(density))) as i32
        })
        .collect();
    heights[shape.cells() - shape.cols] = 0;
    heights
}

/// The turns from each cell, straight from the rules, and the start's.
pub fn naive(heights: &[i32], Shape { rows, cols }: Shape) -> (Vec<f64>, f64) {
    let mut path = Vec::new();
    for level in 0..rows {
        let row = (0..cols).map(|col| (rows - 1 - level) * cols + col);
        if level % 2 == 0 { path.extend(row) } else { path.extend(row.rev()) }
    }
    let mut turns = vec![0.0_f64; path.len()];
    for at in (0..path.len() - 1).rev() {
        let landings = &path[at + 1..path.len().min(at + 7)];
        let best = |&cell: &usize| turns[cell].min(turns[cell - heights[cell] as usize * cols]);
        turns[path[at]] = (landings.iter().map(best).sum::<f64>() + 6.0) / landings.len() as f64;
    }
    let start = turns[path[0]];
    (turns, start)
}

fn random_shape(random: &mut Random) -> Shape {
    let (rows, cols) = random.pick(&[(3, 3), (17, 12), (40, 2), (2, 40), (30, 9)]);
    Shape::new(random.between(1, rows), random.between(1, cols)).unwrap()
}

#[test]
fn solve_and_strategy_match_the_rules() {
    for (seed, width) in cases(1500).flat_map(|seed| widths().map(move |width| (seed, width))) {
        let random = &mut Random(seed);
        let shape = random_shape(random);
        let heights = random_board(random, shape);
        let (want, start) = naive(&heights, shape);
        let (mut turns, mut climb) = (vec![0.0; want.len()], vec![9; want.len()]);
        run_with(width, 1, |run| {
            assert_close(ladders::solve(&heights, shape, run).unwrap(), start, 1e-13, seed);
            ladders::strategy(&heights, shape, &mut turns, &mut climb, run).unwrap();
        });
        for cell in 0..want.len() {
            assert_close(turns[cell], want[cell], 1e-13, seed);
            let gain = want[cell] - want[cell - heights[cell] as usize * shape.cols];
            if gain.abs() > 1e-9 || heights[cell] == 0 {
                assert_eq!(climb[cell], u8::from(gain > 0.0), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_batch_gives_the_single_answers_exactly() {
    for (seed, width) in cases(300).flat_map(|seed| widths().map(move |width| (seed, width))) {
        let random = &mut Random(seed);
        let shape = random_shape(random);
        let count = if seed % 50 == 9 { 1_100_000 / shape.cells() } else { random.below(70) };
        let heights: Vec<_> = (0..count).flat_map(|_| random_board(random, shape)).collect();
        let mut turns = vec![0.0; count];
        run_with(width, random.between(1, 4), |run| {
            ladders::solve_batch(&heights, shape, &mut turns, run).unwrap();
            for (board, turns) in heights.chunks(shape.cells()).zip(turns) {
                assert_eq!(turns, ladders::solve(board, shape, run).unwrap(), "seed {seed}");
            }
        });
    }
}

#[test]
fn every_bad_height_is_found_and_the_first_is_named() {
    for (seed, width) in cases(600).flat_map(|seed| widths().map(move |width| (seed, width))) {
        let random = &mut Random(seed);
        let shape = random_shape(random);
        let count = if seed % 150 == 9 { 1_100_000 / shape.cells() } else { 37 };
        let mut heights = random_board(random, shape).repeat(count);
        let bad = random.below(heights.len());
        let (board, cell) = (bad / shape.cells(), bad % shape.cells());
        let too_tall = if cell == shape.cells() - shape.cols { 1 } else { cell / shape.cols + 1 };
        heights[bad] =
            random.pick(&[-1, i32::MIN, i32::MAX, 1 << 8, 1 << 16, 1 << 30, too_tall as i32]);
        if seed % 2 == 0 {
            *heights.last_mut().unwrap() = -1;
        }
        run_with(width, 3, |run| {
            let one = &heights[board * shape.cells()..][..shape.cells()];
            assert_eq!(
                ladders::solve(one, shape, run).unwrap_err().element,
                Some((Array::Heights, cell))
            );
            let error =
                ladders::solve_batch(&heights, shape, &mut vec![0.0; count], run).unwrap_err();
            assert_eq!((error.kind, error.element), (Kind::Invalid, Some((Array::Heights, bad))));
            assert!(format!("{error:?}").contains(&format!("board {board}, ")), "{error:?}");
        });
    }
}

#[test]
fn large_boards_stay_accurate() {
    // The first four are the largest that go in lanes or by masks; the others go one at a time.
    let most = MAX_LANE_CELLS;
    for (rows, cols) in
        [(most, 1), (16, most / 16), (256, most / 256), (16, 128), (1, 100_000), (700, 400)]
    {
        let (shape, random) = (Shape::new(rows, cols).unwrap(), &mut Random(3));
        let boards = [(); 3].map(|()| random_board(random, shape));
        let want = boards.each_ref().map(|heights| naive(heights, shape).1);
        let heights = boards.concat().repeat(6);
        for width in widths() {
            let mut turns = [0.0; 18];
            run_with(width, 1, |run| ladders::solve_batch(&heights, shape, &mut turns, run))
                .unwrap();
            for (&got, &want) in turns.iter().zip(want.iter().cycle()) {
                assert_close(got, want, 1e-11, (rows, cols, width));
            }
        }
    }
}
