//! Snakes and ladders. The rolls stay implicit, which is what makes this form fast.

mod first;
mod kernels;
mod play;
mod rules;

pub use first::first_policy;
pub use rules::{Dice, Jump, MAX_FACES, Overshoot, Rules};
