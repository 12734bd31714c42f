//! What surrounds every exported solver: options in, the panic guard, and the status out.

use super::{
    options::gridplay_options,
    pointers::read_extensible,
    status::{GRIDPLAY_OK, gridplay_error, gridplay_status, status_of},
    system,
};
use crate::{
    error::{Result, catch_panic},
    run::{Progress, Resources, Run},
};

/// # Safety
/// `options` and `error` are each NULL or as the header describes.
#[inline]
pub unsafe fn call(
    options: *const gridplay_options,
    error: *mut gridplay_error,
    body: impl FnOnce(&Run) -> Result<()>,
) -> gridplay_status {
    system::silence_panics();
    let outcome = catch_panic(|| {
        // SAFETY: as the caller promises.
        let options = unsafe { read_extensible(options) }?;
        let memory_limit =
            if options.memory_limit == 0 { usize::MAX } else { options.memory_limit };
        let threads = system::usable_threads(options.threads);
        let resources = Resources::new(system::width(), threads, system::spawn, memory_limit);
        let progress = options.progress.map(|callback| {
            // SAFETY: the callback and its context are the caller's own pair.
            move |fraction| unsafe { callback(options.context, fraction) } == 0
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
