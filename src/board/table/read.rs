//! Checks a table's rows, and groups them by square and choice.

use crate::{
    board::face::is_weight,
    buffer::Buffer,
    error::{Array, Error, Kind, Result},
    markov::graph::adjacency::Adjacency,
    run::Run,
};
use std::fmt::Arguments;

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub source: u32,
    pub choice: u32,
    pub target: u32,
    pub turns: u32,
    pub weight: f64,
}

impl Move {
    /// Rows with one key make one choice.
    #[inline]
    pub(super) fn key(self) -> u64 {
        u64::from(self.source) << 32 | u64::from(self.choice)
    }

    #[cold]
    pub(super) fn refuse(self, kind: Kind, index: usize, cause: Arguments) -> Error {
        let Self { source, target, .. } = self;
        Error::new(kind, format_args!("move {index} ({source} to {target}): {cause}"))
            .at(Array::Moves, index)
    }

    #[inline]
    fn check(self, index: usize, goal: u32) -> Result<()> {
        let Self { source, target, weight, .. } = self;
        let refuse = |cause: Arguments| Err(self.refuse(Kind::Invalid, index, cause));
        if source < goal && target <= goal && is_weight(weight) {
            Ok(())
        } else if source.max(target) > goal {
            refuse(format_args!("square {} is past the goal at {goal}", source.max(target)))
        } else if source == goal {
            refuse(format_args!("it starts on the goal"))
        } else {
            refuse(format_args!("its weight is {weight:?}; it must be finite and not negative"))
        }
    }
}

/// The rows' indices in the order of their keys, or `None` if they are in it already.
pub fn check_and_sort<'a>(
    moves: &[impl Copy + Into<Move>],
    goal: u32,
    run: &Run<'a>,
) -> Result<Option<Buffer<'a, u32>>> {
    let row = |index: usize| -> Move { moves[index].into() };
    let (mut last_key, mut is_sorted) = (0, true);
    run.for_range(0..moves.len(), |index| {
        let row = row(index);
        (is_sorted, last_key) = (is_sorted & (last_key <= row.key()), row.key());
        row.check(index, goal)
    })?;
    if is_sorted {
        return Ok(None);
    }
    let by_source = Adjacency::new(goal as usize, run, &|visit| {
        run.for_range(0..moves.len(), |index| {
            visit(row(index).source as usize, index as u32);
            Ok(())
        })
    })?;
    let Adjacency { bounds, mut items } = by_source;
    for ends in bounds.windows(2) {
        let rows = &mut items[ends[0] as usize..ends[1] as usize];
        rows.sort_unstable_by_key(|&index| (row(index as usize).choice, index));
        run.tick(1 + rows.len())?;
    }
    Ok(Some(items))
}
