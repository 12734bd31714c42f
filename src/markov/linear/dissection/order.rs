//! An order of elimination for a chain that is laid out like a map: nested dissection (George).
//!
//! Elimination from the goal down pays for the whole width of a map at every node. Here a line of
//! nodes cuts the map in two, each half is ordered in the same way, and the line comes last. A
//! square grid then costs O(n^1.5) multiplications and not O(n^2). Each line is one level of a
//! breadth-first search, which follows draws both ways. With even cuts, ordering takes O(m log n).

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, for_active},
        graph::adjacency::Adjacency,
        linear::any_chain::AnyChain,
    },
    run::Run,
};
use std::ops::Range;

/// A part with no more nodes than this is not cut.
const SMALL: usize = 16;

/// Nodes that are eliminated together: a line, or a small part. Its numbers are places in the
/// order.
#[derive(Clone, Copy)]
pub struct Block {
    /// Where the part that it cuts begins. The block is that part's end.
    pub part: u32,
    start: u32,
    pub end: u32,
    /// The later nodes that the part touches, as a range of [`Dissection::borders`].
    border: (usize, usize),
}

impl Block {
    fn new(part: usize, own: Range<usize>) -> Self {
        Self { part: part as u32, start: own.start as u32, end: own.end as u32, border: (0, 0) }
    }

    pub fn places(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What an elimination may take.
#[derive(Clone, Copy)]
pub struct Budget {
    pub multiplications: f64,
    pub numbers: f64,
}

pub struct Dissection<'a> {
    /// The active nodes, in the order of their elimination.
    pub order: Buffer<'a, u32>,
    /// By active node.
    pub place_of: Buffer<'a, u32>,
    /// In the same order.
    pub blocks: Buffer<'a, Block>,
    borders: Buffer<'a, u32>,
}

impl<'a> Dissection<'a> {
    /// `None` if elimination in this order would be over the budget. `last` is an active node.
    pub fn new(
        chain: &AnyChain,
        active: &[bool],
        last: Option<usize>,
        budget: Budget,
        run: &Run<'a>,
    ) -> Result<Option<Self>> {
        let neighbours = Adjacency::new(active.len(), run, &|visit| {
            for_active(chain, active, run, |node| {
                for draw in chain.exits(node).filter(|draw| active[draw.target]) {
                    visit(node, draw.target as u32);
                    visit(draw.target, node as u32);
                }
            })
        })?;
        let mut cutter = Cutter::new(&neighbours, active, last, run)?;
        if !cutter.cut_all(budget, run)? {
            return Ok(None);
        }
        let Cutter { order, mut blocks, searched_by: mut place_of, .. } = cutter;
        blocks.reverse();
        run.for_range(0..order.len(), |place| {
            place_of[order[place] as usize] = place as u32;
            Ok(())
        })?;
        let mut dissection = Self { order, place_of, blocks, borders: Buffer::new(run) };
        Ok(dissection.find_borders(&neighbours, budget, run)?.then_some(dissection))
    }

    /// The places of the later nodes that a block's part touches.
    pub fn border(&self, block: Block) -> &[u32] {
        &self.borders[block.border.0..block.border.1]
    }

    /// Returns whether they keep within the budget.
    fn find_borders(
        &mut self,
        neighbours: &Adjacency,
        mut left: Budget,
        run: &Run,
    ) -> Result<bool> {
        let Self { order, place_of, blocks, borders } = self;
        // By place, the end of the last block that has it on its border.
        let mut listed_by = Buffer::filled(run, order.len(), 0)?;
        let mut unjoined = Buffer::<Block>::new(run);
        for block in blocks.iter_mut() {
            let (first, end) = (borders.len(), block.end);
            let mut list = |place: u32, borders: &mut Buffer<u32>| {
                let is_new =
                    place >= end && std::mem::replace(&mut listed_by[place as usize], end) != end;
                if is_new { borders.push(place) } else { Ok(()) }
            };
            while let Some(&inner) = unjoined.last().filter(|inner| inner.end > block.part) {
                run.for_range(inner.border.0..inner.border.1, |at| list(borders[at], borders))?;
                unjoined.pop();
            }
            for &node in &order[block.places()] {
                let others = neighbours.of(node as usize);
                run.for_each(others, |other| list(place_of[other as usize], borders))?;
            }
            block.border = (first, borders.len());
            unjoined.push(*block)?;

            let (own, border) = (block.places().len() as f64, (borders.len() - first) as f64);
            left.multiplications -= own * (own * own / 3.0 + border * (own + border));
            left.numbers -= own * (own + border + 2.0);
            // The block's own matrix, and those of the blocks within it, are held for a while.
            if left.multiplications < 0.0 || left.numbers < 3.0 * (own + border).powi(2) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Stands in `searched_by` for a node that no search may pass.
const TAKEN: u32 = u32::MAX;

struct Cutter<'n, 'a> {
    neighbours: &'n Adjacency<'n>,
    order: Buffer<'a, u32>,
    /// From the last back.
    blocks: Buffer<'a, Block>,
    /// The connected parts that are yet to be cut, as ranges of the order.
    parts: Buffer<'a, (usize, usize)>,
    /// By node, the number of the last search that found it.
    searched_by: Buffer<'a, u32>,
    search: u32,
    /// What the latest search has found, and where each of its levels ends.
    found: Buffer<'a, u32>,
    levels: Buffer<'a, u32>,
}

impl<'n, 'a> Cutter<'n, 'a> {
    fn new(
        neighbours: &'n Adjacency,
        active: &[bool],
        last: Option<usize>,
        run: &Run<'a>,
    ) -> Result<Self> {
        // A node that much of the map leads to, such as a start, would spoil every search's levels.
        let is_crowded = |node| neighbours.of(node).len() > 64 + active.len().isqrt();
        let (mut order, mut held_back) = (Buffer::new(run), Buffer::new(run));
        run.for_range(0..active.len(), |node| match active[node] && Some(node) != last {
            true if is_crowded(node) => held_back.push(node as u32),
            true => order.push(node as u32),
            false => Ok(()),
        })?;
        last.map_or(Ok(()), |last| held_back.push(last as u32))?;
        let (rest, mut searched_by) = (order.len(), Buffer::filled(run, active.len(), 0)?);
        run.for_each(&held_back, |node| {
            searched_by[node as usize] = TAKEN;
            order.push(node)
        })?;
        let blocks = Buffer::filled(run, 1, Block::new(0, rest..order.len()))?;
        let (parts, found, levels) = (Buffer::new(run), Buffer::new(run), Buffer::new(run));
        Ok(Self { neighbours, order, blocks, parts, searched_by, search: 0, found, levels })
    }

    /// Returns `false` as soon as one line alone is over the budget.
    fn cut_all(&mut self, budget: Budget, run: &Run) -> Result<bool> {
        self.split(0..self.blocks[0].places().start, run)?;
        while let Some((start, end)) = self.parts.pop() {
            let line = if end - start <= SMALL { start } else { self.cut(start..end, run)? };
            if ((end - line) as f64).powi(3) / 3.0 > budget.multiplications {
                return Ok(false);
            }
            self.blocks.push(Block::new(start, line..end))?;
            self.split(start..line, run)?;
        }
        Ok(true)
    }

    /// Sorts a range of the order into its connected parts. Each ends on a node at its edge.
    fn split(&mut self, range: Range<usize>, run: &Run) -> Result<()> {
        self.begin_search();
        for place in range.clone() {
            let (node, start) = (self.order[place], range.start + self.found.len());
            if self.searched_by[node as usize] < self.search {
                self.spread_from(node, run)?;
                self.parts.push((start, range.start + self.found.len()))?;
            }
        }
        self.order[range].copy_from_slice(&self.found);
        Ok(())
    }

    /// Moves a short line across the middle of a part to the part's end, and returns its start.
    fn cut(&mut self, part: Range<usize>, run: &Run) -> Result<usize> {
        self.begin_search();
        self.spread_from(self.order[part.end - 1], run)?;
        let len = part.len();
        let levels = self.levels.windows(2).map(|ends| ends[0] as usize..ends[1] as usize);
        let cost = |line: &Range<usize>| line.len() as f64 / line.end.min(len - line.start) as f64;
        let line = levels
            .filter(|line| line.end > len / 4 && line.start < len - len / 4)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .expect("some level has the middle node");
        self.found[line.clone()].iter().for_each(|&node| self.searched_by[node as usize] = TAKEN);
        let (order, rest) = (&mut self.order[part.clone()], len - line.len());
        order[..line.start].copy_from_slice(&self.found[..line.start]);
        order[line.start..rest].copy_from_slice(&self.found[line.end..]);
        order[rest..].copy_from_slice(&self.found[line]);
        Ok(part.start + rest)
    }

    fn begin_search(&mut self) {
        self.search += 1;
        self.found.clear();
        self.levels.clear();
    }

    fn spread_from(&mut self, root: u32, run: &Run) -> Result<()> {
        let Self { neighbours, searched_by, search, found, levels, .. } = self;
        let mut done = found.len();
        searched_by[root as usize] = *search;
        found.push(root)?;
        while done < found.len() {
            let level = done..found.len();
            done = level.end;
            levels.push(done as u32)?;
            for at in level {
                run.for_each(neighbours.of(found[at] as usize), |other| {
                    if searched_by[other as usize] >= *search {
                        return Ok(());
                    }
                    searched_by[other as usize] = *search;
                    found.push(other)
                })?;
            }
        }
        Ok(())
    }
}
