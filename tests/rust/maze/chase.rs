use super::{
    audit, check_every_kind, fix,
    graphs::{any_maze, some_starts},
    grid,
    naive::Maze,
    solve,
    verdict::KINDS,
};
use crate::{
    maze::{self, Diagonals, FOREVER, Rules, Safety, Verdict},
    tests::{Random, cases, run, run_with},
    vector::Width,
};

type Solver = fn(&Maze) -> Vec<i32>;

impl Maze {
    /// With the player on `target`, if there is one, as the only exit.
    pub fn heading_for(&self, target: Option<usize>) -> Self {
        let mut maze = self.clone();
        if let Some(target) = target {
            self.all(b'E').into_iter().for_each(|exit| maze.cells[exit] = b'.');
            (maze.cells[target], maze.rules.is_chase) = (b'E', false);
        }
        maze
    }

    /// With every other gate held open.
    pub fn with_only(&self, gate: &[usize]) -> Self {
        let mut maze = Self { cells: self.setting([]), ..self.clone() };
        gate.iter().for_each(|&lift| maze.cells[lift] = b'?');
        maze
    }

    pub fn floor(&self) -> Vec<usize> {
        [self.all(b'.'), self.all(b'E')].concat()
    }

    pub fn is_trap(&self, target: usize, solver: Solver) -> bool {
        solver(&self.heading_for(Some(target))).contains(&FOREVER)
    }

    fn has_trap(&self, solver: Solver) -> bool {
        self.floor().into_iter().any(|target| self.is_trap(target, solver))
    }
}

/// Half have a small toll, with which gates are often harmless alone and not together.
pub fn any_chase(random: &mut Random, side: usize, max_gates: usize) -> Maze {
    let mut maze = any_maze(random, side, max_gates);
    if random.percent(50) {
        maze.rules.closed_cost = random.pick(&[1, 1, 2, 8]);
    }
    maze.rules.is_chase = true;
    maze
}

fn check(maze: &Maze, starts: &[usize], threads: usize) -> Verdict {
    run_with(Width::Avx512, threads, |run| maze::check(&grid(maze, run)?, starts, None, run))
        .unwrap()
}

fn check_chase(maze: &Maze, starts: &[usize], solver: Solver) -> Safety {
    let (got, gates, open) = (check(maze, starts, 1), maze.gates(), maze.setting([]));
    assert_eq!(got.endless_start.is_some(), maze.has_trap(solver), "{maze:?}");
    assert_eq!(got.endless_start.is_some(), got.target.is_some());
    if let Some((start, target)) = got.endless_start.zip(got.target) {
        assert!(maze.floor().contains(&target), "{got:?} in {maze:?}");
        assert_eq!(solver(&maze.heading_for(Some(target)))[start], FOREVER, "{got:?} in {maze:?}");
    }
    let mut steps = maze.all_steps();
    steps.retain(|&step| maze.cost(&open, step).is_some());
    let is_entered =
        |gate: &&Vec<usize>| steps.iter().any(|s| gate.contains(&s.to) && !gate.contains(&s.from));
    let counts = (gates.iter().filter(is_entered).count(), gates.len());
    assert_eq!((got.gates_in_play as usize, got.gate_count as usize), counts, "{maze:?}");
    assert_eq!((got.stranded_start, got.most_steps), (None, 0));
    got.safety()
}

#[test]
fn a_chase_is_safe_only_if_every_target_is() {
    check_every_kind(600, &KINDS, |seed| {
        let random = &mut Random(seed);
        let maze = any_chase(random, 3 + seed as usize % 6, 3);
        check_chase(&maze, &some_starts(&maze, random), Maze::moves_by_enumeration)
    });
}

/// An open hall with a few closets, each walled round with some doors. Their traps need the player in
/// just the right place, and most are by no door.
fn hall_with_closets(random: &mut Random) -> Maze {
    let (rows, cols) = (random.between(5, 11), random.between(5, 11));
    let rules = Rules {
        diagonals: random.pick(&[Diagonals::Never, Diagonals::BothClear, Diagonals::Always]),
        closed_cost: random.pick(&[0, 1, 1, 2, 3]),
        ..Rules::default()
    };
    let mut maze = chase(&vec![vec![b'.'; cols]; rows], rules);
    maze.rules.join_lifts = random.percent(70);
    for _ in 0..random.between(1, 3) {
        let (top, left) = (random.below(rows), random.below(cols));
        let (bottom, right) = (top + random.between(1, 3), left + random.between(1, 4));
        for cell in 0..rows * cols {
            let (row, col) = (cell / cols, cell % cols);
            let is_within = (top..=bottom).contains(&row) && (left..=right).contains(&col);
            if is_within && ([top, bottom].contains(&row) || [left, right].contains(&col)) {
                maze.cells[cell] = random.pick(b"###?");
            }
        }
    }
    maze.costs =
        random.percent(30).then(|| maze.cells.iter().map(|_| random.pick(&[1, 1, 2])).collect());
    maze
}

/// The glance would find most of these traps, and so hide a target that is wrongly left out.
#[test]
fn the_targets_that_are_tried_stand_for_all() {
    check_every_kind(600, &[false, true], |seed| {
        let random = &mut Random(seed);
        let maze = if seed % 2 == 0 { hall_with_closets(random) } else { any_chase(random, 9, 4) };
        let trap = run(|run| maze::try_targets(&grid(&maze, run)?, run)).unwrap();
        assert_eq!(trap.is_some(), maze.has_trap(solve), "{maze:?}");
        trap.is_some()
    });
}

/// Returns the fixed maze.
fn check_fix(maze: &Maze, solver: Solver) -> Maze {
    let fixed = fix(maze, &[]).unwrap();
    assert!(!fixed.has_trap(solver), "{maze:?}");
    let mut restored = fixed.clone();
    for gate in maze.gates().into_iter().filter(|gate| fixed.cells[gate[0]] != b'?') {
        let mut given_back = fixed.clone();
        for &lift in &gate {
            assert_eq!(fixed.cells[lift], b'.');
            (given_back.cells[lift], restored.cells[lift]) = (b'?', b'?');
        }
        assert!(given_back.has_trap(solver), "{gate:?} is spare in {maze:?}");
    }
    assert_eq!(restored.cells, maze.cells);
    fixed
}

#[test]
fn a_chases_fix_is_safe_and_has_no_gate_to_spare() {
    for seed in cases(300) {
        let maze = any_chase(&mut Random(seed), 3 + seed as usize % 5, 4);
        check_fix(&maze, Maze::moves_by_enumeration);
    }
}

/// A fix leaves many gates that are harmless, or nearly so, and those try the shortcuts hardest.
#[test]
fn so_is_a_fix_among_too_many_gates_to_enumerate() {
    for seed in cases(200) {
        check_fix(&any_chase(&mut Random(seed), 6 + seed as usize % 8, 12), solve);
    }
}

#[test]
fn a_chases_audit_has_the_gates_at_fault_nearby_and_is_empty_only_if_none_is_at_fault() {
    for seed in cases(600) {
        let maze = any_chase(&mut Random(seed), 3 + seed as usize % 7, 4);
        let (findings, open, steps) = (audit(&maze, &[]), maze.setting([]), maze.all_steps());
        for gate in maze.gates() {
            let (alone, mut traps) = (maze.with_only(&gate), maze.floor());
            traps.retain(|&target| alone.is_trap(target, solve));
            let mut landings =
                steps.iter().filter(|&&s| gate.contains(&s.from) && maze.cost(&open, s).is_some());
            let is_due =
                landings.any(|s| traps.contains(&s.to)) || findings.is_empty() && !traps.is_empty();
            match findings.iter().find(|found| found.gate == gate[0]) {
                None => assert!(!is_due, "{gate:?} in {maze:?}"),
                Some(found) => {
                    assert!(traps.contains(&found.target.unwrap()), "{found:?} in {maze:?}");
                    let moves = alone.heading_for(found.target).moves_by_enumeration();
                    assert_eq!(moves[found.start], FOREVER, "{found:?} in {maze:?}");
                }
            }
        }
    }
}

fn chase(rows: &[impl AsRef<[u8]>], rules: Rules<'static>) -> Maze {
    Maze::from_rows(rows, Rules { is_chase: true, join_lifts: true, any_ties: true, ..rules })
}

#[test]
fn two_doors_hold_an_enemy_where_neither_does_alone() {
    let maze = chase(&["...#.", ".....", "E?.?."], Rules { closed_cost: 1, ..Rules::default() });
    assert_eq!(audit(&maze, &[]), []);
    assert_eq!(check_chase(&maze, &[], Maze::moves_by_enumeration), Safety::Exploitable);
    assert_eq!(check_fix(&maze, Maze::moves_by_enumeration).all(b'?').len(), 1);
}

#[test]
fn a_door_that_parts_its_sides_is_harmless_unless_its_corner_is_on_a_route() {
    for diagonals in
        [Diagonals::Never, Diagonals::BothClear, Diagonals::EitherClear, Diagonals::Always]
    {
        for rows in [["..#..", "..?..", "..?..", "..#.."], ["..#..", ".??..", "..#..", "..#.."]] {
            let rules =
                Rules { diagonals, straight_cost: 10, diagonal_cost: 14, ..Rules::default() };
            check_chase(&chase(&rows, rules), &[], Maze::moves_by_enumeration);
        }
    }
}

#[test]
fn threads_find_the_same_trap() {
    let mut rows = vec![vec![b'.'; 30]; 30];
    for col in [3, 11, 20] {
        (rows[28][col + 2], rows[29][col], rows[29][col + 2]) = (b'#', b'?', b'?');
    }
    rows[0][..3].copy_from_slice(b"?.?");
    let maze = chase(&rows, Rules { closed_cost: 1, ..Rules::default() });
    assert_eq!(audit(&maze, &[]), []);
    let alone = check(&maze, &[], 1);
    assert_eq!(alone.safety(), Safety::Exploitable);
    (0..20).for_each(|_| assert_eq!(check(&maze, &[], 4), alone));
}
