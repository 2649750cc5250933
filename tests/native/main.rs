//! Tests that need the whole crate, or its source.

#[cfg(test)]
mod layers;
