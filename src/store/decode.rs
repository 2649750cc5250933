//! Decodes JSON by way of a parsed tree. Deserializing straight from text puts a copy of the parser into the module for
//! every saved type, at about 4 kB each, and the module's size is paid for in CPU after each global reset.

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, SeqAccess, Visitor};
use serde_json::Value as Json;

use super::error::Error;

pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    decode_tree(&parse(text)?)
}

pub(super) fn decode_tree<T: DeserializeOwned>(tree: &Json) -> Result<T, String> {
    T::deserialize(Node(tree)).map_err(Error::into_cause)
}

pub(super) fn parse(text: &str) -> Result<Json, String> {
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

/// A list's items, or an object's values in the order of a struct's fields, which takes far less code than by key.
/// A field that is left out must have a default, even if it is an `Option`.
enum Items<'a> {
    List(&'a [Json]),
    Fields(&'a Json, &'static [&'static str]),
}

impl<'de> Items<'de> {
    #[inline(never)]
    fn of_list(node: Node<'de>, length: Option<usize>) -> Result<Self, Error> {
        let items = node.0.as_array().ok_or_else(|| node.mismatch("a list"))?;
        let fits = length.is_none_or(|length| length == items.len());
        if fits { Ok(Items::List(items)) } else { Err(node.mismatch("a list of another length")) }
    }

    #[inline(never)]
    fn of_object(node: Node<'de>, fields: &'static [&'static str]) -> Result<Self, Error> {
        if node.0.is_object() { Ok(Items::Fields(node.0, fields)) } else { Err(node.mismatch("an object")) }
    }

    #[inline(never)]
    fn take(&mut self) -> Option<&'de Json> {
        match self {
            Items::List(items) => items.split_off_first(),
            Items::Fields(object, fields) => object.get(fields.split_off_first()?),
        }
    }
}

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        match self.take() {
            Some(item) => seed.deserialize(Node(item)).map(Some),
            None => Ok(None),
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
        self.0.deserialize_any(visitor).map_err(Error::custom)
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
        visitor.visit_seq(Items::of_list(self, None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Items::of_list(self, Some(length))?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new(
            self.0.as_object().ok_or_else(|| self.mismatch("an object"))?.iter().map(entry),
        ))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_seq(Items::of_object(self, fields)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.deserialize_enum(name, variants, visitor).map_err(Error::custom)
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
    fn a_field_that_is_left_out_does_not_shift_the_others() {
        #[derive(Debug, PartialEq, Deserialize)]
        struct Strict {
            #[serde(default)]
            note: Option<String>,
            count: u32,
        }
        assert_eq!(decode(r#"{"count":2}"#), Ok(Strict { note: None, count: 2 }));
        assert_eq!(decode::<Strict>(r#"{"note":"a"}"#), Err("field 2 of a record is missing".into()));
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
