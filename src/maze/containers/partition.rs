//! Disjoint sets of numbers, each named by its least member.

use crate::{buffer::Buffer, error::Result, run::Run};

pub struct Partition<'a> {
    /// Each number points to a lesser one of its set, or to itself.
    parents: Buffer<'a, u32>,
}

impl<'a> Partition<'a> {
    pub fn new(len: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { parents: Buffer::from_fn(run, len, |member| member as u32)? })
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other) as u32;
    }

    /// By number, the name of its set.
    pub fn into_names(mut self, run: &Run) -> Result<Buffer<'a, u32>> {
        let parents = &mut *self.parents;
        run.for_range(0..parents.len(), |member| {
            parents[member] = parents[parents[member] as usize];
            Ok(())
        })?;
        Ok(self.parents)
    }

    fn root(&mut self, mut member: usize) -> usize {
        // One hop unasked spares the loop, and its unpredictable branch, most of the time.
        member = self.parents[member] as usize;
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }
}
