//! How long a keeper who switches lifts can delay a shortest-path runner.
//!
//! The game is a longest path over the steps that some setting of the gates forces. `forcing`
//! decides any one step, but costs a search of the maze, so `survey` avoids nearly all of that.

mod containers;
mod exploit;
mod level;
mod movement;
mod search;
mod solve;

pub use exploit::{
    best_move::best_move,
    fix::fix,
    play::{Action, play},
};
pub use level::{
    grid::Grid,
    rules::{DIAGONAL, Diagonals, Rules, STRAIGHT, StepOrder},
};
pub use search::forcing::MAX_SEARCHES;
pub use solve::{FOREVER, NO_ROUTE, WALL, solve, steps};
