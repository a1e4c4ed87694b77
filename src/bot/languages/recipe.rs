//! Turns a file into a recipe, or says why it cannot be played as it is.

use super::calls::Calls;
use super::choice::{self, Bot};
use super::outline::{Form, Outline, Parameter};
use super::plan::{self, Plan};
use super::roles::{Job, Role};
use super::runtime::Prepared;
use super::sources::{Reader, Sources};
use super::spelling::{self, Literal};
use super::survey::Reading;
use super::{Language, Syntax, constants, contained, suggestion};
use crate::bot::allow_list::{Work, named_in};
use crate::bot::dialect::{Answers, Dialect};
use crate::bot::inputs::Inputs;
use crate::bot::recipe::{GuessedConvention, Recipe};
use crate::bot::{Convention, Setup, command, contents};
use crate::dice::fingerprint;
use crate::error::{Error, Result, ensure};
use crate::game::Game;
use crate::strategy::Defaults;
use crate::text::{did_you_mean, first_few, shell_word};
use std::path::Path;
use std::slice;
use std::sync::Arc;

/// How a file is to be played.
pub(super) struct Playing {
    pub plan: Plan,
    /// The constructor's arguments, if an object is to be made.
    pub make: Option<Vec<plan::Argument>>,
    pub constants: Vec<constants::Constant>,
    pub is_adapted: bool,
    /// The main class, if it is a Java program that speaks the protocol itself.
    pub program: Option<String>,
    /// How to call it through an adapter. Empty where that would not help.
    pub advice: String,
    /// Why a Java bot needs an adapter, to be said only once it is known to compile.
    pub refusal: Option<String>,
    answers: Vec<Literal>,
}

/// `spec` is the file's path as the user would type it, and `entry` what followed `::`.
pub(in crate::bot) fn recipe(
    path: &Path,
    spec: &str,
    entry: Option<&str>,
    game: &Game,
    setup: &Setup,
) -> Result<Recipe> {
    let original = contents::absolute(path)?;
    let folder = original.parent().unwrap_or(&original);
    let mut reader = Reader::new(setup);
    let mut read = |file: &Path| Reading::of(file, &mut reader, setup);
    let as_program = || {
        ensure!(entry.is_none(), "{spec} is a whole program, so it takes no ::NAME");
        command::in_file(path, spec, game, setup)
    };
    let (Some(language), Some(reading)) = (Language::of(path), read(&original)?) else {
        return as_program();
    };
    let main = reading.sources.main();
    ensure!(!main.tokens.is_empty(), "{spec} is empty: it has no code");
    let is_program = reading.is_program(setup);
    if !is_program && reading.bots().is_empty() && entry.is_none() {
        let message = has_no_bot(main, spec);
        ensure!(
            !matches!(language.name, "java" | "typescript") || reading.adapter.is_some(),
            "{message}"
        );
        if reading.adapter.is_none() {
            // It may still speak the protocol, by means that are not in its text.
            let guess = Some(GuessedConvention { message, lacks_entry_point: true });
            return Ok(Recipe { guess, ..as_program()? });
        }
    } else if is_program && main.syntax != Syntax::Java {
        return as_program();
    }

    let needed = |file: &Path, sources: &Sources| {
        named_in(file, file.parent().unwrap_or(file))
            .into_iter()
            .chain(sources.helpers())
            .collect::<Vec<_>>()
    };
    let snapshot = setup.snapshot_with(folder, Some(&original), || {
        needed(&original, &reading.sources).into_iter().chain([original.clone()]).collect()
    });
    let file = snapshot.place_of(&original);
    let reading = read(&file).map_err(|error| snapshot.reword(&error))?.unwrap_or(reading);
    let playing = Playing::of(&reading, spec, entry, game, setup)?;
    let own = slice::from_ref(&file);
    let work = Work::new(
        &snapshot,
        own,
        slice::from_ref(&snapshot.copy),
        needed(&file, &reading.sources),
        setup,
    );
    let inputs = Arc::new(Inputs::new(snapshot, work, own, setup));
    let adapter = reading.adapter.iter().filter(|_| playing.is_adapted);
    let texts = reading.sources.all().chain(adapter).map(|file| file.outline.text.as_str());
    let fingerprint =
        fingerprint([language.name, entry.unwrap_or_default()].into_iter().chain(texts));
    Ok(Recipe {
        name: entry.map_or_else(|| contents::stem(path), Into::into),
        fingerprint,
        convention: match playing.program {
            Some(_) => Convention::Protocol.name(),
            None if playing.is_adapted => Convention::Adapter.name(),
            None => language.name,
        },
        platform: None,
        dialect: playing.dialect(game),
        parameters: playing.defaults(),
        is_self_contained: playing.program.is_none()
            && !playing.is_adapted
            && contained::is_self_contained(&reading.sources),
        guess: None,
        inputs: Some(inputs.clone()),
        prepare: Prepared { language, reading, playing, inputs, setup: setup.clone() }
            .into_prepare(),
    })
}

impl Playing {
    fn of(
        reading: &Reading,
        spec: &str,
        entry: Option<&str>,
        game: &Game,
        setup: &Setup,
    ) -> Result<Self> {
        let (sources, file) = (&reading.sources, reading.sources.main());
        let words = spelling::words(game);
        let mut playing = Self {
            plan: Plan::new(file, "", "", &words),
            make: None,
            constants: Vec::new(),
            is_adapted: false,
            program: None,
            advice: String::new(),
            refusal: None,
            answers: Vec::new(),
        };
        if reading.is_program(setup) {
            let main =
                file.units.iter().find(|unit| unit.functions.iter().any(|it| it.name == "main"));
            let main = main
                .ok_or_else(|| Error::input(format!("{spec} has no class with a main method")))?;
            return Ok(Self {
                program: Some(file.package() + &main.name.replace('.', "$")),
                ..playing
            });
        }
        let bot = chosen(reading, spec, entry)?;
        let calls = bot.as_ref().map(|bot| Calls::of(bot, sources, game));
        playing.constants =
            constants::find(file, bot.as_ref().map_or(&file.units[0], |it| it.unit));
        let doubt = calls.as_ref().and_then(Calls::doubt);
        let (Some(calls), false) = (&calls, is_for_adapter(reading, calls.as_ref(), entry, setup))
        else {
            ensure!(reading.adapter.is_some(), "{}", has_no_bot(file, spec));
            let given = adapted_entry(file, bot.as_ref(), entry);
            let calls = calls.filter(|_| is_given_an_object(reading));
            return Ok(Self {
                plan: Plan::new(file, &given, &given, &words),
                make: calls.as_ref().map(constructors_arguments),
                is_adapted: true,
                ..playing
            });
        };
        if !calls.is_ours() {
            playing.advice = suggestion::advice(calls, sources, game);
        }
        if let Some(doubt) = doubt {
            let refusal = format!("needs an adapter, as {doubt}. {}", playing.advice);
            ensure!(file.syntax == Syntax::Java, "{spec} {refusal}");
            return Ok(Self { refusal: Some(format!("it {refusal}")), ..playing });
        }
        let (unit, chooser) = (calls.bot.unit, &calls.bot.chooser().function.name);
        let shown = [&unit.name, chooser].map(|it| if it == "default" { "" } else { it }).join(".");
        let spelling = calls.spelling.clone().unwrap_or_else(|_| words.clone());
        playing.plan = Plan::new(file, &unit.name, shown.trim_matches('.'), &spelling);
        playing.plan.add_calls(calls, game);
        playing.make = calls.is_made.then(|| constructors_arguments(calls));
        // A bot that is given no move can answer with any constant that its source names.
        let is_given_moves = calls.takes(|role| matches!(role, Role::Moves(..)));
        let numbers = spelling::numbering(sources, game).filter(|_| !is_given_moves);
        playing.answers = match calls.is_ours() {
            true => game.shapes().map(|shape| Literal::Plain(shape.index().to_string())).collect(),
            false => spelling.into_iter().chain(numbers.into_iter().flatten()).collect(),
        };
        Ok(playing)
    }

    fn dialect(&self, game: &Game) -> Dialect {
        if self.program.is_some() {
            return Dialect::lines(game);
        }
        let shapes = Vec::from_iter(game.shapes());
        let spelt = self.answers.iter().map(|it| it.text().into()).zip(shapes.into_iter().cycle());
        let advice = Some(self.advice.clone()).filter(|advice| !advice.is_empty());
        Dialect::hosted_lines(game, Answers { spelt: spelt.collect(), advice })
    }

    fn defaults(&self) -> Option<Defaults> {
        let lacking = self.make.iter().flatten().filter_map(|it| it.lacking.clone());
        let lacking = lacking.map(|name| (name, serde_json::Value::Null));
        self.program
            .is_none()
            .then(|| constants::defaults(&self.constants).into_iter().chain(lacking).collect())
    }
}

fn constructors_arguments(calls: &Calls) -> Vec<plan::Argument> {
    let constructor = calls.calls.iter().find(|call| call.job == Job::Make);
    constructor.map(plan::arguments).unwrap_or_default()
}

/// Whether the host makes the bot for the adapter. Any other adapter gets its class, and makes it.
fn is_given_an_object(reading: &Reading) -> bool {
    let bot = reading.adapter.as_ref().and_then(|adapter| adapts_parameter(&adapter.outline));
    reading.sources.main().syntax == Syntax::Java
        && bot.is_some_and(|bot| bot.declared.iter().all(|it| it != "Class"))
}

fn adapts_parameter(adapter: &Outline) -> Option<&Parameter> {
    adapter.functions().find(|it| it.name == "adapt")?.parameters.first()
}

/// The bot that is meant. With an adapter there need be none.
fn chosen<'a>(reading: &'a Reading, spec: &str, entry: Option<&str>) -> Result<Option<Bot<'a>>> {
    let (file, bots) = (reading.sources.main(), reading.bots());
    let Some(entry) = entry else {
        let likeliest = choice::likeliest(&bots);
        // An adapter picks among a file's functions itself.
        let is_module =
            reading.adapter.is_some() && likeliest.iter().all(|it| it.unit.form == Form::TopLevel);
        let typed = |entry: &str| shell_word(&format!("{spec}::{entry}")).into_owned();
        ensure!(
            likeliest.len() < 2 || is_module,
            "{spec} holds {} bots; enter them all as {}, or name one of {}",
            likeliest.len(),
            typed("*"),
            first_few(&Vec::from_iter(likeliest.iter().map(|bot| typed(bot.name()))))
        );
        return Ok(likeliest.into_iter().next());
    };
    let bot = bots.iter().find(|bot| bot.name() == entry).cloned();
    let bot = bot.or_else(|| choice::named(&reading.sources, entry));
    let names = || bots.iter().map(Bot::name);
    ensure!(
        bot.is_some() || reading.adapter.is_some() && file.mentions(entry),
        "{spec} has no bot '{entry}'{}",
        match did_you_mean(entry, names()) {
            hint if hint.is_empty() && !bots.is_empty() =>
                format!("; it has {}", first_few(&Vec::from_iter(names().map(Into::into)))),
            hint => hint,
        }
    );
    Ok(bot)
}

/// An adapter takes every file in its language, but one that plays as it is: the adapter cannot call
/// it, or it already hears of the rounds and gets every call that the adapter would make.
fn is_for_adapter(
    reading: &Reading,
    calls: Option<&Calls>,
    entry: Option<&str>,
    setup: &Setup,
) -> bool {
    let (Some(adapter), Some(calls)) = (&reading.adapter, calls) else {
        return reading.adapter.is_some();
    };
    let (adapter, chooser) = (&adapter.outline, calls.bot.chooser());
    let calls_the_bot = adapts_parameter(adapter).is_some_and(|bot| {
        adapter
            .find(&bot.name, adapter.all())
            .any(|at| adapter.at(at + 1).is("(") && !adapter.before(at, 1).is("new"))
    });
    let is_called = |name: &str| {
        adapter
            .find(name, adapter.all())
            .any(|at| adapter.is_member(at) || adapter.at(at + 1).is("("))
    };
    let is_planned = |name: &str| calls.calls.iter().any(|it| it.method.function.name == name);
    let mut methods =
        calls.bot.methods.iter().map(|it| it.function).filter(|it| !it.is_constructor);
    // A bot of bare numbers is tried with words too, but has none of them.
    let is_in_source = |shape: &Literal| {
        reading.sources.near().flat_map(|file| &file.tokens).any(|it| *it.text == *shape.text())
    };
    let is_complete = calls.spelling.as_ref().is_ok_and(|it| it.iter().any(is_in_source))
        && calls.takes(Role::is_about_rounds)
        && !calls.takes(|role| role == Role::Unknown)
        && methods.all(|it| is_planned(&it.name) || !is_called(&it.name));
    let is_function = calls.bot.unit.form == Form::TopLevel
        && !adapted_entry(reading.sources.main(), Some(calls.bot), entry).is_empty();
    calls.doubt().is_some()
        || setup.settings.convention == Some(Convention::Adapter)
        || !is_complete
            && (is_called(&chooser.function.name)
                || calls_the_bot && is_function && !calls.is_ours())
}

/// What the adapter is given: the bot's class, object or exported function, or else the top level.
fn adapted_entry(file: &Outline, bot: Option<&Bot>, entry: Option<&str>) -> String {
    let last_class =
        || file.units.iter().rfind(|it| it.form == Form::Class && !it.name.contains('.'));
    match (bot, entry) {
        (Some(bot), _) if bot.unit.form != Form::TopLevel => bot.unit.name.clone(),
        (_, Some(entry)) => entry.into(),
        (Some(bot), None) if choice::is_default_export(file, bot.name()) => "default".into(),
        (Some(_), None) => String::new(),
        (None, None) => last_class().map(|unit| unit.name.clone()).unwrap_or_default(),
    }
}

fn has_no_bot(file: &Outline, spec: &str) -> String {
    let found = Vec::from_iter(file.functions().map(|it| it.signature()));
    let found = if found.is_empty() { "no function".into() } else { first_few(&found) };
    format!(
        "{spec} has nothing that chooses a move without asking a person: it has {found}. A bot is a \
         function such as choose(myHistory, theirHistory), a class with such a method, or a program \
         that speaks the line protocol; anything else needs [opt\0adapter]"
    )
}
