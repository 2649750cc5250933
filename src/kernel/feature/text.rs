//! A command's reply. Neighbouring lines that hold tabs become a table.

use std::fmt::{Arguments, Write};

const GAP: usize = 2;

#[derive(Default)]
pub struct Text(String);

/// Adds a line to a [`Text`], with tabs between its cells: `say!(out, "{name}\t{count}")`.
macro_rules! say {
    ($out:expr) => {
        $out.line(format_args!(""))
    };
    ($out:expr, $($format:tt)+) => {
        $out.line(format_args!($($format)+))
    };
}
pub(crate) use say;

impl Text {
    pub fn line(&mut self, line: Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{line}");
    }

    pub fn aligned(&self) -> String {
        let rows: Vec<Vec<&str>> = self.0.lines().map(|line| line.split('\t').collect()).collect();
        let mut out = String::new();
        for table in rows.chunk_by(|above, below| above.len() > 1 && below.len() > 1) {
            let columns: Vec<_> =
                (0..table.iter().map(Vec::len).max().unwrap_or(0)).map(|i| measure(table, i)).collect();
            for row in table {
                for (cell, &(width, is_figures)) in row.iter().zip(&columns) {
                    let padding = width - cell.chars().count();
                    let before = if is_figures { padding } else { 0 };
                    out.extend([&" ".repeat(before), *cell, &" ".repeat(padding - before + GAP)]);
                }
                out.truncate(out.trim_end_matches(' ').len());
                out.push('\n');
            }
        }
        out.trim_end().into()
    }
}

/// A column's width, and whether all below its head are figures, which line up on the right.
fn measure(table: &[Vec<&str>], column: usize) -> (usize, bool) {
    let cells = || table.iter().filter_map(|row| row.get(column));
    let is_figure = |cell: &&str| cell.chars().all(|letter| letter.is_ascii_digit() || "+-.%/".contains(letter));
    (cells().map(|cell| cell.chars().count()).max().unwrap_or(0), cells().count() > 1 && cells().skip(1).all(is_figure))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_has_its_own_columns_with_figures_on_the_right() {
        let mut out = Text::default();
        say!(out, "room\tcpu\tnote");
        say!(out, "W10N10\t0.5\tnaïve");
        say!(out, "E1S1\t12.25\t");
        say!(out);
        say!(out, "a\tb");
        assert_eq!(out.aligned(), "room      cpu  note\nW10N10    0.5  naïve\nE1S1    12.25\n\na  b");
    }
}
