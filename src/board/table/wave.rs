//! Value iteration in a wave that spreads from the goal, for a table that is laid out like a map.
//!
//! A sweep of a whole map carries the truth only as far as the next move back, so it takes hundreds
//! of sweeps to cross it. But where play makes steady headway, a node's turns hardly depend on the
//! nodes well behind it. So each sweep takes in one more *ring*, the nodes one move farther from
//! the goal, and drops the nearest rings once they have stopped changing. A node is then swept a
//! few dozen times, however large the map.
//!
//! The result is only a guess, which policy iteration checks like any other.

use super::choices::Table;
use crate::{
    buffer::Buffer,
    error::Result,
    markov::graph::{adjacency::Adjacency, components::Graph, reachability::Fate},
    run::Run,
};
use std::ops::Range;

/// With fewer rings, sweeps of the whole table are as good.
const MIN_RINGS: usize = 48;

/// In its first sweeps a ring may seem settled only because those behind it have yet to be felt.
const MIN_SWEEPS: usize = 6;

/// A ring that is still changing after so many sweeps shows that play makes no steady headway.
const MAX_SWEEPS: usize = 400;

/// Choices change far less than turns do, so they are compared on only one sweep in so many.
const SWEEPS_PER_CHOICE: usize = 3;

/// A change of this part of a draw's turns is well within what the check will allow.
const SETTLED: f64 = 2e-12;

/// The turns of a node that the wave has not reached. A move there counts as staying put.
const UNKNOWN: f64 = -1.0;

/// By node.
pub struct Guess<'a> {
    pub chosen: Buffer<'a, u32>,
    /// Zero where the game is not sure to finish.
    pub turns: Buffer<'a, f64>,
}

/// Improves on `chosen` where the game is sure to finish, unless the wave does not settle.
pub fn wave<'a>(
    table: &Table,
    chosen: &[u32],
    fates: &[Fate],
    run: &Run<'a>,
) -> Result<Option<Guess<'a>>> {
    let rings = rings(table, fates, run)?;
    if rings.nodes() < MIN_RINGS {
        return Ok(None);
    }
    let mut chosen = Buffer::mapped(run, chosen, |choice| choice)?;
    let first = |fate| if fate == Fate::Sure { UNKNOWN } else { f64::INFINITY };
    let values = &mut *Buffer::mapped(run, fates, first)?;
    values[table.squares() - 1] = 0.0;
    let (mut settled, mut sweeps) = (1, 1);
    while settled < rings.nodes() {
        sweeps += 1;
        if sweeps - settled > MAX_SWEEPS {
            return Ok(None);
        }
        let unsettled = settled..sweeps.min(rings.nodes());
        let compares = sweeps % SWEEPS_PER_CHOICE == 0;
        for ring in unsettled {
            let mut is_settled = compares && ring == settled && sweeps - ring >= MIN_SWEEPS;
            for node in rings.of(ring).iter().map(|&node| node as usize) {
                let choices = match compares || values[node] == UNKNOWN {
                    true => table.choices(node),
                    false => chosen[node] as usize..chosen[node] as usize + 1,
                };
                let Some((choice, value)) = best_choice(table, node, choices, values) else {
                    is_settled = false;
                    continue;
                };
                let allowed = SETTLED * table.least_cost + 2.0 * f64::EPSILON * value;
                is_settled &= (value - values[node]).abs() <= allowed;
                (chosen[node], values[node]) = (choice as u32, value);
                run.tick(table.degree(node))?;
            }
            if is_settled {
                settled += 1;
                run.advance(30.0 * rings.degree(ring) as f64);
            }
        }
    }
    let turns = Buffer::mapped(run, values, |value| if value.is_finite() { value } else { 0.0 })?;
    Ok(Some(Guess { chosen, turns }))
}

/// The fastest choice and its turns, if any is known to finish.
#[inline(always)]
fn best_choice(
    table: &Table,
    node: usize,
    choices: Range<usize>,
    values: &[f64],
) -> Option<(usize, f64)> {
    let (mut best, mut least) = (0, f64::INFINITY);
    for choice in choices {
        let (mut turns, mut moving) = (table.cost(choice), 0.0);
        for draw in table.exits(node, choice).filter(|draw| values[draw.target] != UNKNOWN) {
            turns += draw.chance * values[draw.target];
            moving += draw.chance;
        }
        if turns / moving < least {
            (best, least) = (choice, turns / moving);
        }
    }
    least.is_finite().then_some((best, least))
}

/// The nodes that are sure to finish, by the fewest moves to the goal that take no risk of a trap.
fn rings<'a>(table: &Table, fates: &[Fate], run: &Run<'a>) -> Result<Adjacency<'a>> {
    let into = Adjacency::new(table.squares(), run, &|visit| {
        (0..table.squares()).try_for_each(|node| {
            for exits in table.choices(node).map(|choice| table.exits(node, choice)) {
                if exits.clone().all(|draw| fates[draw.target] == Fate::Sure) {
                    exits.for_each(|draw| visit(draw.target, node as u32));
                }
            }
            run.tick(1 + table.degree(node))
        })
    })?;
    let goal = table.squares() - 1;
    let mut seen = Buffer::from_fn(run, table.squares(), |node| node == goal)?;
    let (mut bounds, mut items) =
        (Buffer::filled(run, 1, 0)?, Buffer::filled(run, 1, goal as u32)?);
    while let Some(&start) = bounds.last().filter(|&&start| (start as usize) < items.len()) {
        let ring = start as usize..items.len();
        bounds.push(ring.end as u32)?;
        for at in ring {
            run.for_each(into.of(items[at] as usize), |node| {
                if std::mem::replace(&mut seen[node as usize], true) {
                    Ok(())
                } else {
                    items.push(node)
                }
            })?;
        }
    }
    Ok(Adjacency { bounds, items })
}
