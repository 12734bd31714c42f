//! Turns the caller's pointers into slices and values.

use crate::{
    error::{Result, error},
    run::{Run, STRIDE},
};
use std::{
    fmt::{Arguments, Display},
    mem::MaybeUninit,
    slice,
};

/// A `struct_size` past this is taken for garbage, and the memory behind it is left unread.
const MAX_STRUCT_SIZE: usize = 4096;

#[inline]
fn check<T>(name: &str, pointer: *const T, len: usize) -> Result<()> {
    if pointer.is_null() {
        Err(error!(NullPointer, "{name} is NULL"))
    } else if !pointer.is_aligned() {
        Err(error!(Invalid, "{name} is not aligned to {} bytes", align_of::<T>()))
    } else if len > isize::MAX as usize / size_of::<T>() {
        Err(error!(Limit, "{name} would have {len} elements, more than memory can hold"))
    } else {
        Ok(())
    }
}

/// Refuses an output early, where only the solver knows how much of it will be written.
pub fn check_room<T>(name: &str, pointer: *mut T, len: usize) -> Result<()> {
    if len == 0 { Ok(()) } else { check(name, pointer, len) }
}

/// # Safety
/// `pointer` is NULL, or points to `len` values that do not change during `'a`.
#[inline]
pub unsafe fn input<'a, T>(name: &str, pointer: *const T, len: usize) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    check(name, pointer, len)?;
    // SAFETY: checked above, and otherwise as the caller promises.
    Ok(unsafe { slice::from_raw_parts(pointer, len) })
}

/// Zeroes the array first, since it may be uninitialised.
///
/// # Safety
/// `pointer` is NULL, or points to room for `len` values that nothing else uses during `'a`.
#[inline]
pub unsafe fn output<'a, T: Copy + Default>(
    name: &str,
    pointer: *mut T,
    len: usize,
    run: &Run,
) -> Result<&'a mut [T]> {
    if len == 0 {
        return Ok(&mut []);
    }
    check(name, pointer, len)?;
    // SAFETY: checked above, and otherwise as the caller promises.
    let room = unsafe { slice::from_raw_parts_mut(pointer.cast::<MaybeUninit<T>>(), len) };
    for part in room.chunks_mut(STRIDE) {
        part.fill(MaybeUninit::new(T::default()));
        run.tick(part.len())?;
    }
    // SAFETY: every element has just been written.
    Ok(unsafe { room.assume_init_mut() })
}

/// [`output`] for one value.
///
/// # Safety
/// As for [`output`].
#[inline]
pub unsafe fn output_one<'a, T: Default>(name: &str, pointer: *mut T) -> Result<&'a mut T> {
    check(name, pointer, 1)?;
    // SAFETY: checked above, and otherwise as the caller promises.
    Ok(unsafe { &mut *pointer.cast::<MaybeUninit<T>>() }.write(T::default()))
}

/// Where the fields of a struct begin.
pub trait Layout {
    const FIELD_OFFSETS: &[usize];
}

/// A struct that may grow at its end.
///
/// # Safety
/// It is `repr(C)`, begins with `struct_size: usize`, and any bytes are valid in it.
pub unsafe trait Extensible: Default + Layout {
    const NAME: &str;
    /// The end of the fields that a caller's struct must have.
    const LEAST_SIZE: usize = size_of::<usize>();
}

/// The size of the caller's struct, once it is seen to be one that this library understands.
///
/// # Safety
/// `pointer` is NULL, or points to as many bytes as its `struct_size` says.
pub unsafe fn declared_size<T: Extensible>(pointer: *const T) -> Result<usize> {
    check(T::NAME, pointer, 1)?;
    // SAFETY: checked above; the size is the first field.
    let size = unsafe { pointer.cast::<usize>().read() };
    let (name, ours) = (T::NAME, size_of::<T>());
    let ends_with_a_field = size >= T::LEAST_SIZE && T::FIELD_OFFSETS.contains(&size);
    if !ends_with_a_field && !(ours..=MAX_STRUCT_SIZE).contains(&size) {
        return Err(error!(
            Invalid,
            "{name}->struct_size is {size}; set it to sizeof, {ours} here"
        ));
    }
    // SAFETY: the byte lies within the caller's struct.
    match (ours..size).find(|&byte| unsafe { pointer.cast::<u8>().add(byte).read() } != 0) {
        Some(byte) => {
            Err(error!(Invalid, "{name} sets byte {byte}, a field that needs a newer gridplay"))
        }
        None => Ok(size),
    }
}

/// Copies the caller's struct, with zero for the fields that it lacks, or for all if it is NULL.
///
/// # Safety
/// As for [`declared_size`].
#[inline]
pub unsafe fn read_extensible<T: Extensible>(pointer: *const T) -> Result<T> {
    let mut value = T::default();
    if !pointer.is_null() {
        // SAFETY: both structs have this many bytes, and any bytes are valid in ours.
        unsafe {
            let size = declared_size(pointer)?.min(size_of::<T>());
            (&raw mut value).cast::<u8>().copy_from(pointer.cast(), size);
        }
    }
    Ok(value)
}

/// Writes those fields of `value` that the caller's struct has.
///
/// # Safety
/// `pointer` is writable, and `size` is its [`declared_size`].
pub unsafe fn write_extensible<T: Extensible>(pointer: *mut T, size: usize, value: T) {
    // SAFETY: both structs have this many bytes.
    unsafe { pointer.cast::<u8>().copy_from((&raw const value).cast(), size.min(size_of::<T>())) }
}

/// The meaning of a field that takes one of a few values, numbered from 0.
pub fn choice<N: PartialEq + Display, T: Copy>(
    name: Arguments,
    value: N,
    choices: &[(N, T)],
) -> Result<T> {
    let found = choices.iter().find(|(number, _)| *number == value).map(|&(_, meaning)| meaning);
    found.ok_or_else(|| error!(Invalid, "{name} is {value}; it must be 0 to {}", choices.len() - 1))
}
