//! Maze solvers written straight from the rules, sharing nothing with the real one.

use crate::maze::{Diagonals, FOREVER, Link, NO_ROUTE, Rules, WALL};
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
    /// Without the three arrays, which follow.
    pub rules: Rules<'static>,
    pub costs: Option<Vec<u16>>,
    pub numbers: Option<Vec<u32>>,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    /// Where the answer of `steps` has this one: past the cells for a link.
    pub index: usize,
    pub bit: u8,
}

impl Step {
    pub fn is_in(&self, steps: &[u8]) -> bool {
        steps[self.index] & self.bit != 0
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:?}\n{:?}\n{:?}\n{:?}", self.rules, self.costs, self.numbers, self.links)?;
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

    /// The bit of each direction and the cell that it leads to, in the runner's order.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = (u8, usize)> + '_ {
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

    /// Those from any one cell are in the runner's order.
    pub fn all_steps(&self) -> Vec<Step> {
        let cells = if self.rules.links_only { 0..0 } else { 0..self.cells.len() };
        let grid = cells.flat_map(|from| {
            self.around(from).map(move |(bit, to)| Step { from, to, index: from, bit })
        });
        let links = self.links.iter().zip(self.cells.len()..).map(|(link, index)| Step {
            from: link.source as usize,
            to: link.target as usize,
            index,
            bit: 1,
        });
        grid.chain(links).collect()
    }

    /// The lifts of each gate, in order.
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
        gates.iter_mut().for_each(|gate| gate.sort());
        gates.sort();
        gates
    }

    /// The maze with each lift '.' or, if it is in one of these gates, '#'.
    pub fn setting<'g>(&self, closed: impl IntoIterator<Item = &'g Vec<usize>>) -> Vec<u8> {
        let mut setting: Vec<u8> =
            self.cells.iter().map(|&kind| if kind == b'?' { b'.' } else { kind }).collect();
        closed.into_iter().flatten().for_each(|&lift| setting[lift] = b'#');
        setting
    }

    pub fn cost(&self, setting: &[u8], Step { from, to, index, bit }: Step) -> Option<u64> {
        let Rules { straight_cost, diagonal_cost, closed_cost, diagonals, .. } = self.rules;
        let is_wall =
            |cell: usize| self.cells[cell] == b'#' || setting[cell] == b'#' && closed_cost == 0;
        let corner = |row: usize, col: usize| row / self.cols * self.cols + col % self.cols;
        let walls = [corner(from, to), corner(to, from)].into_iter().filter(|&c| is_wall(c));
        let is_diagonal = bit >= 16;
        if is_wall(from) || is_wall(to) || is_diagonal && walls.count() >= diagonals as usize {
            return None;
        }
        let length = if is_diagonal && diagonal_cost > 0 { diagonal_cost } else { straight_cost };
        let terrain = self.costs.as_ref().map_or(1, |costs| costs[to]);
        let surcharge = if setting[to] == b'#' { closed_cost } else { 0 };
        let on_grid = u64::from(length.max(1)) * u64::from(terrain);
        let link = index.checked_sub(self.cells.len()).map(|link| self.links[link].cost.into());
        Some(link.unwrap_or(on_grid) + u64::from(surcharge))
    }

    /// The cost of the cheapest route from each cell that has one.
    pub fn distances(&self, setting: &[u8]) -> Vec<Option<u64>> {
        let (mut distance, mut steps) = (vec![None; setting.len()], self.all_steps());
        steps.sort_by_key(|step| step.to);
        let mut heap: BinaryHeap<_> = self.all(b'E').into_iter().map(|e| Reverse((0, e))).collect();
        while let Some(Reverse((so_far, cell))) = heap.pop() {
            if distance[cell].is_some() {
                continue;
            }
            distance[cell] = Some(so_far);
            for &step in steps_into(&steps, cell).filter(|step| distance[step.from].is_none()) {
                heap.extend(
                    self.cost(setting, step).map(|cost| Reverse((so_far + cost, step.from))),
                );
            }
        }
        distance
    }

    /// The steps that the runner may take from each cell that is open in `setting`.
    pub fn runner(&self, setting: &[u8]) -> Vec<Vec<Step>> {
        let (distance, mut steps) = (self.distances(setting), vec![vec![]; setting.len()]);
        for step in self.all_steps().into_iter().filter(|step| setting[step.from] != b'#') {
            let total = || Some(self.cost(setting, step)? + distance[step.to]?);
            let is_cheapest = distance[step.from].is_some_and(|best| total() == Some(best));
            if is_cheapest && (self.rules.any_ties || steps[step.from].is_empty()) {
                steps[step.from].push(step);
            }
        }
        steps
    }

    /// The runner's steps under any of these settings, in the form of the answer of `steps`.
    pub fn steps_under(&self, settings: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
        let mut steps = vec![0; self.cells.len() + self.links.len()];
        let taken = settings.into_iter().flat_map(|setting| self.runner(&setting)).flatten();
        taken.for_each(|step| steps[step.index] |= step.bit);
        steps
    }

    pub fn steps_by_enumeration(&self) -> Vec<u8> {
        let gates = self.gates();
        self.steps_under((0..1_u32 << gates.len()).map(|closed| {
            let closed = (0..gates.len()).filter(|bit| closed >> bit & 1 == 1);
            self.setting(closed.map(|gate| &gates[gate]))
        }))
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
            (0..runner.len()).map(|c| runner[c].is_empty() && self.cells[c] != b'E').collect();
        for own in &gates {
            let runner = self.runner(&self.setting(gates.iter().filter(|&gate| gate != own)));
            own.iter().for_each(|&lift| sealable[lift] = runner[lift].is_empty());
        }
        sealable
    }

    /// The same for many lone lifts under the contest's movement, in one search.
    pub fn sealable_among_lone_lifts(&self) -> Vec<bool> {
        let runner = self.runner(&self.setting([&self.all(b'?')]));
        let safe = |cell: usize| !runner[cell].is_empty() || self.cells[cell] == b'E';
        (0..runner.len()).map(|c| !safe(c) && !self.around(c).any(|(_, next)| safe(next))).collect()
    }

    /// A cell is finite once all its successors are. Whatever never becomes so is endless.
    pub fn moves(&self, steps: &[u8], sealable: impl FnOnce(&Self) -> Vec<bool>) -> Vec<i32> {
        let sealed = if self.rules.cut_off { sealable(self) } else { vec![false; steps.len()] };
        let mut forced = self.all_steps();
        forced.retain(|step| step.is_in(steps));
        forced.sort_by_key(|step| step.to);
        let mut unfinished = vec![0; self.cells.len()];
        forced.iter().for_each(|step| unfinished[step.from] += 1);
        let first_guess = |(&kind, &steps): (&u8, &i32)| match (kind, steps) {
            (b'#', _) => WALL,
            (b'E', _) => 0,
            (_, 0) => NO_ROUTE,
            _ => FOREVER,
        };
        let mut moves: Vec<i32> = self.cells.iter().zip(&unfinished).map(first_guess).collect();
        // First in, first out: the last successor to finish is the longest.
        let mut finite = VecDeque::from(self.all(b'E'));
        while let Some(done) = finite.pop_front() {
            for &Step { from, .. } in steps_into(&forced, done) {
                unfinished[from] -= 1;
                if unfinished[from] == 0 && !sealed[from] {
                    moves[from] = moves[done] + 1;
                    finite.push_back(from);
                }
            }
        }
        moves
    }

    pub fn moves_by_enumeration(&self) -> Vec<i32> {
        self.moves(&self.steps_by_enumeration(), Self::sealable)
    }
}

fn steps_into(by_target: &[Step], cell: usize) -> impl Iterator<Item = &Step> {
    let first = by_target.partition_point(|step| step.to < cell);
    by_target[first..].iter().take_while(move |step| step.to == cell)
}
