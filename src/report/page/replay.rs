//! The page of one match.

use super::{FaultList, Playback};
use crate::error::Result;
use crate::observer::Observer;
use crate::report::commentary::{Commentary, Style};
use crate::report::destination::{check_match_page, replace};
use crate::report::faults::{Incident, Location};
use crate::report::record::Writer;
use crate::report::replay::Replay;
use crate::report::verdict::Conclusion;
use askama::Template;
use std::io::{self, Write};
use std::path::Path;

#[derive(Template)]
#[template(path = "match.html")]
struct MatchPage<'a> {
    provisional: bool,
    summary: String,
    verdict: Conclusion,
    playback: Playback,
    dropped: u64,
    faults: FaultList<'a>,
}

impl Replay {
    /// Writes the match as one page that steps and plays through it, and needs no network. It
    /// replaces only a page that a match wrote, and that has not been changed since.
    pub fn write_page(&self, file: impl AsRef<Path>) -> Result<()> {
        self.write_page_telling(file.as_ref(), &())
    }

    pub(crate) fn write_page_telling(&self, file: &Path, observer: &dyn Observer) -> Result<()> {
        check_match_page(file)?;
        replace(file, &Writer::Match, observer, |out| self.write_html(out))
    }

    pub(in crate::report) fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { game, format, seed, index, .. } = self;
        let conditions = self.conditions();
        let sides = [self.strategy.clone(), self.opponent.clone()];
        let commentary = Commentary::new(&conditions, *index, sides, [false; 2], Style::Usual);
        let names @ [first, second] = commentary.names();
        let incidents = (0..2).filter_map(|side| {
            let fault = self.finish.as_ref()?.faults[side].as_ref()?;
            let (opponent, round) = (&names[1 - side], self.rounds.len() as u32 + 1);
            let (members, is_mutual) = ([side, 1 - side], self.faults.len() == 2);
            let place = Location { opponent, index: *index, round, members, is_mutual };
            Some(Incident { strategy: &names[side], place: Some(place), fault })
        });
        let headline = self.ending(&commentary).lines().last().unwrap_or_default().into();
        let (game, format) = (game.name(), format.explained(self.format_reason.as_deref()));
        let page = MatchPage {
            provisional: self.finish.is_none(),
            summary: format!(
                "{first} against {second} · {game} · {format} · seed {seed} · match {index}"
            ),
            verdict: Conclusion { headline, findings: Vec::new() },
            playback: Playback::new(self, names.clone()),
            dropped: self.prints.dropped,
            faults: FaultList::new(incidents, &|side| names[side].clone(), &|_| None),
        };
        page.write_into(out)
    }
}
