//! The paths of our own keys, by which the loader tells them from the player's.

use super::{Outline, describe};

#[derive(Default)]
struct Paths {
    open: Vec<&'static str>,
    lines: Vec<String>,
}

impl Outline for Paths {
    fn key(&mut self, key: &'static str, _: &str) {
        self.open(key);
        self.lines.push(self.open.join("."));
        self.close();
    }

    fn open(&mut self, key: &'static str) {
        self.open.push(if key.starts_with('<') { "*" } else { key });
    }

    fn close(&mut self) {
        self.open.pop();
    }
}

/// One path a line, with `*` for any name.
pub fn declared() -> String {
    let mut paths = Paths::default();
    describe(&mut paths);
    paths.lines.join("\n")
}
