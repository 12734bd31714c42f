//! The figures that need the game followed turn by turn.
//!
//! The walk runs from every node at once, so any number of players costs the same as one. Once its
//! shape has settled, the rest is a geometric `tail`, so a long game costs only its settling time.

mod cycles;
mod delays;
mod distribution;
mod free;
mod length;
mod moments;
mod players;
mod quantiles;
mod step;
mod tail;
mod wins;

pub use distribution::{distribution, mode};
pub use length::{length, quantiles};
pub use moments::Length;
pub use tail::MAX_WALK;
pub use wins::win_chances;
