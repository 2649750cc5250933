//! The types that a setting can have, and the macro that declares a group of keys.

use std::any::Any;

use serde_json::Value as Json;

use super::Preset;
use crate::kernel::reasons::Named;

/// The least and greatest number that a key takes, or the length of its text.
pub type Range = (f64, f64);

pub trait Value {
    fn get(&self) -> Json;
    /// Takes `json` if it is of the right type and in range.
    fn set(&mut self, json: &Json, range: Range) -> Option<()>;
    /// What `set` accepts, in words.
    fn valid(&self, range: Range) -> String;
}

fn number_in(json: &Json, (low, high): Range) -> Option<f64> {
    json.as_f64().filter(|number| (low..=high).contains(number))
}

impl Value for u32 {
    fn get(&self) -> Json {
        Json::from(*self)
    }

    fn set(&mut self, json: &Json, range: Range) -> Option<()> {
        *self = number_in(json, range).filter(|number| number.fract() == 0.0)? as u32;
        Some(())
    }

    fn valid(&self, (low, high): Range) -> String {
        format!("a whole number from {low} to {high}")
    }
}

impl Value for f32 {
    fn get(&self) -> Json {
        // Widening 0.2 as it is would show 0.20000000298023224.
        Json::from((f64::from(*self) * 1e4).round() / 1e4)
    }

    fn set(&mut self, json: &Json, range: Range) -> Option<()> {
        *self = number_in(json, range)? as f32;
        Some(())
    }

    fn valid(&self, (low, high): Range) -> String {
        format!("a number from {low} to {high}")
    }
}

impl Value for bool {
    fn get(&self) -> Json {
        Json::from(*self)
    }

    fn set(&mut self, json: &Json, _: Range) -> Option<()> {
        *self = json.as_bool()?;
        Some(())
    }

    fn valid(&self, _: Range) -> String {
        "true or false".into()
    }
}

impl Value for String {
    fn get(&self) -> Json {
        Json::from(self.as_str())
    }

    fn set(&mut self, json: &Json, (_, most): Range) -> Option<()> {
        // The game measures text as JavaScript does.
        *self = json.as_str().filter(|text| text.encode_utf16().count() <= most as usize)?.into();
        Some(())
    }

    fn valid(&self, (_, most): Range) -> String {
        format!("text of up to {most} characters")
    }
}

impl<T: Named> Value for T {
    fn get(&self) -> Json {
        Json::from(self.name())
    }

    fn set(&mut self, json: &Json, _: Range) -> Option<()> {
        *self = T::from_name(json.as_str()?)?;
        Some(())
    }

    fn valid(&self, _: Range) -> String {
        format!("one of {}", T::NAMES.join(", "))
    }
}

/// One key, with access to its value.
pub struct Key<'a> {
    pub name: &'static str,
    pub doc: &'static str,
    pub range: Range,
    /// It cannot be set for one room.
    pub is_empire_wide: bool,
    pub value: &'a mut dyn Value,
}

impl Key<'_> {
    /// The part of its name before the dot.
    pub fn group(&self) -> &'static str {
        super::group_of(self.name)
    }
}

/// The settings of one feature, as [`group!`] declares them.
pub trait SettingsGroup: Any {
    fn of(preset: Preset) -> &'static Self
    where
        Self: Sized;

    fn keys(&mut self) -> Vec<Key<'_>>;
}

/// How a feature lists a group of its own: `declare::<EconomySettings>`.
pub type Declaration = fn(Preset) -> Box<dyn SettingsGroup>;

pub fn declare<T: SettingsGroup + Clone>(preset: Preset) -> Box<dyn SettingsGroup> {
    Box::new(T::of(preset).clone())
}

/// Declares a struct of settings: `/// doc` `field: type = "group.key", pilot P, growth G, range LOW, HIGH;`.
/// Only numbers and texts have a range. A key that cannot differ by colony is written `"group.key" for empire`.
macro_rules! group {
    ($name:ident {
        $($(#[doc = $doc:literal])+
        $field:ident: $type:ty = $key:literal $(for $scope:ident)?, pilot $pilot:expr, growth $growth:expr $(, range $low:expr, $high:expr)?;)*
    }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)*
        }

        impl $name {
            pub const PILOT: Self = Self { $($field: $pilot,)* };
            pub const GROWTH: Self = Self { $($field: $growth,)* };
        }

        impl $crate::kernel::settings::SettingsGroup for $name {
            fn of(preset: $crate::kernel::settings::Preset) -> &'static Self {
                match preset {
                    $crate::kernel::settings::Preset::Pilot => const { &Self::PILOT },
                    $crate::kernel::settings::Preset::Growth => const { &Self::GROWTH },
                }
            }

            fn keys(&mut self) -> Vec<$crate::kernel::settings::Key<'_>> {
                vec![$($crate::kernel::settings::Key {
                    name: $key,
                    doc: concat!($($doc),+),
                    range: [$(($low as f64, $high as f64),)? (0.0, 0.0)][0],
                    is_empire_wide: matches!(stringify!($($scope)?), "empire"),
                    value: &mut self.$field,
                },)*]
            }
        }
    };
}
pub(crate) use group;
