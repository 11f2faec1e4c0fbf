//! From the bytes of a save to a game, with the pack that it was played with.

use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Loaded, Setting};
use tomlquest_engine::save::native::{Header, Layer, SaveFile, refresh};
use tomlquest_engine::save::{Notice, classic};
use tomlquest_engine::source::{Diagnostics, printable};

use crate::library::{Library, Origin, PackChoice};

/// What a file is, is told from so much of its start. People put long comments there.
pub const START_BYTES: usize = 1 << 20;

/// A game that was read, and all that its player should be told.
pub(crate) struct Opened {
    pub game: Game,
    pub origin: Origin,
    /// A classic save has none.
    pub header: Option<Header>,
    pub notices: Vec<Notice>,
    /// The saved settings, and any difficulty, that the pack no longer takes.
    pub dropped_settings: Vec<String>,
    /// The saved folders that are gone, for which a pack of the same id stands in.
    pub lost_folders: Vec<String>,
    pub loaded: Loaded,
}

impl Opened {
    /// Whether the file holds something that the game now lacks.
    pub fn has_losses(&self) -> bool {
        self.notices.iter().any(Notice::is_loss)
            || !self.dropped_settings.is_empty()
            || !self.lost_folders.is_empty()
    }

    /// Whether it goes on under another pack, difficulty or settings than it was saved with.
    pub fn is_a_trial(&self) -> bool {
        self.header.as_ref().is_some_and(|header| {
            let settings = self.origin.settings.iter().map(ToString::to_string);
            !header.packs.last().is_some_and(|pack| self.game.pack().answers_to(&pack.id))
                || header.difficulty != self.origin.difficulty
                || !settings.eq(header.settings.iter().cloned())
        })
    }
}

/// What the player has said besides the save's name.
pub(crate) struct Opening<'a> {
    pub library: &'a Library,
    /// A pack to use instead of the save's own.
    pub pack: Option<&'a str>,
    /// Settings on top of the save's own.
    pub settings: &'a [Setting],
    /// A difficulty to use instead of the save's own.
    pub difficulty: Option<&'a str>,
    /// The pack in play, if any, which a classic save is read with.
    pub in_play: Option<(&'a Loaded, &'a Origin)>,
    /// What a classic save goes on from.
    pub seed: u64,
}

impl Opening<'_> {
    /// Reads a save of either format, which `name` stands for in messages.
    pub fn open(&self, name: &str, bytes: &[u8]) -> Result<Opened, Diagnostics> {
        let start = &bytes[..bytes.len().min(START_BYTES)];
        let is_native = SaveFile::begins(start)
            || (name.to_lowercase().ends_with(".toml") && !classic::begins(start));
        if is_native { self.native(name, bytes) } else { self.classic(name, bytes) }
    }

    fn classic(&self, name: &str, bytes: &[u8]) -> Result<Opened, Diagnostics> {
        let (loaded, origin) = match self.in_play {
            Some((loaded, origin)) => (loaded.clone(), origin.clone()),
            None => self.load(Origin::default())?,
        };
        let restored = classic::read(name, bytes, loaded.pack.clone(), self.seed)?;
        Ok(Opened {
            game: restored.game,
            origin,
            header: None,
            notices: restored.notices,
            dropped_settings: Vec::new(),
            lost_folders: Vec::new(),
            loaded,
        })
    }

    fn native(&self, name: &str, bytes: &[u8]) -> Result<Opened, Diagnostics> {
        let file = SaveFile::parse(name, bytes)?;
        let header = file.header().clone();
        let ((loaded, origin), dropped_settings) = self.pack_of(&header)?;
        let is_replaced = |layer: &&Layer| {
            self.pack.is_none()
                && self.library.only_game().is_none()
                && origin
                    .layers
                    .iter()
                    .any(|found| found.id == layer.id && found.folder != layer.folder)
        };
        let lost_folders = header
            .packs
            .iter()
            .filter(is_replaced)
            .filter_map(|layer| Some(printable(layer.folder.as_ref()?).into_owned()))
            .collect();
        let restored = file.restore(loaded.pack.clone())?;
        Ok(Opened {
            game: restored.game,
            origin,
            header: Some(header),
            notices: restored.notices,
            dropped_settings,
            lost_folders,
            loaded,
        })
    }

    /// The save's pack, with each of its settings that still fits, and those that do not.
    fn pack_of(&self, header: &Header) -> Result<((Loaded, Origin), Vec<String>), Diagnostics> {
        /// Each try loads the whole pack.
        const MOST_TRIED: usize = 50;
        let at = |difficulty: &Option<String>, settings: Vec<Setting>| {
            self.load(Origin {
                layers: header.packs.clone(),
                difficulty: difficulty.clone(),
                settings,
            })
        };
        let all: Result<Vec<Setting>, _> =
            header.settings.iter().map(|setting| setting.parse()).collect();
        if let Some(loaded) = all.ok().and_then(|settings| at(&header.difficulty, settings).ok()) {
            return Ok((loaded, Vec::new()));
        }
        let (usual, _) = at(&None, Vec::new())?;
        let is_gone = |id: &String| !usual.pack.has_difficulty(id);
        let gone = header.difficulty.clone().filter(is_gone);
        let difficulty = header.difficulty.clone().filter(|_| gone.is_none());
        let with = |settings| at(&difficulty, settings);
        let mut dropped: Vec<String> =
            gone.iter().map(|id| format!("--difficulty {}", printable(id))).collect();
        let (mut loaded, mut kept) = (with(Vec::new())?, Vec::new());
        for (index, text) in header.settings.iter().enumerate() {
            let tried = text
                .parse()
                .ok()
                .filter(|_| index < MOST_TRIED)
                .map(|setting| [kept.clone(), vec![setting]].concat());
            match tried.and_then(|settings| Some((with(settings.clone()).ok()?, settings))) {
                Some(fitting) => (loaded, kept) = fitting,
                None => dropped.push(printable(text).into_owned()),
            }
        }
        Ok((loaded, dropped))
    }

    fn load(&self, mut origin: Origin) -> Result<(Loaded, Origin), Diagnostics> {
        if !origin.settings.ends_with(self.settings) {
            origin.settings.retain(|setting| !self.settings.contains(setting));
            origin.settings.extend_from_slice(self.settings);
        }
        origin.difficulty = self.difficulty.map(str::to_owned).or(origin.difficulty);
        let loaded = self.library.reload(&origin, self.pack)?;
        let origin = Origin::of(&loaded, origin.settings);
        Ok((loaded, origin))
    }
}

/// A save's game outside any session, and the pack that it opened under: its own, or else `pack`.
/// A zone that the pack has changed since is made afresh.
pub fn open_alone(
    library: &Library,
    pack: Option<&str>,
    (name, bytes): (&str, &[u8]),
) -> Result<(Game, PackChoice), Diagnostics> {
    let opening =
        Opening { library, pack, settings: &[], difficulty: None, in_play: None, seed: 0 };
    let Opened { game, origin, header, .. } = opening.open(name, bytes)?;
    let own = origin.folder().unwrap_or(&game.pack().id).to_owned();
    let choice = PackChoice {
        pack: pack.map_or(own, str::to_owned),
        difficulty: origin.difficulty,
        settings: origin.settings,
    };
    let is_outdated = header.is_some() && game.outdated_zones().next().is_some();
    Ok((if is_outdated { refresh(&game, |_| false)?.game } else { game }, choice))
}
