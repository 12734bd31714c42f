//! Follows the keeper's best moves in a solved maze, to learn which gates his endless plays close.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        exploit::keeper::Keeper, graph::Graph, search::origins::Origins, solve::longest::FOREVER,
    },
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
    let is_exploitable = match starts {
        [] => moves.contains(&FOREVER),
        _ => starts.iter().any(|&start| moves[start] == FOREVER),
    };
    if !is_exploitable {
        return Ok(());
    }
    let (level, mut keeper) = (graph.level(), Keeper::new(graph, moves, run)?);
    let firsts = lowest_endless_cells(&keeper, starts, run)?;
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

/// The endless cells on the starts' open routes, but for those with a step to another that is nearer
/// to the exits, or as near and earlier. Plays from them would mostly end in the same loops.
fn lowest_endless_cells<'a, G: Graph>(
    keeper: &Keeper<G>,
    starts: &[usize],
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let (graph, mut lowest) = (keeper.best.graph, Buffer::new(run));
    let origins = Origins::new(graph, &keeper.open.keys, starts, run)?;
    let counts = |cell| origins.of(cell).is_some() && keeper.best.moves_from(cell) == FOREVER;
    let height = |cell: usize| (keeper.open.keys[cell], cell);
    run.for_each(keeper.open.reached(), |cell| {
        let mut heads =
            graph.ranks(cell as usize, None).map(|rank| graph.head(cell as usize, rank));
        let is_lower = |to| height(to) < height(cell as usize) && counts(to);
        if counts(cell as usize) && !heads.any(is_lower) { lowest.push(cell) } else { Ok(()) }
    })?;
    Ok(lowest)
}
