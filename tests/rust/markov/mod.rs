//! Direct tests of the parts that know no game.

mod graphs;
mod numbers;

use super::{
    Random, assert_close,
    board::{
        ask::Ask,
        exact::{self, Exact, Rows, to_float, whole},
        tables::row,
    },
    cases, run, run_with, widths,
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, Draw, Face, Outcomes},
        graph::reachability::{Fate, almost_sure_by_sweeps},
        improve::least_turns::least_turns,
        linear::{
            any_chain::{AnyChain, Cost, Decided},
            band::{factors::Factors, row_slots::RowSlots},
            dissection::{
                fronts,
                order::{Budget, Dissection},
            },
            gmres::gmres,
            residual::residual_at,
            system::{Method, System},
        },
        number::arithmetic::Doubles,
        odds::{summary::summary, visits::visits, walk},
        policy::{Criterion, DecisionProcess, Pace, Policy},
    },
    run::Run,
};
use num_traits::ToPrimitive;
use std::cell::Cell;

/// The plainest process: each node's choices, and each choice's draws.
#[derive(Clone, Debug)]
struct Lists {
    choices: Vec<Vec<Vec<Draw>>>,
    /// The same, as a chain shows them.
    stored: Vec<Vec<(Vec<Face>, Vec<u32>)>>,
    chosen: Vec<usize>,
}

impl Lists {
    fn new(choices: Vec<Vec<Vec<Draw>>>) -> Self {
        let split = |Draw { target, turns, chance, weight }| {
            (Face { chance, weight, turns }, target as u32)
        };
        let store = |draws: &Vec<Draw>| draws.iter().copied().map(split).unzip();
        let stored = choices.iter().map(|choices| choices.iter().map(store).collect()).collect();
        Self { chosen: vec![0; choices.len()], choices, stored }
    }

    /// Every choice may go one node up, so every policy finishes. The chances are exact.
    fn random(random: &mut Random, nodes: usize, span: usize, choices: usize) -> Self {
        let mut choice = |node: usize| {
            let draw = |(index, chance): (usize, f64)| {
                let near = random.between(node.saturating_sub(span), (node + span).min(nodes - 1));
                let target = if index == 0 { node + 1 } else { near };
                Draw { target, turns: random.between(1, 3) as u32, chance, weight: chance }
            };
            [0.5, 0.25, 0.25].into_iter().enumerate().map(draw).collect()
        };
        let mut all: Vec<Vec<_>> =
            (0..nodes - 1).map(|node| (0..choices).map(|_| choice(node)).collect()).collect();
        all.push(vec![vec![]]);
        Self::new(all)
    }

    fn rows(&self) -> Rows {
        let mut moves = Vec::new();
        for (node, choices) in self.choices.iter().enumerate() {
            for (name, draws) in (0..).zip(choices) {
                moves
                    .extend(draws.iter().map(|it| row(node, name, it.target, it.turns, it.weight)));
            }
        }
        Rows { goal: self.goal(), moves }
    }

    fn exact(&self) -> exact::Chain {
        self.rows().chain(&vec![Some(0); self.goal()])
    }
}

impl Chain for Lists {
    fn nodes(&self) -> usize {
        self.chosen.len()
    }

    fn on(&self, node: usize) -> Outcomes<'_> {
        let (faces, targets) = &self.stored[node][self.chosen[node]];
        Outcomes { node, faces, targets, ends_turn: None }
    }

    fn widest(&self) -> usize {
        3
    }

    fn size(&self) -> usize {
        3 * self.nodes()
    }

    fn reach(&self) -> usize {
        2
    }
}

impl DecisionProcess for Lists {
    fn has_choices(&self) -> bool {
        true
    }

    fn pace(&self, _: &Run) -> Result<Pace> {
        Ok(Pace::without_free_draws(1.0))
    }

    fn improve(&mut self, criterion: &mut impl Criterion, _: &Run) -> Result<bool> {
        let before = self.chosen.clone();
        for (node, (choices, chosen)) in self.choices.iter().zip(&mut self.chosen).enumerate() {
            for other in (0..choices.len()).filter(|&other| other != before[node]) {
                let worth =
                    |choice: usize| criterion.worth(node, choices[choice].iter().copied()).unwrap();
                let worths = (worth(other), worth(*chosen));
                *chosen = if criterion.prefers(worths.0, worths.1) { other } else { *chosen };
            }
        }
        Ok(self.chosen != before)
    }
}

#[test]
fn elimination_and_its_factors_are_exact_at_every_vector_level() {
    for (seed, width) in cases(60).flat_map(|seed| widths().map(move |width| (seed, width))) {
        let random = &mut Random(seed);
        let (nodes, span) = (random.between(2, 36), random.pick(&[2, 5, 40]));
        let chain = Lists::random(random, nodes, span, 1);
        let active: Vec<bool> =
            (0..nodes).map(|node| node + 1 < nodes && (node == 0 || random.percent(90))).collect();
        let exact = chain.exact();
        let float =
            |values: Vec<Exact>| values.iter().map(|it| it.to_f64().unwrap()).collect::<Vec<_>>();
        let means = float(exact.total(&active, |_, roll| whole(roll.turns)));
        let probe = random.below(nodes);
        let probed = float(exact.total(&active, |from, _| whole(from == probe)))[0];
        run_with(width, 1, |run| {
            let system = System { chain: AnyChain::new(&chain), active: &active, run };
            let (mut solved, mut replayed, mut visits) =
                (vec![0.0; nodes], vec![0.0; nodes], vec![0.0; nodes]);
            let cost = |node| chain.turn_cost(node);
            assert_eq!(
                system.solve(Cost::Turns, &mut solved, &|_| 0.0).unwrap(),
                Method::Eliminated
            );
            let factors =
                Factors::new(&chain, RowSlots::new(&chain, &active, Some(0), run).unwrap(), run)
                    .unwrap();
            factors.solve(&chain, cost, &mut replayed, &mut vec![0.0; nodes], run).unwrap();
            factors.visits(&chain, 0, &mut visits, run).unwrap();
            for node in 0..nodes {
                assert_close(solved[node], means[node], 1e-14, (seed, node));
                assert_close(replayed[node], means[node], 1e-14, (seed, node));
            }
            assert_close(visits[probe], probed, 1e-14, seed);
        });
    }
}

#[test]
fn dissection_is_exact_at_every_vector_level() {
    for seed in cases(20) {
        let random = &mut Random(seed);
        let (nodes, span) = (random.between(2, 70), random.pick(&[2, 5, 12]));
        let lists = Lists::random(random, nodes, span, 1);
        let active: Vec<bool> =
            (0..nodes).map(|node| node + 1 < nodes && (node == 0 || random.percent(90))).collect();
        let (exact, chain, probe) = (lists.exact(), AnyChain::new(&lists), random.below(nodes));
        let means = exact.total(&active, |_, roll| whole(roll.turns));
        let probed = exact.total(&active, |from, _| whole(from == probe))[0].to_f64().unwrap();
        for width in widths() {
            let (mut solved, mut visits) = (vec![0.0; nodes], vec![0.0; nodes]);
            run_with(width, 1, |run| {
                let budget = Budget { multiplications: 1e9, numbers: 1e9 };
                let order = &Dissection::new(&chain, &active, Some(0), budget, run)?.unwrap();
                let cost = |node| chain.turn_cost(node);
                fronts::solve(&chain, &active, order, &Doubles, &cost, &mut solved, run)?;
                fronts::visits(&chain, &active, order, &mut visits, run)
            })
            .unwrap();
            for (got, want) in solved.into_iter().zip(&means) {
                assert_close(got, want.to_f64().unwrap(), 1e-14, seed);
            }
            assert_close(visits[probe], probed, 1e-14, seed);
        }
    }
}

#[test]
fn a_plan_for_local_leaps_is_narrow_however_long_the_chain() {
    let chain = Lists::random(&mut Random(1), 20_000, 10, 1);
    let active: Vec<bool> = (0..20_000).map(|node| node != chain.goal()).collect();
    run(|run| {
        let slots = RowSlots::new(&chain, &active, None, run).unwrap();
        assert!(
            slots.is_cheap() && slots.width <= 16 && slots.rows <= 32,
            "{} {}",
            slots.width,
            slots.rows
        );
    });
}

#[test]
fn policy_iteration_finds_the_best_of_every_policy() {
    for seed in cases(100) {
        let chain = Lists::random(&mut Random(seed), 6, 6, 2);
        let all: Vec<_> = chain.rows().every_chain().iter().map(|play| play.means()).collect();
        let mut turns = [0.0; 6];
        run(|run| {
            let fates = Buffer::filled(run, 6, Fate::Sure).unwrap();
            least_turns(&mut Policy { chain, fates, guess: None }, &mut turns, run).unwrap();
        });
        for (node, got) in turns.into_iter().enumerate() {
            let best = all.iter().map(|means| to_float(&means[node])).fold(f64::INFINITY, f64::min);
            assert_close(got, best, 1e-14, seed);
        }
    }
}

/// A chain of six nodes, and its exact twin.
fn small_policy<'a>(seed: u64, run: &Run<'a>) -> (Policy<'a, Lists>, exact::Chain) {
    let chain = Lists::random(&mut Random(seed), 6, 2, 1);
    let exact = chain.exact();
    (Policy { chain, fates: Buffer::filled(run, 6, Fate::Sure).unwrap(), guess: None }, exact)
}

#[test]
fn the_summary_and_visits_of_a_plain_chain_are_exact() {
    for seed in cases(30) {
        run(|run| {
            let (policy, exact) = small_policy(seed, run);
            let means: Vec<f64> = exact.means().iter().map(to_float).collect();
            let got = summary(&Decided::new(&policy), &means, 0, run).unwrap();
            assert_close(got.variance, to_float(&exact.variance(0)), 1e-12, seed);
            let fewest = exact.distribution(0, 16).iter().position(|&chance| chance > 0.0);
            assert_eq!(got.fewest_turns, fewest.unwrap() as f64, "seed {seed}");
            let mut draws = [0.0; 6];
            visits(&Decided::new(&policy), 0, &mut draws, run).unwrap();
            for (node, &got) in draws[..5].iter().enumerate() {
                assert_close(got, to_float(&exact.visits(0, node)), 1e-14, (seed, node));
            }
        });
    }
}

#[test]
fn a_walk_back_from_the_goal_agrees_with_one_forwards() {
    for seed in cases(30) {
        run(|run| {
            let (policy, exact) = small_policy(seed, run);
            let (mut chances, want) = ([0.0; 60], exact.distribution(0, 60));
            let left = walk::distribution(&Decided::new(&policy), 0, &mut chances, run).unwrap();
            chances
                .iter()
                .zip(&want)
                .for_each(|(&got, &want)| assert_close(got, want, 1e-13, seed));
            assert_close(left + want.iter().sum::<f64>(), 1.0, 1e-13, seed);
        });
    }
}

#[test]
fn draws_with_no_chance_count_towards_progress() {
    let choices = |node: usize| {
        let mut draws = vec![Draw { chance: 0.0, weight: 0.0, ..Draw::to(node) }; 4000];
        draws.push(Draw::to(node + 1));
        vec![draws]
    };
    let choices = (0..200).map(choices).chain([vec![vec![]]]).collect();
    let (chain, calls) = (Lists::new(choices), Cell::new(0));
    let count = |_| {
        calls.set(calls.get() + 1);
        true
    };
    run(|run| {
        assert!(
            almost_sure_by_sweeps(&chain, &Run::new(run.resources, Some(&count)))
                .unwrap()
                .is_some()
        )
    });
    assert!(calls.get() >= 2, "{} calls for 800,000 draws", calls.get());
}

#[test]
fn gmres_finds_a_fixed_point_that_repeating_the_map_would_not() {
    for (seed, width) in cases(5).flat_map(|seed| widths().map(move |width| (seed, width))) {
        let (random, len) = (&mut Random(seed), 333);
        let want: Vec<f64> = (0..len).map(|_| random.below(1000) as f64).collect();
        let reads: Vec<[usize; 4]> = (0..len).map(|_| [0; 4].map(|_| random.below(len))).collect();
        let mean = |x: &[f64], at: usize| {
            0.999_99 * reads[at].iter().map(|&read| x[read] / 4.0).sum::<f64>()
        };
        let mut uses = 0;
        let mut map = |from: &[f64], with_constant: bool, to: &mut [f64]| {
            for (at, to) in to.iter_mut().enumerate() {
                *to = mean(from, at) + f64::from(with_constant) * (want[at] - mean(&want, at));
            }
            uses += 1;
            Ok(())
        };
        let mut x = vec![0.0; len];
        let residual = run_with(width, 1, |run| gmres(&mut x, 10 * len, &mut map, &|_| 1e-11, run));
        assert!(residual.unwrap().unwrap() <= 1e-11 && uses < 200, "{uses} uses");
        assert!(x.iter().zip(&want).all(|(got, want)| (got - want).abs() < 1e-6));
    }
}

#[test]
fn gmres_owns_up_when_it_stalls() {
    // Round a long ring, nothing is gained until a basis is as long.
    let mut map = |from: &[f64], with_constant: bool, to: &mut [f64]| {
        to.copy_from_slice(from);
        to.rotate_right(1);
        to[0] = 0.999 * to[0] + f64::from(with_constant);
        Ok(())
    };
    assert_eq!(run(|run| gmres(&mut [0.0; 1000], 1000, &mut map, &|_| 1e-9, run)).unwrap(), None);
}

#[test]
fn a_residual_survives_the_cancelling_of_huge_terms() {
    let draw = |target, chance| Draw { target, turns: 0, chance, weight: chance };
    let (draws, x) = ([draw(0, 0.1), draw(1, 0.9)], [9e15 + 1.0, -1e15]);
    let exact = |value: f64| Exact::from_float(value).unwrap();
    let terms = draws.iter().map(|draw| exact(draw.chance) * (exact(x[draw.target]) - exact(0.3)));
    let (got, rounding) = residual_at(0.0, 0.3, draws.into_iter(), &x, 1e-10);
    assert!(rounding < 1e-10 && (got - terms.sum::<Exact>().to_f64().unwrap()).abs() <= rounding);
}
