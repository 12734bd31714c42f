//! Random mazes of every benchmark family, at any size, under random rules.

use super::{Random, maze_naive::Maze};
use crate::maze::Rules;

/// A maze of at most `side` x `side` cells and `max_lifts` lifts.
pub fn random_maze(random: &mut Random, side: usize, max_lifts: usize) -> Maze {
    let (rows, cols) =
        (random.between(side / 4, side).max(1), random.between(side / 4, side).max(2));
    let mut step_order = [1, 2, 4, 8];
    random.shuffle(&mut step_order);
    let rules = Rules { step_order, cut_off: random.percent(30) };
    let walls = random.pick(&[0, 0, 5, 15, 30, 40]);
    let cells = (0..rows * cols).map(|_| if random.percent(walls) { b'#' } else { b'.' }).collect();
    let mut maze = Maze { rows, cols, cells, rules };

    match random.below(6) {
        0 => {}
        1 => (0..random.between(1, 4)).for_each(|_| add_gate(&mut maze, random)),
        2 => add_rooms(&mut maze, random, false),
        3 => add_rooms(&mut maze, random, true),
        4 => add_spiral(&mut maze),
        _ => {
            let density = random.pick(&[10, 50, 90]);
            let floor = maze.all(b'.').into_iter().filter(|_| random.percent(density));
            floor.for_each(|cell| maze.cells[cell] = b'?');
        }
    }
    for _ in 0..random.pick(&[0, 2, side / 2, 2 * side]) {
        maze.cells[random.below(rows * cols)] = b'?';
    }
    let mut lifts = maze.all(b'?');
    random.shuffle(&mut lifts);
    lifts.iter().skip(max_lifts).for_each(|&lift| maze.cells[lift] = random.pick(b".#"));
    for _ in 0..random.pick(&[1, 1, 1, 2, 4]) {
        maze.cells[random.below(rows * cols)] = b'E';
    }
    maze
}

/// A wall across the maze, with a few gates that may be wide.
fn add_gate(maze: &mut Maze, random: &mut Random) {
    let wall = &mut maze.cells[random.below(maze.rows) * maze.cols..][..maze.cols];
    wall.fill(b'#');
    for _ in 0..random.pick(&[1, 1, 2, 3]) {
        let gate = wall.iter_mut().skip(random.below(maze.cols)).take(random.pick(&[1, 1, 2, 5]));
        gate.for_each(|cell| *cell = b'?');
    }
}

/// Square rooms, each with a door up and a door left, or in a tree just one of the two.
fn add_rooms(maze: &mut Maze, random: &mut Random, tree: bool) {
    let Maze { rows, cols, ref mut cells, .. } = *maze;
    let pitch = random.between(2, 3 + rows / 4);
    let is_wall =
        |cell: &usize| (cell / cols) % pitch == pitch - 1 || cell % cols % pitch == pitch - 1;
    (0..rows * cols).filter(is_wall).for_each(|cell| cells[cell] = b'#');
    for top in (0..rows).step_by(pitch) {
        for left in (0..cols).step_by(pitch) {
            let up = top > 0 && (!tree || left == 0 || random.percent(50));
            if up {
                cells[(top - 1) * cols + (left + random.below(pitch - 1)).min(cols - 1)] = b'?';
            }
            if left > 0 && !(tree && up) {
                cells[(top + random.below(pitch - 1)).min(rows - 1) * cols + left - 1] = b'?';
            }
        }
    }
}

/// One corridor, a cell wide, that winds in from the top left corner.
pub fn add_spiral(maze: &mut Maze) {
    let Maze { rows, cols, ref mut cells, .. } = *maze;
    for (cell, kind) in cells.iter_mut().enumerate() {
        let (row, col) = (cell / cols, cell % cols);
        let ring = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        let crossing = row == ring + 1 && col == ring;
        *kind = if (ring % 2 == 1) != crossing { b'#' } else { b'.' };
    }
}
