//! Whether the runner still has a route from a cell, with a few gates beside it closed.
//!
//! The bottlenecks tell that for one gate, in time in step with the lifts. Where lifts are many, a few
//! short searches are cheaper, so those come first, until they have cost a part of that time.
//! After that, searches settle only what the bottlenecks cannot, within about one search of the maze.

use super::bottlenecks::Bottlenecks;
use crate::{
    error::Result,
    maze::{
        containers::{cell_set::CellSet, key::Key},
        graph::{Graph, Step},
        level::cells::WALL,
        search::doorsteps::Doorsteps,
    },
    run::Run,
};

/// One cell may be searched for this many lifts.
const LIFTS_FOR_A_CELL: usize = 4;

pub struct WaysRound<'a, G> {
    graph: &'a G,
    /// Made when first needed.
    pub bottlenecks: Option<Bottlenecks<'a>>,
    /// The cells that a search has met from the runner's, and from the exits.
    ahead: CellSet<'a>,
    behind: CellSet<'a>,
    /// How many more cells may be searched.
    allowance: usize,
    run: &'a Run<'a>,
}

impl<'a, G: Graph> WaysRound<'a, G> {
    pub fn new(graph: &'a G, run: &'a Run) -> Result<Self> {
        let (level, bottlenecks) = (graph.level(), None);
        let (ahead, behind) = (CellSet::new(level.len(), run)?, CellSet::new(level.len(), run)?);
        Ok(Self {
            graph,
            bottlenecks,
            ahead,
            behind,
            allowance: level.lift_count / LIFTS_FOR_A_CELL,
            run,
        })
    }

    /// None if it cannot tell. Closed lifts must be walls.
    pub fn exists(
        &mut self,
        (cell, gates): (usize, &[u32]),
        doorsteps: &mut Doorsteps<G>,
        open: &[G::Key],
    ) -> Result<Option<bool>> {
        if self.bottlenecks.is_none() {
            if let found @ Some(_) = self.search((cell, gates), doorsteps, open)? {
                return Ok(found);
            }
            self.bottlenecks = Some(Bottlenecks::new(self.graph, self.run)?);
            self.allowance = open.len();
        }
        let bottlenecks = self.bottlenecks.as_ref().expect("they were just found");
        let known = match *gates {
            [gate] => bottlenecks.way_round(self.graph, cell, gate as usize, &doorsteps.members),
            _ => gates
                .iter()
                .any(|&gate| bottlenecks.is_behind(cell, gate as usize))
                .then_some(false),
        };
        if known.is_some() { Ok(known) } else { self.search((cell, gates), doorsteps, open) }
    }

    /// Searches from the cell and from the exits in turn, since the gates may shut in either.
    fn search(
        &mut self,
        (start, gates): (usize, &[u32]),
        doorsteps: &mut Doorsteps<G>,
        open: &[G::Key],
    ) -> Result<Option<bool>> {
        if self.allowance == 0 {
            return Ok(None);
        }
        doorsteps.find(gates, self.run)?;
        self.allowance = self.allowance.saturating_sub(doorsteps.cells().len());
        let floor = doorsteps.floor(gates, open);
        let is_open = |_, _, gate| !gates.contains(&(gate as u32));
        let Self { graph, ref mut ahead, ref mut behind, run, .. } = *self;
        let mut exits = graph.level().exits.iter().map(|&exit| exit as usize);
        ahead.clear();
        behind.clear();
        ahead.insert(start)?;
        for index in 0.. {
            let Some(cell) = ahead.members().get(index).map(|&cell| cell as usize) else { break };
            if open[cell].cost() < floor || behind.contains(cell) {
                return Ok(Some(true));
            } else if self.allowance == 0 {
                return Ok(None);
            }
            self.allowance -= 1;
            run.tick(gates.len())?;
            graph.steps_from(cell, is_open).try_for_each(|step| ahead.insert(step.to))?;
            exits.next().map_or(Ok(()), |exit| behind.insert(exit))?;
            let Some(&cell) = behind.members().get(index) else {
                return Ok(Some(behind.contains(start)));
            };
            graph.steps_into(cell as usize, is_open, |Step { from, .. }| {
                if graph.level().kinds[from] == WALL { Ok(()) } else { behind.insert(from) }
            })?;
        }
        Ok(Some(false))
    }
}
