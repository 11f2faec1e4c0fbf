//! The keys and events of creatures, skills and stories.

use serde_json::{Value, json};
use tomlquest_engine::game::{Event, QuestState, Scene, View};
use tomlquest_engine::pack::{Facet, KindId};
use tomlquest_screens::words::Words;

pub(super) fn add_state(answer: &mut Value, view: View<'_>, words: &Words) {
    let (pack, player) = (view.pack(), view.player());
    let pursuers = view.pursuers().map(|id| view.world().thing(id));
    if !pack.counters.is_empty() {
        answer["player"]["counters"] =
            pack.counters.ids().map(|id| (pack.counters.key(id), player.powers[id])).collect();
    }
    if !pack.statuses.is_empty() {
        answer["player"]["statuses"] =
            view.statuses(player.actor).map(|(id, turns)| (pack.statuses.key(id), turns)).collect();
    }
    answer["pursuers"] = pursuers.map(|foe| json!({ "id": pack.kinds.key(foe.kind), "hp": foe.hp, "x": foe.pos.x, "y": foe.pos.y })).collect();
    let fuses = view.fuses();
    answer["devices"] = view.world().devices(view.actor().zone).map(|(id, thing)| json!({ "id": pack.kinds.key(thing.kind), "x": thing.pos.x, "y": thing.pos.y, "turns": fuses.get(&id) })).collect();
    if let Some(clock) = pack.clock {
        answer["turns_per_second"] = clock.turns_per_second.into();
        answer["player"]["busy"] = view.turns_to_act(player.actor).into();
    }
    answer["threats"] = view.threats().iter().map(|pos| json!([pos.x, pos.y])).collect();
    for (facet, start) in
        Facet::ALL.iter().copied().filter_map(|facet| Some((facet, player.story.chosen(facet)?)))
    {
        answer["player"][facet.word()] = pack.starts.key(start).into();
    }
    if pack.calendar.is_some() {
        (answer["day"], answer["night"]) = (view.date().day.into(), view.date().is_night.into());
    }
    if !pack.quests.is_empty() {
        let known = pack.quests.ids().filter(|&id| *player.story.quest(id) != QuestState::Unknown);
        let goals = |id| {
            view.progress(id).map(|(mark, done, need)| json!({ "id": pack.marked(mark).0, "done": done, "need": need })).collect::<Value>()
        };
        answer["quests"] = known
            .map(|id| {
                (
                    pack.quests.key(id),
                    json!({ "done": player.story.is_done(id), "goals": goals(id) }),
                )
            })
            .collect();
    }
    match view.scene() {
        Scene::Talk(line) => {
            answer["talk"] = json!({ "id": pack.dialogues.key(line), "says": pack[line].says.iter().map(|text| words.text(text)).collect::<Value>() })
        }
        Scene::Offer(quest) => answer["offer"] = pack.quests.key(quest).into(),
        _ => {}
    }
}

pub(super) fn event(view: View<'_>, words: &Words, event: Event) -> Option<(&'static str, Value)> {
    let pack = view.pack();
    let who = |kind: KindId| if kind == pack.player.kind { "player" } else { pack.kinds.key(kind) };
    Some(match event {
        Event::Worked { kind, left, .. } => ("worked", json!({ "id": who(kind), "left": left })),
        Event::Delayed { kind, count } => ("delayed", json!({ "id": who(kind), "count": count })),
        Event::Expired { kind, .. } => ("expired", json!({ "id": who(kind) })),
        Event::LeftOpen { dialogue } => {
            ("left_open", json!({ "id": pack.dialogues.key(dialogue) }))
        }
        Event::Dodged { kind, .. } => ("dodged", json!({ "who": who(kind) })),
        Event::Cast { kind, skill, .. } => {
            ("cast", json!({ "who": who(kind), "skill": pack.counters.key(skill) }))
        }
        Event::Warned { kind, skill, .. } => {
            ("warned", json!({ "who": who(kind), "skill": pack.counters.key(skill) }))
        }
        Event::Charged { skill, charges } => {
            ("charged", json!({ "skill": pack.counters.key(skill), "charges": charges }))
        }
        Event::Afflicted { kind, status, .. } => {
            ("afflicted", json!({ "who": who(kind), "status": pack.statuses.key(status) }))
        }
        Event::Cured { kind, status, .. } => {
            ("cured", json!({ "who": who(kind), "status": pack.statuses.key(status) }))
        }
        Event::Counted { counter, value, .. } => {
            ("counted", json!({ "id": pack.counters.key(counter), "value": value }))
        }
        Event::Changed { pos, terrain } => {
            ("changed", json!({ "id": pack.terrain.key(terrain), "x": pos.x, "y": pos.y }))
        }
        Event::Happened { incident } => (
            "happened",
            json!({ "id": pack.incidents.key(incident), "text": words.text(&pack[incident].about.description) }),
        ),
        Event::Said { dialogue } => ("said", json!({ "id": pack.dialogues.key(dialogue) })),
        Event::QuestBegun { quest } => ("quest_begun", json!({ "id": pack.quests.key(quest) })),
        Event::QuestDone { quest } => ("quest_done", json!({ "id": pack.quests.key(quest) })),
        Event::Chose { start } => ("chose", json!({ "id": pack.starts.key(start) })),
        Event::CheckpointSet => ("checkpoint", json!({})),
        Event::Revived { zone } => ("revived", json!({ "zone": pack.zones.key(zone) })),
        Event::SkyTurned { day, is_night } => {
            (if is_night { "dusk" } else { "dawn" }, json!({ "day": day }))
        }
        Event::WentOff { kind, .. } => ("went_off", json!({ "id": who(kind) })),
        Event::Cracked { pos, terrain, hp } => (
            "cracked",
            json!({ "id": pack.terrain.key(terrain), "x": pos.x, "y": pos.y, "hp": hp }),
        ),
        Event::Rebuilt { zone } => ("rebuilt", json!({ "zone": pack.zones.key(zone) })),
        Event::Runaway => ("runaway", json!({})),
        _ => return super::fights::event(pack, event),
    })
}
