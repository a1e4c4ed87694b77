//! Finds the one bot in a student's work, however deep it lies, or says what is wrong.

use super::clues::{Candidate, take_likeliest};
use super::entries::is_archive;
use super::renamed::{is_code, with_real_extension};
use super::title::Title;
use super::{Class, Stage, Student};
use crate::bot::contents::{self, has_extension};
use crate::bot::python::{self, Evidence, Inspection};
use crate::bot::{Setup, command, file, languages};
use crate::error::{Error, Result, ensure};
use crate::game::Game;
use crate::strategy::table_file;
use crate::text::{first_few, printable};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The most bots that are compared within one file, as each has the file read again.
const MAX_COMPARED: usize = 200;

/// The bot that plays.
pub(crate) struct Pick {
    pub bot: Candidate,
    /// Other bots that the student may equally have meant.
    pub unsettled: Vec<String>,
    /// The files with bots that were ruled out.
    pub passed_over: Vec<String>,
    /// The error of the first file that could not be read.
    pub error: Option<Error>,
}

/// All that a student handed in, with the archives in it opened.
pub(crate) struct Work<'a> {
    class: &'a Class,
    student: &'a Student,
    setup: &'a Setup,
    game: &'a Game,
    files: Vec<File>,
    links: Vec<String>,
}

struct File {
    path: PathBuf,
    /// Its path in the student's work.
    name: String,
    /// Each bot in it, by its name after `::`, or why the file cannot be read.
    bots: Result<Vec<(Option<String>, Evidence)>>,
}

impl Candidate {
    /// Its name as the standings and the teacher's list spell it.
    pub(crate) fn name(&self) -> String {
        self.entry.as_ref().map_or(self.file.clone(), |entry| format!("{}::{entry}", self.file))
    }

    fn is_bot(&self) -> bool {
        self.evidence > Evidence::Slight
    }
}

impl<'a> Work<'a> {
    /// Fails if the student's work was refused.
    pub(crate) fn of(
        student: &'a Student,
        class: &'a Class,
        game: &'a Game,
        setup: &'a Setup,
    ) -> Result<Self> {
        let mut work = Self { class, student, setup, game, files: Vec::new(), links: Vec::new() };
        work.look_in(student.work.as_ref().map_err(Error::input)?, "");
        Ok(work)
    }

    /// Adds the files of `work`. `prefix` is its path through the enclosing archives.
    fn look_in(&mut self, work: &Stage, prefix: &str) {
        let (files, setup) = (work.paths(), self.setup);
        let judged = file::judge(&Vec::from_iter(files.iter().map(PathBuf::as_path)), setup);
        self.links.extend_from_slice(&work.links);
        for path in &files {
            let inner = path.strip_prefix(&work.root).unwrap_or(path).to_string_lossy();
            let name = format!("{prefix}{}", inner.replace(std::path::MAIN_SEPARATOR, "/"));
            let is_table = table_file::has_table_header(path);
            let bots = if is_archive(path) {
                match Stage::of_archive(path, &name, setup) {
                    Ok(inside) => {
                        self.look_in(&inside, &format!("{name}/"));
                        continue;
                    }
                    Err(error) => Err(error),
                }
            } else if python::is_notebook(path) {
                python::candidates_in_notebook(path, &name, setup)
            } else if python::is_python(path) || judged.contains_key(path.as_path()) {
                let judged = judged.get(path.as_path()).filter(|it| !it.is_provided);
                Ok(judged.map(python::Judgement::candidates).unwrap_or_default())
            } else if is_table || command::looks_like_a_bot(path) {
                Ok(vec![(None, Evidence::Some)])
            } else if table_file::has_strategy(path, self.game) {
                // Rules in words may only describe a bot.
                Ok(vec![(None, Evidence::Slight)])
            } else {
                Ok(Vec::new())
            };
            self.files.push(File { path: path.clone(), name, bots });
        }
    }

    /// Keeps only what the teacher has named: a file, `FILE::NAME`, a folder or an archive. The
    /// path may lack its first folders, or be as the download has it.
    pub(crate) fn narrow_to(&mut self, choice: &str) -> Result<()> {
        let (typed, entry) =
            choice.split_once("::").map_or((choice, None), |(file, entry)| (file, Some(entry)));
        let exact = with_real_extension(
            typed.replace('\\', "/").trim_start_matches("./").trim_matches(['/', ' ']),
        );
        let wanted = format!("/{}/", exact.to_lowercase());
        let slashed = |file: &File| format!("/{}/", file.name.to_lowercase());
        let tests: [&dyn Fn(&File) -> bool; 4] = [
            &|file| file.name == exact,
            &|file| slashed(file).starts_with(&wanted),
            &|file| slashed(file).contains(&wanted),
            &|file| self.student.is_own_path(&exact, &file.name),
        ];
        let fits = tests.map(|test| Vec::from_iter(self.files.iter().map(test)));
        let fits = fits.into_iter().find(|fits| fits.contains(&true)).unwrap_or_default();
        let names = Vec::from_iter(self.files.iter().map(|file| file.name.clone()));
        ensure!(
            !fits.is_empty(),
            "{} handed in no {}, only {}",
            self.student.name,
            printable(&exact),
            if names.is_empty() { "an empty folder".into() } else { first_few(&names) }
        );
        let mut fits = fits.into_iter();
        self.files.retain(|_| fits.next() == Some(true));
        if let [File { bots: Ok(bots), .. }] = &mut self.files[..]
            && (entry.is_some() || bots.is_empty())
        {
            *bots = vec![(entry.map(|entry| entry.trim().into()), Evidence::Strong)];
        }
        Ok(())
    }

    pub(crate) fn pick(self) -> Result<Pick> {
        let (mut candidates, mut within) = (Vec::new(), BTreeMap::new());
        for (candidate, unsettled) in self.files.iter().filter_map(|file| self.bot_of(file)) {
            within.insert(candidate.file.clone(), unsettled);
            candidates.push(candidate);
        }
        let (mut bots, mut others): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(Candidate::is_bot);
        let unread = Vec::from_iter(self.files.iter().filter(|file| file.bots.is_err()));
        // If no file is clearly a bot, the likeliest is tried, so that its own error is reported.
        if bots.is_empty() && unread.is_empty() {
            bots = std::mem::take(&mut others);
        }
        let Some(bot) = take_likeliest(&mut bots) else { return Err(self.no_bot_error()) };
        // A later version may fail to look like a bot only because it is broken, so it is a rival.
        others.retain(|other| !bot.imports.contains(&other.path) && other.has_claim_against(&bot));
        let (passed_over, rivals): (Vec<_>, Vec<_>) = (bots.iter())
            .filter(|other| other.is_bot() || !bot.imports.contains(&other.path))
            .partition(|other| bot.rules_out(other));
        let mut unsettled = within.remove(&bot.file).unwrap_or_default();
        unsettled.extend(rivals.into_iter().chain(&others).map(Candidate::name));
        unsettled.extend(unread.iter().map(|file| file.name.clone()));
        let passed_over =
            passed_over.into_iter().filter(|it| it.is_bot() && !bot.has_same_code(it));
        let passed_over = passed_over.map(|other| other.file.clone()).collect();
        let error = self.files.into_iter().find_map(|file| file.bots.err());
        Ok(Pick { bot, unsettled, passed_over, error })
    }

    /// The likeliest bot in a file, and the names of the file's other bots that are not ruled out.
    fn bot_of(&self, file: &File) -> Option<(Candidate, Vec<String>)> {
        let (mut candidates, mut default) = (Vec::new(), None);
        let bots = file.bots.as_ref().ok()?;
        for (entry, evidence) in &bots[bots.len().saturating_sub(MAX_COMPARED)..] {
            let found = self.inspect(file, entry.as_deref());
            let qualified = |name: &str| match entry {
                Some(written) => format!("{written}.{name}"),
                None => name.into(),
            };
            let candidate = |entry, title: &str, is_entry_point, digest| Candidate {
                path: file.path.clone(),
                file: file.name.clone(),
                entry,
                title: Title::of(title),
                evidence: *evidence,
                is_entry_point,
                is_starter: false,
                upload: None,
                digest,
                imports: found.imports.clone(),
                preference: (true, 0, true),
            };
            // A notebook's written files are compared by their own names, and not by what is in them.
            let is_alone = bots.len() == 1;
            for other in found.others.iter().take(MAX_COMPARED).filter(|_| is_alone) {
                candidates.push(candidate(Some(qualified(other)), other, false, None));
            }
            let called = found.default.as_ref().filter(|_| is_alone);
            default = called.map(|name| (entry.clone(), qualified(name)));
            let title = called.or(entry.as_ref()).map_or("", String::as_str);
            let is_entry_point = if is_alone { found.is_entry_point } else { found.is_submission };
            candidates.push(candidate(entry.clone(), title, is_entry_point, found.digest.clone()));
        }
        let bot = take_likeliest(&mut candidates)?;
        let unsettled = candidates.iter().filter(|other| !bot.rules_out(other)).map(|other| {
            match default.as_ref().filter(|(entry, _)| *entry == other.entry) {
                Some((_, name)) => format!("{}::{name}", file.name),
                None => other.name(),
            }
        });
        let unsettled = unsettled.collect();
        Some((self.as_file(bot), unsettled))
    }

    /// Fills in the clues that are used to compare a bot with those of other files.
    fn as_file(&self, bot: Candidate) -> Candidate {
        let (is_notebook, is_python) =
            (python::is_notebook(&bot.path), python::is_python(&bot.path));
        let stem = Path::new(&bot.file).with_extension("").to_string_lossy().into_owned();
        let depth = bot.file.matches('/').count() as isize;
        let written = bot.entry.as_ref().filter(|_| is_notebook);
        Candidate {
            title: Title::of(&written.map_or(stem.clone(), |entry| format!("{stem}/{entry}"))),
            is_entry_point: is_python && python::is_submission(&bot.path),
            is_starter: self.class.is_starter(&bot.path),
            upload: self.student.upload_of(&bot.file),
            preference: (is_code(&bot.path), -depth, !is_notebook),
            ..bot
        }
    }

    fn inspect(&self, file: &File, entry: Option<&str>) -> Inspection {
        if python::is_python(&file.path) || python::is_notebook(&file.path) {
            let mut bots = self.files.iter().flat_map(|file| file.bots.iter().flatten());
            python::inspect(&file.path, entry, bots.nth(1).is_some(), self.setup)
        } else {
            languages::inspect(&file.path, self.setup).unwrap_or_else(|| Inspection {
                digest: contents::hash(&file.path).ok(),
                ..Inspection::default()
            })
        }
    }

    fn no_bot_error(self) -> Error {
        let names = Vec::from_iter(self.files.iter().map(|file| file.name.clone()));
        let has = |endings: &[&str]| names.iter().any(|it| has_extension(Path::new(it), endings));
        let advice = if has(&["rar", "7z", "gz", "bz2", "xz"]) {
            "pack it as a .zip or a .tar.gz"
        } else if has(&["lnk", "url", "webloc", "gdoc"]) {
            "hand in the file itself, and not a shortcut to it"
        } else if has(&["c", "cpp", "cs", "go", "rs"]) {
            "source that has to be compiled is not run, so hand in the program"
        } else {
            "hand in the bot itself, as a source file or a notebook"
        };
        let cause = match (&names[..], &self.links[..]) {
            ([], []) => "the submission is empty".into(),
            (files, []) => format!("there is no bot, only {}", first_few(files)),
            (_, links) => {
                format!("there is no bot, and links are not followed ({})", first_few(links))
            }
        };
        let unread = self.files.into_iter().find_map(|file| file.bots.err());
        unread.unwrap_or_else(|| Error::input(format!("{cause}; {advice}")))
    }
}
