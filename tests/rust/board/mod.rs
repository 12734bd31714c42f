//! Small boards under every combination of rules, against exact arithmetic.

pub mod ask;
mod checks;
mod close;
pub mod exact;
mod large;
mod long;
mod maps;
mod published;
pub mod tables;

use super::{Random, assert_close, cases, ladders::random_board, run};
use crate::{
    board::{Jump, Overshoot, Rules},
    error::Kind,
    ladders,
    shape::Shape,
};
use ask::Ask;
use checks::{
    assert_best, assert_likeliest, assert_modulo, assert_solved_figures, assert_walked_figures,
};
use exact::{Board, to_float};

pub fn jump(source: usize, target: usize, optional: bool) -> Jump {
    Jump { source: source as u32, target: target as u32, optional }
}

/// `None` if the board is rightly refused.
fn small_board(random: &mut Random) -> Option<Board> {
    let (goal, faces) = (random.between(0, 11), random.pick(&[1, 2, 2, 3, 3, 4, 6]));
    let mut weights: Vec<f64> =
        (0..faces).map(|_| random.pick(&[0.0, 1.0, 1.0, 1.0, 3.0])).collect();
    weights[random.below(faces)] = 1.0;
    let overshoot = random.pick(&[Overshoot::Stay, Overshoot::Win, Overshoot::Bounce]);
    let extra_roll_face = random.between(1, faces) * random.below(2);
    let rules = Rules { goal, overshoot, chain: random.percent(50), extra_roll_face };
    let mut sources: Vec<usize> = (0..goal).collect();
    random.shuffle(&mut sources);
    sources.truncate(random.below(9));
    let choices = random.below(5);
    let jumps = (0..sources.len()).map(|index| {
        let target =
            if random.percent(30) { random.pick(&sources) } else { random.between(0, goal) };
        jump(sources[index], target, index < choices)
    });
    let board = Board { rules, jumps: jumps.collect(), weights };

    let highest = 1 + board.weights.iter().rposition(|&weight| weight > 0.0).unwrap();
    let bounces_off = overshoot == Overshoot::Bounce && goal > 0 && highest > goal + 1;
    if bounces_off || board.every_play().is_empty() {
        assert_eq!(board.solve().unwrap_err().kind, Kind::Invalid, "{board:?}");
        return None;
    }
    Some(board)
}

#[test]
fn the_play_is_the_fastest_or_else_the_likeliest_to_finish() {
    for board in cases(2500).filter_map(|seed| small_board(&mut Random(seed))) {
        assert_best(&board, 1e-12);
        assert_likeliest(&board);
    }
}

#[test]
fn summaries_visits_and_residues_are_exact() {
    for seed in cases(1500) {
        let random = &mut Random(seed);
        let Some(board) = small_board(random) else { continue };
        assert_solved_figures(&board, random);
        assert_modulo(&board, random);
    }
}

#[test]
fn walked_figures_match_a_plain_forward_walk() {
    let is_complete = |&seed: &u64| {
        let random = &mut Random(seed);
        small_board(random).is_some_and(|board| assert_walked_figures(&board, random))
    };
    assert!(cases(700).filter(is_complete).count() > cases(700).count() / 4);
}

#[test]
fn uses_count_the_rides_on_each_jump() {
    for seed in cases(1000) {
        let random = &mut Random(seed);
        let Some(board) = small_board(random) else { continue };
        let (Rules { goal, overshoot, chain, .. }, take) = (board.rules, board.solve().unwrap().1);
        let start = random.between(0, goal);
        let (visits, mut want) = (board.visits(start), vec![0.0; take.len()]);
        let total: f64 = board.weights.iter().sum();
        for (square, (face, weight)) in
            (0..goal).flat_map(|square| std::iter::repeat(square).zip((1..).zip(&board.weights)))
        {
            let mut at = match square + face {
                _ if *weight == 0.0 => goal,
                count if count <= goal => count,
                count if overshoot == Overshoot::Bounce => 2 * goal - count,
                _ => goal,
            };
            let taken_from = |at| {
                (0..take.len()).find(|&j| board.jumps[j].source as usize == at && take[j] == 1)
            };
            while let Some(jump) = taken_from(at) {
                want[jump] += visits[square] * weight / total;
                at = if chain { board.jumps[jump].target as usize } else { goal };
            }
        }
        for (got, want) in board.uses(start).into_iter().zip(want) {
            assert_close(got, want, 1e-13, (start, &board));
        }
    }
}

#[test]
fn rounding_never_lifts_a_chance_past_one() {
    for (faces, goal) in (1..40).flat_map(|faces| [1, 2, 50].map(|goal| (faces, goal))) {
        let fair = Board::with_fair_die(goal, Overshoot::Win, vec![]);
        let board = Board { weights: vec![1.0; faces], ..fair };
        let (mut chances, _) = board.distribution(0, 3);
        chances.extend([board.distribution(0, 2).1, board.visits(0)[goal]]);
        chances.extend(board.win_chances(&[0]).unwrap());
        assert!(chances.iter().all(|&chance| chance <= 1.0), "{chances:?}: {board:?}");
    }
}

/// Five of every six squares are snakes to the start.
pub fn gauntlet(goal: usize) -> Board {
    let snakes = (1..goal).filter(|square| square % 6 != 0).map(|square| jump(square, 0, false));
    Board::with_fair_die(goal, Overshoot::Stay, snakes.collect())
}

#[test]
fn a_huge_mean_keeps_its_digits() {
    let board = gauntlet(144);
    assert_best(&board, 1e-13);
    let summary = board.summary(0);
    assert_close(summary.mean, 5.7e18, 0.01, "the mean");
    let exact = board.every_play()[0].variance(0);
    assert_close(summary.variance, to_float(&exact), 1e-12, "the variance");
    assert_close(board.visits(0)[..144].iter().sum(), summary.mean, 1e-12, "the visits");
}

#[test]
fn choices_at_huge_means_are_right() {
    for seed in cases(40) {
        let random = &mut Random(seed);
        let mut board = gauntlet(random.pick(&[48, 72, 96, 144]));
        // A rare six makes the means pass what three limbs can vouch for.
        board.weights[5] = random.pick(&[1.0, 1.0, 1.0 / 4096.0]);
        board.rules.chain = random.percent(50);
        for _ in 0..3 {
            let source = random.between(1, board.rules.goal / 3);
            board.jumps.retain(|jump| jump.source as usize != source);
            board.jumps.push(jump(source, (source + random.below(16)).saturating_sub(6), true));
        }
        assert_best(&board, 1e-11);
    }
}

#[test]
fn a_mean_past_the_range_of_a_double_is_refused_and_not_called_infinite() {
    assert_close(gauntlet(6 * 390).solve().unwrap().0[0], 1.2 * 6_f64.powi(390), 1e-12, "in range");
    let board = gauntlet(6 * 400);
    assert_eq!(board.solve().unwrap_err().kind, Kind::Inaccurate);
    assert_close(board.distribution(0, 50).1, 1.0, 1e-14, "the mass left");
}

#[test]
fn a_ladders_grid_as_jumps_has_the_same_mean() {
    for seed in cases(300) {
        let random = &mut Random(seed);
        let shape = Shape::new(random.between(1, 14), random.between(1, 14)).unwrap();
        let heights = random_board(random, shape);
        let jumps = ladders::ladders(&heights, shape).unwrap();
        let jumps = jumps.map(|(source, target)| Jump { source, target, optional: true });
        let board = Board::with_fair_die(shape.cells() - 1, Overshoot::Stay, jumps.collect());
        let want = run(|run| ladders::solve(&heights, shape, run)).unwrap();
        assert_close(board.solve().unwrap().0[0], want, 1e-13, seed);
    }
}
