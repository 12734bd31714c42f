//! Which squares can finish, which can surely finish, and a play that achieves both.
//!
//! Each square is two nodes: about to roll there, and just landed there. A search back from the
//! goal finds the nodes that can finish. The others are struck out, along with every roll that
//! risks them and every landing left with no alternative, and the search repeats on what remains.

use super::game::{Game, Overshoot};
use crate::{buffer::Buffer, error::Result, run::Run};

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Never,
    Maybe,
    Sure,
}

/// A jump, and whether it is taken.
type Choice = Option<(usize, bool)>;

const END: u32 = u32::MAX;

fn rolling(square: usize) -> usize {
    2 * square
}

fn landed(square: usize) -> usize {
    2 * square + 1
}

struct Graph<'a> {
    game: &'a Game<'a>,
    /// The jumps that end on each square, as linked lists.
    first_into: Buffer<'a, u32>,
    next_into: Buffer<'a, u32>,
}

impl Graph<'_> {
    /// Visits each node that leads to this one, with the choice that does so.
    #[inline]
    fn parents(
        &self,
        node: usize,
        mut visit: impl FnMut(usize, Choice) -> Result<()>,
    ) -> Result<()> {
        let (game, square) = (self.game, node / 2);
        let is_landing = node == landed(square);
        if is_landing == game.chain {
            let mut jump = self.first_into[square];
            while jump != END {
                visit(
                    landed(game.jumps[jump as usize].source as usize),
                    Some((jump as usize, true)),
                )?;
                jump = self.next_into[jump as usize];
            }
        }
        if !is_landing {
            return match game.jump_at(square) {
                None => visit(landed(square), None),
                Some(jump) if game.jumps[jump].optional => {
                    visit(landed(square), Some((jump, false)))
                }
                Some(_) => Ok(()),
            };
        }
        let (goal, short) = (game.goal, game.goal - square);
        for (face, &chance) in game.chances.iter().enumerate() {
            // Past the goal, the highest face wins wherever a lower one would have.
            if face < square && (chance > 0.0 || short == 0 && game.overshoot == Overshoot::Win) {
                visit(rolling(square - face - 1), None)?;
            }
            if game.overshoot == Overshoot::Bounce
                && (1..=face).contains(&short)
                && chance > 0.0
                && face < goal + short
            {
                visit(rolling(goal + short - face - 1), None)?;
            }
        }
        Ok(())
    }

    /// Marks the live nodes that can reach the goal, and sets their choices so that they can.
    /// A choice goes against `preferred` only when nothing else gets further.
    fn search(
        &self,
        live: &[u8],
        preferred: &[bool],
        take: &mut [bool],
        reached: &mut [bool],
        run: &Run,
    ) -> Result<()> {
        let (mut pending, mut reluctant) = (Buffer::new(run), Buffer::new(run));
        reached.fill(false);
        reached[rolling(self.game.goal)] = true;
        pending.push(rolling(self.game.goal) as u32)?;
        loop {
            while let Some(node) = pending.pop() {
                run.tick(self.game.chances.len())?;
                self.parents(node as usize, |parent, choice| {
                    if reached[parent] || live[parent] == 0 {
                        return Ok(());
                    }
                    match choice {
                        Some((jump, taken)) if taken != preferred[jump] => {
                            return reluctant.push(jump as u32);
                        }
                        Some((jump, taken)) => take[jump] = taken,
                        None => {}
                    }
                    reached[parent] = true;
                    pending.push(parent as u32)
                })?;
            }
            let Some(jump) = reluctant.pop() else { return Ok(()) };
            let node = landed(self.game.jumps[jump as usize].source as usize);
            if !std::mem::replace(&mut reached[node], true) {
                take[jump as usize] = !preferred[jump as usize];
                pending.push(node as u32)?;
            }
        }
    }

    /// Strikes out the nodes not reached, and what depends on them. Returns whether there were any.
    fn strike(&self, live: &mut [u8], reached: &[bool], run: &Run) -> Result<bool> {
        let (mut pending, mut any) = (Buffer::new(run), false);
        run.for_range(0..live.len(), |node| {
            if reached[node] || live[node] == 0 {
                return Ok(());
            }
            (live[node], any) = (0, true);
            pending.push(node as u32)?;
            while let Some(node) = pending.pop() {
                run.tick(self.game.chances.len())?;
                self.parents(node as usize, |parent, _| {
                    let options = live[parent];
                    live[parent] = options.saturating_sub(1);
                    if options == 1 { pending.push(parent as u32) } else { Ok(()) }
                })?;
            }
            Ok(())
        })?;
        Ok(any)
    }
}

/// Returns each square's fate and each jump's choice. `preferred` is true for every forced jump.
pub fn fates<'a>(
    game: &'a Game,
    preferred: &[bool],
    run: &Run<'a>,
) -> Result<(Buffer<'a, Fate>, Buffer<'a, bool>)> {
    let mut first_into = Buffer::filled(run, game.squares(), END)?;
    // How many of its options a node can lose before it is struck out.
    let mut live = Buffer::filled(run, 2 * game.squares(), 1)?;
    let next_into = Buffer::from_fn(run, game.jumps.len(), |index| {
        let jump = game.jumps[index];
        live[landed(jump.source as usize)] += u8::from(jump.optional);
        std::mem::replace(&mut first_into[jump.target as usize], index as u32)
    })?;
    let graph = Graph { game, first_into, next_into };

    let mut take = Buffer::mapped(run, game.jumps, |jump| !jump.optional)?;
    let mut reached = Buffer::filled(run, live.len(), false)?;
    graph.search(&live, preferred, &mut take, &mut reached, run)?;
    let mut fates = Buffer::from_fn(run, game.squares(), |square| {
        if reached[rolling(square)] { Fate::Sure } else { Fate::Never }
    })?;
    while graph.strike(&mut live, &reached, run)? {
        graph.search(&live, preferred, &mut take, &mut reached, run)?;
    }
    run.for_range(0..game.squares(), |square| {
        if fates[square] == Fate::Sure && !reached[rolling(square)] {
            fates[square] = Fate::Maybe;
        }
        Ok(())
    })?;
    Ok((fates, take))
}
