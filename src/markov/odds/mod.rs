pub mod summary;
pub mod visits;
pub mod walk;
