//! Disjoint sets of numbers, each named by its least member.

use crate::{buffer::Buffer, error::Result, run::Run};

pub struct Partition<'a> {
    /// By number: how far below it lies another of its set. So a number that is never joined costs
    /// nothing.
    drops: Buffer<'a, u32>,
}

impl<'a> Partition<'a> {
    pub fn new(len: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { drops: Buffer::zeroed(run, len)? })
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.set_parent(one.max(other), one.min(other));
    }

    /// Makes a member's parent the name of its set, once that is done for the lesser members.
    pub fn flatten(&mut self, member: usize) {
        self.set_parent(member, self.parent(self.parent(member)));
    }

    /// The name of a flattened member's set. It cannot panic, so a call whose answer is not used costs
    /// nothing.
    #[inline]
    pub fn name_of(&self, member: usize) -> usize {
        member.wrapping_sub(self.drops.get(member).map_or(0, |&drop| drop as usize))
    }

    /// A lesser number of the same set, or else the number itself.
    fn parent(&self, member: usize) -> usize {
        member - self.drops[member] as usize
    }

    /// By number, the name of its set.
    pub fn into_names(self, run: &Run) -> Result<Buffer<'a, u32>> {
        let mut names = self.drops;
        run.for_range(0..names.len(), |member| {
            let drop = names[member] as usize;
            names[member] = if drop == 0 { member as u32 } else { names[member - drop] };
            Ok(())
        })?;
        Ok(names)
    }

    fn set_parent(&mut self, member: usize, parent: usize) {
        self.drops[member] = (member - parent) as u32;
    }

    fn root(&mut self, mut member: usize) -> usize {
        // One hop unasked spares the loop, and its unpredictable branch, most of the time.
        member = self.parent(member);
        while self.parent(member) != member {
            self.flatten(member);
            member = self.parent(member);
        }
        member
    }
}
