use super::{
    best_move,
    families::{random_maze, twin_lanes},
    fix,
    naive::Maze,
    play, solve, try_solve,
};
use crate::{
    error::{Array, Error, Kind},
    maze::{FOREVER, Link, NO_ROUTE, Rules, WALL},
    tests::{Random, cases},
};

#[track_caller]
fn assert_refusal(error: Error, kind: Kind, element: Option<(Array, usize)>, words: &str) {
    assert_eq!((error.kind, error.element), (kind, element));
    assert!(format!("{error:?}").contains(words), "{error:?}");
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
        assert_refusal(error, Kind::Invalid, Some((Array::Moves, bad)), "does not belong");
    }
}

#[test]
fn only_a_wall_may_cost_nothing() {
    let mut maze = Maze::from_rows(&[".#E", "..."], Rules::default());
    maze.costs = Some(vec![1, 0, 1, 1, 1, 1]);
    assert_eq!(solve(&maze)[0], 4);
    maze.costs = Some(vec![1, 0, 1, 1, 0, 1]);
    let words = "row 1, column 1: rules->costs is 0";
    assert_refusal(try_solve(&maze).unwrap_err(), Kind::Invalid, Some((Array::Costs, 4)), words);
}

#[test]
fn a_bad_link_is_named() {
    let mut maze = Maze::from_rows(&[".#E", "..."], Rules::default());
    for (source, target, cost, words) in [
        (6, 0, 1, "link 1 (6 to 0): its source is outside a maze of 6 cells"),
        (0, u32::MAX, 1, "its target is outside"),
        (1, 0, 1, "its source, at row 0, column 1, is a wall"),
        (0, 1, 1, "its target, at row 0, column 1, is a wall"),
        (3, 3, 1, "its own source"),
        (0, 2, 0, "its cost is 0"),
    ] {
        maze.links = vec![Link { source: 0, target: 2, cost: 1 }, Link { source, target, cost }];
        let error = try_solve(&maze).unwrap_err();
        assert_refusal(error, Kind::Invalid, Some((Array::Links, 1)), words);
    }
}

#[test]
fn a_start_on_a_wall_or_off_the_grid_is_refused() {
    let maze = Maze::from_rows(&[".#E", "..."], Rules::default());
    let invalid = |error, element, words| assert_refusal(error, Kind::Invalid, element, words);
    invalid(play(&maze, 1).unwrap_err(), Some((Array::Grid, 1)), "row 0, column 1: start is 1");
    invalid(play(&maze, 6).unwrap_err(), None, "start is 6, outside");
    invalid(fix(&maze, &[0, 0, 1]).unwrap_err(), Some((Array::Starts, 2)), "starts[2] is 1");
    invalid(fix(&maze, &[0, 6]).unwrap_err(), Some((Array::Starts, 1)), "starts[1] is 6, outside");
}

#[test]
fn a_race_that_branches_too_often_names_its_cell() {
    let error = try_solve(&twin_lanes(16)).unwrap_err();
    let (_, cell) = error.element.unwrap();
    assert_refusal(error, Kind::Limit, Some((Array::Grid, cell)), "10000 searches");
    assert!(cell % twin_lanes(16).cols < 10, "it is among those with the most gates ahead");
}
