//! The odds in a race game.

use super::{
    board::{call_with_game, gridplay_board},
    options::gridplay_options,
    pointers::{Extensible, declared_size, input, output, output_one, write_extensible},
    status::{GRIDPLAY_MAX_CELLS, gridplay_error, gridplay_status},
};
use crate::{
    board,
    error::{Result, error},
};
use std::mem::offset_of;

/// The most turns * squares * faces, or turns * rows, that quantiles, the mode, win chances or a
/// game's length may walk: some tens of seconds. They stop early once each turn ends the same share
/// of the games that remain, so a long game costs only its settling time. Needing more is
/// GRIDPLAY_LIMIT_EXCEEDED.
pub const GRIDPLAY_MAX_WALK: u64 = 20000000000;
const _: () = assert!(GRIDPLAY_MAX_WALK == board::MAX_WALK);

/// The number of turns that a game takes. Set `struct_size` before the call; the fields of a
/// longer struct that this library does not know must be zero, and stay so.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_summary {
    pub struct_size: usize,
    /// INFINITY unless the game is sure to finish.
    pub mean: f64,
    /// INFINITY unless the game is sure to finish.
    pub variance: f64,
    /// With the luckiest rolls. A whole number, or INFINITY if the game cannot finish.
    pub fewest_turns: f64,
    /// The chance of ever finishing.
    pub finish_chance: f64,
}

// SAFETY: every field is a number.
unsafe impl Extensible for gridplay_summary {
    const NAME: &str = "summary";
    const LEAST_SIZE: usize = offset_of!(Self, variance);
}

/// How long a game lasts among several players. Set `struct_size` as for a gridplay_summary. Each
/// figure is INFINITY unless some player is sure to finish.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_length {
    pub struct_size: usize,
    /// Turns are everybody's, up to and including the winner's last.
    pub mean_turns: f64,
    pub variance_turns: f64,
    /// Rounds are the winner's own turns.
    pub mean_rounds: f64,
    pub variance_rounds: f64,
}

// SAFETY: every field is a number.
unsafe impl Extensible for gridplay_length {
    const NAME: &str = "length";
    const LEAST_SIZE: usize = offset_of!(Self, variance_turns);
}

fn limited(name: &str, count: usize) -> Result<usize> {
    match count {
        ..=GRIDPLAY_MAX_CELLS => Ok(count),
        _ => Err(error!(Limit, "{name} is {count}; the limit is {GRIDPLAY_MAX_CELLS}")),
    }
}

/// The mean, variance, fewest turns and chance of finishing. It costs up to three solves.
///
/// This function and those after it follow a player who is about to roll on `start`, from 0 to the
/// goal, and who makes the choices of gridplay_board_solve. Each may be GRIDPLAY_INACCURATE where
/// that is. Their counts are at most GRIDPLAY_MAX_CELLS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_summary(
    board: *const gridplay_board,
    start: u32,
    options: *const gridplay_options,
    summary: *mut gridplay_summary,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let struct_size = declared_size(summary)?;
            let board::Summary { mean, variance, fewest_turns, finish_chance } =
                board::summary(game, start as usize, run)?;
            let whole =
                gridplay_summary { struct_size, mean, variance, fewest_turns, finish_chance };
            write_extensible(summary, struct_size, whole);
            Ok(())
        })
    }
}

/// The chance of finishing on each turn.
///
/// - `chances`: receives `count` values, for turns 0 to count - 1. A game ends on turn 0 only if it
///   starts on the goal, or gets there by rows that cost nothing.
/// - `remaining`: NULL, or receives the chance of finishing later or never.
///
/// Time is one solve, and then count * squares * faces, or count * rows. Rows of several turns keep
/// as many past values for their targets; over 2 GB of those is GRIDPLAY_LIMIT_EXCEEDED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_distribution(
    board: *const gridplay_board,
    start: u32,
    count: usize,
    options: *const gridplay_options,
    chances: *mut f64,
    remaining: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let chances = output("chances", chances, limited("count", count)?, run)?;
            let remaining = output("remaining", remaining, usize::from(!remaining.is_null()), run)?;
            remaining.fill(board::distribution(game, start as usize, chances, run)?);
            Ok(())
        })
    }
}

/// Quantiles of the number of turns. The median is the quantile at 0.5.
///
/// - `levels`: `count` chances, each above 0 and below 1, in any order.
/// - `turns`: receives `count` values: the first turn by which the game is over with at least that
///   chance, or INFINITY if there is none. The level nearest to the chance of ever finishing
///   stands for that chance, which only the longest game reaches.
///
/// Time is that of the distribution up to the last answer or until it settles; see
/// GRIDPLAY_MAX_WALK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_quantiles(
    board: *const gridplay_board,
    start: u32,
    levels: *const f64,
    count: usize,
    options: *const gridplay_options,
    turns: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let levels = input("levels", levels, limited("count", count)?)?;
            board::quantiles(game, start as usize, levels, output("turns", turns, count, run)?, run)
        })
    }
}

/// The likeliest turn to finish on.
///
/// - `turn`: receives one value: the earliest if several tie, or INFINITY if the game cannot
///   finish.
///
/// Time is that of the distribution until no later turn can be likelier; see GRIDPLAY_MAX_WALK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_mode(
    board: *const gridplay_board,
    start: u32,
    options: *const gridplay_options,
    turn: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let turn = output_one("turn", turn)?;
            *turn = board::mode(game, start as usize, run)?;
            Ok(())
        })
    }
}

/// The expected visits to each square: how many rolls or draws are made from it, the first
/// included. A square that a piece only passes through on a jump has none, and nor has a dead end.
///
/// - `visits`: receives goal + 1 values. The goal's is the chance of finishing. It is INFINITY on
///   the squares of a trap that the piece may enter and then circles for ever.
///
/// It costs up to three solves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_visits(
    board: *const gridplay_board,
    start: u32,
    options: *const gridplay_options,
    visits: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            board::visits(game, start as usize, output("visits", visits, game.squares(), run)?, run)
        })
    }
}

/// How many times in a game each jump is expected to be ridden, or each row of a table drawn.
///
/// - `uses`: receives `jump_count` or `move_count` values. It is 0 for what is not chosen, and
///   INFINITY within a trap that the piece may enter.
///
/// It costs as much as gridplay_board_visits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_uses(
    board: *const gridplay_board,
    start: u32,
    options: *const gridplay_options,
    uses: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            board::uses(game, start as usize, output("uses", uses, game.entries(), run)?, run)
        })
    }
}

/// Each player's chance of finishing first: in the fewest turns, or in as few and earlier in the
/// order. Players do not interact: none is bumped or blocked, and each makes the choices of
/// gridplay_board_solve wherever the others stand.
///
/// - `positions`: the squares of `players` players, in the order that they move from now on.
/// - `chances`: receives `players` values. They sum to less than 1 if all may fail to finish.
///
/// Time is that of the distribution until the game is all but surely over or it settles; see
/// GRIDPLAY_MAX_WALK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_win_chances(
    board: *const gridplay_board,
    positions: *const u32,
    players: usize,
    options: *const gridplay_options,
    chances: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let positions = input("positions", positions, limited("players", players)?)?;
            board::win_chances(game, positions, output("chances", chances, players, run)?, run)
        })
    }
}

/// How long a game lasts, until the first of its players finishes. The players and their order are
/// those of gridplay_board_win_chances, and there must be at least one.
///
/// - `levels`: `count` chances, as for gridplay_board_quantiles. `count` may be 0.
/// - `length`: receives the means and variances. If a player is on the goal already, they are 0.
/// - `turns`: receives `count` quantiles of everybody's turns. For a quantile of rounds, divide by
///   `players` and round up.
///
/// Time is about that of gridplay_board_win_chances; see GRIDPLAY_MAX_WALK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_length(
    board: *const gridplay_board,
    positions: *const u32,
    players: usize,
    levels: *const f64,
    count: usize,
    options: *const gridplay_options,
    length: *mut gridplay_length,
    turns: *mut f64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let positions = input("positions", positions, limited("players", players)?)?;
            let levels = input("levels", levels, limited("count", count)?)?;
            let struct_size = declared_size(length)?;
            let turns = output("turns", turns, count, run)?;
            let board::Length { mean_turns, variance_turns, mean_rounds, variance_rounds } =
                board::length(game, positions, levels, turns, run)?;
            let whole = gridplay_length {
                struct_size,
                mean_turns,
                variance_turns,
                mean_rounds,
                variance_rounds,
            };
            write_extensible(length, struct_size, whole);
            Ok(())
        })
    }
}
