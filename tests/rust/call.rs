//! The guard around every exported solver. No input makes a solver panic, so these bodies do.

use crate::{
    capi::{call::call, options::gridplay_options, status::*},
    error::Result,
    run::Run,
};
use std::ffi::CStr;

fn status_and_message(body: impl FnOnce(&Run) -> Result<()>) -> (gridplay_status, String) {
    let options = gridplay_options { struct_size: size_of::<usize>(), ..Default::default() };
    let mut error = gridplay_error { index: 0, message: [1; _] };
    // SAFETY: both structs are whole.
    let status = unsafe { call(&options, &mut error, body) };
    assert_eq!(error.index, usize::MAX);
    let bytes = error.message.map(|character| character.to_ne_bytes()[0]);
    (status, CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap().to_owned())
}

#[test]
fn a_panic_becomes_a_status_with_its_text() {
    let bug = |text| (GRIDPLAY_INTERNAL, format!("a bug in gridplay: {text}"));
    assert_eq!(status_and_message(|_| panic!("plain")), bug("plain"));
    assert_eq!(
        status_and_message(|run| panic!("{} thread", run.resources.threads)),
        bug("1 thread")
    );
    assert_eq!(status_and_message(|_| std::panic::panic_any(7)), bug("no detail"));
    assert_eq!(status_and_message(|_| Ok(())), (GRIDPLAY_OK, String::new()));
}

#[test]
fn a_long_panic_is_cut_to_fit() {
    let (status, message) = status_and_message(|_| panic!("{}", "x".repeat(1000)));
    assert_eq!((status, message.len()), (GRIDPLAY_INTERNAL, 246));
}
