use super::{
    fix,
    graphs::{any_maze, some_starts},
    naive::Maze,
};
use crate::{
    maze::FOREVER,
    tests::{Random, cases},
};

fn is_safe(maze: &Maze, starts: &[usize]) -> bool {
    let moves = maze.moves_by_enumeration();
    let is_start = |cell: &usize| starts.is_empty() || starts.contains(cell);
    (0..moves.len()).filter(is_start).all(|cell| moves[cell] != FOREVER)
}

#[test]
fn each_fix_is_safe_and_has_no_gate_to_spare() {
    let mut most_taken = 0;
    for seed in cases(1500) {
        let random = &mut Random(seed);
        let maze = any_maze(random, 4 + seed as usize % 10, 6);
        let starts = some_starts(&maze, random);
        let fixed = fix(&maze, &starts).unwrap();
        assert!(is_safe(&fixed, &starts), "{starts:?} of {maze:?}");

        let mut restored = fixed.clone();
        let taken: Vec<_> =
            maze.gates().into_iter().filter(|g| fixed.cells[g[0]] != b'?').collect();
        for gate in &taken {
            assert!(gate.iter().all(|&lift| fixed.cells[lift] == b'.'));
            let mut given_back = fixed.clone();
            for &lift in gate {
                (given_back.cells[lift], restored.cells[lift]) = (b'?', b'?');
            }
            assert!(!is_safe(&given_back, &starts), "{gate:?} is spare in {maze:?}");
        }
        assert_eq!(restored.cells, maze.cells);
        most_taken = most_taken.max(taken.len());
    }
    assert!(most_taken >= 3);
}
