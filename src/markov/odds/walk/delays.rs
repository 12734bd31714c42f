//! The draws that take several steps of a walk, and the past values that they read.

use crate::{
    buffer::Buffer,
    error::{Result, error},
    markov::chain::{Amount, Chain},
    run::Run,
};

/// The most bytes of past values.
const MAX_HISTORY: usize = 2_000_000_000;

#[derive(Clone, Copy)]
struct Delayed {
    node: u32,
    /// Its target's place in a frame.
    place: u32,
    steps: u32,
    chance: f64,
}

pub struct Delays<'a, T> {
    draws: Buffer<'a, Delayed>,
    targets: Buffer<'a, u32>,
    /// The most steps that any draw takes.
    pub depth: usize,
    /// A ring of that many frames of the targets' values, which grows as the walk goes on. The
    /// first stands for every step before the walk began.
    history: Buffer<'a, T>,
}

impl<'a, T: Amount> Delays<'a, T> {
    /// For the watched nodes, all of whose draws take a multiple of `unit` turns.
    pub fn new(chain: &impl Chain, watched: &[bool], unit: u32, run: &Run<'a>) -> Result<Self> {
        const NONE: u32 = u32::MAX;
        let (mut draws, mut targets, mut depth) = (Buffer::new(run), Buffer::new(run), 1);
        let mut places = Buffer::filled(run, chain.nodes(), NONE)?;
        for (node, &is_watched) in watched.iter().enumerate() {
            for draw in chain.draws(node).filter(|draw| is_watched && draw.turns > unit) {
                if places[draw.target] == NONE {
                    places[draw.target] = targets.len() as u32;
                    targets.push(draw.target as u32)?;
                }
                let (place, steps) = (places[draw.target], draw.turns / unit);
                draws.push(Delayed { node: node as u32, place, steps, chance: draw.chance })?;
                depth = depth.max(steps as usize);
            }
            run.tick(1 + chain.degree(node))?;
        }
        Ok(Self { draws, targets, depth, history: Buffer::new(run) })
    }

    /// Remembers the values before this step, and adds to the step's own what the draws bring.
    pub fn add(&mut self, step: usize, before: &[T], values: &mut [T], run: &Run) -> Result<()> {
        let Self { draws, targets, depth, history } = self;
        let frame = |step: usize| step % *depth * targets.len();
        if step < *depth && (history.len() + targets.len()) > MAX_HISTORY / size_of::<T>() {
            return Err(error!(
                Limit,
                "moves of so many turns would need more than {MAX_HISTORY} bytes to be walked"
            ));
        }
        let newest = frame(step);
        run.for_range(0..targets.len(), |place| {
            let value = before[targets[place] as usize];
            match history.get_mut(newest + place) {
                Some(kept) => *kept = value,
                None => history.push(value)?,
            }
            Ok(())
        })?;
        run.for_each(draws, |Delayed { node, place, steps, chance }| {
            let past = history[frame((step + 1).saturating_sub(steps as usize)) + place as usize];
            values[node as usize] = values[node as usize] + past * chance;
            Ok(())
        })
    }
}
