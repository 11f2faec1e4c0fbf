//! The delays of sound and screen, to set or to measure.

use tomlquest_paint::Rect;
use tomlquest_screens::words::Tone;

use crate::calibration::{BEAT_MS, Sense, TAPS};
use crate::controls::Control;
use crate::ui::{Action, Align, Dial, GOLD, Page, RIM, Ui, WELL};

impl Ui<'_> {
    pub(super) fn delays(&mut self, area: &mut Rect) {
        for (sense, word) in [(Sense::Sound, "sound"), (Sense::Screen, "screen")] {
            let value = format!("{} ms", sense.delay(self.settings));
            self.dial(&self.say(&format!("window-{word}-delay")), Dial::Delay(sense), &value, area);
            self.setting(
                &self.say(&format!("window-measure-{word}")),
                Action::Open(Page::Measuring(sense)),
                area,
            );
        }
        self.paragraph(
            &Tone::Faint.of(self.say("window-calibrate-note")).into(),
            area,
            self.small(),
            Align::Left,
        );
    }

    /// A sound's beat is not shown, or the eye would be measured.
    pub(super) fn measuring(&mut self, sense: Sense, area: &mut Rect) {
        let id = if sense == Sense::Sound { "window-tap-sound" } else { "window-tap-screen" };
        let key = if self.uses_touch {
            self.say("touch-screen")
        } else {
            (self.key_name)(Control::Confirm)
        };
        let how = self.driver.words().say_of(id, &key);
        self.paragraph(&how.into(), area, self.body(), Align::Centre);
        let (track, em) = (area.cut_top(5 * self.em).inset(self.em), self.em);
        if sense == Sense::Screen {
            let gone = ((self.now + BEAT_MS / 2) % BEAT_MS) as i32;
            self.plate(track, WELL, RIM);
            self.canvas.fill(track.centred(2 * self.hairline(), track.h), 0xffff_ffff);
            let x = track.x + (track.w - em) * gone / BEAT_MS as i32;
            self.canvas.fill_ellipse(Rect { x, ..track.centred(em, em) }, GOLD);
            self.wake_at(self.now);
        }
        self.wake_at((self.now / BEAT_MS + 1) * BEAT_MS);
        let count = format!("{} / {TAPS}", self.taps.lateness.len());
        self.label(&count, area.cut_top(2 * em), self.bold(140), GOLD, Align::Centre);
        if self.taps.was_uneven {
            self.paragraph(
                &Tone::Warning.of(self.say("window-tap-uneven")).into(),
                area,
                self.small(),
                Align::Centre,
            );
        }
    }
}
