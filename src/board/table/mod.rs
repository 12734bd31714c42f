//! Any race game, as a table of moves.

mod choices;
mod first;
mod groups;
mod guess;
mod pace;
mod play;
mod read;

pub use choices::Table;
pub use first::first_policy;
pub use read::Move;
