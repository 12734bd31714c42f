//! The numbers that the solvers count in: doubles, `wide` ones, and `modular` ones.
//!
//! Elimination is written once, for any `arithmetic`. Nothing here uses the rest of `markov`.

pub mod arithmetic;
pub mod chances;
pub mod modular;
pub mod wide;
