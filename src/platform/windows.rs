//! Windows, through kernel32 alone.

use super::Job;
use std::{
    ffi::{CStr, c_char, c_void},
    marker::PhantomData,
    ptr,
    time::Instant,
};

type Handle = *mut c_void;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateThread(
        attributes: *const c_void,
        stack_size: usize,
        run: extern "system" fn(*const c_void) -> u32,
        argument: *const c_void,
        flags: u32,
        id: *mut u32,
    ) -> Handle;
    fn WaitForSingleObject(object: Handle, milliseconds: u32) -> u32;
    fn CloseHandle(object: Handle) -> i32;
    fn GetCurrentProcess() -> Handle;
    fn GetProcessAffinityMask(process: Handle, allowed: &mut usize, present: &mut usize) -> i32;
    fn GetEnvironmentVariableA(name: *const c_char, value: *mut u8, size: u32) -> u32;
}

/// A running thread, which is joined when this is dropped.
pub struct Thread<'a>(Handle, PhantomData<&'a Job<'a>>);

impl<'a> Thread<'a> {
    /// # Safety
    /// The result must be dropped, since the thread borrows `job` until then.
    pub unsafe fn start(job: &'a Job<'a>) -> Option<Self> {
        extern "system" fn run(job: *const c_void) -> u32 {
            // SAFETY: this is `start`'s argument, which outlives the thread.
            (unsafe { *job.cast::<Job>() })();
            0
        }
        let argument = ptr::from_ref(job).cast();
        // SAFETY: the attributes and the id may be NULL.
        let handle = unsafe { CreateThread(ptr::null(), 0, run, argument, 0, ptr::null_mut()) };
        (!handle.is_null()).then(|| Self(handle, PhantomData))
    }
}

impl Drop for Thread<'_> {
    fn drop(&mut self) {
        const INFINITE: u32 = u32::MAX;
        // SAFETY: `start` made the handle, and it is closed only here.
        unsafe {
            WaitForSingleObject(self.0, INFINITE);
            CloseHandle(self.0);
        }
    }
}

/// `None` if the process spans several groups of processors, since it then has no one mask.
pub fn processors() -> Option<usize> {
    let (mut allowed, mut present) = (0, 0);
    // SAFETY: a process's handle to itself is always valid.
    unsafe { GetProcessAffinityMask(GetCurrentProcess(), &mut allowed, &mut present) };
    (allowed != 0).then_some(allowed.count_ones() as usize)
}

/// `value` must be under 32 bytes.
pub fn variable_is(name: &CStr, value: &CStr) -> bool {
    let mut found = [0; 32];
    // SAFETY: `name` is a C string, and the size is that of `found`.
    let length =
        unsafe { GetEnvironmentVariableA(name.as_ptr(), found.as_mut_ptr(), found.len() as u32) };
    found.get(..length as usize) == Some(value.to_bytes())
}

pub fn now() -> Option<Instant> {
    Some(Instant::now())
}

/// Windows has no cancelling to hold off.
pub struct Uncancellable;

impl Uncancellable {
    pub fn new() -> Self {
        Self
    }
}
