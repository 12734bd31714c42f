//! The runner's route under one setting, by which a visitor to the web page plays the keeper.

use super::{
    answers::with_graph,
    graph::Graph,
    level::grid::Grid,
    search::field::{Field, for_runners_steps},
};
use crate::{buffer::Buffer, error::Result, run::Run};

/// The cells after `start`, up to an exit. There are none if he has no route. A gate is closed if its
/// first lift is not 0 in `closed`, unless he starts on it. All cells are by the caller's index.
pub fn route<'a>(
    grid: &Grid,
    closed: &[u8],
    start: usize,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let level = &grid.level;
    let start = level.runner_at(format_args!("start"), start)?;
    let is_open =
        |_, _, gate| gate == level.gates.of(start) || closed[level.padding.unpad(gate)] == 0;
    with_graph!(grid, run, |graph| {
        let mut field = Field::<_>::new(graph, run)?;
        field.spread(&level.exits, is_open, 0.0, run)?;
        let (mut cells, mut last) = (Buffer::new(run), Some(start));
        while let Some(cell) = last.take() {
            for_runners_steps(graph, &field.keys, cell, is_open, |rank| {
                last.get_or_insert(graph.head(cell, rank));
                Ok(())
            })?;
            last.map_or(Ok(()), |next| cells.push(level.padding.unpad(next) as u32))?;
        }
        Ok(cells)
    })
}
