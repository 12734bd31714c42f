//! Which lifts move as one. A *gate* is such a set, named by its first lift; a lone lift is one too.

use super::grid::{Grid, LIFT};
use crate::{buffer::Buffer, error::Result, maze::containers::partition::Partition, run::Run};

pub struct Gates<'a> {
    /// By cell: the gate of a lift, and otherwise the cell itself. Empty if every lift is alone.
    first_lift: Buffer<'a, u32>,
}

impl<'a> Gates<'a> {
    pub fn lone(run: &Run<'a>) -> Self {
        Self { first_lift: Buffer::new(run) }
    }

    pub fn new(grid: &Grid, run: &Run<'a>) -> Result<Self> {
        if !grid.rules.join_lifts && grid.rules.gates.is_none() {
            return Ok(Self::lone(run));
        }
        let mut lifts = Partition::new(grid.cells.len(), run)?;
        let mut any_joined = false;
        let mut join = |one, other| {
            lifts.join(one, other);
            any_joined = true;
        };
        if grid.rules.join_lifts {
            join_touching(grid, &mut join, run)?;
        }
        if let Some(numbers) = grid.rules.gates {
            join_numbered(grid, numbers, &mut join, run)?;
        }
        Ok(if any_joined { Self { first_lift: lifts.into_names(run)? } } else { Self::lone(run) })
    }

    pub fn are_lone(&self) -> bool {
        self.first_lift.is_empty()
    }

    /// A cell that is no lift gets a name that no gate has.
    #[inline]
    pub fn of(&self, cell: usize) -> usize {
        self.first_lift.get(cell).map_or(cell, |&gate| gate as usize)
    }
}

fn join_touching(grid: &Grid, join: &mut impl FnMut(usize, usize), run: &Run) -> Result<()> {
    grid.lifts.for_all(run, |lift| {
        let earlier = [lift - 1, lift - grid.stride()].into_iter();
        earlier.filter(|&cell| grid.cells[cell] == LIFT).for_each(|other| join(lift, other));
        Ok(())
    })
}

fn join_numbered(
    grid: &Grid,
    numbers: &[u32],
    join: &mut impl FnMut(usize, usize),
    run: &Run,
) -> Result<()> {
    // A hash table of each number seen, with a lift that has it.
    let mut seen = Buffer::filled(run, 2 * grid.lift_count, (0, 0))?;
    grid.for_each_span(run, |cells, padded| {
        for (&number, lift) in numbers[cells].iter().zip(padded) {
            if number == 0 || grid.cells[lift] != LIFT {
                continue;
            }
            let hash = u64::from(number.wrapping_mul(0x9e37_79b9));
            let mut slot = ((hash * seen.len() as u64) >> 32) as usize;
            while ![0, number].contains(&seen[slot].0) {
                slot = (slot + 1) % seen.len();
            }
            match seen[slot] {
                (0, _) => seen[slot] = (number, lift as u32),
                (_, other) => join(lift, other as usize),
            }
        }
    })
}

pub struct GateSet<'a> {
    is_member: Buffer<'a, bool>,
    members: Buffer<'a, u32>,
}

impl<'a> GateSet<'a> {
    pub fn new(cells: usize, run: &Run<'a>) -> Result<Self> {
        Ok(Self { is_member: Buffer::zeroed(run, cells)?, members: Buffer::new(run) })
    }

    #[inline]
    pub fn contains(&self, gate: usize) -> bool {
        self.is_member[gate]
    }

    pub fn gates(&self) -> &[u32] {
        &self.members
    }

    pub fn insert(&mut self, gate: usize) -> Result<()> {
        self.is_member[gate] = true;
        self.members.push(gate as u32)
    }

    /// The last gate takes its place.
    pub fn remove_at(&mut self, index: usize) -> usize {
        let (gate, last) = (self.members[index] as usize, self.members.len() - 1);
        self.members.swap(index, last);
        self.members.truncate(last);
        self.is_member[gate] = false;
        gate
    }

    pub fn clear(&mut self) {
        while let Some(gate) = self.members.pop() {
            self.is_member[gate as usize] = false;
        }
    }
}
