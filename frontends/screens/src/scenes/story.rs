//! Conversations, quests, the choice of who to be, and the world map.

use std::cmp::Reverse;

use tomlquest_engine::game::{Command, QuestState};
use tomlquest_engine::pack::{Consequence, DialogueId, Facet, Id, Mark, QuestId, StartId, ZoneId};

use crate::prompt::{Order, Request, Sheet, fold};
use crate::words::{Line, Tone, say};
use crate::{Body, Entry, Icon, Panel, Region, Row, Screen, Scribe};

impl Scribe<'_> {
    /// `leave` is the sentence for walking away.
    fn question_of(
        &self,
        title: String,
        portrait: Option<Icon>,
        text: Vec<Line>,
        leave: &str,
    ) -> Screen {
        let entry = |choice: tomlquest_engine::game::Choice| match choice.command {
            Command::Leave => self.labelled(leave, Request::Play(Command::Leave)),
            Command::Accept(_) => self.labelled("menu-accept", Request::Play(choice.command)),
            _ => self.entry(choice),
        };
        Screen {
            title,
            portrait,
            body: Body::Question { text },
            menu: self.view.choices().into_iter().map(entry).collect(),
            ..Screen::default()
        }
    }

    pub(crate) fn talk(&self, id: DialogueId) -> Screen {
        let line = &self.pack[id];
        let title = line.speaker.map_or_else(
            || self.words.name(&self.pack[self.view.actor().zone].about).to_owned(),
            |kind| self.kind_name(kind),
        );
        let spoken = |text| {
            if line.speaker.is_some() {
                say!(self.words, "quoted", text = self.words.text(text))
            } else {
                self.words.text(text).to_owned()
            }
        };
        self.question_of(
            title,
            line.speaker.map(Icon::Kind),
            line.says.iter().map(|text| spoken(text).into()).collect(),
            if self.view.choices().len() > 1 { "menu-walk-off" } else { "menu-go-on" },
        )
    }

    pub(crate) fn tasks(&self, quest: QuestId) -> String {
        let task =
            |(mark, done, need): (Mark, u32, u32)| match self.view.player().story.quest(quest) {
                QuestState::Open { .. } if need > 1 => {
                    format!("{} {done}/{need}", self.words.task(self.pack, mark, 1))
                }
                _ => self.words.task(self.pack, mark, need),
            };
        self.view.progress(quest).map(task).collect::<Vec<_>>().join(", ")
    }

    fn quest_icon(&self, quest: QuestId) -> Option<Icon> {
        self.pack[quest].goals.iter().find_map(|&(mark, _)| match mark {
            Mark::Kind(kind) => Some(Icon::Kind(kind)),
            Mark::Terrain(terrain) => Some(Icon::Terrain(terrain)),
            Mark::Item(item) => Some(Icon::Item(item)),
            _ => None,
        })
    }

    fn reward(&self, quest: QuestId) -> String {
        self.words.effects(self.view, &self.pack[quest].reward).join(", ")
    }

    pub(crate) fn offer_screen(&self, quest: QuestId) -> Screen {
        let (words, about) = (self.words, &self.pack[quest].about);
        let headed = |id, text: String| {
            (!text.is_empty())
                .then(|| Line(vec![Tone::Strong.of(words.say(id)), Tone::Plain.of(text)]))
        };
        let text = [
            self.description(about),
            headed("quest-goal", self.tasks(quest)),
            headed("quest-reward", self.reward(quest)),
        ];
        self.question_of(
            say!(words, "title-quest", name = words.name(about)),
            self.quest_icon(quest),
            text.into_iter().flatten().collect(),
            "menu-refuse",
        )
    }

    pub(crate) fn quest_entry(&self, quest: QuestId) -> Entry {
        let label =
            say!(self.words, "title-quest", name = self.words.name(&self.pack[quest].about));
        let detail = Tone::Faint
            .of([self.tasks(quest), self.reward(quest)].join("; ").trim_end_matches("; "));
        Entry {
            detail: detail.into(),
            icon: self.quest_icon(quest),
            ..Entry::new(label, Request::Play(Command::Accept(quest)))
        }
    }

    pub(crate) fn choosing(&self, facet: Facet) -> Screen {
        self.question_of(
            self.words.say(&format!("title-{}", facet.word())),
            None,
            Vec::new(),
            "menu-go-on",
        )
    }

    pub(crate) fn start_entry(&self, id: StartId) -> Entry {
        let (start, words) = (&self.pack[id], self.words);
        // That gear is put on goes without saying.
        let gifts = Vec::from_iter(
            start
                .on_start
                .iter()
                .copied()
                .filter(|it| !it.account().all(|it| matches!(it, Consequence::Refits(..)))),
        );
        let stats = Some(words.effects(self.view, &gifts).join(", "))
            .filter(|stats| !stats.is_empty() && start.facet == Facet::Class);
        let detail = stats
            .map(|stats| Tone::Good.of(stats + "."))
            .into_iter()
            .chain([Tone::Faint.of(words.text(&start.about.description))]);
        Entry {
            detail: Line(detail.collect()),
            icon: Some(Icon::Start(id)),
            ..Entry::new(words.name(&start.about), Request::Play(Command::Choose(id)))
        }
    }

    /// The open quests, and then the finished ones.
    pub(crate) fn journal(&self, order: Order) -> Screen {
        let (words, story) = (self.words, &self.view.player().story);
        let (mut open, mut done) = (Vec::new(), Vec::new());
        for (id, quest) in self.pack.quests.iter() {
            let (list, turn, state) = match *story.quest(id) {
                QuestState::Open { turn, .. } => {
                    (&mut open, turn, Tone::Warning.of(self.tasks(id)))
                }
                QuestState::Done { turn, day, .. } if self.pack.calendar.is_some() => {
                    (&mut done, turn, Tone::Good.of(say!(words, "journal-done-on", day = day)))
                }
                QuestState::Done { turn, .. } => {
                    (&mut done, turn, Tone::Good.of(say!(words, "journal-done-at", turn = turn)))
                }
                _ => continue,
            };
            let headed = |heading, text: String| {
                (!text.is_empty()).then(|| format!("{} {text}.", words.say(heading)))
            };
            let about = [
                Some(words.text(&quest.about.description).to_owned()).filter(|it| !it.is_empty()),
                headed("quest-goal", self.tasks(id)).filter(|_| state.tone == Tone::Good),
                headed("quest-reward", self.reward(id)),
            ];
            let cells = vec![
                Tone::Plain.of(words.name(&quest.about)),
                state,
                Tone::Faint.of(Vec::from_iter(about.into_iter().flatten()).join(" ")),
            ];
            list.push((
                Reverse(if order == Order::Date { turn } else { 0 }),
                Row { icon: self.quest_icon(id), cells },
            ));
        }
        let section = |(heading, mut list): (&str, Vec<(Reverse<u64>, Row)>)| {
            list.sort_by_cached_key(|(turn, row)| (*turn, fold(&row.cells[0].text)));
            let heading = (!list.is_empty())
                .then(|| Row { icon: None, cells: vec![Tone::Strong.of(words.say(heading))] });
            heading.into_iter().chain(list.into_iter().map(|(_, row)| row))
        };
        let rows: Vec<Row> = [("journal-open", open), ("journal-done", done)]
            .into_iter()
            .flat_map(section)
            .collect();
        let (label, other) = if order == Order::Date {
            ("journal-by-name", Order::Name)
        } else {
            ("journal-by-date", Order::Date)
        };
        Screen {
            title: say!(words, "title-journal", percent = story.done_percent().unwrap_or(0)),
            body: Body::Page {
                toggle: (!rows.is_empty())
                    .then(|| Box::new(self.labelled(label, Request::Show(Sheet::Journal(other))))),
                panels: vec![if rows.is_empty() {
                    Panel::Text(vec![words.say("journal-none").into()])
                } else {
                    Panel::Table(rows)
                }],
            },
            ..Screen::default()
        }
    }

    /// The zones that portals join to one, nearest first, each with the one that it is reached from.
    fn joined_to(&self, first: ZoneId) -> Vec<(ZoneId, Option<usize>)> {
        let mut exits = vec![Vec::new(); self.pack.zones.len()];
        let edges =
            self.pack.zones.iter().flat_map(|(id, zone)| {
                zone.edges.into_iter().flatten().map(move |other| [id, other])
            });
        for [one, other] in
            self.pack.kinds.iter().filter_map(|(_, kind)| Some(kind.portal?.between)).chain(edges)
        {
            exits[one.index()].push(other);
            exits[other.index()].push(one);
        }
        let (mut zones, mut seen, mut next) =
            (vec![(first, None)], std::collections::BTreeSet::from([first]), 0);
        while let Some(&(zone, _)) = zones.get(next) {
            let new = exits[zone.index()].iter().filter(|&&beyond| seen.insert(beyond));
            zones.extend(new.map(|&beyond| (beyond, Some(next))));
            next += 1;
        }
        zones
    }

    pub(crate) fn world_panel(&self) -> Panel {
        let (words, here) = (self.words, self.view.actor().zone);
        let zones = Some(self.joined_to(self.pack.player.start))
            .filter(|zones| zones.iter().any(|&(zone, _)| zone == here));
        let keeps_track = self.view.count(Mark::Zone(here)) > 0;
        let region = |(zone, from): (ZoneId, Option<usize>)| {
            let (ruler, is_known) =
                (self.pack[zone].ruler, !keeps_track || self.view.count(Mark::Zone(zone)) > 0);
            let rule =
                ruler.filter(|_| is_known).map(|ruler| match self.view.count(Mark::Kind(ruler)) {
                    0 => Tone::Warning.of(say!(words, "world-ruled", name = self.kind_name(ruler))),
                    _ => Tone::Good.of(words.say("world-conquered")),
                });
            let notes = [
                rule,
                (!is_known).then(|| Tone::Faint.of(words.say("world-unknown"))),
                (zone == here).then(|| Tone::Strong.of(words.say("world-here"))),
            ];
            Region {
                zone,
                name: words.name(&self.pack[zone].about).to_owned(),
                is_known,
                ruler,
                notes: notes.into_iter().flatten().collect(),
                from,
            }
        };
        Panel::World(
            zones.unwrap_or_else(|| self.joined_to(here)).into_iter().map(region).collect(),
        )
    }
}
