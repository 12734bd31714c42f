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
const X87_FLAGS: u16 = 0x3f;
/// On 64-bit Unix nothing in a call computes with the x87, and reading its flags takes time.
const X87_FLAGS_MAY_CHANGE: bool = !cfg!(all(target_arch = "x86_64", unix));

/// The x87's mode, flags and other state, as `fnstenv` stores them.
type Environment = [u32; 7];
/// The word of an `Environment` that holds the flags.
const STATUS_WORD: usize = 1;

#[derive(Clone, Copy)]
pub struct State {
    sse: u32,
    x87_flags: u16,
    /// Kept only if the x87's mode had to change.
    x87: Option<Environment>,
}

impl State {
    /// Enters the standard mode, and returns the state before.
    #[inline]
    pub fn set_aside() -> Self {
        let sse = read_sse();
        if sse & !SSE_FLAGS != SSE_STANDARD {
            write_sse(SSE_STANDARD);
        }
        let x87_is_standard = read_x87_mode() | X87_EXTENDED == X87_STANDARD;
        Self { sse, x87_flags: read_x87_flags(), x87: (!x87_is_standard).then(set_x87_aside) }
    }

    #[inline]
    pub fn restore(self) {
        if let Some(environment) = self.x87 {
            write_x87(&environment);
        } else if read_x87_flags() != self.x87_flags {
            write_x87_flags(self.x87_flags);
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
fn read_x87_mode() -> u16 {
    let mut mode = 0;
    // SAFETY: this writes the two bytes of `mode`.
    unsafe { asm!("fnstcw [{}]", in(reg) &mut mode, options(nostack)) };
    mode
}

#[inline]
fn read_x87_flags() -> u16 {
    let mut status = 0;
    if X87_FLAGS_MAY_CHANGE {
        // SAFETY: this only reads the status word.
        unsafe { asm!("fnstsw ax", out("ax") status, options(nostack)) };
    }
    status & X87_FLAGS
}

/// No instruction writes the flags alone.
fn write_x87_flags(flags: u16) {
    let mut environment = set_x87_aside();
    environment[STATUS_WORD] &= !u32::from(X87_FLAGS);
    environment[STATUS_WORD] |= u32::from(flags);
    write_x87(&environment);
}

fn write_x87(environment: &Environment) {
    // SAFETY: it was stored with the x87's stack empty, as it is now.
    unsafe { asm!("fldenv [{}]", in(reg) environment, clobber_abi("C")) };
}

#[cold]
fn set_x87_aside() -> Environment {
    let mut environment = [0; 7];
    // SAFETY: this writes the 28 bytes of `environment`. The clobbers empty the x87's stack.
    unsafe {
        asm!("fnstenv [{}]", "fldcw [{}]", in(reg) &mut environment, in(reg) &X87_STANDARD,
            clobber_abi("C"));
    }
    environment
}
