//! How long a keeper who switches lifts can delay a shortest-path runner.
//!
//! The game is a longest path over the steps that some setting of the gates forces. `search`
//! decides any one step exactly, but that costs a search of the maze, so `pruning` and `lone_lifts`
//! avoid nearly all of it. `answers` picks the graph that suits the input.

mod answers;
mod audit;
mod chase;
mod containers;
mod exploit;
mod fix;
mod goal;
mod graph;
mod level;
mod lone_lifts;
mod pruning;
#[cfg(any(test, target_family = "wasm"))]
mod route;
mod search;
mod solve;
mod telling;
mod verdict;

pub use answers::{best_move, play, solve, steps};
#[cfg(test)]
pub use answers::{keepers_move, steps_by_plain_race};
pub use audit::Finding;
pub use chase::audit_beside_gates;
#[cfg(test)]
pub use chase::try_targets;
pub use exploit::play::{Action, Event};
pub use goal::{audit, fix};
pub use level::{
    grid::Grid,
    rules::{DIAGONAL, Diagonals, Link, MAX_LINKS, Rules, STRAIGHT, StepOrder},
};
#[cfg(any(test, target_family = "wasm"))]
pub use route::route;
pub use search::forcing::MAX_SEARCHES;
pub use solve::longest::{FOREVER, NO_ROUTE, WALL};
pub use telling::{CUE_CLOSE, CUE_OPEN, exploit};
pub use verdict::{Safety, Verdict, check};
