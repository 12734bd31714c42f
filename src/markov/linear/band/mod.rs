pub mod eliminate;
pub mod factors;
pub mod row_slots;
