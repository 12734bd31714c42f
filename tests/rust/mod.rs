//! Property tests of each solver against an independent naive one. They are built as part of the
//! crate so that they can choose the vector level.

mod board;
#[allow(unsafe_code)]
mod call;
mod header;
mod ladders;
mod markov;
mod maze;
mod run;

use crate::{
    platform::spawn,
    run::{Resources, Run},
    vector::Width,
};

/// Every vector level that this CPU has.
fn widths() -> impl Iterator<Item = Width> {
    Width::available()
}

fn run_with<T>(width: Width, threads: usize, body: impl FnOnce(&Run) -> T) -> T {
    body(&Run::new(&Resources::new(width, threads, spawn, usize::MAX), None))
}

fn run<T>(body: impl FnOnce(&Run) -> T) -> T {
    run_with(Width::Avx512, 1, body)
}

/// How many cases to try: `usual`, times `GRIDPLAY_TEST_SCALE` for a longer or a shorter hunt.
fn cases(usual: u64) -> std::ops::Range<u64> {
    let scale = std::env::var("GRIDPLAY_TEST_SCALE").map_or(1.0, |scale| scale.parse().unwrap());
    0..(usual as f64 * scale).ceil() as u64
}

#[track_caller]
fn assert_close(got: f64, want: f64, tolerance: f64, context: impl std::fmt::Debug) {
    let close = got == want || want.is_finite() && (got - want).abs() <= tolerance * want.abs();
    assert!(close, "got {got:e}, want {want:e}: {context:?}");
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
