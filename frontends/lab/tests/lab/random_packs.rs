//! Packs made at random, each winnable by construction: every tier's gear is made from what the
//! tier before can get.

use std::fmt::Write;

use proptest::prelude::*;
use tomlquest_engine::pack::Pack;

use crate::summary;

#[derive(Clone, Debug)]
struct Tier {
    ore_is_dropped: bool,
    is_smelted: bool,
    consumes_last_weapon: bool,
    has_crafter: bool,
    cost: u32,
    generator: &'static str,
}

#[derive(Clone, Debug)]
struct Design {
    slots: u32,
    stack: u32,
    max_weapons: u32,
    has_chest: bool,
    keeps_last_gear: bool,
    respawn: u32,
    tiers: Vec<Tier>,
}

fn design() -> impl Strategy<Value = Design> {
    let generator = prop::sample::select(&["caves", "rooms", "noise", "maze"][..]);
    let tier = (any::<[bool; 4]>(), 1..5_u32, generator).prop_map(
        |([ore_is_dropped, is_smelted, consumes_last_weapon, has_crafter], cost, generator)| Tier {
            ore_is_dropped,
            is_smelted,
            consumes_last_weapon,
            has_crafter,
            cost,
            generator,
        },
    );
    (
        0..5_u32,
        4..12_u32,
        2..4_u32,
        any::<[bool; 2]>(),
        1..40_u32,
        prop::collection::vec(tier, 1..4),
    )
        .prop_map(
            |(spare, stack, max_weapons, [has_chest, keeps_last_gear], respawn, tiers)| Design {
                slots: spare + if has_chest { 3 } else { 5 },
                stack,
                max_weapons,
                has_chest,
                keeps_last_gear,
                respawn,
                tiers,
            },
        )
}

fn write(design: &Design) -> Result<String, std::fmt::Error> {
    let Design { slots, stack, max_weapons, has_chest, keeps_last_gear, respawn, tiers } = design;
    let chest = if *has_chest { ", 'storage'" } else { "" };
    let mut text = format!(
        "pack.id = 'random'\nfight.unarmed_damage = 1\nterrain = {{ floor = {{}}, wall = {{ blocks = true }} }}\n\
         player = {{ slots = {slots}, max_weapons = {max_weapons}, max_armor = 1, keep_last_gear = {keeps_last_gear} }}\n\
         npcs.smith.services = ['craft', 'repair'{chest}]\nlevels.1.hp = 60\nitems.leaf.stack = {stack}\n\
         items.salve = {{ stack = 2, on_use = [{{ heal = 40 }}] }}\nrecipes.salve.needs.leaf = 2\n\
         resources.shrub = {{ gives.leaf = [1, 3], respawn = {respawn} }}\n"
    );
    for (n, tier) in (1..).zip(tiers) {
        let (last, cost, power) = (n - 1, tier.cost, 3_u32.pow(n));
        let metal = if tier.is_smelted { format!("bar{n}") } else { format!("ore{n}") };
        let old = if tier.consumes_last_weapon && n > 1 {
            format!(", blade{last} = 1")
        } else {
            String::new()
        };
        let tool = if n > 1 {
            format!(", tool = {{ kind = 'pick', tier = {last} }}, wear_percent = 30")
        } else {
            String::new()
        };
        writeln!(
            text,
            "items.ore{n}.stack = {stack}\nitems.bar{n}.stack = {stack}\nrecipes.bar{n}.needs.ore{n} = 2"
        )?;
        writeln!(
            text,
            "items.pick{n} = {{ durability = 7, tool = {{ kind = 'pick', tier = {n} }} }}\nrecipes.pick{n}.needs.{metal} = {cost}"
        )?;
        writeln!(
            text,
            "items.blade{n} = {{ durability = 8, weapon.damage = {power} }}\nrecipes.blade{n}.needs = {{ {metal} = {cost}{old} }}"
        )?;
        writeln!(
            text,
            "items.mail{n}.armor.resist_percent = {n}0\nrecipes.mail{n}.needs.{metal} = 4"
        )?;
        match tier.ore_is_dropped {
            true => writeln!(
                text,
                "monsters.lode{n} = {{ hp = {power}, damage = [1, 4], drops.ore{n} = [0, 2], respawn = {respawn} }}"
            )?,
            false => writeln!(
                text,
                "resources.lode{n} = {{ gives.ore{n} = [1, 3], respawn = {respawn}{tool} }}"
            )?,
        }
        writeln!(
            text,
            "monsters.foe{n} = {{ hp = {}, damage = [3, 9], xp = {power}, respawn = {respawn} }}",
            power * 5
        )?;
        writeln!(text, "levels.{} = {{ xp = {}, hp = 15 }}", n + 1, power * 3)?;
        let (smiths, is_last) = (u8::from(tier.has_crafter || n == 1), n as usize == tiers.len());
        let place = format!(
            "lode{n} = 2, foe{n} = 2, smith = {smiths}, shrub = {}, king = {}",
            2 * u8::from(n == 1),
            u8::from(is_last)
        );
        writeln!(
            text,
            "zones.z{n} = {{ floor = 'floor', wall = 'wall', size = [17, 13], generator = '{}', place = {{ {place} }} }}",
            tier.generator
        )?;
        match is_last {
            true => writeln!(
                text,
                "monsters.king = {{ hp = {}, damage = [4, 7], on_defeat = ['win'] }}",
                power * 12
            )?,
            false => writeln!(
                text,
                "portals.gate{n} = {{ between = ['z{n}', 'z{0}'], level = {0} }}",
                n + 1
            )?,
        }
    }
    Ok(text)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, max_shrink_iters: 30, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_bot_wins_packs_that_it_has_never_seen(design in design()) {
        let text = write(&design).unwrap();
        let summary = summary(&Pack::from_toml(&text).unwrap_or_else(|faults| panic!("{faults}")), 2);
        prop_assert_eq!(summary.wins, 2, "{:?}\n{}", summary, text);
    }
}
