//! Tests that need the whole crate, or its source.

mod layers;
