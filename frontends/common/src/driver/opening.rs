//! Setting a driver up, with a new game or a loaded one.

use tomlquest_engine::game::{Events, SeatId};
use tomlquest_engine::source::Diagnostics;
use tomlquest_engine::world::Pathfinder;

use super::live::Live;
use super::menus::Menus;
use super::recorder::Recording;
use super::session::Session;
use super::{Driver, Log, Options, Reply};
use crate::library::Origin;
use crate::prompt::Request;
use crate::saves::{self, Opened};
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
            return Self::with_new_game(options, origin);
        };
        let opening = options.opening();
        let opened = opening.open(&path.display().to_string(), &saves::read(&path)?)?;
        Self::with_loaded_game(options, opened)
    }

    pub(crate) fn with_new_game(
        options: Options,
        origin: Origin,
    ) -> Result<(Self, Reply), Diagnostics> {
        let loaded = options.library.reload(&origin, options.pack.as_deref())?;
        let origin = Origin::of(&loaded, origin.settings);
        let (unlocks, warnings) = options.unlocks(&loaded.pack);
        let session = Session::new_game(loaded, origin, options.seed, &unlocks)?;
        let mut driver = Self::new(options, session)?;
        let mut reply = Reply { warnings, ..Reply::default() };
        let Options { is_interactive, seed, skips_title, bot, stays_at_title, .. } = driver.options;
        if stays_at_title || (is_interactive && seed.is_none() && !skips_title && bot.is_none()) {
            driver.show_title();
        } else {
            driver.welcome();
            reply.warnings.extend(driver.record_new_game());
        }
        Ok((driver, reply))
    }

    pub(crate) fn with_loaded_game(
        options: Options,
        opened: Opened,
    ) -> Result<(Self, Reply), Diagnostics> {
        let path = options.load.clone();
        let mut driver = Self::new(
            options,
            Session::resume(
                opened.game.clone(),
                opened.loaded.clone(),
                opened.origin.clone(),
                None,
            ),
        )?;
        let mut warnings = driver.take_up(opened, path.as_deref());
        warnings.extend(driver.record_load(None));
        Ok((driver, Reply { warnings, ..Reply::default() }))
    }

    fn new(options: Options, session: Session) -> Result<Self, Diagnostics> {
        Ok(Self {
            recording: options
                .record
                .as_deref()
                .map(|path| crate::output::create(path, options.load.as_deref()))
                .transpose()?
                .map_or(Recording::Off, Recording::Blank),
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
        })
    }
}
