//! A race game, such as snakes and ladders, and its best play.

use super::{
    call::call,
    options::gridplay_options,
    pointers::{Extensible, choice, input, output, output_one, read_extensible},
    status::{gridplay_error, gridplay_status},
};
use crate::{
    board::{self, Dice, Game, Jump, Move, Overshoot, Rules, Table},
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

/// The residue of an infinite mean.
pub const GRIDPLAY_NO_RESIDUE: u64 = u64::MAX;
const _: () = assert!(GRIDPLAY_NO_RESIDUE == board::NO_RESIDUE);

/// A ladder or a snake.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_jump {
    pub source: u32,
    pub target: u32,
    /// A GRIDPLAY_JUMP_ value.
    pub kind: u32,
}

/// A row of a table of moves. On `source` the player picks a `choice`; one of that choice's rows is
/// drawn by weight; the piece goes to `target`, and `turns` is added to the count.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gridplay_move {
    pub source: u32,
    /// Any number. The rows with one source and one choice are its outcomes.
    pub choice: u32,
    pub target: u32,
    /// 1 for a plain move, 0 for a roll again or a mere decision, 2 for a lost turn, or any price.
    pub turns: u32,
    /// At any scale.
    pub weight: f64,
}

impl From<gridplay_move> for Move {
    fn from(gridplay_move { source, choice, target, turns, weight }: gridplay_move) -> Self {
        Self { source, choice, target, turns, weight }
    }
}

/// A race game: a die and jumps, or a table of moves.
///
/// Each of these is GRIDPLAY_INVALID_ARGUMENT, with the index of the jump, weight or row at fault:
/// two jumps from one square, a jump or a row from the goal or off the board, an endless chain of
/// forced jumps, weights that are negative, not finite or all zero in a die or a choice, and a
/// bounce that could pass square 0.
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
    /// NULL, or a table of `move_count` rows in any order; equal rows add up. A table is the whole
    /// game, so with one every other field but `goal` must be zero. A square with no rows is a dead
    /// end, and a loop that costs nothing is not a way to finish.
    pub moves: *const gridplay_move,
    /// At most GRIDPLAY_MAX_CELLS.
    pub move_count: usize,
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
    body: &dyn Fn(&Game, &Run) -> Result<()>,
) -> gridplay_status {
    // SAFETY: as the caller promises.
    unsafe {
        call(options, error, |run| {
            if board.is_null() {
                return Err(error!(NullPointer, "board is NULL"));
            }
            let board = read_extensible(board)?;
            let gridplay_board { goal, jump_count, faces, move_count, .. } = board;
            board::check_sizes(goal as usize, jump_count, faces, move_count)?;
            if move_count > 0 || !board.moves.is_null() {
                check_table_stands_alone(&board)?;
                let moves = input("board->moves", board.moves, move_count)?;
                return body(&Game::Table(Table::new(goal, moves, run)?), run);
            }
            let rules = read_rules(&board)?;
            let jumps = read_jumps(input("board->jumps", board.jumps, jump_count)?, run)?;
            let faces = if faces == 0 { GRIDPLAY_DEFAULT_FACES } else { faces };
            let weights = match board.face_weights.is_null() {
                true => &*Buffer::filled(run, faces, 1.0)?,
                false => input("board->face_weights", board.face_weights, faces)?,
            };
            body(&Game::Dice(Dice::new(rules, &jumps, weights, run)?), run)
        })
    }
}

fn check_table_stands_alone(board: &gridplay_board) -> Result<()> {
    let fields = [
        ("jumps", !board.jumps.is_null()),
        ("jump_count", board.jump_count != 0),
        ("face_weights", !board.face_weights.is_null()),
        ("faces", board.faces != 0),
        ("overshoot", board.overshoot != 0),
        ("chain", board.chain != 0),
        ("extra_roll_face", board.extra_roll_face != 0),
    ];
    match fields.into_iter().find(|&(_, is_set)| is_set) {
        Some((name, _)) => {
            Err(error!(Invalid, "board->{name} must be zero, since board->moves is the whole game"))
        }
        None => Ok(()),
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
///   play is sure to finish. Each is within 1e-9 relative error, or the call is
///   GRIDPLAY_INACCURATE.
/// - `take`: NULL, or receives `jump_count` values: 1 to take the jump, 0 to decline it. A forced
///   jump has 1. For a table it receives `move_count` values: 1 on the rows of the choice made. A
///   tie may go either way. Where no choice is sure to finish, it is the one most likely to.
///
/// Time is typically that of 10 to 300 sweeps over squares * faces, or over the rows, and memory
/// under 100 bytes a square, or a row. A huge mean together with many overlapping jumps can take a
/// minute and 2 GB.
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
        call_with_game(board, options, error, &|game, run| {
            let turns = output("turns", turns, game.squares(), run)?;
            let take = output("take", take, if take.is_null() { 0 } else { game.entries() }, run)?;
            board::solve(game, turns, take, run)
        })
    }
}

/// The exact mean from every square, as a fraction modulo a number. Every weight must be a whole
/// number. The play is the very best, even where gridplay_board_solve may make a choice that is
/// slower by less than its error. Two plays that are not tied, but agree to over 300 digits, are
/// GRIDPLAY_LIMIT_EXCEEDED; on a large board, 50 digits or even 9 may be too many.
///
/// - `modulus`: from 2 to 2^63 - 1, and best a large prime. If the elimination meets a pivot with
///   no inverse, the call is GRIDPLAY_INACCURATE: try another prime.
/// - `residues`: receives goal + 1 values; GRIDPLAY_NO_RESIDUE where the mean is infinite.
///
/// Time is squares * faces, or the rows, times the most jumps that overlap; with choices, one solve
/// and a few times that. Where thousands overlap, it is GRIDPLAY_LIMIT_EXCEEDED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_board_solve_modulo(
    board: *const gridplay_board,
    modulus: u64,
    options: *const gridplay_options,
    residues: *mut u64,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call_with_game(board, options, error, &|game, run| {
            let residues = output("residues", residues, game.squares(), run)?;
            board::solve_modulo(game, modulus, residues, run)
        })
    }
}

/// Turns a board that gridplay_ladders_solve accepts into optional jumps. A gridplay_board with
/// those jumps, a goal of rows * cols - 1 and every other field zero is the same game, played
/// from square 0.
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
