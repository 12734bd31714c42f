//! A validated board and its rules.

use super::order::Order;
use crate::{
    buffer::Buffer,
    error::{Array, Result, error},
    run::Run,
    shape::MAX_CELLS,
};

pub const MAX_FACES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub source: u32,
    pub target: u32,
    pub optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overshoot {
    Stay,
    Win,
    Bounce,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub goal: usize,
    pub overshoot: Overshoot,
    pub chain: bool,
    /// 0 for none.
    pub extra_roll_face: usize,
}

/// Faces are known here by their index, which is one less than the number that they show.
pub struct Game<'a> {
    pub goal: usize,
    pub overshoot: Overshoot,
    pub chain: bool,
    pub jumps: &'a [Jump],
    pub has_choices: bool,
    /// By face. The last is not zero.
    pub chances: Buffer<'a, f64>,
    /// The face that rolls again, if it can come up.
    pub extra: Option<usize>,
    /// The chance of any other face.
    pub turn_chance: f64,
    /// By square.
    jump_at: Buffer<'a, u32>,
    /// Every jump, after any that it chains into. Those on a cycle are listed for two laps.
    pub jump_order: Buffer<'a, u32>,
}

const NO_JUMP: u32 = u32::MAX;

/// The checks that must pass before the arrays are read.
pub fn check_sizes(goal: usize, jump_count: usize, faces: usize) -> Result<()> {
    if goal >= MAX_CELLS {
        Err(error!(Limit, "the goal is {goal}; the limit is {MAX_CELLS} squares"))
    } else if jump_count > MAX_CELLS {
        Err(error!(Limit, "jump_count is {jump_count}; the limit is {MAX_CELLS}"))
    } else if faces > MAX_FACES {
        Err(error!(Limit, "the die has {faces} faces; the limit is {MAX_FACES}"))
    } else {
        Ok(())
    }
}

impl<'a> Game<'a> {
    pub fn new(rules: Rules, jumps: &'a [Jump], weights: &[f64], run: &Run<'a>) -> Result<Self> {
        let Rules { goal, overshoot, chain, extra_roll_face } = rules;
        let chances = face_chances(weights, run)?;
        let (faces, highest) = (weights.len(), chances.len());
        if extra_roll_face > faces {
            return Err(error!(
                Invalid,
                "extra_roll_face is {extra_roll_face}, but the die has {faces} faces"
            ));
        }
        if overshoot == Overshoot::Bounce && goal > 0 && highest > goal + 1 {
            let last = goal - 1;
            return Err(error!(
                Invalid,
                "a roll of {highest} from square {last} would bounce past square 0"
            ));
        }
        let extra = extra_roll_face.checked_sub(1).filter(|&face| weights[face] > 0.0);
        let turn_chance =
            (0..highest).filter(|&face| Some(face) != extra).map(|face| chances[face]).sum();
        let mut game = Self {
            goal,
            overshoot,
            chain,
            jumps,
            has_choices: jumps.iter().any(|jump| jump.optional),
            chances,
            extra,
            turn_chance,
            jump_at: index_jumps(jumps, goal, run)?,
            jump_order: Buffer::new(run),
        };
        game.jump_order = game.order_jumps(run)?;
        Ok(game)
    }

    pub fn squares(&self) -> usize {
        self.goal + 1
    }

    #[inline]
    pub fn jump_at(&self, square: usize) -> Option<usize> {
        let jump = self.jump_at[square];
        (jump != NO_JUMP).then_some(jump as usize)
    }

    /// The faces that can come up, and their chances.
    #[inline]
    pub fn faces(&self) -> impl Iterator<Item = (usize, f64)> {
        self.chances.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0)
    }

    /// Refuses a start that is not on the board.
    pub fn check_start(&self, start: usize) -> Result<()> {
        if start > self.goal {
            return Err(error!(
                Invalid,
                "the start, square {start}, is past the goal at {}", self.goal
            ));
        }
        Ok(())
    }

    fn order_jumps(&self, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
        if !self.chain {
            return Buffer::from_fn(run, self.jumps.len(), |jump| jump as u32);
        }
        let next = |jump: usize| self.jump_at(self.jumps[jump].target as usize);
        let order = Order::new(self.jumps.len(), next, run)?;
        let mut sequence = Buffer::with_capacity(run, self.jumps.len())?;
        for cycle in order.cycles() {
            if cycle.iter().all(|&jump| !self.jumps[jump as usize].optional) {
                let cause = format_args!("it is part of an endless chain of forced jumps");
                return Err(refuse_jump(self.jumps, cycle[0] as usize, cause));
            }
            cycle.iter().chain(cycle).rev().try_for_each(|&jump| sequence.push(jump))?;
        }
        run.for_each(&order.trees, |jump| sequence.push(jump))?;
        Ok(sequence)
    }
}

fn refuse_jump(jumps: &[Jump], index: usize, cause: std::fmt::Arguments) -> crate::error::Error {
    let Jump { source, target, .. } = jumps[index];
    error!(Invalid, "jump {index} ({source} to {target}): {cause}").at(Array::Jumps, index)
}

fn index_jumps<'a>(jumps: &[Jump], goal: usize, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    let mut jump_at = Buffer::filled(run, goal + 1, NO_JUMP)?;
    run.for_range(0..jumps.len(), |index| {
        let (source, target) = (jumps[index].source as usize, jumps[index].target as usize);
        let refuse = |cause: std::fmt::Arguments| Err(refuse_jump(jumps, index, cause));
        if source.max(target) > goal {
            return refuse(format_args!(
                "square {} is past the goal at {goal}",
                source.max(target)
            ));
        } else if source == goal {
            return refuse(format_args!("it starts on the goal"));
        }
        match std::mem::replace(&mut jump_at[source], index as u32) {
            NO_JUMP => Ok(()),
            other => refuse(format_args!(
                "square {source} already has a jump, to {}",
                jumps[other as usize].target
            )),
        }
    })?;
    Ok(jump_at)
}

fn face_chances<'a>(weights: &[f64], run: &Run<'a>) -> Result<Buffer<'a, f64>> {
    if let Some(bad) = weights.iter().position(|weight| !(0.0..=f64::MAX).contains(weight)) {
        let (face, weight) = (bad + 1, weights[bad]);
        return Err(error!(
            Invalid,
            "the face that shows {face} has weight {weight:?}; it must be finite and not negative"
        )
        .at(Array::FaceWeights, bad));
    }
    let Some(last) = weights.iter().rposition(|&weight| weight > 0.0) else {
        return Err(error!(Invalid, "every face has weight zero"));
    };
    // Scaled first, so that the sum cannot overflow.
    let heaviest = weights.iter().copied().fold(0.0, f64::max);
    let total: f64 = weights.iter().map(|weight| weight / heaviest).sum();
    let chances = Buffer::mapped(run, &weights[..=last], |weight| weight / heaviest / total)?;
    match (0..=last).find(|&face| weights[face] > 0.0 && !chances[face].is_normal()) {
        Some(face) => Err(error!(
            Inaccurate,
            "the chance of the face that shows {} is too small for a double",
            face + 1
        )
        .at(Array::FaceWeights, face)),
        None => Ok(chances),
    }
}
