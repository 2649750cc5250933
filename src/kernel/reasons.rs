//! How a refusal is told: every owner declares its own with [`reasons!`], and `debug.why` prints them alike.

use std::fmt;

/// A typed cause that carries its figures. It becomes text only when someone asks.
pub trait Reason {
    /// The variant's name: stable, and fit for searching the source.
    fn code(&self) -> &'static str;
    /// What is the case, with its figures.
    fn fact(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
    /// What would change it.
    fn remedy(&self) -> &'static str;
}

impl fmt::Display for dyn Reason + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fact(f)?;
        match self.remedy() {
            "" => Ok(()),
            remedy => write!(f, ". Remedy: {remedy}"),
        }
    }
}

/// Declares an enum of reasons: `Variant { figure: u32 } => "fact with {figure}", "remedy";`.
/// A reason that needs no remedy gives an empty one.
macro_rules! reasons {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($variant:ident $({ $($field:ident: $type:ty),* $(,)? })? => $fact:literal, $remedy:literal;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis enum $name {
            $($variant $({ $($field: $type),* })?,)*
        }

        impl $crate::kernel::reasons::Reason for $name {
            fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($variant),)*
                }
            }

            fn fact(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant $({ $($field),* })? => write!(f, $fact),)*
                }
            }

            fn remedy(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $remedy,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self as &dyn $crate::kernel::reasons::Reason, f)
            }
        }
    };
}
pub(crate) use reasons;

/// Declares a plain enum whose variants have fixed names, for saved state, settings, stats and the console.
/// It gains `ALL`, `name`, `from_name` (any letter case), `Display` and serde by name.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, enum_map::Enum)]
        $vis enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $crate::kernel::reasons::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];
            const NAMES: &'static [&'static str] = &[$($text),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::kernel::reasons::Named::name(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::kernel::reasons::Named::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                $crate::kernel::reasons::Named::from_name(&text)
                    .ok_or_else(|| serde::de::Error::unknown_variant(&text, <Self as $crate::kernel::reasons::Named>::NAMES))
            }
        }
    };
}
pub(crate) use named;

/// An enum declared with [`named!`].
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn from_name(text: &str) -> Option<Self> {
        Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text)).map(|index| Self::ALL[index])
    }
}
