//! A game's rules of movement, checked as far as they can be without the grid.

use crate::error::{Result, error};

/// Up, down, left and right, as direction bits.
pub const STRAIGHT: [u8; 4] = [1, 2, 4, 8];
/// Up-left, up-right, down-left and down-right, which is also the runner's order of preference.
pub const DIAGONAL: [u8; 4] = [16, 32, 64, 128];

pub const MAX_LINKS: usize = 1 << 27;

/// One step, one way. It is laid out as `gridplay_link` is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub source: u32,
    pub target: u32,
    pub cost: u32,
}

/// When the runner may step diagonally, by the two cells at the step's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Diagonals {
    #[default]
    Never,
    BothClear,
    EitherClear,
    Always,
}

impl Diagonals {
    pub fn allow(self, one_clear: bool, other_clear: bool) -> bool {
        let needed = match self {
            Self::Never => 3,
            Self::BothClear => 2,
            Self::EitherClear => 1,
            Self::Always => 0,
        };
        u8::from(one_clear) + u8::from(other_clear) >= needed
    }
}

/// The four straight directions, in the order that the runner prefers them.
#[derive(Clone, Copy, Debug)]
pub struct StepOrder(pub [u8; 4]);

impl StepOrder {
    pub fn new(order: [u8; 4]) -> Result<Self> {
        if order == [0; 4] {
            Ok(Self::default())
        } else if STRAIGHT.iter().all(|direction| order.contains(direction)) {
            Ok(Self(order))
        } else {
            Err(error!(
                Invalid,
                "step_order is {order:?}; it must hold 1, 2, 4 and 8 once each, or be all zero"
            ))
        }
    }
}

impl Default for StepOrder {
    fn default() -> Self {
        Self(STRAIGHT)
    }
}

/// The fields of `gridplay_maze_rules`, where zero means the default too, and the kind of game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules<'a> {
    pub step_order: StepOrder,
    pub cut_off: bool,
    pub costs: Option<&'a [u16]>,
    pub gates: Option<&'a [u32]>,
    pub join_lifts: bool,
    pub diagonals: Diagonals,
    pub straight_cost: u16,
    pub diagonal_cost: u16,
    pub closed_cost: u32,
    pub links: &'a [Link],
    pub links_only: bool,
    pub any_ties: bool,
    /// Whether the runner hunts a player, so that an exit is only floor.
    pub is_chase: bool,
}

impl Rules<'_> {
    /// The direction bit of each rank.
    pub fn directions(&self) -> [u8; 8] {
        std::array::from_fn(|rank| [self.step_order.0, DIAGONAL][rank / 4][rank % 4])
    }

    /// What a step of each rank costs, before the terrain multiplies it.
    pub fn lengths(&self) -> [u64; 8] {
        let straight = self.straight_cost.max(1);
        let diagonal = if self.diagonal_cost == 0 { straight } else { self.diagonal_cost };
        std::array::from_fn(|rank| if rank < 4 { straight } else { diagonal }.into())
    }

    /// What it costs more to enter a closed lift, unless that is a wall.
    pub fn toll(&self) -> Option<u64> {
        (self.closed_cost != 0).then_some(self.closed_cost.into())
    }

    /// Whether closing a lift can forbid a diagonal step past its corner.
    pub fn lifts_have_corners(&self) -> bool {
        self.toll().is_none()
            && matches!(self.diagonals, Diagonals::BothClear | Diagonals::EitherClear)
    }
}
