//! Any race game, as a table of moves.

mod choices;
mod first;
mod guess;
mod pace;
mod play;
mod read;
mod wave;

pub use choices::Table;
pub use first::first_policy;
pub use read::Move;
