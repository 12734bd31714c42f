use super::{
    families::{building, lanes, random_ruled_maze, towers, with_default_rules},
    fix,
    graphs::{any_maze, some_starts},
    naive::Maze,
    solve,
};
use crate::{
    maze::{Diagonals, FOREVER},
    tests::{Random, cases},
};

/// By every setting, where the gates are few enough.
fn moves(maze: &Maze) -> Vec<i32> {
    let is_small = maze.cells.len() << maze.gates().len().min(16) <= 1 << 14;
    if is_small { maze.moves_by_enumeration() } else { solve(maze) }
}

/// Returns how many gates it holds.
fn check_fix(maze: &Maze, starts: &[usize]) -> usize {
    let is_start = |cell: &usize| starts.is_empty() || starts.contains(cell);
    let is_safe = |maze: &Maze| {
        let moves = moves(maze);
        (0..moves.len()).filter(is_start).all(|cell| moves[cell] != FOREVER)
    };
    let fixed = fix(maze, starts).unwrap();
    assert!(is_safe(&fixed), "{starts:?} of {maze:?}");

    let mut restored = fixed.clone();
    let taken: Vec<_> = maze.gates().into_iter().filter(|g| fixed.cells[g[0]] != b'?').collect();
    for gate in &taken {
        assert!(gate.iter().all(|&lift| fixed.cells[lift] == b'.'));
        let mut given_back = fixed.clone();
        for &lift in gate {
            (given_back.cells[lift], restored.cells[lift]) = (b'?', b'?');
        }
        assert!(!is_safe(&given_back), "{gate:?} is spare in {maze:?}");
    }
    assert_eq!(restored.cells, maze.cells);
    taken.len()
}

#[test]
fn each_fix_is_safe_and_has_no_gate_to_spare() {
    let taken = cases(1500).map(|seed| {
        let random = &mut Random(seed);
        let maze = any_maze(random, 4 + seed as usize % 10, 6);
        check_fix(&maze, &some_starts(&maze, random))
    });
    assert!(taken.max() >= Some(3));
}

/// Few of these gates are at fault alone, so the sweep does most of the work.
#[test]
fn so_is_a_fix_among_too_many_gates_to_enumerate() {
    use Diagonals::*;
    let taken = cases(200).map(|seed| {
        let random = &mut Random(seed);
        let mut maze = towers(random.between(3, 9), random.between(3, 9), random);
        maze.rules.diagonals = random.pick(&[Never, Never, BothClear, EitherClear, Always]);
        maze.rules.closed_cost = random.pick(&[0, 0, 3]);
        maze.rules.cut_off = random.percent(20);
        if seed % 2 == 0 {
            maze = random_ruled_maze(random, 24, 40);
        }
        check_fix(&maze, &some_starts(&maze, random))
    });
    assert!(taken.max() >= Some(20));
}

#[test]
fn so_is_a_fix_among_lanes_and_in_buildings() {
    let taken = cases(60).map(|seed| {
        let random = &mut Random(seed);
        let maze = match seed % 3 {
            0 => lanes(random.between(4, 10), random.between(4, 14), random),
            1 => building(random, 24),
            _ => with_default_rules(building(random, 30), random),
        };
        check_fix(&maze, &some_starts(&maze, random))
    });
    assert!(taken.max() > Some(0));
}

/// Holding the first gate of every loop that he could be led to would take several times as many.
#[test]
fn a_fix_from_one_start_keeps_to_his_route() {
    const SIDE: usize = 20;
    let mut maze = towers(SIDE, SIDE, &mut Random(0));
    maze.rules.any_ties = false;
    maze.cells.fill(b'?');
    maze.cells[3 * SIDE + 3] = b'E';
    // Each of his steps enters one tower and passes two.
    assert!(check_fix(&maze, &[SIDE * SIDE - 1]) <= 3 * (SIDE - 4));
}
