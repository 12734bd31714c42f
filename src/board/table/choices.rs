//! A validated table, stored by choice.
//!
//! Most tables throw the same few dice on every square, so choices share their faces where they
//! can. A row then takes four bytes, and a sweep little more memory than a dice board's.

use super::read::{Move, check_and_sort};
use crate::{
    board::face::{Flaw, set_chances},
    buffer::Buffer,
    error::{Array, Kind, Result, error},
    markov::{
        chain::{Draw, Face, Outcomes, mean_turns},
        graph::{
            components::Graph,
            renumber::{Layout, renumber},
        },
    },
    run::{Run, STRIDE},
};
use std::ops::Range;

/// A choice looks for its faces in the last choice with the same place, modulo this, on its square.
const REMEMBERED: usize = 8;

/// It ends where the next begins.
#[derive(Clone, Copy)]
struct Choice {
    first_row: u32,
    first_face: u32,
}

pub struct Table<'a> {
    /// By node, its first choice and the one after its last.
    choices_of: Buffer<'a, (u32, u32)>,
    /// The last two have no rows.
    choices: Buffer<'a, Choice>,
    /// By row, a node. A row with no weight goes to its own.
    targets: Buffer<'a, u32>,
    faces: Buffer<'a, Face>,
    /// By a choice's first face, its mean turns.
    costs: Buffer<'a, f64>,
    /// By row, its index as given, unless they are the same.
    given: Option<Buffer<'a, u32>>,
    /// By square, its node, unless they are the same.
    pub(super) numbers: Option<Buffer<'a, u32>>,
    pub(super) layout: Layout,
    pub(super) has_choices: bool,
    /// Whether some choice costs no turns.
    pub(super) has_free_choices: bool,
    /// The least mean turns of any other.
    pub(super) least_cost: f64,
    /// The most rows in a choice.
    pub(super) widest: usize,
}

impl<'a> Table<'a> {
    pub fn new(goal: u32, moves: &[impl Copy + Into<Move>], run: &Run<'a>) -> Result<Self> {
        let given = check_and_sort(moves, goal, run)?;
        let mut table = Self {
            choices_of: Buffer::filled(run, goal as usize + 1, (0, 0))?,
            choices: Buffer::with_capacity(run, moves.len().min(goal as usize) + 2)?,
            targets: Buffer::new(run),
            faces: Buffer::new(run),
            costs: Buffer::new(run),
            given: None,
            numbers: None,
            layout: Layout::Forward,
            has_choices: false,
            has_free_choices: false,
            least_cost: f64::MAX,
            widest: 0,
        };
        match given.as_deref() {
            None => table.add_rows(moves, |row| row, run)?,
            Some(given) => table.add_rows(moves, |row| given[row] as usize, run)?,
        }
        table.given = given;
        let numbers;
        (numbers, table.layout) = renumber(&table, run)?;
        if let Some(numbers) = numbers {
            table.adopt(numbers, run)?;
        }
        Ok(table)
    }

    fn add_rows(
        &mut self,
        moves: &[impl Copy + Into<Move>],
        index_of: impl Fn(usize) -> usize,
        run: &Run<'a>,
    ) -> Result<()> {
        let at = |row: usize| -> Move { moves[index_of(row)].into() };
        self.targets = Buffer::filled(run, moves.len(), 0)?;
        let (mut remembered, mut end_row) = ([const { 0..0 }; REMEMBERED], 0);
        while end_row < moves.len() {
            let (first_row, choice, head) = (end_row, self.choices.len() as u32, at(end_row));
            let (first, end) = &mut self.choices_of[head.source as usize];
            (*first, *end) = (if first == end { choice } else { *first }, choice + 1);
            self.has_choices |= *first != choice;

            let faces = &mut remembered[(choice - *first) as usize % REMEMBERED];
            let (mut known, mut is_known) = (self.faces[faces.clone()].iter(), true);
            for target in &mut self.targets[first_row..] {
                let row = at(end_row);
                if row.key() != head.key() {
                    break;
                }
                *target = if row.weight > 0.0 { row.target } else { row.source };
                let is_same = |face: &Face| face.weight == row.weight && face.turns == row.turns;
                is_known &= known.next().is_some_and(is_same);
                end_row += 1;
                if end_row % STRIDE == 0 {
                    run.tick(STRIDE)?;
                }
            }
            if !is_known || known.len() > 0 {
                let rows = (first_row..end_row).map(|row| (index_of(row), at(row)));
                *faces = self.add_faces(rows, run)?;
            }
            self.choices
                .push(Choice { first_row: first_row as u32, first_face: faces.start as u32 })?;
        }
        let end = Choice { first_row: moves.len() as u32, first_face: 0 };
        self.choices.push(end)?;
        self.choices.push(end)
    }

    /// Takes one choice's rows, each with its index as given.
    #[inline(never)]
    fn add_faces(
        &mut self,
        mut rows: impl Iterator<Item = (usize, Move)> + Clone,
        run: &Run,
    ) -> Result<Range<usize>> {
        let first = self.faces.len();
        for (_, row) in rows.clone() {
            self.faces.push(Face::new(row.weight, row.turns))?;
            self.costs.push(0.0)?;
            run.tick(1)?;
        }
        let faces = &mut self.faces[first..];
        if let Some(flaw) = set_chances(faces, run)? {
            let place = if let Flaw::TooRare(place) = flaw { place } else { 0 };
            let (index, row) = rows.nth(place).expect("a face for each row");
            let Move { source, choice, .. } = row;
            return Err(match flaw {
                Flaw::AllZero => {
                    let cause =
                        format_args!("every weight in choice {choice} on square {source} is zero");
                    row.refuse(Kind::Invalid, index, cause)
                }
                Flaw::TooRare(_) => row.refuse(
                    Kind::Inaccurate,
                    index,
                    format_args!("its chance is too small for a double"),
                ),
            });
        }
        self.costs[first] = mean_turns(faces.iter().map(|face| face.to(0)));
        match self.costs[first] {
            0.0 => self.has_free_choices = true,
            cost => self.least_cost = self.least_cost.min(cost),
        }
        self.widest = self.widest.max(faces.len());
        Ok(first..self.faces.len())
    }

    /// Gives the squares these nodes.
    fn adopt(&mut self, numbers: Buffer<'a, u32>, run: &Run<'a>) -> Result<()> {
        let by_square = Buffer::mapped(run, &self.choices_of, |choices| choices)?;
        run.for_range(0..numbers.len(), |square| {
            self.choices_of[numbers[square] as usize] = by_square[square];
            Ok(())
        })?;
        run.for_range(0..self.targets.len(), |row| {
            self.targets[row] = numbers[self.targets[row] as usize];
            Ok(())
        })?;
        self.numbers = Some(numbers);
        Ok(())
    }

    pub fn squares(&self) -> usize {
        self.choices_of.len()
    }

    pub fn rows(&self) -> usize {
        self.targets.len()
    }

    pub fn check_whole_weights(&self, run: &Run) -> Result<()> {
        let mut are_whole = true;
        run.for_each(&self.faces, |face| {
            are_whole &= face.is_whole();
            Ok(())
        })?;
        if are_whole {
            return Ok(());
        }
        // Faces are shared, so only now is it worth finding the row.
        run.for_range(0..self.no_choice(), |choice| {
            let (rows, faces) = (self.rows_in(choice), self.faces_in(choice));
            let Some(bad) = faces.iter().position(|face| !face.is_whole()) else { return Ok(()) };
            let (index, weight) = (self.index_of(rows.start + bad), faces[bad].weight);
            Err(error!(
                Invalid,
                "move {index} has weight {weight:?}; it must be a whole number for an exact answer"
            )
            .at(Array::Moves, index))
        })
    }

    /// What a dead end and the goal choose. It has no rows, and comes after all the others.
    pub(super) fn no_choice(&self) -> usize {
        self.choices.len() - 2
    }

    #[inline]
    pub(super) fn choices(&self, node: usize) -> Range<usize> {
        let (first, end) = self.choices_of[node];
        first as usize..end as usize
    }

    #[inline]
    pub(super) fn rows_in(&self, choice: usize) -> Range<usize> {
        self.choices[choice].first_row as usize..self.choices[choice + 1].first_row as usize
    }

    #[inline(always)]
    pub(super) fn row_count(&self, choice: usize) -> usize {
        (self.choices[choice + 1].first_row - self.choices[choice].first_row) as usize
    }

    #[inline(always)]
    fn faces_in(&self, choice: usize) -> &[Face] {
        &self.faces[self.choices[choice].first_face as usize..][..self.row_count(choice)]
    }

    /// Those of the choice's rows, and of all after them.
    #[inline(always)]
    pub(super) fn targets_onward(&self, choice: usize) -> &[u32] {
        &self.targets[self.choices[choice].first_row as usize..]
    }

    /// Where the row was in the table as given.
    #[inline]
    pub(super) fn index_of(&self, row: usize) -> usize {
        self.given.as_ref().map_or(row, |given| given[row] as usize)
    }

    #[inline(always)]
    pub(super) fn outcomes(&self, node: usize, choice: usize) -> Outcomes<'_> {
        let (faces, targets) = (self.faces_in(choice), self.targets_onward(choice));
        Outcomes { node, faces, targets, ends_turn: None }
    }

    /// One for each row, even of no weight.
    #[inline(always)]
    pub(super) fn all_draws(&self, choice: usize) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        let rows = self
            .faces_in(choice)
            .iter()
            .zip(&self.targets_onward(choice)[..self.row_count(choice)]);
        rows.map(|(face, &target)| face.to(target as usize))
    }

    #[inline(always)]
    pub(super) fn draws(&self, choice: usize) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        self.all_draws(choice).filter(|draw| draw.chance > 0.0)
    }

    /// The draws that leave the choice's node.
    #[inline(always)]
    pub(super) fn exits(
        &self,
        node: usize,
        choice: usize,
    ) -> impl DoubleEndedIterator<Item = Draw> + Clone {
        self.all_draws(choice).filter(move |draw| draw.target != node)
    }

    /// Whether the choice may leave its node. No other is ever worth making.
    #[inline]
    pub(super) fn is_live(&self, node: usize, choice: usize) -> bool {
        self.targets[self.rows_in(choice)].iter().any(|&target| target as usize != node)
    }

    /// The mean turns of a choice that has rows.
    #[inline]
    pub(super) fn cost(&self, choice: usize) -> f64 {
        self.costs[self.choices[choice].first_face as usize]
    }

    #[inline]
    pub(super) fn is_free(&self, choice: usize) -> bool {
        self.cost(choice) == 0.0
    }

    /// Those of all the node's choices.
    #[inline]
    pub(super) fn targets_from(&self, node: usize) -> &[u32] {
        let Range { start, end } = self.choices(node);
        &self.targets[self.choices[start].first_row as usize..self.choices[end].first_row as usize]
    }
}

impl Graph for Table<'_> {
    fn nodes(&self) -> usize {
        self.squares()
    }

    #[inline]
    fn degree(&self, node: usize) -> usize {
        self.targets_from(node).len()
    }

    #[inline]
    fn edge(&self, node: usize, index: usize) -> Option<usize> {
        Some(self.targets_from(node)[index] as usize)
    }

    #[inline]
    fn edges(&self, node: usize) -> impl Iterator<Item = usize> {
        self.targets_from(node).iter().map(|&target| target as usize)
    }
}
