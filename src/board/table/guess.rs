//! Choices from a sweep down a table. With no way back, they are already the best.
//!
//! In many games the one way back is to the start of the turn. So the sweep takes one node that it
//! has not reached as its *base*, supposes a value for it, and on getting there corrects that by
//! Newton's method. Any other move down counts as staying put.

use super::choices::Table;
use crate::{buffer::Buffer, error::Result, run::Run};

/// The most sweeps of the stretch above one base.
const MAX_PASSES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Value {
    turns: f64,
    /// The chance of going back to the base.
    returns: f64,
}

struct Guess<'t, 'a> {
    table: &'t Table<'t>,
    chosen: Buffer<'a, u32>,
    values: Buffer<'a, Value>,
    /// Since it was last cleared, whether a choice has changed.
    has_changed: bool,
    /// Likewise, whether a move down has been to anywhere but the base.
    has_strayed: bool,
}

pub fn guess<'a>(table: &Table, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    let first = |node: usize| table.choices(node).next().unwrap_or(table.no_choice()) as u32;
    let chosen = Buffer::from_fn(run, table.squares(), first)?;
    if !table.has_choices {
        return Ok(chosen);
    }
    let values = Buffer::filled(run, table.squares(), Value::default())?;
    let mut guess = Guess { table, chosen, values, has_changed: false, has_strayed: false };
    let (mut end, mut supposed) = (table.squares() - 1, 0.0);
    while end > 0 {
        let node = end - 1;
        match table.targets_from(node).iter().find(|&&target| (target as usize) < node) {
            Some(&base) => {
                supposed = guess.settle(base as usize, end, supposed, run)?;
                end = base as usize;
            }
            None => {
                guess.choose(node, node, run)?;
                (end, supposed) = (node, guess.values[node].turns);
            }
        }
    }
    Ok(guess.chosen)
}

impl Guess<'_, '_> {
    /// Chooses from below `end` down to the base, and returns the base's turns.
    fn settle(&mut self, base: usize, end: usize, mut supposed: f64, run: &Run) -> Result<f64> {
        let mut error = 0.0;
        for pass in 0..MAX_PASSES {
            supposed += error;
            self.values[base] = Value { turns: supposed, returns: 1.0 };
            (self.has_changed, self.has_strayed) = (pass == 0, false);
            (base..end).rev().try_for_each(|node| self.choose(node, base, run))?;
            let Value { turns, returns } = self.values[base];
            error = Some((turns - supposed) / (1.0 - returns))
                .filter(|error| error.is_finite())
                .unwrap_or(0.0);
            if !self.has_changed || self.has_strayed {
                break;
            }
        }
        run.for_range(base..end, |node| {
            let Value { turns, returns } = self.values[node];
            self.values[node] = Value { turns: turns + returns * error, returns: 0.0 };
            Ok(())
        })?;
        Ok(self.values[base].turns)
    }

    #[inline]
    fn choose(&mut self, node: usize, base: usize, run: &Run) -> Result<()> {
        let (table, values, before) = (self.table, &mut *self.values, self.chosen[node]);
        let (mut best, mut can_move) = (Value { turns: f64::INFINITY, returns: 0.0 }, false);
        for choice in table.choices(node) {
            let (mut turns, mut returns, mut moving) = (table.cost(choice), 0.0, 0.0);
            for draw in table.exits(node, choice).rev() {
                if draw.target > node || draw.target == base {
                    turns += draw.chance * values[draw.target].turns;
                    returns += draw.chance * values[draw.target].returns;
                    moving += draw.chance;
                } else {
                    self.has_strayed = true;
                }
            }
            can_move |= moving > 0.0;
            let scale = moving.recip();
            if turns * scale < best.turns {
                best = Value { turns: turns * scale, returns: returns * scale };
                self.chosen[node] = choice as u32;
            }
        }
        let is_dead_end = table.choices(node).is_empty();
        values[node] = if can_move || is_dead_end { best } else { values[node + 1] };
        self.has_changed |= self.chosen[node] != before;
        run.tick(1 + table.targets_from(node).len())
    }
}
