//! One game, from when it was begun or loaded, and what a save says of it besides its state.

use std::sync::Arc;
use std::time::Duration;

use tomlquest_bots::{Company, Guide};
use tomlquest_engine::analysis::{Advice, Advisor, Impasse};
use tomlquest_engine::game::{Game, SeatId, Unlocks, View};
use tomlquest_engine::pack::{Loaded, Pack};
use tomlquest_engine::save::native::Header;
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_screens::runs::Tally;

use super::autoplay::Autoplay;
use super::errand::Running;
use crate::library::Origin;
use crate::outside::Machine;
use crate::saves::Progress;

/// A longer pause between two requests counts as only this much play.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

pub(crate) struct Session {
    pub game: Game,
    /// The player's own.
    pub seat: SeatId,
    /// Its pack as it was read, to tell what an edit changes.
    pub loaded: Loaded,
    pub origin: Origin,
    pub id: String,
    pub errand: Option<Running>,
    pub autoplay: Option<Autoplay>,
    /// The bots in the other seats.
    pub company: Company,
    pub progress: Progress,
    /// Whether it began with more than its pack and its seed.
    pub has_unlocks: bool,
    pub tally: Tally,
    /// The id of the recipe whose wants are kept on show.
    pub pinned: Option<String>,
    /// Whether a bot has played any of it since it was begun or loaded.
    pub was_bots: bool,
    /// Made when first asked, since scripts never do.
    guide: Option<Guide>,
    machine: Arc<dyn Machine>,
    played: Duration,
    /// Whether the time that passes is time played.
    pub is_timed: bool,
    last_active: Duration,
}

impl Session {
    /// With no seed, it has a fresh one.
    pub fn new_game(
        (loaded, origin): (Loaded, Origin),
        seed: Option<u64>,
        unlocks: &Unlocks,
        machine: &Arc<dyn Machine>,
    ) -> Result<Self, Diagnostics> {
        let seed = seed.unwrap_or_else(|| Self::fresh_seed(&**machine));
        let game = Game::with_unlocks(loaded.pack.clone(), seed, unlocks);
        let game = game.map_err(|error| Diagnostic::error(&error.to_string(), None))?;
        let has_unlocks = !unlocks.is_empty() && loaded.pack.showdown.is_none();
        Ok(Self { has_unlocks, ..Self::resume(game, (loaded, origin), None, machine) })
    }

    /// Short enough to read out to a friend.
    pub fn fresh_seed(machine: &dyn Machine) -> u64 {
        machine.random() % 1_000_000_000
    }

    pub fn resume(
        game: Game,
        (loaded, origin): (Loaded, Origin),
        header: Option<&Header>,
        machine: &Arc<dyn Machine>,
    ) -> Self {
        let mut company = Company::after(1, game.view(SeatId::FIRST), game.seed());
        header.iter().for_each(|header| company.recall(&header.bots, game.view(SeatId::FIRST)));
        Self {
            game,
            seat: SeatId::FIRST,
            loaded,
            origin,
            id: header
                .map_or_else(|| format!("{:016x}", machine.random()), |it| it.game_id.clone()),
            errand: None,
            autoplay: None,
            company,
            progress: Progress::new(machine.random()),
            has_unlocks: false,
            tally: header.map_or_else(Tally::default, |it| Tally {
                made: it.made.clone().into_iter().collect(),
                beaten: it.beaten.clone().into_iter().collect(),
                seconds: it.seconds_played,
                last_blows: Vec::new(),
            }),
            pinned: header.and_then(|it| it.pinned.clone()),
            was_bots: false,
            guide: None,
            machine: machine.clone(),
            is_timed: true,
            played: Duration::from_secs(header.map_or(0, |header| header.seconds_played)),
            last_active: machine.uptime(),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view(self.seat)
    }

    pub fn pack(&self) -> &Arc<Pack> {
        self.game.pack()
    }

    /// What it is played with, for another game to be.
    pub fn terms(&self) -> (Loaded, Origin) {
        (self.loaded.clone(), self.origin.clone())
    }

    pub fn advise(&mut self) -> Result<Advice, Impasse> {
        let view = self.game.view(self.seat);
        self.guide.get_or_insert_with(|| Guide::new(view)).advise(view)
    }

    /// The one who gave the last advice.
    pub fn advisor(&self) -> Option<&Advisor> {
        self.guide.as_ref().map(Guide::advisor)
    }

    pub fn forget_plans(&mut self) {
        self.guide = None;
    }

    /// Goes on under an edited pack. If it is the same game, the other seats' bots remember it.
    pub fn switch_to(&mut self, game: Game, loaded: Loaded, is_same_game: bool) {
        let (memories, view) = (self.company.memories(self.view()), game.view(self.seat));
        self.company = Company::after(1, view, game.seed());
        self.company.recall(if is_same_game { &memories } else { &[] }, view);
        self.origin = Origin::of(&loaded, std::mem::take(&mut self.origin.settings));
        (self.game, self.loaded, self.guide, self.autoplay) = (game, loaded, None, None);
    }

    /// Adds the time since the last request to the time played.
    pub fn count_time(&mut self) {
        let now = self.machine.uptime();
        let since = now.saturating_sub(std::mem::replace(&mut self.last_active, now));
        if self.is_timed {
            self.played = self.played.saturating_add(since.min(LONGEST_PAUSE));
        }
        self.tally.seconds = self.played.as_secs();
    }

    /// What a save made now says of itself.
    pub fn header(&self) -> Header {
        let mut header = Header::default();
        header.packs.clone_from(&self.origin.layers);
        header.settings = self.origin.settings.iter().map(ToString::to_string).collect();
        header.difficulty.clone_from(&self.origin.difficulty);
        header.game_id.clone_from(&self.id);
        header.saved_at = self.machine.timestamp();
        header.seconds_played = self.played.as_secs();
        (header.made, header.beaten) = (
            self.tally.made.iter().cloned().collect(),
            self.tally.beaten.iter().cloned().collect(),
        );
        header.pinned.clone_from(&self.pinned);
        header.bots = self.company.memories(self.game.view(SeatId::FIRST));
        self.progress.history().write_into(&mut header);
        header
    }
}
