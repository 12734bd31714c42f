//! How runners who head for the exits fare from some starts, which is all that a verdict needs.

use super::{longest::longest_paths, survey::Survey};
use crate::{
    error::Result,
    maze::{
        containers::{bits::Bits, key::Key},
        graph::Graph,
    },
    run::Run,
};

pub struct Walks<'a> {
    /// By the caller's index.
    pub endless_start: Option<usize>,
    /// The longest from a start that has a route, or 0 if one is endless.
    pub most_steps: u32,
    /// The padded cells, other than walls, that have no route.
    pub stranded: Bits<'a>,
}

impl<'a> Walks<'a> {
    /// From a survey that has at least the `starts` in focus. With none, every cell is one. To fill in
    /// `moves`, it must have had no focus.
    pub fn new<G: Graph>(
        (ledger, mut field): Survey<G>,
        starts: &[usize],
        moves: Option<&mut [i32]>,
        run: &Run<'a>,
    ) -> Result<Self> {
        let level = ledger.graph.level();
        let stranded = Bits::new(&field.keys, |key| key == Key::UNREACHED, run)?;
        let marked = || level.padding.first_start(starts, |cell| ledger.is_endless(cell));
        if moves.is_none()
            && let endless_start @ Some(_) = marked()
        {
            return Ok(Self { endless_start, most_steps: 0, stranded });
        }
        let named = field.with_routes(starts, run)?;
        let (settled, room) = field.settled_and_keys();
        let asked = if starts.is_empty() { settled } else { &named };
        let lengths =
            longest_paths(&ledger, if moves.is_some() { settled } else { asked }, room, run)?;
        moves.map_or(Ok(()), |moves| lengths.write_moves(level, moves, run))?;
        let endless_start = level.padding.first_start(starts, |cell| lengths.is_endless(cell));
        let most_steps = if endless_start.is_some() { 0 } else { lengths.most(asked, run)? };
        Ok(Self { endless_start, most_steps, stranded })
    }
}
