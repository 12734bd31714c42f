//! Orders a graph in which each node leads to at most one other.

use crate::{buffer::Buffer, error::Result, run::Run};

pub struct Order<'a> {
    members: Buffer<'a, u32>,
    cycle_ends: Buffer<'a, u32>,
    /// The nodes on no cycle, each after the one that it leads to.
    pub trees: Buffer<'a, u32>,
}

impl<'a> Order<'a> {
    pub fn new(count: usize, next: impl Fn(usize) -> Option<usize>, run: &Run<'a>) -> Result<Self> {
        const PLACED: u32 = u32::MAX;
        let mut feeders = Buffer::filled(run, count, 0_u32)?;
        run.for_range(0..count, |node| {
            next(node).inspect(|&next| feeders[next] += 1);
            Ok(())
        })?;
        let mut trees = Buffer::with_capacity(run, count)?;
        run.for_range(0..count, |leaf| {
            let mut at = Some(leaf);
            while let Some(node) = at.filter(|&node| feeders[node] == 0) {
                feeders[node] = PLACED;
                trees.push(node as u32)?;
                at = next(node).inspect(|&next| feeders[next] -= 1);
                run.tick(1)?;
            }
            Ok(())
        })?;
        trees.reverse();

        let (mut members, mut cycle_ends) = (Buffer::new(run), Buffer::new(run));
        run.for_range(0..count, |first| {
            let mut node = first;
            while std::mem::replace(&mut feeders[node], PLACED) != PLACED {
                members.push(node as u32)?;
                node = next(node).expect("only cycles remain");
                if node == first {
                    cycle_ends.push(members.len() as u32)?;
                }
                run.tick(1)?;
            }
            Ok(())
        })?;
        Ok(Self { members, cycle_ends, trees })
    }

    /// Each cycle, with every node before the one that it leads to.
    pub fn cycles(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(&0).chain(self.cycle_ends.iter());
        starts
            .zip(self.cycle_ends.iter())
            .map(|(&start, &end)| &self.members[start as usize..end as usize])
    }
}
