//! Almost-sure reachability: which nodes can finish, which can do so with a chance of one, and
//! options that achieve both.
//!
//! A search back from the goal finds the nodes that can finish. The others are struck out, along
//! with every option that risks them and every node left with none, and the search repeats on what
//! remains. Each round takes O(n + m). Most games need one or two, and none more than n.

use crate::{buffer::Buffer, error::Result, markov::chain::Chain, run::Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Never,
    Maybe,
    Sure,
}

/// A decision process seen backwards. Each *option* belongs to one node, and leads to several.
pub trait Reversed {
    fn nodes(&self) -> usize;

    fn goal(&self) -> usize;

    fn options(&self) -> usize;

    /// The option's node, unless it may not be taken.
    fn owner(&self, option: usize) -> Option<usize>;

    /// Visits the options that may lead to this node.
    fn for_each_into(
        &self,
        node: usize,
        run: &Run,
        visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()>;
}

/// Returns each node's fate. The last option given to `choose` for a node achieves it, and is not
/// a preferred one only when nothing else gets further.
pub fn almost_sure_reachability<'a>(
    process: &impl Reversed,
    is_preferred: impl Fn(usize) -> bool,
    mut choose: impl FnMut(usize),
    run: &Run<'a>,
) -> Result<Buffer<'a, Fate>> {
    let mut remaining = Remaining::new(process, run)?;
    remaining.search(&is_preferred, &mut choose, run)?;
    let mut fates =
        Buffer::mapped(run, &remaining.reached, |can| if can { Fate::Maybe } else { Fate::Never })?;
    while remaining.strike(run)? {
        remaining.search(&is_preferred, &mut choose, run)?;
    }
    run.for_range(0..fates.len(), |node| {
        if remaining.reached[node] {
            fates[node] = Fate::Sure;
        }
        Ok(())
    })?;
    Ok(fates)
}

/// What has not been struck out.
struct Remaining<'p, 'a, P> {
    process: &'p P,
    /// By option.
    is_live: Buffer<'a, bool>,
    /// By node, how many live options it has, or [`STRUCK`].
    options_left: Buffer<'a, u32>,
    reached: Buffer<'a, bool>,
}

const STRUCK: u32 = u32::MAX;

impl<'p, 'a, P: Reversed> Remaining<'p, 'a, P> {
    fn new(process: &'p P, run: &Run<'a>) -> Result<Self> {
        let mut options_left = Buffer::filled(run, process.nodes(), 0)?;
        let is_live = Buffer::from_fn(run, process.options(), |option| {
            process.owner(option).inspect(|&node| options_left[node] += 1).is_some()
        })?;
        Ok(Self { process, is_live, options_left, reached: Buffer::new(run) })
    }

    /// Marks the nodes that can reach the goal by live options.
    fn search(
        &mut self,
        is_preferred: &impl Fn(usize) -> bool,
        choose: &mut impl FnMut(usize),
        run: &Run<'a>,
    ) -> Result<()> {
        let (process, is_live) = (self.process, &*self.is_live);
        let mut reached = Buffer::filled(run, process.nodes(), false)?;
        let (mut pending, mut reluctant) = (Buffer::new(run), Buffer::new(run));
        reached[process.goal()] = true;
        pending.push(process.goal() as u32)?;
        let mut take = |option: usize, pending: &mut Buffer<u32>| match process.owner(option) {
            Some(node) if !std::mem::replace(&mut reached[node], true) => {
                choose(option);
                pending.push(node as u32)
            }
            _ => Ok(()),
        };
        loop {
            while let Some(node) = pending.pop() {
                process.for_each_into(node as usize, run, |option| match is_live[option] {
                    true if is_preferred(option) => take(option, &mut pending),
                    true => reluctant.push(option as u32),
                    false => Ok(()),
                })?;
            }
            let Some(option) = reluctant.pop() else { break };
            take(option as usize, &mut pending)?;
            run.tick(1)?;
        }
        self.reached = reached;
        Ok(())
    }

    /// Strikes out the nodes not reached, and what depends on them. Returns whether that took an
    /// option from a node that was reached.
    fn strike(&mut self, run: &Run) -> Result<bool> {
        let Self { process, is_live, options_left, reached } = self;
        let (mut pending, mut spread) = (Buffer::new(run), false);
        run.for_range(0..reached.len(), |node| {
            if reached[node] || options_left[node] == STRUCK {
                return Ok(());
            }
            options_left[node] = STRUCK;
            pending.push(node as u32)?;
            while let Some(node) = pending.pop() {
                process.for_each_into(node as usize, run, |option| {
                    let was_live = std::mem::take(&mut is_live[option]);
                    let owner = process.owner(option).filter(|_| was_live);
                    let Some(owner) = owner.filter(|&owner| options_left[owner] != STRUCK) else {
                        return Ok(());
                    };
                    spread |= reached[owner];
                    options_left[owner] -= 1;
                    if options_left[owner] > 0 {
                        return Ok(());
                    }
                    options_left[owner] = STRUCK;
                    pending.push(owner as u32)
                })?;
            }
            Ok(())
        })?;
        Ok(spread)
    }
}

/// The fates, if a few sweeps show that the chain surely finishes from every node that has a draw.
/// Most games do, and then need no search. It takes O(n + m).
pub fn almost_sure_by_sweeps<'a>(
    chain: &impl Chain,
    run: &Run<'a>,
) -> Result<Option<Buffer<'a, Fate>>> {
    // In a tangle the sure nodes multiply with each sweep, and a search would miss the cache.
    let sweeps = if chain.is_tangled() { 32 } else { 4 };
    let mut fates = Buffer::filled(run, chain.nodes(), Fate::Never)?;
    fates[chain.goal()] = Fate::Sure;
    for _ in 0..sweeps {
        let (mut has_doubts, mut has_dead_ends) = (false, false);
        for node in (0..chain.goal()).rev() {
            let is_sure = fates[node] == Fate::Sure
                || chain.exits(node).any(|to| fates[to.target] == Fate::Sure);
            if is_sure {
                fates[node] = Fate::Sure;
            } else if chain.degree(node) == 0 {
                has_dead_ends = true;
            } else {
                has_doubts = true;
            }
            run.tick(1 + chain.degree(node))?;
        }
        if !has_doubts {
            let is_safe = !has_dead_ends || avoids_dead_ends(chain, &fates, run)?;
            return Ok(is_safe.then_some(fates));
        }
    }
    Ok(None)
}

fn avoids_dead_ends(chain: &impl Chain, fates: &[Fate], run: &Run) -> Result<bool> {
    for node in 0..chain.goal() {
        if chain.exits(node).any(|draw| fates[draw.target] == Fate::Never) {
            return Ok(false);
        }
        run.tick(1 + chain.degree(node))?;
    }
    Ok(true)
}

/// By node, whether it is short of the goal and its fate passes the test.
pub fn nodes_where<'a>(
    fates: &[Fate],
    test: impl Fn(Fate) -> bool,
    run: &Run<'a>,
) -> Result<Buffer<'a, bool>> {
    let mut active = Buffer::mapped(run, fates, test)?;
    active[fates.len() - 1] = false;
    Ok(active)
}
