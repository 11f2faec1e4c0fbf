//! The keys and events of gear, shops and fights with several foes.

use serde_json::{Value, json};
use tomlquest_engine::game::{Event, Scene, View};
use tomlquest_engine::pack::{ItemId, KindId, Pack, StatusId, Threat};

use super::stack;

pub(super) fn add_state(answer: &mut Value, view: View<'_>) {
    let pack = view.pack();
    let foes = view.foes().iter().map(|&id| {
        let statuses: Value =
            view.statuses(id).map(|(id, turns)| (pack.statuses.key(id), turns)).collect();
        let (foe, next) =
            (&view.world()[id], view.next_skill_of(id).map(|skill| pack.counters.key(skill)));
        let mut fields =
            json!({ "id": pack.kinds.key(foe.kind), "hp": foe.hp, "max_hp": view.max_hp_of(id) });
        (fields["statuses"], fields["next"]) = (statuses, next.into());
        fields["target"] = (view.scene() == Scene::Fight(id)).into();
        fields
    });
    answer["foes"] = foes.collect();
    let warnings = view.foes_about().into_iter().filter_map(|id| {
        let (foe, warning) = (&view.world()[id], view.warning_of(id)?);
        let tiles: Value = warning.tiles.iter().map(|pos| json!([pos.x, pos.y])).collect();
        let (id, skill) = (pack.kinds.key(foe.kind), pack.counters.key(warning.skill));
        Some(json!({ "id": id, "x": foe.pos.x, "y": foe.pos.y, "skill": skill, "tiles": tiles, "actions": warning.actions, "damage": warning.blow.map(|it| it.most()) }))
    });
    if pack.fight.on_map {
        answer["marked"] = warnings.collect();
    }
    if !pack.shots.is_empty() {
        let each = view.flights().iter().map(|it| {
            let (id, is_own) = (pack.shots.key(it.shot), it.shooter == view.player().actor);
            json!({ "id": id, "x": it.pos.x, "y": it.pos.y, "way": it.heading.word(), "own": is_own })
        });
        answer["shots"] = each.collect();
    }
    if pack.has_guards() {
        let each = view.foes_about().into_iter().filter_map(|id| {
            let (foe, way) = (&view.world()[id], view.guarded_side(id)?.word());
            Some(json!({ "id": pack.kinds.key(foe.kind), "x": foe.pos.x, "y": foe.pos.y, "way": way }))
        });
        answer["guards"] = each.collect();
    }
    let Scene::Npc(npc) = view.scene() else { return };
    let kind = view.world()[npc].kind;
    let counts = |price: Vec<(ItemId, u32)>| {
        price.into_iter().map(|(item, count)| (pack.items.key(item), count)).collect::<Value>()
    };
    let goods = pack[kind].npc.iter().flat_map(|npc| &npc.sells).map(|deal| {
        let (item, price) = (pack.items.key(deal.item), counts(view.price(deal, None)));
        json!({ "item": item, "price": price, "stock": view.stock(kind, deal) })
    });
    let shelf = (0..).map_while(|place| view.on_shelf(kind, place)).map(|(piece, price)| {
        let mut fields = stack(pack, &piece);
        fields["price"] = counts(price);
        fields
    });
    (answer["goods"], answer["shelf"]) = (goods.collect(), shelf.collect());
}

pub(super) fn event(pack: &Pack, event: Event) -> Option<(&'static str, Value)> {
    let who = |kind: KindId| if kind == pack.player.kind { "player" } else { pack.kinds.key(kind) };
    let under = |kind: KindId, status: StatusId| json!({ "who": who(kind), "status": pack.statuses.key(status) });
    Some(match event {
        Event::Equipped { item, is_cursed } => {
            ("equipped", json!({ "item": pack.items.key(item), "cursed": is_cursed }))
        }
        Event::Unequipped { item } => ("unequipped", json!({ "item": pack.items.key(item) })),
        Event::Enchanted { item, affix, power } => {
            let (item, affix) = (pack.items.key(item), pack.affixes.key(affix));
            ("enchanted", json!({ "item": item, "affix": affix, "power": power }))
        }
        Event::Flew { shot, to, .. } => {
            ("flew", json!({ "id": pack.shots.key(shot), "x": to.x, "y": to.y }))
        }
        Event::Guarded { kind, .. } => ("guarded", json!({ "who": who(kind) })),
        Event::Knocked { kind, .. } => ("knocked", json!({ "who": who(kind) })),
        Event::Ambushed => ("ambushed", json!({})),
        Event::Targeted { kind, .. } => ("targeted", json!({ "id": who(kind) })),
        Event::Critical { kind, .. } => ("critical", json!({ "who": who(kind) })),
        Event::Resisted { kind, threat: Threat::Status(status), .. } => {
            ("resisted", under(kind, status))
        }
        Event::Resisted { kind, threat: Threat::Element(id), percent, .. } => {
            let element = pack.elements.key(id);
            ("resisted", json!({ "who": who(kind), "element": element, "percent": percent }))
        }
        Event::Skipped { kind, status, .. } => ("skipped", under(kind, status)),
        Event::Strayed { kind, status, .. } => ("strayed", under(kind, status)),
        Event::Thwarted => ("thwarted", json!({})),
        Event::RanOff { kind, .. } => ("ran_off", json!({ "id": who(kind) })),
        Event::Transformed { from, kind, .. } => {
            ("transformed", json!({ "from": who(from), "id": who(kind) }))
        }
        _ => return super::ground::event(pack, event),
    })
}
