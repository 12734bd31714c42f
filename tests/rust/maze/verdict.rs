use super::{
    check_every_kind,
    graphs::{any_maze, some_starts},
    grid,
    naive::Maze,
};
use crate::{
    maze::{self, FOREVER, NO_ROUTE, Rules, Safety},
    tests::{Random, cases, run},
};

pub const KINDS: [Safety; 3] = [Safety::Safe, Safety::Exploitable, Safety::NoRoute];

/// The table of verdicts in the manual, from the answers of every setting.
fn safety_by_enumeration(maze: &Maze, starts: &[usize], moves: &[i32]) -> Safety {
    let everywhere = [maze.all(b'.'), maze.all(b'?')].concat();
    let is_stranded = |&cell: &usize| moves[cell] == NO_ROUTE;
    let are_all_stranded = |cells: &[usize]| !cells.is_empty() && cells.iter().all(is_stranded);
    let lacks_route = match starts {
        [] => are_all_stranded(&everywhere),
        _ => starts.iter().any(is_stranded),
    };
    let starts = if starts.is_empty() { &everywhere } else { starts };
    if lacks_route || are_all_stranded(&maze.all(b'?')) {
        Safety::NoRoute
    } else if starts.iter().any(|&start| moves[start] == FOREVER) {
        Safety::Exploitable
    } else {
        Safety::Safe
    }
}

/// Checks the verdict with `moves` and without, and returns its kind.
fn check_verdict(maze: &Maze, given: &[usize]) -> Safety {
    let (want, gates) = (maze.moves_by_enumeration(), maze.gates());
    let safety = safety_by_enumeration(maze, given, &want);
    let starts = if given.is_empty() { (0..want.len()).collect() } else { given.to_vec() };
    let is_exploitable = starts.iter().any(|&start| want[start] == FOREVER);
    let longest = starts.iter().map(|&start| want[start]).fold(0, i32::max);
    let stranded = starts.iter().copied().find(|&start| want[start] == NO_ROUTE);
    let stranded_counts = !given.is_empty() || !is_exploitable && longest == 0;
    let in_play = gates.iter().filter(|gate| gate.iter().any(|&lift| want[lift] != NO_ROUTE));

    let mut moves = vec![0; want.len()];
    for moves in [None, Some(&mut *moves)] {
        let got = run(|run| maze::check(&grid(maze, run)?, given, moves, run)).unwrap();
        let context = format!("{got:?} from {given:?} in {maze:?}");
        assert_eq!(
            (got.safety(), got.endless_start.is_some()),
            (safety, is_exploitable),
            "{context}"
        );
        assert!(
            got.endless_start.iter().all(|start| starts.contains(start) && want[*start] == FOREVER)
        );
        assert_eq!(got.most_steps as i32, if is_exploitable { 0 } else { longest }, "{context}");
        assert_eq!(got.stranded_start, stranded.filter(|_| stranded_counts), "{context}");
        let counts = (got.gates_in_play as usize, got.gate_count as usize);
        assert_eq!(
            (counts, got.target),
            ((in_play.clone().count(), gates.len()), None),
            "{context}"
        );
    }
    assert_eq!(moves, want, "{maze:?}");
    safety
}

#[test]
fn each_verdict_follows_from_every_setting() {
    check_every_kind(1000, &KINDS, |seed| {
        let random = &mut Random(seed);
        let maze = any_maze(random, 3 + seed as usize % 10, 5);
        check_verdict(&maze, &some_starts(&maze, random))
    });
}

#[test]
fn pockets_are_left_out_unless_they_hold_a_start_or_every_gate() {
    let rules = Rules { join_lifts: true, any_ties: true, ..Rules::default() };
    let safety = |rows: &[&str], starts| check_verdict(&Maze::from_rows(rows, rules), starts);
    assert_eq!(safety(&["...?..E", "#######", "#.#####"], &[]), Safety::Safe);
    assert_eq!(safety(&["...?..E", "#######", "#.#####"], &[0, 15]), Safety::NoRoute);
    assert_eq!(safety(&["?#..#.", "#E....", "......"], &[]), Safety::NoRoute);
    assert_eq!(safety(&["..E#?"], &[0]), Safety::NoRoute);
    assert_eq!(safety(&[".#E"], &[]), Safety::NoRoute);
    assert_eq!(safety(&["#E"], &[]), Safety::Safe);
}

#[test]
fn an_independent_runner_takes_the_route_under_a_setting() {
    for seed in cases(500) {
        let random = &mut Random(seed);
        let (maze, mut want) = (any_maze(random, 8, 8), vec![]);
        let Some(&start) = some_starts(&maze, random).first() else { continue };
        let gates = maze.gates();
        let closed: Vec<_> = gates.iter().filter(|_| random.percent(40)).collect();
        let asked: Vec<u8> =
            maze.setting(closed.clone()).iter().map(|&c| u8::from(c == b'#')).collect();
        let setting = maze.setting(closed.into_iter().filter(|gate| !gate.contains(&start)));
        let (distances, steps, mut cell) = (maze.distances(&setting), maze.all_steps(), start);
        while let Some(cost @ 1..) = distances[cell] {
            let total = |step| Some(maze.cost(&setting, step)? + distances[step.to]?);
            cell = steps
                .iter()
                .find(|&&step| step.from == cell && total(step) == Some(cost))
                .unwrap()
                .to;
            want.push(cell as u32);
        }
        let got =
            run(|run| maze::route(&grid(&maze, run)?, &asked, start, run).map(|r| r.to_vec()));
        assert_eq!(got.unwrap(), want, "from {start} in {maze:?}");
    }
}
