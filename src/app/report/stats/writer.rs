//! Writes nested numbers as JSON. It cannot write anything else, which is what keeps the contract.

use std::fmt::{self, Display, Write};

/// Room for one colony, so that the text seldom grows.
const USUAL_LENGTH: usize = 8192;
/// Longer than any id.
const KEY_LIMIT: usize = 32;

/// What a stat can be. Anything that is not finite is left out.
pub(super) trait Figure {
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

pub(super) struct Writer(String);

impl Writer {
    pub fn new() -> Writer {
        let mut text = String::with_capacity(USUAL_LENGTH);
        text.push('{');
        Writer(text)
    }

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

    pub fn open(&mut self, key: &'static str) {
        self.key(key);
        self.0.push('{');
    }

    pub fn open_named(&mut self, name: &dyn Display) {
        self.name(name);
        self.0.push('{');
    }

    pub fn close(&mut self) {
        self.0.push('}');
    }

    pub fn finish(mut self) -> String {
        self.close();
        self.0
    }

    fn begin_key(&mut self) {
        self.0.push_str(if self.0.ends_with('{') { "\"" } else { ",\"" });
    }

    /// A test checks the declared keys.
    fn key(&mut self, key: &str) {
        self.begin_key();
        self.0.push_str(key);
        self.0.push_str("\":");
    }

    /// A key that is known only at run time. Exporters do not escape keys, so it is made safe here.
    fn name(&mut self, name: &dyn Display) {
        self.begin_key();
        // Writing to a string cannot fail.
        let _ = write!(SafeKey { end: self.0.len() + KEY_LIMIT, text: &mut self.0 }, "{name}");
        self.0.push_str("\":");
    }

    /// At most three decimals. The standard float printer takes many times as long.
    fn decimal(&mut self, value: f64) {
        let thousandths = (value.abs() * 1000.0 + 0.5) as u64;
        if value < 0.0 && thousandths > 0 {
            self.0.push('-');
        }
        self.digits(thousandths / 1000);
        let mut fraction = (thousandths % 1000) as u32;
        if fraction > 0 {
            self.0.push('.');
        }
        while fraction > 0 {
            self.0.push(char::from(b'0' + (fraction / 100) as u8));
            fraction = fraction % 100 * 10;
        }
    }

    fn digits(&mut self, number: u64) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.0.push(char::from(b'0' + (number % 10) as u8));
    }
}

pub(super) fn is_key_letter(letter: char) -> bool {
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
        let mut out = Writer::new();
        let values = [f64::NAN, 0.0, -0.0004, 0.0996, -12.05, 0.007, 98_765_432_100.0, f64::INFINITY];
        values.into_iter().enumerate().for_each(|(index, value)| out.number_named(&index, value));
        assert_eq!(out.finish(), r#"{"1":0,"2":0,"3":0.1,"4":-12.05,"5":0.007,"6":98765432100}"#);
    }

    #[test]
    fn a_name_becomes_a_short_and_safe_key() {
        let mut out = Writer::new();
        out.open_named(&"a.b \"ü\"");
        out.close();
        out.number_named(&"x".repeat(100), 1.0);
        assert_eq!(out.finish(), format!(r#"{{"a_b____":{{}},"{}":1}}"#, "x".repeat(32)));
    }
}
