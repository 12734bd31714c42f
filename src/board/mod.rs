//! Any snakes-and-ladders game: the best play, and the odds under it.
//!
//! `fate` finds where the game can surely be finished. `optimise` improves the choices there by
//! policy iteration, solving a `system` of linear equations for each play that it tries.

mod eliminate;
mod fate;
mod game;
mod gmres;
mod number;
mod odds;
mod optimise;
mod order;
mod play;
mod system;
mod visits;
mod walk;

pub use game::{Game, Jump, MAX_FACES, Overshoot, Rules, check_sizes};
pub use odds::{Summary, summary};
pub use visits::visits;
pub use walk::{MAX_WALK, distribution, mode, quantiles, win_chances};

use crate::{buffer::Buffer, error::Result, run::Run};
use optimise::optimal_play;
use play::Play;

/// The least expected turns from every square, and whether each jump is taken.
pub fn solve(game: &Game, turns: &mut [f64], take: &mut [u8], run: &Run) -> Result<()> {
    let play = optimal_play(game, turns, run)?;
    take.iter_mut().zip(play.take.iter()).for_each(|(out, &take)| *out = take.into());
    Ok(())
}

/// The best play, without the means if there is nothing to choose.
fn best_play<'a>(game: &'a Game, run: &Run<'a>) -> Result<Play<'a>> {
    if game.has_choices {
        optimal_play(game, &mut Buffer::filled(run, game.squares(), 0.0)?, run)
    } else {
        Play::new(game, run)
    }
}
