//! Windows' rules for paths, file names and command lines. They are plain functions of text, so that
//! any system can test them.

/// A resolved path as people and programs write it. Windows gives it as `\\?\C:\bots`, which `cmd`,
/// Node and Java refuse.
pub(crate) fn ordinary_path(resolved: &str) -> Option<String> {
    let rest = resolved.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..2) == Some(":")).then(|| rest.into()),
    }
}

/// Whether the name stands for a device, as it does in any folder and with any extension.
pub(crate) fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_suffix(char::is_numeric).unwrap_or_default();
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
        || ["com", "lpt"].contains(&port)
}

/// The name, with `_` for what Windows would refuse or drop.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn legal_name(name: &str) -> String {
    let name = name.replace(|c: char| c < ' ' || r#"<>:"/\|?*"#.contains(c), "_");
    let kept = name.trim_end_matches(['.', ' ']);
    let start = if is_device(&name) { "_" } else { "" };
    format!("{start}{kept}{}", "_".repeat(name.len() - kept.len()))
}

/// One argument for PowerShell. `cmd` reads it alike, unless it has a `$`, a backtick, a typographic
/// quote or a `%NAME%`.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || r"_-+=:./\".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into();
    }
    let mut word = String::from('"');
    for c in text.chars() {
        match c {
            '"' => word.push('"'),
            '$' | '`' | '“' | '”' | '„' => word.push('`'),
            _ => {}
        }
        word.push(c);
    }
    // A program takes a backslash before the last quote for an escape.
    word + &text[text.trim_end_matches('\\').len()..] + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_lose_their_prefix() {
        assert_eq!(ordinary_path(r"\\?\C:\a b\é").unwrap(), r"C:\a b\é");
        assert_eq!(ordinary_path(r"\\?\UNC\school\ann\bots").unwrap(), r"\\school\ann\bots");
        assert_eq!([r"\\?\Volume{1}\bots", r"C:\bots"].map(ordinary_path), [None, None]);
    }

    #[test]
    fn names_are_made_legal() {
        let names = ["why?.txt", "AUX.py", "com1", "Ann Jr.", ".. ", "auxiliary é.py"];
        let legal = ["why_.txt", "_AUX.py", "_com1", "Ann Jr_", "___", "auxiliary é.py"];
        assert_eq!(names.map(legal_name), legal);
    }

    #[test]
    fn words_stay_text() {
        for (text, word) in [
            (r"C:\runs\1", r"C:\runs\1"),
            (r"D:\my runs\", r#""D:\my runs\\""#),
            ("O'Neil & Zoë", r#""O'Neil & Zoë""#),
            (r#"$(a)"b”"#, r#""`$(a)""b`”""#),
            ("", r#""""#),
        ] {
            assert_eq!(shell_word(text), word);
        }
    }
}
