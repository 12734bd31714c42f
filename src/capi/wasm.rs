//! What only WebAssembly exports. Its host cannot point into its own memory, so it borrows room in
//! ours. The route is for the web page alone, and may change.

use super::{
    call::call,
    maze::{gridplay_maze_rules, read_with_exits},
    pointers::{input, output, output_one},
    status::{gridplay_error, gridplay_status},
};
use crate::maze;
use std::{
    alloc::{Layout, alloc_zeroed, dealloc},
    ffi::c_char,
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

/// The runner's route from `start` while some gates are closed. Of steps that tie he takes the first.
///
/// - `closed`: rows * cols bytes, which are not 0 on the lifts of the closed gates.
/// - `cells`: receives the first `capacity` cells after `start`, up to an exit.
/// - `count`: receives the length of the whole route, which is 0 if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridplay_wasm_route(
    grid: *const c_char,
    rows: usize,
    cols: usize,
    rules: *const gridplay_maze_rules,
    closed: *const u8,
    start: usize,
    cells: *mut u32,
    capacity: usize,
    count: *mut usize,
    error: *mut gridplay_error,
) -> gridplay_status {
    // SAFETY: the caller's pointers are as documented above.
    unsafe {
        call(ptr::null(), error, |run| {
            let grid = read_with_exits(grid, rows, cols, rules, run)?;
            let route = maze::route(&grid, input("closed", closed, rows * cols)?, start, run)?;
            *output_one("count", count)? = route.len();
            let cells = output("cells", cells, capacity.min(route.len()), run)?;
            cells.copy_from_slice(&route[..cells.len()]);
            Ok(())
        })
    }
}
