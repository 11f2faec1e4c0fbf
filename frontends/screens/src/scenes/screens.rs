//! The screens that have a menu: each scene, and their submenus.

use crate::prompt::Errand;
use tomlquest_engine::game::{Choice, Command, Outcome, Scene};
use tomlquest_engine::pack::Role;
use tomlquest_engine::pack::Service;
use tomlquest_engine::world::ThingId;

use crate::prompt::{Request, Submenu};
use crate::words::{Tone, say};
use crate::{Body, Entry, Icon, Screen, Scribe};

impl Scribe<'_> {
    pub fn scene(&self) -> Screen {
        let screen = match self.view.scene() {
            Scene::Npc(npc) => self.visit(npc),
            Scene::Fight(foe) => self.fight(foe),
            Scene::Rhythm if let Some(performance) = self.view.performance() => {
                return self.song(performance);
            }
            Scene::Showdown if let Some(round) = self.view.round() => self.showdown(round),
            Scene::Over(outcome) if let Some(round) = self.view.round() => {
                return self.showdown_ending(round, outcome);
            }
            Scene::Over(outcome) => self.ending(outcome),
            Scene::Talk(line) => self.talk(line),
            Scene::Offer(quest) => self.offer_screen(quest),
            Scene::Choosing(facet) => return self.choosing(facet),
            _ => self.explore(),
        };
        let pinned =
            self.pinned().filter(|_| matches!(self.view.scene(), Scene::Explore | Scene::Npc(_)));
        Screen { status: Some(self.status()), pinned, ..screen }
    }

    pub(crate) fn labelled(&self, id: &str, request: Request) -> Entry {
        Entry::new(self.words.say(id), request)
    }

    /// Whether the pack has anything that takes a slot.
    pub fn has_bag(&self) -> bool {
        self.pack.items.iter().any(|(_, item)| item.takes_slot)
    }

    fn explore(&self) -> Screen {
        let choices = self.view.choices();
        let mut menu: Vec<Entry> = choices
            .iter()
            .filter(|choice| {
                !(Submenu::Drop.holds(choice.command)
                    || Submenu::Gear.holds(choice.command) || Submenu::Craft.holds(choice.command) || Submenu::Face.holds(choice.command)
|| matches!(choice.command, Command::Throw(_, to) if self.view.map()[to].thing.is_none_or(|it| self.view.odds(it).is_none()))
                    || Submenu::Cast.holds(choice.command) && Self::is_moot(choice.refusal))
            })
            .map(|&choice| self.entry(self.whole_stack(choice)))
            .collect();
        menu.extend(
            self.pack
                .has_sight()
                .then(|| self.labelled("menu-explore", Request::Errand(Errand::Explore))),
        );
        menu.extend(self.ways_back());
        menu.extend(self.pack.has_turning().then(|| self.opener(Submenu::Face, &choices)));
        menu.extend(self.gear_opener(&choices));
        menu.extend(self.has_bag().then(|| self.opener(Submenu::Drop, &choices)));
        menu.extend(self.chore_entries());
        Screen {
            title: self.words.zone_title(self.view, self.view.actor().zone),
            body: Body::Explore,
            menu,
            ..Screen::default()
        }
    }

    fn ways_back(&self) -> impl Iterator<Item = Entry> {
        self.view.ways_back().map(|choice| self.entry(choice))
    }

    fn visit(&self, npc: ThingId) -> Screen {
        let (kind, choices) = (self.view.world()[npc].kind, self.view.choices());
        let offers = |service| self.pack[kind].offers(service);
        let direct = |command| {
            choices
                .iter()
                .find(|choice| choice.command == command)
                .map(|&choice| self.entry(choice))
        };
        let opener = |service, submenu| offers(service).then(|| self.opener(submenu, &choices));
        let shop =
            |submenu| opener(Service::Trade, submenu).filter(|entry| entry.refusal.is_none());
        let says = self.pack[kind].npc.iter().flat_map(|npc| &npc.says);
        let says = says.map(|line| say!(self.words, "quoted", text = self.words.text(line)).into());
        let menu = [
            opener(Service::Craft, Submenu::Craft),
            shop(Submenu::Buy),
            shop(Submenu::Sell),
            direct(Command::Repair),
            self.pack[kind].stores().then(|| self.opener(Submenu::Store, &choices)),
            opener(Service::Storage, Submenu::Take),
            Some(self.opener(Submenu::Learn, &choices)).filter(|entry| entry.refusal.is_none()),
            self.gear_opener(&choices).filter(|_| {
                offers(Service::Trade) || offers(Service::Storage) || offers(Service::Craft)
            }),
        ];
        // What a container holds is what it was opened for.
        let contents = choices.iter().filter(|it| {
            self.pack[kind].role == Role::Container && Submenu::Take.holds(it.command)
        });
        let contents = Vec::from_iter(contents.map(|&it| self.entry(self.whole_stack(it))));
        let says = says.chain(
            (self.pack[kind].role == Role::Container && contents.is_empty())
                .then(|| self.words.say("container-empty").into()),
        );
        let spoken = choices.iter().filter(|choice| {
            matches!(choice.command, Command::Accept(_) | Command::Say(_) | Command::Leave)
        });
        Screen {
            title: self.kind_name(kind),
            portrait: Some(Icon::Kind(kind)),
            body: Body::Visit {
                description: self.description(&self.pack[kind].about),
                says: says.collect(),
                bag: self.has_bag().then(|| self.bag()),
            },
            menu: contents
                .into_iter()
                .chain(menu.into_iter().flatten())
                .chain(spoken.map(|&choice| self.entry(choice)))
                .chain(self.chore_entries().filter(|it| {
                    offers(Service::Repair)
                        && offers(Service::Storage)
                        && matches!(it.request, Request::Errand(_))
                }))
                .collect(),
            ..Screen::default()
        }
    }

    pub(super) fn gear_opener(&self, choices: &[Choice]) -> Option<Entry> {
        Some(self.opener(Submenu::Gear, choices)).filter(|entry| entry.refusal.is_none())
    }

    /// The entry that opens a submenu, unless that would be empty.
    pub(super) fn opener(&self, submenu: Submenu, choices: &[Choice]) -> Entry {
        let held: Vec<&Choice> =
            choices.iter().filter(|choice| submenu.holds(choice.command)).collect();
        let (label, if_empty) = match submenu {
            Submenu::Craft => ("menu-craft", "no-recipes"),
            Submenu::Buy => ("menu-buy", "no-other"),
            Submenu::Sell => ("menu-sell", "no-other"),
            Submenu::Learn => ("menu-learn", "no-other"),
            Submenu::Gear => ("menu-gear", "gear-none"),
            Submenu::Face => ("menu-face", "no-other"),
            Submenu::Store => ("menu-store", "bag-empty"),
            Submenu::Take => ("menu-take", "chest-empty"),
            _ => ("menu-drop", "bag-empty"),
        };
        let mut entry = self.labelled(label, Request::Open(submenu));
        entry.refusal = held.is_empty().then(|| self.words.say(if_empty));
        let tally = match submenu {
            Submenu::Craft => Some("menu-craft-ready"),
            Submenu::Buy | Submenu::Learn => Some("menu-buy-ready"),
            Submenu::Sell => Some("menu-sell-ready"),
            _ => None,
        };
        if let Some(tally) = tally {
            let ready = held.iter().filter(|choice| choice.refusal.is_none()).count();
            entry.detail = (if ready > 0 { Tone::Good } else { Tone::Faint })
                .of(say!(self.words, tally, ready = ready, all = held.len()))
                .into();
        }
        entry
    }

    pub fn submenu(&self, submenu: Submenu) -> Screen {
        match submenu {
            Submenu::Make => return self.recipes_to_make(),
            Submenu::Talk(topic) => return self.remarks(topic),
            Submenu::Recipe(id) => return self.about_making(id),
            _ => {}
        }
        let choices = self
            .view
            .choices()
            .into_iter()
            .filter(|choice| submenu.holds(choice.command) && !Self::is_moot(choice.refusal));
        let (bag, chest) = (|| self.bag_aside(), || self.chest_aside());
        let (title, if_empty, aside) = match submenu {
            Submenu::Craft => ("title-craft", "no-recipes", Vec::new()),
            Submenu::Buy => ("title-buy", "no-other", Vec::new()),
            Submenu::Learn => ("title-learn", "no-other", Vec::new()),
            Submenu::Vote => ("title-vote", "no-out", Vec::new()),
            Submenu::Perks => ("title-perks", "no-other", Vec::new()),
            Submenu::Cast => ("title-skills", "skills-none", Vec::new()),
            Submenu::AtHand => ("title-at-hand", "at-hand-none", bag()),
            Submenu::Gear => ("title-gear", "gear-none", Vec::new()),
            Submenu::Face => ("control-face", "no-other", Vec::new()),
            Submenu::Sell => ("title-sell", "no-other", bag()),
            Submenu::Store => ("title-store", "bag-empty", chest()),
            Submenu::Take => ("title-take", "chest-empty", bag()),
            _ => ("title-drop", "bag-empty", Vec::new()),
        };
        let mut menu: Vec<Entry> =
            choices.map(|choice| self.entry(self.whole_stack(choice))).collect();
        // What a perk does is worth knowing before it can be bought.
        for entry in menu.iter_mut().filter(|_| submenu == Submenu::Perks) {
            entry.refusal = entry.refusal.take().map(|reason| format!("{reason} {}", entry.detail));
        }
        let nothing = menu.is_empty().then(|| self.words.say(if_empty).into());
        Screen {
            title: self.words.say(title),
            status: Some(self.status()),
            body: Body::Menu { note: nothing, aside },
            menu,
            ..Screen::default()
        }
    }

    fn ending(&self, outcome: Outcome) -> Screen {
        let (words, has_levels) = (self.words, self.pack.last_level() > 1);
        let facts = Some(self.other_facts().join(" · "))
            .filter(|facts| !facts.is_empty())
            .map(|facts| Tone::Strong.of(facts).into());
        let (title, text) = match outcome {
            Outcome::Won => {
                ("title-victory", if has_levels { "ending-won" } else { "ending-won-plainly" })
            }
            _ => ("title-defeat", if has_levels { "ending-lost" } else { "ending-lost-plainly" }),
        };
        let zone = words.name(&self.pack[self.view.actor().zone].about);
        let text = if self.pack.clock.is_none() {
            text
        } else if outcome == Outcome::Won {
            "ending-won-timed"
        } else {
            "ending-lost-timed"
        };
        let summary = say!(
            words,
            text,
            game = words.name(&self.pack.about),
            zone = zone,
            level = self.view.player().level,
            turns = self.view.turn(),
            time = self.time()
        );
        let epilogue = Some(words.text(&self.pack.epilogue))
            .filter(|text| !text.is_empty() && outcome == Outcome::Won)
            .map(|text| Tone::Strong.of(text).into());

        Screen {
            title: words.say(title),
            portrait: Some(self.icon_of(self.view.player().actor)),
            body: Body::Ending {
                is_won: outcome == Outcome::Won,
                text: epilogue
                    .into_iter()
                    .chain([summary.into()])
                    .chain(facts)
                    .chain(self.summary(outcome == Outcome::Won))
                    .chain(self.best_scores())
                    .chain(self.seed())
                    .collect(),
            },
            menu: self
                .sequels(outcome == Outcome::Won)
                .chain(
                    self.ways_back().filter(|it| outcome != Outcome::Won && it.refusal.is_none()),
                )
                .chain([
                    self.new_game_entry(),
                    self.labelled("menu-load", Request::Open(Submenu::Load)),
                    self.labelled("window-title", Request::Title(None)),
                    self.labelled("menu-quit", Request::Quit),
                ])
                .collect(),
            ..Screen::default()
        }
    }
}
