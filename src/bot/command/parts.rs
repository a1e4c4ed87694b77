//! Which files and folders a command's words stand for.

use crate::bot::allow_list::software::is_installed;
use crate::bot::allow_list::{is_code, is_personal, named_in};
use crate::bot::contents::{self, has_extension, is_executable};
use crate::bot::python;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub(super) struct Parts {
    /// In the order of the words, without any interpreter.
    pub files: Vec<PathBuf>,
    /// Those that it names or that its code lies in, or else the one that it is run from.
    pub folders: Vec<PathBuf>,
    /// The interpreters that it names by their paths.
    pub tools: Vec<PathBuf>,
}

impl Parts {
    /// `home` is the absolute folder that it is run from.
    pub fn of(words: &[String], home: &Path) -> Self {
        // The pieces of `sh -c 'node bot.js'`, `--weights=a.pt` and `-cp a.jar:out` name files too.
        let mut pieces = Vec::new();
        for word in words {
            match home.join(word).exists() {
                true => pieces.push(word.as_str()),
                false => pieces.extend(word.split([' ', '\t', '\n', '=', ':', ';', '"', '\''])),
            }
        }
        pieces.retain(|piece| !piece.is_empty());
        // The first is looked for on the path, unless it is a path itself.
        let is_path = |&(at, piece): &(usize, &&str)| at > 0 || piece.contains(['.', '/', '\\']);
        let paths = pieces.iter().enumerate().filter(is_path).map(|(_, piece)| home.join(piece));
        let (mut files, mut folders): (Vec<_>, Vec<_>) =
            paths.filter(|it| it.is_file() || it.is_dir()).partition(|path| path.is_file());
        let tools =
            files.extract_if(.., |file| is_executable(file) && is_installed(file)).collect();

        let is_java = pieces.iter().any(|piece| contents::stem(Path::new(piece)) == "java");
        for pair in pieces.windows(2).filter(|pair| is_java || pair[0] == "-m") {
            let name = pair[1].replace('.', "/");
            let ends = if is_java { [".class", ".java"] } else { [".py", "/__main__.py"] };
            let starts = folders.iter().map(PathBuf::as_path).chain([home]);
            let found = starts.flat_map(|start| ends.map(|end| start.join(format!("{name}{end}"))));
            files.extend(found.filter(|file| file.is_file()));
        }
        let code = files.iter().filter(|file| is_code(file) || is_executable(file));
        folders.extend(code.filter_map(|file| file.parent()).map(project_around));
        if folders.is_empty() {
            folders.push(home.into());
        }
        Self { files, folders, tools }
    }

    /// The files that its code names, in the code's folder or in `home`.
    pub fn named(&self, home: &Path) -> BTreeSet<PathBuf> {
        let mut named = BTreeSet::new();
        for file in self.files.iter().filter(|file| !has_extension(file, &["jar"])) {
            let folder = file.parent().unwrap_or(home);
            match python::is_python(file) {
                true => named.extend(python::files_mentioned(file)),
                false => named.extend(named_in(file, folder)),
            }
            if folder != home {
                named.extend(named_in(file, home));
            }
        }
        named
    }

    /// Every file and folder that it may need.
    pub fn all(&self, home: &Path) -> BTreeSet<PathBuf> {
        let folders = self.folders.iter().filter(|it| !is_personal(&contents::resolved(it)));
        self.files.iter().chain(folders).cloned().chain(self.named(home)).collect()
    }
}

/// A build tool puts a launcher in `bin`, and the code in `lib` beside that.
fn project_around(folder: &Path) -> PathBuf {
    let above = folder.parent().filter(|it| folder.ends_with("bin") && it.join("lib").is_dir());
    above.unwrap_or(folder).into()
}
