//! One game, from when it was begun or loaded: what a save says of it besides its state.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use tomlquest_bots::Company;
use tomlquest_engine::analysis::Advisor;
use tomlquest_engine::game::{Game, SeatId, Unlocks};
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::save::native::Header;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use super::autoplay::Autoplay;
use super::autosaving::Progress;
use crate::library::Origin;
use crate::saves::random;

/// A longer pause between two requests counts as only this much play.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

pub(super) struct Session {
    pub game: Game,
    /// Its pack as it was read, to tell what an edit changes.
    pub loaded: Loaded,
    pub origin: Origin,
    pub id: String,
    /// Made when first asked, since scripts never do.
    pub advisor: Option<Advisor>,
    pub autoplay: Option<Autoplay>,
    /// The bots in the other seats.
    pub company: Company,
    pub progress: Progress,
    /// The highest that each lasting counter is known to have been.
    pub bests: Unlocks,
    /// The save that it came from, if that holds things which the game now lacks.
    pub kept_slot: Option<String>,
    /// Whether the last try at reloading the pack found errors.
    pub is_pack_broken: bool,
    /// Whether it began with more than its pack and its seed.
    pub has_unlocks: bool,
    played: Duration,
    last_active: Instant,
}

pub(super) fn fresh_seed() -> u64 {
    // Short enough to read out to a friend.
    random() % 1_000_000_000
}

impl Session {
    pub fn new_game(
        loaded: Loaded,
        origin: Origin,
        seed: Option<u64>,
        unlocks: &Unlocks,
    ) -> Result<Self, Diagnostics> {
        let game =
            Game::with_unlocks(loaded.pack.clone(), seed.unwrap_or_else(fresh_seed), unlocks);
        let game = game.map_err(|error| Diagnostic::error(&error.to_string(), None))?;
        Ok(Self {
            has_unlocks: !unlocks.is_empty() && loaded.pack.showdown.is_none(),
            ..Self::resume(game, loaded, origin, None)
        })
    }

    pub fn resume(game: Game, loaded: Loaded, origin: Origin, header: Option<&Header>) -> Self {
        let mut company = Company::after(1, game.view(SeatId::FIRST), game.seed());
        header.iter().for_each(|header| company.recall(&header.bots, game.view(SeatId::FIRST)));
        Self {
            company,
            game,
            loaded,
            origin,
            id: header
                .map_or_else(|| format!("{:016x}", random()), |header| header.game_id.clone()),
            advisor: None,
            autoplay: None,
            progress: Progress::new(),
            bests: Unlocks::new(),
            kept_slot: None,
            is_pack_broken: false,
            has_unlocks: false,
            played: Duration::from_secs(header.map_or(0, |header| header.seconds_played)),
            last_active: Instant::now(),
        }
    }

    /// Adds the time since the last request to the time played.
    pub fn count_time(&mut self) {
        let since = std::mem::replace(&mut self.last_active, Instant::now()).elapsed();
        self.played = self.played.saturating_add(since.min(LONGEST_PAUSE));
    }

    /// What a save made now says of itself.
    pub fn header(&self) -> Header {
        let mut header = Header::default();
        header.packs.clone_from(&self.origin.layers);
        header.settings = self.origin.settings.iter().map(ToString::to_string).collect();
        header.difficulty.clone_from(&self.origin.difficulty);
        header.game_id.clone_from(&self.id);
        header.saved_at = Timestamp::now().to_string();
        header.seconds_played = self.played.as_secs();
        header.bots = self.company.memories(self.game.view(SeatId::FIRST));
        self.progress.history.write_into(&mut header);
        header
    }
}
