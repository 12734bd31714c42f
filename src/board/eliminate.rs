//! Gaussian elimination from the goal down, without subtraction.
//!
//! A *row* tells what becomes of a piece until it first drops to the square being worked on or
//! below: its cost, its chance of leaving the active squares, and its chance of arriving at each
//! hub that a snake from above still waits for. Only rows yet to be read are kept: the landings
//! one roll ahead, and the tops of ladders from below. So the cost follows how many jumps overlap.
//!
//! At a hub, the chance of not returning is summed from the other outcomes and never taken from
//! one (Grassmann, Taksar and Heyman). Nothing cancels, so huge means lose no accuracy.

use super::{
    number::Number,
    system::{Die, System, unsolved},
};
use crate::{buffer::Buffer, error::Result};

// A row's first two lanes. Each waiting hub has one of the rest.
const COST: usize = 0;
const LEAVES: usize = 1;
const FIRST_HUB: usize = 2;

/// Lanes are summed this many at a time.
const CHUNK: usize = 4;

/// Past this many multiplications (some tens of seconds), or stored bytes, elimination is refused.
const MAX_WORK: f64 = 4e10;
const MAX_BYTES: f64 = 2e9;

const NONE: u32 = u32::MAX;

/// How many lanes and rows are needed, which fixes the cost before any is spent.
pub struct Plan<'a> {
    /// From the goal down.
    pub hubs: Buffer<'a, u32>,
    is_hub: Buffer<'a, bool>,
    kept_row: Buffer<'a, u32>,
    faces: usize,
    /// The first `faces` rows are a ring of landings.
    rows: usize,
    width: usize,
}

/// Which hub waits in each lane. A vacant lane is zero in every row, so sums may skip it.
struct Lanes<'a> {
    hub_in: Buffer<'a, u32>,
    /// Whole chunks, past which every lane is vacant. Most of the time it is far short of the width.
    used: usize,
}

impl Lanes<'_> {
    /// The hub's lane, which is the lowest vacant one if it has none yet.
    fn of(&mut self, hub: u32) -> usize {
        let find = |wanted| self.hub_in[FIRST_HUB..].iter().position(|&held| held == wanted);
        let lane = FIRST_HUB + find(hub).or_else(|| find(NONE)).expect("the plan counted them");
        self.hub_in[lane] = hub;
        self.used = self.used.max((lane + 1).next_multiple_of(CHUNK));
        lane
    }

    fn vacate(&mut self, lane: usize) {
        self.hub_in[lane] = NONE;
        let last = self.hub_in[..self.used].iter().rposition(|&held| held != NONE);
        self.used = (last.unwrap_or(LEAVES) + 1).next_multiple_of(CHUNK);
    }
}

/// What elimination does, for whoever needs to undo it.
enum Event<T> {
    /// The square's row was multiplied by this.
    Scaled(T),
    /// This much of the hub's row was added to another row.
    Substituted {
        row: usize,
        amount: T,
    },
    /// The hub's value includes this much of a lower hub's.
    Depends {
        lower: u32,
        amount: T,
    },
    Costs(T),
}

impl<'a> Plan<'a> {
    /// The row of `start`, if any, is kept to the end.
    pub fn new(system: &System<'_, 'a>, start: Option<usize>) -> Result<Self> {
        let (rest, active, run) = (&*system.play.rest, system.active, system.run);
        let faces = system.play.game.chances.len();
        let mut readers = Buffer::filled(run, active.len(), 0_u32)?;
        start.inspect(|&start| readers[start] = 1);
        run.for_each(system.play.game.jumps, |jump| {
            let to = rest[jump.source as usize];
            readers[to as usize] += u32::from(to > jump.source && active[to as usize]);
            Ok(())
        })?;

        let mut hubs = Buffer::new(run);
        let mut is_hub = Buffer::filled(run, active.len(), false)?;
        let mut kept_row = Buffer::filled(run, active.len(), NONE)?;
        let (mut waiting, mut most_waiting) = (0, 0);
        let (mut rows, mut free_rows) = (faces, Buffer::new(run));
        for square in (0..rest.len()).rev() {
            run.tick(1)?;
            if square < active.len() && is_hub[square] {
                hubs.push(square as u32)?;
                waiting -= 1;
            }
            if square < active.len() && readers[square] > 0 {
                kept_row[square] = free_rows.pop().unwrap_or_else(|| {
                    rows += 1;
                    rows as u32 - 1
                });
            }
            let to = rest[square] as usize;
            if to < square && active[to] && !is_hub[to] {
                is_hub[to] = true;
                waiting += 1;
                most_waiting = most_waiting.max(waiting);
            } else if to > square && active[to] {
                readers[to] -= 1;
                if readers[to] == 0 {
                    free_rows.push(kept_row[to])?;
                }
            }
        }
        let width = (FIRST_HUB + most_waiting).next_multiple_of(CHUNK);
        Ok(Self { hubs, is_hub, kept_row, faces, rows, width })
    }

    fn work(&self) -> f64 {
        let row_sums = self.is_hub.len() as f64 * self.faces as f64
            + self.hubs.len() as f64 * self.rows as f64;
        row_sums * self.width as f64
    }

    /// Whether elimination costs no more than about what iteration would.
    pub fn is_cheap(&self) -> bool {
        self.hubs.is_empty()
            || self.work() <= 1e6 + 100.0 * self.is_hub.len() as f64 * (self.faces + 4) as f64
    }

    pub fn check_affordable<T: Number>(&self) -> Result<()> {
        let entries = (self.hubs.len() + self.rows) as f64 * self.width as f64;
        let modest =
            self.work() * T::COST <= MAX_WORK && entries * (8 + size_of::<T>()) as f64 <= MAX_BYTES;
        if modest || self.is_cheap() && T::COST == 1.0 { Ok(()) } else { Err(unsolved()) }
    }

    /// Sets `x` on the hubs.
    pub fn solve_hubs<T: Number>(
        &self,
        system: &System,
        die: &Die<T>,
        costs: &[T],
        x: &mut [T],
    ) -> Result<()> {
        if self.hubs.is_empty() {
            return Ok(());
        }
        let mut terms = Buffer::new(system.run);
        self.eliminate(system, die, costs, |hub, event| {
            match event {
                Event::Costs(cost) => x[hub] = cost,
                Event::Depends { lower, amount } => terms.push((hub as u32, lower, amount))?,
                _ => {}
            }
            Ok(())
        })?;
        terms.iter().rev().try_for_each(|&(hub, lower, amount)| {
            x[hub as usize] = x[hub as usize] + amount * x[lower as usize];
            system.run.tick(T::COST as usize)
        })
    }

    /// The rolls made on each square, from the plan's `start`. They are the derivative of its value
    /// by each square's cost, which comes from running the elimination backwards.
    pub fn visits(
        &self,
        system: &System,
        die: &Die<f64>,
        start: usize,
        visits: &mut [f64],
    ) -> Result<()> {
        let (rest, run) = (&*system.play.rest, system.run);
        let mut substitutions = Buffer::new(run);
        self.eliminate(system, die, &Buffer::filled(run, visits.len(), 0.0)?, |square, event| {
            match event {
                Event::Scaled(scale) => visits[square] = scale,
                Event::Substituted { row, amount } => {
                    substitutions.push((square as u32, row as u32, amount))?
                }
                _ => {}
            }
            Ok(())
        })?;
        let mut flow = Buffer::filled(run, self.rows, 0.0)?;
        flow[self.kept_row[start] as usize] = 1.0;
        let mut substitutions = substitutions.iter().rev().peekable();
        for square in 0..system.play.game.goal {
            run.tick(self.faces)?;
            let (to, landing) =
                (rest[square] as usize, std::mem::take(&mut flow[square % self.faces]));
            if to > square && system.active[to] {
                flow[self.kept_row[to] as usize] += landing;
            }
            if !system.active[square] {
                continue;
            }
            let mut arrivals = if to == square { landing } else { 0.0 };
            arrivals += flow.get_mut(self.kept_row[square] as usize).map_or(0.0, std::mem::take);
            while let Some(&(_, row, amount)) =
                substitutions.next_if(|entry| entry.0 == square as u32)
            {
                arrivals += amount * flow[row as usize];
            }
            visits[square] *= arrivals;
            for (landing, weight) in (square + 1..rest.len()).zip(die.weights.iter()) {
                flow[landing % self.faces] += weight * visits[square];
            }
        }
        Ok(())
    }

    fn eliminate<T: Number>(
        &self,
        system: &System,
        die: &Die<T>,
        costs: &[T],
        mut record: impl FnMut(usize, Event<T>) -> Result<()>,
    ) -> Result<()> {
        self.check_affordable::<T>()?;
        let (rest, active, run) = (&*system.play.rest, system.active, system.run);
        let Self { faces, width, .. } = *self;
        let mut rows = Buffer::filled(run, self.rows * width, T::ZERO)?;
        let mut own = Buffer::filled(run, width, T::ZERO)?;
        let mut lanes = Lanes { hub_in: Buffer::filled(run, width, NONE)?, used: CHUNK };
        // Twice over, so that a slice of it lines up with the ring wherever that has got to.
        let weights = Buffer::from_fn(run, 2 * faces, |index| die.weights[index % faces])?;
        let (rows, own) = (&mut *rows, &mut *own);

        let mut slot = rest.len() % faces;
        for square in (0..rest.len()).rev() {
            slot = slot.checked_sub(1).unwrap_or(faces - 1);
            if active.get(square) == Some(&true) {
                let weights = &weights[faces - 1 - slot..][..faces];
                let moving = faces.min(rest.len() - 1 - square);
                let mut scale = die.scales[moving];
                let (sum, ring) = (&mut own[..lanes.used], &rows[..faces * width]);
                // The usual die gets a copy of the loop that is unrolled.
                match <&[T; 6]>::try_from(weights) {
                    Ok(weights) => sum_rows(sum, ring, width, weights, scale),
                    Err(_) => sum_rows(sum, ring, width, weights, scale),
                }
                own[COST] = own[COST] + costs[square] * scale;
                if self.is_hub[square] {
                    scale = scale * settle_hub(square, own, rows, &mut lanes, &mut record)?;
                    run.tick(rows.len() * T::COST as usize)?;
                }
                record(square, Event::Scaled(scale))?;
                if self.kept_row[square] != NONE {
                    rows[self.kept_row[square] as usize * width..][..width].copy_from_slice(own);
                }
            }

            let (to, landing) = (rest[square] as usize, slot * width..(slot + 1) * width);
            if active[to] && to == square {
                rows[landing].copy_from_slice(own);
            } else if active[to] && to > square {
                let top = self.kept_row[to] as usize * width;
                rows.copy_within(top..top + width, landing.start);
            } else {
                let lane = if active[to] { lanes.of(to as u32) } else { LEAVES };
                rows[landing.clone()].fill(T::ZERO);
                rows[landing.start + lane] = T::from_f64(1.0);
            }
            run.advance(5.0);
            run.tick(faces * width * T::COST as usize / 8)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn sum_rows<T: Number>(sum: &mut [T], rows: &[T], width: usize, weights: &[T], scale: T) {
    let (sum, rows) = (sum.as_chunks_mut::<CHUNK>().0, rows.as_chunks::<CHUNK>().0);
    let chunks = width / CHUNK;
    for (index, out) in sum.iter_mut().enumerate() {
        let mut lanes = [T::ZERO; CHUNK];
        for (row, &weight) in weights.iter().enumerate() {
            let values = &rows[row * chunks + index];
            (0..CHUNK).for_each(|lane| lanes[lane] = lanes[lane] + weight * values[lane]);
        }
        *out = lanes.map(|lane| lane * scale);
    }
}

/// Solves a hub's row for itself, and puts the result in place of the hub in every other row.
/// Returns the expected number of times that the piece is there before it gets away.
fn settle_hub<T: Number>(
    hub: usize,
    own: &mut [T],
    rows: &mut [T],
    lanes: &mut Lanes,
    record: &mut impl FnMut(usize, Event<T>) -> Result<()>,
) -> Result<T> {
    let (lane, width) = (lanes.of(hub as u32), own.len());
    own[lane] = T::ZERO;
    lanes.vacate(lane);
    let own = &mut own[..lanes.used];
    let repeats = own[LEAVES..].iter().fold(T::ZERO, |sum, &chance| sum + chance).recip();
    own.iter_mut().for_each(|value| *value = *value * repeats);
    record(hub, Event::Costs(own[COST]))?;
    for (&amount, &lower) in own.iter().zip(lanes.hub_in.iter()).skip(FIRST_HUB) {
        if amount > T::ZERO {
            record(hub, Event::Depends { lower, amount })?;
        }
    }
    for (index, row) in rows.chunks_exact_mut(width).enumerate() {
        let amount = std::mem::replace(&mut row[lane], T::ZERO);
        if amount > T::ZERO {
            row.iter_mut().zip(&*own).for_each(|(value, &part)| *value = *value + amount * part);
            record(hub, Event::Substituted { row: index, amount })?;
        }
    }
    Ok(repeats)
}
