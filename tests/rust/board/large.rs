//! Boards too large for exact arithmetic, checked against the equations that define their answers.

use super::{
    ask::Ask,
    exact::{Board, Rows},
    jump,
    tables::{row, shuffled},
};
use crate::{
    board::{MAX_FACES, Overshoot, distribution, solve},
    run::Run,
    tests::{Random, assert_close, cases, run, run_with, widths},
};
use std::cell::Cell;

/// A tenth of the squares have a jump of at most `span` squares, up or down.
fn large_board(random: &mut Random, goal: usize, span: usize, optional_percent: usize) -> Board {
    let sources: Vec<usize> = (1..goal).filter(|_| random.percent(10)).collect();
    let jumps = sources.into_iter().map(|source| {
        let up = random.between(source + 1, goal.min(source + span));
        let down = random.between(source.saturating_sub(span), source - 1);
        jump(source, random.pick(&[up, down]), random.percent(optional_percent))
    });
    let jumps = jumps.collect();
    let overshoot = random.pick(&[Overshoot::Stay, Overshoot::Win, Overshoot::Bounce]);
    Board::with_fair_die(goal, overshoot, jumps)
}

/// Where each roll of a fair die leads, when `takes` decides each jump.
fn rolls(board: &Board, takes: impl Fn(usize) -> bool) -> impl Fn(usize) -> [usize; 6] {
    let (goal, overshoot) = (board.rules.goal, board.rules.overshoot);
    let mut rest: Vec<usize> = (0..=goal).collect();
    for (_, jump) in board.jumps.iter().enumerate().filter(|&(index, _)| takes(index)) {
        rest[jump.source as usize] = jump.target as usize;
    }
    move |square| {
        std::array::from_fn(|face| match (square + face + 1, overshoot) {
            (landing, _) if landing <= goal => rest[landing],
            (_, Overshoot::Stay) => square,
            (_, Overshoot::Win) => goal,
            (landing, Overshoot::Bounce) => rest[2 * goal - landing],
        })
    }
}

/// The largest Bellman residual, which bounds the relative error of every mean.
fn residual(board: &Board, turns: &[f64]) -> f64 {
    let next = rolls(board, |index| {
        let jump = board.jumps[index];
        !jump.optional || turns[jump.target as usize] < turns[jump.source as usize]
    });
    let at = |square: usize| {
        1.0 + next(square).map(|to| turns[to] - turns[square]).iter().sum::<f64>() / 6.0
    };
    (0..board.rules.goal).map(|square| at(square).abs()).max_by(f64::total_cmp).unwrap()
}

#[test]
fn means_variances_and_visits_meet_their_equations() {
    for seed in cases(12) {
        let span = [100, 100_000][seed as usize % 2];
        let board = large_board(&mut Random(seed), 30_000, span, [0, 50, 100][seed as usize % 3]);
        let (turns, take) = board.solve().unwrap();
        assert!(residual(&board, &turns) < 1e-9, "seed {seed}");

        let (goal, next) = (board.rules.goal, rolls(&board, |jump| take[jump] == 1));
        let visits = board.visits(0);
        let (mut arrivals, mut variance) = (vec![0.0; goal + 1], 0.0);
        arrivals[0] = 1.0;
        for (square, to) in (0..goal).flat_map(|square| next(square).map(|to| (square, to))) {
            arrivals[to] += visits[square] / 6.0;
            variance += visits[square] / 6.0 * (1.0 + turns[to] - turns[square]).powi(2);
        }
        assert!(arrivals.iter().zip(&visits).all(|(a, b)| (a - b).abs() < 1e-9), "seed {seed}");
        assert_close(visits[..goal].iter().sum(), turns[0], 1e-9, seed);
        assert_close(board.summary(0).variance, variance, 1e-8, seed);
    }
}

#[test]
fn a_trap_on_a_board_of_long_jumps_gives_the_walked_chance() {
    let mut board = large_board(&mut Random(1), 20_000, 20_000, 0);
    board.jumps.retain(|jump| !(9000..9200).contains(&jump.source));
    board.jumps.extend((9194..9200).map(|source| jump(source, 9190, false)));
    let summary = board.summary(0);
    assert!(
        summary.mean.is_infinite() && (0.01..0.99).contains(&summary.finish_chance),
        "{summary:?}"
    );
    assert_close(summary.finish_chance, 1.0 - board.distribution(0, 12_000).1, 1e-8, "walked");
    assert_close(summary.finish_chance, board.visits(0)[20_000], 1e-8, "visited");
}

#[test]
fn a_very_long_board_keeps_the_promised_accuracy() {
    let goal = 3_000_000;
    let (turns, _) = Board::with_fair_die(goal, Overshoot::Win, vec![]).solve().unwrap();
    // Renewal theory: each turn covers 7/2 squares, and the last overshoots by 5/3 on average.
    assert_close(turns[0], (goal as f64 + 5.0 / 3.0) / 3.5, 1e-9, "the mean");
}

#[test]
fn elimination_takes_over_when_iteration_stalls() {
    let mut board = large_board(&mut Random(2), 6000, 6000, 0);
    board.rules.overshoot = Overshoot::Win;
    board.jumps.retain(|jump| jump.source < 5900 && jump.target < 5900);
    board
        .jumps
        .extend((5900..6000).filter(|square| square % 6 != 0).map(|source| jump(source, 0, false)));
    let (turns, _) = board.solve().unwrap();
    assert!(turns[0] > 1e13);
    assert_close(board.visits(0)[..6000].iter().sum(), turns[0], 1e-10, "the transposed system");
    // From the last safe square but one, a game must roll two sixes or start again.
    assert_close(turns[5988], 7.0 / 6.0 + turns[0] * 35.0 / 36.0, 1e-12, "the last stretch");
}

#[test]
fn long_jumps_with_a_mean_in_the_millions_are_vouched_for() {
    for optional_percent in [0, 50] {
        let (goal, random) = (200_000, &mut Random(3));
        let sources: Vec<usize> = (1..goal).filter(|_| random.percent(10)).collect();
        // No jump lands near the goal, so nearly every approach is swept back.
        let jumps = sources.into_iter().map(|source| {
            let target = random.between(0, goal - 300);
            jump(source, target, target > source && random.percent(optional_percent))
        });
        let board = Board::with_fair_die(goal, Overshoot::Stay, jumps.collect());
        let (turns, _) = board.solve().unwrap();
        assert!(turns[0] > 1e6, "{}", turns[0]);
        // Rounding each mean to a double leaves about this much.
        assert!(residual(&board, &turns) < 1e-14 * turns[0], "{optional_percent}% optional");
    }
}

#[test]
fn what_solve_vouches_for_so_do_summary_and_visits() {
    let (goal, random) = (500_000, &mut Random(4));
    let jumps = (1..goal).filter_map(|source| match random.below(100) {
        ..10 => Some(jump(source, random.below(source), false)),
        10..12 => Some(jump(source, random.between(source + 1, goal), false)),
        _ => None,
    });
    let board = Board::with_fair_die(goal, Overshoot::Stay, jumps.collect());
    let (turns, visits, summary) = (board.solve().unwrap().0, board.visits(0), board.summary(0));
    assert!(summary.mean > 3e5, "{summary:?}");
    assert_close(visits[..goal].iter().sum(), summary.mean, 1e-10, "the rolls");
    assert_close(visits[goal], 1.0, 1e-12, "the chance of finishing");
    let weighted: f64 =
        visits.iter().zip(turns).map(|(rolls, turns)| rolls * (2.0 * turns - 1.0)).take(goal).sum();
    assert_close(summary.variance, weighted - summary.mean.powi(2), 1e-9, "the variance");
}

#[test]
fn a_board_rewritten_as_a_table_has_the_same_answers() {
    for seed in cases(4) {
        let (random, goal) = (&mut Random(seed), 30_000);
        let board = large_board(random, goal, [100, goal][seed as usize % 2], 50);
        // Each jump has a square of its own, after the board's, on which it is taken or declined.
        let end = goal + board.jumps.len();
        let square = |square: u32| if square as usize == goal { end } else { square as usize };
        let (mut landings, mut moves): (Vec<_>, _) =
            ((0..=goal as u32).map(square).collect(), Vec::new());
        for (at, jump) in (goal..).zip(&board.jumps) {
            landings[jump.source as usize] = at;
            moves.push(row(at, 1, square(jump.target), 0, 1.0));
            moves.extend(jump.optional.then(|| row(at, 0, square(jump.source), 0, 1.0)));
        }
        let next = rolls(&board, |_| false);
        for source in 0..goal {
            for (face, to) in (1..).zip(next(source)) {
                let stays = board.rules.overshoot == Overshoot::Stay && source + face > goal;
                moves.push(row(source, 0, if stays { source } else { landings[to] }, 1, 1.0));
            }
        }
        let (mut table, mut squares) = (Rows { goal: end, moves }, (0..goal).collect());
        if seed >= 2 {
            (table, squares) = shuffled(&table, random);
        }
        let turns = table.solve().unwrap().0;
        for (&square, want) in squares.iter().zip(&board.solve().unwrap().0[..goal]) {
            assert_close(turns[square], *want, 1e-9, (seed, square));
        }
        assert_close(table.summary(squares[0]).variance, board.summary(0).variance, 1e-8, seed);
    }
}

#[test]
fn every_vector_level_gives_the_same_means() {
    for (faces, span) in [(6, 100), (6, 20_000), (9, 20_000)] {
        let board =
            Board { weights: vec![1.0; faces], ..large_board(&mut Random(5), 20_000, span, 0) };
        let want = board.solve().unwrap().0;
        for width in widths() {
            let mut turns = vec![0.0; want.len()];
            run_with(width, 1, |run| solve(&board.game(run)?, &mut turns, &mut [], run)).unwrap();
            turns.iter().zip(&want).for_each(|(&got, &want)| assert_close(got, want, 1e-10, width));
        }
    }
}

#[test]
fn a_die_with_the_most_faces_reports_progress_within_each_turn() {
    let mut board = Board::with_fair_die(300, Overshoot::Stay, vec![jump(7, 90, true)]);
    (board.weights, board.rules.extra_roll_face) = (vec![1.0; MAX_FACES], 3);
    let calls = Cell::new(0);
    let count = |_| {
        calls.set(calls.get() + 1);
        true
    };
    let calls_for = |turns: usize| {
        run(|run| {
            let run = &Run::new(run.resources, Some(&count));
            distribution(&board.game(run)?, 0, &mut vec![0.0; turns], run)
        })
        .unwrap();
        calls.take()
    };
    // Each turn is twenty million draws.
    assert!(calls_for(11) > calls_for(1) + 10 * 50);
}
