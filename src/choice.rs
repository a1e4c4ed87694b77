//! Options that take one of a few names.

use crate::error::{Error, Result};
use crate::text::did_you_mean;

/// An enum whose values the user gives by name. [`choices!`] implements it.
pub(crate) trait Choice: Copy + 'static {
    /// Each value with its name.
    const ALL: &[(Self, &str)];

    /// The value with this name, in any letter case.
    fn named(text: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|&(value, ..)| value).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|&(_, name)| name).collect();
            let hint = did_you_mean(text, names.iter().copied());
            Error::input(format!("expected one of {}{hint}", names.join(", ")))
        })
    }
}

/// Declares a public enum that parses, displays and serialises as its variants' names.
macro_rules! choices {
    (
        $(#[$attribute:meta])+
        pub enum $Name:ident {
            $(#[doc = $help:literal] $(#[$default:ident])? $Variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$attribute])+
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $Name {
            $(#[doc = $help] $(#[$default])? #[serde(rename = $name)] $Variant,)+
        }

        impl $Name {
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$Variant => $name,)+ }
            }
        }

        impl $crate::choice::Choice for $Name {
            const ALL: &[(Self, &str)] = &[$((Self::$Variant, $name),)+];
        }

        impl std::str::FromStr for $Name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                $crate::choice::Choice::named(text)
            }
        }

        #[cfg(feature = "cli")]
        impl clap::ValueEnum for $Name {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$Variant),+]
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                let help = match self { $(Self::$Variant => $help.trim_ascii(),)+ };
                Some(clap::builder::PossibleValue::new(self.name()).help(help))
            }
        }

        impl std::fmt::Display for $Name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use choices;
