pub mod arithmetic;
pub mod chances;
pub mod modular;
pub mod wide;
