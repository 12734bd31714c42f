//! Maze solvers written straight from the rules, sharing nothing with the real one.

use crate::maze::{FOREVER, NO_ROUTE, Rules, WALL};
use std::{collections::VecDeque, fmt};

#[derive(Clone)]
pub struct Maze {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<u8>,
    pub rules: Rules,
}

impl fmt::Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:?}", self.rules)?;
        self.cells.chunks(self.cols).try_for_each(|row| writeln!(out, "{}", row.escape_ascii()))
    }
}

impl Maze {
    pub fn all(&self, kind: u8) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == kind).collect()
    }

    /// Directions and the cells that they lead to, in the runner's order.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = (u8, usize)> {
        let (row, col) = (cell / self.cols, cell % self.cols);
        self.rules.step_order.into_iter().filter_map(move |direction| {
            let next = match direction {
                1 => (row > 0).then(|| cell - self.cols),
                2 => (row + 1 < self.rows).then(|| cell + self.cols),
                4 => (col > 0).then(|| cell - 1),
                _ => (col + 1 < self.cols).then(|| cell + 1),
            };
            Some((direction, next?))
        })
    }

    /// The runner's step from each cell, where all but '#' in `setting` is open.
    pub fn runner(&self, setting: &[u8]) -> Vec<Option<(u8, usize)>> {
        let mut distance = vec![usize::MAX; setting.len()];
        let mut queue = VecDeque::from(self.all(b'E'));
        queue.iter().for_each(|&exit| distance[exit] = 0);
        while let Some(cell) = queue.pop_front() {
            for (_, next) in self.around(cell) {
                if setting[next] != b'#' && distance[next] == usize::MAX {
                    distance[next] = distance[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        let step =
            |cell: usize| self.around(cell).find(|&(_, next)| distance[next] < distance[cell]);
        (0..setting.len()).map(|cell| step(cell).filter(|_| setting[cell] != b'#')).collect()
    }

    pub fn steps_by_enumeration(&self) -> Vec<u8> {
        let (lifts, mut setting) = (self.all(b'?'), self.cells.clone());
        let mut steps = vec![0; setting.len()];
        for open in 0..1_u32 << lifts.len() {
            for (bit, &lift) in lifts.iter().enumerate() {
                setting[lift] = if open >> bit & 1 == 1 { b'.' } else { b'#' };
            }
            for (steps, step) in steps.iter_mut().zip(self.runner(&setting)) {
                *steps |= step.map_or(0, |(direction, _)| direction);
            }
        }
        steps
    }

    /// The plain race, with no bounds.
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

    /// Whether closing every other lift leaves each cell with no route.
    pub fn sealable(&self) -> Vec<bool> {
        let closed: Vec<u8> =
            self.cells.iter().map(|&c| if c == b'?' { b'#' } else { c }).collect();
        let runner = self.runner(&closed);
        let safe = |cell: usize| runner[cell].is_some() || self.cells[cell] == b'E';
        (0..closed.len()).map(|c| !safe(c) && !self.around(c).any(|(_, next)| safe(next))).collect()
    }

    /// A cell is finite once all its successors are. Whatever never becomes so is endless.
    pub fn moves(&self, steps: &[u8]) -> Vec<i32> {
        let sealable = self.sealable();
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
                let sealed = self.rules.cut_off && sealable[cell];
                if moves[cell] == FOREVER && !sealed && !onward.contains(&FOREVER) {
                    moves[cell] = 1 + onward.iter().max().unwrap();
                    finite.push(cell);
                }
            }
        }
        moves
    }
}
