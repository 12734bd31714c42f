//! The exploit that is told to a tester: with one gate if one is enough, and with no luck if it can be.
//!
//! Under any ties the keeper chooses among the runner's cheapest steps. That makes "safe" hold for
//! every pathfinder, but a tester needs an exploit that holds for every one too, which `sure` finds.

mod sure;

pub use sure::{CUE_CLOSE, CUE_OPEN};

use super::{
    answers::{play, with_graph},
    audit::Finding,
    chase::heading_for,
    exploit::play::{Action, Script},
    goal::audit_among,
    graph::Graph,
    level::grid::Grid,
    verdict::check,
};
use crate::{error::Result, run::Run};
use sure::SureCells;

/// A loop that needs no luck is looked for with this many gates, or in a small maze with as many as
/// take this many cells to search.
const GATES_TRIED: usize = 4;
const CELLS_TRIED: usize = 1 << 22;

/// Its cells are by the caller's index.
pub struct Exploit<'a> {
    pub start: usize,
    /// In a chase, where the player stands.
    pub target: Option<usize>,
    /// None if it takes several.
    pub gate: Option<usize>,
    pub needs_luck: bool,
    pub script: Script<'a>,
}

/// With the gate of the caller's `lift`, or else whichever suit. The `cues` must come as zeros.
pub fn exploit<'a>(
    grid: &Grid,
    starts: &[usize],
    lift: Option<usize>,
    cues: Option<&mut [u8]>,
    run: &Run<'a>,
) -> Result<Option<Exploit<'a>>> {
    let level = &grid.level;
    let only = lift.map(|lift| level.gate_at(lift)).transpose()?;
    let findings = run.share(0.4, || audit_among(grid, starts, only, run))?;
    let teller = Teller { grid, starts: if grid.rules.is_chase { &[] } else { starts }, run };
    if !findings.is_empty() {
        let tried = &findings[..findings.len().min(GATES_TRIED.max(CELLS_TRIED / level.len()))];
        let found = with_graph!(grid, run, |graph| teller.without_luck(graph, tried, cues)?);
        if found.is_some() {
            return Ok(found);
        }
    }
    match findings.first() {
        Some(worst) => teller.by_best_play(worst.start, worst.target, Some(worst.gate)).map(Some),
        None if only.is_none() => teller.with_several_gates(),
        None => Ok(None),
    }
}

struct Teller<'t, 'a> {
    grid: &'t Grid<'t>,
    starts: &'t [usize],
    run: &'t Run<'a>,
}

impl<'a> Teller<'_, 'a> {
    fn without_luck(
        &self,
        graph: &impl Graph,
        findings: &[Finding],
        cues: Option<&mut [u8]>,
    ) -> Result<Option<Exploit<'a>>> {
        let (run, padding) = (self.run, graph.level().padding);
        let mut sure = SureCells::new(graph, run)?;
        for (&Finding { gate, start, target, .. }, count) in findings.iter().zip(1..) {
            let until = 0.4 + 0.2 * f64::from(count) / findings.len() as f64;
            run.share(until, || sure.find(gate, target, run))?;
            let its_own = sure.contains(start).then(|| padding.unpad(start));
            let any = || padding.first_start(self.starts, |start| sure.contains(start));
            let Some(start) = its_own.or_else(any) else { continue };
            let play_from = |start| sure.script(padding.pad(start), run);
            let exploit = self.told(start, target, Some(gate), play_from)?;
            cues.map_or(Ok(()), |cues| sure.write_cues(padding.pad(exploit.start), cues, run))?;
            return Ok(Some(exploit));
        }
        Ok(None)
    }

    fn with_several_gates(&self) -> Result<Option<Exploit<'a>>> {
        let verdict = self.run.share(0.8, || check(self.grid, self.starts, None, self.run))?;
        let pad = |cell| self.grid.level.padding.pad(cell);
        let tell = |start| self.by_best_play(pad(start), verdict.target.map(pad), None);
        verdict.endless_start.map(tell).transpose()
    }

    /// All three are padded cells.
    fn by_best_play(
        &self,
        start: usize,
        target: Option<usize>,
        gate: Option<usize>,
    ) -> Result<Exploit<'a>> {
        let (maze, level) = (heading_for(self.grid, target, gate, self.run)?, &self.grid.level);
        let play_from = |start| play(&maze, start, self.run);
        let exploit = self.told(level.padding.unpad(start), target, gate, play_from)?;
        Ok(Exploit { needs_luck: level.any_ties, ..exploit })
    }

    /// The starts are by the caller's index, and the other two are padded.
    fn told(
        &self,
        mut start: usize,
        target: Option<usize>,
        gate: Option<usize>,
        play_from: impl Fn(usize) -> Result<Script<'a>>,
    ) -> Result<Exploit<'a>> {
        let mut script = play_from(start)?;
        // With no start given, the walk up to the trap is of no interest.
        if self.starts.is_empty()
            && let Some(trap) = end_of_lead(&script)
        {
            (start, script) = (trap, play_from(trap)?);
        }
        let unpad = |cell| self.grid.level.padding.unpad(cell);
        Ok(Exploit {
            start,
            target: target.map(unpad),
            gate: gate.map(unpad),
            needs_luck: false,
            script,
        })
    }
}

/// The last cell that the runner steps to before the loop, if he steps at all.
fn end_of_lead(script: &Script) -> Option<usize> {
    let lead = &script.events[..script.loop_start?];
    lead.iter().rfind(|event| event.action == Action::Step).map(|step| step.cell as usize)
}
