//! Components, orders and fates.

use crate::{
    error::Result,
    markov::graph::{
        components::{Components, Graph},
        reachability::{Fate, Reversed, almost_sure_reachability},
        renumber::renumber,
    },
    run::Run,
    tests::{Random, cases, run},
};

struct Edges(Vec<Vec<usize>>);

impl Graph for Edges {
    fn nodes(&self) -> usize {
        self.0.len()
    }

    fn degree(&self, node: usize) -> usize {
        self.0[node].len()
    }

    fn edge(&self, node: usize, index: usize) -> Option<usize> {
        Some(self.0[node][index])
    }
}

impl Edges {
    /// Warshall's closure.
    fn reach(&self) -> Vec<Vec<bool>> {
        let nodes = 0..self.0.len();
        let direct = |from: usize| {
            nodes.clone().map(|to| to == from || self.0[from].contains(&to)).collect()
        };
        let mut reach: Vec<Vec<bool>> = nodes.clone().map(direct).collect();
        for via in nodes.clone() {
            let onward = reach[via].clone();
            for from in reach.iter_mut().filter(|from| from[via]) {
                from.iter_mut().zip(&onward).for_each(|(can, onward)| *can |= onward);
            }
        }
        reach
    }
}

fn some_nodes(random: &mut Random, least: usize, nodes: usize) -> Vec<usize> {
    (0..random.between(least, 2)).map(|_| random.below(nodes)).collect()
}

#[test]
fn components_are_the_nodes_that_reach_each_other_and_come_in_order() {
    for seed in cases(500) {
        let random = &mut Random(seed);
        let nodes = random.between(1, 14);
        let graph = Edges((0..nodes).map(|_| some_nodes(random, 0, nodes)).collect());
        let reach = graph.reach();
        run(|run| {
            let components = Components::new(&graph, run).unwrap();
            for (a, b) in (0..nodes).flat_map(|a| (0..nodes).map(move |b| (a, b))) {
                assert_eq!(components.are_together(a, b), reach[a][b] && reach[b][a]);
                assert!(!reach[a][b] || components.of[a] >= components.of[b]);
                let members = components.iter().nth(components.of[a] as usize).unwrap();
                assert_eq!(members.contains(&(b as u32)), components.are_together(a, b));
            }
        });
    }
}

#[test]
fn a_band_is_found_again_however_it_was_numbered() {
    const NODES: usize = 3000;
    let last = NODES - 1;
    let mut shuffled: Vec<usize> = (0..NODES).collect();
    Random(1).shuffle(&mut shuffled[..last]);
    let thirds = (0..last).filter(|node| node % 3 != 0).chain((0..last).step_by(3)).chain([last]);
    let mut apart = vec![0; NODES];
    thirds.enumerate().for_each(|(name, node)| apart[node] = name);
    for names in [(0..NODES).collect(), shuffled, apart] {
        let mut graph = Edges(vec![vec![]; NODES]);
        for node in 0..last {
            let near = [node + 1, last.min(node + 2), node.saturating_sub(4)];
            graph.0[names[node]] = near.map(|next| names[next]).to_vec();
        }
        let numbers = run(|run| renumber(&graph, run).unwrap().0.map(|numbers| numbers.to_vec()));
        assert_eq!(numbers.is_none(), names.is_sorted());
        let numbers = numbers.unwrap_or((0..NODES as u32).collect());
        assert!(
            numbers[last] as usize == last && (0..NODES as u32).all(|it| numbers.contains(&it))
        );
        let edges = || (0..NODES).flat_map(|node| graph.edges(node).map(move |next| (node, next)));
        for cut in (0..NODES as u32).step_by(50) {
            let crossing = edges().filter(|&(from, to)| numbers[to] < cut && cut <= numbers[from]);
            assert!(crossing.count() < 100);
        }
    }
}

/// The goal is node 0. Each option has its node and its targets.
struct Options(usize, Vec<(usize, Vec<usize>)>);

impl Reversed for Options {
    fn nodes(&self) -> usize {
        self.0
    }

    fn goal(&self) -> usize {
        0
    }

    fn options(&self) -> usize {
        self.1.len()
    }

    fn owner(&self, option: usize) -> Option<usize> {
        Some(self.1[option].0)
    }

    fn for_each_into(
        &self,
        node: usize,
        _: &Run,
        visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        (0..self.options()).filter(|&option| self.1[option].1.contains(&node)).try_for_each(visit)
    }
}

impl Options {
    /// As numbers, the best last, when each node takes the last of its options that passes.
    fn fates_under(&self, passes: impl Fn(usize) -> bool) -> Vec<u8> {
        let mut graph = Edges(vec![vec![]; self.0]);
        for (_, (node, targets)) in self.1.iter().enumerate().filter(|&(option, _)| passes(option))
        {
            graph.0[*node] = targets.clone();
        }
        let reach = graph.reach();
        let is_sure =
            |from: &[bool]| from.iter().zip(&reach).all(|(&can, onward)| !can || onward[0]);
        reach.iter().map(|from| u8::from(from[0]) + u8::from(is_sure(from))).collect()
    }
}

#[test]
fn fates_are_the_best_of_every_policy_and_the_options_chosen_achieve_them() {
    for seed in cases(500) {
        let random = &mut Random(seed);
        let options = (0..7).map(|_| (random.between(1, 4), some_nodes(random, 1, 5)));
        let (process, mut chosen) = (Options(5, options.collect()), [usize::MAX; 5]);
        let choose = |option: usize| chosen[process.1[option].0] = option;
        let got = run(|run| {
            almost_sure_reachability(&process, |it| it % 3 == 0, choose, run).unwrap().to_vec()
        });
        let got: Vec<u8> = got
            .into_iter()
            .map(|fate| u8::from(fate != Fate::Never) + u8::from(fate == Fate::Sure))
            .collect();
        let all: Vec<_> =
            (0..1 << 7).map(|set| process.fates_under(|it| set >> it & 1 == 1)).collect();
        let best: Vec<u8> =
            (0..5).map(|node| all.iter().map(|fates| fates[node]).max().unwrap()).collect();
        assert_eq!(
            (&got, &process.fates_under(|it| chosen.contains(&it))),
            (&best, &best),
            "seed {seed}"
        );
    }
}
