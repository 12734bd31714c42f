//! Elimination in the order of a [`Dissection`], one dense matrix for each block.
//!
//! A block's *front* has a row and a column for each of its nodes, and then for each on its border.
//! It gathers the block's own draws and what the blocks within it left over. Eliminating the block
//! leaves, for a later one, the chances of crossing its part from one border node to another.
//!
//! As in `band`, the chance of leaving a node is a sum, so nothing cancels.
//!
//! A block of b nodes in a front of f takes O(b f^2) time, and leaves O(b f) numbers to be kept.

use super::order::{Block, Dissection};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, for_active},
        graph::adjacency::Adjacency,
        linear::any_chain::AnyChain,
        number::arithmetic::{Arithmetic, Doubles},
    },
    run::Run,
};

/// A row ends with its chance of leaving the active nodes, and then its cost.
const EXTRA: usize = 2;

/// So many rows are updated together, so that each earlier row is fetched once for them all.
const TILE: usize = 8;

/// Sets `x` on the active nodes to the expected sum of the costs.
pub fn solve<A: Arithmetic>(
    chain: &AnyChain,
    active: &[bool],
    dissection: &Dissection,
    arithmetic: &A,
    cost: &dyn Fn(usize) -> A::Number,
    x: &mut [A::Number],
    run: &Run,
) -> Result<()> {
    let mut rows = Buffer::new(run);
    let mut keep = |front: &[A::Number], own: usize, size: usize| {
        run.for_each(&front[..own * (size + EXTRA)], |entry| rows.push(entry))
    };
    eliminate(chain, active, dissection, arithmetic, cost, &mut keep, run)?;
    substitute(dissection, x, run, &mut |index, later| {
        let size = index + 1 + later.len();
        let start = rows.len() - (size + EXTRA);
        let (chances, cost) = (&rows[start + index + 1..][..later.len()], rows[rows.len() - 1]);
        let terms = chances.iter().zip(later.iter().rev());
        let value = terms.fold(cost, |sum, (&chance, &next)| arithmetic.mul_add(chance, next, sum));
        rows.truncate(start);
        value
    })
}

/// Sets `visits` on the active nodes to the draws made there, from the last in the order.
pub fn visits(
    chain: &AnyChain,
    active: &[bool],
    dissection: &Dissection,
    visits: &mut [f64],
    run: &Run,
) -> Result<()> {
    // Each node's column, from its own row down.
    let mut columns = Buffer::new(run);
    let mut keep = |front: &[f64], own: usize, size: usize| {
        (0..own).try_for_each(|index| {
            run.for_range(index..size, |row| columns.push(front[row * (size + EXTRA) + index]))
        })
    };
    eliminate(chain, active, dissection, &Doubles, &|_| 0.0, &mut keep, run)?;
    let mut entering = 1.0;
    substitute(dissection, visits, run, &mut |_, later| {
        let start = columns.len() - (1 + later.len());
        let flows = columns[start + 1..].iter().zip(later.iter().rev());
        let arrivals: f64 = flows.map(|(chance, draws)| chance * draws).sum();
        let draws = (std::mem::take(&mut entering) + arrivals) * columns[start];
        columns.truncate(start);
        draws
    })
}

/// Takes a node's index in its front, and the values of the front's later nodes from the last back.
type Value<'a, T> = dyn FnMut(usize, &[T]) -> T + 'a;

/// Sets `x` from the last node in the order back to the first.
fn substitute<T: Copy>(
    dissection: &Dissection,
    x: &mut [T],
    run: &Run,
    value: &mut Value<T>,
) -> Result<()> {
    let (order, mut later) = (&dissection.order, Buffer::new(run));
    for &block in dissection.blocks.iter().rev() {
        later.clear();
        for &place in dissection.border(block).iter().rev() {
            later.push(x[order[place as usize] as usize])?;
        }
        for (index, &node) in order[block.places()].iter().enumerate().rev() {
            x[node as usize] = value(index, &later);
            later.push(x[node as usize])?;
            run.tick(later.len())?;
        }
    }
    Ok(())
}

/// Takes an eliminated front, the number of its own nodes, and the number of its rows.
type Keep<'a, T> = dyn FnMut(&[T], usize, usize) -> Result<()> + 'a;

fn eliminate<A: Arithmetic>(
    chain: &AnyChain,
    active: &[bool],
    dissection: &Dissection,
    arithmetic: &A,
    cost: &dyn Fn(usize) -> A::Number,
    keep: &mut Keep<A::Number>,
    run: &Run,
) -> Result<()> {
    let Dissection { order, place_of, .. } = dissection;
    let draws = draws_by_place(chain, active, dissection, run)?;
    // By place, its row in the present front.
    let mut row_of = Buffer::filled(run, order.len(), 0_u32)?;
    // The blocks that no later one has joined yet, and the border rows that they left over.
    let (mut unjoined, mut left_over) = (Buffer::<Block>::new(run), Buffer::new(run));
    for &block in dissection.blocks.iter() {
        let (own, border) = (block.places().len(), dissection.border(block));
        let places = block.places().chain(border.iter().map(|&place| place as usize));
        places.enumerate().for_each(|(row, place)| row_of[place] = row as u32);
        let (size, row_of) = (own + border.len(), |place: u32| row_of[place as usize] as usize);
        let width = size + EXTRA;
        let front = &mut *Buffer::filled(run, size * width, A::ZERO)?;
        let mut add = |row: usize, column: usize, amount| {
            front[row * width + column] = arithmetic.add(front[row * width + column], amount);
        };
        for (row, place) in block.places().enumerate() {
            add(row, size + 1, cost(order[place] as usize));
            for &(source, index) in draws.of(place) {
                let draw = chain.draw(source as usize, index as usize);
                let column = if active[draw.target] { row_of(place_of[draw.target]) } else { size };
                add(row_of(place_of[source as usize]), column, draw.weight_in(arithmetic));
            }
            run.tick(1 + draws.of(place).len() * A::COST)?;
        }
        while let Some(&inner) = unjoined.last().filter(|inner| inner.end > block.part) {
            let places = dissection.border(inner);
            let start = left_over.len() - places.len() * (places.len() + EXTRA);
            for (&place, entries) in
                places.iter().zip(left_over[start..].chunks(places.len() + EXTRA))
            {
                let columns = places.iter().map(|&place| row_of(place)).chain(size..width);
                columns.zip(entries).for_each(|(column, &entry)| add(row_of(place), column, entry));
                run.tick(entries.len() * A::COST)?;
            }
            left_over.truncate(start);
            unjoined.pop();
        }
        reduce(arithmetic, front, own, width, run)?;
        keep(front, own, size)?;
        for row in front.chunks(width).skip(own) {
            run.for_each(&row[own..], |entry| left_over.push(entry))?;
        }
        unjoined.push(block)?;
        run.advance(5.0 * own as f64);
    }
    Ok(())
}

/// The node and index of each exit, listed under whichever of its ends is eliminated first.
fn draws_by_place<'a>(
    chain: &AnyChain,
    active: &[bool],
    Dissection { order, place_of, .. }: &Dissection,
    run: &Run<'a>,
) -> Result<Adjacency<'a, (u32, u32)>> {
    let place = |node: usize| if active[node] { place_of[node] as usize } else { usize::MAX };
    Adjacency::new(order.len(), run, &|visit| {
        for_active(chain, active, run, |node| {
            for index in 0..chain.degree(node) {
                let draw = chain.draw(node, index);
                if draw.chance > 0.0 && draw.target != node {
                    visit(place(node).min(place(draw.target)), (node as u32, index as u32));
                }
            }
        })
    })
}

/// Eliminates the first `own` nodes of a front. Each one's row becomes what happens once the piece
/// gets away to a later node, and its diagonal the draws that it makes there until then.
fn reduce<A: Arithmetic>(
    arithmetic: &A,
    front: &mut [A::Number],
    own: usize,
    width: usize,
    run: &Run,
) -> Result<()> {
    let size = width - EXTRA;
    for first in (0..size).step_by(TILE) {
        let end = size.min(first + TILE);
        for pivot in 0..own.min(end) {
            let (above, below) = front[..end * width].split_at_mut(first.max(pivot + 1) * width);
            let row = &mut above[pivot * width..][..width];
            if pivot >= first {
                let exits = &row[pivot + 1..=size];
                let away = exits.iter().fold(A::ZERO, |sum, &chance| arithmetic.add(sum, chance));
                let repeats = arithmetic.recip(away);
                row[pivot] = repeats;
                row[pivot + 1..].iter_mut().for_each(|it| *it = arithmetic.mul(*it, repeats));
            }
            match A::COST {
                1 => run.for_this_cpu(
                    #[inline(always)]
                    |_| pass_on(arithmetic, row, pivot, below),
                ),
                _ => pass_on(arithmetic, row, pivot, below),
            }
            run.tick((width - pivot) * A::COST)?;
        }
    }
    Ok(())
}

/// Adds to each of the other rows its chance of coming to the pivot times the pivot's row.
#[inline(always)]
fn pass_on<A: Arithmetic>(
    arithmetic: &A,
    row: &[A::Number],
    pivot: usize,
    others: &mut [A::Number],
) {
    for other in others.chunks_exact_mut(row.len()).filter(|other| other[pivot] != A::ZERO) {
        let chance = other[pivot];
        for (sum, &part) in other[pivot + 1..].iter_mut().zip(&row[pivot + 1..]) {
            *sum = arithmetic.mul_add(chance, part, *sum);
        }
    }
}
