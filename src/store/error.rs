//! The decoder's error. Every field of every saved type passes one on, so it is of no size, and its cause waits here.

use std::cell::RefCell;
use std::fmt;

use serde::de::Expected;

thread_local! {
    static CAUSE: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Debug)]
pub(super) struct Error;

impl Error {
    #[inline(never)]
    fn new(cause: &dyn fmt::Display) -> Error {
        CAUSE.set(cause.to_string());
        Error
    }

    #[inline(never)]
    fn missing(index: usize) -> Error {
        Error::new(&format_args!("field {} of a record is missing", index + 1))
    }

    pub fn into_cause(self) -> String {
        CAUSE.take()
    }
}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Error {
        Error::new(&cause)
    }

    #[inline(always)]
    fn invalid_length(index: usize, _: &dyn Expected) -> Error {
        Error::missing(index)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        CAUSE.with_borrow(|cause| f.write_str(cause))
    }
}

impl std::error::Error for Error {}
