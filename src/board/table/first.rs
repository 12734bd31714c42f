//! A first policy for a table: a guess at the best choices, mended where it might not finish.

use super::{
    choices::Table,
    guess::guess,
    play::TablePlay,
    wave::{Guess, wave},
};
use crate::{
    buffer::Buffer,
    error::Result,
    markov::{
        graph::{
            adjacency::Adjacency,
            components::Graph,
            reachability::{Fate, Reversed, almost_sure_by_sweeps, almost_sure_reachability},
            renumber::Layout,
        },
        policy::Policy,
    },
    run::Run,
};

pub fn first_policy<'a>(table: &'a Table, run: &Run<'a>) -> Result<Policy<'a, TablePlay<'a>>> {
    let policy = finishing(TablePlay { table, chosen: guess(table, run)? }, run)?;
    if table.layout == Layout::Wide
        && let Some(Guess { chosen, turns }) =
            wave(table, &policy.chain.chosen, &policy.fates, run)?
    {
        return Ok(Policy { guess: Some(turns), ..finishing(TablePlay { table, chosen }, run)? });
    }
    Ok(policy)
}

/// Changes the choices as far as they need, to finish as surely as any can.
#[inline(never)]
fn finishing<'a>(mut chain: TablePlay<'a>, run: &Run<'a>) -> Result<Policy<'a, TablePlay<'a>>> {
    let table = chain.table;
    let fates = match almost_sure_by_sweeps(&chain, run)? {
        Some(fates) => fates,
        None => mend(table, &mut chain.chosen, &|_| true, run)?,
    };
    if can_finish_for_nothing(table, run)? {
        // A mean of zero has no relative error to spare, so it is found from the connections.
        let mut chosen = Buffer::mapped(run, &chain.chosen, |choice| choice)?;
        let free_fates = mend(table, &mut chosen, &|choice| table.is_free(choice), run)?;
        run.for_range(0..chosen.len(), |node| {
            if free_fates[node] == Fate::Sure {
                chain.chosen[node] = chosen[node];
            }
            Ok(())
        })?;
    }
    Ok(Policy { chain, fates, guess: None })
}

fn can_finish_for_nothing(table: &Table, run: &Run) -> Result<bool> {
    if !table.has_free_choices {
        return Ok(false);
    }
    let (goal, mut can) = (table.squares() - 1, false);
    for choice in 0..table.no_choice() {
        can |= table.is_free(choice) && table.draws(choice).any(|draw| draw.target == goal);
        run.tick(table.row_count(choice))?;
    }
    Ok(can)
}

/// Returns the fates under the allowed choices, and changes `chosen` only as far as they need.
fn mend<'a>(
    table: &Table,
    chosen: &mut [u32],
    is_allowed: &dyn Fn(usize) -> bool,
    run: &Run<'a>,
) -> Result<Buffer<'a, Fate>> {
    let backwards = Backwards::new(table, is_allowed, run)?;
    let owner = |choice: usize| backwards.owners[choice] as usize;
    let was_chosen = Buffer::from_fn(run, backwards.options(), |choice| {
        chosen.get(owner(choice)) == Some(&(choice as u32))
    })?;
    almost_sure_reachability(
        &backwards,
        |choice| was_chosen[choice],
        |choice| chosen[owner(choice)] = choice as u32,
        run,
    )
}

const NOBODY: u32 = u32::MAX;

struct Backwards<'a> {
    /// By choice, its node if it is allowed.
    owners: Buffer<'a, u32>,
    /// By node, the allowed choices that may lead there.
    into: Adjacency<'a>,
}

impl<'a> Backwards<'a> {
    fn new(table: &Table, is_allowed: &dyn Fn(usize) -> bool, run: &Run<'a>) -> Result<Self> {
        let mut owners = Buffer::filled(run, table.no_choice(), NOBODY)?;
        for node in 0..table.squares() {
            let allowed = table
                .choices(node)
                .filter(|&choice| is_allowed(choice) && table.is_live(node, choice));
            allowed.for_each(|choice| owners[choice] = node as u32);
            run.tick(1 + table.degree(node))?;
        }
        let into = Adjacency::new(table.squares(), run, &|visit| {
            for (choice, &owner) in owners.iter().enumerate() {
                if owner != NOBODY {
                    let exits = table.exits(owner as usize, choice);
                    exits.for_each(|draw| visit(draw.target, choice as u32));
                }
                run.tick(table.row_count(choice))?;
            }
            Ok(())
        })?;
        Ok(Self { owners, into })
    }
}

impl Reversed for Backwards<'_> {
    fn nodes(&self) -> usize {
        self.into.nodes()
    }

    fn goal(&self) -> usize {
        self.into.nodes() - 1
    }

    fn options(&self) -> usize {
        self.owners.len()
    }

    #[inline]
    fn owner(&self, choice: usize) -> Option<usize> {
        (self.owners[choice] != NOBODY).then_some(self.owners[choice] as usize)
    }

    #[inline]
    fn for_each_into(
        &self,
        node: usize,
        run: &Run,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        run.tick(1)?;
        run.for_each(self.into.of(node), |choice| visit(choice as usize))
    }
}
