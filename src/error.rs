//! Why a call failed. Building an error never allocates.

use std::{fmt, io::Write, panic};

pub type Result<T> = std::result::Result<T, Error>;

/// Bytes in a message, with its terminating zero.
pub const MESSAGE_SIZE: usize = 247;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    NullPointer,
    Invalid,
    Limit,
    OutOfMemory,
    Cancelled,
    Internal,
    Inaccurate,
}

/// An input array of the C interface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Array {
    Heights = 1,
    Grid,
    Costs,
    Starts,
    Moves,
    Jumps,
    FaceWeights,
    Levels,
    Positions,
    Links,
}

pub struct Error {
    pub kind: Kind,
    /// The bad element, by its array and its index.
    pub element: Option<(Array, usize)>,
    pub message: [u8; MESSAGE_SIZE],
}

impl Error {
    #[cold]
    pub fn new(kind: Kind, text: fmt::Arguments) -> Self {
        let mut message = [0; MESSAGE_SIZE];
        // A message that does not fit is cut short.
        let _ = (&mut message[..MESSAGE_SIZE - 1]).write_fmt(text);
        Self { kind, element: None, message }
    }

    pub fn at(self, array: Array, index: usize) -> Self {
        Self { element: Some((array, index)), ..self }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.message);
        write!(out, "{:?}: {}", self.kind, text.trim_end_matches('\0'))
    }
}

/// `error!(Invalid, "format", ..)` builds an [`Error`] of that [`Kind`].
macro_rules! error {
    ($kind:ident, $($text:tt)+) => {
        $crate::error::Error::new($crate::error::Kind::$kind, format_args!($($text)+))
    };
}
pub(crate) use error;

/// Turns a panic, which is always a bug here, into an error.
pub fn catch_panic(work: impl FnOnce() -> Result<()>) -> Result<()> {
    panic::catch_unwind(panic::AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no detail");
        Err(error!(Internal, "a bug in gridplay: {text}"))
    })
}
