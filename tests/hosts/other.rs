//! Stands for any other Rust library in a host. It has its own copy of the runtime.

/// Whether a panic unwinds and is caught.
#[unsafe(no_mangle)]
pub extern "C" fn other_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| panic!("the other library's panic")).is_err()
}
