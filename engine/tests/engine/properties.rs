//! What holds over any play, tried with random commands in a crowded world.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use tomlquest_engine::analysis::Advisor;
use tomlquest_engine::game::*;
use tomlquest_engine::pack::*;

use crate::scenario::load;

/// Small and rich, so that random play crafts, stores, fights and crosses portals.
static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
    let text = r#"
        [pack]
        id = "crowded"
        extends = "malloc-world"
        [player]
        kit = { fir = 25, stone = 12, potion-1 = 1, potion-2 = 1 }
        [items.potion-2]
        on_use = [{ damage = [1, 9] }, { take = { fir = 2 }, give = { stone-spear = [0, 2] } }]
        [monsters.stray-bit]
        drops = { herb = [0, 30], potion-2 = [0, 1], stone-chestplate = [0, 1] }
        xp = 40
        [items.coin]
        takes_slot = false
        [npcs.artisan]
        services = ["craft", "repair", "storage", "trade"]
        sells = { stone-spear = { coin = 3 }, herb = { coin = 1, fir = 1 } }
        buys = { fir = { coin = 2 }, stone = { herb = 7 }, wood-sword = { coin = 9 } }
        [doors.hatch]
        requires = { stone = 2 }
        consumes = true
        on_open = [{ give = { coin = { count = 9, chance_percent = 50 } } }]
        [portals.portal-1-2]
        level = 1
        requires = { fir = 1 }
        consumes = true
        [zones.zone-1]
        size = [13, 12]
        place = { artisan = 8, hatch = 4 }
    "#;
    load(text, &[]).unwrap().pack
});

/// Mostly one of the menu's choices, and otherwise anything at all, ids of no record included.
fn command(view: View<'_>, (sort, index, count): (u8, u8, u8)) -> Command {
    let (choices, index) = (view.choices(), usize::from(index));
    let count = [
        Count::All,
        Count::Exactly(0),
        Count::Exactly(2),
        Count::Exactly(21),
        Count::Exactly(u32::MAX),
    ]
    .get(usize::from(count % 8))
    .copied()
    .unwrap_or(Count::ONE);
    let pick = if index % 2 == 0 {
        Pick::Item(ItemId::from_index(index / 2 % 40))
    } else {
        Pick::Slot(index as u32 / 2 % 12)
    };
    match sort % 32 {
        0 => Command::Drop(pick, count),
        1 => Command::Store(pick, count),
        2 => Command::Take(pick, count),
        3 | 4 => Command::Craft(RecipeId::from_index(index % 30), count),
        5 => Command::Use(pick),
        6 => Command::Wield(pick),
        7 => Command::Buy(ItemId::from_index(index % 40), count),
        8 => Command::Sell(pick, count),
        9..12 => Command::Attack,
        12..22 => Command::Move(Direction::ALL[index % 4]),
        22 | 23 => Command::Leave,
        _ => {
            choices.get(index % choices.len().max(1)).map_or(Command::Wait, |choice| choice.command)
        }
    }
}

/// For each item, how many the bag and the chest hold.
fn holdings(view: View<'_>) -> BTreeMap<ItemId, i64> {
    let player = view.player();
    view.pack().items.ids().map(|item| (item, player.owned(item) as i64)).collect()
}

fn assert_bag_is_lawful(view: View<'_>) {
    let (pack, stacks) = (view.pack(), view.player().bag.stacks());
    let bag = &view.player().bag;
    assert!(
        bag.slots().iter().all(|stack| pack[stack.item].takes_slot)
            && bag.purse().iter().all(|stack| !pack[stack.item].takes_slot)
    );
    assert!(bag.slots().len() <= 10 && view.actor().hp <= view.max_hp());
    assert!(stacks.iter().all(|stack| (1..=pack[stack.item].stack).contains(&stack.count)
        && stack.durability <= pack[stack.item].durability));
    assert!(stacks.iter().filter(|stack| pack[stack.item].weapon.is_some()).count() <= 3);
    assert!(stacks.iter().filter(|stack| pack[stack.item].armor.is_some()).count() <= 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn random_play_keeps_every_promise(seed: u64, picks in prop::collection::vec(any::<(u8, u8, u8)>(), 300..900)) {
        let seat = SeatId::FIRST;
        let (mut game, mut twin) = (Game::new(PACK.clone(), seed).unwrap(), Game::new(PACK.clone(), seed).unwrap());
        let mut advisor = Advisor::new(game.view(seat));
        for pick in picks {
            let (command, before) = (command(game.view(seat), pick), game.clone());
            let (mut events, mut twin_events) = (Events::default(), Events::default());
            let result = game.apply(seat, command, &mut events);
            prop_assert_eq!(result, before.view(seat).check(command), "menus and `apply` agree");
            if result.is_err() {
                prop_assert!(game == before && events == Events::default(), "a refusal changes nothing");
                continue;
            }
            twin.apply(seat, command, &mut twin_events).unwrap();
            prop_assert!(game == twin && events == twin_events, "the same seed and accepted commands give the same game");

            let mut owned = holdings(before.view(seat));
            for event in events.seen_by(seat) {
                let (item, change) = match event {
                    Event::Gained { item, count, .. } => (item, i64::from(count)),
                    Event::Spent { item, count } | Event::Sold { item, count } | Event::Dropped { item, count } => (item, -i64::from(count)),
                    Event::Used { item } => (item, -1),
                    _ => continue,
                };
                *owned.get_mut(&item).unwrap() += change;
            }
            prop_assert_eq!(owned, holdings(game.view(seat)), "no item is made or lost unannounced");
            assert_bag_is_lawful(game.view(seat));
            if game.view(seat).scene() == Scene::Explore && pick.2 % 8 == 0 {
                prop_assert!(advisor.advise(game.view(seat)) != Err(tomlquest_engine::analysis::Impasse::NothingToWin));
            }
        }
    }
}
