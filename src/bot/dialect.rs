//! The protocols between the runner and a bot's process: encodes messages and parses replies.

use crate::game::{Format, Game, Outcome, Round, Shape};
use crate::strategy::{Defaults, Fault, FaultKind, Noisy};
use crate::text::printable;
use std::io::Write;

/// The match length given to a convention that needs one, when the format has no cap.
pub(super) const ASSUMED_ROUNDS: u32 = 1000;
/// The first bytes of the host's messages that are not rounds, as in `wire.py`.
const SEVERAL: u8 = 251;
const AGAIN: u8 = 252;
const BOTH: u8 = 253;
const NEW: u8 = 254;
const END: u8 = 255;
/// Added to a shape's number in a hosted round, so that it starts unlike any other line.
const SHAPE_MARK: u8 = 128;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Dialect {
    /// The public line protocol, with each shape's name as it is spelt there.
    Lines(Vec<String>),
    /// The same lines, to a host that answers for a bot in another language. Only a round is shorter:
    /// a byte for each shape, since parsing words would take longer than a quick move.
    HostedLines(Vec<String>, Answers),
    /// The Python host's protocol. Its messages have a known size, so the fork that plays one match
    /// cannot read the start of the next.
    Host {
        /// The game's shapes, in the order in which the convention numbers them.
        order: Vec<Shape>,
        /// Which of the host's bots is to play, where it has several.
        choice: String,
        needs_length: bool,
    },
}

/// What a hosted bot may answer, besides a shape's name or initial.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Answers {
    pub spelt: Vec<(String, Shape)>,
    /// What to suggest if it answers with a number or an object instead.
    pub advice: Option<String>,
}

/// A line from a bot.
#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Move(Shape),
    /// It has loaded, and this is its entry point.
    Loaded(String),
    /// It was assumed to be a Kaggle agent, but answers like a function of two histories.
    Histories,
    /// Its matches could not notice each other in one process.
    SelfContained,
    /// It has used up the words of its dice, and waits for more.
    Dice,
    /// The name of a bot in a package's group.
    Member(String),
    /// Some of its parameters.
    Parameters(Defaults),
    /// Some rounds of a match that the host plays for both sides.
    Rounds(Vec<Round>),
    /// Something that the user should know.
    Note(String),
    /// Something that the platform it was written for, such as Kaggle, would not accept.
    Remark(String),
    /// The host has given up the match, and is ready for another.
    Failed(Fault),
}

impl Dialect {
    pub fn lines(game: &Game) -> Self {
        Self::Lines(names_in_lines(game))
    }

    pub fn hosted_lines(game: &Game, answers: Answers) -> Self {
        Self::HostedLines(names_in_lines(game), answers)
    }

    pub fn is_hosted(&self) -> bool {
        !matches!(self, Self::Lines(_))
    }

    /// The rounds after which the bot has to start afresh.
    pub fn restart_every(&self, format: &Format) -> Option<u32> {
        let needs_length = matches!(self, Self::Host { needs_length: true, .. });
        (needs_length && format.max_rounds.is_none()).then_some(ASSUMED_ROUNDS)
    }

    /// The rules of the game, which a new process is sent first.
    pub fn greeting(&self, game: &Game) -> String {
        let (Self::Lines(names) | Self::HostedLines(names, _)) = self else { return String::new() };
        let line = |mine: Shape| {
            let beaten = (game.shapes())
                .filter(|&theirs| game.outcome(Round { mine, theirs }) == Outcome::Win)
                .map(|loser| format!(" {}", names[loser.index()]));
            format!("beats {}{}\n", names[mine.index()], beaten.collect::<String>())
        };
        let name = |shape: Shape| &names[shape.index()];
        let payoffs = game.rules().iter().filter(|_| !game.is_general()).filter_map(|rule| {
            Some(format!("payoff {} {} {}\n", name(rule.winner), name(rule.loser), rule.payoff?))
        });
        let row = |mine| {
            game.shapes().map(move |theirs| {
                let [amount, _] = game.payoffs(Round { mine, theirs });
                format!("earns {} {} {amount}\n", name(mine), name(theirs))
            })
        };
        let matrix = game.shapes().filter(|_| game.is_general()).flat_map(row);
        game.shapes().map(line).chain(payoffs).chain(matrix).collect()
    }

    /// Starts a match for each seed and format. Only a host can play several.
    pub fn new_matches(&self, starts: &[(u32, Format)], message: &mut Vec<u8>) {
        match self {
            Self::Lines(names) | Self::HostedLines(names, _) => {
                let seeds = Vec::from_iter(starts.iter().map(|it| it.0.to_string())).join(",");
                let format = starts[0].1;
                let [mine, theirs] = format.first_to.unwrap_or_default();
                let (cap, names) = (format.max_rounds.unwrap_or_default(), names.join(" "));
                if format.is_hidden() {
                    let _ = writeln!(message, "chance {}", format.end_chance);
                }
                let _ = writeln!(message, "new {seeds} {mine} {theirs} {cap} {names}");
            }
            Self::Host { order, choice, .. } => {
                if starts.len() > 1 {
                    message.extend([SEVERAL, starts.len() as u8]);
                }
                for (seed, format) in starts {
                    new_for_host(*seed, format, order.len(), choice, message);
                }
            }
        }
    }

    /// Asks the host to play both sides, of which the second is its bot `rival`.
    pub fn both(&self, rival: &str, seeds: [u32; 2], format: &Format, noise: &[Noisy]) -> Vec<u8> {
        let Self::Host { order, choice, .. } = self else { return Vec::new() };
        let mut message = vec![BOTH, 0];
        let number =
            |shape| order.iter().position(|&it| Some(it) == shape).map_or(END, |it| it as u8);
        let forced = noise.as_flattened().iter().copied().map(number);
        new_for_host(seeds[0], format, order.len(), choice, &mut message);
        new_for_host(seeds[1], format, order.len(), rival, &mut message);
        message.extend((noise.len() as u16).to_be_bytes().into_iter().chain(forced));
        message
    }

    /// Tells of the last round of each match, which is `None` if the match is over.
    pub fn rounds(&self, rounds: impl IntoIterator<Item = Option<Round>>, message: &mut Vec<u8>) {
        let byte = |shape: Shape| match self {
            Self::Host { order, .. } => {
                order.iter().position(|&it| it == shape).expect("every shape has a number") as u8
            }
            _ => SHAPE_MARK + shape.index() as u8,
        };
        for round in rounds {
            match (self, round) {
                (Self::Lines(names), Some(round)) => line("round", names, round, message),
                (_, Some(round)) => message.extend([round.mine, round.theirs].map(byte)),
                (_, None) => message.extend([END, END]),
            }
        }
        if let Self::HostedLines(..) = self {
            message.push(b'\n');
        }
    }

    /// Turns a request that got an illegal answer into one for another answer. A program gets the
    /// request's last line again, so that one that does not know `again` still answers.
    pub fn again(&self, request: &[u8]) -> Vec<u8> {
        match self {
            Self::Lines(_) => {
                let last = request.split_inclusive(|&byte| byte == b'\n').next_back();
                [b"again\n", last.unwrap_or_default()].concat()
            }
            Self::HostedLines(..) => b"again\n".into(),
            Self::Host { .. } => vec![AGAIN, 0],
        }
    }

    /// The line protocol has no word for a match that was cut short: the next `new` ends it.
    pub fn end(&self, last: Option<Round>, message: &mut Vec<u8>) {
        match (self, last) {
            (Self::Lines(names), Some(round)) => line("end", names, round, message),
            (Self::Lines(_), None) | (Self::HostedLines(..), _) => {}
            (Self::Host { .. }, _) => message.extend([END, 0]),
        }
    }

    pub fn read(&self, line: &[u8], game: &Game) -> Result<Reply, Fault> {
        let line = String::from_utf8_lossy(line);
        // .NET starts its output with a byte order mark.
        let line = line.trim_start_matches('\u{feff}').trim();
        if let Some(Ok(declared)) = line.strip_prefix("parameters ").map(serde_json::from_str) {
            return Ok(Reply::Parameters(declared));
        }
        let (reply, expected) = match self {
            Self::Lines(names) => {
                let exact = names.iter().position(|name| name == line).map(Shape::new);
                (exact.or_else(|| game.shape_named(line)).map(Reply::Move), "a shape of this game")
            }
            Self::HostedLines(_, answers) => match line.strip_prefix("move") {
                Some(answer) => return Ok(answers.read(answer.trim(), game)),
                None => (from_host(line, &[]), "what its host would say"),
            },
            Self::Host { order, .. } => (from_host(line, order), "what its host would say"),
        };
        reply.ok_or_else(|| {
            let detail = format!("answered '{}', which is not {expected}", brief(line, 60));
            Fault::new(FaultKind::Illegal, detail)
        })
    }
}

impl Answers {
    fn read(&self, answer: &str, game: &Game) -> Reply {
        let own = self.spelt.iter().find(|(text, _)| text == answer).map(|&(_, shape)| shape);
        let is_word = answer.starts_with(char::is_alphabetic) && !answer.contains(['@', '{']);
        own.or_else(|| game.shape_named(answer)).map(Reply::Move).unwrap_or_else(|| {
            let cause = match self.advice.as_ref().filter(|_| !is_word && !answer.is_empty()) {
                Some(advice) => format!("and nothing shows which shape that is. {advice}"),
                None => "which is not a shape of this game".into(),
            };
            let detail = format!("answered '{}', {cause}", brief(answer, 60));
            Reply::Failed(Fault::new(FaultKind::Illegal, detail))
        })
    }
}

fn new_for_host(seed: u32, format: &Format, shapes: usize, choice: &str, message: &mut Vec<u8>) {
    let rounds = format.max_rounds.unwrap_or(ASSUMED_ROUNDS);
    let Format { noise, end_chance, draw_margin, .. } = format;
    let ([mine, theirs], cap) =
        (format.first_to.unwrap_or_default(), format.max_rounds.unwrap_or_default());
    let text = format!(
        "{seed} {rounds} {shapes} {mine} {theirs} {cap} {draw_margin} {noise:e} {end_chance:e} {choice}"
    );
    message.extend([NEW, text.len() as u8].into_iter().chain(text.bytes()));
}

fn names_in_lines(game: &Game) -> Vec<String> {
    let spell = |shape| game.shape_name(shape).to_lowercase().replace(char::is_whitespace, "_");
    game.shapes().map(spell).collect()
}

fn line(word: &str, names: &[String], Round { mine, theirs }: Round, message: &mut Vec<u8>) {
    for part in [word, " ", &names[mine.index()], " ", &names[theirs.index()], "\n"] {
        message.extend_from_slice(part.as_bytes());
    }
}

fn from_host(line: &str, order: &[Shape]) -> Option<Reply> {
    if let Ok(number) = line.parse::<usize>() {
        return order.get(number).copied().map(Reply::Move);
    }
    let (word, text) = line.split_once(' ').unwrap_or((line, ""));
    if word == "rounds" {
        let shape = |digit: u8| order.get(usize::from(digit.wrapping_sub(b'0'))).copied();
        let round =
            |&[mine, theirs]: &[u8; 2]| Some(Round { mine: shape(mine)?, theirs: shape(theirs)? });
        return text
            .as_bytes()
            .as_chunks()
            .0
            .iter()
            .map(round)
            .collect::<Option<_>>()
            .map(Reply::Rounds);
    }
    let text = brief(text, 400);
    Some(match word {
        "loaded" => Reply::Loaded(text),
        "histories" => Reply::Histories,
        "self-contained" => Reply::SelfContained,
        "dice" => Reply::Dice,
        "member" => Reply::Member(text),
        "note" => Reply::Note(text),
        "remark" => Reply::Remark(text),
        "crash" => Reply::Failed(Fault::new(FaultKind::Crash, text)),
        "illegal" => Reply::Failed(Fault::new(FaultKind::Illegal, text)),
        "memory" => Reply::Failed(Fault::new(FaultKind::Memory, text)),
        _ => return None,
    })
}

/// A bot's text, made safe to print and cut to this many characters.
pub(super) fn brief(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn an_answer_is_a_name_in_any_case_or_a_unique_initial() {
        let game = Game::rpsls();
        let read = |line: &str| Dialect::lines(&game).read(line.as_bytes(), &game).ok();
        for (line, shape) in [("spock", 3), ("SPOCK\r", 3), ("\u{feff}Rock", 0), (" l ", 4)] {
            assert_eq!(read(line), Some(Reply::Move(Shape::new(shape))), "{line}");
        }
        for line in ["s", "", "0", "rock paper", "crash x"] {
            assert_eq!(read(line), None, "{line}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_answer_is_a_legal_move_or_one_short_safe_line(
            start in "(|[0-9+-]{1,22}|crash |loaded |note |r|ROCK|İ)",
            rest in prop::collection::vec(any::<u8>(), 0..3).boxed()
                .prop_union(prop::collection::vec(any::<u8>(), 0..600).boxed()),
        ) {
            let game = Game::rps();
            let host = Dialect::Host { order: game.shapes().collect(), choice: String::new(), needs_length: true };
            for dialect in [Dialect::lines(&game), host] {
                match dialect.read(&[start.as_bytes(), &rest].concat(), &game) {
                    Ok(Reply::Move(shape)) => prop_assert!(shape.index() < 3),
                    Ok(Reply::Dice | Reply::Histories | Reply::SelfContained) => {}
                    Ok(Reply::Parameters(_) | Reply::Rounds(_)) => {}
                    Ok(Reply::Loaded(text) | Reply::Member(text) | Reply::Note(text) | Reply::Remark(text))
                    | Ok(Reply::Failed(Fault { detail: text, .. }))
                    | Err(Fault { detail: text, .. }) => {
                        prop_assert!(text.len() < 4000 && !text.contains(char::is_control));
                    }
                }
            }
        }
    }
}
