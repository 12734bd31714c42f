//! The weights and chances of a die's faces, or of the rows in a choice.

use crate::{error::Result, markov::chain::Face, run::Run};

impl Face {
    /// Its chance is yet to be set.
    pub fn new(weight: f64, turns: u32) -> Self {
        // No negative zero.
        Self { chance: 0.0, weight: weight.abs(), turns }
    }

    pub fn is_whole(self) -> bool {
        self.weight.fract() == 0.0
    }
}

pub fn is_weight(weight: f64) -> bool {
    (0.0..=f64::MAX).contains(&weight)
}

pub enum Flaw {
    AllZero,
    /// The chance of the face with this index is too small for a double.
    TooRare(usize),
}

/// Sets the chances of one die's faces from their weights.
pub fn set_chances(faces: &mut [Face], run: &Run) -> Result<Option<Flaw>> {
    let heaviest = faces.iter().map(|face| face.weight).fold(0.0, f64::max);
    if heaviest == 0.0 {
        return Ok(Some(Flaw::AllZero));
    }
    // Scaled first, so that the sum cannot overflow.
    let total: f64 = faces.iter().map(|face| face.weight / heaviest).sum();
    for (index, face) in faces.iter_mut().enumerate() {
        face.chance = face.weight / heaviest / total;
        if face.weight > 0.0 && !face.chance.is_normal() {
            return Ok(Some(Flaw::TooRare(index)));
        }
        run.tick(1)?;
    }
    Ok(None)
}
