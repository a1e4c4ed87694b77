//! A bot's file, and the user's other files that it needs.

use super::lexer::Kind;
use super::outline::{Outline, Unit};
use super::{Language, Syntax};
use crate::bot::allow_list::is_personal;
use crate::bot::{Setup, contents, python};
use crate::error::{Result, ensure};
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub(super) const MAX_MEGABYTES: u64 = 4;
const MAX_FILES: usize = 300;
/// A type with one of these names is Java's own, so no neighbour is searched for it.
const JAVAS_TYPES: &str = "String Object Integer Character Boolean Double List ArrayList LinkedList \
    Collection Map HashMap Set Random Comparable Comparator Serializable Cloneable Runnable";

pub(super) struct Source {
    pub path: PathBuf,
    pub outline: Arc<Outline>,
}

pub(super) struct Sources {
    /// The bot's own file is the first.
    pub files: Vec<Arc<Source>>,
    /// How many of those are the bot's own file or are used by it directly.
    near: usize,
    /// The classes that a Ruby file derives from without loading them, each with its file if found.
    pub bases: Vec<(String, Option<Arc<Source>>)>,
}

/// Reads each file once, for all the bots that need it.
pub(super) struct Reader<'a> {
    read: HashMap<PathBuf, Arc<Source>>,
    /// By the file's name, so that its copy in a snapshot is not parsed again.
    outlines: HashMap<OsString, Arc<Outline>>,
    /// The files and folders that every bot may read, where a contest's shared code can be.
    shared: &'a [PathBuf],
}

impl Sources {
    pub fn main(&self) -> &Outline {
        &self.files[0].outline
    }

    pub fn near(&self) -> impl Iterator<Item = &Outline> + Clone {
        self.files[..self.near].iter().map(|file| &*file.outline)
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Source>> + Clone {
        self.files.iter().chain(self.bases.iter().flat_map(|(_, file)| file))
    }

    pub fn helpers(&self) -> impl Iterator<Item = PathBuf> {
        self.all().skip(1).map(|file| file.path.clone())
    }

    /// The class or enum of this name, in whichever file has it.
    pub fn unit(&self, name: &str) -> Option<(&Outline, &Unit)> {
        self.all().find_map(|file| Some((&*file.outline, file.outline.unit(name)?)))
    }

    /// The installed libraries that a Ruby file requires.
    pub fn libraries(&self) -> Vec<String> {
        let of_file = |file: &Arc<Source>| {
            let (outline, path) = (&file.outline, &file.path);
            let names = outline.find("require", outline.all()).map(|at| outline.at(at + 1));
            let names = names.filter(|it| it.kind == Kind::Text).map(|it| it.text.clone());
            Vec::from_iter(names.filter(|name| required(name, path, &[]).is_none()))
        };
        self.files.iter().flat_map(of_file).collect()
    }
}

impl<'a> Reader<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self { read: HashMap::new(), outlines: HashMap::new(), shared: &setup.readable }
    }

    pub fn file(&mut self, path: &Path, syntax: Syntax) -> Result<Arc<Source>> {
        if let Some(known) = self.read.get(path) {
            return Ok(known.clone());
        }
        let name = path.to_string_lossy();
        ensure!(!is_too_large(path), "{name} is larger than {MAX_MEGABYTES} MB");
        let text = python::read_source(path, &name, "")?;
        let file_name = path.file_name().unwrap_or_default();
        let known = self.outlines.get(file_name).filter(|it| it.text == text).cloned();
        let outline = known.unwrap_or_else(|| Arc::new(Outline::of(text, syntax)));
        self.outlines.insert(file_name.into(), outline.clone());
        let source = Arc::new(Source { path: path.into(), outline });
        self.read.insert(path.into(), source.clone());
        Ok(source)
    }

    /// With a Java `adapter`, also the files that it needs from around the bot.
    pub fn sources(&mut self, main: Arc<Source>, adapter: Option<&Outline>) -> Sources {
        let syntax = main.outline.syntax;
        let mut sources = Sources { files: vec![main.clone()], near: 0, bases: Vec::new() };
        let mut done = 0;
        while let Some(file) = sources.files.get(done).cloned().filter(|_| done < MAX_FILES) {
            let mut paths = self.imports(&file.outline, &file.path);
            let adapter = adapter.filter(|_| done == 0 && syntax == Syntax::Java);
            paths.extend(adapter.iter().flat_map(|adapter| self.imports(adapter, &main.path)));
            for path in paths {
                if sources.files.iter().all(|it| it.path != path) {
                    sources.files.extend(self.file(&path, syntax));
                }
            }
            done += 1;
            if syntax == Syntax::Java {
                self.add_missing_types(&file, &mut sources);
            }
            sources.near = if done == 1 { sources.files.len() } else { sources.near };
        }
        if syntax == Syntax::Ruby {
            self.add_missing_bases(&main, &mut sources);
        }
        sources
    }

    fn imports(&self, file: &Outline, path: &Path) -> Vec<PathBuf> {
        let texts = file.all().filter(|&at| file.at(at).kind == Kind::Text);
        match file.syntax {
            Syntax::JavaScript => {
                let is_imported = |&at: &usize| {
                    let distance = if file.before(at, 1).is("(") { 2 } else { 1 };
                    file.before(at, distance).is_among("from import require")
                };
                texts.filter(is_imported).flat_map(|at| imported(&file.at(at).text, path)).collect()
            }
            Syntax::Ruby => {
                let is_required = |&at: &usize| {
                    let start = (at.saturating_sub(20)..=at).rfind(|&at| file.at(at).starts_line);
                    start.is_some_and(|at| file.at(at).is_among("require require_relative load"))
                };
                let names = texts.filter(is_required).map(|at| &file.at(at).text);
                names.flat_map(|name| required(name, path, self.shared)).collect()
            }
            Syntax::Java => self.classes_named_in(file, path),
        }
    }

    /// The files that are named after a type that a Java file uses.
    fn classes_named_in(&self, file: &Outline, path: &Path) -> Vec<PathBuf> {
        let folder = path.parent().unwrap_or(path);
        let package = PathBuf::from(file.package().replace('.', "/"));
        let root =
            folder.ancestors().nth(package.iter().count()).filter(|_| folder.ends_with(&package));
        let roots =
            Vec::from_iter(root.into_iter().chain(self.shared.iter().map(PathBuf::as_path)));
        let mut names = BTreeSet::from_iter(file.words(file.all()));
        names.retain(|name| name.starts_with(char::is_uppercase) && file.unit(name).is_none());
        let mut packages = BTreeSet::from([package]);
        for start in file.find("import", file.all()) {
            let end = file.find(";", start..start + 40).next().unwrap_or(start);
            let words = Vec::from_iter(file.words(start + 1..end).filter(|it| *it != "static"));
            packages
                .insert(words.iter().take_while(|it| it.starts_with(char::is_lowercase)).collect());
            if words.first() == Some(&"java") {
                words.iter().for_each(|name| _ = names.remove(name));
            }
        }
        let within = roots.iter().flat_map(|root| packages.iter().map(|it| root.join(it)));
        let folders =
            Vec::from_iter([folder.into()].into_iter().chain(within).chain(self.shared.to_vec()));
        let find = |name: &str| {
            folders.iter().find_map(|folder| in_or_itself(folder, &format!("{name}.java")))
        };
        names.into_iter().filter_map(find).collect()
    }

    /// Java finds a type that is not public in a file of any name.
    fn add_missing_types(&mut self, file: &Source, sources: &mut Sources) {
        let supertypes = file.outline.units.iter().flat_map(|unit| &unit.supertypes);
        let signatures = file.outline.functions().flat_map(|function| {
            function.parameters.iter().flat_map(|it| &it.declared).chain(&function.returns)
        });
        for name in BTreeSet::from_iter(supertypes.chain(signatures)) {
            let is_users = name.len() > 1
                && name.starts_with(char::is_uppercase)
                && JAVAS_TYPES.split_whitespace().all(|it| it != name);
            if is_users && sources.unit(name).is_none() {
                let folders = Vec::from_iter(file.path.parent().map(PathBuf::from));
                sources.files.extend(self.defining(name, &folders, Syntax::Java));
            }
        }
    }

    /// A contest's runner defines the base class, and then loads the bots.
    fn add_missing_bases(&mut self, main: &Source, sources: &mut Sources) {
        let around = main.path.ancestors().skip(1).take(2);
        let around = around.filter(|folder| !is_personal(&contents::resolved(folder)));
        let folders = Vec::from_iter(around.flat_map(|it| [it.into(), it.join("lib")]));
        for name in main.outline.units.iter().filter_map(|unit| unit.supertypes.first()) {
            let is_known =
                sources.unit(name).is_some() || sources.bases.iter().any(|it| it.0 == *name);
            if !is_known && !name.contains('.') && name.starts_with(char::is_uppercase) {
                sources.bases.push((name.clone(), self.defining(name, &folders, Syntax::Ruby)));
            }
        }
    }

    /// The first file in these folders, or among the shared ones, that defines a class.
    fn defining(&mut self, name: &str, folders: &[PathBuf], syntax: Syntax) -> Option<Arc<Source>> {
        let files_in = |place: &PathBuf| {
            let entries = place.read_dir().into_iter().flatten().flatten().map(|it| it.path());
            let paths = BTreeSet::from_iter(entries.chain([place.clone()]));
            let is_source =
                move |it: &PathBuf| Language::of(it).is_some_and(|it| it.syntax == syntax);
            paths.into_iter().filter(is_source).take(MAX_FILES)
        };
        let paths = folders.iter().chain(self.shared).flat_map(files_in);
        let mut files = paths.filter(|it| it.is_file()).flat_map(|path| self.file(&path, syntax));
        files.find(|file| file.outline.unit(name).is_some())
    }
}

pub(super) fn is_too_large(path: &Path) -> bool {
    path.metadata().is_ok_and(|data| data.len() > MAX_MEGABYTES << 20)
}

/// The file of this name in a folder, or the place itself if it is such a file.
fn in_or_itself(place: &Path, name: &str) -> Option<PathBuf> {
    Some(if place.ends_with(name) { place.into() } else { place.join(name) })
        .filter(|it| it.is_file())
}

/// The file that JavaScript's `import` means, as `modules.js` finds it.
fn imported(name: &str, from: &Path) -> Option<PathBuf> {
    let endings = ["", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts"];
    let compiled = name.strip_suffix("js").map(|stem| format!("{stem}ts"));
    let names = endings.iter().map(|ending| format!("{name}{ending}")).chain(compiled);
    let mut paths = names.map(|name| joined(&from.join(".."), &name));
    paths
        .find(|path| path.is_file())
        .filter(|path| name.starts_with('.') && Language::of(path).is_some())
}

/// The file that Ruby's `require` means. The name may also be relative to the file itself.
fn required(name: &str, from: &Path, shared: &[PathBuf]) -> Option<PathBuf> {
    let name = format!("{}.rb", name.trim_start_matches(['#', '/']).trim_end_matches(".rb"));
    let own = [from.join(".."), from.into()].map(|start| joined(&start, &name));
    let shared = shared.iter().flat_map(|place| in_or_itself(place, &name));
    own.into_iter().chain(shared).find(|path| path.is_file())
}

/// Resolves each `..` by the text alone, as those languages do.
fn joined(start: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for step in start.join(name).components() {
        match step {
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            _ => path.push(step),
        }
    }
    path
}
