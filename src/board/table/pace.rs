//! A bound on how many draws in a row can be free.
//!
//! Choices that finish have, from each node of a component of the free ones, a way out that meets
//! no node twice. It is no less likely than the rarest free draw of every node together.

use super::choices::Table;
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        graph::{
            adjacency::Adjacency,
            components::{Components, Graph},
        },
        policy::Pace,
    },
    run::Run,
};

pub fn pace(table: &Table, run: &Run) -> Result<Pace> {
    let mut pace = Pace::without_free_draws(table.least_cost.min(u32::MAX.into()));
    if !table.has_free_choices {
        return Ok(pace);
    }
    let free_draws = |node: usize| {
        let choices = table
            .choices(node)
            .filter(move |&choice| table.is_free(choice) && table.is_live(node, choice));
        choices.flat_map(|choice| table.draws(choice))
    };
    let graph = Adjacency::new(table.squares(), run, &|visit| {
        (0..table.squares()).try_for_each(|node| {
            free_draws(node).for_each(|draw| visit(node, draw.target as u32));
            run.tick(1 + table.degree(node))
        })
    })?;
    let components = Components::new(&graph, run)?;
    // By component, the most free draws expected from there.
    let mut runs = Buffer::<f64>::with_capacity(run, components.count())?;
    for members in components.iter() {
        let (mut count, mut way_out, mut has_cycle, mut onward) = (0.0, 1.0, false, 0.0_f64);
        for node in members.iter().map(|&node| node as usize).filter(|&node| graph.degree(node) > 0)
        {
            count += 1.0;
            way_out *= free_draws(node).fold(1.0, |least, draw| draw.chance.min(least));
            for next in graph.edges(node) {
                match runs.get(components.of[next] as usize) {
                    Some(&run) => onward = onward.max(run),
                    None => has_cycle = true,
                }
            }
            run.tick(table.degree(node))?;
        }
        let longest = onward + if has_cycle { count / way_out } else { count };
        runs.push(longest)?;
        pace.free_run = pace.free_run.max(1.0 + longest).min(f64::MAX / 16.0);
        pace.has_free_loops |= members.len() > 1;
        run.tick(1)?;
    }
    Ok(pace)
}
