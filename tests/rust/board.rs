//! Small boards under every combination of rules, against exact arithmetic.

use super::{
    Random, assert_close,
    board_exact::{Board, to_float},
    cases,
    ladders::random_board,
    run,
};
use crate::{
    board::{self, Game, Jump, Overshoot, Rules},
    error::{Kind, Result},
    ladders,
    run::Run,
    shape::Shape,
};

impl Board {
    pub fn ask<T>(&self, question: impl FnOnce(&Game, &Run) -> Result<T>) -> Result<T> {
        run(|run| question(&Game::new(self.rules, &self.jumps, &self.weights, run)?, run))
    }

    /// For a question that fills an array.
    pub fn ask_for(
        &self,
        len: usize,
        question: impl FnOnce(&Game, &mut [f64], &Run) -> Result<()>,
    ) -> Result<Vec<f64>> {
        let mut values = vec![f64::NAN; len];
        self.ask(|game, run| question(game, &mut values, run)).map(|()| values)
    }

    pub fn solve(&self) -> Result<(Vec<f64>, Vec<u8>)> {
        let mut take = vec![9; self.jumps.len()];
        let turns = self.ask_for(self.rules.goal + 1, |game, turns, run| {
            board::solve(game, turns, &mut take, run)
        })?;
        Ok((turns, take))
    }

    pub fn distribution(&self, start: usize, count: usize) -> (Vec<f64>, f64) {
        let mut chances = vec![f64::NAN; count];
        let left =
            self.ask(|game, run| board::distribution(game, start, &mut chances, run)).unwrap();
        (chances, left)
    }

    pub fn quantiles(&self, start: usize, levels: &[f64]) -> Result<Vec<f64>> {
        self.ask_for(levels.len(), |game, turns, run| {
            board::quantiles(game, start, levels, turns, run)
        })
    }

    pub fn win_chances(&self, positions: &[u32]) -> Result<Vec<f64>> {
        self.ask_for(positions.len(), |game, wins, run| {
            board::win_chances(game, positions, wins, run)
        })
    }

    pub fn visits(&self, start: usize) -> Vec<f64> {
        self.ask_for(self.rules.goal + 1, |game, visits, run| {
            board::visits(game, start, visits, run)
        })
        .unwrap()
    }
}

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

/// Both the means returned and those of the play returned are the least of any play's.
fn assert_best(board: &Board, tolerance: f64) {
    let (turns, take) = board.solve().unwrap_or_else(|error| panic!("{error:?}: {board:?}"));
    assert!(
        board.jumps.iter().zip(&take).all(|(jump, &take)| take == 1 || take == 0 && jump.optional)
    );
    let ours = board.chain(&take).unwrap().means();
    let all: Vec<_> = board.every_play().iter().map(|play| play.means()).collect();
    for square in 0..turns.len() {
        let best = all.iter().map(|means| to_float(&means[square])).fold(f64::INFINITY, f64::min);
        assert_close(turns[square], best, tolerance, (square, board));
        assert_close(to_float(&ours[square]), best, tolerance, (square, board));
    }
}

#[test]
fn the_play_is_the_fastest_or_else_the_likeliest_to_finish() {
    for board in cases(2500).filter_map(|seed| small_board(&mut Random(seed))) {
        assert_best(&board, 1e-12);
        let ours = board.chain(&board.solve().unwrap().1).unwrap().finish_chances();
        for other in board.every_play().iter().map(|play| play.finish_chances()) {
            assert!(
                ours.iter().zip(other).all(|(&ours, other)| ours >= other - 1e-12),
                "{board:?}"
            );
        }
    }
}

#[test]
fn summaries_and_visits_are_exact() {
    for seed in cases(1500) {
        let random = &mut Random(seed);
        let Some(board) = small_board(random) else { continue };
        let (goal, start) = (board.rules.goal, random.between(0, board.rules.goal));
        let (chain, context) = (board.chain(&board.solve().unwrap().1).unwrap(), (start, &board));
        let summary = board.ask(|game, run| board::summary(game, start, run)).unwrap();
        assert_close(summary.mean, to_float(&chain.means()[start]), 1e-12, context);
        assert_close(
            1e-9 + summary.variance,
            1e-9 + to_float(&chain.variance(start)),
            1e-11,
            context,
        );
        assert_close(summary.finish_chance, chain.finish_chances()[start], 1e-12, context);
        let fewest = chain.distribution(start, goal + 2).iter().position(|&chance| chance > 0.0);
        assert_eq!(
            summary.fewest_turns,
            fewest.map_or(f64::INFINITY, |turn| turn as f64),
            "{context:?}"
        );
        let visits = board.visits(start);
        for (square, &visits) in visits[..goal].iter().enumerate() {
            assert_close(visits, to_float(&chain.visits(start, square)), 1e-12, (square, context));
        }
        assert_close(visits[goal], summary.finish_chance, 1e-12, context);
    }
}

#[test]
fn walked_figures_match_a_plain_forward_walk() {
    const TURNS: usize = 300;
    let mut complete = 0;
    for seed in cases(700) {
        let random = &mut Random(seed);
        let Some(board) = small_board(random) else { continue };
        let chain = board.chain(&board.solve().unwrap().1).unwrap();
        let starts: Vec<usize> =
            (0..random.between(1, 4)).map(|_| random.between(0, board.rules.goal)).collect();
        let wants: Vec<_> = starts.iter().map(|&start| chain.distribution(start, TURNS)).collect();
        let (start, want, context) = (starts[0], &wants[0], (&starts, &board));
        let count = random.below(40);
        let (chances, left) = board.distribution(start, count);
        chances
            .iter()
            .zip(want)
            .for_each(|(&got, &want)| assert_close(1e-15 + got, 1e-15 + want, 1e-12, context));
        assert!((left + want[..count].iter().sum::<f64>() - 1.0).abs() < 1e-13, "{context:?}");

        // The rest needs the plain walk to have seen the end of every game.
        let ever = chain.finish_chances();
        if starts
            .iter()
            .zip(&wants)
            .any(|(&start, want)| ever[start] - want.iter().sum::<f64>() > 1e-13)
        {
            continue;
        }
        complete += 1;
        let by = |want: &[f64], turns: usize| want[..turns].iter().sum::<f64>();
        let levels = [0.9, 0.01, 0.5, 0.25, 0.999];
        for (level, got) in levels.into_iter().zip(board.quantiles(start, &levels).unwrap()) {
            let first = (0..TURNS).find(|&turn| by(want, turn + 1) >= level - 1e-13);
            if (ever[start] - level).abs() > 1e-9 {
                assert_eq!(
                    got,
                    first.map_or(f64::INFINITY, |turn| turn as f64),
                    "{level} {context:?}"
                );
            }
        }
        let peak = want.iter().copied().fold(0.0, f64::max);
        let mode = want.iter().position(|&chance| chance > peak * (1.0 - 1e-12));
        let got = board.ask(|game, run| board::mode(game, start, run)).unwrap();
        assert_eq!(got, mode.map_or(f64::INFINITY, |turn| turn as f64), "{context:?}");

        let wins = board
            .win_chances(&starts.iter().map(|&start| start as u32).collect::<Vec<_>>())
            .unwrap();
        for (player, got) in wins.into_iter().enumerate() {
            let wins_on = |turn: usize| {
                let others = (0..starts.len()).filter(|&other| other != player);
                let behind =
                    others.map(|other| 1.0 - by(&wants[other], turn + usize::from(other < player)));
                wants[player][turn] * behind.product::<f64>()
            };
            assert!((got - (0..TURNS).map(wins_on).sum::<f64>()).abs() < 1e-12, "{context:?}");
        }
    }
    assert!(complete > 300);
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
    let summary = board.ask(|game, run| board::summary(game, 0, run)).unwrap();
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
fn questions_too_long_to_walk_are_refused() {
    let board = gauntlet(144);
    assert_eq!(board.quantiles(0, &[0.5]).unwrap_err().kind, Kind::Limit);
    assert_eq!(board.win_chances(&[0, 0]).unwrap_err().kind, Kind::Limit);
    assert_eq!(board.ask(|game, run| board::mode(game, 0, run)).unwrap_err().kind, Kind::Limit);
    // The mean from here is as huge, but one game in six ends at once.
    assert_eq!(board.quantiles(138, &[0.1]).unwrap(), [1.0]);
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
