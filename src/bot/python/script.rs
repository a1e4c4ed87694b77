//! The runner's side of the Python host, for a page that runs the host itself.

use super::choice;
use super::modules::{Mentions, Module, unix_lines};
use super::outline::Outline;
use super::plan::{Asked, Plan};
use crate::bot::Convention;
use crate::bot::dialect::Reply;
use crate::error::{Result, ensure};
use crate::game::{Format, Game, Round};
use crate::text::first_few;
use serde_json::{Map, Value, json};

/// A Python bot that is one file, read for one game. It encodes what its host is told, and decodes
/// what the host says.
pub struct PythonScript {
    plan: Plan,
    options: Vec<(&'static str, String)>,
    game: Game,
}

impl PythonScript {
    /// `entry` is the function or class that plays, if the user has named one.
    pub fn read(file: &str, code: &str, entry: Option<&str>, game: Game) -> Result<Self> {
        let module = Module { path: file.into(), outline: outline_of(code) };
        let outline = &module.outline;
        let bots = choice::several_bots(outline, None);
        ensure!(
            entry.is_some() || bots.is_empty(),
            "{file} holds {} bots, so choose the one that plays: {}",
            bots.len(),
            first_few(&bots)
        );
        let asked = Asked { spec: file, entry, given: None, is_cells: false };
        let plan = Plan::new(outline, &asked, Vec::new, &game)?;
        ensure!(
            plan.convention != Convention::Protocol,
            "{file} is a program that reads its input, which only the roshambo command can run"
        );
        ensure!(
            plan.convention != Convention::Roshambo,
            "{file} takes the Python package's dice, which only the roshambo command can give it"
        );
        let options =
            plan.options(outline, file, &Mentions::of(&module, plan.runs_as_main()), &game);
        Ok(Self { plan, options, game })
    }

    /// The bots in a file, if it holds several and has no rule for which plays.
    pub fn entries(code: &str) -> Vec<String> {
        choice::several_bots(&outline_of(code), None)
    }

    /// Its `convention`, the one whose format it was `written_for`, and the host's `options`.
    pub fn plan(&self) -> Value {
        let options = self.options.iter().map(|(name, value)| (name.to_string(), json!(value)));
        json!({
            "convention": self.plan.convention.name(),
            "written_for": self.plan.written_for().map(Convention::name),
            "options": Map::from_iter(options),
        })
    }

    /// The message that starts a match.
    pub fn opening(&self, seed: u32, format: &Format) -> Vec<u8> {
        let mut message = Vec::new();
        self.plan.dialect.new_matches(&[(seed, *format)], &mut message);
        message
    }

    /// The rounds after which it is started again, with the next seed from its seat's dice.
    pub fn restart_every(&self, format: &Format) -> Option<u32> {
        self.plan.dialect.restart_every(format)
    }

    /// The message that tells it a round.
    pub fn round(&self, round: Round) -> Vec<u8> {
        let mut message = Vec::new();
        self.plan.dialect.rounds([Some(round)], &mut message);
        message
    }

    /// The `move`, `note` or `fault` in a line from the host, if it has one.
    pub fn reply(&self, line: &str) -> Option<Value> {
        match self.plan.dialect.read(line.as_bytes(), &self.game) {
            Ok(Reply::Move(shape)) => Some(json!({ "move": shape.index() })),
            Ok(Reply::Note(text) | Reply::Remark(text)) => Some(json!({ "note": text })),
            Ok(Reply::Failed(fault)) | Err(fault) => Some(json!({ "fault": fault })),
            Ok(_) => None,
        }
    }
}

fn outline_of(code: &str) -> Outline {
    Outline::of(&unix_lines(code.trim_start_matches('\u{feff}')))
}
