//! Each player's chance of being first to finish. A tie in turns goes to whoever moves first.

use super::{
    step::{Chances, Walk},
    tail::{Question, walk_until},
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{chain::Chain, policy::Policy, summary::finish_chances},
    run::Run,
};

/// The walk ends once the chance that anyone wins later is below this.
const UNDECIDED: f64 = 1e-14;

/// A tail costs the square of the number of gamblers: the players who may finish and may not.
const MAX_GAMBLERS: usize = 2000;

#[derive(Clone, Copy)]
struct Player {
    start: usize,
    never: f64,
    /// The chance of finishing after the last step counted.
    later: f64,
    /// The chance that nobody later in the order finished on an earlier step.
    none_after: f64,
}

impl Player {
    fn unfinished(self) -> f64 {
        self.never + self.later
    }

    fn is_gambler(self) -> bool {
        self.never > 0.0 && self.later > 0.0
    }
}

/// Writes over the zeros in `wins`.
pub fn win_chances(
    policy: &Policy<impl Chain>,
    starts: &[u32],
    wins: &mut [f64],
    run: &Run,
) -> Result<()> {
    let ever = finish_chances(policy, run)?.0;
    let mut players = Buffer::mapped(run, starts, |start| {
        let (start, later) = (start as usize, ever[start as usize]);
        Player { start, never: 1.0 - later, later, none_after: 1.0 }
    })?;
    let takes_tail = players.iter().filter(|player| player.is_gambler()).count() <= MAX_GAMBLERS;
    let mut walk = Walk::new(policy, starts, |node| ever[node], run)?;
    let question = Question { starts, work: 8 * starts.len(), takes_tail };
    let tail = walk_until(&mut walk, question, |walk| {
        Ok(count_step(&mut players, &walk.chances, |_| 1.0, wins, run)? < UNDECIDED)
    })?;
    let Some(tail) = tail else { return Ok(()) };
    for _ in 0..tail.period {
        walk.advance()?;
        let repeats = repeats(&players, &walk.chances, tail.decay, run)?;
        count_step(&mut players, &walk.chances, |seat| repeats[seat], wins, run)?;
    }
    Ok(())
}

/// Adds each player's chance of winning on this step, `repeats(seat)` times. Returns the chance
/// that anyone wins later.
fn count_step(
    players: &mut [Player],
    chances: &[Chances],
    repeats: impl Fn(usize) -> f64,
    wins: &mut [f64],
    run: &Run,
) -> Result<f64> {
    let mut none_after = 1.0;
    for player in players.iter_mut().rev() {
        player.none_after = none_after;
        none_after *= player.unfinished();
        run.tick(4)?;
    }
    let (mut none_before, mut can_still_win) = (1.0, 0.0);
    for (seat, (player, wins)) in players.iter_mut().zip(wins).enumerate() {
        let Chances { now, later } = chances[player.start];
        // Rounding can lift a certainty just past 1.
        *wins = (*wins + none_before * now * player.none_after * repeats(seat)).min(1.0);
        player.later = later;
        can_still_win = can_still_win * player.unfinished() + none_before * later;
        none_before *= player.unfinished();
        run.tick(4)?;
    }
    Ok(can_still_win)
}

/// By seat: the chance of winning on this step or whole periods later, over that on this step.
///
/// With `n` players bound to finish, it is the geometric sum `1 / (1 - exp(-n * decay))`. Whether
/// an unfinished gambler is bound to is a matter of chance, so the sum is averaged over how many
/// are.
fn repeats<'a>(
    players: &[Player],
    chances: &[Chances],
    decay: f64,
    run: &Run<'a>,
) -> Result<Buffer<'a, f64>> {
    let gamblers = || players.iter().filter(|player| player.is_gambler());
    let sure = players.iter().filter(|player| player.never == 0.0).count();
    let width = gamblers().count() + 1;
    // A row for each gambler: by how many of those before him are bound to finish, the mean of the
    // sum over him and those after. The last gambler's comes first, after a row for nobody.
    let sum = |bound: usize| -1.0 / (-((sure + bound).max(1) as f64) * decay).exp_m1();
    let mut means =
        Buffer::from_fn(run, width * width, |at| if at < width { sum(at) } else { 0.0 })?;
    for (row, player) in gamblers().rev().enumerate() {
        let bound = player.later / player.unfinished();
        for at in row * width..(row + 1) * width - 1 {
            means[at + width] = (1.0 - bound) * means[at] + bound * means[at + 1];
        }
        run.tick(width)?;
    }
    // The chance of each number of gamblers before this seat being bound to finish.
    let mut before = Buffer::from_fn(run, width, |count| f64::from(count == 0))?;
    let (mut repeats, mut rows_left) = (Buffer::with_capacity(run, players.len())?, width - 1);
    for player in players {
        // A gambler who wins is himself bound to finish.
        let own = usize::from(player.is_gambler());
        rows_left -= own;
        let row = &means[rows_left * width..][own..width];
        repeats.push(before.iter().zip(row).map(|(chance, mean)| chance * mean).sum())?;
        if player.is_gambler() {
            let later = chances[player.start].later;
            let bound = later / (player.never + later);
            for count in (0..width).rev() {
                let one_fewer = count.checked_sub(1).map_or(0.0, |count| before[count]);
                before[count] = (1.0 - bound) * before[count] + bound * one_fewer;
            }
        }
        run.tick(width)?;
    }
    Ok(repeats)
}
