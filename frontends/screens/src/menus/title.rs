//! The screens around a game: the title, the lists of saves, questions and notices.

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::{About, Facet, Heading, StartId, TOGGLE_MARK, USUAL_DIFFICULTY};
use tomlquest_engine::save::native::Header;
use tomlquest_engine::source::printable;

use crate::prompt::{Request, Sheet, Submenu};
use crate::saves::{Contents, MODE_KEY, Occasion, SavedGame};
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Icon, Panel, Screen, Scribe};

impl Scribe<'_> {
    /// `slots` has the latest save first.
    pub fn title(&self, slots: &[SavedGame], packs: &[Heading], unlocks: &Unlocks) -> Screen {
        let shown = self.pack.counters.iter().filter(|(_, counter)| counter.is_shown);
        let records = shown.filter_map(|(id, counter)| {
            let best = *unlocks.get(self.pack.counters.key(id))?;
            Some(
                Tone::Strong
                    .of(say!(
                        self.words,
                        "title-record",
                        name = self.words.name(&counter.about),
                        value = best
                    ))
                    .into(),
            )
        });
        let about = &self.pack.about;
        let latest = slots.iter().find(|slot| matches!(&slot.contents, Contents::Native(header) if self.is_of_this_pack(header) && !header.is_over));
        let resume = latest.map(|slot| Entry {
            label: self.words.say("menu-continue"),
            ..self.slot_entry(slot, Request::Load)
        });
        let load =
            (!slots.is_empty()).then(|| self.labelled("menu-load", Request::Open(Submenu::Load)));
        let menu = resume
            .into_iter()
            .chain(self.editions(packs))
            .chain(self.modes_on_the_title().into_iter().skip(1).map(|mode| self.mode_entry(mode)))
            .chain((self.pack.has_unknowns() && self.pack.menu_of_modes().is_empty()).then(|| {
                Entry {
                    detail: Tone::Faint.of(self.words.say("menu-daily-detail")).into(),
                    ..self.labelled("menu-daily", Request::Daily)
                }
            }))
            .chain(load)
            .chain(
                (!self.around.career.runs.is_empty())
                    .then(|| self.labelled("title-runs", Request::Show(Sheet::Runs))),
            )
            .chain(
                packs
                    .iter()
                    .any(|pack| {
                        pack.id != self.pack.id
                            && self.pack.editions.iter().all(|(id, _)| *id != pack.id)
                    })
                    .then(|| self.labelled("menu-packs", Request::Open(Submenu::Packs))),
            )
            .chain([
                self.labelled("menu-help", Request::Show(Sheet::Help)),
                self.labelled("menu-quit", Request::Quit),
            ]);
        Screen {
            title: self.words.name(about).to_owned(),
            body: Body::Title {
                about: self.description(about).into_iter().chain(records).collect(),
            },
            menu: menu.collect(),
            ..Screen::default()
        }
    }

    /// The entry for a new game, and then one for each other edition that is at hand. An overlay is no edition
    /// unless it lists itself.
    fn editions(&self, packs: &[Heading]) -> Vec<Entry> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.pack.editions.iter().partition(|(id, _)| *id == self.pack.id);
        let mut new_game = self.new_game_entry();
        if let Some(&first) = self.modes_on_the_title().first() {
            new_game.request = self.mode_entry(first).request;
        }
        let Some((_, own)) = own.first() else { return vec![new_game] };
        let described =
            |about, entry| Entry { detail: self.description(about).unwrap_or_default(), ..entry };
        let label = say!(self.words, "menu-new-edition", name = self.words.name(own));
        let others = others.into_iter().filter(|(id, _)| packs.iter().any(|it| it.id == *id)).map(
            |(id, about)| {
                described(
                    about,
                    Entry::new(
                        format!("{}…", self.words.name(about)),
                        Request::Title(Some(id.clone())),
                    ),
                )
            },
        );
        [described(own, Entry { label, ..new_game })].into_iter().chain(others).collect()
    }

    /// Where modes are no menu of their own, New game is the first, and each that has been unlocked has an entry.
    fn modes_on_the_title(&self) -> Vec<StartId> {
        let open = self.view.open_modes();
        let is_unlocked = open.iter().any(|&it| !self.pack[it].when.is_empty());
        if is_unlocked && self.pack.menu_of_modes().is_empty() { open } else { Vec::new() }
    }

    pub fn asks_difficulty(&self) -> bool {
        self.around.asks_difficulty
            && (self.pack.difficulties.len() > 1 || !self.pack.toggles.is_empty())
    }

    pub(crate) fn new_game_entry(&self) -> Entry {
        self.labelled(
            "menu-new",
            match self.asks_difficulty() {
                _ if !self.pack.menu_of_modes().is_empty() => Request::Open(Submenu::Modes),
                true => Request::Open(Submenu::Difficulty),
                false => Request::New(None),
            },
        )
    }

    fn mode_entry(&self, mode: StartId) -> Entry {
        let about = &self.pack[mode].about;
        Entry {
            detail: self.description(about).unwrap_or_default(),
            ..Entry::new(
                self.words.name(about),
                Request::NewIn(self.pack.starts.key(mode).to_owned()),
            )
        }
    }

    pub fn modes(&self) -> Screen {
        let menu = self.view.open_modes().into_iter().map(|mode| self.mode_entry(mode)).collect();
        Screen {
            title: self.words.say("title-modes"),
            body: Body::menu(None),
            menu,
            ..Screen::default()
        }
    }

    /// Where modes are a menu: the one after this if it was won, and this one again.
    pub(crate) fn sequels(&self, is_won: bool) -> impl Iterator<Item = Entry> {
        let (modes, played) =
            (self.pack.menu_of_modes(), self.view.player().story.chosen(Facet::Mode));
        let next = modes
            .iter()
            .skip_while(|&&mode| Some(mode) != played)
            .nth(1)
            .filter(|_| is_won)
            .map(|&mode| self.mode_entry(mode));
        let next = next.map(|entry| Entry {
            label: say!(self.words, "menu-next", name = entry.label.clone()),
            ..entry
        });
        next.into_iter()
            .chain((!modes.is_empty()).then(|| self.labelled("menu-again", Request::New(None))))
    }

    /// The pack's name for a difficulty, or else the usual one.
    pub fn difficulty_name(&self, id: &str) -> String {
        let mut all = self.pack.difficulties.iter().chain(&self.pack.toggles);
        let own = all.find(|(other, _)| other == id).map(|(_, about)| self.words.name(about));
        match (own.filter(|name| !name.is_empty()), id) {
            (Some(name), _) => name.to_owned(),
            (None, "easy" | "normal" | "hard") => self.words.say(&format!("difficulty-{id}")),
            _ if id.contains(TOGGLE_MARK) => {
                Vec::from_iter(id.split(TOGGLE_MARK).map(|it| self.difficulty_name(it))).join(", ")
            }
            _ => printable(id).into_owned(),
        }
    }

    /// With the toggles that are on, which each of the others is then played with.
    pub fn difficulties(&self, toggled: &[String]) -> Screen {
        let pack = self.pack;
        let entry = |id: &str, about: Option<&About>, label, request| Entry {
            detail: about.and_then(|it| self.description(it)).unwrap_or_default(),
            icon: pack.difficulty_sprites.iter().find(|it| it.0 == id).map(|it| Icon::Sprite(it.1)),
            ..Entry::new(label, request)
        };
        let plain = pack.difficulties.iter().map(|(id, about)| (id.as_str(), Some(about)));
        let plain = plain
            .chain(pack.difficulties.is_empty().then_some((USUAL_DIFFICULTY, None)))
            .map(|(id, about)| {
                let whole = toggled
                    .iter()
                    .fold(id.to_owned(), |whole, it| format!("{whole}{TOGGLE_MARK}{it}"));
                entry(id, about, self.difficulty_name(id), Request::NewAt(whole))
            });
        let toggles = pack.toggles.iter().map(|(id, about)| {
            let state =
                self.words.say(if toggled.contains(id) { "window-on" } else { "window-off" });
            let label = say!(self.words, "named", name = self.difficulty_name(id), text = state);
            entry(id, Some(about), label, Request::Toggle(id.clone()))
        });
        Screen {
            title: self.words.say("title-difficulty"),
            body: Body::menu(None),
            menu: plain.chain(toggles).collect(),
            ..Screen::default()
        }
    }

    pub fn packs(&self, packs: &[Heading]) -> Screen {
        let entry = |pack: &Heading| Entry {
            detail: Tone::Faint.of(&pack.id).into(),
            ..Entry::new(&pack.name, Request::Title(Some(pack.id.clone())))
        };
        Screen {
            title: self.words.say("title-packs"),
            body: Body::menu(None),
            menu: packs.iter().map(entry).collect(),
            ..Screen::default()
        }
    }

    /// A fresh name first, so that saving needs no keyboard, and then the names in use.
    fn names_to_save_under(&self, slots: &[SavedGame]) -> Screen {
        let is_taken =
            |name: &String| slots.iter().any(|slot| slot.name.trim_end_matches(".txt") == name);
        let fresh = (1..)
            .map(|number: u32| say!(self.words, "slot-fresh-name", number = number))
            .find(|name| !is_taken(name))
            .unwrap_or_default();
        let mut menu = vec![Entry {
            detail: Tone::Faint.of(&fresh).into(),
            ..self.labelled("menu-new-save", Request::Save(fresh.clone()))
        }];
        let named = slots.iter().filter(
            |slot| matches!(&slot.contents, Contents::Native(header) if !header.is_autosave),
        );
        menu.extend(named.map(|slot| Entry {
            label: say!(self.words, "menu-replace-save", name = &slot.name),
            ..self.slot_entry(slot, Request::Save)
        }));
        Screen {
            title: self.words.say("title-save"),
            body: Body::menu(None),
            menu,
            ..Screen::default()
        }
    }

    /// The saves, to load, replace or delete one.
    pub fn saves(&self, submenu: Submenu, slots: &[SavedGame]) -> Screen {
        let (title, request): (_, fn(String) -> Request) = match submenu {
            Submenu::Save => return self.names_to_save_under(slots),
            Submenu::Delete => ("title-delete", Request::Delete),
            _ => ("title-load", Request::Load),
        };
        let mut menu: Vec<Entry> =
            slots.iter().map(|slot| self.slot_entry(slot, request)).collect();
        menu.extend(
            (submenu == Submenu::Load && !slots.is_empty())
                .then(|| self.labelled("menu-delete", Request::Open(Submenu::Delete))),
        );
        let note = slots.is_empty().then(|| self.words.say("saves-none").into());
        Screen { title: self.words.say(title), body: Body::menu(note), menu, ..Screen::default() }
    }

    fn is_of_this_pack(&self, header: &Header) -> bool {
        header.packs.last().is_some_and(|layer| self.pack.answers_to(&layer.id))
    }

    pub fn slot_entry(&self, slot: &SavedGame, request: fn(String) -> Request) -> Entry {
        let (words, date) = (self.words, slot.date.clone());
        let detail = match &slot.contents {
            Contents::Native(header) => {
                let zone = match (
                    self.is_of_this_pack(header),
                    self.pack.zones.find(&header.zone),
                    header.packs.last(),
                ) {
                    (true, Some(zone), _) => words.name(&self.pack[zone].about).to_owned(),
                    (false, _, Some(pack)) => {
                        printable(&format!("{} ({})", header.zone, pack.id)).into_owned()
                    }
                    _ => printable(&header.zone).into_owned(),
                };
                let zone = header
                    .difficulty
                    .iter()
                    .fold(zone, |zone, id| format!("{zone}, {}", self.difficulty_name(id)));
                let played = say!(
                    words,
                    "slot-played",
                    hours = header.seconds_played / 3600,
                    minutes = header.seconds_played / 60 % 60
                );
                let class = header.class.as_ref().map(|id| {
                    self.pack.starts.find(id).map_or(printable(id).into_owned(), |class| {
                        words.name(&self.pack[class].about).to_owned()
                    })
                });
                let level = (class.is_none() || header.level > 1)
                    .then(|| say!(words, "status-level", level = header.level));
                let done =
                    header.done_percent.map(|percent| say!(words, "slot-done", percent = percent));
                let is_its = |it: &Occasion| header.occasion.as_deref() == Some(it.word());
                let occasion = Occasion::ALL.into_iter().find(is_its);
                let occasion = occasion.map(|it| words.say(&format!("slot-on-{}", it.word())));
                let turn = header.turn.filter(|_| header.is_autosave);
                let turn = turn.map(|turn| say!(words, "slot-turn", turn = turn));
                let is_altered = header.settings.iter().any(|it| !it.starts_with(MODE_KEY));
                let altered = is_altered.then(|| words.say("slot-altered"));
                Tone::Faint.of([
                    occasion,
                    turn,
                    altered,
                    class,
                    level,
                    Some(zone),
                    done,
                    Some(played),
                    Some(date),
                ]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", "))
            }
            Contents::Classic => Tone::Faint.of(say!(words, "slot-classic", date = date)),
            Contents::Unreadable => Tone::Warning.of(words.say("slot-unreadable")),
        };
        Entry { detail: detail.into(), ..Entry::new(&slot.name, request(slot.name.clone())) }
    }

    /// The safe answer comes first.
    pub fn question(&self, question: &str) -> Screen {
        Screen {
            title: self.words.say("title-question"),
            body: Body::menu(Some(Tone::Warning.of(question).into())),
            menu: vec![
                self.labelled("menu-no", Request::Back),
                self.labelled("menu-yes", Request::Yes),
            ],
            ..Screen::default()
        }
    }

    pub fn notices(&self, notices: &[String]) -> Screen {
        let lines: Vec<Line> =
            notices.iter().map(|notice| Tone::Warning.of(notice).into()).collect();
        Screen {
            title: self.words.say("title-notices"),
            body: Body::page(vec![Panel::Text(lines)]),
            menu: match self.around.has_outdated_zones {
                true => vec![
                    self.labelled("menu-keep-zones", Request::Back),
                    self.labelled("menu-refresh", Request::Refresh(None)),
                ],
                false => Vec::new(),
            },
            ..Screen::default()
        }
    }
}
