//! A choice on every square of a table.

use super::{choices::Table, pace::pace};
use crate::{
    board::model::Play,
    buffer::Buffer,
    error::Result,
    markov::{
        chain::{Chain, Draw, LOOK_AHEAD, Outcomes},
        graph::renumber::Layout,
        policy::{Criterion, DecisionProcess, Pace},
    },
    run::Run,
};

pub struct TablePlay<'a> {
    pub table: &'a Table<'a>,
    /// By node.
    pub chosen: Buffer<'a, u32>,
}

impl TablePlay<'_> {
    #[inline]
    fn choice(&self, node: usize) -> usize {
        self.chosen[node] as usize
    }

    /// Visits the node, the draw and the index as given of each chosen row.
    fn for_each_row(&self, run: &Run, mut visit: impl FnMut(usize, Draw, usize)) -> Result<()> {
        (0..self.nodes()).try_for_each(|node| {
            let (table, choice) = (self.table, self.choice(node));
            let rows = table.all_draws(choice).zip(table.rows_in(choice));
            rows.for_each(|(draw, row)| visit(node, draw, table.index_of(row)));
            run.tick(1 + self.degree(node))
        })
    }
}

impl Chain for TablePlay<'_> {
    #[inline]
    fn nodes(&self) -> usize {
        self.chosen.len()
    }

    #[inline(always)]
    fn degree(&self, node: usize) -> usize {
        self.table.row_count(self.choice(node))
    }

    #[inline(always)]
    fn on(&self, node: usize) -> Outcomes<'_> {
        self.table.outcomes(node, self.choice(node))
    }

    fn widest(&self) -> usize {
        self.table.widest
    }

    fn size(&self) -> usize {
        self.nodes().max(self.table.rows().min(self.nodes().saturating_mul(self.widest())))
    }

    #[inline(always)]
    fn is_tangled(&self) -> bool {
        self.table.layout == Layout::Tangled
    }

    #[inline(always)]
    fn far_targets(&self, node: usize) -> &[u32] {
        let Some(&choice) = self.chosen.get(node) else { return &[] };
        let targets = self.table.targets_onward(choice as usize);
        // Otherwise the neighbours' draws will have fetched all but the first.
        let count = if self.is_tangled() { self.table.row_count(choice as usize) } else { 1 };
        targets.get(..count).unwrap_or_default()
    }

    #[inline]
    fn turn_cost(&self, node: usize) -> f64 {
        self.table.cost(self.choice(node))
    }

    #[inline(always)]
    fn draws(&self, node: usize) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        self.table.draws(self.choice(node))
    }

    #[inline(always)]
    fn exits(&self, node: usize) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        self.table.exits(node, self.choice(node))
    }
}

impl DecisionProcess for TablePlay<'_> {
    fn has_choices(&self) -> bool {
        self.table.has_choices
    }

    fn pace(&self, run: &Run) -> Result<Pace> {
        pace(self.table, run)
    }

    fn improve(&mut self, criterion: &mut impl Criterion, run: &Run) -> Result<bool> {
        let (table, mut changed) = (self.table, false);
        for node in (0..self.goal()).rev() {
            run.tick(1 + table.targets_from(node).len())?;
            if self.is_tangled() && node >= LOOK_AHEAD {
                criterion.expect(table.targets_from(node - LOOK_AHEAD));
            }
            let (current, choices) = (self.choice(node), table.choices(node).len());
            if choices == 0 || choices == 1 && !criterion.looks_ahead() {
                continue;
            }
            let Some(mut best) = criterion.worth(node, table.all_draws(current)) else { continue };
            for other in table.choices(node).filter(|&other| other != current) {
                if (!table.is_free(other) || table.is_live(node, other))
                    && let Some(worth) = criterion.worth(node, table.all_draws(other))
                    && criterion.prefers(worth, best)
                {
                    (self.chosen[node], best, changed) = (other as u32, worth, true);
                }
            }
            criterion.note(node, best);
        }
        Ok(changed)
    }
}

impl Play for TablePlay<'_> {
    fn numbers(&self) -> Option<&[u32]> {
        self.table.numbers.as_deref()
    }

    fn write_take(&self, take: &mut [u8], run: &Run) -> Result<()> {
        self.for_each_row(run, |_, _, index| take[index] = 1)
    }

    fn write_uses(&self, visits: &[f64], uses: &mut [f64], run: &Run) -> Result<()> {
        self.for_each_row(run, |node, draw, index| {
            if draw.chance > 0.0 {
                uses[index] = visits[node] * draw.chance;
            }
        })
    }
}
