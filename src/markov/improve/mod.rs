pub mod compare;
pub mod exact;
pub mod hasten;
pub mod least_turns;
pub mod policy_iteration;
