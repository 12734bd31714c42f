//! Adjacency lists in one array, made by a counting sort in O(n + m).

use super::components::Graph;
use crate::{buffer::Buffer, error::Result, run::Run};

/// A list of items for each node.
pub struct Adjacency<'a, T = u32> {
    pub bounds: Buffer<'a, u32>,
    pub items: Buffer<'a, T>,
}

/// Visits each node and item, in the same way every time that it is called.
type List<'a, T> = dyn Fn(&mut dyn FnMut(usize, T)) -> Result<()> + 'a;

impl<'a, T: Copy + Default> Adjacency<'a, T> {
    /// There are fewer than 2^32 items.
    pub fn new(nodes: usize, run: &Run<'a>, list: &List<T>) -> Result<Self> {
        let mut bounds = Buffer::filled(run, nodes + 1, 0_u32)?;
        list(&mut |node, _| bounds[node + 1] += 1)?;
        // For now each list's end is where it begins.
        let mut total = 0;
        run.for_range(1..nodes + 1, |end| {
            total += std::mem::replace(&mut bounds[end], total);
            Ok(())
        })?;
        let mut items = Buffer::filled(run, total as usize, T::default())?;
        list(&mut |node, item| {
            items[bounds[node + 1] as usize] = item;
            bounds[node + 1] += 1;
        })?;
        Ok(Self { bounds, items })
    }

    pub fn of(&self, node: usize) -> &[T] {
        &self.items[self.bounds[node] as usize..self.bounds[node + 1] as usize]
    }
}

impl Graph for Adjacency<'_> {
    fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    fn degree(&self, node: usize) -> usize {
        self.of(node).len()
    }

    fn edge(&self, node: usize, index: usize) -> Option<usize> {
        Some(self.of(node)[index] as usize)
    }
}
