//! The map as a grid of glyphs, and its legend.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tomlquest_engine::game::View;
use tomlquest_engine::pack::{Color, Pack, Pos, ZoneId};
use tomlquest_engine::world::ThingId;
use tomlquest_screens::words::{Tone, Words};
use tomlquest_screens::{Icon, Scribe};
use unicode_width::UnicodeWidthChar;

use super::text::{Style, Text};

/// So many foes are listed one by one, beside the map.
pub const MOST_FOES: usize = 4;

/// The part of a zone that is shown.
pub struct Window {
    zone: ZoneId,
    columns: Range<u16>,
    rows: Range<u16>,
    /// Characters to a tile. Two make a tile square.
    cell: usize,
}

impl Window {
    /// As much as fits in `width` characters and `height` lines, around a tile.
    pub fn around(view: View<'_>, pos: Pos, width: usize, height: usize, cell: usize) -> Self {
        let size = view.map().size();
        Self {
            zone: view.actor().zone,
            columns: span(pos.x, width / cell, size.width),
            rows: span(pos.y, height, size.height),
            cell,
        }
    }

    /// The same with square tiles, and no more than the tile's room where the camera moves by rooms.
    pub fn following(view: View<'_>, pos: Pos, width: usize, height: usize) -> Self {
        let around = Self::around(view, pos, width, height, 2);
        let Some((corner, size)) = view.pack().hud.room_at(pos, view.map().size()) else {
            return around;
        };
        let columns = span(pos.x - corner.x, width / 2, size.width);
        let rows = span(pos.y - corner.y, height, size.height);
        Self {
            columns: corner.x + columns.start..corner.x + columns.end,
            rows: corner.y + rows.start..corner.y + rows.end,
            ..around
        }
    }

    pub fn width(&self) -> usize {
        self.columns.len() * self.cell
    }

    fn positions(&self) -> impl Iterator<Item = Pos> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Pos::new(x, y)))
    }

    /// A tile's first mark goes beside its glyph, where tiles are wide enough.
    pub fn draw(&self, view: View<'_>, marks: &[(Pos, Style, &str)]) -> Vec<Text> {
        let (pack, world) = (view.pack(), view.world());
        let mut devices = BTreeMap::new();
        for (_, device) in world.devices(self.zone) {
            devices.entry(device.pos).or_insert(&pack[device.kind].look);
        }
        let flights = view.flights().iter().filter(|_| self.zone == view.actor().zone);
        devices.extend(flights.map(|it| (it.pos, &pack[it.shot].look)));
        let draw_row = |y| {
            let mut line = Text::default();
            for pos in self.columns.clone().map(|x| Pos::new(x, y)) {
                let tile = &world.map(self.zone)[pos];
                if tile.is_unseen {
                    line.push(Style::Painted(Color(0, 0, 0)), &" ".repeat(self.cell));
                    continue;
                }
                let lying = world.pile(self.zone, pos).and_then(|pile| pile.stacks().next());
                let device = devices.get(&pos).copied().or(lying.map(|it| &pack[it.item].look));
                let look = tile.thing.map_or(device.unwrap_or(&pack[tile.terrain].look), |thing| {
                    Icon::of(view, thing).look(pack)
                });
                let glyph = if (1..=self.cell).contains(&look.glyph.width().unwrap_or(0)) {
                    look.glyph
                } else {
                    '?'
                };
                let color = if self.zone != view.actor().zone || view.sees(pos) {
                    look.color
                } else {
                    remembered(look.color)
                };
                line.push(Style::Painted(color), &glyph.to_string());
                match (glyph.width(), marks.iter().find(|(marked, ..)| *marked == pos)) {
                    (Some(width), _) if width == self.cell => {}
                    (_, Some(&(_, style, mark)))
                        if pack[tile.terrain].can_be_struck()
                            || !["!", "?", "*"].contains(&mark) =>
                    {
                        line.push(style, mark)
                    }
                    _ if let Some(hp @ ..10) = world
                        .terrain_hp(self.zone, pos)
                        .filter(|&hp| Some(hp) != pack[tile.terrain].hp) =>
                    {
                        line.push(Style::Painted(color), &hp.to_string())
                    }
                    _ if tile.blocks && tile.thing.is_none() => {
                        line.push(Style::Painted(color), &glyph.to_string())
                    }
                    _ => line.push(Style::Painted(color), " "),
                }
            }
            line
        };
        self.rows.clone().map(draw_row).collect()
    }

    /// What its glyphs stand for. If there are more than `most`, the farthest things are left out.
    pub fn legend(
        &self,
        view: View<'_>,
        words: &Words,
        scribe: Option<Scribe<'_>>,
        most: usize,
    ) -> Vec<Text> {
        let (pack, world, here) = (view.pack(), view.world(), view.actor().pos);
        let map = world.map(self.zone);
        let devices = world
            .devices(self.zone)
            .map(|(id, device)| (device.pos, id))
            .filter(|(pos, _)| self.columns.contains(&pos.x) && self.rows.contains(&pos.y));
        let mut nearest: BTreeMap<_, (u32, ThingId)> = BTreeMap::new();
        // Those are listed above it.
        let foes = scribe.map(|it| it.foes_about()).unwrap_or_default();
        let is_unlisted =
            |&(_, thing): &(Pos, ThingId)| foes.iter().take(MOST_FOES).all(|it| it.thing != thing);
        for (pos, thing) in self
            .positions()
            .filter_map(|pos| Some((pos, map[pos].thing?)))
            .chain(devices)
            .filter(is_unlisted)
        {
            let (kind, sighting) = (world[thing].kind, (pos.distance(here), thing));
            // The player needs no introduction when room is short.
            let sighting = if kind == pack.player.kind { (u32::MAX, thing) } else { sighting };
            nearest
                .entry((pack[kind].role, kind))
                .and_modify(|best| *best = sighting.min(*best))
                .or_insert(sighting);
        }
        let mut sightings: Vec<_> = nearest.values().copied().collect();
        sightings.sort_unstable();
        let cutoff = sightings.get(most).copied();
        let things = nearest
            .into_iter()
            .filter(|&(_, sighting)| cutoff.is_none_or(|cutoff| sighting < cutoff))
            .map(|((_, kind), (_, thing))| {
                let name = scribe.map_or_else(
                    || words.name(&pack[kind].about).to_owned(),
                    |scribe| scribe.kind_name(kind),
                );
                let remark = scribe
                    .and_then(|scribe| scribe.remark(thing))
                    .map(|remark| Text::toned(remark.tone, &format!("({})", remark.text)));
                Text::join(
                    [glyph(pack, Icon::of(view, thing)), Text::plain(&name)]
                        .into_iter()
                        .chain(remark),
                    " ",
                )
            });
        let terrain: BTreeSet<_> = self
            .positions()
            .filter(|&pos| !map[pos].is_unseen)
            .map(|pos| (!map[pos].blocks, map[pos].terrain))
            .collect();
        let terrain = terrain.into_iter().map(|(_, id)| {
            Text::join(
                [
                    glyph(pack, Icon::Terrain(id)),
                    Text::toned(Tone::Faint, words.name(&pack[id].about)),
                ],
                " ",
            )
        });
        let piles = self.positions().filter_map(|pos| world.pile(self.zone, pos)?.stacks().next());
        let items = BTreeSet::from_iter(piles.map(|stack| stack.item)).into_iter().map(|item| {
            Text::join(
                [glyph(pack, Icon::Item(item)), Text::plain(words.name(&pack[item].about))],
                " ",
            )
        });
        let shots = BTreeSet::from_iter(
            view.flights().iter().map(|it| it.shot).filter(|_| pack.clock.is_none()),
        );
        let shots = shots.into_iter().map(|it| {
            Text::join([glyph(pack, Icon::Shot(it)), Text::plain(words.name(&pack[it].about))], " ")
        });
        things.chain(shots).chain(items).chain(terrain).take(most).collect()
    }
}

/// As much of a length as there is room for, around a place in it.
fn span(centre: u16, room: usize, length: u16) -> Range<u16> {
    let shown = room.clamp(1, length.into()) as u16;
    let first = centre.saturating_sub(shown / 2).min(length - shown);
    first..first + shown
}

/// Dimmer, and bluer, for what is out of sight.
fn remembered(Color(red, green, blue): Color) -> Color {
    Color(red / 3 + 24, green / 3 + 24, blue / 3 + 44)
}

pub fn glyph(pack: &Pack, icon: Icon) -> Text {
    let look = icon.look(pack);
    Text::styled(Style::Painted(look.color), &look.glyph.to_string())
}

/// Two blocks of lines side by side, the first padded to `width`.
pub fn beside(left: &[Text], width: usize, right: &[Text]) -> Vec<Text> {
    let line = |block: &[Text], index: usize| block.get(index).cloned().unwrap_or_default();
    (0..left.len().max(right.len()))
        .map(|index| line(left, index).cut(width).padded(width + 2).then(&line(right, index)))
        .collect()
}

/// A whole zone with its name and legend, for `tomlquest map`.
pub fn preview(view: View<'_>, words: &Words, zone: ZoneId) -> Vec<Text> {
    let (pack, size) = (view.pack(), view.world().map(zone).size());
    let window = Window { zone, columns: 0..size.width, rows: 0..size.height, cell: 2 };
    let title = format!(
        "{} ({}, {} x {})",
        words.name(&pack[zone].about),
        pack.zones.key(zone),
        size.width,
        size.height
    );
    let body = beside(
        &window.draw(view, &[]),
        window.width(),
        &window.legend(view, words, None, usize::MAX),
    );
    [Text::toned(Tone::Strong, &title)].into_iter().chain(body).chain([Text::default()]).collect()
}
