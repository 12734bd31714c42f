//! Quantiles, the mode and win chances where a plain walk would not end, or rounding could decide.

use super::{
    ask::Ask,
    checks::assert_length,
    exact::{Board, Rows},
    gauntlet, jump,
    tables::row,
};
use crate::{
    board::{Move, Overshoot},
    error::Kind,
    tests::{Random, assert_close, cases},
};

#[test]
fn a_level_at_the_chance_of_finishing_is_reached_only_by_a_longest_game() {
    // Half of these games stick on square 2, and the others may stay put for any number of turns.
    let fair = Board::with_fair_die(3, Overshoot::Stay, vec![]);
    let board = Board { weights: vec![0.0, 1.0, 1.0, 1.0], ..fair };
    assert_eq!(board.quantiles(0, &[0.5, 0.5_f64.next_up()]).unwrap(), [f64::INFINITY; 2]);
    // The chance of finishing after turn n is 3^-n / 2.
    let levels = [0.5 - 1e-6, 0.5 - 1e-13, 0.5_f64.next_down()];
    assert_eq!(board.quantiles(0, &levels).unwrap(), [12.0, 27.0, 34.0]);

    for (wins, level) in [(7.0, 0.7), (9.0, 0.9)] {
        let moves =
            vec![row(0, 0, 1, 1, 10.0 - wins), row(0, 0, 2, 1, 1.0), row(0, 0, 2, 5, wins - 1.0)];
        let mut table = Rows { goal: 2, moves };
        assert_eq!(table.quantiles(0, &[level, level.next_up()]).unwrap(), [5.0, f64::INFINITY]);
        table.moves.push(row(0, 0, 0, 1, 1.0));
        assert_eq!(table.quantiles(0, &[level]).unwrap(), [f64::INFINITY]);
    }
}

#[test]
fn a_level_at_which_the_chance_lingers_is_reached_only_if_it_gets_there() {
    // Half of the games go to square 1, and the others finish on one late turn.
    let median = |late: u32, goal: usize, early: Vec<Move>| {
        let moves = [vec![row(0, 0, 1, 1, 1.0), row(0, 0, goal, late, 1.0)], early].concat();
        Rows { goal, moves }.quantiles(0, &[0.5]).unwrap()[0]
    };
    for (late, period) in [(39, 1), (40, 1), (200, 3), (5000, 1)] {
        let endless = vec![row(1, 0, 2, 1, 2.0), row(1, 0, 1, period, 1.0)];
        assert_eq!(median(late, 2, endless), f64::from(late), "period {period}");
    }
    for tries in [1, 10, 20, 30, 60] {
        let goal = tries + 1;
        let limited =
            (1..goal).flat_map(|at| [row(at, 0, goal, 1, 2.0), row(at, 0, at + 1, 1, 1.0)]);
        assert_eq!(median(100, goal, limited.collect()), 1.0 + tries as f64);
    }
}

/// Checks the tail against a distribution that is long enough to hold every game.
fn assert_tail(game: &impl Ask, starts: &[u32], turns: usize) {
    let chances: Vec<_> =
        starts.iter().map(|&start| game.distribution(start as usize, turns).0).collect();
    let (mut finished, mut wins) = (vec![0.0; starts.len()], vec![0.0; starts.len()]);
    let ever = game.summary(starts[0] as usize).finish_chance;
    let (levels, mut quantiles) = ([0.03, 0.3, 0.5, 0.99].map(|part| part * ever), Vec::new());
    for turn in 0..turns {
        for (seat, chances) in chances.iter().enumerate() {
            let others = finished.iter().enumerate().filter(|&(other, _)| other != seat);
            wins[seat] += chances[turn] * others.map(|(_, done)| 1.0 - done).product::<f64>();
            finished[seat] += chances[turn];
        }
        while levels.get(quantiles.len()).is_some_and(|&level| finished[0] >= level) {
            quantiles.push(turn as f64);
        }
    }
    assert_close(finished[0], ever, 1e-10, "the distribution is whole");
    assert_eq!(game.quantiles(starts[0] as usize, &levels).unwrap(), quantiles, "{game:?}");
    let peak = chances[0].iter().copied().fold(0.0, f64::max);
    assert_close(chances[0][game.mode(starts[0] as usize).unwrap() as usize], peak, 1e-13, game);
    for (got, want) in game.win_chances(starts).unwrap().into_iter().zip(wins) {
        assert_close(got, want, 1e-10, game);
    }
    let is_sure = starts.iter().any(|&start| game.summary(start as usize).mean.is_finite());
    assert_length(game, starts, &chances, is_sure);
}

#[test]
fn the_tail_agrees_with_the_walk() {
    for seed in cases(16) {
        let random = &mut Random(seed);
        // A walk that drifts away from the goal, in some with a period, and in some a dead end.
        let (up, down) = random.pick(&[(1, 1), (1, 2), (0, 1), (3, 2), (2, 4)]);
        let mut moves = vec![row(0, 0, 1, up, 1.0), row(5, 0, 6, 1, [0.0, 0.5][seed as usize % 2])];
        for square in 1..6 {
            moves.push(row(square, 0, if square == 5 { 7 } else { square + 1 }, up, 1.0));
            moves.push(row(square, 0, square - 1, down, 3.0));
        }
        assert_tail(&Rows { goal: 7, moves }, &[0, 3, 6, 0, 4][..random.between(1, 5)], 100_000);
    }
    // Only the player on square 0 is sure to finish, and all are equally slow.
    let mut moves = vec![row(0, 0, 0, 1, 999.0), row(0, 0, 3, 1, 1.0)];
    moves.extend([row(1, 0, 1, 1, 999.0), row(1, 0, 2, 1, 0.75), row(1, 0, 3, 1, 0.25)]);
    assert_tail(&Rows { goal: 3, moves }, &[1, 0, 2, 1], 50_000);
    let mut board = gauntlet(24);
    board.rules.extra_roll_face = 6;
    assert_tail(&board, &[0, 18, 6], 50_000);
}

#[test]
fn a_periodic_game_with_a_huge_mean_has_a_tail() {
    let mut moves = vec![row(0, 0, 1, 1, 1.0)];
    moves.extend((1..20).flat_map(|at| [row(at, 0, at + 1, 1, 1.0), row(at, 0, at - 1, 1, 5.0)]));
    let table = Rows { goal: 20, moves };
    let median = table.quantiles(0, &[0.5]).unwrap()[0];
    assert_close(median, table.summary(0).mean * 2_f64.ln(), 1e-11, "the median");
    assert_eq!(median % 2.0, 0.0);
}

#[test]
fn a_period_as_large_as_a_million_turns_has_a_tail() {
    let table = Rows { goal: 1, moves: vec![row(0, 0, 1, 1, 1.0), row(0, 0, 0, 1_000_000, 2.0)] };
    // (2/3)^35 is the first power below a millionth.
    assert_eq!(table.quantiles(0, &[0.5, 0.999_999]).unwrap(), [1_000_001.0, 34_000_001.0]);
    assert_close(table.win_chances(&[0, 0]).unwrap()[0], 0.6, 1e-12, "the first player");
}

#[test]
fn a_huge_mean_is_geometric() {
    let board = gauntlet(144);
    let (mean, turns) = (board.summary(0).mean, board.quantiles(0, &[1e-6, 0.5, 0.999]).unwrap());
    for (got, level) in turns.into_iter().zip([1e-6_f64, 0.5, 0.999]) {
        assert_close(got, -mean * (-level).ln_1p(), 1e-10, level);
    }
    // Twenty-four sixes.
    assert_eq!(board.mode(0).unwrap(), 24.0);
    let wins = board.win_chances(&[0, 138]).unwrap();
    assert_close(wins[0], 5.0 / 12.0, 1e-12, "the second finishes at once or starts again");
    assert_eq!(board.quantiles(138, &[0.1]).unwrap(), [1.0]);
}

#[test]
fn fifty_snakes_and_no_ladders_are_answered() {
    for seed in cases(6) {
        let random = &mut Random(seed);
        let mut sources: Vec<usize> = (1..1000).collect();
        random.shuffle(&mut sources);
        let snakes = sources[..50].iter().map(|&source| jump(source, random.below(source), false));
        let board = Board::with_fair_die(1000, Overshoot::Stay, snakes.collect());
        // For a wait and then a geometric length, the moments give the rest.
        let summary = board.summary(0);
        let (mean, deviation) = (summary.mean, summary.variance.sqrt());
        let median = board.quantiles(0, &[0.5]).unwrap()[0];
        let want = mean - deviation * (1.0 - 2_f64.ln());
        assert!(mean > 1e4 && (median - want).abs() < 1.5, "{median}, {want}, {summary:?}");
        let wins = board.win_chances(&[0, 0]).unwrap();
        assert_close(wins[0] + wins[1], 1.0, 1e-11, seed);
        assert_close(wins[0] - wins[1], 0.5 / deviation, 1e-2, seed);
        let chances = board.distribution(0, 5000).0;
        let peak = chances.iter().copied().fold(0.0, f64::max);
        assert_eq!(chances[board.mode(0).unwrap() as usize], peak, "seed {seed}");
    }
}

#[test]
fn a_walk_that_cannot_settle_in_time_is_refused() {
    let board = Board::with_fair_die(300_000, Overshoot::Win, vec![]);
    assert_eq!(board.quantiles(0, &[0.5]).unwrap_err().kind, Kind::Limit);
    assert_eq!(board.win_chances(&[0, 0]).unwrap_err().kind, Kind::Limit);
    assert_eq!(board.length(&[0, 0], &[]).unwrap_err().kind, Kind::Limit);
    assert_eq!(board.mode(0).unwrap_err().kind, Kind::Limit);
}

#[test]
fn players_share_out_a_huge_mean() {
    for goal in [144, 900] {
        let board = gauntlet(goal);
        let (mean, (length, turns)) =
            (board.summary(0).mean, board.length(&[0; 4], &[0.5]).unwrap());
        assert_close(length.mean_turns, mean, 1e-9, goal);
        assert_close(length.variance_rounds, (mean / 4.0).powi(2), 1e-9, goal);
        assert_close(turns[0], mean * 2_f64.ln(), 1e-9, goal);
    }
}

/// Square 0 finishes at once, but for one game in 10^40 that goes to `rare`. Square 1 is a dead
/// end, and square 2 has a mean of 10^50.
fn nearly_always_quick(rare: usize) -> Rows {
    let moves = [(0, 3, 1.0), (0, rare, 1e-40), (2, 2, 1.0), (2, 3, 1e-50)];
    Rows { goal: 3, moves: moves.map(|(from, to, weight)| row(from, 0, to, 1, weight)).to_vec() }
}

#[test]
fn a_rare_long_game_counts_in_the_length() {
    for (rare, positions) in [(2, &[0][..]), (1, &[0, 2])] {
        let length = nearly_always_quick(rare).length(positions, &[]).unwrap().0;
        assert_close(length.mean_rounds, 1.0 + 1e10, 1e-9, rare);
        assert_close(length.variance_rounds, 2e60, 1e-9, rare);
    }
}

#[test]
fn a_tiny_chance_that_is_left_keeps_its_digits() {
    for rare in [1, 2] {
        assert_close(nearly_always_quick(rare).distribution(0, 9).1, 1e-40, 1e-14, rare);
    }
    // Each turn finishes half the games, and the first traps one in 10^60.
    let moves = [(0, 1, 1.0), (0, 2, 1e-60), (0, 3, 1.0), (1, 1, 1.0), (1, 3, 1.0)];
    let moves = moves.map(|(from, to, weight)| row(from, 0, to, 1, weight)).to_vec();
    let left = Rows { goal: 3, moves }.distribution(0, 131).1;
    assert_close(left, 0.5_f64.powi(130), 1e-13, "about 7e-40");
}

#[test]
fn a_level_at_the_chance_that_anybody_finishes_is_reached_by_the_last_who_can() {
    let moves = vec![row(0, 0, 2, 1, 1.0), row(0, 0, 3, 5, 1.0), row(1, 0, 0, 2, 1.0)];
    let levels = [0.5, 0.75, 0.75_f64.next_up()];
    let (length, turns) = Rows { goal: 3, moves }.length(&[2, 1, 0], &levels).unwrap();
    assert_eq!((length.mean_turns, turns), (f64::INFINITY, vec![15.0, 20.0, f64::INFINITY]));
}
