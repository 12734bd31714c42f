//! A snakes-and-ladders board, and its best play.

use super::{
    call::call,
    options::gridplay_options,
    pointers::{Extensible, choice, input, output, output_one, read_extensible},
    status::{gridplay_error, gridplay_status},
};
use crate::{
    board::{self, Game, Jump, Overshoot, Rules},
    buffer::Buffer,
    error::{Array, Result, error},
    ladders,
    run::Run,
    shape::Shape,
};
use std::{mem::offset_of, ptr};

/// Landing on the source takes the jump.
pub const GRIDPLAY_JUMP_FORCED: u32 = 0;
/// Landing on the source offers the jump.
pub const GRIDPLAY_JUMP_OPTIONAL: u32 = 1;

/// A roll past the goal moves nobody, and triggers no jump.
pub const GRIDPLAY_OVERSHOOT_STAY: u32 = 0;
/// A roll past the goal finishes.
pub const GRIDPLAY_OVERSHOOT_WIN: u32 = 1;
/// A roll past the goal counts the excess backwards, and lands there.
pub const GRIDPLAY_OVERSHOOT_BOUNCE: u32 = 2;

/// A jump's rider stops at its target.
pub const GRIDPLAY_CHAIN_OFF: u32 = 0;
/// A jump that ends on another jump's source is a landing there.
pub const GRIDPLAY_CHAIN_ON: u32 = 1;

/// The faces of a die whose `faces` is 0.
pub const GRIDPLAY_DEFAULT_FACES: usize = 6;
/// The most faces on a die.
pub const GRIDPLAY_MAX_FACES: usize = 65536;
const _: () = assert!(GRIDPLAY_MAX_FACES == board::MAX_FACES);

/// A ladder or a snake.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_jump {
    pub source: u32,
    pub target: u32,
    /// A GRIDPLAY_JUMP_ value.
    pub kind: u32,
}

/// A game of snakes and ladders. Each of these is GRIDPLAY_INVALID_ARGUMENT, with the index of the
/// jump or weight at fault: two jumps from one square, a jump from the goal or off the board, an
/// endless chain of forced jumps, weights that are negative, not finite or all zero, and a bounce
/// that could pass square 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_board {
    pub struct_size: usize,
    /// `jump_count` jumps, in any order.
    pub jumps: *const gridplay_jump,
    pub jump_count: usize,
    /// A weight for each face, at any scale, or NULL for a fair die.
    pub face_weights: *const f64,
    /// The faces show 1 to this. Two dice are twelve faces with weights 0 1 2 3 4 5 6 5 4 3 2 1.
    pub faces: usize,
    /// The squares are 0 to this, which is below GRIDPLAY_MAX_CELLS. The struct must include it.
    pub goal: u32,
    /// A GRIDPLAY_OVERSHOOT_ value.
    pub overshoot: u32,
    /// A GRIDPLAY_CHAIN_ value.
    pub chain: u32,
    /// Rolling this face gives another roll in the same turn, even if it overshoots. 0 for none.
    pub extra_roll_face: u32,
}

// SAFETY: every field is an integer or a raw pointer.
unsafe impl Extensible for gridplay_board {
    const NAME: &str = "board";
    const LEAST_SIZE: usize = offset_of!(Self, overshoot);
}

/// [`call`], for a function that begins with a board.
///
/// # Safety
/// Each pointer is NULL or as the header describes.
pub(super) unsafe fn call_with_game(
    board: *const gridplay_board,
    options: *const gridplay_options,
    error: *mut gridplay_error,
    body: impl FnOnce(&Game, &Run) -> Result<()>,
) -> gridplay_status {
    // SAFETY: as the caller promises.
    unsafe {
        call(options, error, |run| {
            if board.is_null() {
                return Err(error!(NullPointer, "board is NULL"));
            }
            let board = read_extensible(board)?;
            let faces = if board.faces == 0 { GRIDPLAY_DEFAULT_FACES } else { board.faces };
            board::check_sizes(board.goal as usize, board.jump_count, faces)?;
            let rules = read_rules(&board)?;
            let jumps = read_jumps(input("board->jumps", board.jumps, board.jump_count)?, run)?;
            let game = match board.face_weights.is_null() {
                true => Game::new(rules, &jumps, &Buffer::filled(run, faces, 1.0)?, run)?,
                false => Game::new(
                    rules,
                    &jumps,
                    input("board->face_weights", board.face_weights, faces)?,
                    run,
                )?,
            };
            body(&game, run)
        })
    }
}

fn read_rules(board: &gridplay_board) -> Result<Rules> {
    let overshoots = [
        (GRIDPLAY_OVERSHOOT_STAY, Overshoot::Stay),
        (GRIDPLAY_OVERSHOOT_WIN, Overshoot::Win),
        (GRIDPLAY_OVERSHOOT_BOUNCE, Overshoot::Bounce),
    ];
    let chains = [(GRIDPLAY_CHAIN_OFF, false), (GRIDPLAY_CHAIN_ON, true)];
    Ok(Rules {
        goal: board.goal as usize,
        overshoot: choice(format_args!("board->overshoot"), board.overshoot, &overshoots)?,
        chain: choice(format_args!("board->chain"), board.chain, &chains)?,
        extra_roll_face: board.extra_roll_face as usize,
    })
}

fn read_jumps<'a>(given: &[gridplay_jump], run: &Run<'a>) -> Result<Buffer<'a, Jump>> {
    let kinds = [(GRIDPLAY_JUMP_FORCED, false), (GRIDPLAY_JUMP_OPTIONAL, true)];
    let mut jumps = Buffer::with_capacity(run, given.len())?;
    run.for_range(0..given.len(), |index| {
        let gridplay_jump { source, target, kind } = given[index];
        let name = format_args!("jump {index} ({source} to {target}): its kind");
        let optional = choice(name, kind, &kinds).map_err(|error| error.at(Array::Jumps, index))?;
        jumps.push(Jump { source, target, optional })
    })?;
    Ok(jumps)
}

/// The least expected turns from every square, and the choices that achieve them.
///
/// - `turns`: receives goal + 1 values, each for a player about to roll there; INFINITY where no
///   play is sure to finish. Each is within 1e-9 relative error, or the call is GRIDPLAY_INACCURATE.
/// - `take`: NULL, or receives `jump_count` values: 1 to take the jump, 0 to decline it. A forced
///   jump has 1, and a tie may have either. Where neither side is sure to finish, it is the one
///   more likely to.
///
/// Time is typically that of 10 to 300 sweeps over squares * faces, and memory under 100 bytes a
/// square. A huge mean together with many overlapping jumps can take a minute and 2 GB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_solve(
    board: *const gridplay_board,
    options: *const gridplay_options,
    turns: *mut f64,
    take: *mut u8,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, |game, run| {
            let turns = output("turns", turns, game.squares(), run)?;
            let take =
                output("take", take, if take.is_null() { 0 } else { game.jumps.len() }, run)?;
            board::solve(game, turns, take, run)
        })
    }
}

/// Turns a board that gridplay_ladders_solve accepts into optional jumps. A gridplay_board with
/// those jumps, a goal of rows * cols - 1 and every other field zero is the same game from square 0.
///
/// - `jumps`: room for `capacity` jumps. Receives one for each nonzero height, in the order of
///   `heights`. Too little room is GRIDPLAY_INVALID_ARGUMENT; rows * cols is always enough.
/// - `jump_count`: receives how many were written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_ladders_to_jumps(
    heights: *const i32,
    rows: usize,
    cols: usize,
    jumps: *mut gridplay_jump,
    capacity: usize,
    jump_count: *mut usize,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(ptr::null(), error, |run| {
            let shape = Shape::new(rows, cols)?;
            let ladders = ladders::ladders(input("heights", heights, shape.cells())?, shape)?;
            let count = ladders.clone().count();
            if count > capacity {
                return Err(error!(
                    Invalid,
                    "the board has {count} ladders, but capacity is {capacity}"
                ));
            }
            *output_one("jump_count", jump_count)? = count;
            for (jump, (source, target)) in
                output("jumps", jumps, count, run)?.iter_mut().zip(ladders)
            {
                *jump = gridplay_jump { source, target, kind: GRIDPLAY_JUMP_OPTIONAL };
            }
            Ok(())
        })
    }
}
