//! Writes nested numbers as JSON. It cannot write anything else, which is what keeps the contract.

use std::fmt::{self, Display, Write};
use std::ops::Range;

/// Room for one colony, so that the text seldom grows.
const USUAL_LENGTH: usize = 8192;
/// Longer than any id.
const KEY_LIMIT: usize = 32;

/// What a stat can be. Anything that is not finite is left out.
pub trait Figure {
    fn figure(self) -> f64;
}

macro_rules! figures {
    ($($type:ty),*) => {
        $(impl Figure for $type {
            fn figure(self) -> f64 {
                self as f64
            }
        })*
    };
}
figures!(u32, u64, usize, i32, i64, f32, f64);

impl Figure for bool {
    fn figure(self) -> f64 {
        self.into()
    }
}

impl<T: Figure> Figure for Option<T> {
    fn figure(self) -> f64 {
        self.map_or(f64::NAN, T::figure)
    }
}

pub struct Writer {
    text: String,
    /// The key and the start of each open object.
    open: Vec<(&'static str, usize)>,
    /// The depth, key and text of each closed object that a later block may add to.
    closed: Vec<(usize, &'static str, Range<usize>)>,
}

impl Default for Writer {
    fn default() -> Writer {
        let mut text = String::with_capacity(USUAL_LENGTH);
        text.push('{');
        Writer { text, open: Vec::new(), closed: Vec::new() }
    }
}

impl Writer {
    pub fn number(&mut self, key: &'static str, value: f64) {
        if value.is_finite() {
            self.key(key);
            self.decimal(value);
        }
    }

    pub fn number_named(&mut self, name: &dyn Display, value: f64) {
        if value.is_finite() {
            self.name(name);
            self.decimal(value);
        }
    }

    /// An object that was written before is taken up again, so that two features can each give keys of it.
    pub fn open(&mut self, key: &'static str) {
        let earlier = self.closed.iter().position(|&(depth, other, _)| depth == self.open.len() && other == key);
        let earlier = earlier.map(|index| self.take_out(index));
        self.open.push((key, self.text.len()));
        match earlier.as_deref().and_then(|object| object.strip_suffix("},")) {
            Some(object) => {
                self.text.push_str(object);
                self.text.extend((!object.ends_with('{')).then_some(','));
            }
            None => {
                self.key(key);
                self.text.push('{');
            }
        }
    }

    pub fn open_named(&mut self, name: &dyn Display) {
        self.open.push(("", self.text.len()));
        self.name(name);
        self.text.push('{');
    }

    pub fn close(&mut self) {
        self.end_object();
        self.text.push(',');
        let Some((key, start)) = self.open.pop() else { return };
        let depth = self.open.len();
        self.closed.retain(|&(other, ..)| other <= depth);
        self.closed.extend((!key.is_empty()).then_some((depth, key, start..self.text.len())));
    }

    pub fn finish(mut self) -> String {
        self.end_object();
        self.text
    }

    /// Every member is written with a comma after it, so that it can be moved whole. The last gives that back.
    fn end_object(&mut self) {
        self.text.truncate(self.text.trim_end_matches(',').len());
        self.text.push('}');
    }

    fn take_out(&mut self, index: usize) -> String {
        let (.., gap) = self.closed.swap_remove(index);
        for (.., later) in self.closed.iter_mut().filter(|(.., other)| other.start >= gap.end) {
            *later = later.start - gap.len()..later.end - gap.len();
        }
        self.text.drain(gap).collect()
    }

    /// A test checks the declared keys.
    fn key(&mut self, key: &str) {
        self.text.push('"');
        self.text.push_str(key);
        self.text.push_str("\":");
    }

    /// A key that is known only at run time. Exporters do not escape keys, so it is made safe here.
    fn name(&mut self, name: &dyn Display) {
        self.text.push('"');
        // Writing to a string cannot fail.
        let _ = write!(SafeKey { end: self.text.len() + KEY_LIMIT, text: &mut self.text }, "{name}");
        self.text.push_str("\":");
    }

    /// At most three decimals. The standard float printer takes many times as long.
    fn decimal(&mut self, value: f64) {
        let thousandths = (value.abs() * 1000.0 + 0.5) as u64;
        if value < 0.0 && thousandths > 0 {
            self.text.push('-');
        }
        self.digits(thousandths / 1000);
        let mut fraction = (thousandths % 1000) as u32;
        if fraction > 0 {
            self.text.push('.');
        }
        while fraction > 0 {
            self.text.push(char::from(b'0' + (fraction / 100) as u8));
            fraction = fraction % 100 * 10;
        }
        self.text.push(',');
    }

    fn digits(&mut self, number: u64) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
    }
}

pub fn is_key_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

struct SafeKey<'a> {
    text: &'a mut String,
    end: usize,
}

impl Write for SafeKey<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        for letter in piece.chars().take(self.end - self.text.len()) {
            self.text.push(if is_key_letter(letter) { letter } else { '_' });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_and_what_is_not_finite_is_left_out() {
        let mut out = Writer::default();
        let values = [f64::NAN, 0.0, -0.0004, 0.0996, -12.05, 0.007, 98_765_432_100.0, f64::INFINITY];
        values.into_iter().enumerate().for_each(|(index, value)| out.number_named(&index, value));
        assert_eq!(out.finish(), r#"{"1":0,"2":0,"3":0.1,"4":-12.05,"5":0.007,"6":98765432100}"#);
    }

    #[test]
    fn a_name_becomes_a_short_and_safe_key() {
        let mut out = Writer::default();
        out.open_named(&"a.b \"ü\"");
        out.close();
        out.number_named(&"x".repeat(100), 1.0);
        assert_eq!(out.finish(), format!(r#"{{"a_b____":{{}},"{}":1}}"#, "x".repeat(32)));
    }

    #[test]
    fn an_object_is_taken_up_again_wherever_it_stands() {
        let mut out = Writer::default();
        for (object, key) in [("a", "x"), ("b", "x"), ("c", ""), ("a", "y"), ("c", "x"), ("b", "y"), ("a", "z")] {
            out.open(object);
            out.number(key, if key.is_empty() { f64::NAN } else { 1.0 });
            out.close();
        }
        assert_eq!(out.finish(), r#"{"c":{"x":1},"b":{"x":1,"y":1},"a":{"x":1,"y":1,"z":1}}"#);
    }
}
