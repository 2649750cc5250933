//! Decodes JSON by way of a parsed tree. Deserializing straight from text puts a copy of the parser into the module for
//! every saved type, at about 4 kB each, and the module's size is paid for in CPU after each global reset.

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, SeqAccess, Visitor};
use serde_json::{Error, Value as Json};

pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    T::deserialize(Node(&parse(text)?)).map_err(|error| error.to_string())
}

fn parse(text: &str) -> Result<Json, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

/// Each method calls the one visitor method that its type needs, so that the linker can drop the others.
#[derive(Clone, Copy)]
struct Node<'a>(&'a Json);

fn entry<'a>((key, value): (&'a String, &'a Json)) -> (&'a str, Node<'a>) {
    (key, Node(value))
}

impl Node<'_> {
    #[inline(never)]
    fn mismatch(self, wanted: &str) -> Error {
        Error::custom(format_args!("expected {wanted}, found {:.40}", self.0.to_string()))
    }
}

/// A list's items, or an object's values in the order of a struct's fields.
struct Items<'a>(std::vec::IntoIter<Option<&'a Json>>);

impl<'de> Items<'de> {
    #[inline(never)]
    fn of_list(node: Node<'de>) -> Result<Self, Error> {
        let items = node.0.as_array().ok_or_else(|| node.mismatch("a list"))?;
        Ok(Items(Vec::from_iter(items.iter().map(Some)).into_iter()))
    }

    #[inline(never)]
    fn of_object(node: Node<'de>, fields: &[&str]) -> Result<Self, Error> {
        let object = node.0.as_object().ok_or_else(|| node.mismatch("an object"))?;
        Ok(Items(Vec::from_iter(fields.iter().map(|&field| object.get(field))).into_iter()))
    }
}

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let Some(item) = self.0.next() else { return Ok(None) };
        // A field that is left out reads as null where its type allows that, and else takes its default if it has one.
        match seed.deserialize(Node(item.unwrap_or(&Json::Null))) {
            Err(_) if item.is_none() => Ok(None),
            read => read.map(Some),
        }
    }
}

impl<'de> IntoDeserializer<'de, Error> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! leaves {
    ($($read:ident, $visit:ident, $wanted:literal: $($method:ident)+;)+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.0.$read().ok_or_else(|| self.mismatch($wanted))?)
        }
    )+)+};
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Error;

    leaves! {
        as_bool, visit_bool, "true or false": deserialize_bool;
        as_u64, visit_u64, "a count": deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        as_i64, visit_i64, "a whole number": deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        as_f64, visit_f64, "a number": deserialize_f32 deserialize_f64;
        as_str, visit_borrowed_str, "text": deserialize_char deserialize_str deserialize_string deserialize_identifier;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Items::of_list(self)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let items = Items::of_list(self)?;
        if items.0.len() == length { visitor.visit_seq(items) } else { Err(self.mismatch("a list of another length")) }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new(
            self.0.as_object().ok_or_else(|| self.mismatch("an object"))?.iter().map(entry),
        ))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Items::of_object(self, fields)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.deserialize_enum(name, variants, visitor)
    }

    serde::forward_to_deserialize_any! { bytes byte_buf unit unit_struct }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Saved {
        count: u32,
        pair: Option<(f32, String)>,
    }

    #[test]
    fn it_reads_what_the_text_parser_reads_and_refuses_what_that_refuses() {
        let good = [r#"{"count":3,"pair":[1,"é"],"newer":{"a":[]}}"#, r#"{"pair":null}"#];
        let bad = [r#"{"count":-1}"#, r#"{"count":4294967296}"#, r#"{"pair":[1]}"#, r#"{"pair":[1,"a",2]}"#, "7", "{"];
        for text in good.into_iter().chain(bad) {
            assert_eq!(decode::<Saved>(text).ok(), serde_json::from_str(text).ok(), "{text}");
        }
        assert_eq!(decode::<Saved>(r#"{"count":"x"}"#), Err(r#"expected a count, found "x""#.into()));
    }
}
