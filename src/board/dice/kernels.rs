//! The two loops that nearly all of a dice board's time is spent in. Neighbouring squares share all
//! but one of their landings, so each landing is looked up once and not once for each face.

use super::rules::Dice;
use crate::{
    buffer::Buffer,
    error::Result,
    markov::chain::Amount,
    run::{Run, STRIDE},
    vector::{compiled::mul_add, prefetch},
};

/// So many jumps before it comes to one, a sweep asks for the memory at its far end.
const LOOK_AHEAD: usize = 12;

pub struct Landings<'a> {
    pub dice: &'a Dice<'a>,
    /// Where each landing ends up. A roll that would land past the last stays put.
    pub rest: &'a [u32],
}

/// What the next squares down have gathered so far of their landings, all but the nearest.
struct Window<'a> {
    chances: &'a [f64],
    sums: &'a mut [f64],
    is_fused: bool,
}

impl Window<'_> {
    #[inline(always)]
    fn slide(&mut self, landing: f64) {
        for face in 1..self.chances.len() {
            self.sums[face - 1] =
                mul_add(self.is_fused, self.chances[face], landing, self.sums[face]);
        }
    }
}

impl Landings<'_> {
    pub fn sweep(
        &self,
        active: &[bool],
        cost: impl Fn(usize) -> f64,
        x: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        let total: f64 = self.dice.faces.iter().map(|face| face.chance).sum();
        let chances = Buffer::mapped(run, &self.dice.faces, |face| face.chance / total)?;
        let mut sums = Buffer::filled(run, chances.len(), 0.0)?;
        run.for_this_cpu(
            #[inline(always)]
            |is_fused| {
                // The usual die gets a copy of the loop in which everything stays in registers.
                match <[f64; 6]>::try_from(&*chances) {
                    Ok(chances) => {
                        let window = Window { chances: &chances, sums: &mut [0.0; 6], is_fused };
                        self.sweep_with(window, active, cost, x, run)
                    }
                    Err(_) => self.sweep_with(
                        Window { chances: &chances, sums: &mut sums, is_fused },
                        active,
                        cost,
                        x,
                        run,
                    ),
                }
            },
        )
    }

    #[inline(always)]
    fn sweep_with(
        &self,
        mut window: Window,
        active: &[bool],
        cost: impl Fn(usize) -> f64,
        x: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        let (rest, goal, faces) = (self.rest, self.dice.goal, window.chances.len());
        let (nearest, is_fused) = (window.chances[0], window.is_fused);
        for &end in rest[goal + 1..].iter().rev() {
            window.slide(x[end as usize]);
            run.tick(faces)?;
        }
        // The last landing is added last, since each square waits for it.
        let (mut last, mut end) = (0.0, goal);
        // Near the goal, some faces may stay put.
        while end > 0 && rest.len() - end < faces {
            let moving: f64 = window.chances[..rest.len() - end].iter().sum();
            end -= 1;
            if active[end] {
                x[end] = (cost(end) + window.sums[0] + nearest * last) / moving;
            }
            window.slide(last);
            last = x[rest[end] as usize];
            run.tick(faces)?;
        }
        let sources = &*self.dice.sources;
        let mut next = sources.partition_point(|&source| source as usize >= end);
        while end > 0 {
            let (stop, top) = (end.saturating_sub((STRIDE / faces).max(1)), end);
            while end > stop {
                if let Some(&coming) = sources.get(next + LOOK_AHEAD) {
                    prefetch(x.as_ptr().wrapping_add(rest[coming as usize] as usize));
                }
                // Down to the next jump, every landing stays where it is.
                let source = sources.get(next).map_or(0, |&source| source as usize);
                let start = source.max(stop);
                let stretch = x[start..end].iter_mut().zip(&active[start..end]).zip(start..end);
                for ((value, &is_active), square) in stretch.rev() {
                    let farther = window.sums[0] + cost(square);
                    window.slide(last);
                    if is_active {
                        *value = mul_add(is_fused, nearest, last, farther);
                    }
                    last = *value;
                }
                (last, end) = (x[rest[start] as usize], start);
                next += usize::from(start == source);
            }
            run.advance((top - end) as f64);
            run.tick((top - end) * faces)?;
        }
        Ok(())
    }

    /// Sets `to` to the sum, over the faces that end a turn, of their chance times `from` where
    /// they come to rest.
    pub fn carry<T: Amount>(
        &self,
        from: &[T],
        to: &mut [T],
        landed: &mut Buffer<T>,
        run: &Run,
    ) -> Result<()> {
        landed.clear();
        run.for_each(self.rest, |end| landed.push(from[end as usize]))?;
        let ending = &*self.dice.ending;
        let value = |square: usize, ending: &[f64]| {
            let ahead = &landed[square + 1..];
            let staying = ending.get(ahead.len()..).map_or(0.0, |chances| chances.iter().sum());
            let rolls = ending.iter().zip(ahead);
            rolls.fold(from[square] * staying, |sum, (&chance, &next)| sum + next * chance)
        };
        let stride = (STRIDE / ending.len()).max(1);
        for (index, part) in to[..self.dice.goal].chunks_mut(stride).enumerate() {
            for (square, to) in (index * stride..).zip(&mut *part) {
                *to = value(square, ending);
            }
            run.tick(part.len() * ending.len())?;
        }
        Ok(())
    }
}
