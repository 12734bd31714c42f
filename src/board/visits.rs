//! How many rolls are made on each square: the same equations as for turns, transposed.

use super::{
    best_play,
    eliminate::Plan,
    game::Game,
    gmres::fixed_point,
    play::Play,
    system::{Die, System, largest, out_of_range},
};
use crate::{buffer::Buffer, error::Result, run::Run};

#[derive(Clone, Copy, PartialEq)]
enum Stay {
    Unreached,
    /// The piece may come here, and then surely leaves for good.
    Passing,
    /// The piece may come here, and then returns for ever.
    Trapped,
}

pub fn visits(game: &Game, start: usize, visits: &mut [f64], run: &Run) -> Result<()> {
    game.check_start(start)?;
    visits.fill(0.0);
    if start == game.goal {
        visits[start] = 1.0;
        return Ok(());
    }
    let play = best_play(game, run)?;
    let stays = classify(&play, start, run)?;
    let active = Buffer::mapped(run, &stays, |stay| stay == Stay::Passing)?;
    if active[start] {
        let system = System { play: &play, active: &active, run };
        let (plan, die) = (Plan::new(&system, Some(start))?, system.die()?);
        if plan.is_cheap() || !iterate(&system, &plan, &die, start, visits)? {
            plan.visits(&system, &die, start, visits)?;
        }
        if !largest(visits).is_finite() {
            return Err(out_of_range());
        }
        let finishing = system.expected(|_, next, _| f64::from(next == game.goal))?;
        let finishes: f64 =
            visits.iter().zip(finishing.iter()).map(|(rolls, chance)| rolls * chance).sum();
        visits[game.goal] = finishes.min(1.0);
    }
    for (visits, &stay) in visits.iter_mut().zip(stays.iter()) {
        *visits = if stay == Stay::Trapped { f64::INFINITY } else { visits.max(0.0) };
    }
    Ok(())
}

/// GMRES on the flow that goes back to each hub, with one sweep up the board as its map.
fn iterate(
    system: &System,
    plan: &Plan,
    die: &Die<f64>,
    start: usize,
    visits: &mut [f64],
) -> Result<bool> {
    let (rest, run) = (&*system.play.rest, system.run);
    let tolerance = system.relative_tolerance(plan)?;
    let mut landings = Buffer::filled(run, rest.len(), 0.0)?;
    let mut arrivals = Buffer::filled(run, rest.len(), 0.0)?;
    let mut map = |from: &[f64], with_start: bool, to: &mut [f64]| {
        arrivals.fill(0.0);
        plan.hubs.iter().zip(from).for_each(|(&hub, &flow)| arrivals[hub as usize] = flow);
        arrivals[start] += f64::from(with_start);
        for square in 0..rest.len() {
            run.step(die.weights.len())?;
            arrivals[rest[square] as usize] += std::mem::take(&mut landings[square]);
            if system.active.get(square) == Some(&true) {
                let ahead = &mut landings[square + 1..];
                let scale = die.scales[ahead.len().min(die.weights.len())];
                // Emptied, so that what is found here afterwards is what came back.
                let rolls = scale * std::mem::take(&mut arrivals[square]);
                ahead
                    .iter_mut()
                    .zip(die.weights.iter())
                    .for_each(|(flow, weight)| *flow += weight * rolls);
                visits[square] = rolls;
            }
        }
        plan.hubs.iter().zip(to).for_each(|(&hub, flow)| *flow = arrivals[hub as usize]);
        Ok(())
    };
    let mut flows = Buffer::filled(run, plan.hubs.len(), 0.0)?;
    fixed_point(&mut flows, rest.len(), &mut map, &|largest| tolerance * largest, run)
}

/// Tarjan's strongly connected components: one that nothing leaves is a trap.
fn classify<'a>(play: &Play, start: usize, run: &Run<'a>) -> Result<Buffer<'a, Stay>> {
    #[derive(Clone, Copy)]
    struct Frame {
        square: u32,
        face: u32,
        lowest: u32,
        leaks: bool,
    }
    const CLOSED: u32 = u32::MAX;
    let game = play.game;
    let mut stays = Buffer::filled(run, game.squares(), Stay::Unreached)?;
    // One more than a square's place in `open`; zero until it is reached.
    let mut places = Buffer::filled(run, game.squares(), 0)?;
    places[game.goal] = CLOSED;
    let (mut open, mut path) = (Buffer::new(run), Buffer::<Frame>::new(run));
    let mut entering = Some(start);
    loop {
        run.tick(1)?;
        if let Some(square) = entering.take() {
            open.push(square as u32)?;
            places[square] = open.len() as u32;
            path.push(Frame {
                square: square as u32,
                face: 0,
                lowest: places[square],
                leaks: false,
            })?;
        }
        let Some(frame) = path.last_mut() else { return Ok(stays) };
        if let Some(&chance) = game.chances.get(frame.face as usize) {
            let next = play.next(frame.square as usize, frame.face as usize);
            frame.face += 1;
            match places[next] {
                _ if chance == 0.0 => {}
                0 => entering = Some(next),
                CLOSED => frame.leaks = true,
                place => frame.lowest = frame.lowest.min(place),
            }
            continue;
        }
        let Frame { square, lowest, leaks, .. } = *frame;
        path.pop();
        let is_root = lowest == places[square as usize];
        if is_root {
            for &member in &open[lowest as usize - 1..] {
                places[member as usize] = CLOSED;
                stays[member as usize] = if leaks { Stay::Passing } else { Stay::Trapped };
            }
            open.truncate(lowest as usize - 1);
        }
        if let Some(parent) = path.last_mut() {
            (parent.lowest, parent.leaks) =
                (parent.lowest.min(lowest), parent.leaks || leaks || is_root);
        }
    }
}
