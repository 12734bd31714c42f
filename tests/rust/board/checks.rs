//! Checks of every question on a small game, in either form, against exact arithmetic.

use super::{
    ask::Ask,
    exact::{Exact, to_float, whole},
};
use crate::{
    board::NO_RESIDUE,
    error::Kind,
    tests::{Random, assert_close},
};
use num_traits::Zero;

/// Both the means returned and those of the play returned are the least of any play's.
pub fn assert_best(board: &impl Ask, tolerance: f64) {
    let (turns, take) = board.solve().unwrap_or_else(|error| panic!("{error:?}: {board:?}"));
    let ours = board.chain_of(&take).means();
    let all: Vec<_> = board.every_chain().iter().map(|play| play.means()).collect();
    for square in 0..turns.len() {
        let best = all.iter().map(|means| to_float(&means[square])).fold(f64::INFINITY, f64::min);
        assert_close(turns[square], best, tolerance, (square, board));
        assert_close(to_float(&ours[square]), best, tolerance, (square, board));
    }
}

pub fn assert_likeliest(board: &impl Ask) {
    let ours = board.best_chain().finish_chances();
    for other in board.every_chain().iter().map(|play| play.finish_chances()) {
        assert!(ours.iter().zip(other).all(|(&ours, other)| ours >= other - 1e-12), "{board:?}");
    }
}

pub fn assert_solved_figures(board: &impl Ask, random: &mut Random) {
    let (goal, start) = (board.goal(), random.between(0, board.goal()));
    let (chain, summary, context) = (board.best_chain(), board.summary(start), (start, board));
    assert_close(summary.mean, to_float(&chain.means()[start]), 1e-12, context);
    assert_close(1e-9 + summary.variance, 1e-9 + to_float(&chain.variance(start)), 1e-11, context);
    assert_close(summary.finish_chance, chain.finish_chances()[start], 1e-12, context);
    let fewest = chain.distribution(start, 10 * goal + 2).iter().position(|&chance| chance > 0.0);
    let fewest = fewest.map_or(f64::INFINITY, |turn| turn as f64);
    assert_eq!(summary.fewest_turns, fewest, "{context:?}");
    let visits = board.visits(start);
    for (square, &visits) in visits[..goal].iter().enumerate() {
        assert_close(visits, to_float(&chain.visits(start, square)), 1e-12, (square, context));
    }
    assert_close(visits[goal], summary.finish_chance, 1e-12, context);
}

pub fn assert_modulo(board: &impl Ask, random: &mut Random) {
    let modulus = random.pick(&[7, 101 * 103, 1 << 40, 998_244_353, (1 << 63) - 25]);
    let residues = match board.modulo(modulus) {
        Err(error) if error.kind == Kind::Inaccurate => {
            return assert!(modulus < 20_000 || modulus == 1 << 40, "{board:?}");
        }
        outcome => outcome.unwrap(),
    };
    assert_residues(&residues, modulus, &board.best_chain().means(), board);
}

pub fn assert_residues(residues: &[u64], modulus: u64, means: &[Option<Exact>], board: &impl Ask) {
    for (&residue, mean) in residues.iter().zip(means) {
        let is_right = mean.as_ref().map_or(residue == NO_RESIDUE, |mean| {
            let excess = whole(residue).numer() * mean.denom() - mean.numer();
            residue < modulus && (excess % modulus).is_zero()
        });
        assert!(is_right, "{residue} modulo {modulus}: {board:?}");
    }
}

/// Returns whether the game was short enough for all but the distribution to be checked too.
pub fn assert_walked_figures(board: &impl Ask, random: &mut Random) -> bool {
    const TURNS: usize = 1000;
    let chain = board.best_chain();
    let starts: Vec<usize> =
        (0..random.between(1, 4)).map(|_| random.between(0, board.goal())).collect();
    let wants: Vec<_> = starts.iter().map(|&start| chain.distribution(start, TURNS)).collect();
    let (start, want, context) = (starts[0], &wants[0], (&starts, board));
    let count = random.below(40);
    let (chances, left) = board.distribution(start, count);
    for (&got, &want) in chances.iter().zip(want) {
        assert_close(1e-15 + got, 1e-15 + want, 1e-12, context);
    }
    assert_close(left + want[..count].iter().sum::<f64>(), 1.0, 1e-12, context);

    let ever = chain.finish_chances();
    let is_cut_short =
        |(&start, want): (&usize, &Vec<f64>)| ever[start] - want.iter().sum::<f64>() > 1e-13;
    if starts.iter().zip(&wants).any(is_cut_short) {
        return false;
    }
    let by = |want: &[f64], turns: usize| want[..turns].iter().sum::<f64>();
    let levels = [0.9, 0.01, 0.5, 0.25, 0.999];
    for (level, got) in levels.into_iter().zip(board.quantiles(start, &levels).unwrap()) {
        let first = (0..TURNS).find(|&turn| by(want, turn + 1) >= level - 1e-13);
        if (ever[start] - level).abs() > 1e-9 {
            assert_eq!(got, first.map_or(f64::INFINITY, |turn| turn as f64), "{level} {context:?}");
        }
    }
    let peak = want.iter().copied().fold(0.0, f64::max);
    let mode = want.iter().position(|&chance| chance > peak * (1.0 - 1e-12));
    let got = board.mode(start).unwrap();
    assert_eq!(got, mode.map_or(f64::INFINITY, |turn| turn as f64), "{context:?}");

    let positions: Vec<u32> = starts.iter().map(|&start| start as u32).collect();
    let means = chain.means();
    assert_length(board, &positions, &wants, starts.iter().any(|&start| means[start].is_some()));

    let wins = board.win_chances(&positions).unwrap();
    for (player, got) in wins.into_iter().enumerate() {
        let wins_on = |turn: usize| {
            let others = (0..starts.len()).filter(|&other| other != player);
            let behind =
                others.map(|other| 1.0 - by(&wants[other], turn + usize::from(other < player)));
            wants[player][turn] * behind.product::<f64>()
        };
        assert!((got - (0..TURNS).map(wins_on).sum::<f64>()).abs() < 1e-12, "{context:?}");
    }
    true
}

/// Plays the turns one by one, given each player's whole distribution.
pub fn assert_length(board: &impl Ask, positions: &[u32], chances: &[Vec<f64>], is_sure: bool) {
    // The turn, the round and the chance of each way to end.
    let (mut endings, mut left, mut turn) = (Vec::new(), vec![1.0; positions.len()], 0.0);
    for round in 0..chances[0].len() {
        for (seat, own) in chances.iter().enumerate() {
            turn += f64::from(round > 0);
            let others = (0..left.len()).filter(|&other| other != seat).map(|other| left[other]);
            endings.push(([turn, round as f64], own[round] * others.product::<f64>()));
            left[seat] -= own[round];
        }
    }
    let (levels, context) = ([0.9, 0.013, 0.5, 0.25, 0.999], (positions, board));
    let (length, turns) = board.length(positions, &levels).unwrap();
    let got =
        [(length.mean_turns, length.variance_turns), (length.mean_rounds, length.variance_rounds)];
    for (count, (got_mean, got_variance)) in got.into_iter().enumerate() {
        let mean_of = |value: &dyn Fn(f64) -> f64| match is_sure {
            true => endings.iter().map(|(counts, chance)| value(counts[count]) * chance).sum(),
            false => f64::INFINITY,
        };
        let mean = mean_of(&|length| length);
        assert_close(1e-4 + got_mean, 1e-4 + mean, 1e-9, context);
        let variance = mean_of(&|length| (length - mean).powi(2));
        assert_close(1e-4 + got_variance, 1e-4 + variance, 1e-7, context);
    }
    let ever: f64 = endings.iter().map(|(_, chance)| chance).sum();
    for (level, got) in levels.into_iter().zip(turns).filter(|it| (it.0 - ever).abs() > 1e-9) {
        let mut over = 0.0;
        let first = endings.iter().find(|(_, chance)| {
            over += chance;
            over >= level - 1e-13
        });
        assert_eq!(
            got,
            first.map_or(f64::INFINITY, |(counts, _)| counts[0]),
            "{level} {context:?}"
        );
    }
}
