//! `[events]`, `[quests]`, `[goals]`, `[editions]`, `[dialogues]`, `[modes]`, `[classes]` and `[calendar]`.

use super::Compiler;
use super::effects::Setting;
use crate::pack::format::{self, DRAWN_RECORD, PLAIN_RECORD};
use crate::pack::{
    About, Amount, Calendar, Dialogue, DialogueId, Effect, Facet, Goal, GoalId, Incident,
    IncidentId, Look, Mark, Quest, QuestId, Start, StartId, Table, Verb,
};

impl Compiler<'_> {
    /// It comes after all else that has effects, since it takes in the incidents that they made.
    pub(super) fn incidents(&mut self) -> Table<IncidentId, Incident> {
        let mut all = Table::default();
        self.each_record("events", PLAIN_RECORD, |this, id, at, written: format::Event| {
            let incident = Incident {
                is_quiet: false,
                is_announced: written.announced,
                shot: None,
                is_inline: false,
                about: this.about(at, &["events", id], id),
                when: this.conditions_of(&at.key("when"), written.when.as_ref(), false),
                chance_percent: this.chance(at, "chance_percent", written.chance_percent),
                picks_one: false,
                weight: None,
                after: written.after.unwrap_or(0),
                per: this.counter_values(&at.key("per"), &written.per),
                stronger: this.counter_values(&at.key("stronger"), &written.stronger),
                effects: this.effects(&at.key("effects"), &written.effects, Setting::Incident),
            };
            all.insert(id, incident);
        });
        self.unnamed.drain(..).for_each(|(key, incident)| _ = all.insert(&key, incident));
        all
    }

    pub(super) fn editions(&mut self) -> Vec<(String, About)> {
        let mut all = Vec::new();
        self.each_record("editions", PLAIN_RECORD, |this, id, at, _: format::Edition| {
            all.push((id.to_owned(), this.about(at, &["editions", id], id)));
        });
        all
    }

    pub(super) fn goals(&mut self) -> Table<GoalId, Goal> {
        let mut all = Table::default();
        self.each_record("goals", PLAIN_RECORD, |this, id, at, written: format::Goal| {
            let goal = Goal {
                about: this.about(at, &["goals", id], id),
                when: this.conditions(&at.key("when"), written.when.as_ref()),
                until: this.conditions(&at.key("until"), written.until.as_ref()),
                is_secret: written.secret,
            };
            all.insert(id, goal);
        });
        all
    }

    pub(super) fn quests(&mut self) -> Table<QuestId, Quest> {
        let (names, mut all) = (self.names, Table::default());
        self.each_record("quests", PLAIN_RECORD, |this, id, at, written: format::Quest| {
            let mut goals: Vec<(Mark, u32)> = this
                .all_named(&names.zones, "zones", &at.key("enter"))
                .into_iter()
                .map(|zone| (Mark::Zone(zone), 1))
                .collect();
            goals.extend(
                this.kind_counts(&at.key("clear"), &written.clear)
                    .into_iter()
                    .map(|(kind, count)| (Mark::Kind(kind), count)),
            );
            goals.extend(
                this.values(&names.terrain, "terrain", &at.key("change"), &written.change)
                    .into_iter()
                    .map(|(terrain, count)| (Mark::Terrain(terrain), count)),
            );
            goals.extend(
                this.item_counts(&at.key("carry"), &written.carry)
                    .into_iter()
                    .map(|(item, count)| (Mark::Item(item), count)),
            );
            goals.retain(|&(_, count)| count > 0);
            if ["clear", "change", "enter", "carry"].iter().all(|key| at.lacks(key, &[]).is_some())
            {
                this.report.add(
                    at.key_fault("has no goal, so it is finished at once")
                        .help("add `clear`, `change`, `enter` or `carry`")
                        .warning(),
                );
            }
            let (when, reward) = (
                this.conditions(&at.key("when"), written.when.as_ref()),
                this.effects(&at.key("reward"), &written.reward, Setting::Alone),
            );
            all.insert(
                id,
                Quest { about: this.about(at, &["quests", id], id), when, goals, reward },
            );
        });
        all
    }

    pub(super) fn dialogues(&mut self) -> Table<DialogueId, Dialogue> {
        let (names, mut all) = (self.names, Table::default());
        self.each_record("dialogues", PLAIN_RECORD, |this, id, at, written: format::Dialogue| {
            let dialogue = Dialogue {
                about: this.about(at, &["dialogues", id], id),
                speaker: this.kind(&at.key("speaker")),
                says: this.lines(at, &["dialogues", id], "says", &written.says),
                when: this.conditions(&at.key("when"), written.when.as_ref()),
                effects: this.effects(&at.key("effects"), &written.effects, Setting::Alone),
                choices: this.all_named(&names.dialogues, "dialogues", &at.key("choices")),
            };
            all.insert(id, dialogue);
        });
        all
    }

    /// What a class does not say of its look is the player's.
    pub(super) fn starts(&mut self, player: &Look) -> Table<StartId, Start> {
        let mut all = Table::default();
        for &facet in Facet::ALL {
            self.each_record(
                facet.table(),
                DRAWN_RECORD,
                |this, id, at, written: format::Start| {
                    let stats = this.counter_values(&at.key("stats"), &written.stats).into_iter();
                    let mut on_start: Vec<Effect> = stats
                        .map(|(stat, value)| {
                            Effect::on_actor(Verb::Set(stat, Amount::exactly(value)))
                        })
                        .collect();
                    on_start.extend(this.effects(
                        &at.key("on_start"),
                        &written.on_start,
                        Setting::Alone,
                    ));
                    let look = this.look(at, player.glyph, player.color);
                    let (look, when) = (
                        Look { sprite: look.sprite.or(player.sprite), ..look },
                        this.conditions(&at.key("when"), written.when.as_ref()),
                    );
                    all.insert(
                        id,
                        Start {
                            about: this.about(at, &[facet.table(), id], id),
                            look,
                            facet,
                            when,
                            on_start,
                        },
                    );
                },
            );
        }
        all
    }

    pub(super) fn calendar(&mut self) -> Option<Calendar> {
        let root = self.root;
        let at = Some(root.key("calendar")).filter(|at| at.node.is_some())?;
        let written: format::Calendar = self.read(&at, &[]);
        Some(Calendar {
            day_turns: self.positive(&at.key("day_turns"), written.day_turns).unwrap_or(200),
            night_turns: self.positive(&at.key("night_turns"), written.night_turns).unwrap_or(100),
            night_sight_percent: written.night_sight_percent.map_or(100, |percent| percent.0),
            on_dawn: self.effects(&at.key("on_dawn"), &written.on_dawn, Setting::Alone),
            on_dusk: self.effects(&at.key("on_dusk"), &written.on_dusk, Setting::Alone),
        })
    }
}
