//! Shapes in the format of `RoomVisual.import`, so that a whole room crosses to the game in one call.

use std::fmt::{Arguments, Display, Write};

use crate::kernel::game::Tile;

/// The game throws past 512,000 characters a room. The rest is left to the operator's own drawing.
const SIZE_LIMIT: usize = 400_000;

/// In tiles; whole numbers are their centres.
#[derive(Clone, Copy)]
pub struct Point(pub f32, pub f32);

impl From<Tile> for Point {
    fn from(tile: Tile) -> Point {
        Point(tile.x() as f32, tile.y() as f32)
    }
}

impl Point {
    pub fn moved(self, right: f32, down: f32) -> Point {
        Point(self.0 + right, self.1 + down)
    }
}

/// A CSS colour. `#rrggbbaa` makes it translucent.
#[derive(Clone, Copy)]
pub struct Color(pub &'static str);

impl Color {
    pub const TEXT: Color = Color("#e6e6e6");
    pub const PANEL: Color = Color("#101418cc");
    pub const TRACK: Color = Color("#3a4048");
    pub const GOOD: Color = Color("#5fbf77");
    pub const WARNING: Color = Color("#e8a33d");
    pub const BAD: Color = Color("#e5594f");
    pub const ENERGY: Color = Color("#ffe56d");
    pub const INFO: Color = Color("#6fb1e8");
}

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn lines(&self) -> &str {
        &self.0
    }

    /// From its upper left corner.
    pub fn rect(&mut self, Point(x, y): Point, width: f32, height: f32, Color(fill): Color) {
        self.shape(format_args!(r#""t":"r","x":{x},"y":{y},"w":{width},"h":{height},"s":{{"fill":"{fill}""#));
    }

    pub fn circle(&mut self, Point(x, y): Point, radius: f32, Color(fill): Color) {
        self.shape(format_args!(r#""t":"c","x":{x},"y":{y},"s":{{"radius":{radius},"fill":"{fill}""#));
    }

    pub fn line(&mut self, Point(x1, y1): Point, Point(x2, y2): Point, width: f32, Color(color): Color) {
        let ends = format_args!(r#""x1":{x1},"y1":{y1},"x2":{x2},"y2":{y2}"#);
        self.shape(format_args!(r#""t":"l",{ends},"s":{{"width":{width},"color":"{color}""#));
    }

    /// Starts at a point on its baseline.
    pub fn text(&mut self, start: Point, size: f32, color: Color, text: &dyn Display) {
        self.write(start, size, color, "left", text);
    }

    /// Centred on a point.
    pub fn label(&mut self, centre: Point, size: f32, color: Color, text: &dyn Display) {
        self.write(centre.moved(0.0, size * 0.35), size, color, "center", text);
    }

    /// A bar that is filled to `value` out of `most`.
    pub fn gauge(&mut self, corner: Point, (width, height): (f32, f32), (value, most): (f32, f32), color: Color) {
        self.rect(corner, width, height, Color::TRACK);
        if value > 0.0 && most > 0.0 {
            self.rect(corner, width * (value / most).min(1.0), height, color);
        }
    }

    fn write(&mut self, Point(x, y): Point, size: f32, Color(color): Color, align: &str, text: &dyn Display) {
        let text = serde_json::Value::String(text.to_string());
        let style = format_args!(r#""font":"{size} monospace","color":"{color}","align":"{align}""#);
        self.shape(format_args!(r#""t":"t","text":{text},"x":{x},"y":{y},"s":{{{style}"#));
    }

    /// `fields` ends inside the style, which is closed here.
    fn shape(&mut self, fields: Arguments) {
        if self.0.len() < SIZE_LIMIT {
            // Writing to a string cannot fail.
            let _ = writeln!(self.0, r#"{{{fields},"opacity":1}}}}"#);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_is_a_line_of_json_whatever_its_text() {
        let (mut canvas, at) = (Canvas::default(), Point::from(Tile::CENTRE));
        canvas.label(at, 0.5, Color::TEXT, &"a \"sign\"\nwith \\");
        canvas.circle(at, 0.3, Color::GOOD);
        canvas.line(at, at.moved(1.0, 1.0), 0.1, Color::GOOD);
        canvas.gauge(at, (2.0, 0.2), (7.0, 0.0), Color::ENERGY);
        canvas.gauge(at, (2.0, 0.2), (7.0, 5.0), Color::ENERGY);
        let shapes: Vec<serde_json::Value> =
            canvas.lines().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(shapes.len(), 6);
        assert_eq!(shapes[0]["text"], "a \"sign\"\nwith \\");
        assert_eq!(shapes[5]["w"], 2);
    }

    #[test]
    fn drawing_stops_short_of_the_size_at_which_the_game_throws() {
        let mut canvas = Canvas::default();
        (0..20_000).for_each(|_| canvas.rect(Point(1.0, 1.0), 1.0, 1.0, Color::PANEL));
        assert!((SIZE_LIMIT..512_000).contains(&canvas.lines().len()));
    }
}
