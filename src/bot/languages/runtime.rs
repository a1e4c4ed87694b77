//! Puts a host and a bot's plan on disk, and finds the runtime that plays it.

use super::plan::{self, Plan};
use super::recipe::Playing;
use super::sources::Source;
use super::spelling::Literal;
use super::survey::{Reading, adapter_for};
use super::{Language, Syntax, constants};
use crate::bot::allow_list::AllowList;
use crate::bot::allow_list::software::Software;
use crate::bot::contents::name_of;
use crate::bot::inputs::Inputs;
use crate::bot::launch::{Launch, find_programs};
use crate::bot::memo::lock;
use crate::bot::process::Workspace;
use crate::bot::recipe::Prepare;
use crate::bot::{Setup, contents};
use crate::dice::fingerprint;
use crate::strategy::{Arguments, json_value};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

/// The name and the text of each file in a folder.
pub(super) type Files = Vec<(String, String)>;

/// Held while a folder is written, so that no other thread takes it for whole.
static WRITING: Mutex<()> = Mutex::new(());

pub(super) struct Prepared {
    pub language: &'static Language,
    pub reading: Reading,
    pub playing: Playing,
    pub inputs: Arc<Inputs>,
    pub setup: Setup,
}

impl Prepared {
    pub fn into_prepare(self) -> Prepare {
        Box::new(move |workspace, arguments| self.launch(workspace, arguments))
    }

    fn launch(&self, workspace: &Arc<Workspace>, arguments: &Arguments) -> Result<Launch, String> {
        let Self { language, reading, playing, inputs, setup } = self;
        let (main, program) = (&reading.sources.files[0], language.runtime()?);
        let software = Software::of_programs([&program]);
        let allow_list =
            AllowList::new(Some((&inputs.work, &inputs.snapshot)), software.clone(), setup);
        let may_read = |file: &Source| !setup.confines() || allow_list.may_read(&file.path);
        let text = constants::edited(&main.outline, &playing.constants, arguments)?;
        let mut plan = self.plan(arguments)?;
        let adapter = reading.adapter.as_ref().filter(|_| playing.is_adapted);
        let (mut words, mut provided) =
            (Vec::from_iter(language.options.iter().map(OsString::from)), Vec::new());
        if language.syntax == Syntax::Java {
            let (helpers, denied): (Vec<_>, Vec<_>) =
                reading.sources.files[1..].iter().partition(|it| may_read(it));
            let mut files = vec![(name_of(&main.path), text)];
            files.extend(helpers.iter().map(|it| (name_of(&it.path), it.outline.text.clone())));
            files.extend(adapter.map(|adapter| java_adapter(adapter, main, &mut plan)));
            let compiled = setup.javac.compile(files, &plan, &program, workspace, setup);
            let [host, folder] = compiled.map_err(|error| error + &note_on_denial(&denied))?;
            playing.refusal.clone().map_or(Ok(()), Err)?;
            // Java would rather grow than collect its rubbish.
            words.push(
                format!("-Xmx{}m", (setup.settings.limits.bot_memory / 4 * 3).clamp(16, 1 << 16))
                    .into(),
            );
            let own = playing.program.iter().map(|_| folder.join("classes"));
            let class_path = std::env::join_paths([host.join("classes")].into_iter().chain(own));
            words.extend(["-cp".into(), class_path.map_err(|error| error.to_string())?]);
            match &playing.program {
                Some(class) => words.push(class.into()),
                None => words.extend(["roshambo_host.Host".into(), folder.clone().into()]),
            }
            provided.extend([host, folder]);
        } else {
            let mut files = vec![("bot".into(), as_a_module(text, main))];
            files.extend(adapter.map(|it| ("adapter".into(), it.outline.text.clone())));
            if language.syntax == Syntax::Ruby {
                self.add_rubys_surroundings(&mut plan, &mut files, may_read);
            } else if let Some(compiler) = typescript() {
                plan.add("typescript", [compiler.to_string_lossy()]);
                provided.push(compiler);
            }
            files.push(("plan".into(), plan.text().into()));
            let host = written(workspace, &language.host_files())?;
            let folder = written(workspace, &files)?;
            words.extend(
                [host.join(language.host[0].0), folder.clone(), main.path.clone()].map(Into::into),
            );
            let adapters_path = adapter.and(adapter_for(&main.path, setup)).map(contents::resolved);
            words.extend(adapters_path.map(Into::into));
            provided.extend([host, folder]);
        }
        let launch = Launch { program, arguments: words, software, provided, ..Launch::default() };
        Ok(launch.within(&inputs.snapshot, &main.outline.text))
    }

    /// The plan, with the constructor's arguments.
    fn plan(&self, arguments: &Arguments) -> Result<Plan, String> {
        let value = |argument: &plan::Argument| {
            let Some(name) = &argument.lacking else { return Ok(argument.text.clone()) };
            let typed = constants::given(arguments, name).ok_or_else(|| {
                let otherwise = match self.playing.is_adapted {
                    true => "have the adapter take its Class and make it".into(),
                    false => format!("use an adapter. {}", self.playing.advice),
                };
                format!("its constructor needs '{name}', so add :{name}=VALUE to its SPEC, or {otherwise}")
            })?;
            let value = json_value(typed);
            let literal = if value.is_string() {
                Literal::Text(typed.into())
            } else {
                Literal::Plain(value.to_string())
            };
            Ok(argument.text.clone() + &plan::literal(&literal))
        };
        let mut plan = self.playing.plan.clone();
        if let Some(make) = &self.playing.make {
            plan.add("make", make.iter().map(value).collect::<Result<Vec<_>, String>>()?);
        }
        Ok(plan)
    }

    /// Of the file with a contest's base class, only that class is loaded: the rest may run the contest.
    fn add_rubys_surroundings(
        &self,
        plan: &mut Plan,
        files: &mut Files,
        may_read: impl Fn(&Source) -> bool,
    ) {
        let sources = &self.reading.sources;
        for (name, file) in &sources.bases {
            let Some(Source { path, outline }) = file.as_deref().filter(|it| may_read(it)) else {
                continue;
            };
            let Some(tokens) = outline.unit(name).map(|unit| &unit.tokens) else { continue };
            let (start, end) =
                (outline.at(tokens.start).place.start, outline.at(tokens.end - 1).place.end);
            let blank_lines = "\n".repeat(outline.text[..start].matches('\n').count());
            let own_name = format!("base-{}", files.len());
            plan.add("base", [&own_name, &*path.to_string_lossy()]);
            files.push((own_name, blank_lines + &outline.text[start..end.max(start)]));
        }
        plan.add("stand-ins", sources.bases.iter().map(|(name, _)| name));
        plan.add("libraries", sources.libraries());
        let folders = self
            .setup
            .readable
            .iter()
            .filter_map(|it| if it.is_dir() { Some(&**it) } else { it.parent() });
        plan.add("folders", folders.map(Path::to_string_lossy));
    }
}

impl Language {
    fn runtime(&self) -> Result<PathBuf, String> {
        let home = std::env::var_os("JAVA_HOME").filter(|_| self.syntax == Syntax::Java);
        let names =
            [self.program.into()].into_iter().chain(home.map(|it| Path::new(&it).join("bin/java")));
        let mut programs = names.flat_map(|name: PathBuf| find_programs(&name));
        programs
            .next()
            .ok_or_else(|| self.lack(&format!("there is no `{}` on the path", self.program)))
    }

    pub(super) fn lack(&self, cause: &str) -> String {
        format!("{cause}; install {}", self.needs)
    }

    fn host_files(&self) -> Files {
        self.host.iter().map(|&(name, text)| (name.into(), text.into())).collect()
    }
}

/// A folder in the workspace with these files. It is named after them, so equal bots share one.
pub(super) fn written(workspace: &Workspace, files: &Files) -> Result<PathBuf, String> {
    let folder =
        workspace.root.join(fingerprint(files.iter().flat_map(|(name, text)| [name, text])));
    let write = || -> io::Result<()> {
        // Not `create_dir_all`, which would recreate a workspace that Ctrl-C has just removed.
        fs::create_dir(&folder)?;
        for (name, text) in files {
            let path = folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text)?;
        }
        Ok(())
    };
    let _alone = lock(&WRITING);
    if !folder.exists() {
        write().map_err(|error| format!("cannot write to the scratch folder: {error}"))?;
    }
    Ok(folder)
}

/// An adapter joins the bot's package, so that it can call what is not public.
fn java_adapter(adapter: &Source, bot: &Source, plan: &mut Plan) -> (String, String) {
    let (outline, own, bots) = (&adapter.outline, adapter.outline.package(), bot.outline.package());
    let class =
        outline.units.iter().find(|unit| unit.functions.iter().any(|it| it.name == "adapt"));
    let (package, start) = match bots.strip_suffix('.').filter(|_| own.is_empty()) {
        Some(name) => (&bots, format!("package {name}; ")),
        None => (&own, String::new()),
    };
    plan.add("adapter", [format!("{package}{}", class.map_or("Adapter", |it| &it.name))]);
    (name_of(&adapter.path), start + &outline.text)
}

/// A file that is one unnamed function is no script until that is assigned to something.
fn as_a_module(mut text: String, Source { outline, .. }: &Source) -> String {
    let is_bare = outline.syntax == Syntax::JavaScript
        && outline.units[0].functions.first().is_some_and(|it| it.name == "default")
        && !outline.mentions("export exports");
    if is_bare {
        text.insert_str(outline.at(0).place.start, "module.exports = ");
    }
    text
}

/// The package that the `tsc` on the path belongs to.
fn typescript() -> Option<PathBuf> {
    let packages = find_programs(Path::new("tsc")).into_iter().flat_map(|tsc| {
        // On Windows it is a script beside the packages, and elsewhere a link into its own.
        let linked = contents::resolved(&tsc).ancestors().nth(2).map(PathBuf::from);
        linked.into_iter().chain([tsc.with_file_name("node_modules").join("typescript")])
    });
    packages.into_iter().find(|package| package.join("lib/typescript.js").is_file())
}

fn note_on_denial(denied: &[&Arc<Source>]) -> String {
    let note = |file: &&Arc<Source>| {
        format!(
            "; it may not read {}, unless you give that to [opt\0bot-read]",
            name_of(&file.path)
        )
    };
    denied.first().map(note).unwrap_or_default()
}
