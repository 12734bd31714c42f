//! Maze solvers written straight from the rules, sharing nothing with the real one.

use crate::maze::{Diagonals, FOREVER, NO_ROUTE, Rules, WALL};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    fmt,
};

#[derive(Clone, Default)]
pub struct Maze {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<u8>,
    /// Without the two arrays, which follow.
    pub rules: Rules<'static>,
    pub costs: Option<Vec<u16>>,
    pub numbers: Option<Vec<u32>>,
}

/// A direction's bit, and the cell that it leads to.
pub type Step = (u8, usize);

impl fmt::Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:?}\n{:?}\n{:?}", self.rules, self.costs, self.numbers)?;
        self.cells.chunks(self.cols).try_for_each(|row| writeln!(out, "{}", row.escape_ascii()))
    }
}

impl Maze {
    pub fn from_rows(rows: &[impl AsRef<[u8]>], rules: Rules<'static>) -> Self {
        let cells: Vec<u8> = rows.iter().flat_map(|row| row.as_ref().to_vec()).collect();
        Self { rows: rows.len(), cols: cells.len() / rows.len(), cells, rules, ..Self::default() }
    }

    pub fn all(&self, kind: u8) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == kind).collect()
    }

    /// In the runner's order.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = Step> + '_ {
        let diagonals = if self.rules.diagonals == Diagonals::Never { 0 } else { 4 };
        let directions = self.rules.step_order.0.into_iter().chain([16, 32, 64, 128]);
        directions.take(4 + diagonals).filter_map(move |direction| {
            let towards = |bits: u8| isize::from(direction & bits != 0);
            let down = towards(2 | 64 | 128) - towards(1 | 16 | 32);
            let right = towards(8 | 32 | 128) - towards(4 | 16 | 64);
            let row = (cell / self.cols).checked_add_signed(down).filter(|&row| row < self.rows)?;
            let col =
                (cell % self.cols).checked_add_signed(right).filter(|&col| col < self.cols)?;
            Some((direction, row * self.cols + col))
        })
    }

    /// The lifts of each gate.
    pub fn gates(&self) -> Vec<Vec<usize>> {
        let number = |lift: usize| self.numbers.as_ref().map_or(0, |numbers| numbers[lift]);
        let move_as_one = |one: usize, other: usize| {
            let touch = self.around(one).any(|(direction, next)| direction < 16 && next == other);
            self.rules.join_lifts && touch || number(one) != 0 && number(one) == number(other)
        };
        let mut gates: Vec<Vec<usize>> = vec![];
        for lift in self.all(b'?') {
            let joins = |gate: &mut Vec<usize>| gate.iter().any(|&other| move_as_one(lift, other));
            let joined = gates.extract_if(.., joins).flatten().chain([lift]).collect();
            gates.push(joined);
        }
        gates
    }

    /// The maze with each lift '.' or, if it is in one of these gates, '#'.
    pub fn setting<'g>(&self, closed: impl IntoIterator<Item = &'g Vec<usize>>) -> Vec<u8> {
        let mut setting: Vec<u8> =
            self.cells.iter().map(|&kind| if kind == b'?' { b'.' } else { kind }).collect();
        closed.into_iter().flatten().for_each(|&lift| setting[lift] = b'#');
        setting
    }

    fn cost(&self, setting: &[u8], from: usize, (direction, to): Step) -> Option<u64> {
        let Rules { straight_cost, diagonal_cost, closed_cost, diagonals, .. } = self.rules;
        let is_wall =
            |cell: usize| self.cells[cell] == b'#' || setting[cell] == b'#' && closed_cost == 0;
        let corner = |row: usize, col: usize| row / self.cols * self.cols + col % self.cols;
        let walls = [corner(from, to), corner(to, from)].into_iter().filter(|&c| is_wall(c));
        let is_diagonal = direction >= 16;
        if is_wall(from) || is_wall(to) || is_diagonal && walls.count() >= diagonals as usize {
            return None;
        }
        let length = if is_diagonal && diagonal_cost > 0 { diagonal_cost } else { straight_cost };
        let terrain = self.costs.as_ref().map_or(1, |costs| costs[to]);
        let surcharge = if setting[to] == b'#' { closed_cost } else { 0 };
        Some(u64::from(length.max(1)) * u64::from(terrain) + u64::from(surcharge))
    }

    /// The runner's step from each cell that is open in `setting`.
    pub fn runner(&self, setting: &[u8]) -> Vec<Option<Step>> {
        let mut distance = vec![None; setting.len()];
        let mut heap: BinaryHeap<_> = self.all(b'E').into_iter().map(|e| Reverse((0, e))).collect();
        while let Some(Reverse((so_far, cell))) = heap.pop() {
            if distance[cell].is_some() {
                continue;
            }
            distance[cell] = Some(so_far);
            // The reverse of a step is straight or diagonal alike, which is all that its cost asks.
            for (direction, from) in self.around(cell).filter(|step| distance[step.1].is_none()) {
                let cost = self.cost(setting, from, (direction, cell));
                heap.extend(cost.map(|cost| Reverse((so_far + cost, from))));
            }
        }
        let step = |cell: usize| {
            let total = |step: Step| Some(self.cost(setting, cell, step)? + distance[step.1]?);
            distance[cell]
                .and_then(|best| self.around(cell).find(|&step| total(step) == Some(best)))
        };
        (0..setting.len()).map(|cell| step(cell).filter(|_| setting[cell] != b'#')).collect()
    }

    pub fn steps_by_enumeration(&self) -> Vec<u8> {
        let (gates, mut steps) = (self.gates(), vec![0; self.cells.len()]);
        for closed in 0..1_u32 << gates.len() {
            let closed = (0..gates.len()).filter(|bit| closed >> bit & 1 == 1);
            let setting = self.setting(closed.map(|gate| &gates[gate]));
            for (steps, step) in steps.iter_mut().zip(self.runner(&setting)) {
                *steps |= step.map_or(0, |(direction, _)| direction);
            }
        }
        steps
    }

    /// The plain race under the contest's movement, with no bounds.
    pub fn steps_by_race(&self, start: usize) -> u8 {
        let wins = |&wanted: &u8| {
            let mut seen: Vec<bool> = self.cells.iter().map(|&kind| kind == b'#').collect();
            seen[start] = true;
            let mut queue = VecDeque::from([(start, 0)]);
            while let Some((cell, colour)) = queue.pop_front() {
                for (direction, next) in self.around(cell) {
                    let colour = if cell == start { direction } else { colour };
                    if std::mem::replace(&mut seen[next], true) {
                        continue;
                    } else if self.cells[next] == b'E' {
                        return colour == wanted;
                    } else if self.cells[next] == b'.' || colour == wanted {
                        queue.push_back((next, colour));
                    }
                }
            }
            false
        };
        if b"#E".contains(&self.cells[start]) {
            0
        } else {
            [1, 2, 4, 8].into_iter().filter(wins).sum()
        }
    }

    /// Whether closing every gate but its own leaves each cell with no route.
    pub fn sealable(&self) -> Vec<bool> {
        let gates = self.gates();
        let runner = self.runner(&self.setting(&gates));
        let mut sealable: Vec<bool> =
            (0..runner.len()).map(|c| runner[c].is_none() && self.cells[c] != b'E').collect();
        for own in &gates {
            let runner = self.runner(&self.setting(gates.iter().filter(|&gate| gate != own)));
            own.iter().for_each(|&lift| sealable[lift] = runner[lift].is_none());
        }
        sealable
    }

    /// The same for many lone lifts under the contest's movement, in one search.
    pub fn sealable_among_lone_lifts(&self) -> Vec<bool> {
        let runner = self.runner(&self.setting([&self.all(b'?')]));
        let safe = |cell: usize| runner[cell].is_some() || self.cells[cell] == b'E';
        (0..runner.len()).map(|c| !safe(c) && !self.around(c).any(|(_, next)| safe(next))).collect()
    }

    /// A cell is finite once all its successors are. Whatever never becomes so is endless.
    pub fn moves(&self, steps: &[u8], sealable: impl FnOnce(&Self) -> Vec<bool>) -> Vec<i32> {
        let sealed = if self.rules.cut_off { sealable(self) } else { vec![false; steps.len()] };
        let first_guess = |(&kind, &steps): (&u8, &u8)| match (kind, steps) {
            (b'#', _) => WALL,
            (b'E', _) => 0,
            (_, 0) => NO_ROUTE,
            _ => FOREVER,
        };
        let mut moves: Vec<i32> = self.cells.iter().zip(steps).map(first_guess).collect();
        let mut finite = self.all(b'E');
        while let Some(done) = finite.pop() {
            for (_, cell) in self.around(done) {
                let successors =
                    self.around(cell).filter(|(direction, _)| steps[cell] & direction != 0);
                let onward: Vec<i32> = successors.map(|(_, next)| moves[next]).collect();
                if moves[cell] == FOREVER && !sealed[cell] && !onward.contains(&FOREVER) {
                    moves[cell] = 1 + onward.iter().max().unwrap();
                    finite.push(cell);
                }
            }
        }
        moves
    }

    pub fn moves_by_enumeration(&self) -> Vec<i32> {
        self.moves(&self.steps_by_enumeration(), Self::sealable)
    }
}
