//! 64-bit Arm: the mode is in FPCR, where zero is standard, and the flags are in FPSR.

use std::arch::asm;

#[derive(Clone, Copy)]
pub struct State {
    mode: u64,
    flags: u64,
}

impl State {
    /// Enters the standard mode, and returns the state before.
    #[inline]
    pub fn set_aside() -> Self {
        let host = Self::read();
        Self { mode: 0, ..host }.replace(host);
        host
    }

    #[inline]
    pub fn restore(self) {
        self.replace(Self::read());
    }

    #[inline]
    fn read() -> Self {
        let (mode, flags);
        // SAFETY: any program may read these registers.
        unsafe { asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) mode, out(reg) flags) };
        Self { mode, flags }
    }

    #[inline]
    fn replace(self, present: Self) {
        // SAFETY: the mode is the standard one, or is the host's and only the host's code follows.
        unsafe {
            if self.mode != present.mode {
                asm!("msr fpcr, {}", in(reg) self.mode);
            }
            if self.flags != present.flags {
                asm!("msr fpsr, {}", in(reg) self.flags);
            }
        }
    }
}
