//! A depth-first search for a loop, over steps that the caller finds as it goes.

use super::cell_set::CellSet;
use crate::{buffer::Buffer, error::Result, run::Run};

#[derive(Clone, Copy)]
enum Visit {
    Enter(u32),
    Leave(u32),
}

/// Takes the cell to which a step leads.
pub type Follow<'f> = &'f mut dyn FnMut(usize) -> Result<()>;

pub struct LoopSearch<'a> {
    entered: CellSet<'a>,
    /// By cell that is entered: whether all that it leads to has been searched in vain.
    is_left: Buffer<'a, bool>,
    stack: Buffer<'a, Visit>,
}

impl<'a> LoopSearch<'a> {
    pub fn new(cells: usize, run: &Run<'a>) -> Result<Self> {
        let (entered, is_left) = (CellSet::new(cells, run)?, Buffer::zeroed(run, cells)?);
        Ok(Self { entered, is_left, stack: Buffer::new(run) })
    }

    /// Starts a new search, in which these cells count as loops.
    pub fn restart(&mut self, endless: &[u32], run: &Run) -> Result<()> {
        self.entered.clear();
        run.for_each(endless, |cell| self.enter(cell as usize))
    }

    /// Whether the steps lead from `root` to a loop. `steps` is asked once about each cell, and the
    /// last that it gives is followed first. It returns whether the cell counts as a loop itself.
    pub fn leads_to_loop(
        &mut self,
        root: usize,
        run: &Run,
        mut steps: impl FnMut(usize, Follow) -> Result<bool>,
    ) -> Result<bool> {
        self.stack.clear();
        self.stack.push(Visit::Enter(root as u32))?;
        while let Some(visit) = self.stack.pop() {
            run.tick(2)?;
            let cell = match visit {
                Visit::Enter(cell) => cell as usize,
                Visit::Leave(cell) => {
                    self.is_left[cell as usize] = true;
                    continue;
                }
            };
            if self.entered.contains(cell) {
                match self.is_left[cell] {
                    true => continue,
                    false => return Ok(true),
                }
            }
            self.enter(cell)?;
            self.stack.push(Visit::Leave(cell as u32))?;
            if steps(cell, &mut |to| self.stack.push(Visit::Enter(to as u32)))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn enter(&mut self, cell: usize) -> Result<()> {
        self.is_left[cell] = false;
        self.entered.insert(cell)
    }
}
