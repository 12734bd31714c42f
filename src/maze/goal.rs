//! The questions that have one answer for a runner who heads for the exits, and another in a chase.

use super::{answers, audit::Finding, chase, level::grid::Grid};
use crate::{buffer::Buffer, error::Result, run::Run};

/// The gates that are an exploit by themselves, worst first. With no `starts`, every cell is one.
pub fn audit<'a>(grid: &Grid, starts: &[usize], run: &Run<'a>) -> Result<Buffer<'a, Finding>> {
    audit_among(grid, starts, None, run)
}

/// The same, of all the gates or of `only` one.
pub fn audit_among<'a>(
    grid: &Grid,
    starts: &[usize],
    only: Option<usize>,
    run: &Run<'a>,
) -> Result<Buffer<'a, Finding>> {
    if grid.rules.is_chase {
        grid.level.check_starts(starts, run)?;
        return chase::audit(grid, only, run);
    }
    match only {
        Some(only) => answers::audit(&grid.holding(|gate| gate != only, run)?, starts, run),
        None => answers::audit(grid, starts, run),
    }
}

/// Writes the maze with enough gates turned to floor. With no `starts`, every cell is one.
pub fn fix(grid: Grid, starts: &[usize], fixed: &mut [u8], run: &Run) -> Result<()> {
    if grid.rules.is_chase {
        grid.level.check_starts(starts, run)?;
        return chase::fix(&grid, fixed, run);
    }
    super::fix::fix(grid, starts, fixed, run)
}
