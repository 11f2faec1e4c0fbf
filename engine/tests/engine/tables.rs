//! Each row of Malloc World's tables, against the original game's.

use std::collections::HashSet;

use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::*;

use crate::scenario::{built_in, malloc_world};

/// Code, id, what it is, its recipe, and the first zone that offers that.
const ITEMS: [(i32, &str, &str, &str, usize); 34] = [
    (1, "wood-sword", "damage 1, uses 10", "3 fir", 1),
    (2, "wood-pickaxe", "pickaxe 1, uses 10", "3 fir", 1),
    (3, "wood-sickle", "sickle 1, uses 10", "3 fir", 1),
    (4, "wood-axe", "axe 1, uses 10", "3 fir", 1),
    (5, "fir", "stack 20", "", 0),
    (6, "stone", "stack 20", "", 0),
    (7, "herb", "stack 20", "", 0),
    (8, "stone-sword", "damage 2, uses 10", "2 fir, 3 stone", 1),
    (9, "stone-spear", "damage 3, uses 8", "3 fir, 4 stone", 1),
    (10, "stone-hammer", "damage 4, uses 5", "2 fir, 6 stone", 1),
    (11, "stone-chestplate", "resists 10", "10 stone", 1),
    (12, "stone-pickaxe", "pickaxe 2, uses 10", "2 fir, 3 stone", 1),
    (13, "stone-sickle", "sickle 2, uses 10", "2 fir, 3 stone", 1),
    (14, "stone-axe", "axe 2, uses 10", "2 fir, 3 stone", 1),
    (15, "potion-1", "heals 30", "2 herb", 1),
    (16, "beech", "stack 20", "", 0),
    (17, "iron", "stack 20", "", 0),
    (18, "lavender", "stack 20", "", 0),
    (19, "iron-sword", "damage 5, uses 10", "2 beech, 4 iron", 2),
    (20, "iron-spear", "damage 7, uses 8", "3 beech, 5 iron", 2),
    (21, "iron-hammer", "damage 10, uses 5", "2 beech, 7 iron", 2),
    (22, "iron-chestplate", "resists 20", "12 iron", 2),
    (23, "iron-pickaxe", "pickaxe 3, uses 10", "2 beech, 4 iron", 2),
    (24, "iron-sickle", "sickle 3, uses 10", "2 beech, 4 iron", 2),
    (25, "iron-axe", "axe 3, uses 10", "2 beech, 4 iron", 2),
    (26, "potion-2", "heals 80", "2 lavender", 2),
    (27, "oak", "stack 20", "", 0),
    (28, "diamond", "stack 20", "", 0),
    (29, "hemp", "stack 20", "", 0),
    (30, "diamond-sword", "damage 10, uses 10", "2 oak, 5 diamond", 3),
    (31, "diamond-spear", "damage 15, uses 8", "3 oak, 6 diamond", 3),
    (32, "diamond-hammer", "damage 20, uses 5", "2 oak, 8 diamond", 3),
    (33, "diamond-chestplate", "resists 40", "16 diamond", 3),
    (34, "potion-3", "heals 200", "2 hemp", 3),
];

fn kind<'a>(pack: &'a Pack, id: &str) -> &'a Kind {
    &pack[pack.kinds.find(id).unwrap()]
}

#[test]
fn each_item_and_its_recipe_is_as_in_the_original() {
    let pack = malloc_world();
    assert_eq!((pack.items.len(), pack.recipes.len()), (34, 25));
    for (code, id, nature, needs, first_zone) in ITEMS {
        let item = &pack[pack.items.find(id).unwrap()];
        let facts = [
            item.weapon.map(|damage| format!("damage {damage}")),
            item.tool.map(|tool| format!("{} {}", pack.tool_kinds.key(tool.kind), tool.tier)),
            item.armor.map(|percent| format!("resists {percent}")),
            item.remedy(100).map(|heals| format!("heals {heals}")),
            item.durability.map(|uses| format!("uses {uses}")),
            (item.stack > 1).then(|| format!("stack {}", item.stack)),
        ];
        assert_eq!(
            (item.look.code, facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            (Some(code), nature.into()),
            "{id}"
        );
        let Some(recipe) = pack.recipes.find(id).map(|recipe| &pack[recipe]) else {
            assert_eq!(needs, "", "{id}");
            continue;
        };
        let listed = |counts: &[(ItemId, u32)]| {
            counts
                .iter()
                .map(|&(item, count)| format!("{count} {}", pack.items.key(item)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        assert_eq!(
            (listed(&recipe.needs), listed(&recipe.makes)),
            (needs.into(), format!("1 {id}"))
        );
        let offered: Vec<bool> = pack.zones.ids().map(|zone| recipe.is_offered_in(zone)).collect();
        assert_eq!(offered, [1, 2, 3].map(|zone| zone >= first_zone), "{id}");
    }
}

#[test]
fn each_resource_is_as_in_the_original() {
    let pack = malloc_world();
    let mut codes = 3..;
    for (tier, wear, gifts) in [
        (1, 1, ["herb", "stone", "fir"]),
        (2, 2, ["lavender", "iron", "beech"]),
        (3, 4, ["hemp", "diamond", "oak"]),
    ] {
        for ((family, tool), gift) in
            [("plant", "sickle"), ("rock", "pickaxe"), ("tree", "axe")].into_iter().zip(gifts)
        {
            let resource = kind(&pack, &format!("{family}-{tier}"));
            let (harvest, gives) =
                (resource.harvest.as_ref().unwrap(), Effect::gifts(resource.spoils()));
            let need = harvest.tool.unwrap();
            assert_eq!((resource.look.code, resource.respawn), (codes.next(), Some(10)));
            assert_eq!(
                (pack.tool_kinds.key(need.kind), need.tier, harvest.wear(10)),
                (tool, tier, wear)
            );
            assert_eq!(
                gives
                    .map(|(item, amount)| (
                        pack.items.key(item),
                        amount.count.low,
                        amount.count.high
                    ))
                    .collect::<Vec<_>>(),
                [(gift, 1, 4)]
            );
        }
    }
}

#[test]
fn the_other_tiles_have_their_codes_and_gates() {
    let pack = malloc_world();
    let codes = ["portal-2-3", "portal-1-2", "artisan", "boss"]
        .map(|id| kind(&pack, id).look.code.unwrap());
    assert_eq!((codes, pack[pack.player.kind].look.code), ([-3, -2, 2, 99], Some(1)));
    assert_eq!(
        ["portal-1-2", "portal-2-3"].map(|id| kind(&pack, id).portal.unwrap().level),
        [3, 7]
    );
    assert!(
        pack.terrain
            .iter()
            .all(|(_, terrain)| terrain.look.code == Some(-i32::from(terrain.blocks)))
    );
    assert!(Effect::wins(kind(&pack, "boss").spoils()) && kind(&pack, "boss").respawn.is_none());
}

#[test]
fn the_levels_and_the_kit_are_as_in_the_original() {
    let pack = malloc_world();
    assert_eq!(
        pack.levels.iter().map(|level| level.max_hp).collect::<Vec<_>>(),
        [100, 110, 130, 160, 200, 250, 300, 350, 425, 500]
    );
    let kit: Vec<&str> = pack.player.kit.iter().map(|&(item, _)| pack.items.key(item)).collect();
    assert_eq!(
        (kit, pack.player.slots),
        (vec!["wood-sword", "wood-pickaxe", "wood-sickle", "wood-axe"], 10)
    );
    assert_eq!((pack.fight.flee_percent.low, pack.fight.unarmed_damage.high), (30, 0));
}

#[test]
fn each_zone_has_five_kinds_of_monster_whose_xp_follows_their_danger() {
    let pack = malloc_world();
    let mut monsters: Vec<&Kind> = pack
        .kinds
        .iter()
        .map(|(_, kind)| kind)
        .filter(|kind| kind.body.is_some() && kind.respawn.is_some())
        .collect();
    for tag in ["zone-1", "zone-2", "zone-3"] {
        assert!(monsters.iter().filter(|kind| kind.about.tags == [tag]).count() >= 5);
    }
    assert!(
        monsters
            .iter()
            .all(|kind| kind.respawn == Some(15) && (12..=98).contains(&kind.look.code.unwrap()))
    );
    let stats = |kind: &Kind| {
        kind.body.as_ref().map(|body| (u64::from(body.hp.high), body.damage.double_mean())).unwrap()
    };
    assert_eq!(
        monsters.iter().map(|kind| stats(kind)).collect::<HashSet<_>>().len(),
        monsters.len()
    );
    monsters.sort_by_key(|kind| stats(kind).0 * stats(kind).1);
    assert!(monsters.is_sorted_by_key(|kind| Effect::xp(kind.spoils())));
}

#[test]
fn each_zone_has_its_own_size_and_enough_of_everything() {
    let pack = malloc_world();
    assert_eq!(
        pack.zones.iter().map(|(_, zone)| zone.size.area()).collect::<HashSet<_>>().len(),
        3
    );
    for seed in 0..200 {
        let game = Game::new(pack.clone(), seed).unwrap();
        for (number, zone) in (1..).zip(pack.zones.ids()) {
            let things =
                game.view(SeatId::FIRST).world().things().filter(|(_, thing)| thing.zone == zone);
            let count = |id: &str| {
                things.clone().filter(|(_, thing)| pack.kinds.key(thing.kind) == id).count()
            };
            assert!(
                things.clone().filter(|(_, thing)| pack[thing.kind].respawn == Some(15)).count()
                    >= 10
            );
            assert!(
                ["plant", "rock", "tree"]
                    .iter()
                    .all(|family| count(&format!("{family}-{number}")) >= 3)
            );
            assert_eq!((count("artisan"), count("boss")), (1, usize::from(number == 3)));
        }
    }
}

#[test]
fn every_text_is_translated_and_the_pack_has_no_warning() {
    for id in tomlquest_content::ids() {
        let loaded = Loader::new(built_in(id).unwrap()).find_bases(&built_in).load().unwrap();
        assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
        let pack = &loaded.pack;
        let abouts = (pack.items.iter().map(|(_, item)| &item.about))
            .chain(pack.recipes.iter().map(|(_, recipe)| &recipe.about))
            .chain(pack.kinds.iter().map(|(_, kind)| &kind.about))
            .chain(pack.terrain.iter().map(|(_, terrain)| &terrain.about))
            .chain(pack.zones.iter().map(|(_, zone)| &zone.about));
        for text in abouts
            .flat_map(|about| [&about.name, &about.description])
            .filter(|text| !text.get("en").is_empty())
        {
            assert!(
                !std::ptr::eq(text.get("fr"), text.get("en")),
                "no French for {:?}",
                text.get("en")
            );
        }
    }
}
