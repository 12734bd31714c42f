use super::{
    audit, audit_beside_gates,
    graphs::{any_maze, some_starts},
    grid,
    naive::Maze,
};
use crate::{
    maze::{FOREVER, Finding},
    tests::{Random, cases, run},
};
use std::cmp::Reverse;

/// What one gate can do, with every other held open.
struct Alone {
    moves: Vec<i32>,
    seals: bool,
    detour: u64,
}

impl Alone {
    /// A `target` becomes the only exit.
    fn new(maze: &Maze, gate: &Vec<usize>, target: Option<usize>) -> Self {
        let mut maze = Maze { cells: maze.setting([]), ..maze.clone() };
        gate.iter().for_each(|&lift| maze.cells[lift] = b'?');
        if let Some(target) = target {
            maze.all(b'E').into_iter().for_each(|exit| maze.cells[exit] = b'.');
            maze.cells[target] = b'E';
        }
        let [open, closed] = [None, Some(gate)].map(|gate| maze.distances(&maze.setting(gate)));
        let off_gate = (0..open.len()).filter(|cell| !gate.contains(cell));
        let is_sealed = |cell: usize| open[cell].is_some() && closed[cell].is_none();
        Self {
            moves: maze.moves_by_enumeration(),
            seals: maze.rules.cut_off && off_gate.clone().any(is_sealed),
            detour: off_gate.filter_map(|cell| Some(closed[cell]? - open[cell]?)).max().unwrap(),
        }
    }

    fn confirms(&self, found: &Finding) -> bool {
        (self.moves[found.start], self.seals, self.detour) == (FOREVER, found.seals, found.detour)
    }
}

fn assert_worst_first(findings: &[Finding]) {
    assert!(findings.is_sorted_by_key(|found| (Reverse(found.detour), found.gate)));
}

#[test]
fn an_audit_lists_just_the_gates_that_are_exploits_alone() {
    let mut count = 0;
    for seed in cases(1500) {
        let random = &mut Random(seed);
        let maze = any_maze(random, 3 + seed as usize % 22, 10);
        let starts = some_starts(&maze, random);
        let is_start = |cell: &usize| starts.is_empty() || starts.contains(cell);
        let mut findings = audit(&maze, &starts);
        assert_worst_first(&findings);
        count += findings.len();
        for gate in maze.gates() {
            let alone = Alone::new(&maze, &gate, None);
            let is_exploit =
                (0..maze.cells.len()).any(|c| is_start(&c) && alone.moves[c] == FOREVER);
            let found = findings.extract_if(.., |found| found.gate == gate[0]).next();
            assert_eq!(found.is_some(), is_exploit, "{gate:?} from {starts:?} in {maze:?}");
            let is_right = |found| alone.confirms(found) && is_start(&found.start);
            assert!(found.iter().all(is_right), "{found:?} from {starts:?} in {maze:?}");
            assert!(found.is_none_or(|found| found.target.is_none()));
        }
        assert_eq!(findings, []);
    }
    assert!(count > 0);
}

#[test]
fn a_chase_finds_the_worst_target_of_each_gate() {
    let mut count = 0;
    for seed in cases(400) {
        let mut maze = any_maze(&mut Random(seed), 3 + seed as usize % 16, 6);
        maze.rules.is_chase = true;
        let mut findings = audit_beside_gates(&maze);
        assert_worst_first(&findings);
        count += findings.len();
        for gate in maze.gates() {
            let (open, mut steps) = (maze.setting([]), maze.all_steps());
            steps.retain(|step| gate.contains(&step.from) && !gate.contains(&step.to));
            steps.retain(|&step| maze.cost(&open, step).is_some());
            steps.sort_by_key(|step| step.to);
            steps.dedup_by_key(|step| step.to);
            let trials =
                steps.iter().map(|step| (step.to, Alone::new(&maze, &gate, Some(step.to))));
            let exploits: Vec<_> =
                trials.filter(|trial| trial.1.moves.contains(&FOREVER)).collect();
            let found = findings.extract_if(.., |found| found.gate == gate[0]).next();
            let longest = exploits.iter().map(|(_, alone)| alone.detour).max();
            assert_eq!(found.map(|found| found.detour), longest, "{gate:?} in {maze:?}");
            let is_right = |found: &Finding| {
                exploits
                    .iter()
                    .any(|(to, alone)| found.target == Some(*to) && alone.confirms(found))
            };
            assert!(found.iter().all(is_right), "{found:?} in {maze:?}");
        }
        assert_eq!(findings, []);
    }
    assert!(count > 0);
}

#[test]
fn gates_are_numbered_by_their_first_lifts() {
    for seed in cases(500) {
        let maze = any_maze(&mut Random(seed), 12, 20);
        let (mut want, mut got) = (vec![0; maze.cells.len()], vec![0; maze.cells.len()]);
        for (gate, number) in maze.gates().into_iter().zip(1..) {
            gate.into_iter().for_each(|lift| want[lift] = number);
        }
        run(|run| grid(&maze, run)?.level.number_gates(&mut got, run)).unwrap();
        assert_eq!(got, want, "{maze:?}");
    }
}
