//! Renumbers a graph so that few of its edges go down, and none far.
//!
//! Elimination pays for each node that an edge from above is waiting for, and iteration for each
//! edge that goes down. With the components in order, only edges within one can. The last node must
//! have no edges, and stays last.

use super::components::{Components, Graph};
use crate::{buffer::Buffer, error::Result, run::Run};

/// With no more nodes than this waited for at once, an order is good enough.
const NARROW: usize = 32;

/// A search with this many nodes on its front shows that no order is narrow.
const WIDE_FRONT: usize = 1 << 11;

/// Sweeps converge well while no more than this share of the edges go down.
const FEW_DOWN: f64 = 1.0 / 8.0;

/// Each node's new number, or `None` if the present ones will do.
pub fn renumber<'a>(graph: &impl Graph, run: &Run<'a>) -> Result<Option<Buffer<'a, u32>>> {
    let given = Descents::new(graph, (0..graph.nodes()).rev(), run)?;
    if given.width <= NARROW || given.share <= FEW_DOWN && spreads_widely(graph, run)? {
        return Ok(None);
    }
    let components = Components::new(graph, run)?;
    let mut order = keeping_order_within(&components, run)?;
    let width = |order: &[u32]| {
        Descents::new(graph, order.iter().map(|&node| node as usize), run).map(|its| its.width)
    };
    let kept_width = width(&order)?;
    if kept_width > NARROW {
        let searched = breadth_first_within(graph, &components, run)?;
        if 2 * width(&searched)? < kept_width {
            order = searched;
        }
    }
    numbers(&order, run).map(Some)
}

/// Each node's number, given the nodes from the last down.
pub fn numbers<'a>(order: &[u32], run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    let mut numbers = Buffer::filled(run, order.len(), 0)?;
    run.for_range(0..order.len(), |place| {
        numbers[order[place] as usize] = (order.len() - 1 - place) as u32;
        Ok(())
    })?;
    Ok(numbers)
}

/// The edges that go down in some order.
struct Descents {
    /// The most nodes that they wait for at once.
    width: usize,
    /// Of all the edges.
    share: f64,
}

impl Descents {
    fn new(graph: &impl Graph, order: impl Iterator<Item = usize>, run: &Run) -> Result<Self> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Below,
            Awaited,
            Passed,
        }
        let mut states = Buffer::filled(run, graph.nodes(), State::Below)?;
        let (mut waiting, mut width, mut down, mut edges) = (0, 0, 0_usize, 1_usize);
        for node in order {
            waiting -= usize::from(states[node] == State::Awaited);
            states[node] = State::Passed;
            for next in graph.edges(node) {
                if states[next] != State::Passed {
                    waiting += usize::from(states[next] == State::Below);
                    (states[next], down) = (State::Awaited, down + 1);
                }
            }
            (width, edges) = (width.max(waiting), edges + graph.degree(node));
            run.tick(1 + graph.degree(node))?;
        }
        Ok(Self { width, share: down as f64 / edges as f64 })
    }
}

/// A breadth-first search along the edges that pass a test.
struct Search<'a> {
    seen: Buffer<'a, bool>,
    found: Buffer<'a, u32>,
    /// So many of them have had their edges followed.
    done: usize,
}

impl<'a> Search<'a> {
    fn new(graph: &impl Graph, run: &Run<'a>) -> Result<Self> {
        Ok(Self {
            seen: Buffer::filled(run, graph.nodes(), false)?,
            found: Buffer::new(run),
            done: 0,
        })
    }

    fn find(&mut self, node: usize) -> Result<()> {
        match std::mem::replace(&mut self.seen[node], true) {
            true => Ok(()),
            false => self.found.push(node as u32),
        }
    }

    fn front(&self) -> usize {
        self.found.len() - self.done
    }

    fn step(
        &mut self,
        graph: &impl Graph,
        passes: impl Fn(usize) -> bool,
        run: &Run,
    ) -> Result<()> {
        let node = self.found[self.done] as usize;
        self.done += 1;
        graph.edges(node).filter(|&next| passes(next)).try_for_each(|next| self.find(next))?;
        run.tick(1 + graph.degree(node))
    }
}

fn spreads_widely(graph: &impl Graph, run: &Run) -> Result<bool> {
    let mut search = Search::new(graph, run)?;
    search.find(0)?;
    while (1..WIDE_FRONT).contains(&search.front()) {
        search.step(graph, |_| true, run)?;
    }
    Ok(search.front() > 0)
}

/// The nodes from the last down: by component, and within each as they are.
fn keeping_order_within<'a>(components: &Components, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    let (mut ends, mut placed) = (Buffer::with_capacity(run, components.count())?, 0);
    for members in components.iter() {
        placed += members.len();
        ends.push(placed as u32)?;
        run.tick(1)?;
    }
    let mut order = Buffer::filled(run, placed, 0)?;
    run.for_range(0..placed, |node| {
        let end = &mut ends[components.of[node] as usize];
        *end -= 1;
        order[*end as usize] = node as u32;
        Ok(())
    })?;
    Ok(order)
}

/// The nodes from the last down: by component, and within each by distance from its lowest node.
pub fn breadth_first_within<'a>(
    graph: &impl Graph,
    components: &Components,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let mut search = Search::new(graph, run)?;
    for members in components.iter() {
        let (lowest, first) =
            (members.iter().fold(u32::MAX, |a, &b| a.min(b)) as usize, search.done);
        search.find(lowest)?;
        while search.front() > 0 {
            search.step(graph, |next| components.are_together(lowest, next), run)?;
        }
        search.found[first..].reverse();
    }
    Ok(search.found)
}
