//! Renumbers a graph so that few of its edges go down, and none far.
//!
//! Elimination pays for each node that an edge from above is waiting for, and iteration for each
//! edge that goes down. The given order is mostly a good one, perhaps with some kind of node
//! numbered apart; so repairs are tried first, and orders from scratch last. The last node must
//! have no edges, and stays last.
//!
//! It tries at most five orders, each in O(n + m).

use super::components::{Components, Graph};
use crate::{buffer::Buffer, error::Result, run::Run};

/// With no more nodes than this waited for at once, an order is good enough.
const NARROW: usize = 32;

/// A search with this many nodes on its front shows that no order is narrow.
const WIDE_FRONT: usize = 1 << 11;

/// Sweeps converge well while no more than this share of the edges go down.
const FEW_DOWN: f64 = 1.0 / 8.0;

/// Where more than this share of a search's edges find a new node, neighbours have too little in
/// common for any order to bring them together.
const TREE_LIKE: f64 = 3.0 / 4.0;

/// What the edges are like, in the best order found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Few go down, or none goes far.
    Forward,
    /// Many go down, across a wide front, as on a map.
    Wide,
    /// They go anywhere, as if at random.
    Tangled,
}

/// Each node's new number, or `None` if the present ones will do; and the layout in that order.
pub fn renumber<'a>(
    graph: &impl Graph,
    run: &Run<'a>,
) -> Result<(Option<Buffer<'a, u32>>, Layout)> {
    let given = Descents::new(graph, (0..graph.nodes()).rev(), run)?;
    let mut best = Best { order: None, width: given.width, share: given.share };
    // Moving one kind of node is tried only if there are enough of them to be the cause.
    for misplaced in [Marks::SINKS, Marks::AWAITED_ONLY] {
        let is_misplaced = |node: usize| given.marks[node].has(misplaced);
        if !best.is_narrow() && 2 * count(graph.nodes(), is_misplaced, run)? >= best.width {
            best.consider(graph, deferring(graph, &is_misplaced, run)?, run)?;
        }
    }
    let fan_out = if best.is_narrow() { None } else { fan_out(graph, run)? };
    let has_few_down = best.share <= FEW_DOWN;
    if !has_few_down && fan_out.is_some_and(|share| share > TREE_LIKE) && walks_round(graph, run)? {
        return Ok((None, Layout::Tangled));
    }
    if !(best.is_narrow() || has_few_down && fan_out.is_some()) {
        let components = Components::new(graph, run)?;
        best.consider(graph, keeping_order_within(&components, run)?, run)?;
        if !best.is_narrow() {
            best.consider(graph, deferring(graph, &|_| true, run)?, run)?;
        }
        if !best.is_narrow() {
            best.consider(graph, breadth_first_within(graph, &components, run)?, run)?;
        }
    }
    let is_forward = best.is_narrow() || best.share <= FEW_DOWN;
    let numbers = best.order.map(|order| numbers(&order, run)).transpose()?;
    Ok((numbers, if is_forward { Layout::Forward } else { Layout::Wide }))
}

/// The narrowest order so far.
struct Best<'a> {
    /// The nodes from the last down, unless they are as given.
    order: Option<Buffer<'a, u32>>,
    width: usize,
    share: f64,
}

impl<'a> Best<'a> {
    fn is_narrow(&self) -> bool {
        self.width <= NARROW
    }

    fn consider(&mut self, graph: &impl Graph, order: Buffer<'a, u32>, run: &Run) -> Result<()> {
        let Descents { width, share, .. } =
            Descents::new(graph, order.iter().map(|&node| node as usize), run)?;
        // The rows stay where they are, so any new order scatters a sweep's reads.
        let needed = if self.order.is_none() { NARROW.max(self.width / 2) + 1 } else { self.width };
        if width < needed {
            *self = Self { order: Some(order), width, share };
        }
        Ok(())
    }
}

fn count(nodes: usize, test: impl Fn(usize) -> bool, run: &Run) -> Result<usize> {
    let mut count = 0;
    run.for_range(0..nodes, |node| {
        count += usize::from(test(node));
        Ok(())
    })?;
    Ok(count)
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

#[derive(Clone, Copy, PartialEq)]
struct Marks(u8);

impl Marks {
    const PASSED: Self = Self(1);
    /// Edges come to it from above, and so far from nowhere else.
    const AWAITED_ONLY: Self = Self(2);
    /// Three quarters of its edges go down.
    const SINKS: Self = Self(4);

    fn has(self, mark: Self) -> bool {
        self.0 & mark.0 != 0
    }

    fn with(self, mark: Self, is_set: bool) -> Self {
        Self(if is_set { self.0 | mark.0 } else { self.0 & !mark.0 })
    }
}

/// The edges that go down in some order.
struct Descents<'a> {
    /// The most nodes that they wait for at once.
    width: usize,
    /// Of all the edges.
    share: f64,
    /// By node.
    marks: Buffer<'a, Marks>,
}

impl<'a> Descents<'a> {
    fn new(graph: &impl Graph, order: impl Iterator<Item = usize>, run: &Run<'a>) -> Result<Self> {
        let mut by_node = Buffer::filled(run, graph.nodes(), Marks(0))?;
        let marks = &mut *by_node;
        let (mut waiting, mut width, mut all_down, mut edges) = (0, 0, 0, 1);
        for node in order {
            let (own, degree, mut down) = (marks[node], graph.degree(node), 0);
            waiting -= usize::from(own.has(Marks::AWAITED_ONLY));
            marks[node] = Marks::PASSED;
            for next in graph.edges(node) {
                let (theirs, goes_down) = (marks[next], !marks[next].has(Marks::PASSED));
                waiting += usize::from(theirs == Marks(0));
                down += usize::from(goes_down);
                marks[next] = theirs.with(Marks::AWAITED_ONLY, goes_down);
            }
            marks[node] =
                own.with(Marks::PASSED, true).with(Marks::SINKS, 4 * down >= 3 * degree.max(1));
            (width, all_down, edges) = (width.max(waiting), all_down + down, edges + degree);
            run.tick(1 + degree)?;
        }
        Ok(Self { width, share: all_down as f64 / edges as f64, marks: by_node })
    }
}

/// The nodes from the last down, as they are; but a deferred one comes just before the first that
/// leads to it. If all are, this is the order in which a depth-first search leaves them.
fn deferring<'a>(
    graph: &impl Graph,
    is_deferred: &dyn Fn(usize) -> bool,
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let (nodes, last) = (graph.nodes(), graph.nodes() - 1);
    let mut is_waiting = Buffer::from_fn(run, nodes, |node| node != last && is_deferred(node))?;
    let (mut order, mut path) = (Buffer::with_capacity(run, nodes)?, Buffer::new(run));
    let mut place = |root: usize, is_waiting: &mut [bool]| {
        let (mut node, mut edge) = (root, 0);
        loop {
            run.tick(1 + graph.degree(node) - edge)?;
            let is_wanted =
                |&index: &usize| graph.edge(node, index).is_some_and(|next| is_waiting[next]);
            if let Some(index) = (edge..graph.degree(node)).find(is_wanted) {
                path.push((node as u32, index as u32 + 1))?;
                (node, edge) = (graph.edge(node, index).expect("just found"), 0);
                is_waiting[node] = false;
                continue;
            }
            order.push(node as u32)?;
            let Some(parent) = path.pop() else { return Ok(()) };
            (node, edge) = (parent.0 as usize, parent.1 as usize);
        }
    };
    run.for_range(0..nodes, |back| match back > 0 && is_deferred(last - back) {
        true => Ok(()),
        false => place(last - back, &mut is_waiting),
    })?;
    run.for_range(0..nodes, |node| match std::mem::take(&mut is_waiting[node]) {
        true => place(node, &mut is_waiting),
        false => Ok(()),
    })?;
    Ok(order)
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

/// If a search from node 0 gets a wide front, the share of its edges that found a new node.
fn fan_out(graph: &impl Graph, run: &Run) -> Result<Option<f64>> {
    let (mut search, mut edges) = (Search::new(graph, run)?, 0);
    search.find(0)?;
    while (1..WIDE_FRONT).contains(&search.front()) {
        let node = search.found[search.done] as usize;
        edges += graph.edges(node).filter(|&next| next != node).count();
        search.step(graph, |_| true, run)?;
    }
    Ok((search.front() > 0).then(|| search.found.len() as f64 / edges as f64))
}

/// Whether one walk from node 0 comes back on itself. Without cycles, even edges that go anywhere
/// have an order in which none goes down.
fn walks_round(graph: &impl Graph, run: &Run) -> Result<bool> {
    let (mut seen, mut node) = (Buffer::filled(run, graph.nodes(), false)?, 0);
    while !std::mem::replace(&mut seen[node], true) {
        run.tick(1 + graph.degree(node))?;
        match graph.edges(node).find(|&next| next != node && graph.degree(next) > 0) {
            Some(next) => node = next,
            None => return Ok(false),
        }
    }
    Ok(true)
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
