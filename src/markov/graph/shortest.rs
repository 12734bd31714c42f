//! The fewest turns to the goal, by Dijkstra's search.
//!
//! Only draws of several turns need its heap. It takes O(n + m) without them, and O(n + m log m)
//! with.

use super::heap::Heap;
use crate::{buffer::Buffer, error::Result, markov::chain::Chain, run::Run};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    NextTurn,
    Reached,
}

pub fn fewest_turns(chain: &impl Chain, start: usize, run: &Run) -> Result<f64> {
    let mut states = Buffer::filled(run, chain.nodes(), State::Unseen)?;
    let (mut this_turn, mut next_turn) = (Buffer::new(run), Buffer::new(run));
    let mut later = Heap::new(run);
    let mut turn = 0_u64;
    this_turn.push(start as u32)?;
    loop {
        while let Some(node) =
            this_turn.pop().or_else(|| Some(later.pop_if(|(due, _)| due == turn)?.1))
        {
            let node = node as usize;
            run.tick(1)?;
            if node == chain.goal() {
                return Ok(turn as f64);
            } else if std::mem::replace(&mut states[node], State::Reached) == State::Reached {
                continue;
            }
            for draw in chain.exits(node) {
                match (draw.turns, states[draw.target]) {
                    (0, State::Unseen | State::NextTurn) => this_turn.push(draw.target as u32)?,
                    (1, State::Unseen) => {
                        states[draw.target] = State::NextTurn;
                        next_turn.push(draw.target as u32)?;
                    }
                    (turns, State::Unseen) => {
                        later.push((turn + u64::from(turns), draw.target as u32))?
                    }
                    _ => {}
                }
            }
            run.tick(chain.degree(node))?;
        }
        turn = match later.least() {
            _ if !next_turn.is_empty() => turn + 1,
            Some((due, _)) => due,
            None => return Ok(f64::INFINITY),
        };
        std::mem::swap(&mut this_turn, &mut next_turn);
    }
}
