//! WebAssembly, or anything else with no threads, environment or clock.

use super::Job;
use std::{ffi::CStr, time::Instant};

pub enum Thread {}

impl Thread {
    /// # Safety
    /// There is no condition here, since no thread starts.
    pub unsafe fn start(_: &Job) -> Option<Self> {
        None
    }
}

pub fn processors() -> Option<usize> {
    Some(1)
}

pub fn variable_is(_name: &CStr, _value: &CStr) -> bool {
    false
}

pub fn now() -> Option<Instant> {
    None
}

pub struct Uncancellable;

impl Uncancellable {
    pub fn new() -> Self {
        Self
    }
}
