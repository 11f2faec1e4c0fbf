//! Lays a whole screen out in the room that there is.

use tomlquest_driver::Driver;
use tomlquest_engine::pack::{Direction, Pos};
use tomlquest_screens::words::{Line, Tone};
use tomlquest_screens::{
    Belongings, Body, Entry, Foe, Group, Icon, Lanes, Panel, Region, Row, Screen, Stage,
};

use super::map::{MOST_FOES, Window, beside, glyph};
use super::panels;
use super::text::{Style, Text};

const LEGEND_WIDTH: usize = 34;
const LANES_WIDTH: usize = 42;
const BAG_WIDTH: usize = 34;
const LOG_LINES: usize = 3;
const LEAST_MAP_LINES: usize = 3;
/// With fewer lines than this, only what is needed to play is shown.
const ROOMY_LINES: usize = 19;
/// The map's height when the output is not a terminal.
const USUAL_MAP_LINES: usize = 11;

/// Where a frame must fit.
#[derive(Clone, Copy)]
pub struct Room {
    pub width: usize,
    /// `None` if the output just flows on.
    pub height: Option<usize>,
    /// How many lines of the body have been scrolled past.
    pub scroll: usize,
}

pub struct Frame {
    pub lines: Vec<Text>,
    /// How many lines of the body are shown.
    pub page: usize,
    /// The furthest that it can be scrolled.
    pub most_scroll: usize,
}

impl Frame {
    /// Of the log, it shows what came after the first `seen` paragraphs, and older ones faintly.
    pub fn new(driver: &Driver, screen: &Screen, seen: u64, room: Room) -> Self {
        let layout = Layout { driver, screen, room };
        let mut head: Vec<Text> = screen
            .status
            .iter()
            .flat_map(|status| panels::status(driver.pack(), status, room.width))
            .collect();
        head.extend(screen.pinned.iter().map(|it| {
            Text::join([Text::toned(Tone::Strong, &it.label), Text::of(&it.detail)], " ")
        }));
        let foot = layout.foot(seen);
        let has_title = screen.stage() != Stage::Explore;
        let page = room.height.map(|height| {
            height.saturating_sub(head.len() + usize::from(has_title) + foot.len()).max(1)
        });
        let body =
            match &screen.body {
                Body::Explore => layout.explore(page, None),
                Body::Showdown { camps } => layout.explore(page, Some(camps)),
                Body::Song { lanes, ranking } => layout.song(page, lanes, ranking),
                Body::WholeMap => layout.with_menu(page, vec![layout.whole_map(page)]),
                Body::Belongings(items) => layout
                    .with_menu(page, vec![panels::items(driver.pack(), &items.slots, room.width)]),
                Body::Fight { foes, text } if layout.is_cramped() => {
                    let lines = Foe::all_notes(foes).into_iter().chain(text.last().cloned());
                    layout.with_menu(
                        page,
                        vec![
                            layout.panel(&Foe::gauges(foes)),
                            layout.panel(&Panel::Text(lines.collect())),
                        ],
                    )
                }
                body => layout
                    .with_menu(page, body.to_panels().iter().map(|it| layout.panel(it)).collect()),
            };
        let page = page.unwrap_or(body.len());
        let most_scroll = body.len().saturating_sub(page);
        if has_title {
            head.push(layout.title(room.scroll.min(most_scroll), most_scroll));
        }
        let shown = body
            .into_iter()
            .skip(room.scroll.min(most_scroll))
            .chain(std::iter::repeat(Text::default()))
            .take(page);
        let lines = head.into_iter().chain(shown).chain(foot).map(|line| line.cut(room.width));
        Self { lines: lines.take(room.height.unwrap_or(usize::MAX)).collect(), page, most_scroll }
    }
}

struct Layout<'a> {
    driver: &'a Driver,
    screen: &'a Screen,
    room: Room,
}

impl Layout<'_> {
    fn is_cramped(&self) -> bool {
        self.room.height.is_some_and(|height| height < ROOMY_LINES)
    }

    /// When lines are short, an entry is cut rather than wrapped.
    fn menu_width(&self) -> usize {
        if self.is_cramped() { u16::MAX.into() } else { self.room.width }
    }

    fn wrapped<'l>(&self, lines: impl IntoIterator<Item = &'l Line>) -> Vec<Text> {
        lines.into_iter().flat_map(|line| Text::of(line).wrap(self.room.width, 0)).collect()
    }

    /// The heading, and on its right how to scroll or go back.
    fn title(&self, scroll: usize, most_scroll: usize) -> Text {
        // A role's badge before "Victory!" would read as a slip.
        let is_badge = |icon: &Icon| matches!(icon, Icon::Role(_));
        let portrait = self
            .screen
            .portrait
            .filter(|icon| !is_badge(icon))
            .map(|icon| glyph(self.driver.view().pack(), icon));
        let title = Text::join(
            portrait.into_iter().chain([Text::toned(Tone::Strong, &self.screen.title)]),
            " ",
        );
        let keys = match self.screen.stage() {
            _ if self.room.height.is_none() => None,
            _ if scroll < most_scroll => Some("terminal-more"),
            Stage::Sheet | Stage::Submenu => {
                Some(if most_scroll > 0 { "terminal-end" } else { "terminal-back" })
            }
            _ => None,
        };
        let keys = Text::toned(
            Tone::Faint,
            &keys.map(|id| self.driver.words().say(id)).unwrap_or_default(),
        );
        title
            .padded(self.room.width.min(80).saturating_sub(keys.width() + 1))
            .then(&Text::plain(" "))
            .then(&keys)
    }

    /// The log, then the goal.
    fn foot(&self, seen: u64) -> Vec<Text> {
        // These have no room for it, or show it themselves.
        match &self.screen.body {
            Body::Song { .. } if self.room.height.is_some() => return Vec::new(),
            Body::Lobby { chat, .. } if self.room.height.is_some() => return self.wrapped(chat),
            _ => {}
        }
        let log = self.driver.log();
        let mut lines = self.wrapped(log.since(seen));
        // A bot at full speed says more than a screen holds.
        lines.drain(..self.room.height.map_or(0, |height| lines.len().saturating_sub(height / 2)));
        if self.room.height.is_some() && !self.is_cramped() && self.screen.stage() != Stage::Sheet {
            let older = log.lines().rev().skip(log.since(seen).count()).take(LOG_LINES);
            let older =
                older.flat_map(|line| self.wrapped([line]).into_iter().rev()).map(Text::faded);
            let filler = older
                .chain(std::iter::repeat(Text::default()))
                .take(LOG_LINES.saturating_sub(lines.len()));
            lines.splice(0..0, filler.collect::<Vec<_>>().into_iter().rev());
        }
        if let Some(goal) = &self.screen.goal {
            let goal = self.driver.scribe().goal_lines(Some(goal));
            let skipped = if self.is_cramped() { goal.len() - 1 } else { 0 };
            lines.extend(
                goal.iter().skip(skipped).flat_map(|line| Text::of(line).wrap(self.room.width, 2)),
            );
        }
        lines
    }

    /// The map with its legend, and the bag if there is room; then the menu.
    fn explore(&self, height: Option<usize>, camps: Option<&[Group]>) -> Vec<Text> {
        let (driver, width) = (self.driver, self.room.width);
        let (view, entries) = (driver.view(), &self.screen.menu);
        let (directions, others) = entries.split_at(Direction::ALL.len().min(entries.len()));
        // With skills to list as well, a plain step is not worth a line.
        let is_plain = |entry: &Entry| entry.icon.is_none() && others.len() > 3;
        let mut menu = panels::menu(directions, self.menu_width());
        if menu.len() == directions.len() {
            menu = menu
                .into_iter()
                .zip(directions)
                .filter(|(_, entry)| !is_plain(entry))
                .map(|(line, _)| line)
                .collect();
        }
        menu.splice(0..0, vec![Text::default(); usize::from(others.len() > 3 && menu.is_empty())]);
        let mut others = panels::brief_menu(others, directions.len() + 1, width);
        let tips = Text::toned(Tone::Faint, &driver.words().say("terminal-tips"));
        if let Some(last) = others
            .last_mut()
            .filter(|last| height.is_some() && last.width() + 3 + tips.width() <= width.min(80))
        {
            *last = last.clone().padded(width.min(80) - tips.width()).then(&tips);
        }
        menu.extend(others);
        if view.pace().is_some() && height.is_some() {
            menu = self.live_keys();
        }

        let height = height.map_or(USUAL_MAP_LINES, |height| {
            height.saturating_sub(menu.len()).max(LEAST_MAP_LINES)
        });
        let has_bag = width >= 80 + BAG_WIDTH && driver.scribe().has_bag();
        let legend_width = LEGEND_WIDTH.min(width / 2);
        let window = Window::following(
            view,
            driver.scribe().focus(),
            width - legend_width - 2 - if has_bag { BAG_WIDTH } else { 0 },
            height,
        );
        let mut side = vec![Text::toned(Tone::Strong, &self.screen.title)];
        match camps {
            Some(groups) => {
                side = panels::groups(view.pack(), groups, width - window.width() - 2)
                    .into_iter()
                    .take(height)
                    .collect()
            }
            _ => {
                side.extend(
                    self.foes(width - window.width() - 2 - if has_bag { BAG_WIDTH } else { 0 })
                        .into_iter()
                        .take(height - 1),
                );
                side.extend(window.legend(
                    view,
                    driver.words(),
                    Some(driver.scribe()),
                    height - side.len(),
                ))
            }
        }
        if has_bag {
            let slots = driver.scribe().bag().slots;
            let bag = [Text::default()].into_iter().chain(panels::brief_items(view.pack(), &slots));
            side = beside(&side, LEGEND_WIDTH, &bag.take(height).collect::<Vec<_>>());
        }
        let target = self
            .screen
            .goal
            .as_ref()
            .and_then(|goal| goal.target)
            .map(|pos| (pos, Style::Command, "‹"));
        let swept = driver.swept().map(|pos| (pos, Style::Toned(Tone::Warning), "*"));
        let arrow = |way: Direction| ["^", "v", "<", ">"][way as usize];
        let facing = view.pack().has_turning().then(|| {
            (view.actor().pos, Style::Toned(Tone::Strong), arrow(view.player().powers.facing))
        });
        let guards =
            view.world().active(view.actor().zone).iter().filter(|&&it| it != view.player().actor);
        let guards = guards
            .map(|&it| (view.world()[it].pos, it))
            .filter(|&(pos, it)| view.map()[pos].thing == Some(it));
        let guards = guards.filter_map(|(pos, it)| {
            Some((pos, Style::Toned(Tone::Warning), arrow(view.guarded_side(it)?)))
        });
        let marks: Vec<_> = view
            .countdowns()
            .into_iter()
            .map(|(pos, actions)| match actions > 1 && view.pace().is_none() {
                true => (pos, Style::Toned(Tone::Warning), "?"),
                false => (pos, Style::Toned(Tone::Bad), "!"),
            })
            .chain(swept)
            .chain(target)
            .chain(self.seat_marks())
            .chain(facing)
            .chain(guards)
            .collect();
        let mut lines = beside(&window.draw(view, &marks), window.width(), &side);
        if lines.len() < height {
            lines.push(Text::default());
        }
        lines.extend(menu);
        lines
    }

    /// The foes on the map, each with what it is about to do, and then a word on one that is new.
    fn foes(&self, width: usize) -> Vec<Text> {
        let (scribe, width) = (self.driver.scribe(), width.min(LEGEND_WIDTH));
        let foes = scribe.foes_about();
        let mut lines = Vec::new();
        for foe in foes.iter().take(MOST_FOES) {
            let mark = glyph(self.driver.pack(), scribe.icon_of(foe.thing));
            let health = Text::toned(Tone::Strong, &foe.health.reading);
            lines.push(Text::join([mark, Text::plain(&foe.name), health], " "));
            let notes = (!foe.notes.0.is_empty())
                .then(|| Text::of(&foe.notes).wrap(width.saturating_sub(2), 0));
            lines.extend(notes.into_iter().flatten().map(|it| Text::plain("  ").then(&it)));
        }
        lines.extend(
            scribe.introduction(&foes).into_iter().flat_map(|(_, it)| Text::of(&it).wrap(width, 0)),
        );
        lines
    }

    /// Duellists show their weapons, and among several seats the player's own is pointed out.
    fn seat_marks(&self) -> Vec<(Pos, Style, &'static str)> {
        let view = self.driver.view();
        let Some(round) = view.round() else { return Vec::new() };
        let weapons = round.bout().into_iter().flat_map(|bout| {
            let [left, right] = bout.seats.map(|seat| {
                Some(view.world()[view.actor_of(seat)].pos).filter(|_| !round.is_out(seat))
            });
            [left.map(|pos| (pos, "╾")), right.map(|pos| (pos.step(Direction::Left), "╼"))]
        });
        let own = (!round.is_out(view.seat())).then_some((view.actor().pos, Style::Command, "‹"));
        weapons
            .flatten()
            .map(|(pos, mark)| (pos, Style::Toned(Tone::Bad), mark))
            .chain(own)
            .collect()
    }

    /// The lanes with any ranking beside them, and then the keys or the menu.
    fn song(&self, height: Option<usize>, lanes: &Lanes, ranking: &[Row]) -> Vec<Text> {
        let is_live = self.driver.is_live() && height.is_some();
        let mut foot = if height.is_some() { self.live_keys() } else { Vec::new() };
        foot.extend(
            (!is_live)
                .then(|| panels::brief_menu(&self.screen.menu, 1, self.room.width))
                .into_iter()
                .flatten(),
        );
        let rows = height.map_or(lanes.rows.len() + 1, |height| height.saturating_sub(foot.len()));
        let lanes = super::lanes::lanes(lanes, self.driver.words(), rows);
        let ranking = panels::table(self.driver.pack(), ranking, self.room.width);
        [beside(&lanes, LANES_WIDTH.min(self.room.width), &ranking), foot].concat()
    }

    /// What the keys do in real time, in place of a menu.
    fn live_keys(&self) -> Vec<Text> {
        let (words, buttons) = (self.driver.words(), self.driver.scribe().buttons());
        let has_releases = self.driver.hears_releases();
        let named = buttons.iter().map(|(number, button)| match number {
            1 => words.say_of("terminal-live-skill", &button.label),
            _ => format!("`{number}` {}", button.label),
        });
        let can_charge = buttons.iter().any(|(_, it)| {
            matches!(it.icon, Some(Icon::Counter(id)) if self.driver.pack()[id].skill.as_ref().is_some_and(|it| it.charge.is_some()))
        });
        let named = named.chain(can_charge.then(|| {
            words.say(if has_releases { "window-hold-to-charge" } else { "terminal-live-charge" })
        }));
        let (view, is_in_party) = (self.driver.view(), self.driver.is_in_party());
        let keys = match (self.driver.is_live(), view.round()) {
            (false, _) => {
                words.say(if is_in_party { "terminal-typing" } else { "terminal-paused" })
            }
            (true, _) if self.screen.stage() == Stage::Song => [
                words.say(if has_releases { "terminal-song-held" } else { "terminal-song" }),
                words.say(if is_in_party { "terminal-chat" } else { "terminal-pause" }),
            ]
            .join("\n"),
            (true, Some(round)) => {
                let hurries = round.is_out(view.seat()) && !is_in_party;
                let space = words.say(if hurries { "showdown-hurry" } else { "showdown-fire" });
                let mut keys = words.say_of("terminal-showdown", &space.to_lowercase());
                if view.pack().has_talk() {
                    keys = format!("{}   {keys}", words.say("terminal-talk"));
                }
                if is_in_party { format!("{keys}   {}", words.say("terminal-chat")) } else { keys }
            }
            (true, None) => {
                named.chain([words.say("terminal-live")]).collect::<Vec<_>>().join("   ")
            }
        };
        keys.lines()
            .flat_map(|keys| Text::toned(Tone::Plain, keys).wrap(self.room.width, 0))
            .collect()
    }

    /// Blocks of lines and the menu, with blank lines between them if that needs no scrolling.
    fn with_menu(&self, height: Option<usize>, mut blocks: Vec<Vec<Text>>) -> Vec<Text> {
        let menu = panels::menu(&self.screen.menu, self.menu_width());
        blocks.insert(
            if self.is_cramped() && self.screen.stage() != Stage::Fight { 0 } else { blocks.len() },
            menu,
        );
        blocks.retain(|block| !block.is_empty());
        let tight: usize = blocks.iter().map(Vec::len).sum();
        let is_roomy = height.is_none_or(|height| tight + blocks.len() <= height);
        blocks
            .into_iter()
            .flat_map(|block| is_roomy.then(Text::default).into_iter().chain(block))
            .collect()
    }

    fn panel(&self, panel: &Panel) -> Vec<Text> {
        let (view, width) = (self.driver.view(), self.room.width);
        match panel {
            Panel::Gauges(gauges) => gauges
                .iter()
                .map(|gauge| panels::gauge(view.pack(), gauge, (width / 2).min(30)))
                .collect(),
            Panel::Text(lines) => self.wrapped(lines),
            Panel::World(regions) => panels::table(
                view.pack(),
                &regions.iter().map(Region::row).collect::<Vec<_>>(),
                width,
            ),
            Panel::Table(rows) => panels::table(view.pack(), rows, width),
            Panel::Groups(groups) => panels::groups(view.pack(), groups, width),
            Panel::Items(Belongings { slots, .. }) => {
                panels::in_two_columns(&panels::brief_items(view.pack(), slots), width)
            }
        }
    }

    /// With narrow tiles if wide ones do not fit, and a legend where there is room for one.
    fn whole_map(&self, height: Option<usize>) -> Vec<Text> {
        const LEAST_LEGEND: usize = 22;
        let (view, width) = (self.driver.view(), self.room.width);
        let size = view.map().size();
        let cell = if usize::from(size.width) * 2 + LEAST_LEGEND <= width { 2 } else { 1 };
        let window = Window::around(view, view.actor().pos, width, size.height.into(), cell);
        let map = window.draw(view, &[]);
        let legend = window.legend(
            view,
            self.driver.words(),
            None,
            height.unwrap_or(usize::MAX).max(map.len()),
        );
        if window.width() + LEAST_LEGEND <= width {
            beside(&map, window.width(), &legend)
        } else {
            [map, panels::in_two_columns(&legend, width)].concat()
        }
    }
}
