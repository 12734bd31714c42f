//! Proves steps wholesale, by one search under each of some arbitrary settings.
//!
//! Where lifts are dense nearly every step can be forced, and a search costs each cell far less
//! than a race would. The settings decide only how much is left to race, never an answer.

use super::ledger::Ledger;
use crate::{
    error::Result,
    maze::{containers::key::Key, level::grid::WALL, movement::Movement, search::field::Field},
    run::Run,
};

/// Sampling goes on while each search proves new steps for this part of the cells.
const WORTHWHILE_SHARE: usize = 300;
/// Routes wind the most where this part of the cells is open, just enough to connect them.
const WINDING_SHARE: f64 = 0.64;

pub fn sample<M: Movement>(movement: &M, ledger: &mut Ledger<M>, run: &Run) -> Result<()> {
    let (grid, cells) = (movement.grid(), movement.grid().shape.cells());
    if !grid.has_dense_lifts() {
        return Ok(());
    }
    let walls = grid.cells.iter().filter(|&&kind| kind == WALL).count();
    let open_cells = (grid.cells.len() - walls) as f64;
    let closed_share = (open_cells - WINDING_SHARE * cells as f64) / grid.lift_count as f64;
    let closed_below = (closed_share.clamp(0.02, 0.8) * f64::from(u32::MAX)) as u32;
    let mut field = Field::new(movement, run)?;
    let mut misses = 0;
    for round in 1.. {
        let is_open = |gate: usize| scramble(gate, round) >= closed_below;
        field.spread(&grid.exits, |_, _, gate| is_open(gate), 0.0, run)?;
        if !movement.lifts_are_independent() {
            grid.lifts.for_all(run, |lift| {
                if !grid.runner_can_stand(lift, is_open) {
                    field.keys[lift] = Key::UNREACHED;
                }
                Ok(())
            })?;
        }
        let proven = ledger.add_steps(&field.keys, run)? as usize;
        // One setting may just seal off the exit.
        misses = if proven * WORTHWHILE_SHARE > cells { 0 } else { misses + 1 };
        if misses == 3 {
            break;
        }
        field.clear_all(run)?;
    }
    Ok(())
}

#[inline]
fn scramble(gate: usize, round: u64) -> u32 {
    let mixed = (gate as u64 + (round << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}
