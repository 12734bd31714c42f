//! What is known about each cell: the steps proven so far, and whether any more are needed.

use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::key::Key,
        graph::{Graph, Step, StepSet, all_open},
    },
    run::Run,
};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// Enough steps to give the longest paths. Endless cells need no more.
    Moves,
    /// Every step.
    Steps,
}

/// The keeper can hold the runner for ever, so the cell's other steps do not matter.
const ENDLESS: u8 = 1;
/// No more steps are to be looked for.
const SETTLED: u8 = 2;
/// If it is endless, the caller needs to know no more.
const WATCHED: u8 = 4;

pub struct Ledger<'a, G> {
    pub graph: &'a G,
    pub question: Question,
    pub proven: StepSet<'a>,
    /// Whether each cell with a route is known to be endless, or to have only its open steps.
    pub is_plain: bool,
    /// By cell.
    flags: Buffer<'a, u8>,
    pending: Buffer<'a, u32>,
    /// The flags of the cells that have been marked endless, together.
    marked: u8,
    /// Marking a cell with one of these flags answers the question.
    decisive: u8,
}

impl<'a, G: Graph> Ledger<'a, G> {
    pub fn new(
        graph: &'a G,
        question: Question,
        proven: StepSet<'a>,
        run: &Run<'a>,
    ) -> Result<Self> {
        let flags = Buffer::zeroed(run, graph.level().len())?;
        Ok(Self {
            graph,
            question,
            proven,
            flags,
            pending: Buffer::new(run),
            marked: 0,
            decisive: 0,
            is_plain: false,
        })
    }

    pub fn copy<'r>(&self, graph: &'r G, run: &Run<'r>) -> Result<Ledger<'r, G>> {
        let mut proven = StepSet::new(graph.level(), run)?;
        proven.add_all(&self.proven, run)?;
        let flags = Buffer::mapped(run, &self.flags, |all| all)?;
        let Self { question, marked, decisive, is_plain, .. } = *self;
        Ok(Ledger {
            graph,
            question,
            proven,
            flags,
            pending: Buffer::new(run),
            marked,
            decisive,
            is_plain,
        })
    }

    /// Whether a cell that can be sealed off needs no more work.
    pub fn sealing_wins(&self) -> bool {
        self.question == Question::Moves && self.graph.level().cut_off
    }

    /// From here on, the question is answered once one of these cells is marked endless. None
    /// stands for all.
    pub fn watch(&mut self, cells: Option<&[u32]>) {
        cells.into_iter().flatten().for_each(|&cell| self.flags[cell as usize] |= WATCHED);
        self.decisive = if cells.is_some() { WATCHED } else { ENDLESS };
    }

    pub fn is_answered(&self) -> bool {
        self.marked & self.decisive != 0
    }

    pub fn is_endless(&self, cell: usize) -> bool {
        self.flags[cell] & ENDLESS != 0
    }

    pub fn is_settled(&self, cell: usize) -> bool {
        self.flags[cell] & SETTLED != 0
    }

    pub fn needs_work(&self, cell: usize) -> bool {
        self.flags[cell] & (ENDLESS | SETTLED) == 0
    }

    pub fn is_in_doubt(&self, cell: usize, rank: usize) -> bool {
        self.needs_work(cell) && !self.proven.contains(cell, rank)
    }

    /// Updates each cell's value, given whether it is known to be endless and whether it is settled.
    pub fn update<T: Copy>(
        &self,
        by_cell: &mut [T],
        run: &Run,
        new: impl Fn(T, bool, bool) -> T,
    ) -> Result<()> {
        run.zip(by_cell, &self.flags, |value, flags| {
            *value = new(*value, flags & ENDLESS != 0, flags & SETTLED != 0)
        })
    }

    pub fn settle(&mut self, cell: usize) {
        self.flags[cell] |= SETTLED;
    }

    pub fn settle_all(&mut self, cells: Range<usize>, run: &Run) -> Result<()> {
        self.flag_all(cells, SETTLED, run)
    }

    /// The cells that lead to it are left to the caller.
    pub fn note_endless(&mut self, cell: usize) {
        self.flags[cell] |= ENDLESS;
    }

    /// The cells that lead to them are left to the longest-path search.
    pub fn mark_all_endless(&mut self, cells: Range<usize>, run: &Run) -> Result<()> {
        self.flag_all(cells, ENDLESS, run)
    }

    pub fn settle_all_but(&mut self, is_kept: &[bool], run: &Run) -> Result<()> {
        run.zip(&mut self.flags, is_kept, |flags, is_kept| {
            *flags |= if is_kept { 0 } else { SETTLED }
        })
    }

    fn flag_all(&mut self, cells: Range<usize>, flag: u8, run: &Run) -> Result<()> {
        self.flags[cells.clone()].iter_mut().for_each(|flags| *flags |= flag);
        run.tick(1 + cells.len() / 8)
    }

    /// Records a step that can be forced. Only loops of two cells are noticed here, which spares
    /// most of the work; the longest-path search finds the rest.
    pub fn prove(&mut self, cell: usize, rank: usize, run: &Run) -> Result<()> {
        if self.proven.contains(cell, rank) {
            return Ok(());
        }
        self.proven.insert(cell, rank);
        let next = self.graph.head(cell, rank);
        let leads_back =
            || self.graph.reverse(cell, rank).is_some_and(|back| self.proven.contains(next, back));
        if self.question == Question::Moves && (self.is_endless(next) || leads_back()) {
            self.mark_endless(cell, run)?;
        }
        Ok(())
    }

    /// Marks every cell that a field has reached at this cost or more, and no others.
    pub fn mark_endless_from(&mut self, keys: &[G::Key], cost: u64, run: &Run) -> Result<()> {
        let nearest = G::Key::new(cost, 0);
        run.zip(&mut self.flags, keys, move |flags, key| {
            *flags |= if (key >= nearest) & (key != Key::UNREACHED) { ENDLESS } else { 0 };
        })
    }

    /// Marks the cell, and every cell known to lead to it.
    pub fn mark_endless(&mut self, cell: usize, run: &Run) -> Result<()> {
        if self.is_endless(cell) {
            return Ok(());
        }
        let (flags, pending, mut marked) = (&mut *self.flags, &mut self.pending, 0);
        flags[cell] |= ENDLESS;
        pending.push(cell as u32)?;
        while let Some(cell) = pending.pop() {
            run.tick(1)?;
            marked |= flags[cell as usize];
            self.graph.steps_into(cell as usize, all_open, |Step { from, rank, .. }| {
                if self.proven.contains(from, rank) & (flags[from] & ENDLESS == 0) {
                    flags[from] |= ENDLESS;
                    pending.push(from as u32)?;
                }
                Ok(())
            })?;
        }
        self.marked |= marked;
        Ok(())
    }
}
