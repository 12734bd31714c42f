use super::{
    Random, cases,
    maze_families::{add_spiral, random_maze},
    maze_naive::Maze,
    run, run_with,
};
use crate::{
    error::{Array, Kind, Result},
    maze::{self, FOREVER, Grid, NO_ROUTE, Rules, WALL},
    run::Run,
    shape::Shape,
    vector::Width,
};

fn grid<'a>(maze: &Maze, run: &Run<'a>) -> Grid<'a> {
    Grid::new(&maze.cells, Shape::new(maze.rows, maze.cols).unwrap(), maze.rules, run).unwrap()
}

fn solve(maze: &Maze) -> Vec<i32> {
    let mut moves = vec![0; maze.cells.len()];
    run(|run| maze::solve(&grid(maze, run), &mut moves, run)).unwrap();
    moves
}

fn steps(maze: &Maze, threads: usize) -> Vec<u8> {
    let mut steps = vec![0; maze.cells.len()];
    run_with(Width::Avx512, threads, |run| maze::steps(&grid(maze, run), &mut steps, run)).unwrap();
    steps
}

fn best_move(maze: &Maze, moves: &[i32], cell: usize) -> Result<(usize, Vec<u8>)> {
    let mut setting = vec![0; maze.cells.len()];
    let next = run(|run| maze::best_move(&grid(maze, run), moves, cell, &mut setting, run))?;
    Ok((next, setting))
}

fn assert_solved(maze: &Maze, want: &[u8]) {
    assert_eq!(steps(maze, 1), want, "{maze:?}");
    assert_eq!(solve(maze), maze.moves(want), "{maze:?}");
}

#[test]
fn small_mazes_match_every_setting_tried_in_turn() {
    for seed in cases(6000) {
        let maze = random_maze(&mut Random(seed), 3 + seed as usize % 12, 8);
        assert_solved(&maze, &maze.steps_by_enumeration());
    }
}

#[test]
fn mazes_with_many_lifts_match_the_plain_race() {
    for seed in cases(2500) {
        let maze = random_maze(&mut Random(seed), 6 + seed as usize % 30, usize::MAX);
        let want: Vec<u8> = (0..maze.cells.len()).map(|cell| maze.steps_by_race(cell)).collect();
        assert_solved(&maze, &want);
    }
}

#[test]
fn large_mazes_match_the_plain_race_on_sampled_cells() {
    for seed in cases(40) {
        let random = &mut Random(seed);
        let maze = random_maze(random, 260, usize::MAX);
        let found = steps(&maze, 1);
        for cell in (0..60).map(|_| random.below(found.len())) {
            assert_eq!(found[cell], maze.steps_by_race(cell), "seed {seed}, cell {cell}");
        }
        assert!(steps(&maze, 3) == found, "seed {seed}");
        assert!(solve(&maze) == maze.moves(&found), "seed {seed}");
    }
}

#[test]
fn distances_past_sixteen_bits_are_right() {
    let rules = Rules::new([0; 4], false).unwrap();
    let mut maze = Maze { rows: 601, cols: 601, cells: vec![0; 601 * 601], rules };
    add_spiral(&mut maze);
    let corridor = maze.all(b'.');
    corridor.iter().step_by(97).for_each(|&cell| maze.cells[cell] = b'?');
    maze.cells[0] = b'E';
    let moves = solve(&maze);
    assert_eq!(moves.iter().max(), Some(&(corridor.len() as i32 - 1)));
    let only_steps = maze.runner(&maze.cells).into_iter().map(|step| step.map_or(0, |step| step.0));
    assert!(moves == maze.moves(&only_steps.collect::<Vec<_>>()));
}

/// One move from every cell stands for whole games: each lowers the count by one, or stays endless.
#[test]
fn an_independent_runner_takes_the_best_move() {
    for seed in cases(1200) {
        let maze = random_maze(&mut Random(seed), 4 + seed as usize % 12, usize::MAX);
        let (moves, sealable) = (solve(&maze), maze.sealable());
        for cell in (0..moves.len()).filter(|&cell| moves[cell] != WALL) {
            let (next, setting) = best_move(&maze, &moves, cell).unwrap();
            for (&set, &kind) in setting.iter().zip(&maze.cells) {
                assert!(if kind == b'?' { b".#".contains(&set) } else { set == kind });
            }
            assert_ne!(setting[cell], b'#');
            let stepped = maze.runner(&setting)[cell].map_or(cell, |(_, next)| next);
            assert_eq!(next, stepped, "cell {cell} of {maze:?}");
            let stays = matches!(moves[cell], 0 | NO_ROUTE) || maze.rules.cut_off && sealable[cell];
            assert_eq!(next == cell, stays, "cell {cell} of {maze:?}");
            assert_eq!(moves[next], if moves[cell] > 0 { moves[cell] - 1 } else { moves[cell] });
        }
    }
}

#[test]
fn moves_from_elsewhere_are_refused() {
    for seed in cases(500) {
        let random = &mut Random(seed);
        let maze = random_maze(random, 10, usize::MAX);
        let mut moves = solve(&maze);
        let bad = random.below(moves.len());
        let wrong = [moves[bad] + 1, FOREVER, NO_ROUTE, WALL, 0, i32::MIN, i32::MAX];
        let value = random.pick(&wrong);
        moves[bad] = if value == moves[bad] { wrong[0] } else { value };
        let error = best_move(&maze, &moves, random.below(moves.len())).unwrap_err();
        assert_eq!((error.kind, error.element), (Kind::Invalid, Some((Array::Grid, bad))));
    }
}
