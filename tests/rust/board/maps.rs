//! Tables whose moves go every way: grids, and targets at random.

use super::{
    ask::Ask,
    exact::Rows,
    tables::{bellman_error, row, shuffled},
};
use crate::tests::{Random, assert_close, cases};
use std::f64::consts::PI;

/// Where each way leads, clockwise. A step off the edge stays put.
fn neighbours(side: usize, square: usize) -> [usize; 4] {
    let (y, x) = (square / side, square % side);
    let ways = [(y.saturating_sub(1), x), (y, x + 1), (y + 1, x), (y, x.saturating_sub(1))];
    ways.map(|(y, x)| y.min(side - 1) * side + x.min(side - 1))
}

/// From corner to corner. Each choice has a weight for each way, clockwise from the one meant.
fn grid(side: usize, choices: usize, weights: [f64; 4]) -> Rows {
    let (goal, mut moves) = (side * side - 1, Vec::new());
    for square in 0..goal {
        let targets = neighbours(side, square);
        for meant in 0..choices {
            for (veer, &weight) in weights.iter().enumerate().filter(|it| *it.1 > 0.0) {
                moves.push(row(square, meant as u32, targets[(meant + veer) % 4], 1, weight));
            }
        }
    }
    Rows { goal, moves }
}

fn slippery(side: usize) -> Rows {
    grid(side, 4, [8.0, 1.0, 0.0, 1.0])
}

fn random_walk(side: usize) -> Rows {
    grid(side, 1, [1.0; 4])
}

/// Value iteration, until nothing moves. The rows are in order, and each square can finish.
fn iterated_means(table: &Rows) -> Vec<f64> {
    let mut means = vec![0.0; table.goal + 1];
    loop {
        let mut has_moved = false;
        for rows in table.moves.chunk_by(|a, b| a.source == b.source).rev() {
            let by_choice = rows.chunk_by(|a, b| a.choice == b.choice).map(|rows| {
                let after = rows.iter().map(|row| row.weight * means[row.target as usize]);
                1.0 + after.sum::<f64>() / rows.iter().map(|row| row.weight).sum::<f64>()
            });
            let (least, square) = (by_choice.fold(f64::INFINITY, f64::min), rows[0].source);
            has_moved |= least > means[square as usize] * (1.0 + 1e-14);
            means[square as usize] = least;
        }
        if !has_moved {
            return means;
        }
    }
}

#[test]
fn a_slippery_grid_has_the_iterated_means_however_it_is_numbered() {
    for (side, weights) in [(60, [8.0, 1.0, 0.0, 1.0]), (40, [4.0, 2.0, 1.0, 1.0])] {
        let table = grid(side, 4, weights);
        let (other, squares) = shuffled(&table, &mut Random(1));
        let (turns, others) = (table.solve().unwrap().0, other.solve().unwrap().0);
        for (square, want) in iterated_means(&table).into_iter().enumerate() {
            assert_close(turns[square], want, 1e-9, (side, square));
            assert_close(others[squares[square]], want, 1e-9, (side, square));
        }
    }
}

#[test]
fn a_large_slippery_grid_is_solved() {
    let table = slippery(400);
    let turns = table.solve().unwrap().0;
    assert_close(turns[0], 988.462_512_889_3, 1e-9, "the mean");
    assert!(bellman_error(&table, &turns) < 1e-11);
}

#[test]
fn a_slippery_grid_with_walls_and_pits_meets_its_equations() {
    for seed in cases(4) {
        let (mut table, random) = (slippery(90), &mut Random(seed));
        let mut some = |percent| -> Vec<bool> {
            (0..=table.goal).map(|square| square < table.goal && random.percent(percent)).collect()
        };
        let (is_wall, is_pit) = (some(20), some(seed as usize % 2));
        table.moves.retain(|row| !is_pit[row.source as usize]);
        for row in table.moves.iter_mut().filter(|row| is_wall[row.target as usize]) {
            row.target = row.source;
        }
        assert!(bellman_error(&table, &table.solve().unwrap().0) < 1e-10, "seed {seed}");
    }
}

/// Half the time to go there and back, from the grid's resistance as a sum over its cosine modes.
fn mean_of_random_walk(side: usize) -> f64 {
    let angle = |mode: usize| PI * mode as f64 / (2 * side) as f64;
    let at_corner = |mode| angle(mode).cos().powi(2) * if mode == 0 { 1.0 } else { 2.0 };
    let stiffness = |mode| angle(mode).sin().powi(2);
    let modes = (0..side).flat_map(|across| (0..side).map(move |down| (across, down)));
    let odd = modes.filter(|(across, down)| (across + down) % 2 == 1);
    odd.map(|(a, b)| 2.0 * at_corner(a) * at_corner(b) / (stiffness(a) + stiffness(b))).sum()
}

#[test]
fn a_large_random_walk_has_the_mean_of_its_closed_form() {
    assert_close(mean_of_random_walk(5), iterated_means(&random_walk(5))[0], 1e-10, "the form");
    for side in [5, 100, 400] {
        let mean = random_walk(side).solve().unwrap().0[0];
        assert_close(mean, mean_of_random_walk(side), 1e-9, side);
    }
}

#[test]
fn a_large_random_walk_has_visits_and_an_exact_mean() {
    const PRIME: u64 = 998_244_353;
    let (side, table) = (120, random_walk(120));
    let visits = table.visits(0);
    assert_close(visits[..table.goal].iter().sum(), mean_of_random_walk(side), 1e-9, "visits");
    let residues = table.modulo(PRIME).unwrap();
    for square in 0..table.goal {
        let onward: u64 = neighbours(side, square).map(|next| residues[next]).iter().sum();
        assert_eq!(4 * residues[square] % PRIME, (4 + onward) % PRIME, "{square}");
    }
}

#[test]
fn targets_at_random_give_the_iterated_means() {
    for choices in [1, 2] {
        let (goal, random, mut moves) = (40_000, &mut Random(1), Vec::new());
        for (square, choice) in (0..goal).flat_map(|it| (0..choices).map(move |by| (it, by))) {
            for weight in [1.0, 2.0, 3.0] {
                let target = if random.percent(5) { goal } else { random.below(goal) };
                moves.push(row(square, choice, target, 1, weight));
            }
        }
        let table = Rows { goal, moves };
        for (got, want) in table.solve().unwrap().0.into_iter().zip(iterated_means(&table)) {
            assert_close(got, want, 1e-9, choices);
        }
    }
}

/// The first guess always rushes. Its games are too long for iteration, and its falls overlap too
/// much for elimination, so only `hasten` gets past it.
#[test]
fn a_large_game_is_solved_though_its_tempting_play_cannot_be() {
    let (rooms, room_size) = (20, 2000);
    let (goal, random, mut moves) = (rooms * room_size, &mut Random(1), Vec::new());
    for square in 0..goal {
        let next_room = (square / room_size + 1) * room_size;
        let mut onward =
            |choice| row(square, choice, goal.min(next_room + random.below(room_size)), 1, 1.0);
        let (creep, rush) = (onward(0), onward(1));
        let stay = row(square, 0, square, 1, 9.0);
        let fall = row(square, 1, random.below(next_room), 1, 6.0);
        moves.extend([creep, stay, rush, fall]);
    }
    let table = Rows { goal, moves };
    let turns = table.solve().unwrap().0;
    assert!(turns[0] <= 10.0 * rooms as f64, "creeping all the way is faster than {}", turns[0]);
    assert!(bellman_error(&table, &turns) < 1e-9);
}
