//! Strongly connected components, by Tarjan's search, in O(n + m).

use crate::{
    buffer::Buffer,
    error::Result,
    markov::chain::{Chain, Draw, for_active},
    run::Run,
};

pub trait Graph {
    fn nodes(&self) -> usize;

    fn degree(&self, node: usize) -> usize;

    /// Where the node's edge of this index leads, unless it is left out.
    fn edge(&self, node: usize, index: usize) -> Option<usize>;

    fn edges(&self, node: usize) -> impl Iterator<Item = usize> {
        (0..self.degree(node)).filter_map(move |index| self.edge(node, index))
    }
}

/// The graph of those of a chain's draws that pass a test, which is given their node too.
pub struct Draws<'a, C, F>(pub &'a C, pub F);

impl<C: Chain, F: Fn(usize, Draw) -> bool> Graph for Draws<'_, C, F> {
    fn nodes(&self) -> usize {
        self.0.nodes()
    }

    fn degree(&self, node: usize) -> usize {
        self.0.degree(node)
    }

    fn edge(&self, node: usize, index: usize) -> Option<usize> {
        let draw = self.0.draw(node, index);
        (draw.chance > 0.0 && self.1(node, draw)).then_some(draw.target)
    }
}

/// They are numbered from 0, each after all those that it leads to.
pub struct Components<'a> {
    /// By node.
    pub of: Buffer<'a, u32>,
    members: Buffer<'a, u32>,
    /// Where each begins in `members`, and then where the last ends.
    bounds: Buffer<'a, u32>,
}

const UNSEEN: u32 = u32::MAX;
/// Until its component is known, a node holds its place among the open ones, plus this.
const OPEN: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Frame {
    node: u32,
    edge: u32,
    /// The earliest open node that it is known to lead to.
    earliest: u32,
}

impl<'a> Components<'a> {
    pub fn new(graph: &impl Graph, run: &Run<'a>) -> Result<Self> {
        let mut components = Self {
            of: Buffer::filled(run, graph.nodes(), UNSEEN)?,
            members: Buffer::with_capacity(run, graph.nodes())?,
            bounds: Buffer::filled(run, 1, 0)?,
        };
        let (mut open, mut path) = (Buffer::new(run), Buffer::<Frame>::new(run));
        for root in (0..graph.nodes()).rev() {
            run.tick(1)?;
            let mut entering = (components.of[root] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    components.of[node] = OPEN + open.len() as u32;
                    open.push(node as u32)?;
                    path.push(Frame { node: node as u32, edge: 0, earliest: components.of[node] })?;
                    run.tick(1 + graph.degree(node))?;
                }
                let Some(frame) = path.last_mut() else { break };
                entering = frame.next_unseen(graph, &components.of);
                if entering.is_some() {
                    continue;
                }
                let Frame { node, earliest, .. } = *frame;
                path.pop();
                run.tick(1 + graph.degree(node as usize))?;
                if earliest == components.of[node as usize] {
                    let first = (earliest - OPEN) as usize;
                    components.close(&open[first..], run)?;
                    open.truncate(first);
                } else if let Some(parent) = path.last_mut() {
                    parent.earliest = parent.earliest.min(earliest);
                }
            }
        }
        Ok(components)
    }

    fn close(&mut self, members: &[u32], run: &Run) -> Result<()> {
        let number = self.count() as u32;
        run.for_each(members, |member| {
            self.of[member as usize] = number;
            self.members.push(member)
        })?;
        self.bounds.push(self.members.len() as u32)
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The members of each, in the order that a depth-first search finds them.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.bounds.windows(2).map(|ends| &self.members[ends[0] as usize..ends[1] as usize])
    }

    pub fn are_together(&self, a: usize, b: usize) -> bool {
        self.of[a] == self.of[b]
    }
}

impl Frame {
    fn next_unseen(&mut self, graph: &impl Graph, states: &[u32]) -> Option<usize> {
        while (self.edge as usize) < graph.degree(self.node as usize) {
            let edge = graph.edge(self.node as usize, self.edge as usize);
            self.edge += 1;
            match edge.map(|next| states[next]) {
                Some(UNSEEN) => return edge,
                Some(place @ OPEN..) => self.earliest = self.earliest.min(place),
                _ => {}
            }
        }
        None
    }
}

/// The reached nodes that lie in *bottom* components, which nothing leaves.
pub fn bottom_components<'a>(
    chain: &impl Chain,
    reached: &[bool],
    run: &Run<'a>,
) -> Result<Buffer<'a, u32>> {
    let components = Components::new(&Draws(chain, |node, _| reached[node]), run)?;
    let mut leaks = Buffer::filled(run, components.count(), false)?;
    for_active(chain, reached, run, |node| {
        let leaves = chain.exits(node).any(|draw| !components.are_together(node, draw.target));
        leaks[components.of[node] as usize] |= leaves;
    })?;
    let mut trapped = Buffer::new(run);
    run.for_range(0..reached.len(), |node| {
        match reached[node] && !leaks[components.of[node] as usize] {
            true => trapped.push(node as u32),
            false => Ok(()),
        }
    })?;
    Ok(trapped)
}
