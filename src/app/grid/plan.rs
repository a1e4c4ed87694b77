//! From a request, and any grid that it goes on from, to the requests of the cells.

use crate::app::config::relocate;
use crate::app::options::NativeFormat;
use crate::app::tournament::RESULTS;
use crate::app::{Seed, TournamentRequest};
use crate::cancel::Cancel;
use crate::error::{Error, Result, ensure};
use crate::tournament::{Axes, GridManifest, Manifest, Typed, cell_folder, seed, stored_cells};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The options that are about one command and not about the grid. Confinement is among them: a grid
/// from somebody else must not be able to loosen it.
const NOT_STORED: [&str; 10] = [
    "vary",
    "out",
    "force",
    "resume",
    "no_save",
    "threads",
    "fail_on_forfeit",
    "unconfined",
    "bot_read",
    "bot_env",
];

pub(super) struct Plan {
    /// What the cells have in common.
    pub shared: TournamentRequest,
    pub axes: Axes,
    pub folder: Option<PathBuf>,
    /// It holds the seed, so bots must not read it.
    hidden: PathBuf,
    /// The seed that was drawn when the grid last played.
    shown_seed: Option<u64>,
}

impl Plan {
    pub fn new(
        request: &TournamentRequest,
        folder: Option<&Path>,
        stored: Option<GridManifest>,
    ) -> Result<Self> {
        let (mut shared, mut axes, mut shown_seed) = (request.clone(), None, None);
        if let (Some(folder), Some(stored)) = (folder, stored) {
            let is_resumed = request.resume.is_some();
            let mut earlier = as_request(stored).map_err(|error| error.at(folder.display()))?;
            let earlier_axes = earlier.axes(&[])?;
            let all = request.axes(if is_resumed { earlier_axes.all() } else { &[] })?;
            for axis in all.all() {
                earlier.replace(axis.setting, None)?;
            }
            shared.inherit_from_grid(&earlier);
            shown_seed = match earlier.seed {
                Some(Seed::Fixed(seed)) => Some(seed),
                _ => earlier.drawn_seed,
            };
            if is_resumed {
                shared.resume_grid(earlier);
            }
            axes = Some(all);
        }
        let axes = axes.map_or_else(|| request.axes(&[]), Ok)?;
        for setting in axes.all().iter().map(|axis| axis.setting) {
            ensure!(
                !shared.replace(setting, None)?,
                "[opt\0{setting}] cannot be used when [opt\0vary] gives its values"
            );
        }
        // What is left to chance is settled once, for all the cells.
        shared.bots.own = shared.bots.own_with_revisions()?;
        shared.strategies = shared.specs_from(&shared.base).strategies;
        let hidden = shared.resume.take().or(shared.out.take()).unwrap_or(RESULTS.into());
        shared.vary.clear();
        Ok(Self { shared, axes, folder: folder.map(Into::into), hidden, shown_seed })
    }

    /// Draws one seed for all the cells that have not begun. They share that of the earlier cells,
    /// unless this is a contest: its bots may have changed since that seed was shown.
    pub fn share_seed(&mut self, is_contest: bool) -> Result<()> {
        let TournamentRequest { seed, drawn_seed, .. } = &mut self.shared;
        if drawn_seed.is_none() && seed.map_or(is_contest, |seed| seed == Seed::Random) {
            let kept = self.shown_seed.filter(|_| !is_contest);
            *drawn_seed = Some(kept.map_or_else(seed::draw, Ok)?);
        }
        Ok(())
    }

    /// Gives all cells one default format, so that they differ only in what is varied: a bot may
    /// play only some of the games, and a new cell may have bots that the stored ones lacked.
    pub fn settle_format(&mut self, is_new: bool, cancel: &Cancel) -> Result<()> {
        let requests = (0..self.axes.cell_count()).filter_map(|cell| self.request(cell).ok());
        let mut games = BTreeSet::new();
        // What is wrong with a cell is left for the survey to tell.
        let mut native = requests
            .filter(|cell| !cell.format.length_was_chosen() && games.insert(cell.game.clone()))
            .filter_map(|cell| cell.define(None, &(), cancel).ok())
            .map(|tournament| NativeFormat::of(tournament.roster.entrants()))
            .find(NativeFormat::is_for_bots)
            .unwrap_or_default();
        let cells = self.folder.iter().filter(|_| !is_new).flat_map(|grid| stored_cells(grid));
        if let Some(stored) = cells.into_iter().find_map(|cell| Manifest::find(&cell).ok()?) {
            native = native.unless_stored(&stored.settings, &self.shared.format)?;
        }
        self.shared.format.of_grid = Some(native);
        Ok(())
    }

    /// The ordinary tournament that a cell is.
    pub fn request(&self, cell: usize) -> Result<TournamentRequest> {
        let mut request = self.shared.clone();
        for (setting, value) in self.axes.values(cell) {
            request.replace(setting, Some(value))?;
        }
        request.out = self.folder.as_ref().map(|grid| cell_folder(grid, &self.axes, cell));
        request.bots.hide.push(self.hidden.clone());
        Ok(request)
    }

    pub fn manifest(&self) -> Result<GridManifest> {
        let Ok(Value::Object(mut options)) = serde_json::to_value(&self.shared) else {
            return Err(Error::input("a grid cannot store a path that is not Unicode"));
        };
        options.retain(|key, value| !value.is_null() && !NOT_STORED.contains(&key.as_str()));
        Ok(GridManifest::new(self.axes.clone(), options))
    }
}

/// With paths that hold from here, unless the grid has moved away from them.
fn as_request(stored: GridManifest) -> Result<TournamentRequest> {
    let GridManifest { mut options, vary, working_directory: folder, .. } = stored;
    options.retain(|key, _| !NOT_STORED.contains(&key.as_str()));
    let mut request: TournamentRequest = serde_json::from_value(options.into())
        .map_err(|error| Error::input(format!("the grid's options cannot be read: {error}")))?;
    request.vary =
        vary.all().iter().map(|axis| (axis.setting.to_string(), axis.values.clone())).collect();
    if folder.is_dir() && std::env::current_dir().is_ok_and(|here| here != folder) {
        relocate(&mut request, &folder);
        request.base = folder.join(&request.base);
    }
    Ok(request)
}

impl TournamentRequest {
    /// What the request leaves unsaid does not undo what the grid has, and holds for new cells too.
    fn inherit_from_grid(&mut self, earlier: &Self) {
        self.seed = self.seed.or(earlier.seed);
        self.matches = self.matches.or(earlier.matches);
        self.points = self.points.or(earlier.points);
        self.csv_style = self.csv_style.or(earlier.csv_style);
        self.save_matches |= earlier.save_matches;
        self.save_moves |= earlier.save_moves;
        self.feedback |= earlier.feedback;
    }

    /// Takes the rest of the grid's options, and adds its own SPECs to the grid's.
    fn resume_grid(&mut self, earlier: Self) {
        let stored = Typed { strategies: earlier.strategies, against: earlier.against };
        Typed { strategies: self.strategies, against: self.against } =
            stored.and(self.specs_from(&earlier.base));
        self.base = earlier.base;
        self.game = self.game.take().or(earlier.game);
        self.shard = self.shard.or(earlier.shard);
        self.drawn_seed = self.drawn_seed.or(earlier.drawn_seed.filter(|_| self.shard.is_some()));
        self.format = self.format.clone().or(earlier.format);
        self.bots = self.bots.clone().or(earlier.bots);
    }
}
