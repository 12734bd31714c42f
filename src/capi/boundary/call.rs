//! What surrounds every exported solver: options in, the host's state set aside, the panic guard,
//! and the status out.

use super::{level, pointers::read_extensible};
use crate::{
    capi::{
        options::gridplay_options,
        status::{GRIDPLAY_OK, gridplay_error, gridplay_status, status_of},
    },
    error::{Result, catch_panic},
    platform::{self, FloatGuard, Uncancellable},
    run::{Progress, Resources, Run},
};
use std::sync::Once;

/// # Safety
/// `options` and `error` are each NULL or as the header describes.
#[inline]
pub unsafe fn call(
    options: *const gridplay_options,
    error: *mut gridplay_error,
    body: impl FnOnce(&Run) -> Result<()>,
) -> gridplay_status {
    silence_panics();
    let float = FloatGuard::new();
    let outcome = catch_panic(|| {
        // SAFETY: as the caller promises.
        let options = unsafe { read_extensible(options) }?;
        let memory_limit =
            if options.memory_limit == 0 { usize::MAX } else { options.memory_limit };
        let threads = platform::usable_threads(options.threads);
        // A thread can be cancelled only while it waits for helpers, or in the host's callback.
        let _held = (threads > 1 || options.progress.is_some()).then(Uncancellable::new);
        let resources = Resources::new(level::chosen(), threads, platform::spawn, memory_limit);
        let progress = options.progress.map(|callback| {
            let float = &float;
            // SAFETY: the callback and its context are the caller's own pair.
            move |fraction| float.as_host(|| unsafe { callback(options.context, fraction) }) == 0
        });
        let run = Run::new(&resources, progress.as_ref().map(|callback| callback as Progress));
        run.report(0.0)?;
        body(&run)?;
        run.report(1.0)
    });
    if !error.is_null() {
        // SAFETY: `error` points to a writable struct, which is never read here.
        unsafe {
            match &outcome {
                Ok(()) => ((*error).index, (*error).message[0]) = (usize::MAX, 0),
                Err(cause) => error.write(cause.into()),
            }
        }
    }
    outcome.map_or_else(|cause| status_of(cause.kind), |()| GRIDPLAY_OK)
}

/// A panic is reported through the status. The hook is that of our own copy of the standard library.
#[inline]
fn silence_panics() {
    static SILENCED: Once = Once::new();
    if !cfg!(test) {
        SILENCED.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    }
}
