//! The keys and events of sight, floors, containers, building and puzzles.

use serde_json::{Value, json};
use tomlquest_engine::game::{Event, Scene, View};
use tomlquest_engine::pack::{Pack, Pos, Role};
use tomlquest_engine::world::Presence;

/// Each key is there only in a pack that has what it tells of.
pub(super) fn add_state(answer: &mut Value, view: View<'_>) {
    let (pack, actor) = (view.pack(), view.actor());
    if pack[actor.zone].floors.is_some() {
        answer["player"]["depth"] = view.depth().into();
    }
    if pack.has_turning() {
        answer["player"]["facing"] = view.player().powers.facing.word().into();
    }
    if matches!(view.scene(), Scene::Npc(host) if pack[view.world()[host].kind].role == Role::Container)
    {
        answer["container"] = super::stacks(pack, view.chest().stacks());
    }
    if pack.has_sight() {
        let things = view.world().things().map(|(_, it)| it).filter(|it| {
            it.zone == actor.zone
                && it.presence == Presence::Here
                && it.kind != pack.player.kind
                && view.sees(it.pos)
        });
        answer["in_view"] = things.map(|it| json!({ "id": pack.kinds.key(it.kind), "x": it.pos.x, "y": it.pos.y, "asleep": it.is_asleep })).collect();
    }
}

pub(super) fn event(pack: &Pack, event: Event) -> Option<(&'static str, Value)> {
    let at = |pos: Pos, mut fields: Value| {
        (fields["x"], fields["y"]) = (pos.x.into(), pos.y.into());
        fields
    };
    let thing = |kind| json!({ "id": pack.kinds.key(kind) });
    let items = |item, count: u32| json!({ "item": pack.items.key(item), "count": count });
    Some(match event {
        Event::Sighted { kind, pos, .. } => ("sighted", at(pos, thing(kind))),
        Event::Spotted { item, count, pos } => ("spotted", at(pos, items(item, count))),
        Event::Found { pos, terrain } => {
            ("found", at(pos, json!({ "terrain": pack.terrain.key(terrain) })))
        }
        Event::Mapped => ("mapped", json!({})),
        Event::Identified { guise, item } => {
            ("identified", json!({ "was": pack.items.key(guise), "item": pack.items.key(item) }))
        }
        Event::Woke { kind, .. } => ("woke", thing(kind)),
        Event::Left { kind, .. } => ("went_away", thing(kind)),
        Event::Fell { item, count, pos } => ("fell", at(pos, items(item, count))),
        Event::Threw { item, to } => ("threw", at(to, items(item, 1))),
        Event::Built { kind, pos, .. } => ("built", at(pos, thing(kind))),
        Event::Touched { kind, .. } => ("touched", thing(kind)),
        Event::Faced { way } => ("faced", json!({ "way": way.word() })),
        Event::Slept => ("slept", json!({})),
        Event::WentBack { is_restart } => {
            (if is_restart { "restarted" } else { "undone" }, json!({}))
        }
        _ => return super::seats::event(pack, event),
    })
}
