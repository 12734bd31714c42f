//! Threads and the environment, straight from libc. The standard library's versions allocate with
//! no way to fail, and leave thread-local destructors that keep `dlclose` from unloading us.

use crate::vector::Width;
use std::{
    ffi::{CStr, c_void},
    mem::MaybeUninit,
    ptr,
    sync::{
        Once,
        atomic::{AtomicU8, Ordering::Relaxed},
    },
};

const MAX_THREADS: usize = 256;

pub(super) fn usable_threads(requested: usize) -> usize {
    if requested <= 1 {
        return 1;
    }
    // SAFETY: `sysconf` takes no pointers.
    let processors = unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) };
    requested.min(processors.max(1) as usize)
}

/// A [`crate::run::Spawn`]. Neither closure may panic.
pub(crate) fn spawn(helpers: usize, helper: &(dyn Fn() + Sync), own: &mut dyn FnMut()) {
    extern "C" fn start(helper: *mut c_void) -> *mut c_void {
        // SAFETY: this is `spawn`'s argument, which outlives the thread.
        (unsafe { *helper.cast::<&(dyn Fn() + Sync)>() })();
        ptr::null_mut()
    }
    let argument = (&raw const helper).cast_mut().cast();
    let mut threads = [None; MAX_THREADS];
    for slot in threads.iter_mut().take(helpers) {
        let mut thread = MaybeUninit::uninit();
        // SAFETY: success initialises `thread`, and it is joined below while `helper` lives.
        *slot = unsafe {
            let status = libc::pthread_create(thread.as_mut_ptr(), ptr::null(), start, argument);
            (status == 0).then(|| thread.assume_init())
        };
    }
    own();
    for thread in threads.into_iter().flatten() {
        // SAFETY: the thread was created above, and is joined once.
        unsafe { libc::pthread_join(thread, ptr::null_mut()) };
    }
}

pub(super) fn width_name(width: Width) -> &'static CStr {
    match width {
        Width::Baseline => c"baseline",
        Width::Avx2 => c"avx2",
        Width::Avx512 => c"avx512",
    }
}

/// The widest level that the environment allows, read once.
#[inline]
pub(super) fn width() -> Width {
    const WIDTHS: [Width; 3] = [Width::Avx512, Width::Avx2, Width::Baseline];
    static CHOICE: AtomicU8 = AtomicU8::new(u8::MAX);
    WIDTHS.get(CHOICE.load(Relaxed) as usize).copied().unwrap_or_else(|| {
        // SAFETY: `getenv` returns NULL or a C string, which is done with before this returns.
        let name = unsafe {
            let value = libc::getenv(c"GRIDPLAY_VECTOR_LEVEL".as_ptr());
            (!value.is_null()).then(|| CStr::from_ptr(value))
        };
        let choice = WIDTHS.iter().position(|&width| Some(width_name(width)) == name).unwrap_or(0);
        CHOICE.store(choice as u8, Relaxed);
        WIDTHS[choice]
    })
}

/// A panic is reported through the status. The hook is that of our own copy of the standard library.
#[inline]
pub(super) fn silence_panics() {
    static SILENCED: Once = Once::new();
    if !cfg!(test) {
        SILENCED.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    }
}
