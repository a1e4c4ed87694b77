//! The options that say how a match is played.

use super::NativeFormat;
use crate::app::loose;
use crate::app::values::{FirstTo, MaxRounds, Preset};
use crate::engine::Tally;
use crate::error::{Result, ensure};
use crate::fields::differing_fields;
use crate::game::{Amount, Format, Game};
use crate::observer::Observer;
use crate::text::grouped;
use serde::{Deserialize, Serialize};

/// How a match is played. What is left out comes from the preset, and then from the default
/// [`Format`]. With no length and no preset, bots play the format that they were written for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FormatOptions {
    /// The score that ends a match: round wins, or in a weighted game their payoffs.
    #[serde(deserialize_with = "loose::value", serialize_with = "loose::as_text")]
    pub first_to: Option<FirstTo>,
    /// The cap on rounds, at which the side that leads takes the match.
    #[serde(deserialize_with = "loose::value", serialize_with = "loose::as_text")]
    pub max_rounds: Option<MaxRounds>,
    /// Exactly this many rounds, in place of both of those.
    #[serde(deserialize_with = "loose::value")]
    pub rounds: Option<u32>,
    /// At the cap, a lead of this much or less is a draw too.
    #[serde(deserialize_with = "loose::value")]
    pub draw_margin: Option<u32>,
    /// The chance that a move is replaced by a uniformly random shape.
    #[serde(deserialize_with = "loose::value")]
    pub noise: Option<f64>,
    /// A well-known format to start from.
    #[serde(deserialize_with = "loose::value")]
    pub preset: Option<Preset>,
    /// What a grid has settled for all its cells, in place of each field's own.
    #[serde(skip)]
    pub(crate) of_grid: Option<NativeFormat>,
}

impl FormatOptions {
    /// These options, with those of `earlier` that they neither repeat nor contradict.
    pub(crate) fn or(self, mut earlier: Self) -> Self {
        if self.preset.is_some() || self.rounds.is_some() {
            (earlier.first_to, earlier.max_rounds) = (None, None);
        }
        Self {
            first_to: self.first_to.or(earlier.first_to),
            max_rounds: self.max_rounds.or(earlier.max_rounds),
            rounds: if self.length_was_chosen() { self.rounds } else { earlier.rounds },
            draw_margin: self.draw_margin.or(earlier.draw_margin.filter(|_| self.preset.is_none())),
            noise: self.noise.or(earlier.noise),
            preset: self.preset.or(earlier.preset),
            of_grid: None,
        }
    }

    /// The names of the options that are set.
    pub(in crate::app) fn given(&self) -> impl Iterator<Item = String> {
        differing_fields(&Self::default(), self).map(|(option, ..)| option)
    }

    /// Whether the user said anything about how long a match is.
    pub(in crate::app) fn length_was_chosen(&self) -> bool {
        self.first_to.is_some()
            || self.max_rounds.is_some()
            || self.rounds.is_some()
            || self.preset.is_some()
    }

    /// The operation's default, then the preset, then the explicit options.
    pub(in crate::app) fn over(&self, default: Format) -> Result<Format> {
        let rivals =
            [("first-to", self.first_to.is_some()), ("max-rounds", self.max_rounds.is_some())];
        for (rival, is_given) in rivals {
            ensure!(
                !(is_given && self.rounds.is_some()),
                "[opt\0rounds] cannot be used with [opt\0{rival}]"
            );
        }
        let preset = match self.preset {
            None => default,
            Some(Preset::Competition) => Format::competition(),
            Some(Preset::Kaggle) => Format::kaggle(),
            Some(Preset::Handicap) => Format { first_to: Some([3, 5]), ..default },
        };
        let length = self.rounds.map_or(preset, Format::rounds);
        let format = Format {
            first_to: self.first_to.map_or(length.first_to, |FirstTo(targets)| targets),
            max_rounds: self.max_rounds.map_or(length.max_rounds, |MaxRounds(cap)| cap),
            draw_margin: self.draw_margin.unwrap_or(preset.draw_margin),
            noise: self.noise.unwrap_or(preset.noise),
        };
        format.check().map(|()| format)
    }

    /// As [`Self::over`], with a warning if the cap makes a target unreachable.
    pub(crate) fn format(
        &self,
        default: Format,
        game: &Game,
        observer: &dyn Observer,
    ) -> Result<Format> {
        let format = self.over(default)?;
        check_reach(&format, game).unwrap_or_else(|error| observer.warn(error.marked()));
        Ok(format)
    }

    /// The same with an error in place of the warning.
    pub(in crate::app) fn check_reachable(&self, game: &Game) -> Result<()> {
        check_reach(&self.over(Format::default())?, game)
    }

    /// The cap, if nobody chose it and it ended most matches short of a target that somebody did.
    pub(in crate::app) fn default_cap_if_decisive(
        &self,
        format: &Format,
        all: &Tally,
    ) -> Option<u32> {
        let (Some(FirstTo(Some([a, b]))), None) = (self.first_to, self.max_rounds) else {
            return None;
        };
        format.max_rounds.filter(|&cap| a.max(b) <= cap && 2 * all.capped > all.matches())
    }

    /// Warns of an explicit target, cap or margin that decided little or nothing.
    pub(in crate::app) fn warn_if_idle(
        &self,
        format: &Format,
        all: &Tally,
        observer: &dyn Observer,
    ) {
        if let Some(cap) = self.default_cap_if_decisive(format, all) {
            let [capped, matches] = [all.capped, all.matches()].map(grouped);
            observer.warn(format_args!(
                "{capped} of {matches} matches ended at the default cap of {cap} rounds, short of \
                 the target; to play them out, raise [opt\0max-rounds] or use [opt\0max-rounds=none]"
            ));
        }
        if let Some(MaxRounds(Some(cap))) = self.max_rounds
            && format.first_to.is_some()
            && all.capped == 0
        {
            observer.warn(format_args!(
                "[opt\0max-rounds={cap}] affected no match, as each ended on its target; \
                 for matches of exactly that length, use [opt\0rounds={cap}]"
            ));
        }
        if let Some(margin @ 1..) = self.draw_margin
            && all.drawn_by_margin == 0
        {
            observer.warn(format_args!(
                "[opt\0draw-margin={margin}] affected no match: it counts only at the cap, \
                 which every match reaches with [opt\0rounds=N]"
            ));
        }
    }
}

fn check_reach(format: &Format, game: &Game) -> Result<()> {
    let (Some([a, b]), Some(cap)) = (format.first_to, format.max_rounds) else { return Ok(()) };
    ensure!(
        Amount::whole(a.max(b)).0 <= u64::from(cap) * game.payoff_range().max.0,
        "a target of {}{} is unreachable within the cap of {cap} rounds; \
         raise [opt\0max-rounds], or use [opt\0rounds={cap}] for matches of that length",
        a.max(b),
        if game.is_weighted() { "" } else { " wins" }
    );
    Ok(())
}
