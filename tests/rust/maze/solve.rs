use super::{
    families::{
        add_spiral, building, random_maze, random_ruled_maze, tangled_lanes, towers, twin_lanes,
        with_default_rules,
    },
    graphs::{any_maze, as_links},
    grid,
    naive::{Maze, Step},
    solve, steps,
};
use crate::{
    maze::{self, Diagonals, FOREVER, Rules, StepOrder},
    platform,
    run::{Resources, Run},
    tests::{Random, cases, run},
    vector::Width,
};
use std::cell::Cell;

fn assert_matches_enumeration(maze: &Maze) {
    let want = maze.steps_by_enumeration();
    assert_eq!(steps(maze), want, "{maze:?}");
    assert_eq!(solve(maze), maze.moves(&want, Maze::sealable), "{maze:?}");
}

#[test]
fn small_mazes_match_every_setting_tried_in_turn() {
    for seed in cases(1500) {
        assert_matches_enumeration(&random_maze(&mut Random(seed), 3 + seed as usize % 12, 8));
    }
}

#[test]
fn any_rules_match_every_setting_tried_in_turn() {
    for seed in cases(4000) {
        assert_matches_enumeration(&any_maze(&mut Random(seed), 3 + seed as usize % 14, 6));
    }
}

#[test]
fn the_default_rules_match_every_setting_tried_in_turn() {
    for seed in cases(2000) {
        let random = &mut Random(seed);
        let maze = with_default_rules(random_ruled_maze(random, 4 + seed as usize % 14, 6), random);
        assert_matches_enumeration(&maze);
    }
}

#[test]
fn rooms_rings_and_trees_match_the_plain_race() {
    for seed in cases(60) {
        let random = &mut Random(seed);
        let maze = match seed % 3 {
            0 => building(random, 24),
            _ => with_default_rules(building(random, 50), random),
        };
        let mut want = vec![0; maze.cells.len()];
        run(|run| maze::steps_by_plain_race(&grid(&maze, run)?, &mut want, run)).unwrap();
        assert!(steps(&maze) == want, "{maze:?}");
        assert!(solve(&maze) == maze.moves(&want, Maze::sealable), "{maze:?}");
    }
}

#[test]
fn larger_mazes_under_any_rules_match_every_setting() {
    for seed in cases(50) {
        assert_matches_enumeration(&any_maze(&mut Random(seed), 50, 7));
    }
}

#[test]
fn mazes_with_many_lifts_match_the_plain_race() {
    for seed in cases(800) {
        let maze = random_maze(&mut Random(seed), 6 + seed as usize % 30, usize::MAX);
        let want: Vec<u8> = (0..maze.cells.len()).map(|cell| maze.steps_by_race(cell)).collect();
        assert_eq!(steps(&maze), want, "{maze:?}");
        assert_eq!(solve(&maze), maze.moves(&want, Maze::sealable_among_lone_lifts), "{maze:?}");
    }
}

/// Enumeration cannot follow here. Some settings stand for all, and some steps are forced to show
/// that they can be.
#[test]
fn many_gates_give_just_the_steps_that_can_be_forced() {
    for seed in cases(400) {
        let random = &mut Random(seed);
        let maze = any_maze(random, 10 + seed as usize % 20, 30);
        let (found, gates) = (steps(&maze), maze.gates());
        let seen = maze.steps_under((0..=100).step_by(10).map(|closed_percent| {
            maze.setting(gates.iter().filter(|_| random.percent(closed_percent)))
        }));
        assert!(seen.iter().zip(&found).all(|(seen, found)| seen & !found == 0), "{maze:?}");
        assert_eq!(solve(&maze), maze.moves(&found, Maze::sealable), "{maze:?}");

        let mut unseen = maze.all_steps();
        unseen.retain(|step| step.is_in(&found) && !step.is_in(&seen));
        random.shuffle(&mut unseen);
        for step in unseen.into_iter().take(20) {
            let taken = &maze.runner(&setting_towards(&maze, step))[step.from];
            assert!(taken.iter().any(|taken| taken.to == step.to), "{step:?} of {maze:?}");
        }
    }
}

/// The keeper's setting, when he is told that a step's head is the only cell worth going to.
fn setting_towards(maze: &Maze, step: Step) -> Vec<u8> {
    let (mut moves, mut setting) = (vec![0; maze.cells.len()], vec![0; maze.cells.len()]);
    (moves[step.from], moves[step.to]) = (2, 1);
    run(|run| maze::keepers_move(&grid(maze, run)?, &moves, step.from, &mut setting, run)).unwrap();
    setting
}

#[test]
fn any_ties_give_the_steps_of_all_orders_together() {
    for seed in cases(150) {
        let mut maze = random_maze(&mut Random(seed), 60, usize::MAX);
        let mut want = vec![0; maze.cells.len()];
        for order in [[1, 2, 4, 8], [2, 1, 4, 8], [4, 1, 2, 8], [8, 1, 2, 4]] {
            maze.rules.step_order = StepOrder(order);
            want.iter_mut().zip(steps(&maze)).for_each(|(all, more)| *all |= more);
        }
        maze.rules.any_ties = true;
        assert_eq!(steps(&maze), want, "{maze:?}");
        assert_eq!(solve(&maze), maze.moves(&want, Maze::sealable_among_lone_lifts), "{maze:?}");
    }
}

#[test]
fn a_grid_and_its_steps_as_links_agree() {
    for seed in cases(300) {
        let mut maze = random_ruled_maze(&mut Random(seed), 60, 100);
        if maze.rules.lifts_have_corners() {
            maze.rules.diagonals = Diagonals::Never;
        }
        assert_eq!(solve(&as_links(&maze)), solve(&maze), "{maze:?}");
    }
}

#[test]
fn a_loop_may_need_another_tie_break() {
    let mut maze = Maze::from_rows(&["..?", ".#.", "..E"], Rules::default());
    assert!(!solve(&maze).contains(&FOREVER));
    maze.rules.any_ties = true;
    assert_eq!(solve(&maze)[..2], [FOREVER; 2]);
}

#[test]
fn towers_on_every_cell_match_every_setting() {
    for seed in cases(12) {
        let maze = towers(3, 4, &mut Random(seed));
        assert_eq!(solve(&maze), maze.moves_by_enumeration(), "{maze:?}");
    }
}

#[test]
fn large_mazes_match_the_plain_race_on_sampled_cells() {
    for seed in cases(16) {
        let random = &mut Random(seed);
        let maze = random_maze(random, 260, usize::MAX);
        let found = steps(&maze);
        for cell in (0..60).map(|_| random.below(found.len())) {
            assert_eq!(found[cell], maze.steps_by_race(cell), "seed {seed}, cell {cell}");
        }
        assert!(solve(&maze) == maze.moves(&found, Maze::sealable_among_lone_lifts), "seed {seed}");
    }
}

/// Runs the helpers on real threads, and counts them.
fn counting_spawn(helpers: usize, helper: &(dyn Fn() + Sync), own: &mut dyn FnMut()) {
    HELPERS.set(HELPERS.get() + helpers);
    platform::spawn(helpers, helper, own);
}

thread_local!(static HELPERS: Cell<usize> = const { Cell::new(0) });

/// Returns the steps, and how many more threads were started for them.
fn steps_on_three_threads(maze: &Maze) -> (Vec<u8>, usize) {
    let resources = Resources::new(Width::Baseline, 3, counting_spawn, usize::MAX);
    let (run, mut steps) = (&Run::new(&resources, None), vec![0; maze.cells.len()]);
    maze::steps(&grid(maze, run).unwrap(), &mut steps, run).unwrap();
    (steps, HELPERS.take())
}

#[test]
fn threads_start_only_for_large_work_and_change_no_step() {
    let (side, random) = (240, &mut Random(1));
    let mut dense = Maze { rows: side, cols: side, ..Maze::default() };
    dense.cells = (0..side * side).map(|_| random.pick(b".?")).collect();
    let mut one_gate = Maze { cells: vec![b'.'; side * side], ..dense.clone() };
    one_gate.cells[side..2 * side].fill(b'#');
    one_gate.cells[side + 5] = b'?';
    let mut wide_gate = one_gate.clone();
    wide_gate.cells[side + 5..side + 35].fill(b'?');
    for (mut maze, helpers) in [(dense, 2), (one_gate, 0), (wide_gate, 2)] {
        maze.cells[0] = b'E';
        let (found, started) = steps_on_three_threads(&maze);
        assert_eq!(started, helpers);
        assert!(found == steps(&maze));
        for cell in (0..100).map(|_| random.below(found.len())) {
            assert_eq!(found[cell], maze.steps_by_race(cell), "cell {cell}");
        }
    }
}

#[test]
fn distances_past_sixteen_bits_are_right() {
    let mut maze = Maze { rows: 601, cols: 601, cells: vec![0; 601 * 601], ..Maze::default() };
    add_spiral(&mut maze);
    let corridor = maze.all(b'.');
    corridor.iter().step_by(97).for_each(|&cell| maze.cells[cell] = b'?');
    maze.cells[0] = b'E';
    let moves = solve(&maze);
    assert_eq!(moves.iter().max(), Some(&(corridor.len() as i32 - 1)));
    assert!(moves == maze.moves(&maze.steps_under([maze.setting([])]), Maze::sealable));

    // So are the dearest steps that there are.
    maze.costs = Some(vec![u16::MAX; maze.cells.len()]);
    maze.rules = Rules { straight_cost: u16::MAX, closed_cost: u32::MAX, ..maze.rules };
    assert!(solve(&maze) == moves);
}

#[test]
fn races_that_must_branch_are_right() {
    (1..=8).for_each(|gates| assert_matches_enumeration(&twin_lanes(gates)));
    cases(500).for_each(|seed| assert_matches_enumeration(&tangled_lanes(&mut Random(seed))));
}

#[test]
fn a_wide_door_cannot_be_half_closed() {
    let rows = ["..?..", "..?.E", "..?.."];
    assert!(solve(&Maze::from_rows(&rows, Rules::default())).contains(&FOREVER));
    let joined = Rules { join_lifts: true, diagonals: Diagonals::BothClear, ..Rules::default() };
    assert_eq!(
        solve(&Maze::from_rows(&rows, joined)),
        [4, 3, 2, 1, 1, 4, 3, 2, 1, 0, 4, 3, 2, 1, 1]
    );
}
