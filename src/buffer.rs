//! The only heap storage that solvers use: it counts against the memory limit and never aborts.

use crate::{
    error::{Result, error},
    run::{Resources, Run, STRIDE},
};
use bytemuck::Zeroable;
use std::ops::{Deref, DerefMut};

pub struct Buffer<'a, T> {
    items: Vec<T>,
    resources: &'a Resources,
}

impl<'a, T: Copy> Buffer<'a, T> {
    pub fn new(run: &Run<'a>) -> Self {
        Self { items: Vec::new(), resources: run.resources }
    }

    pub fn with_capacity(run: &Run<'a>, capacity: usize) -> Result<Self> {
        let mut buffer = Self::new(run);
        buffer.grow(capacity)?;
        Ok(buffer)
    }

    // One copy for each type, and not for each caller, keeps the library small.
    #[inline(never)]
    pub fn filled(run: &Run<'a>, len: usize, value: T) -> Result<Self> {
        let mut buffer = Self::with_capacity(run, len)?;
        // Touching fresh pages is slow enough that a cancel must be heard meanwhile.
        for start in (0..len).step_by(STRIDE) {
            let end = len.min(start + STRIDE);
            buffer.items.resize(end, value);
            run.tick(end - start)?;
        }
        Ok(buffer)
    }

    /// The system hands out zeroed pages as they are first touched, so a large buffer of which
    /// little is used costs little.
    pub fn zeroed(run: &Run<'a>, len: usize) -> Result<Self>
    where
        T: Zeroable,
    {
        let items = claim::<T, _>(run.resources, len, || bytemuck::try_zeroed_vec(len).ok())?;
        Ok(Self { items, resources: run.resources })
    }

    pub fn from_fn(run: &Run<'a>, len: usize, mut item: impl FnMut(usize) -> T) -> Result<Self> {
        let mut buffer = Self::with_capacity(run, len)?;
        for start in (0..len).step_by(STRIDE) {
            let end = len.min(start + STRIDE);
            run.for_this_cpu(
                #[inline(always)]
                |_| buffer.items.extend((start..end).map(&mut item)),
            );
            run.tick(end - start)?;
        }
        Ok(buffer)
    }

    pub fn mapped<U: Copy>(run: &Run<'a>, source: &[U], item: impl Fn(U) -> T) -> Result<Self> {
        let mut buffer = Self::with_capacity(run, source.len())?;
        for part in source.chunks(STRIDE) {
            let items = part.iter().map(|&value| item(value));
            run.for_this_cpu(
                #[inline(always)]
                |_| buffer.items.extend(items),
            );
            run.tick(part.len())?;
        }
        Ok(buffer)
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.grow(self.items.len() / 2 + 64)?;
        }
        self.items.push(item);
        Ok(())
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&T) -> bool) {
        self.items.retain(is_kept);
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Adds room for `extra` items to a full buffer.
    #[inline(never)]
    fn grow(&mut self, extra: usize) -> Result<()> {
        claim::<T, _>(self.resources, extra, || self.items.try_reserve_exact(extra).ok())
    }
}

/// Counts `len` items against the limit, and then asks the system for them.
fn claim<T, R>(
    resources: &Resources,
    len: usize,
    allocate: impl FnOnce() -> Option<R>,
) -> Result<R> {
    let bytes = len.saturating_mul(size_of::<T>());
    resources.take_memory(bytes)?;
    allocate().ok_or_else(|| {
        resources.return_memory(bytes);
        error!(OutOfMemory, "the system refused {bytes} more bytes of memory")
    })
}

impl<T> Drop for Buffer<'_, T> {
    fn drop(&mut self) {
        if self.items.capacity() > 0 {
            self.resources.return_memory(self.items.capacity() * size_of::<T>());
        }
    }
}

impl<T> Deref for Buffer<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
