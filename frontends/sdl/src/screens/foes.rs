//! The foes on the map: a list of them, the tiles that they have marked, and a boss's entrance.

use std::collections::BTreeMap;

use tomlquest_engine::pack::Pos;
use tomlquest_paint::{Face, Rect};
use tomlquest_screens::Foe;
use tomlquest_screens::words::{Span, Tone};

use crate::motion::Show;
use crate::ui::{Align, Camera, GOLD, Ui, ink};

const THREAT: u32 = 0xffff_4038;
const LATER: u32 = 0xffff_a040;
const HEALTH: u32 = 0xffe0_4048;
const MOST_LISTED: usize = 4;

impl Ui<'_> {
    /// With their colours. One that is struck later than the player's next action is amber, and has only corners.
    fn marked_tiles(&self) -> impl Iterator<Item = (Pos, u32)> + use<> {
        let view = self.driver.view();
        let (mut tiles, is_in_turns) = (view.countdowns(), view.pace().is_none());
        tiles.retain(|&pos, _| view.pack()[view.map()[pos].terrain].can_be_struck());
        let color = move |actions| if actions > 1 && is_in_turns { LATER } else { THREAT };
        tiles.into_iter().map(move |(pos, actions)| (pos, color(actions)))
    }

    /// Under whoever stands on them.
    pub(super) fn threats(&mut self, camera: Camera) {
        for (pos, color) in self.marked_tiles() {
            let shade = if color == THREAT { 0x70ff_ffff } else { 0x28ff_ffff };
            self.canvas.fill(camera.tile(pos).inset(camera.zoom), color & shade);
        }
    }

    /// Over everything, so that neither a large foe nor the dark hides one. Each is framed, and the
    /// player's or an empty one has its damage or a dot, so that colour alone does not tell.
    pub(super) fn threat_frames(&mut self, camera: Camera) {
        let view = self.driver.view();
        let mut damage = BTreeMap::<Pos, u32>::new();
        for foe in self.driver.scribe().foes_about() {
            if let Some(warning) = view.warning_of(foe.thing) {
                let most = warning.blow.map_or(0, |it| it.most());
                for pos in warning.tiles {
                    let sum = damage.entry(pos).or_default();
                    *sum = sum.saturating_add(most);
                }
            }
            let thing = &view.world()[foe.thing];
            // Its picture may be larger than the tile that it stands on.
            if view.pack()[thing.kind].is_boss() {
                self.canvas.outline(camera.tile(thing.pos), self.hairline(), 0xc0ff_ffff);
            }
            if thing.is_asleep {
                let tile = camera.tile(thing.pos);
                self.outlined(
                    "z",
                    (tile.right() - camera.zoom, tile.y - self.em / 2),
                    self.bold(110),
                    0xffb5_d6ff,
                );
            }
        }
        for (pos, color) in self.marked_tiles() {
            let (tile, face) = (camera.tile(pos).inset(camera.zoom), self.bold(100));
            match color {
                THREAT => {
                    // Red alone is lost on a red figure.
                    self.canvas.outline(camera.tile(pos), camera.zoom, GOLD);
                    self.canvas.outline(tile, camera.zoom, color);
                }
                _ => self.corners(tile, camera.zoom, color),
            }
            match damage.get(&pos).filter(|&&it| it > 0) {
                _ if view.map()[pos].thing.is_some_and(|it| it != view.player().actor) => {}
                None if pos == view.actor().pos => {}
                Some(sum) => {
                    let top = tile.bottom() - face.line_height() - camera.zoom;
                    self.outlined(&sum.to_string(), (tile.centre().0, top), face, 0xffff_ffff);
                }
                None => {
                    self.canvas.fill(tile.centred(2 * camera.zoom, 2 * camera.zoom), 0xffff_ffff)
                }
            }
        }
    }

    /// From the top of `area`, as far as there is room.
    pub(super) fn foe_list(&mut self, foes: &[Foe], mut area: Rect) {
        let (gap, face, scribe) = (self.gap(), self.small(), self.driver.scribe());
        let (side, introduction) = (16 * (self.px - 1).max(1), scribe.introduction(foes));
        for foe in foes.iter().take(MOST_LISTED) {
            let about = introduction
                .iter()
                .filter(|(thing, _)| *thing == foe.thing)
                .map(|(_, line)| line.clone());
            let notes = Some(foe.notes.clone()).filter(|it| !it.0.is_empty());
            let lines = Vec::from_iter(notes.into_iter().chain(about));
            let head = (face.line_height() + gap).max(side);
            let text = self.height_of(area.w - gap * 3 / 2, |ui, area| {
                ui.paragraphs(&lines, area, face, Align::Left)
            });
            if head + text + 2 * gap > area.h {
                return;
            }
            area.cut_top(gap / 2);
            let frame = area.cut_top(head + text + gap * 3 / 2);
            self.card(frame);
            if foe.notes.0.iter().any(|it| it.tone == Tone::Bad) {
                self.canvas.outline(frame, self.hairline(), THREAT);
            }
            let mut inside = frame.inset(gap * 3 / 4);
            let mut top = inside.cut_top(head);
            let portrait = top.cut_left(side);
            self.clipped(portrait, |ui| ui.icon(scribe.icon_of(foe.thing), portrait, 0));
            top.cut_left(gap / 2);
            let mut name = top.cut_top(face.line_height());
            let reading = name.cut_right(self.fonts.width(&foe.health.reading, face) + gap / 2);
            self.label(
                &foe.name,
                name,
                Face { is_bold: true, ..face },
                ink(Tone::Plain),
                Align::Left,
            );
            self.label(&foe.health.reading, reading, face, ink(Tone::Faint), Align::Right);
            self.bar(top.cut_top(gap * 3 / 4), (foe.health.value, foe.health.max), HEALTH);
            self.paragraphs(&lines, &mut inside, face, Align::Left);
        }
    }

    /// A wide bar, from the top of `area`.
    pub(super) fn boss_bar(&mut self, boss: &Foe, mut area: Rect) {
        let face = self.bold(110);
        let name = area.cut_top(face.line_height() + 2);
        self.outlined(&boss.name, (name.centre().0, name.y), face, GOLD);
        self.bar(area.cut_top(self.em), (boss.health.value, boss.health.max), HEALTH);
    }

    /// A band with a picture and a few words, which opens and closes. It is low down, clear of the player, who can go on.
    pub(super) fn banner(&mut self) {
        let latest =
            self.motion.at(self.now).filter(|(it, _)| matches!(it.show, Show::Banner(..))).last();
        let Some((flourish, progress)) = latest else { return };
        let Show::Banner(icon, Span { tone, text: name }) = &flourish.show else { return };
        let (screen, em) = (self.canvas.bounds(), self.em);
        let open = if self.motion.is_reduced {
            1.0
        } else {
            (progress.min(1.0 - progress) * 9.0).min(1.0)
        };
        let top =
            if self.driver.view().pace().is_some() { screen.h - 11 * em } else { screen.h * 2 / 3 };
        let whole = Rect::new(0, top, screen.w, 7 * em);
        let band = whole.centred(screen.w, (whole.h as f32 * open) as i32);

        let face =
            self.largest_for(name, screen.w - 9 * em, &[300, 200, 140]).unwrap_or(self.bold(100));
        let drift = ((1.0 - open) * if progress < 0.5 { 12.0 } else { -12.0 } * em as f32) as i32;
        self.clipped(band, |ui| {
            ui.canvas.fill(band, 0xe012_0610);
            ui.canvas.outline(
                Rect { x: -em, w: band.w + 2 * em, ..band },
                ui.hairline() * 2,
                if *tone == Tone::Bad { THREAT } else { GOLD },
            );
            let mut row = whole.centred(ui.fonts.width(name, face) + 8 * em, whole.h);
            let portrait = row.cut_left(7 * em);
            ui.icon(*icon, Rect { x: portrait.x - drift, ..portrait.inset(em / 3) }, 0);
            ui.outlined(
                name,
                (row.centre().0 + drift, row.centre().1 - face.line_height() / 2),
                face,
                GOLD,
            );
        });
    }
}
