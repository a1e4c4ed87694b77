//! Undoes what browsers, editors and a course's system do to the names of a student's files.

use super::entries::archive_stem;
use super::stage::Stage;
use crate::bot::contents::has_extension;
use crate::bot::python;
use std::fs;
use std::path::{Path, PathBuf};

const CODE: [&str; 2] = ["py", "ipynb"];

impl Stage {
    /// Restores the files' original names. A file that cannot be renamed keeps its name.
    pub(super) fn restore_names(&mut self) {
        self.is_student_work = true;
        let is_work = |file: &PathBuf| is_work(&with_real_extension(&name_of(file)));
        let has_work = self.files.iter().any(is_work);
        for file in self.files.clone() {
            let mut proper = file.with_file_name(with_real_extension(&name_of(&file)));
            let is_text = file.extension().is_none() || has_extension(&file, &["txt"]);
            if !has_work && is_text && python::is_clearly_a_bot(&self.root.join(&file)) {
                proper.set_extension("py");
            }
            let (from, to) = (self.root.join(&file), self.root.join(&proper));
            if !to.exists() && fs::rename(from, to).is_ok() {
                self.files.remove(&file);
                self.files.insert(proper);
            }
        }
        // Link the latest copy to the original name too, which the bot's code uses.
        let mut files = Vec::from_iter(&self.files);
        files.sort_by_cached_key(|file| numbers(&name_of(file)));
        for file in files.into_iter().rev().map(|file| self.root.join(file)) {
            let name = name_of(&file);
            if let Some((stem, ending)) =
                name.rsplit_once('.').filter(|it| without_copy_suffix(it.0) != it.0)
            {
                let original =
                    file.with_file_name(format!("{}.{ending}", without_copy_suffix(stem)));
                _ = fs::hard_link(&file, original);
            }
        }
    }
}

/// Whether a file of this name is code, or may hold some.
pub(super) fn is_work(name: &str) -> bool {
    archive_stem(name).is_some() || has_extension(Path::new(name), &CODE)
}

/// Gives `bot.py` for `bot.py.txt`, `bot.py (1)` and `bot.pyw`.
pub(super) fn with_real_extension(name: &str) -> String {
    if let Some((folder, file)) = name.rsplit_once('/') {
        return format!("{folder}/{}", with_real_extension(file));
    }
    let whole = Path::new(without_copy_suffix(name));
    let has_another = has_extension(whole, &["txt", "json"]);
    match if has_another { whole.with_extension("") } else { whole.into() } {
        it if has_extension(&it, &["pyw"]) => name_of(&it.with_extension("py")),
        it if is_work(&name_of(&it)) => name_of(&it),
        _ => name.into(),
    }
}

/// The numbers in a name. Sorting by them puts later versions and copies last.
pub(super) fn numbers(name: &str) -> Vec<u64> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Without the ` (1)` of a browser, or the `-1` or the UUID that Canvas adds to a resubmission.
fn without_copy_suffix(stem: &str) -> &str {
    let is_count = |text: &str| text.len() < 3 && text.parse::<u8>().is_ok();
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let bracketed = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let counted = bracketed.or(stem.rsplit_once('-')).filter(|it| is_count(it.1));
    let unique = stem.split_at_checked(stem.len().saturating_sub(37)).filter(|it| is_uuid(it.1));
    counted.or(unique).map_or(stem, |(first, _)| without_copy_suffix(first.trim_end()))
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}
