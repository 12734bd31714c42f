//! How many draws are made on each node: the same equations as for turns, transposed.
//!
//! They cost as much as the turns do, by the same three methods.

use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, for_active, reachable},
        graph::{components::bottom_components, reachability::Fate},
        linear::{
            any_chain::{AnyChain, Decided},
            band::factors::Factors,
            dissection::fronts,
            gmres::gmres,
            residual::{add_flows, largest},
            system::{MAX_REFINEMENTS, ROUNDING, System, add_to, out_of_range},
        },
        number::arithmetic::Doubles,
    },
    run::Run,
};

/// Iteration goes on until so few pieces in all are lost or made up, and must reach the second
/// figure. That, over the chance of ever coming to a node, bounds the relative error there.
const STRAYS_WANTED: f64 = 1e-16;
const STRAYS_ALLOWED: f64 = 1e-12;

/// Writes over the zeros in `visits`. The goal gets the chance of finishing, and the nodes of a
/// trap that the piece may enter and then circles for ever get infinity.
pub fn visits(policy: &Decided, start: usize, visits: &mut [f64], run: &Run) -> Result<()> {
    let chain = &policy.chain;
    // The piece may come to these, and then surely leaves for good.
    let mut active = reachable(chain, &[start as u32], run)?;
    active[chain.goal()] = false;
    let mut trapped = Buffer::new(run);
    if policy.fates[start] != Fate::Sure {
        trapped = bottom_components(chain, &active, run)?;
    }
    run.for_each(&trapped, |node| {
        active[node as usize] = false;
        Ok(())
    })?;
    let mut finishes = f64::from(start == chain.goal());
    if active[start] {
        transient_visits(chain, &active, start, visits, run)?;
        for_active(chain, &active, run, |node| {
            visits[node] = visits[node].max(0.0);
            let finishing = chain.exits(node).filter(|draw| draw.target == chain.goal());
            finishing.for_each(|draw| finishes += draw.chance * visits[node]);
        })?;
    }
    visits[chain.goal()] = finishes.min(1.0);
    run.for_each(&trapped, |node| {
        let is_dead_end = chain.degree(node as usize) == 0;
        visits[node as usize] = if is_dead_end { 0.0 } else { f64::INFINITY };
        Ok(())
    })
}

fn transient_visits(
    chain: &AnyChain,
    active: &[bool],
    start: usize,
    visits: &mut [f64],
    run: &Run,
) -> Result<()> {
    let slots = chain.loops.row_slots(active, Some(start), run)?;
    if !slots.is_cheap()
        && let Some(iterated) = refine(chain, active, &slots.hubs, start, run)?
    {
        return add_to(visits, &iterated, run);
    }
    match (System { chain: *chain, active, run }).dissect::<Doubles>(&slots, Some(start))? {
        Some(dissection) => fronts::visits(chain, active, &dissection, visits, run)?,
        None => Factors::new(chain, slots, run)?.visits(chain, start, visits, run)?,
    }
    if largest(visits, run)?.is_finite() { Ok(()) } else { Err(out_of_range()) }
}

/// Solves again and again for the visits of the pieces that the answer so far leaves astray.
fn refine<'a>(
    chain: &AnyChain,
    active: &[bool],
    hubs: &[u32],
    start: usize,
    run: &Run<'a>,
) -> Result<Option<Buffer<'a, f64>>> {
    let mut visits = Buffer::filled(run, active.len(), 0.0)?;
    let mut entering = Buffer::filled(run, active.len(), 0.0)?;
    entering[start] = 1.0;
    let mut strays = 1.0;
    for _ in 0..MAX_REFINEMENTS {
        let Some(part) = iterate(chain, active, hubs, &entering, run)? else { break };
        add_to(&mut visits, &part, run)?;
        strays = add_flows(chain, active, &part, &mut entering, run)?;
        if strays <= STRAYS_WANTED {
            break;
        }
    }
    Ok((strays <= STRAYS_ALLOWED).then_some(visits))
}

/// GMRES on the flow that goes back to each hub, with one sweep up the chain as its map.
fn iterate<'a>(
    chain: &AnyChain,
    active: &[bool],
    hubs: &[u32],
    entering: &[f64],
    run: &Run<'a>,
) -> Result<Option<Buffer<'a, f64>>> {
    let mut visits = Buffer::filled(run, active.len(), 0.0)?;
    let mut arrivals = Buffer::filled(run, active.len(), 0.0)?;
    let mut map = |from: &[f64], with_entering: bool, to: &mut [f64]| {
        run.for_range(0..hubs.len(), |index| {
            arrivals[hubs[index] as usize] = from[index];
            Ok(())
        })?;
        let (arrivals, visits) = (&mut *arrivals, &mut *visits);
        for node in (0..active.len()).filter(|&node| active[node]) {
            // Emptied, so that what is found here afterwards is what came back.
            let mut arrived = std::mem::take(&mut arrivals[node]);
            if with_entering {
                arrived += entering[node];
            }
            let exits = chain.exits(node);
            let draws = arrived * exits.clone().map(|draw| draw.chance).sum::<f64>().recip();
            exits.for_each(|draw| arrivals[draw.target] += draw.chance * draws);
            visits[node] = draws;
            run.step(1 + chain.degree(node))?;
        }
        run.for_range(0..hubs.len(), |index| {
            to[index] = arrivals[hubs[index] as usize];
            Ok(())
        })
    };
    let floor = STRAYS_WANTED / hubs.len() as f64;
    let tolerance = |largest: f64| floor.max(ROUNDING * largest);
    let mut flows = Buffer::filled(run, hubs.len(), 0.0)?;
    let residual = gmres(&mut flows, active.len(), &mut map, &tolerance, run)?;
    Ok(residual.map(|_| visits))
}
