//! Random mazes of every benchmark family, at any size, under random rules.

use super::naive::Maze;
use crate::{
    maze::{Diagonals, Rules, StepOrder},
    tests::Random,
};

/// A maze of at most `side` x `side` cells and `max_lifts` lifts, under the contest's movement.
pub fn random_maze(random: &mut Random, side: usize, max_lifts: usize) -> Maze {
    let (rows, cols) =
        (random.between(side / 4, side).max(1), random.between(side / 4, side).max(2));
    let mut step_order = [1, 2, 4, 8];
    random.shuffle(&mut step_order);
    let rules = Rules {
        step_order: StepOrder(step_order),
        cut_off: random.percent(30),
        ..Rules::default()
    };
    let walls = random.pick(&[0, 0, 5, 15, 30, 40]);
    let cells = (0..rows * cols).map(|_| if random.percent(walls) { b'#' } else { b'.' }).collect();
    let mut maze = Maze { rows, cols, cells, rules, ..Maze::default() };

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

/// A maze with at most `max_gates` gates, under any rules.
pub fn random_ruled_maze(random: &mut Random, side: usize, max_gates: usize) -> Maze {
    let mut maze = random_maze(random, side, 4 * max_gates);
    add_rules(&mut maze, random);
    if random.percent(50) {
        widen_lifts(&mut maze, random);
    }
    let mut gates = maze.gates();
    random.shuffle(&mut gates);
    for gate in gates.iter().skip(max_gates) {
        let kind = random.pick(b"..#");
        gate.iter().for_each(|&lift| maze.cells[lift] = kind);
    }
    maze
}

fn add_rules(maze: &mut Maze, random: &mut Random) {
    use Diagonals::*;
    let lengths =
        [(0, 0), (0, 0), (10, 14), (10, 14), (2, 0), (1, 2), (3, 2), (1, 3), (!0, !0 - 1)];
    (maze.rules.straight_cost, maze.rules.diagonal_cost) = random.pick(&lengths);
    maze.rules.diagonals = random.pick(&[Never, BothClear, EitherClear, Always]);
    maze.rules.join_lifts = random.percent(50);
    maze.rules.any_ties = random.percent(50);
    maze.rules.closed_cost = random.pick(&[0, 0, 0, 0, 0, 1, 2, 2, 30, u32::MAX]);
    let terrain: &[u16] = random.pick(&[&[2][..], &[1, 1, 1, 2], &[1, 2, 3, 9], &[1, u16::MAX]]);
    maze.costs =
        random.percent(35).then(|| maze.cells.iter().map(|_| random.pick(terrain)).collect());
    let numbers = [0, 0, 1, 2, 3, 1 << 31, u32::MAX];
    maze.numbers =
        random.percent(35).then(|| maze.cells.iter().map(|_| random.pick(&numbers)).collect());
}

/// Turns some of the walls beside lifts into lifts.
fn widen_lifts(maze: &mut Maze, random: &mut Random) {
    for lift in maze.all(b'?') {
        let beside: Vec<usize> = maze.around(lift).take(4).map(|(_, cell)| cell).collect();
        for cell in beside {
            if maze.cells[cell] == b'#' && random.percent(60) {
                maze.cells[cell] = b'?';
            }
        }
    }
}

/// Under the rules that the checkers take by default: four equal steps, joined doors and any ties.
pub fn with_default_rules(mut maze: Maze, random: &mut Random) -> Maze {
    let straight_cost = random.pick(&[0, 0, 0, 10]);
    let Rules { step_order, cut_off, .. } = maze.rules;
    let rules = Rules { step_order, cut_off, straight_cost, ..Rules::default() };
    (maze.rules, maze.costs) = (Rules { join_lifts: true, any_ties: true, ..rules }, None);
    maze
}

/// Rooms, a tree of rooms or rings, of about this side. The doors are wide, and some are gone.
pub fn building(random: &mut Random, side: usize) -> Maze {
    let mut maze =
        Maze { rows: side, cols: side, cells: vec![b'.'; side * side], ..Maze::default() };
    match random.below(3) {
        0 => add_rings(&mut maze, random),
        kind => add_rooms(&mut maze, random, kind == 1),
    }
    let gone = random.pick(&[0, 30, 90]);
    maze.all(b'?')
        .into_iter()
        .filter(|_| random.percent(gone))
        .for_each(|lift| maze.cells[lift] = b'.');
    widen_lifts(&mut maze, random);
    for _ in 0..random.pick(&[1, 1, 2, 3]) {
        maze.cells[random.below(side * side)] = b'E';
    }
    add_rules(&mut maze, random);
    (maze.rules.join_lifts, maze.numbers) = (true, None);
    maze.rules.cut_off = random.percent(15);
    maze
}

/// Towers on every cell but some rows and columns of floor, with diagonals that cut no corner.
pub fn lanes(rows: usize, cols: usize, random: &mut Random) -> Maze {
    let mut maze = towers(rows, cols, random);
    let (down, across) = (random.between(2, 6), random.between(2, 12));
    let is_lane =
        |cell: &usize| (cell / cols).is_multiple_of(down) || (cell % cols).is_multiple_of(across);
    maze.all(b'?').into_iter().filter(is_lane).for_each(|cell| maze.cells[cell] = b'.');
    maze.rules.diagonals = Diagonals::BothClear;
    maze
}

/// A tower can be built on every cell but the exit, and the runner can slip past any one corner.
pub fn towers(rows: usize, cols: usize, random: &mut Random) -> Maze {
    let (straight_cost, diagonal_cost) = random.pick(&[(1, 1), (10, 14)]);
    let (diagonals, any_ties) = (Diagonals::EitherClear, random.percent(50));
    let rules = Rules { diagonals, straight_cost, diagonal_cost, any_ties, ..Rules::default() };
    let mut maze = Maze { rows, cols, cells: vec![b'?'; rows * cols], rules, ..Maze::default() };
    maze.cells[random.below(rows * cols)] = b'E';
    maze
}

/// Two lanes that share `gates` gates, the lower a step longer. Closing a gate costs both the same,
/// but the race learns that only by trying each gate both ways.
pub fn twin_lanes(gates: usize) -> Maze {
    let lane = format!(".{}.", "?.".repeat(gates));
    let rows =
        [format!("{lane}E#"), format!(".{}", "#".repeat(lane.len() + 1)), format!("{lane}.E")];
    let mut maze = Maze::from_rows(&rows, Rules { closed_cost: 5, ..Rules::default() });
    maze.numbers = Some((0..maze.cells.len()).map(|cell| (cell % maze.cols) as u32).collect());
    maze
}

/// Such lanes with their lifts dealt among a few gates, so that each gate helps both, unequally.
pub fn tangled_lanes(random: &mut Random) -> Maze {
    let mut maze = twin_lanes(random.between(3, 10));
    maze.numbers = Some(maze.cells.iter().map(|_| random.between(1, 5) as u32).collect());
    maze.rules.closed_cost = random.pick(&[0, 1, 1, 2, 5]);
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

/// Square walls, one inside another, each with a door or two.
fn add_rings(maze: &mut Maze, random: &mut Random) {
    let Maze { rows, cols, ref mut cells, .. } = *maze;
    let pitch = random.between(2, 6);
    for edge in (pitch - 1..rows.min(cols) / 2 - 1).step_by(pitch) {
        let depth = |row: usize, col: usize| row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        let wall: Vec<usize> =
            (0..rows * cols).filter(|cell| depth(cell / cols, cell % cols) == edge).collect();
        wall.iter().for_each(|&cell| cells[cell] = b'#');
        (0..random.pick(&[1, 1, 1, 2])).for_each(|_| cells[random.pick(&wall)] = b'?');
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
