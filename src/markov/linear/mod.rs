pub mod any_chain;
pub mod band;
pub mod dissection;
pub mod gmres;
pub mod residual;
pub mod system;
