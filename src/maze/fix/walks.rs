//! Follows the keeper's best moves in a solved maze, to learn which gates his endless plays close.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{exploit::keeper::Keeper, graph::Graph, solve::longest::FOREVER},
    run::Run,
};

/// Gives `found` the gates that each of some endless plays closes, with one of its loop last. There
/// is at least one such play if any start is endless.
pub fn endless_plays<G: Graph>(
    graph: &G,
    moves: &[i32],
    starts: &[usize],
    run: &Run,
    found: &mut dyn FnMut(&[u32]) -> Result<()>,
) -> Result<()> {
    let (level, mut keeper) = (graph.level(), Keeper::new(graph, moves, run)?);
    let firsts = match starts {
        [] => lowest_endless_cells(&keeper, run)?,
        starts => Buffer::mapped(run, starts, |start| level.padding.pad(start) as u32)?,
    };
    // By cell: one more than the number of the play that came there.
    let mut plays = Buffer::<u32>::zeroed(run, level.len())?;
    let mut closed = Buffer::new(run);
    run.for_range(0..firsts.len(), |index| {
        let (mut cell, play) = (firsts[index] as usize, index as u32 + 1);
        closed.clear();
        while plays[cell] == 0 && keeper.best.moves_from(cell) == FOREVER {
            run.tick(1)?;
            plays[cell] = play;
            let step = keeper.choose(cell, run)?;
            keeper.closed.members().iter().try_for_each(|&gate| closed.push(gate))?;
            cell = step.map_or(cell, |rank| graph.head(cell, rank));
        }
        if plays[cell] == play { found(&closed) } else { Ok(()) }
    })
}

/// The endless cells with no step to an endless cell that is nearer to the exits, or as near and
/// earlier. Plays from the others would mostly end in the same loops.
fn lowest_endless_cells<'a, G: Graph>(
    keeper: &Keeper<G>,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let (graph, mut lowest) = (keeper.best.graph, Buffer::new(run));
    let is_endless = |cell| keeper.best.moves_from(cell) == FOREVER;
    let height = |cell: usize| (keeper.open.keys[cell], cell);
    run.for_each(keeper.open.reached(), |cell| {
        let mut heads =
            graph.ranks(cell as usize, None).map(|rank| graph.head(cell as usize, rank));
        let is_lower = |to| height(to) < height(cell as usize) && is_endless(to);
        if is_endless(cell as usize) && !heads.any(is_lower) { lowest.push(cell) } else { Ok(()) }
    })?;
    Ok(lowest)
}
