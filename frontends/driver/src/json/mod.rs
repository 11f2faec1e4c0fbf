//! The game as JSON, for scripts. `docs/scripting.md` describes these shapes, and they are promises.

mod fights;
mod ground;
mod seats;
mod story;

use serde_json::{Map, Value, json};
use tomlquest_engine::game::{Event, Origin, Outcome, Scene, Stack, View};
use tomlquest_engine::pack::{Id, ItemId, KindId, Pack, ZoneId};
use tomlquest_screens::prompt::{Sheet, spell};
use tomlquest_screens::words::Words;

use crate::recording::scene_name;
use crate::{Driver, Reply};

/// Only a ring of effects with very long ids comes to so many bytes in one answer.
const MOST_EVENT_TEXT: usize = 32 << 20;

/// The answer to one line, or the first object of a game for an empty reply.
pub fn answer(driver: &mut Driver, reply: &Reply) -> Value {
    let page = reply.sheet.filter(|&sheet| sheet != Sheet::Map).map(|_| driver.screen().to_text());
    let (view, words) = (driver.view(), driver.words());
    let (pack, player, actor) = (view.pack(), view.player(), view.actor());
    let foe = match view.scene() {
        Scene::Fight(foe) => {
            json!({ "id": pack.kinds.key(view.world()[foe].kind), "hp": view.world()[foe].hp })
        }
        _ => Value::Null,
    };
    let choices = view.choices().into_iter().chain(view.ways_back()).map(|choice| {
        let reason = choice.refusal.map(|refusal| words.refusal(view, refusal));
        json!({ "command": spell(pack, choice.command), "enabled": reason.is_none(), "reason": reason })
    });
    let (events, mut length) = (reply.events.iter().filter_map(|&it| event(view, words, it)), 0);
    let has_room = |event: &Value| {
        let texts =
            event.as_object().into_iter().flat_map(|keys| keys.values()).filter_map(Value::as_str);
        length += texts.map(str::len).sum::<usize>();
        length <= MOST_EVENT_TEXT
    };
    let mut answer = json!({
        "ok": reply.refusal.is_none(),
        "error": reply.refusal,
        "scene": scene_name(view.scene()),
        "turn": view.turn(),
        "events": events.take_while(has_room).collect::<Value>(),
        "player": {
            "level": player.level, "xp": player.xp, "hp": actor.hp, "max_hp": view.max_hp(),
            "zone": pack.zones.key(actor.zone), "x": actor.pos.x, "y": actor.pos.y,
        },
        "bag": stacks(pack, player.bag.stacks()),
        "chest": stacks(pack, player.chest.stacks()),
        "foe": foe,
        "choices": choices.collect::<Value>(),
    });
    let lying = view.world().piles(actor.zone).flat_map(|(pos, pile)| {
        pile.stacks().map(move |it| {
            let mut lying = stack(pack, it);
            (lying["x"], lying["y"]) = (pos.x.into(), pos.y.into());
            lying
        })
    });
    answer["ground"] = lying.collect();
    story::add_state(&mut answer, view, words);
    fights::add_state(&mut answer, view);
    ground::add_state(&mut answer, view);
    seats::add_state(&mut answer, driver);
    if !reply.chat.is_empty() {
        answer["chat"] = reply.chat.clone().into();
    }
    if reply.sheet == Some(Sheet::Map) {
        answer["map"] = zone_rows(view, actor.zone);
    }
    if let Some(text) = page.or_else(|| reply.remark.clone()) {
        answer["text"] = text.into();
    }
    answer
}

/// Rows of the id of the thing on each tile, else of its terrain, or null if it is unseen. The player is left out.
pub fn zone_rows(view: View<'_>, zone: ZoneId) -> Value {
    let (pack, world) = (view.pack(), view.world());
    let id = |tile: &tomlquest_engine::world::Tile| match tile.thing.map(|thing| world[thing].kind)
    {
        _ if tile.is_unseen => None,
        Some(kind) if kind != pack.player.kind => Some(pack.kinds.key(kind)),
        _ => Some(pack.terrain.key(tile.terrain)),
    };
    let mut rows: Value =
        world.map(zone).rows().map(|row| row.iter().map(id).collect::<Value>()).collect();
    for (_, device) in world.devices(zone).filter(|(_, device)| {
        world.map(zone)[device.pos].thing.is_none_or(|thing| world[thing].kind == pack.player.kind)
    }) {
        rows[usize::from(device.pos.y)][usize::from(device.pos.x)] =
            pack.kinds.key(device.kind).into();
    }
    rows
}

fn stacks(pack: &Pack, stacks: &[Stack]) -> Value {
    stacks.iter().map(|it| stack(pack, it)).collect()
}

fn stack(pack: &Pack, stack: &Stack) -> Value {
    let mut fields = json!({ "item": pack.items.key(stack.item), "count": stack.count, "durability": stack.durability });
    if !pack[stack.item].worn.is_empty() {
        fields["worn"] = stack.worn.into();
    }
    if !stack.affixes.is_empty() {
        fields["affixes"] =
            stack.affixes.iter().map(|(id, power)| (pack.affixes.key(id), power)).collect();
    }
    fields
}

fn event(view: View<'_>, words: &Words, event: Event) -> Option<Value> {
    let pack = view.pack();
    let who = |kind: KindId| if kind == pack.player.kind { "player" } else { pack.kinds.key(kind) };
    let counted =
        |item: ItemId, count: u32| json!({ "item": pack.items.key(item), "count": count });
    let (name, fields) = match event {
        Event::Moved { thing, kind, to, .. } => {
            let mut fields = json!({ "who": who(kind), "x": to.x, "y": to.y });
            view.round()
                .and_then(|_| view.seat_of(thing))
                .into_iter()
                .for_each(|seat| fields["seat"] = (seat.index() + 1).into());
            ("moved", fields)
        }
        Event::Waited => ("waited", json!({})),
        Event::Entered { zone } => ("entered", json!({ "zone": pack.zones.key(zone) })),
        Event::Cleared { kind, .. } => ("cleared", json!({ "id": who(kind) })),
        Event::Appeared { kind, pos, .. } => {
            ("appeared", json!({ "id": who(kind), "x": pos.x, "y": pos.y }))
        }
        Event::Gained { item, count, origin: Origin::Harvest } => {
            ("harvested", counted(item, count))
        }
        Event::Gained { item, count, origin: Origin::Loot } => ("looted", counted(item, count)),
        Event::Gained { item, count, origin: Origin::Craft } => ("crafted", counted(item, count)),
        Event::Gained { item, count, origin: Origin::Purchase } => ("bought", counted(item, count)),
        Event::Gained { item, count, origin: Origin::Ground } => {
            ("picked_up", counted(item, count))
        }
        Event::SetDown { item, count, pos } => (
            "left_behind",
            json!({ "item": pack.items.key(item), "count": count, "x": pos.x, "y": pos.y }),
        ),
        Event::Sold { item, count } => ("sold", counted(item, count)),
        Event::Opened { kind, .. } => ("opened", json!({ "id": who(kind) })),
        Event::Gained { item, count, .. } => ("received", counted(item, count)),
        Event::LeftBehind { item, count } => ("left_behind", counted(item, count)),
        Event::Spent { item, count } => ("spent", counted(item, count)),
        Event::Used { item } => ("used", counted(item, 1)),
        Event::Dropped { item, count } => ("dropped", counted(item, count)),
        Event::Stored { item, count } => ("stored", counted(item, count)),
        Event::Taken { item, count } => ("taken", counted(item, count)),
        Event::Broke { item } => ("broke", json!({ "item": pack.items.key(item) })),
        Event::Repaired { count } => ("repaired", json!({ "count": count })),
        Event::Met { kind, .. } => {
            let says = pack[kind].npc.iter().flat_map(|npc| &npc.says).map(|line| words.text(line));
            ("met", json!({ "id": who(kind), "says": says.collect::<Value>() }))
        }
        Event::Parted => ("parted", json!({})),
        Event::Engaged { kind, .. } => ("engaged", json!({ "id": who(kind) })),
        Event::Wielded { item } => ("wielded", json!({ "item": pack.items.key(item) })),
        Event::Damaged { kind, by, amount, hp, .. } => {
            ("damaged", json!({ "who": who(kind), "by": by.map(who), "amount": amount, "hp": hp }))
        }
        Event::Healed { kind, amount, hp, .. } => {
            ("healed", json!({ "who": who(kind), "amount": amount, "hp": hp }))
        }
        Event::Defeated { kind, .. } => ("defeated", json!({ "id": who(kind) })),
        Event::Fled => ("fled", json!({})),
        Event::FailedToFlee => ("failed_to_flee", json!({})),
        Event::GainedXp { amount } => ("gained_xp", json!({ "amount": amount })),
        Event::LevelledUp { level, max_hp } => {
            ("levelled_up", json!({ "level": level, "max_hp": max_hp }))
        }
        Event::Ended { outcome } => {
            (if outcome == Outcome::Won { "won" } else { "lost" }, json!({}))
        }
        _ => story::event(view, words, event)?,
    };
    let mut object = Map::from_iter([("type".to_owned(), name.into())]);
    object.extend(fields.as_object()?.clone());
    Some(object.into())
}
