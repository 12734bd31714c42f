//! Every figure in `cases/published-boards.json`, which credits its sources.

use super::{
    ask::Ask,
    exact::{Board, Exact},
    jump,
};
use crate::board::Overshoot;
use num_traits::Zero;
use serde_json::Value;

/// To the digits given, or to twelve where more are.
fn assert_matches(got: f64, published: &Value, context: &str) {
    let Some(want) = published.as_f64() else {
        return assert_eq!(
            (got, published.as_str()),
            (f64::INFINITY, Some("infinite")),
            "{context}"
        );
    };
    let decimals = published.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let allowed = (0.5 * 0.1_f64.powi(decimals as i32)).max(1e-12 * want);
    assert!((got - want).abs() <= allowed, "{context}: got {got}, published {want}");
}

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../../cases/published-boards.json")).unwrap()
}

fn whole(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn board_of(case: &Value) -> Board {
    let pairs = case["jumps"].as_array().unwrap().iter();
    let jumps = pairs.map(|pair| jump(whole(&pair[0]), whole(&pair[1]), false));
    let overshoot = if case["overshoot"] == "win" { Overshoot::Win } else { Overshoot::Stay };
    let mut board = Board::with_fair_die(whole(&case["goal"]), overshoot, jumps.collect());
    board.rules.chain = case["chain"] == true;
    board.weights = vec![1.0; whole(&case["faces"])];
    board
}

#[test]
fn milton_bradleys_board_has_its_known_fraction_and_rides() {
    let board = board_of(&cases()[0]);
    let mean: Exact = concat!(
        "225837582538403273407117496273279920181931269186581786048583/",
        "5757472998140039232950575874628786131130999406013041613400"
    )
    .parse()
    .unwrap();
    assert_eq!(board.modulo(998_244_353).unwrap()[0], 828_294_547);
    let prime = (1 << 61) - 1;
    assert!(((mean.denom() * board.modulo(prime).unwrap()[0] - mean.numer()) % prime).is_zero());
    let ladder = board.jumps.iter().position(|jump| jump.source == 28).unwrap();
    assert_matches(board.uses(0)[ladder], &0.576.into(), "the ladder from 28 to 84");
}

#[test]
fn four_players_on_milton_bradleys_board_take_their_known_time() {
    let (length, turns) = board_of(&cases()[0]).length(&[0; 4], &[0.9]).unwrap();
    assert_matches(length.mean_turns, &75.534_638_638.into(), "the turns");
    assert_matches(length.mean_rounds, &19.266_974_8.into(), "the rounds");
    assert_eq!(turns, [116.0]);
}

#[test]
fn published_figures_are_reproduced() {
    for case in cases() {
        let board = board_of(&case);
        let start = whole(&case["start"]);
        let summary = board.summary(start);
        let with_spinner = |faces: usize| {
            Board { weights: vec![1.0; faces], ..board.clone() }.solve().unwrap().0[start]
        };
        let best_spinner =
            || (1..=100).min_by(|&a, &b| with_spinner(a).total_cmp(&with_spinner(b))).unwrap();
        let quantile = |level: f64| board.quantiles(start, &[level]).unwrap()[0];

        for (figure, published) in case["published"].as_object().unwrap() {
            let context = format!("{figure} of {}, from {}", case["name"], case["source"]);
            let shortest = summary.fewest_turns as usize;
            let got = match figure.as_str() {
                "mean" => summary.mean,
                "variance" => summary.variance,
                "shortest" => summary.fewest_turns,
                "chance_of_shortest" => board.distribution(start, shortest + 1).0[shortest],
                "finished_within_100" => 1.0 - board.distribution(start, 101).1,
                "median" => quantile(0.5),
                "mode" => board.mode(start).unwrap(),
                "first_of_two_wins" => board.win_chances(&[start as u32; 2]).unwrap()[0],
                "best_fair_spinner" => best_spinner() as f64,
                "mean_with_best_spinner" => with_spinner(best_spinner()),
                "mean_with_spinner_1" => with_spinner(1),
                "quantiles" => {
                    for (level, turn) in published.as_object().unwrap() {
                        assert_matches(quantile(level.parse().unwrap()), turn, &context);
                    }
                    continue;
                }
                _ => panic!("no test for {context}"),
            };
            assert_matches(got, published, &context);
        }
    }
}
