pub mod adjacency;
pub mod components;
pub mod heap;
pub mod reachability;
pub mod renumber;
pub mod shortest;
