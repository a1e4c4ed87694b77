//! An adapter for a bot that cannot be played as it is, in its own language and on one line.

use super::Syntax;
use super::calls::{Call, Calls, exports_an_object_of};
use super::choice::is_default_export;
use super::outline::{Form, Parameter};
use super::roles::{Amount, Job, Role, Side};
use super::sources::Sources;
use super::spelling::{self, Literal};
use crate::bot::dialect::ASSUMED_ROUNDS;
use crate::game::Game;

/// The advice, which ends with the adapter.
pub(super) fn advice(calls: &Calls, sources: &Sources, game: &Game) -> String {
    let syntax = sources.main().syntax;
    let adapter = Writer { calls, sources, syntax }.adapter(game);
    let file = match syntax {
        Syntax::JavaScript => "adapter.js",
        Syntax::Java => "Adapter.java",
        Syntax::Ruby => "adapter.rb",
    };
    let holes = if adapter.contains("FILL_IN") { "replace each FILL_IN, " } else { "" };
    format!(
        "To call it as it is, put this line in {file}, {holes}check that `codes` has the bot's own \
         value for each of `shapes`, and give [opt\0adapter={file}]:  {adapter}"
    )
}

struct Writer<'a> {
    calls: &'a Calls<'a>,
    sources: &'a Sources,
    syntax: Syntax,
}

impl Writer<'_> {
    fn adapter(&self, game: &Game) -> String {
        let list = |literals: &[Literal]| {
            Vec::from_iter(literals.iter().map(|it| self.literal(it))).join(", ")
        };
        let shapes = Vec::from_iter(
            game.shapes().map(|it| format!("{:?}", game.shape_name(it).to_lowercase())),
        )
        .join(", ");
        let numbers =
            Vec::from_iter((0..game.shape_count()).map(|it| Literal::Plain(it.to_string())));
        // If the source spells no move, `spelling` is only a default, so numbers are suggested.
        let is_spelt = self.sources.near().flat_map(|it| &it.tokens).any(|it| {
            spelling::shape_for(&it.text, game).is_some() && it.text.len() > 1
                || it.text.len() == 1
                    && !it.is_word()
                    && spelling::shape_for(&it.text, game).is_some()
        });
        let codes =
            list(self.calls.spelling.as_ref().ok().filter(|_| is_spelt).unwrap_or(&numbers));
        let of = |job| {
            Vec::from_iter(
                self.calls.calls.iter().filter(|it| it.job == job).map(|it| self.call(it)),
            )
        };
        let statements = |job| String::from_iter(of(job).iter().map(|call| format!("{call}; ")));
        let (start, learn, choose) =
            (statements(Job::Start), statements(Job::Learn), of(Job::Choose).concat());
        let made = self
            .calls
            .calls
            .iter()
            .find(|it| it.job == Job::Make)
            .map(|it| self.arguments(it))
            .unwrap_or_default();
        let is_made = self.calls.is_made
            && !exports_an_object_of(self.sources.main(), &self.calls.bot.unit.name);
        let unless_empty =
            |part: &str, text: String| if part.is_empty() { String::new() } else { text };
        match self.syntax {
            Syntax::JavaScript => format!(
                "export function adapt(bot) {{ const shapes = [{shapes}], codes = [{codes}], code = (shape) => codes[shapes.indexOf(shape)]; \
                 {}{start}return async (mine, theirs) => {{ {}return shapes[codes.indexOf(await {choose})]; }}; }}",
                if is_made { format!("bot = new bot({made}); ") } else { String::new() },
                unless_empty(&learn, format!("if (mine.length) {{ {learn}}} ")),
            ),
            Syntax::Ruby => format!(
                "def adapt(bot); shapes = [{shapes}]; codes = [{codes}]; code = shapes.zip(codes).to_h; \
                 {}{start}lambda {{ |mine, theirs| {}code.key({choose}) }}; end",
                if is_made { format!("bot = bot.new({made}); ") } else { String::new() },
                unless_empty(&learn, format!("if mine.any? then {learn}end; ")),
            ),
            Syntax::Java => {
                let unit = self.calls.bot.unit;
                let (parameter, make) = match made.is_empty() {
                    true => {
                        (format!("{} bot", self.contract().unwrap_or(&unit.name)), String::new())
                    }
                    false => {
                        ("Class<?> type".into(), format!("var bot = new {}({made}); ", unit.name))
                    }
                };
                format!(
                    "import java.util.*; import java.util.function.*; class Adapter {{ \
                     BiFunction<List<String>, List<String>, String> adapt({parameter}) {{ \
                     var shapes = List.of({shapes}); var codes = List.of({codes}); {make}{start}\
                     return (mine, theirs) -> {{ int n = mine.size(); {}return shapes.get(codes.indexOf({choose})); }}; }} }}",
                    unless_empty(&learn, format!("if (n > 0) {{ {learn}}} ")),
                )
            }
        }
    }

    /// The supertype that declares the method that chooses.
    fn contract(&self) -> Option<&String> {
        self.calls.bot.unit.supertypes.first().filter(|_| self.calls.bot.chooser().is_in_contract)
    }

    fn call(&self, call: &Call) -> String {
        let name = &call.method.function.name;
        let is_the_bot = self.calls.bot.unit.form == Form::TopLevel
            && is_default_export(self.sources.main(), name);
        let callee = if is_the_bot { "bot".into() } else { format!("bot.{name}") };
        format!("{callee}({})", self.arguments(call))
    }

    fn arguments(&self, call: &Call) -> String {
        let argument = |(parameter, role): (&Parameter, Role)| {
            let key =
                if parameter.is_keyword { format!("{}: ", parameter.name) } else { String::new() };
            key + &self.argument(parameter, role, call.job)
        };
        let given = call.arguments().filter(|it| it.1 != Role::Nothing || !it.0.is_optional);
        Vec::from_iter(given.map(argument)).join(", ")
    }

    fn argument(&self, parameter: &Parameter, role: Role, job: Job) -> String {
        let of = |[javascript, java, ruby]: [&str; 3]| match self.syntax {
            Syntax::JavaScript => javascript.to_owned(),
            Syntax::Java => java.into(),
            Syntax::Ruby => ruby.into(),
        };
        let declared = parameter.declared.first().map_or("", String::as_str);
        let is_primitive =
            declared.starts_with(char::is_lowercase) && parameter.declared.len() == 1;
        match role {
            Role::Moves(side, amount) => {
                let code = "codes.get(shapes.indexOf(@))";
                let stream = format!("_.stream().map(shape -> {})", code.replace('@', "shape"));
                let java_last = code.replace('@', "_.get(n - 1)");
                let java_last = match job {
                    Job::Learn => java_last,
                    _ => format!(
                        "n > 0 ? {java_last} : {}",
                        if is_primitive { "FILL_IN_before_the_first" } else { "null" }
                    ),
                };
                let java_list = match parameter.declared.last().is_some_and(|it| it == "[]") {
                    true if declared == "int" => format!("{stream}.mapToInt(it -> it).toArray()"),
                    true => format!("{stream}.toArray({declared}[]::new)"),
                    false => format!(
                        "new ArrayList<>(Arrays.asList({stream}.toArray({}[]::new)))",
                        parameter.declared.last().map_or("", String::as_str)
                    ),
                };
                let java_letters =
                    format!("{stream}.map(String::valueOf).reduce(\"\", String::concat)");
                let text = match amount {
                    Amount::Last => of(["code(_.at(-1))", &java_last, "code[_.last]"]),
                    Amount::List => of(["_.map(code)", &java_list, "_.map(&code)"]),
                    Amount::Letters => {
                        of(["_.map(code).join(\"\")", &java_letters, "_.map(&code).join"])
                    }
                };
                text.replace("_.", if side == Side::Mine { "mine." } else { "theirs." })
            }
            Role::Round(first) => {
                of(["mine.length", "n", "mine.size"]) + if first > 0 { " + 1" } else { "" }
            }
            Role::Length => ASSUMED_ROUNDS.to_string(),
            Role::RandomNumber => of(["Math.random()", "Math.random()", "rand"]),
            Role::RandomSource => of(["Math.random", "new Random()", "Random.new"]),
            Role::Name => "\"opponent\"".into(),
            Role::Nothing if self.syntax == Syntax::Java && is_primitive => {
                (if declared == "boolean" { "false" } else { "0" }).into()
            }
            Role::Nothing => of(["undefined", "null", "nil"]),
            _ => format!("FILL_IN_{}", parameter.name),
        }
    }

    fn literal(&self, literal: &Literal) -> String {
        let returns = self
            .calls
            .bot
            .chooser()
            .function
            .returns
            .last()
            .filter(|_| self.syntax == Syntax::Java);
        match (literal, returns.map(String::as_str)) {
            (Literal::Plain(text), _) => text.clone(),
            (Literal::Symbol(text), _) => format!(":{text}"),
            (Literal::Text(text), Some("char" | "Character")) => format!("'{text}'"),
            (Literal::Text(text), Some(name)) => match self.sources.unit(name) {
                Some((_, unit)) => format!("{}.{text}", unit.name),
                None => format!("{text:?}"),
            },
            (Literal::Text(text), None) => format!("{text:?}"),
        }
    }
}
