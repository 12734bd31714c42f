pub mod fronts;
pub mod order;
