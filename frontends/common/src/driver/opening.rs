//! Setting a driver up, with a new game or a loaded one.

use tomlquest_engine::game::{Events, Game, SeatId};
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::source::Diagnostics;
use tomlquest_engine::world::Pathfinder;

use super::live::Live;
use super::menus::Menus;
use super::recorder::Recording;
use super::session::Session;
use super::{Driver, Log, Options, Reply};
use crate::files::{self, Inputs};
use crate::library::Origin;
use crate::prompt::Request;
use crate::words::Words;

impl Driver {
    /// Begins as the options say. The reply has any warnings about a save that was loaded.
    pub fn start(options: Options) -> Result<(Self, Reply), Diagnostics> {
        let (mut driver, mut first) = Self::open_game(options)?;
        if let Some(bot) = driver.options.bot.filter(|_| !driver.options.stays_at_title) {
            let played = driver.perform(Request::Auto(Some(bot)));
            first.warnings.extend(played.warnings);
            (first.events, first.remark) = (played.events, played.remark);
        }
        Ok((driver, first))
    }

    fn open_game(options: Options) -> Result<(Self, Reply), Diagnostics> {
        let Some(path) = options.load.clone() else {
            let origin = Origin {
                settings: options.settings.clone(),
                difficulty: options.difficulty.clone(),
                ..Origin::default()
            };
            let loaded = options.library.reload(&origin, options.pack.as_deref())?;
            let origin = Origin::of(&loaded, origin.settings);
            return Self::with_new_game(options, loaded, origin);
        };
        let opened = options.opening().open(&path.display().to_string(), &files::read(&path)?)?;
        let (game, loaded) = (opened.game.clone(), opened.loaded.clone());
        let mut driver = Self::with_game(options, game, loaded, opened.origin.clone());
        driver.start_recording()?;
        let mut warnings = driver.take_up(opened, &path);
        warnings.extend(driver.record_load(None));
        Ok((driver, Reply { warnings, ..Reply::default() }))
    }

    /// Every file that the game reads.
    pub fn inputs(&self) -> Inputs {
        self.options.inputs.clone().and(&self.options.load).and_pack(&self.session.loaded)
    }

    fn start_recording(&mut self) -> Result<(), Diagnostics> {
        let Some(path) = self.options.record.clone() else { return Ok(()) };
        self.inputs().check([path.as_path()])?;
        self.recording = Some(Recording::new(path, self.inputs()));
        Ok(())
    }

    pub(crate) fn with_new_game(
        options: Options,
        loaded: Loaded,
        origin: Origin,
    ) -> Result<(Self, Reply), Diagnostics> {
        let (unlocks, warnings) = options.unlocks(&loaded.pack, &origin);
        let session = Session::new_game(loaded, origin, options.seed, &unlocks)?;
        let mut driver = Self::new(options, session);
        driver.start_recording()?;
        let mut reply = Reply { warnings, ..Reply::default() };
        let Options { is_interactive, seed, skips_title, bot, stays_at_title, .. } = driver.options;
        if stays_at_title || (is_interactive && seed.is_none() && !skips_title && bot.is_none()) {
            driver.show_title();
        } else {
            reply.warnings.extend(driver.begin_game());
        }
        Ok((driver, reply))
    }

    /// For a game that came from no file.
    pub(crate) fn with_game(options: Options, game: Game, loaded: Loaded, origin: Origin) -> Self {
        Self::new(options, Session::resume(game, loaded, origin, None))
    }

    fn new(options: Options, session: Session) -> Self {
        Self {
            recording: None,
            words: Words::new(options.language),
            options,
            session,
            seat: SeatId::FIRST,
            watcher: None,
            menus: Menus::default(),
            log: Log::default(),
            errand: None,
            live: Live::default(),
            paths: Pathfinder::default(),
            events: Events::default(),
            party: None,
            knock: None,
            wake: None,
            guests_words: Vec::new(),
            coming_names: Vec::new(),
            home: None,
        }
    }
}
