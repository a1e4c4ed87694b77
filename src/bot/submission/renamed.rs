//! Undoes what browsers, editors and a course's system do to the names of a student's files.

use super::entries::archive_stem;
use super::stage::Stage;
use crate::bot::contents::{self, has_extension, name_of};
use crate::bot::{languages, python};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each file's new path in a stage, by its old one.
type Renamed = BTreeMap<PathBuf, PathBuf>;

impl Stage {
    /// Restores the files' original names. A file that cannot be renamed keeps its name.
    pub(super) fn restore_names(&mut self) -> Renamed {
        self.is_student_work = true;
        let mut renamed = Renamed::from_iter(self.files.iter().map(|it| (it.clone(), it.clone())));
        self.restore_extensions(&mut renamed);
        self.restore_java_names(&mut renamed);
        self.link_copies();
        renamed
    }

    fn restore_extensions(&mut self, renamed: &mut Renamed) {
        let is_work = |file: &PathBuf| is_work(&with_real_extension(&name_of(file)));
        let has_work = self.files.iter().any(is_work);
        for file in renamed.values_mut() {
            let mut proper = file.with_file_name(with_real_extension(&name_of(file)));
            let is_text = file.extension().is_none() || has_extension(file, &["txt"]);
            if !has_work && is_text && python::is_clearly_a_bot(&self.root.join(&file)) {
                proper.set_extension("py");
            }
            self.rename(file, proper);
        }
    }

    /// Java compiles a public class only in a file of its name. Of several copies the latest gets
    /// the name, and the others go into `old/`.
    fn restore_java_names(&mut self, renamed: &mut Renamed) {
        let mut by_class = BTreeMap::<_, Vec<_>>::new();
        for file in renamed.values_mut().filter(|file| has_extension(file, &["java"])) {
            let class = java_class(&contents::head(&self.root.join(&file)), &contents::stem(file));
            by_class.entry(file.with_file_name(class + ".java")).or_default().push(file);
        }
        for (proper, mut files) in by_class {
            let is_copy = |file: &&mut PathBuf| name_at_home(&name_of(file)) == name_of(&proper);
            if files.len() > 1 {
                files.retain(is_copy);
            }
            files.sort_by_cached_key(|file| numbers(&name_of(file)));
            let Some(latest) = files.pop() else { continue };
            for file in files {
                let aside = Path::new("old").join(file.with_extension("")).join(name_of(&proper));
                self.rename(file, aside);
            }
            self.rename(latest, proper);
        }
    }

    /// Links the latest copy of a file to the original name too, which the bot's code uses.
    fn link_copies(&self) {
        let mut files = Vec::from_iter(self.files.iter().map(|file| self.root.join(file)));
        files.sort_by_cached_key(|file| numbers(&name_of(file)));
        for file in files.iter().rev() {
            let name = name_of(file);
            if original_name(&name) != name {
                _ = fs::hard_link(file, file.with_file_name(original_name(&name)));
            }
        }
    }

    /// Moves a file and updates `file`, unless the new name is taken.
    fn rename(&mut self, file: &mut PathBuf, new: PathBuf) {
        let (from, to) = (self.root.join(&file), self.root.join(&new));
        let folder = to.parent().unwrap_or(&self.root);
        if !to.exists() && fs::create_dir_all(folder).and_then(|()| fs::rename(from, &to)).is_ok() {
            self.files.remove(file);
            self.files.insert(new.clone());
            *file = new;
        }
    }
}

/// The name that a file of Java source needs: its `stem`, if it declares that, or its public class.
fn java_class(source: &str, stem: &str) -> String {
    let is_code = |line: &&str| !line.trim_start().starts_with(['/', '*']);
    let is_gap = |c: char| !c.is_alphanumeric() && !"_$".contains(c);
    let words = source.lines().filter(is_code).flat_map(|line| line.split(is_gap));
    let words = Vec::from_iter(words.filter(|word| !["", "final", "abstract"].contains(word)));
    let is_kind = |word: &str| ["class", "interface", "enum", "record"].contains(&word);
    let declared =
        BTreeSet::from_iter(words.windows(2).filter(|it| is_kind(it[0])).map(|it| it[1]));
    let public = words.windows(3).find(|it| it[0] == "public" && is_kind(it[1])).map(|it| it[2]);
    let own = [stem, without_copy_suffix(stem)].into_iter().find(|it| declared.contains(it));
    own.or(public).unwrap_or(stem).into()
}

pub(super) fn is_code(file: &Path) -> bool {
    has_extension(file, &["py", "ipynb"]) || languages::is_source(file)
}

/// Whether a file of this name is code, or may hold some.
pub(super) fn is_work(name: &str) -> bool {
    archive_stem(name).is_some() || is_code(Path::new(name))
}

/// The path that a file must have had for its author to run it, as far as its name shows.
pub(super) fn name_at_home(path: &str) -> String {
    let path = with_real_extension(path);
    if has_extension(Path::new(&path), &["java"]) { original_name(&path) } else { path }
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
fn numbers(name: &str) -> Vec<u64> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Gives `tools.py` for `tools-1.py`.
fn original_name(file: &str) -> String {
    let original = |(stem, ending)| format!("{}.{ending}", without_copy_suffix(stem));
    file.rsplit_once('.').map_or(file.into(), original)
}

/// Without the ` (1)` of a browser, or the `-1` or the UUID that Canvas adds to a resubmission.
pub(super) fn without_copy_suffix(stem: &str) -> &str {
    let is_count = |text: &str| text.len() < 3 && text.parse::<u8>().is_ok();
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let bracketed = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let counted = bracketed.or(stem.rsplit_once('-')).filter(|it| is_count(it.1));
    let unique = stem.split_at_checked(stem.len().saturating_sub(37)).filter(|it| is_uuid(it.1));
    counted.or(unique).map_or(stem, |(first, _)| without_copy_suffix(first.trim_end()))
}
