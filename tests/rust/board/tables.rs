//! Tables of moves.

use super::{
    ask::Ask,
    checks::{
        assert_best, assert_likeliest, assert_modulo, assert_solved_figures, assert_walked_figures,
    },
    exact::{Rows, to_float, whole},
};
use crate::{
    board::Move,
    error::{Array, Kind},
    tests::{Random, assert_close, cases},
};

pub fn row(source: usize, choice: u32, target: usize, turns: u32, weight: f64) -> Move {
    Move { source: source as u32, choice, target: target as u32, turns, weight }
}

/// The same game with its squares, but for the goal, and its rows in a random order; and where each
/// square has gone.
pub fn shuffled(table: &Rows, random: &mut Random) -> (Rows, Vec<usize>) {
    let mut squares: Vec<usize> = (0..=table.goal).collect();
    random.shuffle(&mut squares[..table.goal]);
    let at = |square: u32| squares[square as usize] as u32;
    let moved = |row: &Move| Move { source: at(row.source), target: at(row.target), ..*row };
    let mut moves: Vec<Move> = table.moves.iter().map(moved).collect();
    random.shuffle(&mut moves);
    (Rows { goal: table.goal, moves }, squares)
}

/// With dead ends, free loops, rows of no weight and repeated rows.
fn random_table(random: &mut Random, goal: usize, choosers: usize) -> Rows {
    let prices = random.pick(&[&[1][..], &[0, 1], &[0, 0, 0, 1], &[0, 1, 2, 7], &[0, 3, 6], &[0]]);
    let (dead_ends, mut moves) = (random.pick(&[0, 0, 15]), Vec::new());
    for source in 0..goal {
        let choices = if random.below(goal) < choosers { random.between(2, 3) } else { 1 };
        for choice in 0..if random.percent(dead_ends) { 0 } else { choices } {
            for index in 0..random.pick(&[1, 1, 2, 3, 4]) {
                let weight = if index == 0 { 1.0 } else { random.pick(&[0.0, 1.0, 2.0, 5.0]) };
                let (target, name) = (random.between(0, goal), [u32::MAX, 0, 9][choice]);
                moves.push(row(source, name, target, random.pick(prices), weight));
            }
        }
    }
    if random.percent(70) {
        random.shuffle(&mut moves);
    }
    Rows { goal, moves }
}

pub fn small_table(random: &mut Random) -> Rows {
    let goal = random.between(0, 7);
    random_table(random, goal, 3)
}

#[test]
fn the_play_is_the_fastest_or_else_the_likeliest_to_finish() {
    for table in cases(2000).map(|seed| small_table(&mut Random(seed))) {
        assert_best(&table, 1e-12);
        assert_likeliest(&table);
    }
}

#[test]
fn every_figure_is_exact() {
    let is_complete = |&seed: &u64| {
        let random = &mut Random(seed);
        let table = small_table(random);
        assert_solved_figures(&table, random);
        assert_modulo(&table, random);
        assert_walked_figures(&table, random)
    };
    assert!(cases(500).filter(is_complete).count() > cases(500).count() / 2);
}

#[test]
fn uses_are_the_visits_shared_by_weight() {
    for table in cases(500).map(|seed| small_table(&mut Random(seed))) {
        let (take, visits) = (table.solve().unwrap().1, table.visits(0));
        for ((row, take), got) in table.moves.iter().zip(take).zip(table.uses(0)) {
            let fellows =
                table.moves.iter().filter(|it| (it.source, it.choice) == (row.source, row.choice));
            let share = f64::from(take) * row.weight / fellows.map(|it| it.weight).sum::<f64>();
            let want = if share > 0.0 { share * visits[row.source as usize] } else { 0.0 };
            assert_close(got, want, 1e-14, &table);
        }
    }
}

/// The most by which any choice beats these means, or all fall short of them, relatively.
pub fn bellman_error(table: &Rows, turns: &[f64]) -> f64 {
    let mut choices = std::collections::BTreeMap::<_, (f64, f64)>::new();
    for row in table.moves.iter().filter(|row| row.weight > 0.0) {
        let (sum, total) = choices.entry((row.source as usize, row.choice)).or_default();
        *sum += row.weight * (f64::from(row.turns) + turns[row.target as usize]);
        *total += row.weight;
    }
    let mut best = vec![f64::INFINITY; table.goal];
    choices
        .iter()
        .for_each(|(&(square, _), (sum, total))| best[square] = best[square].min(sum / total));
    let error =
        |(&best, &own): (&f64, &f64)| if best == own { 0.0 } else { (best / own - 1.0).abs() };
    best.iter().zip(turns).map(error).max_by(f64::total_cmp).unwrap()
}

#[test]
fn tables_large_enough_to_be_renumbered_are_exact() {
    for seed in cases(6) {
        let random = &mut Random(seed);
        let table = random_table(random, 120, 60);
        let (turns, chain) = (table.solve().unwrap().0, table.best_chain());
        assert!(bellman_error(&table, &turns) < 1e-12, "seed {seed}");
        for (got, want) in turns.into_iter().zip(chain.means()) {
            assert_close(got, to_float(&want), 1e-12, seed);
        }
        assert_modulo(&table, random);
        assert_walked_figures(&table, random);
    }
}

#[test]
fn large_random_tables_meet_their_equations() {
    for seed in cases(9) {
        let table = random_table(&mut Random(seed), 3000, [0, 1500, 3000][seed as usize % 3]);
        let turns = table.solve().unwrap_or_else(|error| panic!("{error:?}: seed {seed}")).0;
        assert!(bellman_error(&table, &turns) < 1e-10, "seed {seed}");
        let Some(start) = turns.iter().position(|&turns| turns.is_finite()) else { continue };
        let costs = table.uses(start).into_iter().zip(&table.moves);
        let total = costs.map(|(uses, row)| uses * f64::from(row.turns)).sum();
        assert_close(total, turns[start], 1e-9, seed);
    }
}

#[test]
fn a_free_gain_far_below_rounding_is_found() {
    // Pay 10 now, or flip coins for nothing until that many heads in a row lead to a price of 1.
    for heads in [10, 100, 500] {
        let mut moves = vec![row(0, 1, heads + 1, 10, 1.0), row(heads, 0, heads + 1, 1, 1.0)];
        moves.extend((0..heads).flat_map(|at| [row(at, 0, at + 1, 0, 1.0), row(at, 0, 0, 0, 1.0)]));
        let table = shuffled(&Rows { goal: heads + 1, moves }, &mut Random(1)).0;
        for &turns in &table.solve().unwrap().0[..=heads] {
            assert_close(turns, 1.0, 1e-12, heads);
        }
    }
}

#[test]
fn pig_does_not_depend_on_its_numbering() {
    const TARGET: usize = 100;
    // A square for each banked score and turn total.
    let at = |banked: usize, total: usize| match banked + total < TARGET {
        true => banked * (2 * TARGET + 1 - banked) / 2 + total,
        false => TARGET * (TARGET + 1) / 2,
    };
    let mut table = Rows { goal: at(TARGET, 0), moves: Vec::new() };
    for (banked, total) in
        (0..TARGET).flat_map(|banked| (0..TARGET - banked).map(move |it| (banked, it)))
    {
        let source = at(banked, total);
        table.moves.push(row(source, 0, at(banked + total, 0), 1, 1.0));
        table.moves.push(row(source, 1, at(banked, 0), 1, 1.0));
        for target in (2..=6).map(|face| at(banked, total + face)) {
            table.moves.push(row(source, 1, target, (target == table.goal).into(), 1.0));
        }
    }
    let turns = table.solve().unwrap().0;
    assert!(bellman_error(&table, &turns) < 1e-11);
    let (other, squares) = shuffled(&table, &mut Random(1));
    let others = other.solve().unwrap().0;
    squares
        .iter()
        .zip(turns)
        .for_each(|(&square, want)| assert_close(others[square], want, 1e-10, square));
    assert_eq!(other.quantiles(squares[0], &[0.5]).unwrap(), table.quantiles(0, &[0.5]).unwrap());
}

#[test]
fn hi_ho_cherry_o_matches_its_known_figures() {
    let spins = |held: usize| {
        let back = held.saturating_sub(2);
        [held + 1, held + 2, held + 3, held + 4, back, back, 0]
            .map(|to| row(held, 0, to.min(10), 1, 1.0))
    };
    let table = Rows { goal: 10, moves: (0..10).flat_map(spins).collect() };
    assert_close(table.summary(0).mean, 494_813_746.0 / 31_313_403.0, 1e-14, "the mean");
    assert_close(table.win_chances(&[0, 0]).unwrap()[0], 0.5187, 1e-4, "the first of two");
    let prime = 1_000_000_007;
    let scaled = whole(table.modulo(prime).unwrap()[0] * 31_313_403 % prime);
    assert_eq!(scaled, whole(494_813_746_u64));
}

#[test]
fn huge_prices_are_counted_in_their_common_unit() {
    let price = 2_000_000_000;
    let table =
        Rows { goal: 1, moves: vec![row(0, 0, 0, price, 1.0), row(0, 0, 1, 2 * price, 1.0)] };
    assert_eq!(table.summary(0).fewest_turns, 4e9);
    assert_eq!(table.quantiles(0, &[0.5, 0.7]).unwrap(), [4e9, 6e9]);
    assert_eq!(table.distribution(0, 100), (vec![0.0; 100], 1.0));
}

#[test]
fn a_bad_row_is_named() {
    let bad_rows = [
        (row(2, 0, 0, 1, 1.0), Kind::Invalid),
        (row(3, 0, 0, 1, 1.0), Kind::Invalid),
        (row(0, 0, 3, 1, 0.0), Kind::Invalid),
        (row(0, 0, 1, 1, -1.0), Kind::Invalid),
        (row(0, 0, 1, 1, f64::NAN), Kind::Invalid),
        (row(0, 0, 1, 1, f64::INFINITY), Kind::Invalid),
        (row(0, 1, 1, 1, 0.0), Kind::Invalid),
        (row(0, 0, 1, 1, 1e-320), Kind::Inaccurate),
        (row(0, 0, 1, 1, 0.5), Kind::Invalid),
    ];
    for (bad, kind) in bad_rows {
        let table = Rows { goal: 2, moves: vec![row(1, 0, 2, 1, 1.0), bad, row(0, 0, 1, 1, 1.0)] };
        let error = table.modulo(101).unwrap_err();
        assert_eq!((error.kind, error.element), (kind, Some((Array::Moves, 1))), "{bad:?}");
    }
    for modulus in [0, 1, 1 << 63] {
        assert_eq!(
            Rows { goal: 0, moves: vec![] }.modulo(modulus).unwrap_err().kind,
            Kind::Invalid
        );
    }
}
