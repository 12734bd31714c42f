//! A WebAssembly host cannot point into its own memory, so it borrows room in ours.

use std::{
    alloc::{Layout, alloc_zeroed, dealloc},
    ptr,
};

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<f64>()).ok()
}

/// `size` zero bytes, aligned for any argument, or NULL if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn gridplay_wasm_allocate(size: usize) -> *mut u8 {
    // SAFETY: the layout's size is not zero.
    layout(size).map_or(ptr::null_mut(), |layout| unsafe { alloc_zeroed(layout) })
}

/// Gives back a block, with the size that was asked for it. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_wasm_free(block: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !block.is_null()) {
        // SAFETY: as the caller promises, the block was allocated with this layout.
        unsafe { dealloc(block, layout) };
    }
}
