//! The lifts of each gate.

use super::cells::Level;
use crate::{buffer::Buffer, error::Result, run::Run};
use std::iter;

pub struct Members<'a> {
    /// By lift: the next of its gate, or 0. No lift but a first one can be the cell 0.
    next: Buffer<'a, u32>,
}

impl<'a> Members<'a> {
    pub fn new(level: &Level, run: &Run<'a>) -> Result<Self> {
        let (gates, mut next) = (&level.gates, Buffer::zeroed(run, level.len())?);
        level.lifts.for_all(run, |lift| {
            if gates.of(lift) != lift {
                next[lift] = std::mem::replace(&mut next[gates.of(lift)], lift as u32);
            }
            Ok(())
        })?;
        Ok(Self { next })
    }

    pub fn of(&self, gate: usize) -> impl Iterator<Item = usize> {
        let next = |&lift: &usize| Some(self.next[lift] as usize).filter(|&next| next != 0);
        iter::successors(Some(gate), next)
    }
}
