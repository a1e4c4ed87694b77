//! Which files are bots, and which bots a file holds.

use super::choice::{self, Bot};
use super::names::Name;
use super::outline::Form;
use super::sources::{Reader, Source, Sources, is_too_large};
use super::{Language, Syntax, are_alike};
use crate::bot::contents::{resolved, stem};
use crate::bot::python::{Evidence, Inspection, Judgement};
use crate::bot::{Convention, Setup};
use crate::dice::fingerprint;
use crate::error::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

const SHAPES: &str = "rock paper scissors lizard spock cooperate defect";

/// A file, with all that is needed to find its bots.
pub(super) struct Reading {
    pub sources: Sources,
    /// The adapter, if it is in this file's language.
    pub adapter: Option<Arc<Source>>,
}

impl Reading {
    /// `None` for a file in no such language, or one that is too large to be anything but a program.
    pub fn of(path: &Path, reader: &mut Reader, setup: &Setup) -> Result<Option<Self>> {
        let Some(Language { syntax, .. }) = Language::of(path).filter(|_| !is_too_large(path))
        else {
            return Ok(None);
        };
        let adapter = adapter_for(path, setup);
        let adapter =
            adapter.map(|path| reader.file(&setup.stages.copy_of(path)?, *syntax)).transpose()?;
        let main = reader.file(path, *syntax)?;
        let sources = reader.sources(main, adapter.as_ref().map(|it| &*it.outline));
        Ok(Some(Self { sources, adapter }))
    }

    pub fn bots(&self) -> Vec<Bot<'_>> {
        choice::every_bot(&self.sources, self.adapter.as_ref().map(|it| &*it.outline))
    }

    pub fn is_program(&self, setup: &Setup) -> bool {
        setup.settings.convention == Some(Convention::Protocol) || choice::is_program(&self.sources)
    }

    fn evidence(&self, bots: &[Bot]) -> Evidence {
        let Some(bot) = bots.first() else { return Evidence::Slight };
        let (main, chooser) = (self.sources.main(), bot.chooser().function);
        let mut texts = self.sources.near().flat_map(|file| &file.tokens);
        let has_shapes = texts.any(|it| {
            Name::of(&it.text).is_within(&[SHAPES])
                || !it.is_word() && Name::of(&it.text).is_within(&["r p rps"])
        });
        let takes_moves = chooser.parameters.iter().any(|it| {
            Name::of(&it.name)
                .has("history opponent their theirs prev previous last gamestate dice")
        });
        let is_adapted = self.adapter.as_ref().is_some_and(|it| it.outline.mentions(&chooser.name));
        let is_runner = Name::of(&stem(&self.sources.files[0].path)).says_running()
            || Name::of(&bot.unit.name).says_running();
        let says_choosing = bot.chooser().name().says_choosing() || chooser.name == "default";
        let is_ours = chooser.name == "choose" && bot.unit.form == Form::TopLevel;
        if main.syntax == Syntax::JavaScript && main.mentions("document describe")
            || !(has_shapes || takes_moves || is_adapted || is_ours)
        {
            Evidence::Slight
        } else if is_adapted && !is_runner
            || says_choosing && (!is_runner || takes_moves && bot.unit.form == Form::TopLevel)
        {
            Evidence::Strong
        } else if is_runner
            || !(says_choosing || bot.is_marked() && has_shapes || takes_moves && has_shapes)
        {
            Evidence::Slight
        } else {
            Evidence::Some
        }
    }
}

/// The adapter that is in a file's language.
pub(super) fn adapter_for<'a>(file: &Path, setup: &'a Setup) -> Option<&'a Path> {
    setup.settings.adapters.iter().map(AsRef::as_ref).find(|it| are_alike(it, file))
}

pub(in crate::bot) fn check_adapter(path: &Path) -> Result<()> {
    let Some(language) = Language::of(path) else { return Ok(()) };
    ensure!(
        Reader::new(&Setup::default()).file(path, language.syntax)?.outline.mentions("adapt"),
        "the adapter {} defines no adapt(bot), which gives the function that is asked for moves",
        path.display()
    );
    Ok(())
}

/// Judges the files together, as a file that a bot uses is probably only its helper. Programs that
/// speak the protocol, and unreadable files, are left out.
pub(in crate::bot) fn judge<'a>(
    files: &[&'a Path],
    setup: &Setup,
) -> BTreeMap<&'a Path, Judgement> {
    let (mut reader, mut judged) = (Reader::new(setup), BTreeMap::new());
    let adapters = Vec::from_iter(setup.settings.adapters.iter().map(|it| resolved(it)));
    // Each file that a bot uses, with the name of that bot's own chooser. And the bots' supertypes.
    let (mut used, mut supertypes, mut used_by_any) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut choosers = BTreeMap::new();
    for &path in files {
        let Ok(Some(reading)) = Reading::of(path, &mut reader, setup) else { continue };
        let (main, bots) = (reading.sources.main(), choice::likeliest(&reading.bots()));
        let is_program = reading.is_program(setup);
        if main.syntax != Syntax::Java
            && (is_program || bots.is_empty() && main.text.starts_with("#!"))
        {
            used.extend(reading.sources.helpers().map(|file| (resolved(&file), String::new())));
            continue;
        }
        let is_provided = adapters.contains(&resolved(path));
        let evidence = match is_program {
            _ if is_provided => Evidence::Slight,
            true => Evidence::Strong,
            false => reading.evidence(&bots),
        };
        used_by_any.extend(reading.sources.helpers().map(|file| resolved(&file)));
        if let Some(bot) = bots.first().filter(|_| evidence > Evidence::Slight) {
            let chooser = &bot.chooser().function.name;
            used.extend(reading.sources.helpers().map(|file| (resolved(&file), chooser.clone())));
            supertypes.extend(bots.iter().flat_map(|it| it.unit.supertypes.clone()));
            let base = bot.unit.supertypes.is_empty().then(|| bot.unit.short_name().to_owned());
            choosers.insert(path, (chooser.clone(), base));
        }
        let several = bots.iter().filter(|_| bots.len() > 1 && !is_program);
        let bots = several.map(|bot| bot.name().into()).collect();
        let imports = reading.sources.helpers().collect();
        let is_attempt = main.tokens.is_empty();
        judged.insert(
            path,
            Judgement { evidence, is_entered: true, is_attempt, is_provided, bots, imports },
        );
    }
    for (&path, judgement) in &mut judged {
        let real = resolved(path);
        if let Some((chooser, base)) = choosers.get(path) {
            // One bot may use another of the same contest, which is still a bot.
            let users = used.range((real.clone(), String::new())..).take_while(|it| it.0 == real);
            let users = Vec::from_iter(users.map(|it| &it.1));
            let is_helper = !users.is_empty() && !users.contains(&chooser);
            if is_helper || base.as_ref().is_some_and(|name| supertypes.contains(name)) {
                judgement.evidence = Evidence::Slight;
            }
        }
        judgement.is_entered = judgement.evidence > Evidence::Slight;
        judgement.is_attempt &= !used_by_any.contains(&real);
    }
    judged
}

/// The names after `::` of all the bots that a file holds.
pub(in crate::bot) fn entries(path: &Path, setup: &Setup) -> Result<Vec<String>> {
    let reading = Reading::of(path, &mut Reader::new(setup), setup)?;
    let Some(reading) = reading.filter(|it| !it.is_program(setup)) else { return Ok(Vec::new()) };
    let (all, mut names) = (reading.bots(), Vec::new());
    let likeliest = choice::likeliest(&all);
    // Strategies that one file exports, or derives from one class, need not have telling names.
    let is_peer = |bot: &Bot| {
        let is_like = |other: &Bot| {
            other.unit.form == bot.unit.form && other.unit.supertypes == bot.unit.supertypes
        };
        let is_same_contract = |other: &Bot| match bot.unit.form {
            Form::TopLevel => other.chooser().is_in_contract == bot.chooser().is_in_contract,
            _ => other.chooser().function.name == bot.chooser().function.name,
        };
        likeliest
            .iter()
            .any(|other| other.name() == bot.name() || is_like(other) && is_same_contract(other))
    };
    names.extend(all.iter().filter(|bot| is_peer(bot)).map(|bot| bot.name().to_owned()));
    names.retain(|name| name != "default");
    Ok(names)
}

/// What helps to choose among the bots in one student's work.
pub(in crate::bot) fn inspect(path: &Path, setup: &Setup) -> Option<Inspection> {
    let Reading { sources, .. } = Reading::of(path, &mut Reader::new(setup), setup).ok()??;
    let code = sources.all().flat_map(|file| &file.outline.tokens).map(|token| &token.text);
    Some(Inspection {
        digest: Some(fingerprint(code)),
        imports: sources.helpers().collect(),
        ..Inspection::default()
    })
}
