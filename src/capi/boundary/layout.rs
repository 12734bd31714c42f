//! Where the fields of each growing struct begin. The build script lists them from the structs'
//! definitions, so that appending a field cannot lock out a caller who lacks it.

use super::pointers::Layout;
use crate::capi::{
    board::gridplay_board,
    maze::gridplay_maze_rules,
    odds::{gridplay_length, gridplay_summary},
    options::gridplay_options,
    telling::gridplay_maze_exploit_info,
    verdict::gridplay_maze_verdict,
};

macro_rules! layout {
    ($name:ty: $($field:ident)+) => {
        impl Layout for $name {
            const FIELD_OFFSETS: &[usize] = &[$(std::mem::offset_of!(Self, $field)),+];
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/layouts.rs"));
