//! The gates to hold open so that the keeper cannot delay the runner for ever.
//!
//! Taking a gate from the keeper never helps him. Every fix holds the audit's gates. After those,
//! solve the maze, add its endless plays to those that are known, and hold a `cover` of them. Once the
//! maze is safe, give back each gate that can be, but for those that a play shows to be needed. The
//! `sweep` only saves time, by a first guess that is mostly the answer.

mod cover;
mod firm;
mod handover;
mod plays;
mod racer;
mod sweep;

use super::{
    answers::{solved, walks, with_graph},
    audit::exits::{Detail, audit},
    containers::cell_set::CellSet,
    level::{cells::LIFT, grid::Grid, members::Members},
    solve::focus::Focus,
};
use crate::{buffer::Buffer, error::Result, run::Run};
use cover::Cover;
use sweep::{gates_on_routes, sweep};

/// With no `starts`, every cell is one.
pub fn fix(grid: Grid, starts: &[usize], fixed: &mut [u8], run: &Run) -> Result<()> {
    grid.level.check_starts(starts, run)?;
    let members = Members::new(&grid.level, run)?;
    let mut fixer = Fixer { grid, members, starts, solves: 0, run };
    let at_fault = run.share(0.2, || fixer.gates_at_fault())?;
    fixer.set_held(&at_fault, true)?;
    if !fixer.is_safe()? {
        fixer.hold_more()?;
    }
    fixer.grid.level.write(fixed, run, |_| LIFT)
}

struct Fixer<'a> {
    grid: Grid<'a>,
    members: Members<'a>,
    starts: &'a [usize],
    solves: u32,
    run: &'a Run<'a>,
}

impl<'a> Fixer<'a> {
    fn set_held(&mut self, gates: &[u32], is_held: bool) -> Result<()> {
        let mut lifts = gates.iter().flat_map(|&gate| self.members.of(gate as usize));
        lifts.try_for_each(|lift| {
            self.grid.level.set_held(lift, is_held);
            self.run.tick(1)
        })
    }

    fn gates_at_fault(&self) -> Result<Buffer<'a, u32>> {
        let Self { ref grid, starts, run, .. } = *self;
        let found = with_graph!(grid, run, |graph| audit(graph, starts, Detail::GatesOnly, run)?);
        Buffer::mapped(run, &found, |finding| finding.gate as u32)
    }

    /// How many solves there will be is unknown, so each gets a shrinking part of the progress.
    fn next_share(&mut self) -> f64 {
        self.solves += 1;
        f64::from(self.solves) / f64::from(self.solves + 2)
    }

    fn is_safe(&mut self) -> Result<bool> {
        let (until, run) = (self.next_share(), self.run);
        Ok(run.share(until, || walks(&self.grid, self.starts, None, run))?.endless_start.is_none())
    }

    fn hold_more(&mut self) -> Result<()> {
        let Self { ref grid, starts, run, .. } = *self;
        let on_routes = with_graph!(grid, run, |graph| gates_on_routes(graph, starts, run)?);
        let guess = self.sweep(on_routes.members(), None)?;
        self.set_held(guess.members(), true)?;
        let mut cover = Cover::new(self.grid.level.len(), &on_routes, run)?;
        while self.find_plays(&mut cover)? {
            self.set_held(cover.held.members(), false)?;
            cover.update(run)?;
            self.set_held(cover.held.members(), true)?;
        }
        // The cover's gates may have made some of the guess spare.
        if !cover.held.members().is_empty() && !guess.members().is_empty() {
            self.set_held(guess.members(), false)?;
            let confirmed = self.sweep(on_routes.members(), Some(&guess))?;
            self.set_held(guess.members(), true)?;
            self.give_back(&guess, &confirmed)?;
        }
        self.give_back(&cover.held, &cover.needed)
    }

    /// Returns whether there were any.
    fn find_plays(&mut self, cover: &mut Cover) -> Result<bool> {
        let until = self.next_share();
        let Self { ref grid, starts, run, .. } = *self;
        let known = cover.play_count();
        let moves =
            run.share(until, || solved(grid, Some(Focus { starts, one_is_enough: false }), run))?;
        let add = &mut |gates: &[u32]| cover.add_play(gates);
        with_graph!(grid, run, |graph| plays::endless_plays(graph, &moves, starts, run, add)?);
        Ok(cover.play_count() > known)
    }

    /// Gives back each gate that can be, but for those known to be `needed`.
    fn give_back(&mut self, gates: &CellSet, needed: &CellSet) -> Result<()> {
        for &gate in gates.members().iter().filter(|&&gate| !needed.contains(gate as usize)) {
            self.set_held(&[gate], false)?;
            if !self.is_safe()? {
                self.set_held(&[gate], true)?;
            }
        }
        Ok(())
    }

    /// Those of the gates that were seen to give the keeper a loop.
    fn sweep(&self, gates: &[u32], kept: Option<&CellSet>) -> Result<CellSet<'a>> {
        let Self { ref grid, starts, run, .. } = *self;
        let sweep = || with_graph!(grid, run, |graph| sweep(graph, starts, gates, kept, run));
        run.share(0.0, sweep)
    }
}
