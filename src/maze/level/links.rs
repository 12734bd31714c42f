//! The caller's own steps, checked, and sorted by the cells that they leave and enter.

use super::{
    cells::{Level, WALL},
    rules::Link,
};
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    run::Run,
};
use std::{fmt::Arguments, ops::Range};

pub struct Links<'a> {
    /// Between padded cells, by source and then in the caller's order. A link's *place* is here.
    pub placed: Buffer<'a, Link>,
    /// The caller's index of each link, grouped by source.
    by_source: Groups<'a>,
    /// The place of each link, grouped by target.
    by_target: Groups<'a>,
}

impl<'a> Links<'a> {
    pub fn new(given: &[Link], level: &Level, run: &Run<'a>) -> Result<Self> {
        let mut padded = Buffer::with_capacity(run, given.len())?;
        run.for_range(0..given.len(), |index| padded.push(check(given[index], index, level)?))?;
        let by_source = Groups::new(&padded, |link| link.source, level.len(), run)?;
        let placed = Buffer::mapped(run, &by_source.members, |index| padded[index as usize])?;
        drop(padded);
        let by_target = Groups::new(&placed, |link| link.target, level.len(), run)?;
        Ok(Self { placed, by_source, by_target })
    }

    pub fn places_from(&self, cell: usize) -> Range<usize> {
        self.by_source.span(cell)
    }

    pub fn places_into(&self, cell: usize) -> &[u32] {
        &self.by_target.members[self.by_target.span(cell)]
    }

    /// Where the caller has the link of this place.
    pub fn index_of(&self, place: usize) -> usize {
        self.by_source.members[place] as usize
    }
}

/// Returns the link between padded cells.
fn check(Link { source, target, cost }: Link, index: usize, level: &Level) -> Result<Link> {
    let refusal = |cause: Arguments| {
        error!(Invalid, "link {index} ({source} to {target}): {cause}").at(Array::Links, index)
    };
    let pad = |end: &str, cell: usize| {
        let count = level.padding.shape.cells();
        if cell >= count {
            return Err(refusal(format_args!("its {end} is outside a maze of {count} cells")));
        }
        let padded = level.padding.pad(cell);
        if level.kinds[padded] == WALL {
            let place = level.padding.place(cell);
            return Err(refusal(format_args!("its {end}, at {place}, is a wall")));
        }
        Ok(padded as u32)
    };
    let (from, to) = (pad("source", source as usize)?, pad("target", target as usize)?);
    if from == to {
        Err(refusal(format_args!("it leads to its own source")))
    } else if cost == 0 {
        Err(refusal(format_args!("its cost is 0; it must be at least 1")))
    } else {
        Ok(Link { source: from, target: to, cost })
    }
}

/// The indices of a list, sorted by a cell of each item. Those of one cell keep their order.
struct Groups<'a> {
    /// By cell, and one more: where its members begin.
    starts: Buffer<'a, u32>,
    members: Buffer<'a, u32>,
}

impl<'a> Groups<'a> {
    fn new(
        links: &[Link],
        cell: impl Fn(Link) -> u32,
        cells: usize,
        run: &Run<'a>,
    ) -> Result<Self> {
        let mut starts = Buffer::<u32>::zeroed(run, cells + 1)?;
        let mut members = Buffer::zeroed(run, links.len())?;
        run.for_each(links, |link| {
            starts[cell(link) as usize] += 1;
            Ok(())
        })?;
        run.for_range(0..cells, |cell| {
            starts[cell + 1] += starts[cell];
            Ok(())
        })?;
        // Each group fills from its end, which leaves `starts` at its beginning.
        run.for_range(0..links.len(), |from_last| {
            let index = links.len() - 1 - from_last;
            let start = &mut starts[cell(links[index]) as usize];
            *start -= 1;
            members[*start as usize] = index as u32;
            Ok(())
        })?;
        Ok(Self { starts, members })
    }

    fn span(&self, cell: usize) -> Range<usize> {
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }
}
