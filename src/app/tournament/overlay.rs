//! Lays a request over that of a config file.

use super::TournamentRequest;
use crate::app::grid::setting_named;
use crate::error::Result;
use crate::tournament::spec::anchored;
use std::path::PathBuf;

impl TournamentRequest {
    /// These options, with those of a [config file](Self::from_config) that they neither repeat nor
    /// contradict. This request's SPECs are relative to the working directory.
    pub fn over(self, mut file: Self) -> Result<Self> {
        for key in self.vary.keys() {
            let setting = setting_named(key)?;
            file.replace(setting, None)?;
            file.vary.retain(|key, _| !setting_named(key).is_ok_and(|it| it == setting));
        }
        let is_given = |setting| self.clone().replace(setting, None);
        file.vary.retain(|key, _| !setting_named(key).and_then(is_given).unwrap_or(false));
        file.vary.extend(self.vary);
        if self.out.is_some() || self.resume.is_some() || self.no_save {
            file.force &= self.out.is_some();
            file.save_matches &= !self.no_save;
            file.save_moves &= !self.no_save;
            file.feedback &= !self.no_save;
            (file.out, file.resume, file.no_save) = (None, None, false);
        }
        let stays = |given: &[String], file: &[String]| given.is_empty() && !file.is_empty();
        if !stays(&self.strategies, &file.strategies) && !stays(&self.against, &file.against) {
            file.base = PathBuf::new();
        }
        // Beside the file's SPECs, the others must not be taken for relative to it.
        let specs = |given: Vec<String>, from_file| match &given[..] {
            [] => from_file,
            _ if file.base.as_os_str().is_empty() => given,
            _ => given.iter().map(|spec| anchored(spec)).collect(),
        };
        Ok(Self {
            strategies: specs(self.strategies, file.strategies),
            against: specs(self.against, file.against),
            base: file.base,
            game: self.game.or(file.game),
            matches: self.matches.or(file.matches),
            points: self.points.or(file.points),
            seed: self.seed.or(file.seed),
            drawn_seed: self.drawn_seed.or(file.drawn_seed),
            vary: file.vary,
            threads: self.threads.or(file.threads),
            out: self.out.or(file.out),
            force: self.force || file.force,
            resume: self.resume.or(file.resume),
            no_save: self.no_save || file.no_save,
            shard: self.shard.or(file.shard),
            save_matches: self.save_matches || file.save_matches,
            save_moves: self.save_moves || file.save_moves,
            feedback: self.feedback || file.feedback,
            csv_style: self.csv_style.or(file.csv_style),
            fail_on_forfeit: self.fail_on_forfeit || file.fail_on_forfeit,
            format: self.format.or(file.format),
            bots: self.bots.or(file.bots),
        })
    }
}
