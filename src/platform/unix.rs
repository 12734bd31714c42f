//! Linux, Android, Apple's systems and the BSDs.

use super::Job;
use std::{
    ffi::{CStr, c_void},
    marker::PhantomData,
    mem::MaybeUninit,
    ptr,
    time::Instant,
};

/// A running thread, which is joined when this is dropped.
pub struct Thread<'a>(libc::pthread_t, PhantomData<&'a Job<'a>>);

impl<'a> Thread<'a> {
    /// # Safety
    /// The result must be dropped, since the thread borrows `job` until then.
    pub unsafe fn start(job: &'a Job<'a>) -> Option<Self> {
        extern "C" fn run(job: *mut c_void) -> *mut c_void {
            // SAFETY: this is `start`'s argument, which outlives the thread.
            (unsafe { *job.cast::<Job>() })();
            ptr::null_mut()
        }
        let (mut thread, argument) = (MaybeUninit::uninit(), ptr::from_ref(job).cast_mut().cast());
        // SAFETY: success initialises `thread`.
        unsafe {
            let status = libc::pthread_create(thread.as_mut_ptr(), ptr::null(), run, argument);
            (status == 0).then(|| Self(thread.assume_init(), PhantomData))
        }
    }
}

impl Drop for Thread<'_> {
    fn drop(&mut self) {
        // SAFETY: `start` made the thread, and it is joined only here.
        unsafe { libc::pthread_join(self.0, ptr::null_mut()) };
    }
}

#[cfg(any(target_os = "linux", target_os = "android"))]
pub fn processors() -> Option<usize> {
    // SAFETY: zero is the empty set, and the size is that of `allowed`.
    unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        let status = libc::sched_getaffinity(0, size_of_val(&allowed), &mut allowed);
        (status == 0).then(|| libc::CPU_COUNT(&allowed) as usize)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
pub fn processors() -> Option<usize> {
    // SAFETY: `sysconf` takes no pointers.
    unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) }.try_into().ok()
}

pub fn variable_is(name: &CStr, value: &CStr) -> bool {
    // SAFETY: `getenv` returns NULL or a C string, which is done with before this returns.
    unsafe {
        let found = libc::getenv(name.as_ptr());
        !found.is_null() && CStr::from_ptr(found) == value
    }
}

pub fn now() -> Option<Instant> {
    Some(Instant::now())
}

/// Holds off `pthread_cancel`, which would unwind through our frames, until this is dropped.
pub struct Uncancellable {
    host_state: libc::c_int,
}

impl Uncancellable {
    pub fn new() -> Self {
        const DISABLE: libc::c_int = if cfg!(target_vendor = "apple") { 0 } else { 1 };
        Self { host_state: swap_cancel_state(DISABLE) }
    }
}

impl Drop for Uncancellable {
    fn drop(&mut self) {
        swap_cancel_state(self.host_state);
    }
}

#[cfg(not(target_os = "android"))]
fn swap_cancel_state(state: libc::c_int) -> libc::c_int {
    unsafe extern "C" {
        safe fn pthread_setcancelstate(state: libc::c_int, old: &mut libc::c_int) -> libc::c_int;
    }
    let mut old = state;
    pthread_setcancelstate(state, &mut old);
    old
}

/// Android cannot cancel a thread.
#[cfg(target_os = "android")]
fn swap_cancel_state(state: libc::c_int) -> libc::c_int {
    state
}
