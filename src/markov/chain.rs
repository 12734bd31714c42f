//! What the solvers see of a game once its choices are made.

use super::number::arithmetic::{Arithmetic, Doubles};
use crate::{
    buffer::Buffer,
    error::Result,
    run::{Run, STRIDE},
    vector::prefetch,
};
use std::ops::{Add, Mul};

/// So many nodes ahead, a sweep asks for the memory that a draw will read.
pub const LOOK_AHEAD: usize = 32;

/// One thing that may happen on a node.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub target: usize,
    /// What it adds to the count.
    pub turns: u32,
    /// A node's chances sum to one but for rounding. Where that would tell, they are treated as
    /// weights.
    pub chance: f64,
    /// As it was given, at any scale.
    pub weight: f64,
}

impl Draw {
    /// A move that is certain and costs nothing.
    pub fn to(target: usize) -> Self {
        Self { target, turns: 0, chance: 1.0, weight: 1.0 }
    }

    #[inline(always)]
    pub fn weight_in<A: Arithmetic>(&self, arithmetic: &A) -> A::Number {
        arithmetic.number(if A::IS_EXACT { self.weight } else { self.chance })
    }
}

/// A draw without its target: a face of a die, or a row of a table without its squares.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub chance: f64,
    pub weight: f64,
    pub turns: u32,
}

impl Face {
    #[inline(always)]
    pub fn to(self, target: usize) -> Draw {
        Draw { target, turns: self.turns, chance: self.chance, weight: self.weight }
    }
}

/// The draws on one node, as they are stored.
#[derive(Clone, Copy)]
pub struct Outcomes<'a> {
    pub node: usize,
    pub faces: &'a [Face],
    /// By face. A face that has none stays on the node.
    pub targets: &'a [u32],
    /// A draw that goes to this node takes a turn even if its face takes none.
    pub ends_turn: Option<usize>,
}

impl Outcomes<'_> {
    #[inline(always)]
    fn draw(self, index: usize) -> Draw {
        let target = self.targets.get(index).map_or(self.node, |&target| target as usize);
        self.counted(self.faces[index].to(target))
    }

    #[inline(always)]
    fn counted(self, draw: Draw) -> Draw {
        Draw { turns: draw.turns.max((Some(draw.target) == self.ends_turn).into()), ..draw }
    }
}

/// Something of which a chain can take means: a number, or several side by side.
pub trait Amount: Copy + Default + Add<Output = Self> + Mul<f64, Output = Self> {}

impl<T: Copy + Default + Add<Output = T> + Mul<f64, Output = T>> Amount for T {}

/// A Markov chain whose last node is its goal. The solvers work from there down, so they are
/// quickest when most draws go a little way up.
///
/// The methods with a body are right for any chain. One with a pattern can do them faster.
pub trait Chain: Sized {
    fn nodes(&self) -> usize;

    /// The goal has no draws.
    fn on(&self, node: usize) -> Outcomes<'_>;

    /// No node has more draws.
    fn widest(&self) -> usize;

    /// About how many draws there are in all.
    fn size(&self) -> usize;

    fn goal(&self) -> usize {
        self.nodes() - 1
    }

    /// How many draws the node has, counting any that have no chance.
    #[inline(always)]
    fn degree(&self, node: usize) -> usize {
        self.on(node).faces.len()
    }

    #[inline]
    fn draw(&self, node: usize, index: usize) -> Draw {
        self.on(node).draw(index)
    }

    /// The draws that can happen.
    #[inline(always)]
    fn draws(&self, node: usize) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        let outcomes = self.on(node);
        let all = (0..outcomes.faces.len()).map(move |index| outcomes.draw(index));
        all.filter(|draw| draw.chance > 0.0)
    }

    /// Those of them that go to another node.
    #[inline(always)]
    fn exits(&self, node: usize) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        let outcomes = self.on(node);
        let moves = outcomes.faces.iter().zip(outcomes.targets);
        let draws = moves.map(move |(face, &target)| outcomes.counted(face.to(target as usize)));
        draws.filter(move |draw| draw.chance > 0.0 && draw.target != node)
    }

    /// Whether draws go all over the chain, so that elimination is not worth pricing.
    fn is_tangled(&self) -> bool {
        false
    }

    /// A hint, for any number, of the targets worth fetching early for the node with that number.
    #[inline]
    fn far_targets(&self, _node: usize) -> &[u32] {
        &[]
    }

    /// An exit that goes down, or up by more than this, is a *leap*.
    fn reach(&self) -> usize {
        8
    }

    /// Visits the source and target of each leap, by falling source. One visit may stand for the
    /// leaps to its target from all the nodes within reach below its source.
    fn for_each_leap(
        &self,
        run: &Run,
        mut visit: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        descend(self, 1, run, |node| {
            let mut leaps =
                self.exits(node).filter(|draw| draw.target.wrapping_sub(node) > self.reach());
            leaps.try_for_each(|draw| visit(node, draw.target))
        })
    }

    /// The mean turns of one draw.
    #[inline]
    fn turn_cost(&self, node: usize) -> f64 {
        mean_turns(self.draws(node))
    }

    /// [`sweep`] in doubles.
    fn sweep(
        &self,
        active: &[bool],
        cost: impl Fn(usize) -> f64,
        x: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        sweep(self, &Doubles, active, cost, x, run)
    }

    /// Sets `to` to the sum, over the draws of `turns` turns, of their chance times `from` at their
    /// target. `scratch` is the caller's to keep between calls.
    fn carry<T: Amount>(
        &self,
        turns: u32,
        from: &[T],
        to: &mut [T],
        _scratch: &mut Buffer<T>,
        run: &Run,
    ) -> Result<()> {
        descend(self, 1, run, |node| {
            let draws = self.draws(node).filter(|draw| draw.turns == turns);
            to[node] = draws.fold(T::default(), |sum, draw| sum + from[draw.target] * draw.chance);
            Ok(())
        })
    }
}

#[inline]
pub fn mean_turns(draws: impl Iterator<Item = Draw>) -> f64 {
    draws.fold(0.0, |sum, draw| sum + draw.chance * f64::from(draw.turns))
}

/// The sum over the draws of their weight times `value`.
#[inline]
pub fn weighted_sum<A: Arithmetic>(
    arithmetic: &A,
    draws: impl Iterator<Item = Draw>,
    value: impl Fn(Draw) -> A::Number,
) -> A::Number {
    draws
        .fold(A::ZERO, |sum, draw| arithmetic.mul_add(draw.weight_in(arithmetic), value(draw), sum))
}

/// Visits every node from the goal down, and ticks `cost` for each draw.
#[inline(always)]
pub fn descend(
    chain: &impl Chain,
    cost: usize,
    run: &Run,
    mut visit: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    // One very wide node must not make every node call the callback.
    let draws = chain.widest().min(256).max(chain.size() / chain.nodes());
    let work = (1 + draws).saturating_mul(cost).min(STRIDE);
    let mut end = chain.nodes();
    while end > 0 {
        let start = end.saturating_sub(STRIDE / work);
        for node in (start..end).rev() {
            visit(node)?;
        }
        run.tick((end - start) * work)?;
        end = start;
    }
    Ok(())
}

/// Gives a node with the usual six draws its own copy of `work`, whose loops then unroll.
/// Slow numbers would gain nothing for the code that it takes.
#[inline(always)]
pub fn unrolled<A: Arithmetic, T>(
    _: &A,
    chain: &impl Chain,
    node: usize,
    mut work: impl FnMut() -> T,
) -> T {
    if A::COST == 1 && chain.degree(node) == 6 {
        return work();
    }
    // Without this the two copies are merged.
    std::hint::black_box(());
    work()
}

/// Visits the active nodes, from the goal down.
#[inline]
pub fn for_active(
    chain: &impl Chain,
    active: &[bool],
    run: &Run,
    mut visit: impl FnMut(usize),
) -> Result<()> {
    descend(chain, 1, run, |node| {
        if active[node] {
            visit(node);
        }
        Ok(())
    })
}

/// A Gauss-Seidel sweep, in O(m): recomputes `x` on the active nodes from the goal down, as a cost
/// plus the mean of `x` after one draw. A draw that goes down reads the old value there.
#[inline]
pub fn sweep<A: Arithmetic>(
    chain: &impl Chain,
    arithmetic: &A,
    active: &[bool],
    cost: impl Fn(usize) -> A::Number,
    x: &mut [A::Number],
    run: &Run,
) -> Result<()> {
    run.advance(chain.nodes() as f64);
    descend(
        chain,
        A::COST,
        run,
        #[inline(always)]
        |node| {
            for &target in chain.far_targets(node.wrapping_sub(LOOK_AHEAD)) {
                prefetch(x.as_ptr().wrapping_add(target as usize));
            }
            if !active[node] {
                return Ok(());
            }
            let add = |(sum, count), draw: Draw| {
                (arithmetic.mul_add(draw.weight_in(arithmetic), x[draw.target], sum), count + 1)
            };
            // The nearest target tends to come first, and is added last since it is the newest.
            let start = (cost(node), 0);
            let (sum, exits) = unrolled(
                arithmetic,
                chain,
                node,
                #[inline(always)]
                || chain.exits(node).rev().fold(start, add),
            );
            let sums_to_one = !A::IS_EXACT && exits == chain.degree(node);
            x[node] = if sums_to_one {
                sum
            } else {
                let total = chain
                    .exits(node)
                    .fold(A::ZERO, |total, draw| arithmetic.add(total, draw.weight_in(arithmetic)));
                arithmetic.mul(sum, arithmetic.recip(total))
            };
            Ok(())
        },
    )
}

/// By node, whether some start can lead there.
pub fn reachable<'a>(
    chain: &impl Chain,
    starts: &[u32],
    run: &Run<'a>,
) -> Result<Buffer<'a, bool>> {
    let (mut seen, mut pending) = (Buffer::filled(run, chain.nodes(), false)?, Buffer::new(run));
    let mut reach = |node: usize, pending: &mut Buffer<u32>| {
        if std::mem::replace(&mut seen[node], true) { Ok(()) } else { pending.push(node as u32) }
    };
    run.for_each(starts, |start| reach(start as usize, &mut pending))?;
    while let Some(node) = pending.pop() {
        chain.exits(node as usize).try_for_each(|draw| reach(draw.target, &mut pending))?;
        run.tick(1 + chain.degree(node as usize))?;
    }
    Ok(seen)
}
