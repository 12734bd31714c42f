//! The two loops that nearly all of a dice board's time is spent in. Neighbouring squares share all
//! but one of their landings, so each landing is looked up once and not once for each face.

use super::rules::Dice;
use crate::{
    buffer::Buffer,
    error::Result,
    markov::chain::Amount,
    run::{Run, STRIDE},
    vector::prefetch,
};

/// So many squares before a jump, a sweep asks for the memory at its far end.
const LOOK_AHEAD: usize = 96;

pub struct Landings<'a> {
    pub dice: &'a Dice<'a>,
    /// Where each landing ends up. A roll that would land past the last stays put.
    pub rest: &'a [u32],
}

impl Landings<'_> {
    pub fn sweep(
        &self,
        active: &[bool],
        cost: impl Fn(usize) -> f64,
        x: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        let chances = Buffer::mapped(run, &self.dice.faces, |face| face.chance)?;
        // The usual die gets a copy of the loop in which everything stays in registers.
        match <[f64; 6]>::try_from(&*chances) {
            Ok(chances) => self.sweep_with(&chances, &mut [0.0; 6], active, cost, x, run),
            Err(_) => {
                let mut sums = Buffer::filled(run, chances.len(), 0.0)?;
                self.sweep_with(&chances, &mut sums, active, cost, x, run)
            }
        }
    }

    /// `sums` holds what the next squares down have gathered so far of their landings.
    #[inline(always)]
    fn sweep_with(
        &self,
        chances: &[f64],
        sums: &mut [f64],
        active: &[bool],
        cost: impl Fn(usize) -> f64,
        x: &mut [f64],
        run: &Run,
    ) -> Result<()> {
        let (rest, goal, faces) = (self.rest, self.dice.goal, chances.len());
        let gather = |sums: &mut [f64], landing: f64| {
            (1..faces).for_each(|face| sums[face - 1] = sums[face] + chances[face] * landing);
        };
        for &end in rest[goal + 1..].iter().rev() {
            gather(sums, x[end as usize]);
            run.tick(faces)?;
        }
        // The last landing is added last, since each square waits for it.
        let mut last = x[goal];
        let mut end = goal;
        while end > 0 {
            // Each stretch has one scale. Where some faces overshoot, each square has its own.
            let moving = faces.min(rest.len() - end);
            let len = if moving < faces { 1 } else { (STRIDE / faces).clamp(1, end) };
            let scale = chances[..moving].iter().sum::<f64>().recip();
            let (active, ends) = (&active[..end], &rest[..end]);
            for square in (end - len..end).rev() {
                if let Some(&far) = ends.get(square.wrapping_sub(LOOK_AHEAD)) {
                    prefetch(x.as_ptr().wrapping_add(far as usize));
                }
                let value = match active[square] {
                    true => (cost(square) + sums[0]) * scale + chances[0] * scale * last,
                    false => 0.0,
                };
                gather(sums, last);
                (x[square], last) = (value, value);
                if ends[square] as usize != square {
                    last = x[ends[square] as usize];
                }
            }
            end -= len;
            run.advance(len as f64);
            run.tick(len * faces)?;
        }
        Ok(())
    }

    /// Sets `to` to the sum, over the faces that end a turn, of their chance times `from` where they
    /// come to rest.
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
