//! Which tune plays, and keeping a song's in time with its chart.

use tomlquest_engine::game::Scene;
use tomlquest_engine::pack::{Song, SoundId};

use super::App;
use crate::calibration::Sense;

/// A song's tune is started again if it is this far from its chart.
const MOST_DRIFT_MS: i64 = 80;

impl App {
    pub(super) fn follow_music(&mut self, is_other_pack: bool) {
        let tune = self.tune_for_now();
        if is_other_pack || tune != self.tune {
            (self.tune, self.song_start) = (tune, None);
            self.mix().set_music(tune.map(|tune| self.pack.music[tune].clone()));
        }
        self.mix().set_volumes(self.settings.music_percent, self.settings.sound_percent);
    }

    fn tune_for_now(&self) -> Option<SoundId> {
        let (view, music) = (self.driver.view(), &self.pack.music);
        let of_zone = || music.find(self.pack.zones.key(view.actor().zone));
        match view.scene() {
            _ if self.driver.is_at_title() => music.find("title"),
            Scene::Over(_) | Scene::Rhythm => None,
            Scene::Fight(foe) => music
                .find(self.pack.kinds.key(view.world()[foe].kind))
                .or_else(|| music.find("fight"))
                .or_else(of_zone),
            _ => view
                .round()
                .and_then(|round| music.find(self.pack.phases.key(round.phase)))
                .or_else(of_zone),
        }
    }

    /// A note sounds as its row crosses the line, in the middle of its beat. A pause silences it.
    pub(super) fn keep_song_in_time(&mut self, now: u64) {
        let view = self.driver.view();
        let playing = view
            .performance()
            .filter(|performance| (performance.beat as usize) < performance.rows.len());
        let Some((performance, beat_at)) = playing.zip(self.driver.last_tick_at()) else {
            self.song_start.take().into_iter().for_each(|_| self.mix().set_music(None));
            return;
        };
        let song = &self.pack[performance.song];
        let start = beat_at as i64
            - i64::from(Sense::Sound.delay(&self.settings))
            - i64::from(self.mix().lead_ms)
            + (2 * (i64::from(Song::LEAD_IN) - i64::from(performance.beat)) + 1)
                * i64::from(song.beat_ms)
                / 2;
        let is_adrift = self.song_start.is_none_or(|before| (before - start).abs() > MOST_DRIFT_MS);
        if let Some(tune) =
            self.pack.music.find(self.pack.songs.key(performance.song)).filter(|_| is_adrift)
        {
            self.song_start = Some(start);
            self.mix().set_song(
                song.tune_for(&self.pack.music[tune], &performance.rows[Song::LEAD_IN as usize..]),
                1000 * u64::from(song.beat_ms) / u64::from(song.notes_per_beat),
                now as i64 - start,
            );
        }
    }
}
