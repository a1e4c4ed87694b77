//! Unicode's normal forms, in which equal text has equal bytes.

#[derive(Debug, Clone, Copy)]
pub(crate) enum NormalForm {
    /// Letters and their accents are composed.
    Nfc,
    /// They are taken apart.
    Nfd,
    /// Composed, with plain characters for look-alikes such as `①`.
    Nfkc,
}

impl NormalForm {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of(self, text: &str) -> String {
        use unicode_normalization::UnicodeNormalization;
        match self {
            Self::Nfc => text.nfc().collect(),
            Self::Nfd => text.nfd().collect(),
            Self::Nfkc => text.nfkc().collect(),
        }
    }

    /// JavaScript has the tables already, which spares a large download.
    #[cfg(target_family = "wasm")]
    pub(crate) fn of(self, text: &str) -> String {
        let name = match self {
            _ if text.is_ascii() => return text.into(),
            Self::Nfc => "NFC",
            Self::Nfd => "NFD",
            Self::Nfkc => "NFKC",
        };
        js_sys::JsString::from(text).normalize(name).into()
    }
}
