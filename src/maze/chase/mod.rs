//! A runner who hunts a player. The chase is safe if no cell of floor, taken as the only exit, leaves
//! a cell endless.
//!
//! That is a solve for each *target*, or cell where the player may stand. Most levels are spared it. A
//! glance beside each gate finds most exploits, `threat` shows most other gates to be harmless, and
//! `alike` leaves few targets to try for the rest.

mod alike;
mod fix;
mod targets;
mod threat;

pub use fix::fix;

use super::{
    answers::{self, walks, with_graph},
    audit::{
        Finding,
        chase::{Effort, chase},
        sort_worst_first,
    },
    level::{cells::FLOOR, grid::Grid},
};
use crate::{
    buffer::Buffer,
    error::{Kind, Result},
    run::Run,
};
use targets::Targets;
use threat::Threat;

/// With the player on `target`, the runner's `start` is endless. Both are padded cells.
#[derive(Clone, Copy)]
pub struct Trap {
    pub start: usize,
    pub target: usize,
}

/// There is none if the chase is safe. The progress is the share of the targets tried.
pub fn find_trap(grid: &Grid, run: &Run) -> Result<Option<Trap>> {
    let glimpsed =
        run.share(0.0, || beside_gates(grid, &is_floor_of(grid), Effort::Glance, run))?;
    if let Some(&Finding { start, target: Some(target), .. }) = glimpsed.first() {
        return Ok(Some(Trap { start, target }));
    }
    try_targets(grid, run)
}

/// [`find_trap`] without its glance.
pub fn try_targets(grid: &Grid, run: &Run) -> Result<Option<Trap>> {
    let targets = Targets::new(grid, Threat::Weak, &is_floor_of(grid), run)?;
    if !grid.level.any_ties && is_plainly_safe_under_any_ties(grid, targets.count(), run)? {
        return Ok(None);
    }
    targets.find(run, &trap_in)
}

/// Then it is safe in every order. That is looked into only if it leaves far fewer targets to try.
fn is_plainly_safe_under_any_ties(grid: &Grid, targets_in_order: usize, run: &Run) -> Result<bool> {
    if targets_in_order == 0 {
        return Ok(true);
    }
    let mut relaxed = grid.holding(|_| false, run)?;
    (relaxed.rules.any_ties, relaxed.level.any_ties) = (true, true);
    let targets = Targets::new(&relaxed, Threat::Weak, &is_floor_of(grid), run)?;
    if 3 * targets.count() > targets_in_order {
        return Ok(false);
    }
    match targets.find(run, &trap_in) {
        Err(error) if error.kind == Kind::Limit => Ok(false),
        found => Ok(found?.is_none()),
    }
}

/// For a grid whose target is set.
fn trap_in(grid: &Grid, run: &Run) -> Result<Option<Trap>> {
    let endless = walks(grid, &[], None, run)?.endless_start;
    let target = grid.level.exits[0] as usize;
    Ok(endless.map(|start| Trap { start: grid.level.padding.pad(start), target }))
}

/// Of all the gates or of `only` one, those at fault with the player on the floor beside them. If
/// there are none, those at fault with him on the first target that has any.
pub fn audit<'a>(grid: &Grid, only: Option<usize>, run: &Run<'a>) -> Result<Buffer<'a, Finding>> {
    let may_stand = &is_floor_of(grid);
    let alone = only.map(|only| grid.holding(|gate| gate != only, run)).transpose()?;
    let grid = alone.as_ref().unwrap_or(grid);
    let near = run.share(0.1, || beside_gates(grid, may_stand, Effort::Thorough, run))?;
    if !near.is_empty() {
        return Ok(near);
    }
    let has_findings = |grid: &Grid, run: &Run| {
        Ok(answers::audit(grid, &[], run)?.first().map(|_| grid.level.exits[0] as usize))
    };
    let Some(target) =
        Targets::new(grid, Threat::Strong, may_stand, run)?.find(run, &has_findings)?
    else {
        return Ok(near);
    };
    let mut far = answers::audit(&heading_for(grid, Some(target), None, run)?, &[], run)?;
    far.iter_mut().for_each(|finding| finding.target = Some(target));
    Ok(far)
}

/// The gates at fault with the player beside them, even on a lift of another gate, worst first.
pub fn audit_beside_gates<'a>(grid: &Grid, run: &Run<'a>) -> Result<Buffer<'a, Finding>> {
    beside_gates(grid, &|_| true, Effort::Thorough, run)
}

fn beside_gates<'a>(
    grid: &Grid,
    may_stand: &dyn Fn(usize) -> bool,
    effort: Effort,
    run: &Run<'a>,
) -> Result<Buffer<'a, Finding>> {
    let mut findings = with_graph!(grid, run, |graph| chase(graph, may_stand, effort, run)?);
    sort_worst_first(&mut findings);
    Ok(findings)
}

fn is_floor_of(grid: &Grid) -> impl Fn(usize) -> bool {
    |cell| grid.level.kinds[cell] == FLOOR
}

/// A copy whose exit is the `target`, if there is one, and with all its gates or `only` one.
pub fn heading_for<'a>(
    grid: &'a Grid,
    target: Option<usize>,
    only: Option<usize>,
    run: &Run<'a>,
) -> Result<Grid<'a>> {
    let mut copy = grid.holding(|gate| only.is_some_and(|only| gate != only), run)?;
    target.map_or(Ok(()), |target| copy.level.set_target(target))?;
    Ok(copy)
}
