//! From the option `vary` to a grid's axes, and from those to the request of each cell.

use crate::app::{FirstTo, MaxRounds, Preset, Seed, TournamentRequest};
use crate::error::{Error, Result, ensure};
use crate::files;
use crate::game::Game;
use crate::strategy::sweep::range;
use crate::tournament::{Axes, Axis, MAX_CELLS, Points, Setting};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::str::FromStr;

impl TournamentRequest {
    /// The axes of an `earlier` grid, with this request's settings and values added.
    pub(in crate::app) fn axes(&self, earlier: &[Axis]) -> Result<Axes> {
        let mut axes: BTreeMap<_, _> =
            earlier.iter().map(|axis| (axis.setting, axis.values.clone())).collect();
        for (key, texts) in &self.vary {
            let setting = Setting::of_key(key)?;
            let typed = values(setting, texts)
                .map_err(|error| error.at(format_args!("[opt\0vary] {setting}")))?;
            let all = axes.entry(setting).or_default();
            let stored = all.len();
            let mut meanings: BTreeSet<_> = all.iter().map(|it| meaning(setting, it)).collect();
            for value in typed {
                // A stored game file may be named again, by another path.
                match all[..stored].iter().position(|it| setting.label(it) == setting.label(&value))
                {
                    Some(place) => all[place] = value,
                    None if meanings.insert(meaning(setting, &value)) => all.push(value),
                    None => {}
                }
            }
        }
        let axes = axes.into_iter().map(|(setting, mut values)| {
            if setting != Setting::Game {
                let size = |value: &str| value.parse().unwrap_or(f64::INFINITY);
                values.sort_by(|a, b| f64::total_cmp(&size(a), &size(b)));
            }
            Axis { setting, values }
        });
        axes.collect::<Vec<_>>().try_into()
    }

    /// Sets or clears an option, and says whether it was set before.
    pub(crate) fn replace(&mut self, setting: Setting, value: Option<&str>) -> Result<bool> {
        fn put<T: FromStr<Err: Display>>(
            option: &mut Option<T>,
            text: Option<&str>,
        ) -> Result<bool> {
            Ok(std::mem::replace(option, text.map(parsed).transpose()?).is_some())
        }
        match setting {
            Setting::Game => put(&mut self.game, value),
            Setting::Preset => put(&mut self.format.preset, value),
            Setting::FirstTo => put(&mut self.format.first_to, value),
            Setting::MaxRounds => put(&mut self.format.max_rounds, value),
            Setting::Rounds => put(&mut self.format.rounds, value),
            Setting::DrawMargin => put(&mut self.format.draw_margin, value),
            Setting::Noise => put(&mut self.format.noise, value),
            Setting::Points => put(&mut self.points, value),
            Setting::Seed => put(&mut self.seed, value),
            Setting::EndChance => put(&mut self.format.end_chance, value),
            // The varied value replaces one that the game was given with.
            _ => {
                if let Some((parameter, value)) = setting.game_parameter().zip(value) {
                    let game = self.game.as_deref().unwrap_or("rps");
                    self.game = Some(Game::with_parameter(game, parameter, value)?);
                }
                Ok(false)
            }
        }
    }
}

/// With the ranges written out.
fn values(setting: Setting, texts: &[String]) -> Result<Vec<String>> {
    let (mut values, too_many) = (Vec::new(), format!("a grid has at most {MAX_CELLS} cells"));
    for text in texts.iter().map(|text| text.trim()).filter(|text| !text.is_empty()) {
        let texts = if setting.is_range(text) {
            range(
                text,
                matches!(setting, Setting::Noise | Setting::EndChance),
                MAX_CELLS,
                &too_many,
            )?
        } else {
            vec![text.into()]
        };
        for text in texts {
            values.push(canonical(setting, &text)?);
        }
        ensure!(values.len() <= MAX_CELLS, "{too_many}");
    }
    Ok(values)
}

/// One spelling for each value, so that `0.10` finds the cells that `0.1` played.
fn canonical(setting: Setting, text: &str) -> Result<String> {
    Ok(match setting {
        Setting::Game if Game::named(text).is_some() => text.to_lowercase(),
        Setting::Game => text.into(),
        Setting::Preset => parsed::<Preset>(text)?.to_string(),
        Setting::FirstTo => parsed::<FirstTo>(&text.replace('/', ","))?.to_string(),
        Setting::MaxRounds => parsed::<MaxRounds>(text)?.to_string(),
        Setting::Rounds | Setting::DrawMargin => parsed::<u32>(text)?.to_string(),
        Setting::Points => {
            ensure!(
                text.contains([',', '/']),
                "'{text}' is not the points for a win, a draw and a loss; in a list, write them as 3/1/0"
            );
            let Points { win, draw, loss } = parsed(text)?;
            Points { win: win + 0.0, draw: draw + 0.0, loss: loss + 0.0 }.to_string()
        }
        Setting::Seed => {
            let seed = parsed::<Seed>(text)?;
            ensure!(
                seed != Seed::Random,
                "a cell is named by its seed, so give numbers, as in 1..5"
            );
            seed.to_string()
        }
        // Adding 0 turns -0 into 0.
        _ => (parsed::<f64>(text)? + 0.0).to_string(),
    })
}

/// What two canonical values share if they are one cell. A game keeps its first spelling, which
/// names its cells, and `3` is `rps` just as `./well.csv` is `well.csv`.
fn meaning(setting: Setting, value: &str) -> String {
    let game = (setting == Setting::Game).then(|| value.parse::<Game>().ok()).flatten();
    let Some(game) = game else { return value.into() };
    let file = game.file().and_then(|file| files::canonical(file).ok());
    file.map_or_else(|| game.spec().into(), |file| file.display().to_string())
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|cause| Error::input(format!("invalid value '{text}': {cause}")))
}
