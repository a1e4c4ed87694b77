//! Declares each option once, for the library, the command line and config files.
//!
//! [`options!`] makes a struct whose fields are also flags and keys. [`Combine`] is the one rule of
//! precedence: what was typed, then a config file, then a stored run. Defaults apply last, when the
//! combined options are resolved.

mod combine;
pub(crate) mod loose;
pub(crate) mod relative;

pub(crate) use combine::Combine;
pub(crate) use relative::Relocate;

/// Declares a struct of options. A field's comment is also its help, and its attributes are:
///
/// - `#[arg(...)]`: clap's, for its flag.
/// - `#[relative(f)]`: the function that makes it relative to a config file's folder.
/// - `#[serde(...)]`: any more for serde.
/// - `#[group(flatten)]`, in place of those: it is another such struct.
/// - `#[group(skip)]`, in place of those: only code can set it.
///
/// `#[displace(f)]` on the struct names a function that clears, before two are combined, whatever
/// the higher contradicts in the lower.
macro_rules! options {
    (
        $(#[doc = $about:literal])*
        $(#[derive($($derive:path),+)])?
        $(#[serde($($container:tt)+)])?
        $(#[heading($heading:literal)])?
        $(#[displace($displace:path)])?
        $visibility:vis struct $Name:ident {$(
            $(#[doc = $help:literal])*
            $(#[arg($($arg:tt)+)])?
            $(#[relative($relocate:path)])?
            $(#[serde($($serde:tt)+)])?
            $(#[group($kind:ident)])?
            $field_visibility:vis $field:ident: $Type:ty,
        )+}
    ) => {
        $(#[doc = $about])*
        #[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize $($(, $derive)+)?)]
        #[serde(default $(, $($container)+)?)]
        #[cfg_attr(feature = "cli", derive(clap::Args))]
        #[cfg_attr(feature = "cli", command(about = None, long_about = None $(, next_help_heading = $heading)?))]
        #[non_exhaustive]
        $visibility struct $Name {$(
            $(#[doc = $help])*
            $(
                #[cfg_attr(feature = "cli", arg($($arg)+))]
                #[serde(deserialize_with = "crate::options::loose::read")]
            )?
            $(#[serde($($serde)+)])?
            $(#[serde($kind)] #[cfg_attr(feature = "cli", clap($kind))])?
            $field_visibility $field: $Type,
        )+}

        impl $crate::options::Combine for $Name {
            #[allow(unused_mut, reason = "only some structs displace anything")]
            fn combine(mut self, mut lower: Self) -> Self {
                $($displace(&mut self, &mut lower);)?
                Self { $($field: $crate::options::Combine::combine(self.$field, lower.$field)),+ }
            }
        }

        impl $crate::options::Relocate for $Name {
            fn relocate(&mut self, _folder: &std::path::Path) {$(
                $($crate::options::relative::each(&mut self.$field, _folder, $relocate);)?
                $($crate::options::relative::$kind(&mut self.$field, _folder);)?
            )+}
        }
    };
}
pub(crate) use options;
