//! The longest path from each cell over the proven steps, by depth-first search.

use super::{FOREVER, NO_ROUTE, WALL, bits::ones, grid, ledger::Ledger, movement::Movement};
use crate::{buffer::Buffer, error::Result, run::Run};

// Both lie above every length, so that one maximum over a cell's successors finds them.
pub const ENDLESS: u32 = u32::MAX - 1;
const UNKNOWN: u32 = u32::MAX;

/// By padded cell. `order` lists the cells with a route: nearest first, successors are mostly done.
pub fn longest_paths<'a, M: Movement>(
    movement: &M,
    ledger: &Ledger<M>,
    order: &[u32],
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let grid = movement.grid();
    let mut lengths = ledger.map_endless(ENDLESS, UNKNOWN, run)?;
    grid.exits.iter().for_each(|&exit| lengths[exit as usize] = 0);
    let mut path = Buffer::new(run);
    run.for_each(order, |start| {
        let mut cell = start as usize;
        if lengths[cell] != UNKNOWN {
            return Ok(());
        }
        loop {
            let successors = || ones(ledger.steps(cell)).map(|rank| grid.after(cell, rank));
            let longest = successors().fold(0, |longest, next| longest.max(lengths[next]));
            if longest == UNKNOWN {
                let next = successors().find(|&next| lengths[next] == UNKNOWN);
                // Whatever steps back onto the path is on a loop.
                lengths[cell] = ENDLESS;
                path.push(cell as u32)?;
                run.tick(2)?;
                cell = next.expect("it is the maximum");
                continue;
            }
            lengths[cell] = (longest + 1).min(ENDLESS);
            match path.pop() {
                Some(earlier) => cell = earlier as usize,
                None => return Ok(()),
            }
        }
    })?;
    Ok(lengths)
}

/// Writes those lengths as the caller's answers.
pub fn write_moves(grid: &grid::Grid, lengths: &[u32], moves: &mut [i32], run: &Run) -> Result<()> {
    grid.for_each_span(run, |cells, padded| {
        let found = lengths[padded.clone()].iter().zip(&grid.cells[padded]);
        for (out, (&length, &kind)) in moves[cells].iter_mut().zip(found) {
            let answer = if length == ENDLESS { FOREVER } else { length as i32 };
            let no_answer = if kind == grid::WALL { WALL } else { NO_ROUTE };
            *out = if length == UNKNOWN { no_answer } else { answer };
        }
    })
}
