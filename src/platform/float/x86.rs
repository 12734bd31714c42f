//! x86 has two units, each with a mode. Rust computes with SSE, but 32-bit code and some C
//! libraries' logarithms use the x87 too.

use std::arch::asm;

/// Every trap masked, rounding to nearest, and nothing flushed to zero.
const SSE_STANDARD: u32 = 0x1f80;
const SSE_FLAGS: u32 = 0x3f;

/// Every trap masked, rounding to nearest, and extended precision.
const X87_STANDARD: u16 = 0x037f;
/// Without this bit the precision is that of a double, as Windows has it, which serves as well.
const X87_EXTENDED: u16 = 0x0100;

#[derive(Clone, Copy)]
pub struct State {
    sse: u32,
    /// The x87's mode and flags, if its mode had to change.
    x87: Option<[u32; 7]>,
}

impl State {
    /// Enters the standard mode, and returns the state before.
    #[inline]
    pub fn set_aside() -> Self {
        let sse = read_sse();
        if sse & !SSE_FLAGS != SSE_STANDARD {
            write_sse(SSE_STANDARD);
        }
        Self { sse, x87: (read_x87() | X87_EXTENDED != X87_STANDARD).then(set_x87_aside) }
    }

    #[inline]
    pub fn restore(self) {
        if let Some(environment) = self.x87 {
            // SAFETY: it was stored with the x87's stack empty, as it is now.
            unsafe { asm!("fldenv [{}]", in(reg) &environment, clobber_abi("C")) };
        }
        if read_sse() != self.sse {
            write_sse(self.sse);
        }
    }
}

#[inline]
fn read_sse() -> u32 {
    let mut state = 0;
    // SAFETY: this writes the four bytes of `state`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &mut state, options(nostack)) };
    state
}

#[inline]
fn write_sse(state: u32) {
    // SAFETY: the mode is the standard one, or is the host's and only the host's code follows.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &state, options(nostack)) };
}

#[inline]
fn read_x87() -> u16 {
    let mut mode = 0;
    // SAFETY: this writes the two bytes of `mode`.
    unsafe { asm!("fnstcw [{}]", in(reg) &mut mode, options(nostack)) };
    mode
}

#[cold]
fn set_x87_aside() -> [u32; 7] {
    let mut environment = [0; 7];
    // SAFETY: this writes the 28 bytes of `environment`. The clobbers empty the x87's stack.
    unsafe {
        asm!("fnstenv [{}]", "fldcw [{}]", in(reg) &mut environment, in(reg) &X87_STANDARD,
            clobber_abi("C"));
    }
    environment
}
