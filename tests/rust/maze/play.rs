use super::{
    best_move,
    families::{random_maze, towers},
    graphs,
    naive::Maze,
    play, solve,
};
use crate::{
    maze::{Action, FOREVER, NO_ROUTE, Rules, WALL},
    tests::{Random, cases},
};

fn any_maze(seed: u64) -> Maze {
    let (random, side) = (&mut Random(seed), 4 + seed as usize % 11);
    if random.percent(30) {
        random_maze(random, side, 40)
    } else {
        graphs::any_maze(random, side, 12)
    }
}

fn after_a_best_step(moves: i32) -> i32 {
    if moves > 0 { moves - 1 } else { moves }
}

/// One move from every cell stands for whole games: each lowers the count by one, or stays endless.
#[test]
fn an_independent_runner_takes_the_best_move() {
    for maze in cases(500).map(any_maze) {
        let (moves, sealable, gates) = (solve(&maze), maze.sealable(), maze.gates());
        for cell in (0..moves.len()).filter(|&cell| moves[cell] != WALL) {
            let (next, setting) = best_move(&maze, &moves, cell).unwrap();
            assert_eq!(setting, maze.setting(gates.iter().filter(|gate| setting[gate[0]] == b'#')));
            assert_ne!(setting[cell], b'#');
            let steps = &maze.runner(&setting)[cell];
            let is_taken = steps.iter().any(|step| step.to == next);
            assert!(is_taken || steps.is_empty() && next == cell, "cell {cell} of {maze:?}");
            let stays = matches!(moves[cell], 0 | NO_ROUTE) || maze.rules.cut_off && sealable[cell];
            assert_eq!(next == cell, stays, "cell {cell} of {maze:?}");
            assert_eq!(moves[next], after_a_best_step(moves[cell]));
        }
    }
}

/// A game that follows a script, and checks each event against the rules.
#[derive(Clone)]
struct Replay<'a> {
    maze: &'a Maze,
    moves: &'a [i32],
    gates: &'a [Vec<usize>],
    cell: usize,
    closed: Vec<bool>,
    steps: i32,
    is_switching: bool,
}

impl Replay<'_> {
    fn gate_of(&self, cell: usize) -> Option<usize> {
        self.gates.iter().position(|gate| gate.contains(&cell))
    }

    /// The cells that the runner may step to.
    fn next_cells(&self) -> Vec<usize> {
        let closed = self.gates.iter().zip(&self.closed).filter(|(_, closed)| **closed);
        let steps = self.maze.runner(&self.maze.setting(closed.map(|(gate, _)| gate)));
        steps[self.cell].iter().map(|step| step.to).collect()
    }

    fn is_best(&self, next: usize) -> bool {
        self.moves[next] == after_a_best_step(self.moves[self.cell])
    }

    fn suits_the_keeper(&self) -> bool {
        let next = self.next_cells();
        next.iter().any(|&next| self.is_best(next)) || next.is_empty() && self.maze.rules.cut_off
    }

    fn assert_no_gate_is_spare(&self) {
        for gate in (0..self.gates.len()).filter(|&gate| self.closed[gate]) {
            let mut reopened = self.clone();
            reopened.closed[gate] = false;
            assert!(!reopened.suits_the_keeper(), "gate {gate} is spare in {:?}", self.maze);
        }
    }

    fn follow(&mut self, (action, cell): (Action, usize)) {
        let closed_underfoot = self.gate_of(self.cell).filter(|&gate| self.closed[gate]);
        if let Some(gate) = closed_underfoot {
            assert_eq!((action, self.gate_of(cell)), (Action::Open, Some(gate)));
            self.closed[gate] = false;
        } else if action == Action::Step {
            assert!(self.next_cells().contains(&cell) && self.is_best(cell), "{:?}", self.maze);
            if std::mem::take(&mut self.is_switching) {
                self.assert_no_gate_is_spare();
            }
            (self.cell, self.steps) = (cell, self.steps + 1);
        } else {
            assert!(self.is_switching || !self.suits_the_keeper(), "needless in {:?}", self.maze);
            let gate = self.gate_of(cell).expect("a switch names a lift");
            assert!(self.closed[gate] == (action == Action::Open));
            assert_ne!(self.gate_of(self.cell), Some(gate));
            (self.closed[gate], self.is_switching) = (action == Action::Close, true);
        }
    }
}

/// Returns whether the play loops, seals and pays its way through a closed lift.
fn check_play(maze: &Maze, moves: &[i32], start: usize) -> [bool; 3] {
    let ((events, loop_start), gates) = (play(maze, start).unwrap(), &maze.gates());
    let closed = vec![false; gates.len()];
    let mut game =
        Replay { maze, moves, gates, cell: start, closed, steps: 0, is_switching: false };
    let (lead_in, cycle) = events.split_at(loop_start.unwrap_or(events.len()));
    lead_in.iter().for_each(|&event| game.follow(event));
    let before = game.clone();
    cycle.iter().chain(cycle).for_each(|&event| game.follow(event));
    assert_eq!((game.cell, &game.closed), (before.cell, &before.closed), "{maze:?}");
    assert_eq!(loop_start.is_some(), moves[start] == FOREVER);
    let seals = loop_start == Some(events.len());
    match moves[start] {
        NO_ROUTE => assert!(events.is_empty()),
        FOREVER if seals => {
            assert!(maze.rules.cut_off && game.next_cells().is_empty());
            game.assert_no_gate_is_spare();
        }
        FOREVER => assert!(game.steps > before.steps),
        steps => assert_eq!((game.steps, maze.cells[game.cell]), (steps, b'E')),
    }
    let pays =
        |pair: &[(Action, usize)]| pair == [(Action::Step, pair[0].1), (Action::Open, pair[0].1)];
    [!cycle.is_empty(), seals, events.windows(2).any(pays)]
}

#[test]
fn an_independent_runner_follows_each_play() {
    let mut endings_seen = [false; 3];
    for seed in 0..20_000 {
        if seed >= cases(1000).end && endings_seen == [true; 3] {
            break;
        }
        let (maze, random) = (any_maze(seed), &mut Random(seed));
        let moves = solve(&maze);
        for start in (0..6).map(|_| random.below(moves.len())).filter(|&cell| moves[cell] != WALL) {
            let endings = check_play(&maze, &moves, start);
            endings_seen = std::array::from_fn(|kind| endings_seen[kind] | endings[kind]);
        }
    }
    assert_eq!(endings_seen, [true; 3]);
}

#[test]
fn towers_on_every_cell_have_an_answer_and_a_play() {
    let sizes = cases(24).map(|seed| (6 + seed as usize % 12, 8 + seed as usize % 9));
    for (seed, (rows, cols)) in (0..).zip(sizes.chain([(40, 40)])) {
        let random = &mut Random(seed);
        let maze = towers(rows, cols, random);
        let moves = solve(&maze);
        let endless: Vec<usize> = (0..moves.len()).filter(|&cell| moves[cell] == FOREVER).collect();
        assert!(endless.len() > moves.len() / 2);
        assert!(check_play(&maze, &moves, random.pick(&endless))[0]);
    }
}

#[test]
fn a_loop_starts_as_early_as_it_can() {
    let maze = Maze::from_rows(&["..?E", ".##.", "...."], Rules::default());
    let (events, loop_start) = play(&maze, 0).unwrap();
    let (step, close, open) = (Action::Step, Action::Close, Action::Open);
    let there_and_back =
        [(step, 1), (close, 2), (step, 0), (step, 4), (step, 8), (open, 2), (step, 4), (step, 0)];
    assert_eq!((&*events, loop_start), (&there_and_back[..], Some(0)));
}
