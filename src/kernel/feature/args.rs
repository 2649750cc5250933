//! Typed reading of a command's arguments. Each refusal names the argument, what is valid, and what was given.

use std::fmt::Display;

use serde_json::Value as Json;

use crate::kernel::game::{Pos, Resource, RoomName, Tile, find_resource};
use crate::kernel::reasons::{Named, Reason};
use crate::kernel::world::{Room, World};

const QUOTE_LIMIT: usize = 40;
const A_RESOURCE: &str = "a resource as the game names it, such as energy, H or XGH2O";

/// Why a command did nothing.
#[derive(Debug, PartialEq)]
pub struct Refusal(pub String);

pub type Outcome<T = ()> = Result<T, Refusal>;

impl<R: Reason> From<R> for Refusal {
    fn from(reason: R) -> Refusal {
        Refusal((&reason as &dyn Reason).to_string())
    }
}

/// A value as it was typed, cut short.
pub fn quote(value: &Json) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTE_LIMIT) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub struct Args<'a> {
    params: &'a [&'static str],
    values: &'a [Json],
}

impl<'a> Args<'a> {
    /// Refuses surplus arguments. A missing one is refused when it is read, with what would be valid.
    pub fn new(params: &'a [&'static str], values: &'a [Json]) -> Outcome<Args<'a>> {
        match values.get(params.len()) {
            Some(surplus) => Err(Refusal(format!("{} is one argument too many", quote(surplus)))),
            None => Ok(Args { params, values }),
        }
    }

    /// False too for `null`.
    pub fn has(&self, index: usize) -> bool {
        self.values.get(index).is_some_and(|value| !value.is_null())
    }

    pub fn raw(&self, index: usize) -> Option<&'a Json> {
        self.values.get(index)
    }

    /// Whether the argument is this word, in any letter case.
    pub fn is(&self, index: usize, word: &str) -> bool {
        self.str(index).is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    fn str(&self, index: usize) -> Option<&'a str> {
        self.raw(index)?.as_str().map(str::trim)
    }

    /// `valid` completes "the argument must be ...".
    pub fn refuse(&self, index: usize, valid: &dyn Display) -> Refusal {
        let name = self.params.get(index).map_or("the argument", |param| param.trim_end_matches('?'));
        Refusal(match self.raw(index) {
            Some(given) => format!("{name} must be {valid}, not {}", quote(given)),
            None => format!("{name} is missing; it must be {valid}"),
        })
    }

    pub fn text(&self, index: usize, valid: &str) -> Outcome<&'a str> {
        self.str(index).ok_or_else(|| self.refuse(index, &valid))
    }

    /// One text, or an array of them.
    pub fn texts(&self, index: usize, valid: &str) -> Outcome<Vec<&'a str>> {
        let Some(items) = self.raw(index).and_then(Json::as_array) else { return Ok(vec![self.text(index, valid)?]) };
        items.iter().map(Json::as_str).collect::<Option<_>>().ok_or_else(|| self.refuse(index, &valid))
    }

    pub fn whole(&self, index: usize, least: u32, most: u32) -> Outcome<u32> {
        let fits = |number: &f64| number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(number);
        let number = self.raw(index).and_then(Json::as_f64).filter(fits).map(|number| number as u32);
        number.ok_or_else(|| self.refuse(index, &format_args!("a whole number from {least} to {most}")))
    }

    pub fn number(&self, index: usize, least: f64, most: f64) -> Outcome<f64> {
        let number = self.raw(index).and_then(Json::as_f64).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.refuse(index, &format_args!("a number from {} to {}", least as i64, most as i64)))
    }

    pub fn resource(&self, index: usize) -> Outcome<Resource> {
        self.str(index).and_then(find_resource).ok_or_else(|| self.refuse(index, &A_RESOURCE))
    }

    /// One resource, or an array of at least one.
    pub fn resources(&self, index: usize) -> Outcome<Vec<Resource>> {
        let found: Option<Vec<_>> = self.texts(index, A_RESOURCE)?.into_iter().map(find_resource).collect();
        found.filter(|found| !found.is_empty()).ok_or_else(|| self.refuse(index, &A_RESOURCE))
    }

    /// Where a visible object is, or a place that is written out.
    pub fn place(&self, index: usize, world: &World) -> Outcome<Pos> {
        let find = |text: &str| text.parse().ok().or_else(|| world.host().resolve(text).map(|(_, pos)| pos));
        let valid = "a visible game object, its id, or a place such as \"W7N3:20,31\"";
        self.str(index).and_then(find).ok_or_else(|| self.refuse(index, &valid))
    }

    /// A tile, given as two arguments.
    pub fn tile(&self, index: usize) -> Outcome<Tile> {
        let (x, y) = (self.whole(index, 0, 49)?, self.whole(index + 1, 0, 49)?);
        Ok(Tile::new(x as i32, y as i32).unwrap_or_default())
    }

    /// The place of the argument among `words`.
    pub fn choice(&self, index: usize, words: &[&str]) -> Outcome<usize> {
        let place = words.iter().position(|word| self.is(index, word));
        place.ok_or_else(|| self.refuse(index, &format_args!("one of {}", words.join(", "))))
    }

    pub fn named<T: Named>(&self, index: usize) -> Outcome<T> {
        self.choice(index, T::NAMES).map(|place| T::ALL[place])
    }

    /// Any room's name, in any letter case.
    pub fn room(&self, index: usize) -> Outcome<RoomName> {
        self.str(index)
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| self.refuse(index, &"a room name such as W1N1"))
    }

    /// A colony by name. It may be left out when there is only one.
    pub fn colony<'w>(&self, index: usize, world: &'w World) -> Outcome<&'w Room> {
        match self.colonies(index, world)?[..] {
            [room] => Ok(room),
            _ => Err(self.no_colony(index, world)),
        }
    }

    /// The named colony, or all when none is named.
    pub fn colonies<'w>(&self, index: usize, world: &'w World) -> Outcome<Vec<&'w Room>> {
        let is_meant = |room: &&Room| !self.has(index) || self.is(index, &room.name.to_string());
        let rooms: Vec<_> = world.colonies().filter(is_meant).collect();
        if rooms.is_empty() { Err(self.no_colony(index, world)) } else { Ok(rooms) }
    }

    fn no_colony(&self, index: usize, world: &World) -> Refusal {
        let names: Vec<_> = world.colonies().map(|room| room.name.to_string()).collect();
        if names.is_empty() {
            return Refusal("there is no colony; place a spawn first".into());
        }
        self.refuse(index, &format_args!("one of our colonies ({})", names.join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn whole(values: &[Json]) -> Result<u32, String> {
        Args::new(&["ticks?"], values).and_then(|args| args.whole(0, 1, 9)).map_err(|Refusal(cause)| cause)
    }

    #[test]
    fn a_number_must_be_whole_and_in_range() {
        assert_eq!([whole(&[json!(1)]), whole(&[json!(9.0)])], [Ok(1), Ok(9)]);
        for bad in [json!(0), json!(10), json!(1.5), json!(-1), json!(1e300), json!("3"), json!(null), json!([3])] {
            assert_eq!(
                whole(std::slice::from_ref(&bad)),
                Err(format!("ticks must be a whole number from 1 to 9, not {bad}"))
            );
        }
    }

    #[test]
    fn a_missing_or_surplus_argument_is_named() {
        assert_eq!(whole(&[]), Err("ticks is missing; it must be a whole number from 1 to 9".into()));
        assert_eq!(whole(&[json!(1), json!("x")]), Err("\"x\" is one argument too many".into()));
    }

    #[test]
    fn a_long_value_is_cut_between_letters() {
        assert_eq!(quote(&json!("é".repeat(100))), format!("\"{}...", "é".repeat(39)));
    }
}
