//! Which lifts move as one. A *gate* is such a set, named by its first lift; a lone lift is one
//! too.

use super::{padding::Padding, rules::Rules};
use crate::{
    buffer::Buffer,
    error::Result,
    maze::containers::{bits::Bits, partition::Partition},
    run::Run,
};

pub struct Gates<'a> {
    /// The cells, each with its gate for a parent. None if every lift is alone.
    joined: Option<Partition<'a>>,
    pub count: u32,
}

impl<'a> Gates<'a> {
    pub fn new(
        lifts: &Bits,
        lift_count: usize,
        padding: Padding,
        rules: &Rules,
        run: &Run<'a>,
    ) -> Result<Self> {
        let lone = Self { joined: None, count: lift_count as u32 };
        if !rules.join_lifts && rules.gates.is_none() {
            return Ok(lone);
        }
        let (mut gates, mut count) = (Partition::new(padding.len(), run)?, 0);
        let mut join = |one, other| gates.join(one, other);
        if rules.join_lifts {
            join_touching(lifts, padding, &mut join, run)?;
        }
        if let Some(numbers) = rules.gates {
            join_numbered(lifts, lift_count, numbers, padding, &mut join, run)?;
        }
        lifts.for_all(run, |lift| {
            gates.flatten(lift);
            count += u32::from(gates.name_of(lift) == lift);
            Ok(())
        })?;
        Ok(if count < lone.count { Self { joined: Some(gates), count } } else { lone })
    }

    pub fn are_lone(&self) -> bool {
        self.joined.is_none()
    }

    /// A cell that is no lift gets a name that no gate has.
    #[inline]
    pub fn of(&self, cell: usize) -> usize {
        self.joined.as_ref().map_or(cell, |joined| joined.name_of(cell))
    }
}

fn join_touching(
    lifts: &Bits,
    padding: Padding,
    join: &mut impl FnMut(usize, usize),
    run: &Run,
) -> Result<()> {
    lifts.for_all(run, |lift| {
        let earlier = [lift - 1, lift - padding.stride].into_iter();
        earlier.filter(|&cell| lifts.contains(cell)).for_each(|other| join(lift, other));
        Ok(())
    })
}

fn join_numbered(
    lifts: &Bits,
    lift_count: usize,
    numbers: &[u32],
    padding: Padding,
    join: &mut impl FnMut(usize, usize),
    run: &Run,
) -> Result<()> {
    // A hash table of each number seen, with a lift that has it.
    let mut seen = Buffer::filled(run, 2 * lift_count, (0, 0))?;
    padding.for_each_span(run, |cells, padded| {
        for (&number, lift) in numbers[cells].iter().zip(padded) {
            if number == 0 || !lifts.contains(lift) {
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
