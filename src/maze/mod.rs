//! How long a keeper who switches lifts can delay a shortest-path runner.
//!
//! The game is a longest path over the steps that some setting of the gates forces. `search`
//! decides any one step exactly, but that costs a search of the maze, so `pruning` and `lone_lifts`
//! avoid nearly all of it. `answers` picks the graph that suits the input.

mod answers;
mod audit;
mod containers;
mod exploit;
mod fix;
mod graph;
mod level;
mod lone_lifts;
mod pruning;
mod search;
mod solve;

#[cfg(test)]
pub use answers::keepers_move;
pub use answers::{audit, best_move, play, solve, steps};
pub use audit::Finding;
pub use exploit::play::Action;
pub use fix::fix;
pub use level::{
    grid::Grid,
    rules::{DIAGONAL, Diagonals, Link, MAX_LINKS, Rules, STRAIGHT, StepOrder},
};
pub use search::forcing::MAX_SEARCHES;
pub use solve::longest::{FOREVER, NO_ROUTE, WALL};
