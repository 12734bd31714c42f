//! Exact means, where the best play beats another by less than a double can show.

use super::{
    ask::Ask,
    checks::assert_residues,
    exact::{Board, Exact, Rows, whole},
    jump,
    tables::{row, small_table},
};
use crate::{
    board::Overshoot,
    error::Kind,
    tests::{Random, cases},
};

const PRIME: u64 = (1 << 63) - 25;
const DIE: &[usize] = &[1, 2, 3, 4, 5, 6];
const COIN: &[usize] = &[3, 4];

/// A race to the goal or past it, with a choice each turn. The die and the coin have one mean.
fn race(goal: usize, dice: [&[usize]; 2]) -> Rows {
    let mut moves = Vec::new();
    for square in 0..goal {
        for (choice, faces) in (0..).zip(dice) {
            let targets = faces.iter().map(|face| goal.min(square + face));
            moves.extend(targets.map(|target| row(square, choice, target, 1, 1.0)));
        }
    }
    Rows { goal, moves }
}

fn least_means_of_race(goal: usize) -> Vec<Option<Exact>> {
    let mut means = vec![whole(0_u32); goal + 6];
    for square in (0..goal).rev() {
        let after = |faces: &[usize]| {
            faces.iter().map(|face| &means[square + face]).sum::<Exact>()
                / whole(faces.len() as u64)
        };
        means[square] = whole(1_u32) + after(DIE).min(after(COIN));
    }
    means.into_iter().map(Some).collect()
}

#[test]
fn a_race_has_the_same_exact_mean_in_either_order_of_choices() {
    let known = "275010159462638466148019283835/11603727898301852489443442688";
    assert_eq!(least_means_of_race(82)[0], known.parse().ok());
    // The last needs 1152 bits.
    for goal in [20, 82, 500] {
        let means = least_means_of_race(goal);
        for table in [race(goal, [DIE, COIN]), race(goal, [COIN, DIE])] {
            assert_residues(&table.modulo(PRIME).unwrap(), PRIME, &means, &table);
        }
    }
}

#[test]
fn plays_too_close_to_tell_apart_in_a_large_race_get_no_exact_mean() {
    assert_eq!(race(2500, [DIE, COIN]).modulo(PRIME).unwrap_err().kind, Kind::Limit);
}

fn assert_least_of_every_play(board: &impl Ask) {
    let all: Vec<_> = board.every_chain().iter().map(|play| play.means()).collect();
    let least = |square: usize| all.iter().filter_map(|means| means[square].clone()).min();
    let means: Vec<_> = (0..=board.goal()).map(least).collect();
    assert_residues(&board.modulo(PRIME).unwrap(), PRIME, &means, board);
}

/// A weight in much the same ratio to the others.
fn nudged(weight: f64, random: &mut Random) -> f64 {
    weight * 2_f64.powi(50) + if weight > 0.0 { random.below(2) as f64 } else { 0.0 }
}

#[test]
fn a_choice_and_its_nudged_copy_are_told_apart() {
    for seed in cases(150) {
        let random = &mut Random(seed);
        let mut table = small_table(random);
        table.moves.retain(|row| row.choice == u32::MAX);
        for mut copy in table.moves.clone().into_iter().filter(|row| row.source < 3) {
            (copy.choice, copy.weight) = (0, nudged(copy.weight, random));
            table.moves.push(copy);
        }
        assert_least_of_every_play(&table);
    }
}

#[test]
fn optional_jumps_between_all_but_equal_squares_are_decided() {
    for seed in cases(40) {
        let random = &mut Random(seed);
        // With a fair die, the mean is 6 from each of the last six squares.
        let jumps = (4..7).map(|source| jump(source, random.between(7, 9), true)).collect();
        let mut board = Board::with_fair_die(10, Overshoot::Stay, jumps);
        board.weights.iter_mut().for_each(|weight| *weight = nudged(*weight, random));
        assert_least_of_every_play(&board);
    }
}
