//! WebAssembly has only the standard mode. On any other processor the host must keep to it.

#[derive(Clone, Copy)]
pub struct State;

impl State {
    pub fn set_aside() -> Self {
        Self
    }

    pub fn restore(self) {}
}
