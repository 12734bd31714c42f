//! What the searches keep their cells in.

pub mod bits;
pub mod cell_set;
pub mod cut_tree;
pub mod frontier;
pub mod heap;
pub mod key;
pub mod loop_search;
pub mod partition;
