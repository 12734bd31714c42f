//! Random mazes with links, beside a grid or alone.

use super::{families::random_ruled_maze, naive::Maze};
use crate::{
    maze::{Link, Rules},
    tests::Random,
};

/// A maze of about `side` x `side` cells and at most `max_gates` gates, on a grid or on any graph.
pub fn any_maze(random: &mut Random, side: usize, max_gates: usize) -> Maze {
    let mut maze = random_ruled_maze(random, side, max_gates);
    match random.below(8) {
        0 => add_links(&mut maze, random.between(1, side), random),
        1 => {
            maze = as_links(&maze);
            let lost = random.pick(&[0, 5, 25]);
            maze.links.retain(|_| !random.percent(lost));
            if random.percent(50) {
                random.shuffle(&mut maze.links);
            }
        }
        2 | 3 => {
            let open = maze.cells.iter().copied().filter(|&kind| kind != b'#');
            let (lifts, floor): (Vec<u8>, Vec<u8>) = open.partition(|&kind| kind == b'?');
            let floor = floor.into_iter().take(random.between(1, 2 * side));
            let cells: Vec<u8> =
                floor.chain(lifts.into_iter().take(max_gates)).chain([b'E']).collect();
            let number = |_| random.below(2 * max_gates).saturating_sub(max_gates) as u32;
            let numbers = Some((0..cells.len()).map(number).collect());
            maze = Maze { numbers, ..Maze::from_rows(&[cells], without_grid(maze.rules)) };
            let count = random.between(1, 3) * maze.cols;
            add_links(&mut maze, count, random);
        }
        _ => {}
    }
    maze
}

fn without_grid(Rules { cut_off, closed_cost, any_ties, .. }: Rules) -> Rules<'static> {
    Rules { cut_off, closed_cost, any_ties, links_only: true, ..Rules::default() }
}

/// The grid's steps with every gate open, as links in their order. The gates stay as they are.
pub fn as_links(maze: &Maze) -> Maze {
    let (open, mut numbers) = (maze.setting([]), vec![0; maze.cells.len()]);
    for (gate, number) in maze.gates().into_iter().zip(1..) {
        gate.into_iter().for_each(|lift| numbers[lift] = number);
    }
    let links = maze.all_steps().into_iter().filter_map(|step| {
        let cost = maze.cost(&open, step)?.try_into().expect("it is under 2^32");
        Some(Link { source: step.from as u32, target: step.to as u32, cost })
    });
    let (links, rules) = (links.collect(), without_grid(maze.rules));
    Maze { links, rules, numbers: Some(numbers), costs: None, ..maze.clone() }
}

/// Some run one way and some both, some are parallel, and at times one cell has hundreds.
fn add_links(maze: &mut Maze, count: usize, random: &mut Random) {
    let cells: Vec<u32> =
        (0..).zip(&maze.cells).filter(|cell| *cell.1 != b'#').map(|c| c.0).collect();
    let costs: &[u32] = random.pick(&[&[1][..], &[1, 2], &[1, 2, 3, 10], &[1, u32::MAX], &[!0]]);
    let (both_ways, busiest) = (random.pick(&[0, 50, 100]), random.pick(&cells));
    let more = random.pick(&[0, 0, 0, 0, 0, 0, 20, 300]);
    for index in 0..count + more {
        let source = if index < count { random.pick(&cells) } else { busiest };
        let (target, cost) = (random.pick(&cells), random.pick(costs));
        let there = Link { source, target, cost };
        let back =
            random.percent(both_ways).then_some(Link { source: target, target: source, cost });
        maze.links.extend([there].into_iter().chain(back).filter(|_| source != target));
    }
}

/// Up to three cells for the runner. None stands for all.
pub fn some_starts(maze: &Maze, random: &mut Random) -> Vec<usize> {
    let starts = (0..random.below(4)).map(|_| random.below(maze.cells.len()));
    starts.filter(|&cell| maze.cells[cell] != b'#').collect()
}
