//! The longest path from each cell over the proven steps, by depth-first search.

use super::{
    FOREVER, NO_ROUTE, WALL,
    grid::{self, Grid},
    ledger::Ledger,
};
use crate::{buffer::Buffer, error::Result, run::Run};

// Both lie above every length, so that one maximum over a cell's successors finds them.
const ENDLESS: u32 = u32::MAX - 1;
const UNKNOWN: u32 = u32::MAX;

/// `order` lists the cells with a route. Nearest first, a cell's successors are mostly done.
pub fn longest_paths(
    grid: &Grid,
    ledger: &Ledger,
    order: &[u32],
    moves: &mut [i32],
    run: &Run,
) -> Result<()> {
    let mut lengths = ledger.map_endless(ENDLESS, UNKNOWN, run)?;
    let lengths = &mut *lengths;
    grid.exits.iter().for_each(|&exit| lengths[exit as usize] = 0);
    let mut path = Buffer::new(run);
    run.for_each(order, |start| {
        let mut cell = start as usize;
        if lengths[cell] != UNKNOWN {
            return Ok(());
        }
        loop {
            let (steps, next) = (ledger.steps(cell), grid.neighbours(cell));
            let onward = |rank: usize| lengths[next[rank]] * u32::from(steps >> rank & 1);
            let longest = onward(0).max(onward(1)).max(onward(2).max(onward(3)));
            if longest == UNKNOWN {
                let rank = (0..4).find(|&rank| onward(rank) == UNKNOWN).expect("it is the maximum");
                // Whatever steps back onto the path is on a loop.
                lengths[cell] = ENDLESS;
                path.push(cell as u32)?;
                run.tick(2)?;
                cell = next[rank];
                continue;
            }
            lengths[cell] = (longest + 1).min(ENDLESS);
            match path.pop() {
                Some(earlier) => cell = earlier as usize,
                None => return Ok(()),
            }
        }
    })?;
    grid.for_each_span(run, |cells, padded| {
        let found = lengths[padded.clone()].iter().zip(&grid.cells[padded]);
        for (out, (&length, &kind)) in moves[cells].iter_mut().zip(found) {
            let answer = if length == ENDLESS { FOREVER } else { length as i32 };
            let no_answer = if kind == grid::WALL { WALL } else { NO_ROUTE };
            *out = if length == UNKNOWN { no_answer } else { answer };
        }
    })
}
