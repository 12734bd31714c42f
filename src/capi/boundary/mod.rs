//! What every exported function does at the boundary with C. Nothing here is in the header.

pub mod call;
mod layout;
pub mod level;
pub mod pointers;
