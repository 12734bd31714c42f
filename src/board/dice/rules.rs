//! A validated board and its rules.

use crate::{
    board::face::{Flaw, is_weight, set_chances},
    buffer::Buffer,
    error::{Array, Error, Result, error},
    markov::{
        chain::Face,
        graph::components::{Components, Graph},
    },
    run::Run,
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
pub struct Dice<'a> {
    pub goal: usize,
    pub overshoot: Overshoot,
    pub chain: bool,
    pub jumps: &'a [Jump],
    pub has_choices: bool,
    /// Up to the highest that can come up.
    pub faces: Buffer<'a, Face>,
    /// The face that rolls again, if it can come up.
    pub extra: Option<usize>,
    /// By face, the chance that it comes up and does not roll again; and their sum.
    pub ending: Buffer<'a, f64>,
    pub turn_chance: f64,
    /// By square.
    jump_at: Buffer<'a, u32>,
    /// The squares that have a jump, from the goal down.
    pub sources: Buffer<'a, u32>,
    /// Every jump, after any that it chains into. Those on a cycle are listed for two laps.
    pub jump_order: Buffer<'a, u32>,
}

const NO_JUMP: u32 = u32::MAX;

impl<'a> Dice<'a> {
    pub fn new(rules: Rules, jumps: &'a [Jump], weights: &[f64], run: &Run<'a>) -> Result<Self> {
        let Rules { goal, overshoot, chain, extra_roll_face } = rules;
        let mut faces = read_faces(weights, run)?;
        let (count, highest) = (weights.len(), faces.len());
        if extra_roll_face > count {
            return Err(error!(
                Invalid,
                "extra_roll_face is {extra_roll_face}, but the die has {count} faces"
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
        extra.inspect(|&face| faces[face].turns = 0);
        let ending = Buffer::mapped(run, &faces, |face| face.chance * f64::from(face.turns))?;
        let jump_at = index_jumps(jumps, goal, run)?;
        let mut dice = Self {
            goal,
            overshoot,
            chain,
            jumps,
            has_choices: jumps.iter().any(|jump| jump.optional),
            faces,
            extra,
            turn_chance: ending.iter().sum(),
            ending,
            sources: list_sources(&jump_at, jumps.len(), run)?,
            jump_at,
            jump_order: Buffer::new(run),
        };
        dice.jump_order = dice.order_jumps(run)?;
        Ok(dice)
    }

    pub fn squares(&self) -> usize {
        self.goal + 1
    }

    #[inline]
    pub fn jump_at(&self, square: usize) -> Option<usize> {
        let jump = self.jump_at[square];
        (jump != NO_JUMP).then_some(jump as usize)
    }

    /// The jump that a rider of this one lands on.
    pub fn chained(&self, jump: usize) -> Option<usize> {
        self.jump_at(self.jumps[jump].target as usize).filter(|_| self.chain)
    }

    pub fn has_jump_cycles(&self) -> bool {
        self.jump_order.len() > self.jumps.len()
    }

    pub fn check_whole_weights(&self) -> Result<()> {
        let Some(bad) = self.faces.iter().position(|face| !face.is_whole()) else { return Ok(()) };
        Err(refuse_weight(bad, self.faces[bad].weight, "a whole number for an exact answer"))
    }

    fn order_jumps(&self, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
        if !self.chain {
            return Buffer::from_fn(run, self.jumps.len(), |jump| jump as u32);
        }
        let mut sequence = Buffer::with_capacity(run, self.jumps.len())?;
        for members in Components::new(&Chaining(self), run)?.iter() {
            let first = members[0] as usize;
            let is_cycle = members.len() > 1 || self.chained(first) == Some(first);
            if is_cycle && members.iter().all(|&jump| !self.jumps[jump as usize].optional) {
                let cause = format_args!("it is part of an endless chain of forced jumps");
                let earliest = members.iter().fold(members[0], |a, &b| a.min(b));
                return Err(refuse_jump(self.jumps, earliest as usize, cause));
            }
            for _lap in 0..1 + usize::from(is_cycle) {
                run.for_range(0..members.len(), |back| {
                    sequence.push(members[members.len() - 1 - back])
                })?;
            }
        }
        Ok(sequence)
    }
}

/// The graph in which each jump leads to the one that it chains into.
struct Chaining<'a>(&'a Dice<'a>);

impl Graph for Chaining<'_> {
    fn nodes(&self) -> usize {
        self.0.jumps.len()
    }

    fn degree(&self, _: usize) -> usize {
        1
    }

    fn edge(&self, jump: usize, _: usize) -> Option<usize> {
        self.0.chained(jump)
    }
}

fn refuse_jump(jumps: &[Jump], index: usize, cause: std::fmt::Arguments) -> Error {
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

fn list_sources<'a>(jump_at: &[u32], jumps: usize, run: &Run<'a>) -> Result<Buffer<'a, u32>> {
    // Every square is written, and only a source kept, so that there is no branch to guess.
    let (mut sources, mut count) = (Buffer::filled(run, jumps + 1, 0)?, 0);
    run.for_range(0..jump_at.len(), |back| {
        let square = jump_at.len() - 1 - back;
        sources[count] = square as u32;
        count += usize::from(jump_at[square] != NO_JUMP);
        Ok(())
    })?;
    sources.truncate(jumps);
    Ok(sources)
}

fn refuse_weight(index: usize, weight: f64, need: &str) -> Error {
    let face = index + 1;
    error!(Invalid, "the face that shows {face} has weight {weight:?}; it must be {need}")
        .at(Array::FaceWeights, index)
}

fn read_faces<'a>(weights: &[f64], run: &Run<'a>) -> Result<Buffer<'a, Face>> {
    if let Some(bad) = weights.iter().position(|&weight| !is_weight(weight)) {
        return Err(refuse_weight(bad, weights[bad], "finite and not negative"));
    }
    let highest = weights.iter().rposition(|&weight| weight > 0.0).map_or(0, |last| last + 1);
    let mut faces = Buffer::mapped(run, &weights[..highest], |weight| Face::new(weight, 1))?;
    match set_chances(&mut faces, run)? {
        None => Ok(faces),
        Some(Flaw::AllZero) => Err(error!(Invalid, "every face has weight zero")),
        Some(Flaw::TooRare(face)) => Err(error!(
            Inaccurate,
            "the chance of the face that shows {} is too small for a double",
            face + 1
        )
        .at(Array::FaceWeights, face)),
    }
}
