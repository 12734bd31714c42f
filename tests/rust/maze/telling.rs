use super::{
    Events, audit,
    chase::any_chase,
    check_every_kind,
    graphs::{any_maze, some_starts},
    grid,
    naive::Maze,
    solve,
};
use crate::{
    maze::{self, Action, CUE_CLOSE, CUE_OPEN, FOREVER, Rules},
    tests::{Random, run},
};
use std::collections::HashSet;

#[derive(Debug)]
struct Told {
    start: usize,
    target: Option<usize>,
    gate: Option<usize>,
    needs_luck: bool,
    events: Events,
    loop_start: usize,
    cues: Vec<u8>,
}

fn tell(maze: &Maze, starts: &[usize], lift: Option<usize>) -> Option<Told> {
    run(|run| {
        let (grid, mut cues) = (grid(maze, run).unwrap(), vec![0; maze.cells.len()]);
        let found = maze::exploit(&grid, starts, lift, Some(&mut cues), run).unwrap()?;
        let events = found.script.events.iter().map(|event| (event.action, event.cell as usize));
        Some(Told {
            start: found.start,
            target: found.target,
            gate: found.gate,
            needs_luck: found.needs_luck,
            events: events.collect(),
            loop_start: found.script.loop_start.unwrap(),
            cues,
        })
    })
}

/// By state of the maze's only gate, open first, and by cell: where the runner may step.
fn choices(maze: &Maze) -> [Vec<Vec<usize>>; 2] {
    let gate = maze.all(b'?');
    [None, Some(&gate)].map(|closed| {
        let steps = maze.runner(&maze.setting(closed));
        steps.iter().map(|steps| steps.iter().map(|step| step.to).collect()).collect()
    })
}

/// The cells from which the maze's only gate holds the runner whatever he chooses.
fn sure_cells(maze: &Maze) -> Vec<bool> {
    let [open, closed] = choices(maze);
    let mut sure: Vec<bool> = open.iter().map(|next| !next.is_empty()).collect();
    loop {
        let holds = |next: &[usize]| !next.is_empty() && next.iter().all(|&next| sure[next]);
        let seals =
            |cell: usize| maze.rules.cut_off && maze.cells[cell] != b'?' && closed[cell].is_empty();
        let is_lost = |&cell: &usize| {
            sure[cell] && !(holds(&open[cell]) || holds(&closed[cell]) || seals(cell))
        };
        let Some(lost) = (0..sure.len()).find(is_lost) else { return sure };
        sure[lost] = false;
    }
}

/// Follows the cues down every choice of the runner's. Returns whether he has any.
fn check_cues(maze: &Maze, told: &Told) -> bool {
    let (choices, mut used) = (choices(maze), vec![0; maze.cells.len()]);
    let (mut pending, mut met, mut branches) = (vec![(told.start, false)], HashSet::new(), false);
    while let Some((cell, was_closed)) = pending.pop() {
        let cue = told.cues[cell];
        let is_closed = cue == CUE_CLOSE || was_closed && cue != CUE_OPEN;
        if is_closed != was_closed {
            used[cell] = cue;
        }
        assert!(
            maze.cells[cell] != b'E' && !(is_closed && maze.cells[cell] == b'?'),
            "{told:?} in {maze:?}"
        );
        let next = &choices[usize::from(is_closed)][cell];
        assert!(!next.is_empty() || is_closed && maze.rules.cut_off, "{told:?} in {maze:?}");
        branches |= next.len() > 1;
        pending
            .extend(next.iter().map(|&next| (next, is_closed)).filter(|&state| met.insert(state)));
    }
    assert_eq!(used, told.cues, "{told:?} in {maze:?}");
    branches
}

/// An independent runner can follow the script, and it ends where its loop began, or sealed in.
fn check_script(maze: &Maze, told: &Told) {
    let (gates, mut cell, mut closed) = (maze.gates(), told.start, Vec::<&Vec<usize>>::new());
    let steps_from = |cell: usize, closed: &[&Vec<usize>]| {
        maze.runner(&maze.setting(closed.to_vec())).swap_remove(cell)
    };
    let mut at_loop_start = None;
    for (index, &(action, to)) in told.events.iter().enumerate() {
        if index == told.loop_start {
            at_loop_start = Some((cell, maze.setting(closed.clone())));
        }
        match action {
            Action::Step => {
                assert!(
                    steps_from(cell, &closed).iter().any(|step| step.to == to),
                    "{told:?} in {maze:?}"
                );
                cell = to;
            }
            Action::Close => closed.push(gates.iter().find(|gate| gate.contains(&to)).unwrap()),
            Action::Open => closed.retain(|gate| !gate.contains(&to)),
        }
    }
    match at_loop_start {
        Some(state) => assert_eq!(state, (cell, maze.setting(closed)), "{told:?} in {maze:?}"),
        None => assert!(
            maze.rules.cut_off && !closed.is_empty() && steps_from(cell, &closed).is_empty()
        ),
    }
}

#[derive(Debug, PartialEq)]
enum Kind {
    NoExploit,
    Cued { branches: bool },
    Lucky,
    SeveralGates,
}

fn check_telling(maze: &Maze, given: &[usize], lift: Option<usize>) -> Kind {
    let (told, gates, is_chase) = (tell(maze, given, lift), maze.gates(), maze.rules.is_chase);
    let is_start = |cell: usize| is_chase || given.is_empty() || given.contains(&cell);
    let targets = if is_chase { maze.floor().into_iter().map(Some).collect() } else { vec![None] };
    let is_exploitable = |variant: &Maze| {
        let mut answers = targets.iter().map(|&target| solve(&variant.heading_for(target)));
        answers.any(|moves| (0..moves.len()).any(|cell| is_start(cell) && moves[cell] == FOREVER))
    };
    let gate_of = |lift: usize| gates.iter().find(|gate| gate.contains(&lift)).unwrap();
    let in_play =
        |lift: Option<usize>| lift.map_or(maze.clone(), |lift| maze.with_only(gate_of(lift)));
    let context = format!("{told:?} for {lift:?} from {given:?} in {maze:?}");
    assert_eq!(told.is_some(), is_exploitable(&in_play(lift)), "{context}");
    let Some(told) = told else { return Kind::NoExploit };

    assert!(is_start(told.start) && targets.contains(&told.target), "{context}");
    assert!(lift.is_none_or(|lift| told.gate == Some(gate_of(lift)[0])), "{context}");
    let game = in_play(told.gate).heading_for(told.target);
    check_script(&game, &told);
    if told.gate.is_some() && !told.needs_luck {
        return Kind::Cued { branches: check_cues(&game, &told) };
    }
    assert!(
        told.needs_luck == maze.rules.any_ties && told.cues.iter().all(|&cue| cue == 0),
        "{context}"
    );
    if told.gate.is_none() {
        assert!(!gates.iter().any(|gate| is_exploitable(&maze.with_only(gate))), "{context}");
        return Kind::SeveralGates;
    }
    for found in
        audit(maze, given).iter().filter(|found| lift.is_none() || told.gate == Some(found.gate))
    {
        let sure = sure_cells(&in_play(Some(found.gate)).heading_for(found.target));
        assert!(!(0..sure.len()).any(|cell| is_start(cell) && sure[cell]), "{context}");
    }
    Kind::Lucky
}

fn assert_every_kind_is_right(count: u64, make: impl Fn(&mut Random, usize) -> Maze) {
    let kinds = [Kind::NoExploit, Kind::Cued { branches: true }, Kind::Lucky, Kind::SeveralGates];
    check_every_kind(count, &kinds, |seed| {
        let random = &mut Random(seed);
        let maze = make(random, 4 + seed as usize % 7);
        let lifts = maze.all(b'?');
        let lift = (!lifts.is_empty() && random.percent(25)).then(|| random.pick(&lifts));
        check_telling(&maze, &some_starts(&maze, random), lift)
    });
}

#[test]
fn each_exploit_is_the_plainest_and_its_cues_hold_every_runner() {
    assert_every_kind_is_right(2000, |random, side| any_maze(random, side, 6));
}

#[test]
fn so_is_each_in_a_chase() {
    assert_every_kind_is_right(600, |random, side| any_chase(random, side, 4));
}

fn usual_rules() -> Rules<'static> {
    Rules { join_lifts: true, any_ties: true, ..Rules::default() }
}

#[test]
fn the_cues_cover_a_step_that_the_script_does_not_take() {
    let maze = Maze::from_rows(
        &["....#.", ".##E..", ".#....", "..?##.", "...#..", "......"],
        usual_rules(),
    );
    assert_eq!(check_telling(&maze, &[], None), Kind::Cued { branches: true });
}

#[test]
fn the_size_of_a_large_toll_makes_no_difference_to_luck() {
    for closed_cost in [60_000, 70_000, u32::MAX] {
        let maze = Maze::from_rows(
            &["...?..E", ".#####.", "......."],
            Rules { closed_cost, ..usual_rules() },
        );
        assert!(matches!(check_telling(&maze, &[], None), Kind::Cued { .. }));
    }
}
