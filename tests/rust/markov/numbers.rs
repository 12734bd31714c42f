//! The number types and the heap.

use crate::{
    markov::{
        graph::heap::Heap,
        number::{
            arithmetic::Arithmetic,
            modular::Modular,
            wide::{Wide, Wides},
        },
    },
    tests::{Random, assert_close, board::exact::Exact, cases, run},
};
use num_traits::{ToPrimitive, Zero};

fn exact(value: f64) -> Exact {
    Exact::from_float(value).unwrap()
}

fn random_double(random: &mut Random, orders: usize) -> f64 {
    let power = random.below(2 * orders + 1) as i32 - orders as i32;
    (1.0 + random.below(1 << 30) as f64 / 1_000_000_007.0) * 2_f64.powi(power)
}

/// Peels doubles off the wide number until what is left is within its last bits.
fn assert_nearly<const LIMBS: usize>(got: Wide<LIMBS>, want: Exact) {
    let (mut sum, mut left) = (Wide::ZERO, want.clone());
    for _ in 0..2 * LIMBS {
        // A little short, so that what is left stays positive.
        let part = left.to_f64().unwrap() * (1.0 - 1e-12);
        if part > 1e-300 {
            (sum, left) = (sum + Wide::from_f64(part), left - exact(part));
        }
    }
    let bound = (want * exact(0.5).pow(64 * LIMBS as i32 - 8) + left).to_f64().unwrap();
    assert!(got.minus(sum).abs() <= bound, "{got:?} is not {sum:?}");
}

fn check_wide<const LIMBS: usize>(random: &mut Random) {
    let wides = Wides::<LIMBS>::default();
    let [a, b, c] = [0; 3].map(|_| random_double(random, 100));
    let [wide_a, wide_b, wide_c] = [a, b, c].map(Wide::from_f64);
    let got = wides.mul_add(wide_a, wides.recip(wide_b + wide_c), wide_c);
    assert_nearly(got, exact(a) / (exact(b) + exact(c)) + exact(c));
    assert_eq!(wide_a.partial_cmp(&wide_b), a.partial_cmp(&b));
    assert_eq!((wide_a.to_f64(), (wide_a + Wide::ZERO * wide_b).to_f64()), (a, a));
    assert_close(wide_a.minus(wide_b), a - b, 3e-16, (a, b));
}

#[test]
fn wide_numbers_keep_all_but_their_last_bits() {
    for seed in cases(200) {
        check_wide::<3>(&mut Random(seed));
        check_wide::<18>(&mut Random(seed));
    }
}

#[test]
fn wide_numbers_pass_the_range_of_a_double() {
    let [huge, tiny] = [f64::MAX, 3e-320].map(Wide::<3>::from_f64);
    assert_eq!(((huge * huge).to_f64(), Wide::<3>::ZERO.to_f64()), (f64::INFINITY, 0.0));
    assert_close(
        (huge * huge * tiny).to_f64(),
        f64::MAX * 3e-320 * f64::MAX,
        1e-15,
        "and come back",
    );
}

#[test]
fn residues_match_plain_division() {
    let word =
        |random: &mut Random| (0..4).fold(0, |word, _| word << 16 | random.below(1 << 16) as u64);
    for seed in cases(20_000) {
        let random = &mut Random(seed);
        let modulus = (word(random) >> random.between(1, 62)).max(2);
        let modular = Modular::new(modulus);
        let [a, b, c] =
            [0; 3].map(|_| [word(random) % modulus, modulus - 1][usize::from(random.percent(10))]);
        let reduced = |value: u128| (value % u128::from(modulus)) as u64;
        assert_eq!(
            modular.mul_add(a, b, c),
            reduced(u128::from(a) * u128::from(b) + u128::from(c))
        );
        assert_eq!(modular.add(a, b), reduced(u128::from(a + b)));
        let is_unit = a != 0 && *Exact::new(a.into(), modulus.into()).denom() == modulus.into();
        assert_eq!(modular.mul(a, modular.recip(a)), u64::from(is_unit), "{a} modulo {modulus}");
        assert_eq!(modular.lacked_a_reciprocal(), !is_unit);
    }
}

#[test]
fn any_double_has_a_residue() {
    const PRIME: u64 = 998_244_353;
    let values = cases(300).map(|seed| random_double(&mut Random(seed), 1000));
    for value in values.chain([0.0, 1.0, 5e-324, f64::MAX, PRIME as f64]) {
        let (residue, value) = (Modular::new(PRIME).number(value), exact(value));
        assert!(residue < PRIME && ((value.denom() * residue - value.numer()) % PRIME).is_zero());
    }
}

#[test]
fn the_heap_sorts() {
    let random = &mut Random(1);
    let mut items: Vec<usize> = (0..1000).map(|_| random.below(300)).collect();
    let popped: Vec<usize> = run(|run| {
        let mut heap = Heap::new(run);
        items.iter().for_each(|&item| heap.push(item).unwrap());
        std::iter::from_fn(|| heap.pop_if(|item| item < 200)).collect()
    });
    items.retain(|&item| item < 200);
    items.sort();
    assert_eq!(popped, items);
}
